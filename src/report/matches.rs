//! Results of matches.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// By its rules.
    End,
    Repetition,
    MoveCap,
    Timeout,
    Crash,
    IllegalMove,
    Flood,
    /// A fixed list had no move left.
    OutOfMoves,
}

impl Reason {
    pub fn is_forfeit(self) -> bool {
        !matches!(self, Reason::End | Reason::Repetition | Reason::MoveCap)
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Count {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

#[derive(Serialize)]
pub struct MatchReport {
    pub game: String,
    pub games: u64,
    pub seed: u64,
    /// How many of the games were already in the log.
    pub resumed: u64,
    /// Whether every game asked for was played.
    pub complete: bool,
    pub players: Vec<Standing>,
    pub length: Lengths,
    pub endings: BTreeMap<Reason, u64>,
    /// The first few.
    pub forfeits: Vec<ForfeitRow>,
}

#[derive(Clone, Default, Serialize)]
pub struct Standing {
    pub name: String,
    #[serde(flatten)]
    pub count: Count,
    pub first: Count,
    pub second: Count,
    pub forfeits: u64,
    /// A win is 1 and a draw one half.
    pub score: f64,
    /// Wilson's 95% interval for the score.
    pub interval: [f64; 2],
    /// Against each player in turn.
    pub against: Vec<Count>,
    /// In a deduction game, the secrets found with 1, 2, … guesses.
    pub histogram: Option<Vec<u64>>,
    pub total: Option<u64>,
    pub average: Option<f64>,
}

#[derive(Serialize)]
pub struct Lengths {
    pub shortest: u32,
    pub average: f64,
    pub longest: u32,
}

#[derive(Clone, Serialize)]
pub struct ForfeitRow {
    pub game: u64,
    pub player: String,
    pub reason: Reason,
    /// What the player said, if anything.
    pub said: String,
}
