# What can be wrong with the keys of a heaps game.

no-piles = there are no piles
    .help = write their sizes, such as [3, 4, 5]

too-many-piles = there are { $count } piles, and the limit is { $limit }

pile-too-large = this pile is too large
    .help = the limit is { $limit }

bare-amount = `{ $amount }` could mean up to { $amount } or exactly { $amount }
    .help = write 1-{ $amount } or [{ $amount }]

not-an-amount = `{ $text }` is not an amount
    .help = write `any`, a range such as 1-3, or a list such as [1, 3, 4]

takes-nothing = a move must take at least 1
    .help = start at 1; for a move that only splits a pile, see `split`

backward = this range runs backward
    .help = write { $high }-{ $low }

no-amounts = no amount may be taken, so nobody could move
    .help = write `any`, a range such as 1-3, or a list such as [1, 3, 4]

take-map = a map under `take` names both players, or places in the pile
    .help =
        write {"{"}first: [2, 4], second: [1, 3]{"}"} or {"{"}whole: 1-2, end: 1-2, middle: [2]{"}"}

octal = `{ $code }` is not an octal code
    .help = write `0.` or `4.` and then digits from 0 to 7, such as "0.77"

empty-octal = this octal code allows no move
    .help = give it a digit other than 0, as in "0.07"

replaces-octal = `{ $key }` would replace every move of the octal game { $code }
    .help = give another `octal`, or add `octal=none` and say the moves with `take` and `split`

only-splits = the moves of this game only split, so `take` has no effect
    .help = add `split=instead` to allow both kinds of move, or `split=never` to only take

split-said-twice = this `take` already says which moves split
    .help = change its `middle`, or give `take` as plain amounts

parts-without-split = `parts` is about splits, and no move splits a pile
    .help = add `split: may`, `must`, `instead` or `only`, or remove `parts`

across-nothing = a move must touch at least one pile
    .help = write 1 or more

across-splits = a move that takes from several piles cannot also split them
    .help = set `across` to 1, or use `kind: custom`

counts-one-pile = counting up needs one pile that never splits
    .help = give `piles` one number, the last to be said, or remove `count`

noun = expected a short name for the counters
    .help = write a plural such as `marbles`, or both forms, such as [die, dice]
