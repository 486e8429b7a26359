# What can be wrong with an expression when it is loaded.

expected = expected `{ $token }` here

expected-name = expected a name here

expected-quote = expected a closing quote here

expected-value = expected a number, a name or `(` here

expected-operator = expected an operator or the end of the rule here
    .help = join conditions with `and` or `or`, and multiply with `*`

expected-assignment = expected `=`, `+=` or `-=` here
    .help = an effect changes the state, as in `pile -= take`, or is `again`

expected-loop = expected a name and its values here
    .help = write it like `take in 1..3`

foreign = `{ $written }` is not understood here
    .help = write `{ $instead }`

foreign-equals = `{ $written }` is not understood here
    .help = write `==` to compare

foreign-division = `//` is not understood here
    .help = write `/`, which rounds down

foreign-caret = `^` is not understood here
    .help = write `pow(base, exponent)` or `xor(a, b)`

bitwise-and = there is no `&`, for bits or for conditions
    .help =
        write `x % 2` for the lowest bit and `x / 4 % 2` for the third, or `and` to join conditions

bitwise-or = there is no `|`, for bits or for conditions
    .help = write `xor(a, b)` or `a + b` to join separate bits, or `or` to join conditions

shift = there is no `{ $written }` to shift bits
    .help = multiply or divide by `pow(2, n)`

fraction = only whole numbers can be used
    .help = multiply both sides instead: `2 * take <= pile`

number-too-large = this number is too large
    .help = the largest is { $limit }

too-long = this rule is longer than { $limit } characters, the limit for one expression

too-complex = this rule nests too deeply or grows too large here
    .help = simplify it; `sum(… for i in 1..n)` can replace a long chain

too-many-locals = more than { $limit } loop names and arguments are in use at once here
    .help = simplify the rule

unknown-name = unknown name `{ $name }`
    .help = { $count ->
        [0] only numbers can be used here
       *[other] the names here are: { $known }
    }

unknown-function = unknown function `{ $name }`
    .help = the functions are: { $known }

name-taken = `{ $name }` is already the name of something else
    .help = choose another name

arity = `{ $name }` is given the wrong number of arguments
    .help = write it like `{ $usage }`

number-for-truth = `{ $text }` is a number, but a condition is needed here
    .help = compare it with something, as in `{ $text } != 0`

truth-for-number = `{ $text }` is a condition, but a number is needed here
    .help = write `(if { $text } then 1 else 0)`

list-for-value = `{ $text }` is a list, but one value is needed here
    .help = pick an item with an index such as `[0]`, or use `sum`, `min`, `max`, `any` or `all`

value-for-list = `{ $text }` is one value, but a list is needed here
    .help = write a range with `..` such as `1..3`, a list such as `[1, 3, 4]`, or an array's name

numbers-for-truths = these are numbers, but conditions are needed here
    .help = write it like `all(x > 0 for x in list)`

truths-for-numbers = these are conditions, but numbers are needed here
    .help = `count(…)` says how many of them hold

not-an-array = `{ $text }` is not an array
    .help = only a named array or a list of plain numbers can be used here

not-a-grid = `{ $text }` has no rows and columns
    .help = use `indices({ $text })`

too-many-indices = { $grid ->
        [yes] `{ $name }` takes two indices, not more
       *[no] `{ $name }` takes one index, not more
    }

quoted = text in quotes is not a value
    .help = write a name without quotes

not-assignable = `{ $text }` cannot be changed
    .help = an effect sets a variable of `state`, or one item of an array there

whole-array = `{ $text }` is several cells, and an effect sets one at a time
    .help = give it an index; a loop sets many, as in `row[i] = 0 for i in indices(row)`

## Boards.

expected-drawing = expected the drawing of a shape here
    .help = write its rows in quotes with `X` for a cell and `.` for a gap, as in `"XXX/X.."`

place-for-number = `{ $text }` is a place, but a number is needed here
    .help = write `board[{ $text }]` for what stands there, or `row({ $text })` or `column({ $text })`

direction-for-number = `{ $text }` is a direction, but a number is needed here
    .help = directions can be added and multiplied; `neighbours(place, { $text })` takes a step

not-a-place = `{ $text }` is not a place or a list of places
    .help = write a name such as `b2`, a loop over `places(board)`, or `place(board, row, column)`

not-a-direction = `{ $text }` is not a direction
    .help = write `up`, `down`, `left`, `right`, a sum such as `up + left`, or a loop over `directions(board)`

other-board = `{ $text }` belongs to another board
    .help = `place(board, row(p), column(p))` finds the same row and column on this one

other-shapes = `{ $text }` does not go with the shapes here
    .help = loop over the shapes, as in `piece in placements(board, "XX")`; each is a list of places

no-directions = `{ $text }` belongs to a graph, which has no directions
    .help = use `neighbours(place)`, or give the board a `size` of rows and columns

not-a-stepping-rule = `{ $text }` is not the name of a definition that takes one place and gives places of the same board
    .help = define one such as `steps(p): q for q in neighbours(p) if board[q] == empty`, and write `steps` here
