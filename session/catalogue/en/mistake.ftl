# Requests that make no sense as they stand. A `.help` is said after any "Did you mean".

no-game = No game is loaded. Name one, as in `play nim` or `solve mastermind`; `games` lists them.
did-you-mean = Did you mean `{ $meant }`?
open-quote = A quote is opened and not closed.
bare-word = `{ $word }` is not KEY=VALUE.
open-method = `{ $method }` is for open games. Try minimax, knuth, entropy or optimal.
deduction-method = `{ $method }` is for deduction games. Try auto, backward, minimax or grundy.
open-only = `{ $what }` is for open games, such as nim. This game has a secret.
deduction-only = `{ $what }` is for games with a secret, such as mastermind. This game hides nothing.

## Players

unknown-player = `{ $name }` is not a player.
    .help = { $players }
unsuited-player = `{ $name }` cannot play here.
    .help = { $players }
two-players = This takes two players, like --players computer,random.
too-many-players = A match has at most { $limit } players.
no-strategy = `{ $name }` has no strategy that finds every secret within max_guesses. Try minimax.
no-secrets = { $path } holds no secrets. Write one a line.

## Within a round

game-over = The game is over. `restart` begins another, and `review` looks back.
computers-turn = It is my turn. `continue` lets me move.
nothing-to-undo = There is no move of yours to take back.
nothing-to-redo = Nothing has been taken back.
not-over-yet = A review would give the secret away. Ask again when the round is over.
already-guessed = { $guess } was already guessed, and got { $reply }. Try another.
inconsistent-guess = { $guess } does not fit the feedback so far, and these rules want a guess that does.
impossible-reply = That cannot occur: no secret at all gives { $reply } to { $guess }.
no-such-clue = There is no answer { $number }. `history` shows the { $count } so far.
no-such-place = The places are numbered 1 to { $length }.
kept-by-computer = That is for when you give the feedback. Here I do.
kept-by-person = I hold no secret to show. `restart` begins another round.
no-symbols = This game's guesses are not rows of symbols, so it has no memo.

## Tables

no-table = A table is of one pile, and a map is of up to three piles or parameters, named as in --map X,Y. { $count ->
        [0] This game has none.
       *[other] This game has: { $keys }.
    }

## Files

untrusted-program = A script starts a program only when it is run with --trust.
untrusted-place =
    Without --trust, a script writes only under its own folder or the current one, and never into
    hunsu's folder. So { $path } is not written.
broken-seal = The sealed line is damaged, or the rules have changed since it was saved.
not-play = `{ $line }` has no place in a saved session, which holds only play. `run` runs a script.
nothing-saved = { $path } holds no saved session.
newer-format = { $path } was written by a newer hunsu. Upgrade to open it.
file-exists = { $path } already exists. Choose another name, or remove it first.
not-ours = { $path } already exists, and is not marked as hunsu's output. { $untrusted ->
        [yes] Choose another name, or add --force and run the script with --trust.
       *[no] Choose another name, or add --force to replace it.
    }
own-input = The game is read from { $path }. Write to another file.
tree-format = Cannot tell what to write to { $path }. A strategy goes to .json, .txt or .dot.
graph-format = Cannot write { $path }. An open game has no strategy tree, but its graph of positions goes to .dot.
graph-too-large = A graph is drawn for at most { $limit } positions. Try a smaller game.
tree-too-large = { $path } is larger than 1 GiB, the limit for a tree.
json = { $cause }
reply-twice = `{ $reply }` is given twice after one guess. Keep one of them.

## Match logs

other-match = { $path } is the log of another match: it differs in its { $differs ->
        [rules] rules
        [players] players
        [seed] seed
       *[settings] settings
    }. Repeat that match, or choose another file.
player-changed = { $file } has changed since { $path } was begun, so its games were another player's. Choose another file.
bad-log = Line { $line } of { $path } is not part of a match log. The file was left as it is.
log-in-use = Another match is writing to { $path }.
no-such-game = There is no game { $number }. The log holds { $count ->
        [one] 1 game
       *[other] { $count } games
    }.
