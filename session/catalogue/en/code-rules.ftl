# The rules of a code game. `$symbols` is what its codes are made of: digits, numbers, letters
# or symbols.

## The symbols, as they stand in other messages.

numbers = { $low } to { $high }

many-names = { $first }, { $second }, … { $last } ({ $count } in all)

## The secret.

secret-word = The secret is one of { $count ->
        [one] 1 word
       *[other] { $count } words
    } of { $length ->
        [one] 1 letter
       *[other] { $length } letters
    }{ $conditional ->
        [yes] , such that { $condition }.
       *[no] .
    }

secret-symbol = The secret is { $symbols ->
        [digits] a digit
        [numbers] a number
       *[symbols] a symbol
    } from { $range }{ $leading_zero ->
       *[yes] {""}
        [no] , not starting with 0
    }{ $conditional ->
        [yes] , such that { $condition }.
       *[no] .
    }

secret-row = The secret is { $repeats ->
        [yes] { $symbols ->
            [digits] { $length } digits from { $range }, repeats allowed
            [numbers] { $length } numbers from { $range }, repeats allowed
           *[symbols] { $length } symbols from { $range }, repeats allowed
        }
       *[no] { $symbols ->
            [digits] { $length } different digits from { $range }
            [numbers] { $length } different numbers from { $range }
           *[symbols] { $length } different symbols from { $range }
        }
    }{ $leading_zero ->
       *[yes] {""}
        [no] , not starting with 0
    }{ $conditional ->
        [yes] , such that { $condition }.
       *[no] .
    }

## The feedback.

counts = { $symbols ->
        [digits] A right digit
        [numbers] A right number
        [letters] A right letter
       *[symbols] A right symbol
    } earns { $notation ->
       *[strikes-balls] a strike (S) in its own place and a ball (B) in another
        [bulls-cows] a bull (B) in its own place and a cow (C) in another
        [black-white] a black peg (B) in its own place and a white peg (W) in another
        [ab] a point under A in its own place and a point under B in another
    }{ $per_slot ->
        [yes] , however often it is guessed.
       *[no] .
    }

exact = The answer to a guess is { $symbols ->
        [digits] how many digits
        [numbers] how many numbers
        [letters] how many letters
       *[symbols] how many symbols
    } are in their right place.

shared = The answer to a guess is { $symbols ->
        [digits] how many digits
        [numbers] how many numbers
        [letters] how many letters
       *[symbols] how many symbols
    } it shares with the secret, in any place.

positions = { $symbols ->
        [digits] Each digit
        [numbers] Each number
        [letters] Each letter
       *[symbols] Each symbol
    } of a guess is marked G (right place), Y (elsewhere) or - (not there).

higher-lower = The answer to a guess is UP if the secret is higher, and DOWN if it is lower.

matched-once = Each peg of the secret is matched at most once, those in their own place first.

## The guesses.

any-guess = { $symbols ->
        [digits] Any row of digits
        [numbers] Any row of numbers
       *[symbols] Any row of symbols
    } may be guessed, with repeats too.

consistent-guess = A guess must be a secret that is still possible.

guess-words = { $count } words may be guessed.

max-guesses = { $count ->
        [one] The guesser has 1 guess.
       *[other] The guesser has { $count } guesses.
    }

## How many. `$working` is a product such as 9 × 8 × 7 = 504.

how-many = { $conditional ->
        [yes] There are { $working } codes, before the condition.
       *[no] There are { $working } secrets.
    }
