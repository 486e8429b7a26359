## The lesson of one pile. "You" is the player to move, and $won says whether they win.
##
## $notation is how a move is written: as an "amount", as a "pile" and an amount, or as the last
## "number" said in a game of counting up. $noun, $one and $many name the counters.

numbers =
    { $count ->
        [one] number
       *[other] numbers
    }
lost = With { $size } { $noun } left, the player to move loses against best play.
# With $more, the list of moves trails off.
won =
    With { $size } { $noun } left, the player to move wins: { $notation ->
        [number] count to { $moves }
        [pile] play { $moves }
       *[amount] take { $moves }
    }{ $more ->
        [yes] { "" }
       *[no] .
    }

## The picture.

numbering =
    { $notation ->
        [number] These numbers are still to be said.
       *[other]
            { $next ->
                [1] Number the { $many } in the order in which they will be taken.
               *[other] The { $many } are numbered from the start of the game, so { $one } { $next } goes next.
            }
    }
aims =
    { $won ->
        [yes] Aim to end your turn on one in brackets: { $aims }.
       *[no] Whatever you do, the opponent can end each turn on one in brackets: { $aims }.
    }
no-aim = Wherever your turn stops, the opponent wins.
then-left = then left

## Where each take has a partner.

work-backward = Work backward.
last-wins =
    Whoever { $notation ->
        [number] says { $last }
       *[other] takes { $noun } { $last }
    } wins, so { $won ->
        [yes] aim for it
       *[no] the opponent aims for it
    }.
last-loses =
    { $notation ->
        [number]
            { $won ->
                [yes] Whoever says { $last } loses, so aim to stop at { $aim }.
               *[no] Whoever says { $last } loses, so the opponent aims to stop at { $aim }.
            }
       *[other]
            { $won ->
                [yes] Whoever takes { $noun } { $last } loses, so aim to stop at { $noun } { $aim }.
               *[no] Whoever takes { $noun } { $last } loses, so the opponent aims to stop at { $noun } { $aim }.
            }
    }
last-unnumbered =
    { $misere ->
        [yes]
            { $won ->
                [yes] Whoever takes the last one loses, so aim to leave 1.
               *[no] Whoever takes the last one loses, so the opponent aims to leave 1.
            }
       *[no]
            { $won ->
                [yes] Whoever takes the last one wins, so aim to leave 0.
               *[no] Whoever takes the last one wins, so the opponent aims to leave 0.
            }
    }
too-few-to-move = With fewer than { $least } left there is no move, so the player to move loses.
every-move-is-last = With { $low } to { $high } left, every move leaves the other player without one, and so loses.
turns-add-up =
    { $notation ->
        [number]
            { $won ->
                [yes] Whatever the opponent says, you can make the two turns add up to { $sum }.
               *[no] Whatever you say, the opponent can make the two turns add up to { $sum }.
            }
       *[other]
            { $won ->
                [yes] Whatever the opponent takes, you can make the two turns add up to { $sum }.
               *[no] Whatever you take, the opponent can make the two turns add up to { $sum }.
            }
    }
# There are $aims aims, named from the last one back.
chain =
    { $aims ->
        [2] So stopping at { $second } makes sure of { $last }.
        [3] So stopping at { $second } makes sure of { $last }, { $third } makes sure of { $second }.
        [4] So stopping at { $second } makes sure of { $last }, { $third } makes sure of { $second }, { $fourth } makes sure of { $third }.
       *[other] So stopping at { $second } makes sure of { $last }, { $third } makes sure of { $second }, { $fourth } makes sure of { $third }, and so on.
    }
lost-again = So whatever is lost is lost again with { $sum } more.
remainder = Only the remainder on dividing by { $sum } matters, and for { $size } that is { $remainder }.
# One item of $pairs below, which are $listed only if they are few.
pair = { $take } with { $partner }
your-rule =
    { $notation ->
        [number] The rule: count to { $first } now; then say as many numbers as make { $sum } with the opponent's.
       *[other]
            The rule: { $notation ->
                [pile] play { $first }
               *[amount] take { $first }
            } now; then { $listed ->
                [yes] answer { $pairs }
               *[no] answer each take with { $sum } minus that take
            }.
    }
their-rule =
    { $notation ->
        [number] The opponent's rule is to say as many numbers as make { $sum } with yours.
       *[other]
            { $listed ->
                [yes] The opponent's rule is to answer { $pairs }.
               *[no] The opponent's rule is to answer each take with { $sum } minus that take.
            }
    }

## Under any other rules.

induction =
    Work backward. A player with no move { $misere ->
        [yes] wins
       *[no] loses
    }. Any other position is won if some move leaves the opponent a lost one, and lost if none does.
repeats =
    { $from ->
        [0] The pattern repeats every { $period }.
       *[other] From { $from } on, the pattern repeats every { $period }.
    }
moves-differ = The players' moves differ, so each has their own lost sizes.
previous-matters = Here a position is the number left together with the previous move.
leaves =
    { $notation ->
        [number] Saying
       *[other] Taking
    } { $take } { $noun } leaves { $left }, which { $previous ->
        [yes] after a move of { $take } is
       *[no] is
    } lost for the opponent.
# Two kinds of item in $answers below.
answered = { $tried } is answered with { $reply }
ends-the-game = { $tried } leaves the opponent no move
every-move-fails =
    { $more ->
        [yes] Every move fails: { $answers }, and so on.
       *[no] Every move fails: { $answers }.
    }
slip =
    Your chance is a slip: if the opponent ever leaves you a position that is not lost, leave them
    one that is. For example, if { $tried } is answered with { $reply }, you win with { $punishment }.

## The lost sizes.
##
## $extent is "all" of them up to the pile's size, "some" of many, or the "small" ones, up to
## $up_to. $player is "both", the "starter" before any move, "first" or "second"; "first-now" and
## "second-now" are to move.

lost-sizes =
    { $extent ->
        [some] The player to move is lost with { $sizes } left, among others.
        [small] Of the sizes up to { $up_to }, the player to move is lost only with { $sizes } left.
       *[all]
            { $drawn ->
                [yes] Counting what is left instead, the player to move is lost with { $sizes } left.
               *[no] The player to move is lost with { $sizes } left.
            }
    }
lost-for =
    { $player ->
        [first-now] Lost for the first player, whose turn it is
        [second-now] Lost for the second player, whose turn it is
        [first] Lost for the first player on their turn
        [second] Lost for the second player on their turn
       *[starter] Before any move, these sizes are lost for the player who starts
    }: { $extent ->
        [some] { $sizes }, among others
        [small] { $sizes }, and no other up to { $up_to }
       *[all] { $sizes }
    }.
none-lost =
    { $player ->
        [first-now] No size up to { $up_to } is lost for the first player, whose turn it is.
        [second-now] No size up to { $up_to } is lost for the second player, whose turn it is.
        [first] No size up to { $up_to } is lost for the first player on their turn.
        [second] No size up to { $up_to } is lost for the second player on their turn.
        [starter] Before any move, no size up to { $up_to } is lost for the player who starts.
       *[both] No size up to { $up_to } is lost for the player to move.
    }
