## The lesson of several piles. "You" is the player to move, and $won says whether they win.
##
## $theory is "sizes" in Nim, "values" where piles have Grundy values, and "across" where a move
## takes from up to $most piles. A balanced count is a multiple of $modulus. $text is a move.

lost = The player to move loses against best play.
# With $more, the list of moves trails off.
won =
    { $more ->
        [yes] The player to move wins, with { $moves }
       *[no] The player to move wins, with { $moves }.
    }

## Copying.

you-mirror =
    The simple rule: make the piles { $one_pair ->
        [yes] equal
       *[no] equal in pairs
    } with `{ $text }`; then copy each of the opponent's moves in the matching pile, and you always have a move.
they-mirror =
    The piles are { $one_pair ->
        [yes] equal
       *[no] equal in pairs
    }, so the opponent has a simple rule: they copy each of your moves in the matching pile, and always have a move.

## Grundy values.

grundy-value =
    Each pile plays like a Nim pile whose size is its Grundy value: the least number that is not
    the value of something it can become in one move.
two-parts = Two parts together are worth their binary sum without carrying.
remainder =
    Here that is its remainder on dividing by { $divisor }, since a take and its answer can always
    add up to { $divisor }.
value = value

## The table.

write-in-binary =
    Write the piles' { $theory ->
        [values] values
       *[other] sizes
    } in binary and count the ones in each column. Call a position balanced when every count is { $modulus ->
        [2] even
       *[other] a multiple of { $modulus }
    }.
row =
    { $theory ->
        [values] { $size } is worth { $value }
       *[other] { $size }
    }
more-rows = … and { $count } more
ones = ones
wrong-count =
    { $modulus ->
        [2] odd
       *[other] not a multiple of { $modulus }
    }

## Balancing.

# The winning moves are listed under it.
how-to-balance =
    The leftmost marked column is that of the { $column }s. { $theory ->
        [values]
            A pile with a 1 there ({ $piles }) can always reach the smaller value that makes every
            count even. These moves balance the position:
        [across]
            Work from there to the right: a pile that has given up a 1 may have any digits after
            it, and { $most } piles are enough to set every column right:
       *[sizes]
            Choose a pile with a 1 there ({ $piles }) and flip its digit in every odd column. That
            makes the pile smaller, so it is a move, and it makes every count even:
    }
leaves =
    { $theory ->
        [values] leaves { $sizes }, worth { $values }
       *[other] leaves { $sizes }
    }
leaves-more = leaves { $sizes }, worth { $values }, up from { $from }
raise-balances =
    Unlike in Nim, a move can also raise a value. `{ $text }` is made in a pile with a 0 in that
    column, and raises its value from { $from } to { $to }, which makes every count even too.
after =
    { $empty ->
        [yes] After `{ $text }` nothing is left, which is balanced too.
       *[no] After `{ $text }` the position is balanced:
    }
every-move-unbalances =
    { $won ->
        [yes] Every move from a balanced position unbalances it
       *[no] This position is balanced, and every move unbalances it
    }: { $theory ->
        [values] it changes what one pile is worth and nothing else, so some column turns odd
        [across] the leftmost column that it changes gains no ones, and loses at least 1 and at most { $most }
       *[sizes] it changes one row only, so each column in which a digit changes turns odd
    }.
spoiler =
    { $won ->
        [yes] For example, the reply `{ $text }` would make the counts { $counts }.
       *[no] For example, `{ $text }` would make the counts { $counts }.
    }
balanced-again = An unbalanced position can always be balanced again.
balance-wins = A position with no move is balanced, so whoever keeps balancing makes the last move and wins.
balance-until-the-ending =
    Here the last move loses, but that changes only the ending. { $won ->
        [yes] Keep balancing until you face
       *[no] The opponent will keep balancing until they face
    } { $theory ->
        [values] just one pile with a value above 1, and from then on leave no value above 1, and an odd number of piles worth 1
        [across] fewer than { $modulus } piles above 1, and from then on leave no pile above 1, and a number of piles of 1 that is one more than a multiple of { $modulus }
       *[sizes] just one pile above 1, and from then on leave no pile above 1, and an odd number of piles of 1
    }.
slip = Your chance is a slip: if the opponent ever misses that, play that way yourself.

## The ending under misère play.

# One item of $values below. With $more, that list trails off.
pile-is-worth = { $pile } is worth { $value }
piles-are-worth =
    { $more ->
        [yes] So { $values }
       *[no] So { $values }.
    }
misere-ending =
    The last move loses, and this is the ending, where that matters. { $theory ->
        [values]
            Once no pile is worth more than 1, the player who faces an odd number of piles worth 1
            loses: every move spoils that, and the other player can restore it for as long as they
            have a move.
        [across]
            Once no pile is larger than 1, the player who faces a number of piles of 1 that is one
            more than a multiple of { $modulus } loses: the other player makes each pair of turns
            take { $modulus } piles, until one is left.
       *[sizes]
            Once no pile is larger than 1, the player who faces an odd number of piles of 1 loses:
            each move takes one whole pile, so the last falls to that player.
    }
large-piles =
    { $theory ->
        [values]
            { $large ->
                [0] No pile is worth more than 1 now, and the count of ones is { $ones }.
               *[other] Only one pile is worth more than 1 now, so one move can bring that about.
            }
       *[other]
            { $large ->
                [0] No pile is larger than 1 now, and the count of ones is { $ones }.
                [1] Only one pile is larger than 1 now, so one move can bring that about.
               *[other] Only { $large } piles are larger than 1 now, so one move can bring that about.
            }
    }
raise-also-wins =
    It also wins to raise a second pile above 1, if the values written in binary then have an even
    count of ones in every column.
who-faces-it =
    { $won ->
        [yes] So you can leave the opponent such a position.
       *[no]
            { $theory ->
                [sizes] So you are that player, and no choice of pile changes it.
               *[other] So you are that player. If a slip ever lets you leave the opponent such a position, do so.
            }
    }
winning-moves = The winning moves:
