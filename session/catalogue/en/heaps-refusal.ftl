## Why a move in a heaps game is refused. $pile is a letter, or "none" if there is only one pile.

game-over = The game is over.
unreadable = That is not a move.
which-pile = Name the pile as well.
no-such-pile =
    { $last ->
        [A] There is no pile { $typed }, just the one.
       *[other] There is no pile { $typed }: they run from A to { $last }.
    }
empty-pile = Pile { $pile } is empty.
same-pile-twice = Pile { $pile } is named twice. Give each pile one amount.
too-many-piles =
    { $most ->
        [1] A move takes from one pile only.
       *[other] A move takes from at most { $most } piles.
    }
more-than-there-is =
    { $pile ->
        [none] The pile has only { $size }.
       *[other] Pile { $pile } has only { $size }.
    }
cannot-take =
    { $pile ->
        [none] You cannot take { $take }.
       *[other] You cannot take { $take } from { $pile }.
    }
take-breaks-condition =
    { $pile ->
        [none] You cannot take { $take }: it breaks `{ $when }`.
       *[other] You cannot take { $take } from { $pile }: it breaks `{ $when }`.
    }
must-split =
    { $take ->
        [0] Split a pile, and say the sizes of both parts.
       *[other] Taking { $take } must leave two piles here. Add their sizes, as `{ $take } leave X+Y`.
    }
cannot-split =
    { $take ->
        [0] A pile cannot be split without taking from it.
       *[other] Taking { $take } cannot split the pile.
    }
wrong-sum = That take leaves { $rest }, so the parts must add up to { $rest }.
parts-must-be-equal = The two parts must be equal.
parts-must-differ = The two parts must differ in size.
out-of-order = The count goes on from { $next }. Give your numbers in order, or just the last.
cannot-stop-at = You cannot stop at { $number }.
stop-breaks-condition = You cannot stop at { $number }: it breaks `{ $when }`.

## What would be right.

can-take = You can take { $amounts }.
can-stop-at = You can stop at { $numbers }.
examples = Try { $moves }.
