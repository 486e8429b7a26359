use super::{PILE_LIMIT, SIZE_LIMIT};

/// What can be wrong with a heaps file.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("there are no piles\nwrite their sizes, such as [3, 4, 5]")]
    NoPiles,
    #[error("there are {0} piles, and the limit is {PILE_LIMIT}")]
    TooManyPiles(usize),
    #[error("this pile is too large\nthe limit is {SIZE_LIMIT}")]
    PileTooLarge,
    #[error("`{0}` could mean up to {0} or exactly {0}\nwrite 1-{0} or [{0}]")]
    BareAmount(u64),
    #[error(
        "`{0}` is not an amount\nwrite `any`, a range such as 1-3, or a list such as [1, 3, 4]"
    )]
    NotAnAmount(String),
    #[error(
        "a move must take at least 1\nstart at 1; for a move that only splits a pile, see `split`"
    )]
    TakesNothing,
    #[error("this range runs backward\nwrite {high}-{low}")]
    Backward { low: u64, high: u64 },
    #[error(
        "no amount may be taken, so nobody could move\nwrite `any`, a range such as 1-3, or a list such as [1, 3, 4]"
    )]
    NoAmounts,
    #[error(
        "a map under `take` names both players, or places in the pile\nwrite {{first: [2, 4], second: [1, 3]}} or {{whole: 1-2, end: 1-2, middle: [2]}}"
    )]
    TakeMap,
    #[error(
        "`{0}` is not an octal code\nwrite `0.` or `4.` and then digits from 0 to 7, such as \"0.77\""
    )]
    Octal(String),
    #[error("this octal code allows no move\ngive it a digit other than 0, as in \"0.07\"")]
    EmptyOctal,
    #[error(
        "`{key}` would replace every move of the octal game {code}\ngive another `octal`, or add `octal=none` and say the moves with `take` and `split`"
    )]
    ReplacesOctal { key: &'static str, code: String },
    #[error(
        "the moves of this game only split, so `take` has no effect\nadd `split=instead` to allow both kinds of move, or `split=never` to only take"
    )]
    OnlySplits,
    #[error(
        "this `take` already says which moves split\nchange its `middle`, or give `take` as plain amounts"
    )]
    SplitSaidTwice,
    #[error(
        "`parts` is about splits, and no move splits a pile\nadd `split: may`, `must`, `instead` or `only`, or remove `parts`"
    )]
    PartsWithoutSplit,
    #[error("a move must touch at least one pile\nwrite 1 or more")]
    AcrossNothing,
    #[error(
        "a move that takes from several piles cannot also split them\nset `across` to 1, or use `kind: custom`"
    )]
    AcrossSplits,
    #[error(
        "counting up needs one pile that never splits\ngive `piles` one number, the last to be said, or remove `count`"
    )]
    CountsOnePile,
    #[error(
        "expected a short name for the counters\nwrite a plural such as `marbles`, or both forms, such as [die, dice]"
    )]
    Noun,
}
