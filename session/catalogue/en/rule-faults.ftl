# Rules that fail while they run.

## Where it happened. Each `$cause` and `$flaw` is one of the sentences further down.

in-position = { $cause }, in the position { $position }

in-plugin = in the plugin `{ $name }`, { $flaw }, in the position { $position }

in-reply = in the plugin `{ $name }`, { $flaw }, in the position guess { $guess }

in-reply-for-secret =
    in the plugin `{ $name }`, { $flaw }, in the position guess { $guess }, secret { $secret }

## Expressions.

overflow = `{ $rule }` overflows: numbers must stay within about 9 × 10^18 of zero

total-overflow = `{ $rule }` overflows: the piles together must stay below about 9 × 10^18

division-by-zero = `{ $rule }` divides by zero

negative = `{ $rule }` cannot take the negative number { $number }

index = `{ $rule }` asks for index { $index }, which is outside 0..{ $last }

empty = `{ $rule }` has no value, because the list is empty

too-long = `{ $rule }` takes more than { $limit } steps, the limit for one rule

leaves-range =
    `{ $rule }` would become { $value }, which is outside { $least }..{ $most }, its `range` under
    `state`

## What a solver finds out about a game.

either-moves-or-ending = a position must have either moves or an ending

scores-just-when-scored = endings must have scores just when `Open::scored` is true

reachable-from-root = the solver's root does not lead to this position

dense-index-falls = a move does not lower the dense index

bounds-are-achieved = no move achieves the bounds that the game gives

each-position-closed = a graph must close each position once

extra-turns-declared = a move gives an extra turn, but `extra_turns` is false

extra-turns-in-order = extra turns must be marked in the order of the children

graph-has-every-move = the graph lacks a move of the game

## Plugins. Fields and functions are named as in hunsu.h.

no-table = its entry point gives no table

missing = `{ $field }` is missing

out-of-range = `{ $field }` is { $found }, outside { $least } to { $most }

no-one-family = it must have one of `create_open` and `create_deduction`

failed = { $silent ->
        [yes] `{ $function }` failed: it gave no reason
       *[no] `{ $function }` failed: { $reason }
    }

twice = `list` has the code [{ $code }] twice

unlisted = the code [{ $code }] is not in its list
