//! Results about open games.

use hunsu_engine::Value;
use hunsu_engine::open::{Basis, Census, Verdict};
use hunsu_rulesets::{Outline, heaps};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Who;
use crate::player::MethodName;

fn value<S: Serializer>(value: &Option<Value>, out: S) -> Result<S::Ok, S::Error> {
    value.map(|value| ["loss", "draw", "win"][value as usize]).serialize(out)
}

fn census<S: Serializer>(census: &Option<Census>, out: S) -> Result<S::Ok, S::Error> {
    census.map(|Census { win, loss, draw }| serde_json::json!({ "win": win, "loss": loss, "draw": draw })).serialize(out)
}

/// What a position or a move is worth to the player concerned. No value means that none is proven.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Worth {
    #[serde(serialize_with = "value")]
    pub value: Option<Value>,
    pub remoteness: Option<u64>,
    pub score: Option<[i64; 2]>,
}

impl From<Verdict> for Worth {
    fn from(Verdict { value, remoteness, score, .. }: Verdict) -> Worth {
        Worth { value: Some(value), remoteness, score }
    }
}

/// The method that was asked for, if one was, and what the answer rests on.
pub struct Grounds(pub Option<MethodName>, pub Basis);

impl Serialize for Grounds {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let basis = match self.1 {
            Basis::Backward => "backward",
            Basis::Minimax => "minimax",
            Basis::Grundy => "grundy",
            Basis::Period { .. } => "period",
            Basis::Bouton => "bouton",
            Basis::MisereBouton => "misere-bouton",
            Basis::Moore => "moore",
        };
        let asked = self.0.filter(|&method| method != MethodName::Auto);
        let mut fields = out.serialize_map(Some(2))?;
        fields.serialize_entry("method", &asked.map_or(basis.into(), MethodName::word))?;
        fields.serialize_entry("basis", basis)?;
        fields.end()
    }
}

#[derive(Serialize)]
pub struct OpenSolution {
    pub rules: String,
    pub position: String,
    #[serde(skip)]
    pub picture: String,
    #[serde(flatten)]
    pub method: Grounds,
    #[serde(flatten)]
    pub worth: Worth,
    pub best: Option<String>,
    pub winning_moves: Vec<String>,
    pub more_winning_moves: bool,
    pub grundy: Option<u64>,
    pub positions: Option<u64>,
    #[serde(serialize_with = "census")]
    pub census: Option<Census>,
}

/// What has just happened in a game, and how it stands.
#[derive(Default, Serialize)]
pub struct Scene {
    /// The computer's moves, or those made again.
    pub moves: Vec<Moved>,
    pub taken_back: usize,
    pub position: String,
    pub to_move: Option<Who>,
    pub over: bool,
    #[serde(flatten)]
    pub finish: Option<Finish>,
    #[serde(skip)]
    pub picture: String,
    /// The round begins here.
    #[serde(skip)]
    pub opening: bool,
    /// The position was asked for, so it is shown as it is written too.
    #[serde(skip)]
    pub written: bool,
    /// It is the computer's turn, and it has stopped short of moving.
    #[serde(skip)]
    pub computer_waits: bool,
}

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

/// What making a move amounts to, where the rules say.
#[derive(Clone, Copy)]
pub enum Manner {
    Taking,
    Saying,
    Playing,
}

impl From<Outline> for Manner {
    fn from(outline: Outline) -> Manner {
        match outline {
            Outline::Heaps(heaps) if heaps.counts_up => Manner::Saying,
            Outline::Heaps(heaps)
                if heaps.piles.len() == 1 && heaps.moves.0.as_subtraction().is_some() =>
            {
                Manner::Taking
            }
            _ => Manner::Playing,
        }
    }
}

#[derive(Serialize)]
pub struct Finish {
    pub winner: Option<Who>,
    pub score: Option<[(Who, i64); 2]>,
    pub resigned: bool,
}

#[derive(Serialize)]
pub struct MoveList {
    pub moves: Vec<Moved>,
}

#[derive(Serialize)]
pub struct RatedMove {
    #[serde(rename = "move")]
    pub text: String,
    #[serde(flatten)]
    pub worth: Worth,
}

#[derive(Serialize)]
pub struct RatedMoves {
    pub moves: Vec<RatedMove>,
    /// How many legal moves there are, unless they are too many to count.
    pub total: Option<usize>,
}

#[derive(Serialize)]
pub struct Hint {
    pub best: String,
    #[serde(flatten)]
    pub worth: Worth,
    pub proven: bool,
}

#[derive(Serialize)]
pub struct BestLine {
    #[serde(flatten)]
    pub worth: Worth,
    pub line: Vec<String>,
    pub repeats: bool,
    pub ends: bool,
    #[serde(skip)]
    pub picture: String,
}

#[derive(Serialize)]
pub struct ReviewedMove {
    #[serde(flatten)]
    pub moved: Moved,
    /// The value to the mover before the move, and after it.
    #[serde(serialize_with = "value")]
    pub before: Option<Value>,
    #[serde(serialize_with = "value")]
    pub after: Option<Value>,
    /// A move that would have kept the value, where this one did not.
    pub better: Option<String>,
}

#[derive(Serialize)]
pub struct Review {
    pub moves: Vec<ReviewedMove>,
}

pub struct PileTable(pub heaps::Table);

impl Serialize for PileTable {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut fields = out.serialize_map(None)?;
        fields.serialize_entry("losing", &self.0.losing)?;
        fields.serialize_entry("losing_second", &self.0.losing_second)?;
        fields.serialize_entry("grundy", &self.0.grundy)?;
        fields.serialize_entry("period", &self.0.period)?;
        fields.serialize_entry("preperiod", &self.0.preperiod)?;
        fields.end()
    }
}

/// The value of the start for each pair of sizes or parameters.
#[derive(Serialize)]
pub struct Map {
    pub axes: [String; 2],
    pub to: u64,
    pub losing: Vec<[u64; 2]>,
    pub drawn: Vec<[u64; 2]>,
    /// The pairs that the rules refuse.
    pub unplayable: Vec<[u64; 2]>,
}
