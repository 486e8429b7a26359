//! Results of matches.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::failure::Failure;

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

/// Why a player gave no move, and what it said instead.
#[derive(Clone, Serialize)]
pub struct Forfeit {
    pub reason: Reason,
    pub said: String,
}

/// Games by their result for one player.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Results {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

/// The totals of a match.
#[derive(Default, Serialize)]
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
    /// Why it is not complete.
    #[serde(skip)]
    pub stopped: Option<Failure>,
}

/// The totals of one player.
#[derive(Clone, Default, Serialize)]
pub struct Standing {
    pub name: String,
    #[serde(flatten)]
    pub results: Results,
    pub first: Results,
    pub second: Results,
    pub forfeits: u64,
    /// Its games that were stopped by the move cap.
    pub capped: u64,
    /// A win is 1 and a draw one half.
    pub score: f64,
    /// Wilson's 95% interval for the score.
    pub interval: [f64; 2],
    /// Against each player in turn.
    pub against: Vec<Results>,
    /// With a secret, those found with 1, 2, … guesses.
    pub histogram: Option<Vec<u64>>,
    pub total: Option<u64>,
    pub average: Option<f64>,
}

/// How many turns the games lasted.
#[derive(Default, Serialize)]
pub struct Lengths {
    pub shortest: u32,
    pub average: f64,
    pub longest: u32,
}

/// A game that was forfeited.
#[derive(Serialize)]
pub struct ForfeitRow {
    pub game: u64,
    pub player: String,
    #[serde(flatten)]
    pub forfeit: Forfeit,
}

/// A game as its log has it, where playing its moves again does not show how it ended.
#[derive(Serialize)]
pub struct LoggedGame {
    pub game: u64,
    /// The winner's name, and its seat from 1.
    pub winner: Option<(String, usize)>,
    pub reason: Reason,
    /// Its moves, unless it is open at the prompt.
    pub moves: Vec<String>,
}
