/// What can be wrong with the keys of a heaps game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HeapsProblem {
    NoPiles,
    TooManyPiles { count: usize, limit: usize },
    PileTooLarge { limit: u64 },
    BareAmount { amount: u64 },
    NotAnAmount { text: String },
    TakesNothing,
    Backward { low: u64, high: u64 },
    NoAmounts,
    TakeMap,
    Octal { code: String },
    EmptyOctal,
    ReplacesOctal { key: &'static str, code: String },
    OnlySplits,
    SplitSaidTwice,
    PartsWithoutSplit,
    AcrossNothing,
    AcrossSplits,
    CountsOnePile,
    Noun,
}
