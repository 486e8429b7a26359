# What `--help` says.

hunsu = Write a two-player game in a few lines, play it, and get its exact solution with the reason.
no-command = With no command, hunsu opens its prompt.
examples = Examples:
every-command = Options for every command
json = Print results as JSON, one line each
seed = Make chance repeatable
threads = Use this many threads [default: all]
max-memory = Stop before using more memory than this, like 500MB [default: most of what is free]
max-time = Stop after this long, like 30s or 10min; in play, the computer's time for a move
game = A game's name, rule file or plugin library, then any KEY=VALUE overrides
start = Begin from this position

play = Begin a game at the prompt
play-players = Who plays; A moves or guesses first. Try you, computer, easy, medium, hard, random, adversary
play-duel = Give both players a secret
play-assist = Help with a game played elsewhere
play-secret = Make the computer keep this secret, as for a lesson

games = List the bundled and installed games

solve = Find the exact value of a position, or a strategy that finds every secret
solve-after = Play this first: a move, or a guess and its feedback
solve-method = How to solve [default: auto, or minimax for a deduction game]
solve-value-only = Prove the value and one best move, and leave the other moves unsettled
solve-first = Fix the next guess
solve-tree = Write the strategy as .json, .txt or .dot; for an open game, its graph as .dot
solve-force = Let --tree replace a file that hunsu did not write

table = Show which sizes of a pile are lost, or map up to three piles or parameters
table-to = The largest size
table-map = Map won and lost positions over these parameters, like a,b; or over two piles, with `piles`

score = Referee one guess: score GAME [KEY=VALUE…] SECRET GUESS

verify = Replay a strategy tree against every secret
verify-tree = The tree, as written by solve --tree FILE.json
verify-after = A guess and its feedback that came before the tree

new = Write a commented rule file to edit
new-file = The file to write
new-from = Start from a copy of this game, or from the template of a kind: code, heaps or custom

check = Validate rules, then play random games to find faults
check-targets = Games, each followed by any KEY=VALUE overrides
check-games = How many random games to play

run = Run scripts, or standard input
run-scripts = Script files; none, or -, is standard input
run-quiet = Print only failures and the summary
run-trust = Let the scripts load libraries by path, start programs, and write anywhere

match = Play many games between programs
match-players = perfect, perfect:ERROR, random, depth:N, a method, moves:A;B, tree:FILE or exec:COMMAND
match-games = Games for each pair [default: 100; for one player alone, every secret]
match-log = Append each game to this file, and resume from it
match-fixed-seats = Let the player named first always move first
match-start = Start from this position; give several to take them in turn
match-random-start = Start from wherever this many random moves lead
match-secret = Use this secret; give several to take them in turn
match-secrets = Use the secrets in this file, one a line
match-max-moves = Call a game drawn after this many moves [default: 1000000, or 1000 guesses]
match-repetition = Call a game drawn once a position has occurred this many times
match-move-time = An external player's time for each move
match-csv = Print the results as CSV

resume = Go on with a saved session at the prompt
resume-file = The file that `save` wrote
replay = Open a game from a match log at the prompt
replay-log = The file that match --log wrote
replay-game = The game's number, from 1
trust-file = Let the file load a library by path

records = Show your results as a guesser
schema = Print the JSON Schema of rule files
completions = Print completions for a shell
