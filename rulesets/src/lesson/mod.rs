//! The facts that explain a position, where a theory decides it.
//!
//! A lesson holds everything that its sentences claim, so that tests can hold each claim against
//! search. The *winner* is the player to move if they have a winning move, and else the opponent.

mod columns;
mod row;

use serde::Serialize;

pub use self::columns::{
    Binary, Columns, Effect, Mirror, Plan, Raise, Repair, Spoiler, Valuation, ValuedPile,
};
pub use self::row::{Answer, LostSizes, Notation, Partners, Pattern, Row, Slip};
use crate::outline::heaps::Noun;

/// Why a position is won or lost for the player to move, and what to do about it.
#[derive(Clone, Debug, Serialize)]
pub struct Lesson {
    /// What the rule file calls the counters.
    #[serde(skip)]
    pub noun: Option<Noun>,
    /// Whether a player with no move wins.
    pub misere: bool,
    /// The first few winning moves; none if the player to move is lost.
    pub winning_moves: Vec<String>,
    /// Whether there are others.
    pub more_winning_moves: bool,
    /// The argument.
    pub reason: Reason,
}

/// The kinds of argument.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Reason {
    /// For a pile that stands alone.
    Row(Row),
    /// For several piles, or one that may split.
    Columns(Columns),
}

impl Lesson {
    /// Whether the player to move wins.
    pub fn is_won(&self) -> bool {
        !self.winning_moves.is_empty()
    }
}
