# What `help` says at the prompt.

players =
    At the prompt: you, computer, easy, medium, hard, random, perfect, perfect:0.1 (a chance of error),
    a method's name, depth:3 (open games), and adversary or tree:FILE (games with a secret).
    A match has no you or adversary, and adds moves:A;B;C and exec:COMMAND.
about-players = Players. { players }
more = { FAINT("`help COMMAND` shows examples. Tab completes.") }

starting = { BOLD("Starting") }
games = list the games
play = seat the players and begin
load = set up a game with nobody seated
rules = say the rules
help = this list, or one command with examples
quit = leave (or Ctrl-D); Ctrl-C only stops the work in hand

playing = { BOLD("Playing (type a move, guess or feedback as it is)") }
move = play this, even if it looks like a command
moves = the legal moves, each with its value
hint = a good move; with a secret, one deduction first
why = explain the position, a move, a guess or a feedback
undo = take back your last move
redo = make it again
history = the moves so far
board = draw the position
position = set up a position, written as `board` shows it
give-up = end the round, and see the secret
review = where the game turned, or what each guess gained
restart = begin a new round
pause = hold the computer, and type the moves of both sides
continue = let the computer move
save = save the session; with FILE.yaml, the rules
resume = go on with a saved session

with-a-secret = { BOLD("Games with a secret") }
guess = guess this, even if it looks like a command
answer = give this feedback
remaining = count the possible secrets, once or as a column
candidates = list the possible secrets
memo = note a symbol as absent, present or not in a place
secret = tell your secret, to see which answers were wrong
correct = change your answer to guess N
records = your results

solving = { BOLD("Solving (add --help to see the flags)") }
solve = the exact value, or a strategy for every secret
table = lost sizes and Grundy values, or a map
score = referee one guess
verify = replay a strategy against every secret
match = play many games between programs
replay = open game N of a match log

writing = { BOLD("Writing games and scripts") }
new = write a rule file to edit
check = look for faults in rules
reload = read the rule file again
schema = the JSON Schema of rule files
run = run scripts
expect = compare a --json field of the last result
for = repeat the lines up to `end`, with {"$"}NAME filled in
seed = make chance repeatable
