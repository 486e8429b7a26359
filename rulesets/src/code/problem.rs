use super::{Alphabet, Replies};

/// What can be wrong with the keys of a code game.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("a code has 1 to {0} symbols")]
    Length(usize),
    #[error(
        "there are no symbols here\nwrite the lower end first, like 1-9, or a count of at least 1"
    )]
    EmptyRange,
    #[error(
        "this range runs through characters that are not letters\nwrite separate ranges, like [0-9, A-F]"
    )]
    MixedRange,
    #[error("more than {0} symbols are listed")]
    TooManySymbols(u64),
    #[error(
        "`{0}` would be the only symbol\nwrite a range (A-H), a count (6), or names with commas between them (red, green, blue)"
    )]
    OneSymbol(String),
    #[error(
        "`{0}` could be a count or a row of digits\nwrite a range: 1-{0} for that many, or one like 1-6 for the digits"
    )]
    CountOrDigits(String),
    #[error(
        "a symbol's name cannot be empty or hold a space, a comma or a control character\njoin words with a hyphen, like light-blue"
    )]
    SymbolName,
    #[error("the symbol `{0}` is listed twice")]
    RepeatedSymbol(String),
    #[error(
        "there are no secrets: {length} places cannot be filled from {symbols} symbols without repeats\nadd symbols, shorten the code, or set `repeats: true`"
    )]
    TooFewSymbols { length: usize, symbols: u32 },
    #[error("there are no secrets: every code starts with 0")]
    OnlyZero,
    #[error("there are no secrets: no code meets this condition")]
    NoSecrets,
    #[error(
        "none of {0} codes drawn at random meets this condition, and there are too many to try all\nloosen the condition, or shorten the code"
    )]
    RareSecrets(u32),
    #[error("the guesser needs at least one guess\nwrite `none` for no limit")]
    NoGuesses,
    #[error(
        "`notation` is for the two counts of `counts` and `per-slot` feedback\nremove it, or change `feedback`"
    )]
    NeedlessNotation,
    #[error(
        "`guess_words` widens a list of `words`, and there is none\nadd `words`, or remove `guess_words`"
    )]
    GuessWordsAlone,
    #[error("this file holds no words\nwrite one word a line")]
    NoWords,
    #[error(
        "this word has {found} letters, and the first word has {expected}\nall words must have one length; start a heading or a note with `#`"
    )]
    WordLength { found: usize, expected: usize },
}

/// Why typed text is not a code or a reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CodeRefusal {
    UnknownSymbol {
        typed: String,
        alphabet: Alphabet,
    },
    AmbiguousSymbol {
        typed: String,
        names: Vec<String>,
    },
    WrongLength {
        found: usize,
        length: usize,
    },
    Repeated(String),
    LeadingZero,
    NotListed,
    /// The code does not meet this `where`.
    Condition(String),
    NotAReply(Replies),
    TooManyPegs {
        length: usize,
    },
    /// All pegs but one are exact, which leaves the last no other place to be.
    LastPegMisplaced {
        exact: usize,
    },
}
