//! The facts of a take-away game.

use std::fmt;

use hunsu_engine::grundy::TakeBreak;
use serde::{Serialize, Serializer};

/// The rules of a take-away game.
#[derive(Clone, Debug, Serialize)]
pub struct Outline {
    /// The sizes at the start.
    pub piles: Vec<u64>,
    /// Whether the players say the numbers up to the size of the one pile.
    pub counts_up: bool,
    /// What the counters are called, if the rules say.
    pub noun: Option<Noun>,
    /// The first player's moves, and the second's if they differ.
    pub moves: (TakeBreak, Option<TakeBreak>),
    /// The octal code that the moves were given by.
    pub octal: Option<String>,
    /// The condition on each move, as written.
    pub when: Option<String>,
    /// What that condition looks at.
    pub reads: Reads,
    /// How many piles one move may take from.
    pub across: usize,
    /// Whether a player who cannot move wins.
    pub misere: bool,
}

/// What the counters are called.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Noun {
    /// Given only where it cannot be told from the plural.
    pub singular: Option<String>,
    /// The word for several.
    pub plural: String,
}

/// What a condition looks at besides the amount taken.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Reads {
    /// The size of the pile that is taken from.
    pub pile: bool,
    /// The counters in all piles.
    pub total: bool,
    /// What the last move took.
    pub previous: bool,
}

/// A pile's place in the position. It is written A to Z, then AA, AB and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pile(pub usize);

impl fmt::Display for Pile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lead =
            (self.0 / 26).checked_sub(1).map_or(String::new(), |lead| Pile(lead).to_string());
        out.pad(&format!("{lead}{}", char::from(b'A' + (self.0 % 26) as u8)))
    }
}

impl Serialize for Pile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
