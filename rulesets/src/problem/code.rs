/// What can be wrong with the keys of a code game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CodeProblem {
    Length { limit: usize },
    EmptyRange,
    MixedRange,
    TooManySymbols { limit: u64 },
    OneSymbol { text: String },
    CountOrDigits { text: String },
    SymbolName,
    RepeatedSymbol { name: String },
    TooFewSymbols { length: usize, symbols: u32 },
    OnlyZero,
    NoSecrets,
    RareSecrets { draws: u32 },
    NoGuesses,
    NeedlessNotation,
    GuessWordsAlone,
    NoWords,
    WordLength { found: usize, expected: usize },
}
