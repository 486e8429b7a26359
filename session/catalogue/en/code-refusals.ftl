# Why typed text is not a code or a reply.

unknown-symbol = { $symbols ->
        [digits] `{ $typed }` is not one of the digits, which are { $range }.
        [numbers] `{ $typed }` is not one of the numbers, which are { $range }.
       *[symbols] `{ $typed }` is not one of the symbols, which are { $range }.
    }

ambiguous-symbol = `{ $typed }` could be { $names }.
    .help = Type more of the name.

wrong-length = { $length ->
        [one] A code has 1 place, and this has { $found }.
       *[other] A code has { $length } places, and this has { $found }.
    }

repeated = { $symbol } is there twice, and these rules allow no repeats.

leading-zero = A code may not start with 0.

not-listed = That is not in the word list.

never-secret = { $consistent ->
        [yes] That word is never the secret, and these rules want a guess that could be.
       *[no] That word may be guessed, but it is never the secret.
    }

condition = That cannot be the secret, which must meet { $condition }.

write-counts =
    Write the feedback like { $some } or { $none }, or as two numbers (exact, then misplaced);
    { $found } wins.

write-number = Write the feedback as a number from 0 to { $length }, or CORRECT.

write-marks =
    Write the feedback as { $length } marks, each G (right place), Y (elsewhere) or - (not there).

write-direction = Write the feedback as UP (the secret is higher), DOWN or CORRECT.

too-many-pegs = { $length ->
        [one] That cannot occur: it counts more than the 1 place of a code.
       *[other] That cannot occur: it counts more than the { $length } places of a code.
    }

last-peg-misplaced =
    That cannot occur: with { $exact } in the right place, only one place is left, so the last
    cannot be misplaced.
