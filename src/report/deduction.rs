//! Results about deduction games.

use hunsu_engine::deduction::{Clue, Code, Reply, Tally};
use hunsu_rulesets::DeductionRules;
use hunsu_rulesets::code::Replies;
use hunsu_rulesets::code::feedback::Mark;
use serde::Serialize;

use super::Who;
use crate::player::MethodName;

/// Candidates are listed unasked when they are no more than this.
pub const FEW: usize = 12;

#[derive(Serialize)]
pub struct Remaining {
    pub secrets: u64,
    pub candidates: Option<Vec<String>>,
}

impl Remaining {
    pub fn new(game: &dyn DeductionRules, left: &[Code], listed: usize) -> Remaining {
        let candidates =
            (left.len() <= listed).then(|| left.iter().map(|code| game.code_text(code)).collect());
        Remaining { secrets: left.len() as u64, candidates }
    }
}

/// How a guess parts the candidates.
#[derive(Serialize)]
pub struct Split {
    pub guess: String,
    #[serde(with = "tuple_vec_map")]
    pub split: Vec<(String, u64)>,
    pub largest: u64,
    /// The average size of the part that the secret is in.
    pub expected: f64,
    /// The information that the reply gives on average.
    pub bits: f64,
    /// Whether the guess may be the secret.
    pub possible: bool,
}

impl Split {
    pub fn new(game: &dyn DeductionRules, guess: &Code, parts: &[(Reply, u64)]) -> Split {
        let counts = || parts.iter().map(|&(_, count)| count as f64);
        let total: f64 = counts().sum();
        Split {
            guess: game.code_text(guess),
            split: parts.iter().map(|&(reply, count)| (game.reply_text(reply), count)).collect(),
            largest: parts.iter().map(|&(_, count)| count).max().unwrap_or(0),
            expected: counts().map(|count| count * count).sum::<f64>() / total,
            bits: counts().map(|count| count / total * (total / count).log2()).sum(),
            possible: parts.iter().any(|&(reply, _)| reply == Reply::FOUND),
        }
    }
}

#[derive(Serialize)]
pub struct Totals {
    pub histogram: Vec<u64>,
    pub total: Option<u64>,
    pub worst: Option<u32>,
    pub average: Option<f64>,
    pub unsolved: u64,
}

impl Totals {
    pub fn new(Tally { histogram, total, worst, unsolved }: Tally) -> Totals {
        let secrets: u64 = histogram.iter().sum();
        let any = secrets > 0;
        Totals {
            histogram,
            total: any.then_some(total),
            worst: any.then_some(worst),
            average: any.then(|| total as f64 / secrets as f64),
            unsolved,
        }
    }
}

#[derive(Serialize)]
pub struct DeductionSolution {
    pub rules: String,
    pub method: MethodName,
    #[serde(flatten)]
    pub remaining: Remaining,
    pub best: Option<String>,
    #[serde(with = "tuple_vec_map")]
    pub split: Vec<(String, u64)>,
    #[serde(flatten)]
    pub totals: Totals,
    pub proven: bool,
    pub lower_bound: Option<u64>,
    pub max_guesses: Option<u32>,
    #[serde(skip)]
    pub fixed_first: bool,
}

#[derive(Serialize)]
pub struct ClueRow {
    pub number: usize,
    pub guess: String,
    pub feedback: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remaining: Option<u64>,
}

impl ClueRow {
    pub fn new(game: &dyn DeductionRules, number: usize, clue: &Clue) -> ClueRow {
        ClueRow {
            number,
            guess: game.code_text(&clue.guess),
            feedback: game.reply_text(clue.reply),
            remaining: None,
        }
    }
}

/// A smallest set of clues that no secret fits.
#[derive(Serialize)]
pub struct Conflict {
    pub conflict: Vec<ClueRow>,
}

/// One guess against one secret.
#[derive(Serialize)]
pub struct Score {
    pub secret: String,
    pub guess: String,
    pub feedback: String,
    pub found: bool,
    pub exact: Option<usize>,
    pub misplaced: Option<usize>,
    #[serde(skip)]
    pub pegs: Option<(Replies, Vec<Peg>)>,
    /// Under `higher-lower`, unless the secret was found.
    #[serde(skip)]
    pub secret_is_higher: Option<bool>,
}

pub struct Peg {
    pub secret: String,
    pub guess: String,
    pub mark: Mark,
    /// Whether the secret has the guessed symbol at all.
    pub occurs: bool,
}

#[derive(Serialize)]
pub struct Scores {
    pub scores: Vec<Score>,
}

#[derive(Serialize)]
pub struct Verified {
    pub valid: bool,
    #[serde(flatten)]
    pub totals: Option<Totals>,
    pub secrets: Option<u64>,
    pub fault: Option<TreeFault>,
}

#[derive(Serialize)]
pub struct TreeFault {
    pub flaw: TreeFlaw,
    pub secret: String,
    pub path: Vec<ClueRow>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TreeFlaw {
    MissingReply,
    NotAllowed(String),
    Inconsistent(String),
    TooManyGuesses,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Unseated,
    Assist,
    YouGuess,
    Adversary,
    TwoPeople,
    ComputerGuesses,
    Watching,
    Duel { person_answers: bool },
}

/// What has just happened in a round, and how it stands.
#[derive(Default, Serialize)]
pub struct Round {
    #[serde(skip)]
    pub introduction: Option<Mode>,
    pub events: Vec<Event>,
    pub advice: Option<Advice>,
    pub awaited: Option<Awaited>,
    pub over: bool,
    #[serde(flatten)]
    pub finish: Option<Finish>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    Answered {
        /// The guesser, in a duel.
        by: Option<Who>,
        #[serde(flatten)]
        row: ClueRow,
    },
    Conflict(Conflict),
    /// The computer's next guess is only the best that it found in time.
    Unproven,
    TookBack,
}

#[derive(Serialize)]
#[serde(tag = "for", rename_all = "lowercase")]
pub enum Awaited {
    Guess {
        /// The guesser, where there could be doubt.
        by: Option<Who>,
        by_program: bool,
        left: Option<u32>,
        /// The other side has found its secret, so this guess can only draw.
        to_draw: bool,
    },
    Reply {
        by: Who,
        guess: String,
        #[serde(flatten)]
        remaining: Option<Remaining>,
        #[serde(skip)]
        example: Option<String>,
    },
}

#[derive(Serialize)]
pub struct Finish {
    pub boards: Vec<BoardEnd>,
    pub winner: Option<Who>,
    pub gave_up: bool,
}

#[derive(Serialize)]
pub struct BoardEnd {
    pub by: Who,
    pub guesses: usize,
    pub found: bool,
    pub secret: Option<String>,
}

#[derive(Serialize)]
pub struct HistoryTable {
    pub boards: Vec<BoardHistory>,
    #[serde(flatten)]
    pub memo: MemoSheet,
}

#[derive(Serialize)]
pub struct BoardHistory {
    pub by: Who,
    pub clues: Vec<ClueRow>,
}

#[derive(Serialize)]
pub struct MemoSheet {
    pub memo: Vec<MemoRow>,
}

#[derive(Serialize)]
pub struct MemoRow {
    pub symbol: String,
    pub present: Option<bool>,
    pub not_at: Vec<usize>,
}

/// One thing that the clues prove. Places count from 1.
pub enum Deduction {
    At(String, usize),
    Present(String),
    Absent(String),
    NotAt(String, usize),
    Between(String, String),
}

#[derive(Serialize)]
pub struct Advice {
    pub best: String,
    pub proven: bool,
    pub largest: Option<u64>,
    #[serde(flatten)]
    pub remaining: Option<Remaining>,
}

/// A guess beside the one that it is best compared with.
#[derive(Serialize)]
pub struct Comparison {
    #[serde(flatten)]
    pub split: Split,
    pub other: Option<Split>,
    pub proven: bool,
}

#[derive(Serialize)]
pub struct RatedGuesses {
    pub secrets: u64,
    pub moves: Vec<Split>,
}

#[derive(Serialize)]
pub struct GuessReview {
    pub guesses: Vec<ReviewedGuess>,
}

/// Information is in bits: one bit halves the candidates.
#[derive(Serialize)]
pub struct ReviewedGuess {
    #[serde(flatten)]
    pub row: ClueRow,
    pub gained: f64,
    pub expected: f64,
    pub best: String,
    pub best_expected: f64,
    pub proven: bool,
}

#[derive(Serialize)]
pub struct Audit {
    pub wrong: Vec<WrongAnswer>,
}

#[derive(Serialize)]
pub struct WrongAnswer {
    #[serde(flatten)]
    pub given: ClueRow,
    pub right: Score,
}
