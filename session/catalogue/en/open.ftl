# Open games.

value = { $value ->
        [win] { GOOD("win") }
        [draw] { BOLD("draw") }
       *[loss] { BAD("loss") }
    }
# How soon, and with what totals, where these are known.
detail = { $moves ->
        [0] {""}
        [one] {" "}in 1 move
       *[other] {" "}in { $moves } moves
    }{ $scored ->
        [yes] , { $own } to { $other }
       *[no] {""}
    }
outlook = { $value ->
        [win] You { GOOD("win") }{ detail } with best play.
        [draw] Best play leads to a { BOLD("draw") }{ detail }.
       *[loss] You { BAD("lose") }{ detail } against best play.
    }

## solve

value-title = Value
verdict = a { value } for the player to move{ detail }
final-verdict = The game is over: a { value } for the player to move{ detail }
winning-title = { $count ->
        [one] Winning move
       *[other] Winning moves
    }
winning-moves = { $count ->
        [0] none
       *[other] { $moves }
    }
many-winning-moves = { $uncounted ->
        [yes] { $moves }, and over { $more } more
       *[no] { $moves }, and { $more } more
    }
proved-winning-moves = { $moves } (some other moves are not settled, and may win too)
best-title = Best move
grundy-title = Grundy value
basis-title = Solved by
basis = { $basis ->
        [backward] backward induction
        [minimax] minimax search
        [bouton] Bouton's theorem
        [misere-bouton] Bouton's theorem for misère play
        [moore] Moore's theorem
       *[grundy] Grundy values
    }
period-basis = a proved period of { $period } from size { $preperiod }
census-title = Positions
census = { $all }: { $won } won, { $lost } lost, { $drawn } drawn

## A round

takes = { $by ->
        [you] You take
        [computer] I take
        [first] Player 1 takes
       *[second] Player 2 takes
    } { BOLD($text) }.
says = { $by ->
        [you] You say
        [computer] I say
        [first] Player 1 says
       *[second] Player 2 says
    } { BOLD($text) }.
plays = { $by ->
        [you] You play
        [computer] I play
        [first] Player 1 plays
       *[second] Player 2 plays
    } { BOLD($text) }.
unproven-move = { FAINT("(not proven best: the game is too large to solve within the limits)") }
took-back = Took back { $count ->
        [one] 1 move
       *[other] { $count } moves
    }.
your-move = Your move. { FAINT("(`moves`, `hint`, `why` or `help`)") }
moves-next = { $seat ->
        [computer] I move next.
        [first] Player 1 moves next.
       *[second] Player 2 moves next.
    }
moves-again = { $seat ->
        [first] Player 1 moves again.
        [second] Player 2 moves again.
        [computer] I move again.
       *[you] You move again.
    }
waits = { $seat ->
        [first] Player 1 moves
        [second] Player 2 moves
       *[computer] I move
    } next; type `continue`.
score = Score: { $one } { $own }, { $other } { $theirs }.
after-the-end = { FAINT("(`review`, `undo` or `restart`)") }
no-moves = No moves yet.

## moves, hint and why

worth = { value }{ detail }:
unproven-worth = not proven in time:
some-moves = That is { $shown } of { $total } moves.
countless-moves = The moves are too many to list in full.
unproven-hint = Try { BOLD($best) }. It is not proven best: the game is too large to solve within the limits.
losing-hint = Try { BOLD($best) }, and hope for a slip.
hint = Play { BOLD($best) }.
after-move = { $again ->
        [yes] After { BOLD($text) }, you move again:
       *[no] After { BOLD($text) }, this is what I would tell your opponent:
    }
best-line = A line of best play:
line-move = { $own ->
        [yes] { FAINT("you:") }
       *[no] { FAINT("they:") }
    } { $text }
line-ends = It ends here:
line-repeats = This position has come round again, and endless play is a draw:
line-goes-on = It goes on from here:

## review

by-title = by
move-title = move
before-title = before
after-title = after
slip = slip: { BOLD($better) } keeps the { value }
slipped = The { value } slipped away from { $seat } at move { $number }.
no-slip-seen = No slip among the moves that could be solved in time.
no-slip = No move changed the result.
