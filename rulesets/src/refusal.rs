//! Why typed text is not a move, a code, a reply or a position.

use hunsu_engine::grundy::{Amounts, Parts};

use crate::outline::code::{Alphabet, Replies};
use crate::outline::heaps::Pile;

/// Why typed text was refused.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// It is not a move of a take-away game.
    Heaps(Box<RefusedMove>),
    /// It is none of the legal moves, of which these are the first few.
    NotAMove { nearest: Option<String>, examples: Vec<String> },
    /// It is not a code or a reply of a code game.
    Code(CodeRefusal),
    /// A guess stands where a guess and its reply are needed.
    NoReply,
    /// It is none of the codes or replies that a plugin lists, of which these are the first few.
    NotListed { list: List, nearest: Option<String>, examples: Vec<String> },
    /// It fits each of these moves.
    Ambiguous(Vec<String>),
    /// It is not a position; this is how one is written, if the game can read any.
    NotAPosition { example: Option<String> },
    /// A plugin reads no position in it, for a reason in its own words.
    PluginPosition { reason: String, example: String },
    /// The rules failed while the text was checked.
    Failed(hunsu_engine::Error),
}

impl From<hunsu_engine::Error> for Refusal {
    fn from(error: hunsu_engine::Error) -> Self {
        Refusal::Failed(error)
    }
}

/// What a deduction plugin lists, and typed text is matched against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    /// All its codes.
    Guesses,
    /// The codes that the keeper may hold.
    Secrets,
    /// Its answers.
    Replies,
}

/// Why typed text is not a code or a reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CodeRefusal {
    /// This part of it is none of the symbols.
    UnknownSymbol { typed: String, alphabet: Alphabet },
    /// This part of it begins each of these names.
    AmbiguousSymbol { typed: String, names: Vec<String> },
    /// It has `found` symbols, where a code has `length`.
    WrongLength { found: usize, length: usize },
    /// It has this symbol twice, and the rules allow no repeats.
    Repeated { symbol: String },
    /// It starts with 0, which the rules do not allow.
    LeadingZero,
    /// It is in no word list.
    NotListed,
    /// It is in `guess_words` alone. That rules it out as a guess too, if guesses are `consistent`.
    NeverSecret { consistent: bool },
    /// The code does not meet this `where`.
    Condition { condition: String },
    /// It is not written as these replies are.
    NotAReply { replies: Replies },
    /// The reply counts more pegs than a code has.
    TooManyPegs { length: usize },
    /// All pegs but one are exact, which leaves the last no other place to be.
    LastPegMisplaced { exact: usize },
}

/// A refused move, with some legal ones as examples.
#[derive(Clone, Debug)]
pub struct RefusedMove {
    pub error: MoveError,
    pub examples: Vec<String>,
}

/// What is wrong with a typed move. A `pile` is `None` where the position has only one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveError {
    /// There is no move to make.
    GameOver,
    /// It has the shape of no move.
    Unreadable,
    /// It names no pile, and there are several.
    WhichPile,
    /// It names a pile after the last.
    NoSuchPile { typed: Pile, last: Pile },
    /// The pile has nothing to take.
    EmptyPile(Pile),
    /// It names a pile twice.
    SamePileTwice(Pile),
    /// It takes from more piles than a move may.
    TooManyPiles { most: usize },
    /// It takes more than the pile holds.
    MoreThanThereIs { pile: Option<Pile>, size: u64 },
    /// `allowed` may be taken there now, if they could be listed. `when` is the condition, if that is what refused.
    Amount { pile: Option<Pile>, take: u64, when: Option<String>, allowed: Option<Amounts> },
    /// A take of this amount must leave two piles.
    MustSplit { take: u64 },
    /// A take of this amount may not leave two piles.
    CannotSplit { take: u64 },
    /// The parts named do not come to the `rest` that the take leaves.
    WrongSum { rest: u64 },
    /// The two parts do not compare as the rules say they must.
    WrongParts(Parts),
    /// The numbers said must run on from `next`.
    OutOfOrder { next: u64 },
    /// A turn may end on one of `allowed`.
    CannotStopAt { number: u64, when: Option<String>, allowed: Option<Amounts> },
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Refusal {
        Refusal::Heaps(Box::new(RefusedMove { error, examples: Vec::new() }))
    }
}
