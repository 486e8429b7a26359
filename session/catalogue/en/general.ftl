# Sentences that belong to neither family of games.

seat = { $seat ->
        [you] you
        [computer] me
        [first] player 1
       *[second] player 2
    }
winner = { $winner ->
        [you] { GOOD("You win!") }
        [computer] { BOLD("I win.") }
        [first] { BOLD("Player 1 wins.") }
       *[second] { BOLD("Player 2 wins.") }
    }
drawn = { BOLD("It is a draw.") }

## Rules

no-about = { $name }, a game whose file has no `about`.
setting = { $name } is { $value }
settings = Here { $settings }.
how-to-move = `moves` lists the moves as you would type them.
cannot-load = { BAD("cannot be loaded:") } { $reason }

## check

random-games = { $games ->
        [one] 1 random game
       *[other] { $games } random games
    }
check-passed = { $game }: { GOOD("ok") }. No fault in { random-games }{ $longest ->
        [0] {""}
        [one] , the longest of 1 move
       *[other] , the longest of { $longest } moves
    }.
check-unfinished = { $count } had not ended by then.
check-failed = { $game }: { BAD("fault") } in random game { $number }.
check-path = After: { $moves }
check-position = At: { $position }
dead-end = There is no move, yet the game has not ended. Add an end condition or a pass.
over-at-start = The game is over before the first move. Look at the start and the end conditions.
shared-text = Two different moves are both written `{ $text }`. Put what tells them apart into their text.
unreadable = `{ $text }` is not read back as what it was written for. At the prompt, `#` starts a comment.
wrong-win = The reply to `{ $guess }` says that it wins when it does not, or the reverse.
claim-failed = { $game }: { BAD("fault") } in what it declares, which can make answers wrong.
false-claim = { $claim ->
        [acyclic] It declares that no position can recur, but this one can.
        [layered] It declares layers, but a move from here leads to a position that fewer moves also reach.
        [dense] It declares a dense index, but a move from here does not lower the number.
        [symmetric] It declares a symmetry, but this position does not play like the image that `canonize` gives.
        [images] `count_images` gives the wrong number of images for this position.
        [bounds] Best play from here ends outside the bounds that `estimate` gives.
        [scored] This ending has a score in a game that declares none, or the reverse.
        [alternating] It declares that turns alternate, but a move from here gives an extra turn.
       *[moves] The moves or the ending that it gives to searches here differ from those that it gives for play.
    }

## records

record = { BOLD($game) }: { $games ->
        [one] 1 game
       *[other] { $games } games
    }{ $lost ->
        [0] {""}
       *[other] , { $lost } lost
    }{ $with_hints ->
        [0] {""}
       *[other] , { $with_hints } with hints
    }{ $best ->
        [0] {""}
       *[other] , best { $best }, average { $average }
    }.
no-records = No records yet. Each round in which you guess the computer's secret is kept.
damaged-records = { $count ->
        [one] 1 line
       *[other] { $count } lines
    } of the records file could not be read.
guesses-title = guesses
games-title = games
secrets-title = secrets
