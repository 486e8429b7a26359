//! Results about open games.

use hunsu_engine::open::{Basis, Census, Coverage, Verdict};
use hunsu_engine::{Error, Value};
use hunsu_rulesets::{Manner, heaps};
use serde::Serialize;

use super::{RulesReport, Who};
use crate::failure::Failure;

/// What a position or a move is worth to the player concerned. No value means that none is proven.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Worth {
    pub value: Option<Value>,
    pub remoteness: Option<u64>,
    pub score: Option<[i64; 2]>,
}

impl From<Verdict> for Worth {
    fn from(Verdict { value, remoteness, score, .. }: Verdict) -> Worth {
        Worth { value: Some(value), remoteness, score }
    }
}

/// The exact value of a position.
#[derive(Serialize)]
pub struct OpenSolution {
    #[serde(skip)]
    pub rules: RulesReport,
    pub position: String,
    #[serde(skip)]
    pub picture: String,
    pub method: &'static str,
    pub basis: &'static str,
    #[serde(skip)]
    pub grounds: Basis,
    #[serde(flatten)]
    pub worth: Worth,
    pub best: Option<String>,
    /// `None` if only the value was asked for.
    pub winning_moves: Option<Vec<String>>,
    pub more_winning_moves: bool,
    #[serde(skip)]
    pub coverage: Coverage,
    pub grundy: Option<u64>,
    pub positions: Option<u64>,
    pub census: Option<Census>,
    /// Why the graph was not written.
    #[serde(skip)]
    pub stopped: Option<Failure>,
}

/// What has just happened in a round, and how it stands.
#[derive(Default, Serialize)]
pub struct OpenScene {
    /// The computer's moves, or those made again.
    pub moves: Vec<Moved>,
    pub taken_back: usize,
    pub position: String,
    pub to_move: Option<Who>,
    pub over: bool,
    #[serde(flatten)]
    pub finish: Option<OpenFinish>,
    #[serde(skip)]
    pub picture: String,
    #[serde(skip)]
    pub cue: Cue,
    /// Why the computer did not move.
    #[serde(skip)]
    pub stopped: Option<Error>,
}

/// What a scene has to say besides the position.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Cue {
    /// Nothing.
    #[default]
    None,
    /// The round begins here.
    Opening,
    /// The position was asked for, so it is shown as it is typed too.
    Written,
    /// Whoever has just moved moves again.
    Again,
    /// It is the computer's turn, and it has stopped short of moving.
    ComputerWaits,
}

/// A move that was made.
#[derive(Serialize)]
pub struct Moved {
    pub number: usize,
    pub by: Who,
    #[serde(rename = "move")]
    pub text: String,
    pub unproven: bool,
    #[serde(skip)]
    pub manner: Manner,
    /// The position before it, if that has not been shown.
    #[serde(skip)]
    pub picture: Option<String>,
}

/// How a round ended.
#[derive(Serialize)]
pub struct OpenFinish {
    pub winner: Option<Who>,
    pub score: Option<[(Who, i64); 2]>,
    pub resigned: bool,
}

/// The moves so far.
#[derive(Serialize)]
pub struct MoveList {
    pub moves: Vec<Moved>,
}

/// The legal moves.
#[derive(Serialize)]
pub struct RatedMoves {
    pub moves: Vec<RatedMove>,
    /// How many there are, unless they are too many to count.
    pub total: Option<usize>,
}

/// A move and its worth to its maker.
#[derive(Serialize)]
pub struct RatedMove {
    #[serde(rename = "move")]
    pub text: String,
    #[serde(flatten)]
    pub worth: Worth,
}

/// A good move.
#[derive(Serialize)]
pub struct Hint {
    pub best: String,
    #[serde(flatten)]
    pub worth: Worth,
    pub proven: bool,
}

/// Why a position is as it is; with `after`, the position that a move leads to.
#[derive(Serialize)]
pub struct Explanation {
    pub after: Option<String>,
    /// The same player is to move after that move.
    pub again: bool,
    #[serde(flatten)]
    pub grounds: Grounds,
}

/// What an explanation rests on.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Grounds {
    /// A theory.
    Lesson { lesson: Box<hunsu_rulesets::Lesson> },
    /// An example.
    Line(BestLine),
}

/// How the game goes on when both play best.
#[derive(Default, Serialize)]
pub struct BestLine {
    #[serde(flatten)]
    pub worth: Worth,
    pub line: Vec<String>,
    /// For each move of the line, whether it is that of the player who is to move now.
    pub by_mover: Vec<bool>,
    pub repeats: bool,
    pub ends: bool,
    #[serde(skip)]
    pub picture: String,
}

/// Where a game turned.
#[derive(Serialize)]
pub struct Review {
    pub moves: Vec<ReviewedMove>,
}

/// A move, with the value to its maker before and after it.
#[derive(Serialize)]
pub struct ReviewedMove {
    #[serde(flatten)]
    pub moved: Moved,
    pub before: Option<Value>,
    pub after: Option<Value>,
    /// A move that would have kept the value, where this one did not.
    pub better: Option<String>,
}

/// The value of one pile of each size.
#[derive(Serialize)]
pub struct PileTable {
    #[serde(flatten)]
    pub table: heaps::Table,
    #[serde(skip)]
    pub outline: heaps::Outline,
    /// The moves and the ending in the game's own words, where the outline would show code.
    #[serde(skip)]
    pub in_words: Option<String>,
}

/// The value of the start for each setting of one, two or three sizes or parameters.
#[derive(Serialize)]
pub struct Map {
    pub axes: Vec<String>,
    /// What is not an axis, with the value that it keeps.
    #[serde(with = "tuple_vec_map")]
    pub held: Vec<(String, String)>,
    pub to: u64,
    pub losing: Vec<Cell>,
    pub drawn: Vec<Cell>,
    /// The settings that the rules refuse.
    pub unplayable: Vec<Cell>,
    /// For each setting in turn, with the last axis varying fastest.
    pub grundy: Option<Vec<Option<u32>>>,
}

/// A value for each axis of a map.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
pub enum Cell {
    One(i64),
    Two([i64; 2]),
    Three([i64; 3]),
}
