## Names for things in a heaps game.

counters =
    { $count ->
        [one] counter
       *[other] counters
    }
# The rule file's own word.
named-counters =
    { $count ->
        [one] { $singular }
       *[other] { $plural }
    }
at-least =
    { $low ->
        [1] any number
       *[other] { $low } or more
    }
between = { $low } to { $high }
two-piles =
    { $parts ->
        [equal] two equal piles
        [unequal] two unequal piles
       *[any] two piles
    }

## The start.

count-up = Count up to { $goal } in turns.
one-pile = { $size } { $noun }.
piles = Piles of { $sizes } { $noun }.
many-piles = { $count } piles of { $noun }: { $sizes }, …

## The moves.
##
## $player is "both", "first" or "second". $across is how many piles a move takes from, or 0 if
## there is no pile to choose. $whole, $end and $middle are the amounts that may be taken from
## that place in a pile, or "none". $splits allows a split that takes nothing.

say-numbers =
    { $any ->
        [yes] Say as many numbers as you like.
       *[no]
            { $most ->
                [1] Say 1 number.
               *[other] Say { $amounts } numbers.
            }
    }
takes-differ =
    { $counting ->
        [yes] The numbers said in one turn are { $first } for the first player, and { $second } for the second.
       *[no]
            { $across ->
                [0] The first player may take { $first }; the second may take { $second }.
                [1] The first player may take { $first } from one pile; the second may take { $second } from one pile.
               *[other] The first player may take { $first } from each of up to { $across } piles; the second may take { $second } from each of up to { $across } piles.
            }
    }
# $middle is "same" if any take may leave two piles.
take =
    { $player ->
        [first] The first player may take
        [second] The second player may take
       *[both] Take
    } { $end }{ $across ->
        [0] { "" }
        [1] { " " }from one pile
       *[other] { " " }from each of up to { $across } piles
    }{ $middle ->
        [none] { "" }
        [same] , and leave the rest as one pile or { $two_piles }
       *[other] , or take { $middle } and leave the rest of that pile as { $two_piles }
    }{ $splits ->
        [yes] , or split a pile into { $two_piles }
       *[no] { "" }
    }{ $octal ->
        [none] { "" }
       *[other] { " " }(octal { $octal })
    }.
# $first is the first of "whole", "end" and "middle" that has amounts.
take-by-place =
    { $player ->
        [first] The first player may take
        [second] The second player may take
       *[both] Take
    }{ $whole ->
        [none] { "" }
       *[other] { " " }a whole pile of { $whole }
    }{ $end ->
        [none] { "" }
       *[other]
            { $first ->
                [end] { "" }
               *[other] , or take
            } { $end } from a larger pile
    }{ $middle ->
        [none] { "" }
       *[other]
            { $first ->
                [middle] { "" }
               *[other] , or take
            } { $middle } and leave the rest of that pile as { $two_piles }
    }{ $splits ->
        [yes] , or split a pile into { $two_piles }
       *[no] { "" }
    }{ $across ->
        [0] { "" }
        [1] { "" }
       *[other] , in each of up to { $across } piles
    }{ $octal ->
        [none] { "" }
       *[other] { " " }(octal { $octal })
    }.
split-only =
    { $splits ->
        [yes]
            { $player ->
                [first] The first player may split a pile into { $two_piles }
                [second] The second player may split a pile into { $two_piles }
               *[both] Split a pile into { $two_piles }
            }
       *[no]
            { $player ->
                [first] The first player has no move
                [second] The second player has no move
               *[both] There is no move
            }
    }{ $octal ->
        [none] { "" }
       *[other] { " " }(octal { $octal })
    }.
# $pile, $total and $previous say which names the condition uses.
condition =
    Each move must also meet `{ $when }`{ $pile ->
        [yes]
            { " " }(`pile` is the size before the move{ $total ->
                [yes] ; `total` is all that is left before the move
               *[no] { "" }
            }{ $previous ->
                [yes] ; `previous` is the last take, or 0 at first
               *[no] { "" }
            })
       *[no]
            { $total ->
                [yes]
                    { " " }(`total` is all that is left before the move{ $previous ->
                        [yes] ; `previous` is the last take, or 0 at first
                       *[no] { "" }
                    })
               *[no]
                    { $previous ->
                        [yes] { " " }(`previous` is the last take, or 0 at first)
                       *[no] { "" }
                    }
            }
    }.

## The ending.

no-move =
    { $misere ->
        [yes] Whoever cannot move wins.
       *[no] Whoever cannot move loses.
    }
goal =
    { $misere ->
        [yes] Whoever says { $goal } loses.
       *[no] Whoever says { $goal } wins.
    }
last-one =
    Whoever { $counting ->
        [yes] says the last number
       *[no] takes the last one
    } { $misere ->
        [yes] loses
       *[no] wins
    }.
