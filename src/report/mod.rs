//! Results as values. Their fields are the JSON; the view puts them into sentences.

pub mod deduction;
pub mod matches;
pub mod open;

use std::collections::BTreeMap;
use std::path::PathBuf;

use hunsu_engine::Result;
use hunsu_rulesets::load::Loaded;
use hunsu_rulesets::{DeductionRules, OpenRules, Outline, Visitor};
use serde::Serialize;
use serde_json::Value;

/// The answer, or `None` where the game is too large to give one within the limits.
pub fn within_limits<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Err(error) if error.is_limit() => Ok(None),
        answer => answer.map(Some),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Who {
    You,
    Computer,
    First,
    Second,
}

pub enum Notice {
    Paused,
    PlayOn,
    TooLargeToExplain,
    RulesChanged,
    Wrote(PathBuf),
    /// Resuming it takes `--trust` if the flag is set.
    SavedSession(PathBuf, bool),
    SavedRules(PathBuf),
    Created(PathBuf),
}

pub struct RulesReport {
    pub name: String,
    pub about: Option<String>,
    pub outline: Outline,
    /// Everything that a new player needs, and not just enough to show a misread rule.
    pub full: bool,
}

impl RulesReport {
    pub fn brief(loaded: &Loaded) -> RulesReport {
        struct Outliner;

        impl Visitor for Outliner {
            type Output = Outline;

            fn open<G: OpenRules>(self, game: std::sync::Arc<G>) -> Outline {
                game.outline()
            }

            fn deduction(self, game: std::sync::Arc<dyn DeductionRules>) -> Outline {
                game.outline()
            }
        }

        RulesReport {
            name: loaded.name.clone(),
            about: loaded.about.clone(),
            outline: loaded.rules.visit(Outliner),
            full: false,
        }
    }

    pub fn full(loaded: &Loaded) -> RulesReport {
        RulesReport { full: true, ..RulesReport::brief(loaded) }
    }
}

/// Why a position is as it is; with `after`, the position that a move leads to.
#[derive(Serialize)]
pub struct Explanation<T> {
    pub after: Option<String>,
    #[serde(flatten)]
    pub body: T,
}

#[derive(Serialize)]
pub struct GameList {
    pub games: Vec<GameRow>,
}

#[derive(Serialize)]
pub struct GameRow {
    pub name: String,
    pub kind: Option<&'static str>,
    pub about: Option<String>,
    /// Where it is, unless it is bundled.
    pub path: Option<String>,
    pub error: Option<String>,
}

#[derive(Serialize)]
pub struct Checked {
    pub game: String,
    pub ok: bool,
    pub games: u32,
    pub longest: u32,
    /// Random games that were cut off before an end.
    pub unfinished: u32,
    pub seed: u64,
    pub fault: Option<CheckFault>,
}

#[derive(Serialize)]
pub struct CheckFault {
    pub flaw: Flaw,
    /// The moves that lead there.
    pub moves: Vec<String>,
    pub position: String,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flaw {
    /// No move, though the game has not ended.
    DeadEnd,
    /// No random game came to an end or could have.
    OverAtStart,
    SharedText(String),
    /// A move, guess or reply that is not read back as itself.
    Unreadable(String),
    /// The winning reply to a wrong guess, or another reply to the right one.
    WrongWin(String),
    Failed(String),
}

#[derive(Serialize)]
pub struct Records {
    pub records: Vec<RecordSummary>,
    pub unreadable: u64,
}

#[derive(Serialize)]
pub struct RecordSummary {
    pub game: String,
    pub games: u64,
    pub found: u64,
    pub with_hints: u64,
    pub best: Option<u32>,
    pub average: Option<f64>,
    pub distribution: BTreeMap<u32, u64>,
}

#[derive(Clone, Serialize)]
pub struct ScriptPlace {
    pub file: String,
    pub line: usize,
}

#[derive(Serialize)]
pub struct Expected {
    #[serde(flatten)]
    pub place: Option<ScriptPlace>,
    pub passed: bool,
    pub field: String,
    pub expected: String,
    pub actual: Option<Value>,
    /// The fields that the result does have.
    #[serde(skip)]
    pub fields: Vec<String>,
}

/// The failure that stopped a script.
#[derive(Serialize)]
pub struct ScriptFault {
    #[serde(flatten)]
    pub place: Option<ScriptPlace>,
    pub error: String,
    pub status: u8,
}

#[derive(Default, Serialize)]
pub struct ScriptSummary {
    pub scripts: u64,
    pub passed: u64,
    pub failed: u64,
    /// Scripts that an error stopped.
    pub stopped: u64,
}
