# What can be wrong with the keys of a code game.

length = a code has 1 to { $limit } symbols

empty-range = there are no symbols here
    .help = write the lower end first, like 1-9, or a count of at least 1

mixed-range = this range runs through characters that are not letters
    .help = write separate ranges, like [0-9, A-F]

too-many-symbols = more than { $limit } symbols are listed

one-symbol = `{ $text }` would be the only symbol
    .help = write a range (A-H), a count (6), or names with commas between them (red, green, blue)

count-or-digits = `{ $text }` could be a count or a row of digits
    .help = write a range: 1-{ $text } for that many, or one like 1-6 for the digits

symbol-name = a symbol's name cannot be empty or hold a space, a comma or a control character
    .help = join words with a hyphen, like light-blue

repeated-symbol = the symbol `{ $name }` is listed twice

too-few-symbols =
    there are no secrets: { $length } places cannot be filled from { $symbols } symbols without
    repeats
    .help = add symbols, shorten the code, or set `repeats: true`

only-zero = there are no secrets: every code starts with 0

no-secrets = there are no secrets: no code meets this condition

rare-secrets =
    none of { $draws } codes drawn at random meets this condition, and there are too many to try all
    .help = loosen the condition, or shorten the code

no-guesses = the guesser needs at least one guess
    .help = write `none` for no limit

needless-notation = `notation` is for the two counts of `counts` and `per-slot` feedback
    .help = remove it, or change `feedback`

guess-words-alone = `guess_words` widens a list of `words`, and there is none
    .help = add `words`, or remove `guess_words`

no-words = this file holds no words
    .help = write one word a line

word-length = this word has { $found } letters, and the first word has { $expected }
    .help = all words must have one length; start a heading or a note with `#`
