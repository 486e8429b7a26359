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
