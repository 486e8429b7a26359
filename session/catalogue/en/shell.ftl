# The prompt and scripts.

greeting = { BOLD("hunsu") } { $version }. Try `play number-baseball`, `play nim`, `games` or `help`.
give-up = Give up? (y/n)
abandon = Leave the round that is under way? (y/n)
play-on = Play on.
ask-secret = { $seat ->
        [first] Player 1
        [second] Player 2
       *[you] You
    }, type your secret (it stays hidden):
standard-input = standard input
unknown-command = `{ $typed }` is not a command.
    .help = `help` lists the commands.
arguments = That is not how `{ $command }` is written. { $has_example ->
        [yes] Write `{ $usage }`, as in `{ $example }`.
       *[no] Write `{ $usage }`.
    }
line-too-long = A line may have at most { $limit } bytes.
not-text = That line is not UTF-8 text. Set the terminal to UTF-8.
flags = { $cause }
not-a-size = write a size with its unit, like 500MB or 4GB
not-a-duration = write a duration like 500ms, 30s or 10min

## Scripts

loop-head = That is not how `for` is written. Write `for NAME in VALUES`, as in `for n in 1..50`.
stray-end = This `end` closes no `for`.
open-loop = A `for` has no `end`.
loop-too-long = A loop may run at most { $limit } lines.
nested-too-deep = Loops or scripts are nested more than { $limit } deep.
unknown-variable = No loop sets {"$"}{ $name }. Write {"${"}name{"}"} where letters follow the name.
no-result = There is no result to compare with yet. Put `expect` after a command such as `solve`.
as-expected = { GOOD("As expected.") }
not-as-expected = { BAD("FAILED:") } expected { $field } { $expected }, but it is { $actual }
no-error = { BAD("FAILED:") } expected an error, and there was none
no-field = { BAD("FAILED:") } the result has no field { $field }; it has { $fields }
summary = { $scripts ->
        [one] 1 script
       *[other] { $scripts } scripts
    }: { $passed ->
        [one] 1 expectation
       *[other] { $passed } expectations
    } passed, { $failed } failed{ $stopped ->
        [0] {""}
       *[other] , { $stopped } stopped by an error
    }.
