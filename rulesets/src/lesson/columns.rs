//! The facts about several piles.

use serde::Serialize;

use crate::outline::heaps::Pile;

/// The argument for several piles.
#[derive(Clone, Debug, Serialize)]
pub struct Columns {
    /// A position is balanced when each column's count of ones is a multiple of this.
    pub modulus: usize,
    /// Present unless each pile is worth its size.
    pub valuation: Option<Valuation>,
    /// The position itself.
    pub now: Binary,
    /// What each of the lesson's winning moves does.
    pub effects: Vec<Effect>,
    /// How the winner plays.
    pub plan: Plan,
}

/// How piles are valued in a game other than Nim.
#[derive(Clone, Debug, Serialize)]
pub struct Valuation {
    /// The Grundy values of the first sizes, from 0.
    pub values: Vec<u64>,
    /// Set if each pile is worth its remainder on division by this.
    pub divisor: Option<u64>,
    /// Whether a move can leave a pile as two.
    pub splits: bool,
    /// A way to win that needs no values.
    pub mirror: Option<Mirror>,
}

/// Piles that pair off by size, so that the winner copies each move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mirror {
    /// The move that pairs them off, unless they are so already.
    pub after: Option<String>,
    /// Whether there are just two piles, and never will be more.
    pub one_pair: bool,
}

/// A position's values in binary.
#[derive(Clone, Debug, Serialize)]
pub struct Binary {
    /// The piles that are not empty.
    pub piles: Vec<ValuedPile>,
    /// The ones in each column, from the units up.
    pub counts: Vec<usize>,
}

/// A pile and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ValuedPile {
    /// Which pile.
    pub pile: Pile,
    /// Its counters.
    pub size: u64,
    /// Its Grundy value, which in Nim is its size.
    pub value: u64,
}

/// What becomes of the piles that a move touches.
#[derive(Clone, Debug, Serialize)]
pub struct Effect {
    /// The move.
    #[serde(rename = "move")]
    pub text: String,
    /// Those piles afterwards, and any part that splits off.
    pub leaves: Vec<ValuedPile>,
    /// Set if a pile is worth more for it, which cannot happen in Nim.
    pub raise: Option<Raise>,
}

/// A rise in the value of a pile, or of its two parts together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Raise {
    /// The value before the move.
    pub from: u64,
    /// The value after it.
    pub to: u64,
}

/// How the winner plays on several piles.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Plan {
    /// Leave a balanced position; under misère play, until the ending.
    Balance {
        /// How to do so now, unless the position is balanced already.
        repair: Option<Repair>,
        /// A move from the balanced position, if it has one.
        spoiler: Option<Spoiler>,
    },
    /// Leave no value above 1, and ones that number one more than a multiple of the modulus.
    MisereEnding {
        /// How many piles are worth more than 1 now. It is less than the modulus.
        large: usize,
        /// How many are worth 1.
        ones: usize,
    },
}

/// How an unbalanced position is balanced.
#[derive(Clone, Debug, Serialize)]
pub struct Repair {
    /// What a 1 is worth in the leftmost column whose count is wrong.
    pub column: u64,
    /// The piles with a 1 there.
    pub piles: Vec<Pile>,
    /// The position after the first winning move.
    pub after: Binary,
}

/// A move that unbalances a position.
#[derive(Clone, Debug, Serialize)]
pub struct Spoiler {
    /// The move.
    #[serde(rename = "move")]
    pub text: String,
    /// The counts after it, in as many columns as the balanced position has.
    pub counts: Vec<usize>,
}
