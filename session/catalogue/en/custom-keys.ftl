# What can be wrong with a custom game, outside its expressions.

not-a-name = `{ $name }` cannot be a name
    .help = use letters, digits and `_`, start with a letter, and avoid words such as `in` and `not`

reserved = `{ $name }` already has a meaning in every custom game
    .help = choose another name

value-moved = `{ $name }` is value { $here } here, but it already means { $before }
    .help = values count from 0, so move it to that place in the list, or rename it

too-many-entries = there are more than { $limit } entries here, the limit

too-many-cells = this has more than { $limit } numbers, the limit for a list and for the whole state
    .help = make it smaller

empty = this is empty
    .help = it needs at least one entry

unmet = the game cannot be played with { $overrides }
    .help = choose values that meet this condition

size-too-small = a size must be at least 1, and this is { $size }

dimensions = an array has one or two dimensions
    .help = write `size: 9` or `size: [3, 3]`

ragged = this row is not like the first
    .help = give every row the same number of items

sorts-only-rows = only a row of numbers can be kept sorted
    .help = give the variable a list as its `start`, or one length as its `size`

start-size = this does not fit the size [{ $size }]: it has the size [{ $start }]
    .help = give one value for every cell, or leave `size` out

start-outside = the start { $value } is outside the range { $least }..{ $most }
    .help = widen `range`, or change `start`

expected-range = expected the least and the greatest value here
    .help = write it like `0..31`

empty-range = the range { $least }..{ $most } is empty
    .help = write the least value first

too-wide = the state's numbers must stay within { $limit } of zero

no-range = `{ $name }` has no range
    .help = write it like `{ $name }: {"{"}start: 0, range: 0..31{"}"}`

expected-heading = expected a name here, or a name with its arguments
    .help = write it like `total` or `free(row, column)`

uses-itself = `{ $name }` is used in its own definition, and nothing can call itself
    .help = write a loop instead, such as `sum(… for i in 1..n)`

defined-later = `{ $name }` is defined further down, and a definition may use only those before it
    .help = move `{ $name }` up; two definitions cannot use each other

no-text = this move has no text
    .help = add a line such as `say: pass` or `say: take {"{"}n{"}"}`

beside-score = `{ $key }` cannot be used with `score`, where the higher total wins
    .help = write `end` for a condition that stops the game; `no_move` may only be `pass`

end-without-score = `end` does not say who wins
    .help = add a `score`, or write `win`, `lose` or `draw` instead

lone-brace = this brace has no partner
    .help = write an expression as `{"{"}pile{"}"}`, and a brace itself twice

text-too-long = this text is longer than { $limit } bytes, the limit
    .help = draw arrays whole, as in `{"{"}board{"}"}`

control = this text holds a control character, or a line break where one line is needed
    .help = remove it

## Boards.

expected-neighbours = expected `4`, `8`, `hex` or the neighbours of each place here
    .help = write a graph like `[[1, 2], [0], [0]]` or `{"{"}a: [b, c], b: [a]{"}"}`

expected-edge = an edge joins at least two places
    .help = write edges like `[a-b, b-c-d]` or `[[0, 1], [1, 2]]`

neighbours-without-size = a board of squares or hexagons needs rows and columns
    .help = add a line such as `size: [3, 3]`

no-such-place = `{ $name }` is not a place of this board
    .help = its places run from `{ $first }` to `{ $last }`

own-neighbour = `{ $name }` cannot be its own neighbour
    .help = write a move that stays in place as a kind of move of its own

place-count = this names { $places } places, but the variable has { $size }
    .help = name every place, or leave `size` out

not-a-board = `{ $name }` is not an array of the state that is declared before this variable
    .help = name the board that the place lies on, and move it up if it comes later
