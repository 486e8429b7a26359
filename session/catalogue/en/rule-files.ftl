# What can be wrong with a rule file of any kind.

unreadable = cannot read { $path }: { $cause }

file-too-large = { $path } is larger than { $mebibytes } MiB, the limit for a text file

encoding = { $path } is not UTF-8 text
    .help = it may be in an older encoding such as CP949: save it again as UTF-8

yaml = this is not valid YAML: { $cause }
    .help =
        write `key: value` with a space after the colon, indent with spaces, and quote text that
        holds `: ` or starts with a bracket

yaml-sigil =
    YAML reads a leading `*`, `&` or `!` as an alias, an anchor or a tag, which rule files do not
    use
    .help = put the text in quotes, or write `not` for `!`

second-document = a rule file holds one game, and a second one starts here
    .help = move it to a file of its own

too-deep = lists and maps nest more than { $limit } deep here

expected-map = expected keys with values here
    .help = write each as `key: value`, with a space after the colon

expected-key = expected a key here, not a list or a map
    .help = if this is text that starts with a bracket, put it in quotes

expected-text = expected one value here, not a list or a map
    .help = if this is text that holds brackets or `: `, put it in quotes

expected-list = expected a list here
    .help = write it like [1, 3, 4]

expected-truth = `{ $text }` is neither true nor false
    .help = write `true` or `false`

expected-number = `{ $text }` is not a whole number
    .help = write digits only, such as 12 or 1000000

number-out-of-range = { $text } is out of range
    .help = write a number from { $least } to { $most }

grouped-number = `{ $text }` could be one number or a list
    .help = write { $number } for one number, or [{ $list }] for a list

duplicate-key = `{ $key }` is given twice
    .help = keep one of them

unknown-key = unknown key `{ $key }`
    .help = the keys here are: { $known }

unknown-word = `{ $word }` is not a choice here
    .help = write one of: { $known }

missing-key = `{ $key }` is missing
    .help = add a line such as `{ $key }: { $example }`

conflict = `{ $key }` and `{ $other }` cannot be used together
    .help = remove one of them, or set it to `none`

## Advice that goes with problems of any kind.

did-you-mean = did you mean `{ $nearest }`?
