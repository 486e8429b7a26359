//! Results as values. A field has the name and the meaning that it has in `--json`.
#![allow(missing_docs, reason = "the manual has the table of fields")]

pub mod deduction;
pub mod matches;
pub mod open;

use std::collections::BTreeMap;

use hunsu_engine::open::Claim;
use hunsu_rulesets::Outline;
use hunsu_rulesets::load::{Kind, Loaded, Location};
use serde::Serialize;

use crate::catalogue::Message;
use crate::failure::{Failure, Status};
use deduction::*;
use matches::*;
use open::*;

/// Calls a macro with the name of every report.
macro_rules! with_reports {
    ($then:ident) => {
        $then! {
            Notice, RulesReport, GameList, Checked, Records, MatchReport, LoggedGame,
            OpenSolution, OpenScene, MoveList, RatedMoves, Hint, Explanation, Review, PileTable, Map,
            DeductionSolution, DeductionScene, Conflict, Score, Scores, Verified, Remaining,
            ClueHistory, MemoSheet, Fact, Advice, Comparison, RatedGuesses, GuessReview, Audit
        }
    };
}
pub(crate) use with_reports;

macro_rules! declare {
    ($($name:ident),+) => {
        /// One result of a request.
        #[derive(Serialize)]
        #[serde(untagged)]
        pub enum Report {
            $($name(Box<$name>)),+
        }

        $(impl From<$name> for Report {
            fn from(report: $name) -> Report {
                Report::$name(Box::new(report))
            }
        })+
    };
}
with_reports!(declare);

/// What part a report plays in the answer to a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is what was asked for.
    Result,
    /// It goes with a result for a person, and a program has no use for it.
    Aside,
    /// The result may not be what the user expects.
    Warning,
}

impl Report {
    /// What part it plays.
    pub fn role(&self) -> Role {
        match self {
            Report::Notice(notice) => notice.role,
            Report::RulesReport(rules) if rules.detail != Detail::Full => Role::Aside,
            _ => Role::Result,
        }
    }

    /// Why the request has failed although this could be reported.
    pub(crate) fn take_failure(&mut self) -> Option<Failure> {
        let failed = Some(Failure::Reported(Status::Failed));
        match self {
            Report::OpenScene(scene) => scene.stopped.take().map(Failure::Engine),
            Report::DeductionScene(scene) => scene.stopped.take().map(Failure::Engine),
            Report::OpenSolution(solution) => solution.stopped.take(),
            Report::DeductionSolution(solution) => solution.stopped.take(),
            Report::MatchReport(report) => report.stopped.take(),
            Report::Checked(checked) if !checked.ok => failed,
            Report::Verified(verified) if !verified.valid => failed,
            Report::Conflict(_) => failed,
            _ => None,
        }
    }
}

/// A seat, as the sentences of a round call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Who {
    You,
    Computer,
    First,
    Second,
}

/// A report that is one message.
#[derive(Serialize)]
pub struct Notice {
    #[serde(flatten)]
    pub message: Message,
    #[serde(skip)]
    pub role: Role,
    /// It is said in the course of a round.
    #[serde(skip)]
    pub in_round: bool,
}

impl Notice {
    /// A message that plays this part.
    pub fn report(role: Role, message: impl Into<Message>) -> Report {
        Notice { message: message.into(), role, in_round: false }.into()
    }

    /// A result that is said in the course of a round.
    pub fn in_round(message: impl Into<Message>) -> Report {
        Notice { message: message.into(), role: Role::Result, in_round: true }.into()
    }
}

/// How much of the rules to say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Enough to show a misread rule.
    Brief,
    /// What a player needs to begin.
    Opening,
    /// All that there is to say.
    Full,
}

/// A game's rules.
#[derive(Serialize)]
pub struct RulesReport {
    pub name: String,
    pub about: Option<String>,
    pub outline: Outline,
    /// No key but the start has changed since `about` was written.
    #[serde(skip)]
    pub about_holds: bool,
    /// Its `about` is known to put every rule into words.
    #[serde(skip)]
    pub bundled: bool,
    #[serde(skip)]
    pub detail: Detail,
}

impl RulesReport {
    pub(crate) fn new(loaded: &Loaded, detail: Detail) -> RulesReport {
        RulesReport {
            name: loaded.name.clone(),
            about: loaded.about.clone(),
            outline: loaded.outline(),
            about_holds: loaded.about_holds(),
            bundled: matches!(loaded.location, Location::Bundled { .. }),
            detail,
        }
    }

    /// The `about` that is said in place of a bundled game's `when`.
    pub(crate) fn in_words(&self) -> Option<String> {
        let has_code = matches!(&self.outline, Outline::Heaps(heaps) if heaps.when.is_some());
        self.about.clone().filter(|_| has_code && self.bundled && self.about_holds)
    }
}

/// The games that have a name.
#[derive(Serialize)]
pub struct GameList {
    pub games: Vec<GameRow>,
}

/// One of them.
#[derive(Serialize)]
pub struct GameRow {
    pub name: String,
    pub kind: Option<&'static str>,
    pub about: Option<String>,
    /// Where it is, unless it is bundled.
    pub path: Option<String>,
    #[serde(skip)]
    pub error: Option<Failure>,
}

impl GameRow {
    /// The bundled games come first, kind by kind.
    pub(crate) fn rank(&self) -> (bool, Option<usize>) {
        (self.path.is_some(), Kind::ALL.iter().position(|kind| Some(kind.word()) == self.kind))
    }
}

/// What `check` found.
#[derive(Default, Serialize)]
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

/// A defect, and the moves that lead to it.
#[derive(Serialize)]
pub struct CheckFault {
    #[serde(rename = "flaw")]
    pub defect: Defect,
    pub moves: Vec<String>,
    pub position: String,
}

/// What is wrong with rules.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Defect {
    /// No move, though the game has not ended.
    DeadEnd,
    /// The game is over before the first move.
    OverAtStart,
    /// Two moves have this text.
    SharedText(String),
    /// A move, guess or reply that is not read back as itself.
    Unreadable(String),
    /// The winning reply to a wrong guess, or another reply to the right one.
    WrongWin(String),
    /// The game declares this of itself, and its moves say otherwise.
    FalseClaim(Claim),
    /// A rule could not be evaluated.
    Failed(#[serde(skip)] Failure),
}

/// A guesser's results.
#[derive(Serialize)]
pub struct Records {
    pub records: Vec<RecordSummary>,
    pub unreadable: u64,
}

/// Those under one set of rules.
#[derive(Default, Serialize)]
pub struct RecordSummary {
    pub game: String,
    pub games: u64,
    pub found: u64,
    pub with_hints: u64,
    pub best: Option<u32>,
    pub average: Option<f64>,
    pub distribution: BTreeMap<u32, u64>,
}
