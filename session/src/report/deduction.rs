//! Results about games with a secret.

use hunsu_engine::deduction::{Clue, Code, Reply, Tally};
use hunsu_engine::{Error, Result};
use hunsu_rulesets::code::CodeOutline;
use hunsu_rulesets::code::feedback::{Feedback, Mark};
use hunsu_rulesets::{DeductionRules, Outline};
use serde::Serialize;

use super::{RulesReport, Who};
use crate::failure::Failure;

/// Candidates are listed unasked when they are no more than this: one or two lines.
pub(crate) const FEW: usize = 12;

/// The secrets that are still possible.
#[derive(Serialize)]
pub struct Remaining {
    pub secrets: u64,
    pub candidates: Option<Vec<String>>,
}

impl Remaining {
    /// They are named if they are at most `listed`.
    pub(crate) fn new(game: &dyn DeductionRules, left: &[Code], listed: usize) -> Remaining {
        let texts = || left.iter().map(|code| game.code_text(code)).collect();
        Remaining { secrets: left.len() as u64, candidates: (left.len() <= listed).then(texts) }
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
    pub(crate) fn new(game: &dyn DeductionRules, guess: &Code, parts: &[(Reply, u64)]) -> Split {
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

    pub(crate) fn secrets(&self) -> u64 {
        self.split.iter().map(|(_, count)| count).sum()
    }
}

/// How a strategy does against every secret.
#[derive(Serialize)]
pub struct Totals {
    pub histogram: Vec<u64>,
    pub total: Option<u64>,
    pub worst: Option<u32>,
    pub average: Option<f64>,
    pub unsolved: u64,
}

impl From<Tally> for Totals {
    fn from(Tally { histogram, total, worst, unsolved }: Tally) -> Totals {
        let secrets: u64 = histogram.iter().sum();
        let any = secrets > 0;
        let average = any.then(|| total as f64 / secrets as f64);
        Totals {
            histogram,
            total: any.then_some(total),
            worst: any.then_some(worst),
            average,
            unsolved,
        }
    }
}

/// A strategy for every secret.
#[derive(Serialize)]
pub struct DeductionSolution {
    #[serde(skip)]
    pub rules: RulesReport,
    pub method: &'static str,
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
    /// Why the search ended early, or its tree was not written.
    #[serde(skip)]
    pub stopped: Option<Failure>,
}

/// A guess and its feedback.
#[derive(Serialize)]
pub struct ClueRow {
    pub number: usize,
    pub guess: String,
    pub feedback: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remaining: Option<u64>,
}

impl ClueRow {
    pub(crate) fn new(game: &dyn DeductionRules, number: usize, clue: &Clue) -> ClueRow {
        let (guess, feedback) = (game.code_text(&clue.guess), game.reply_text(clue.reply));
        ClueRow { number, guess, feedback, remaining: None }
    }

    pub(crate) fn all(game: &dyn DeductionRules, clues: &[Clue]) -> Vec<ClueRow> {
        (1..).zip(clues).map(|(number, clue)| ClueRow::new(game, number, clue)).collect()
    }
}

/// A smallest set of clues that no secret fits.
#[derive(Serialize)]
pub struct Conflict {
    pub conflict: Vec<ClueRow>,
}

/// One guess against one secret.
#[derive(Default, Serialize)]
pub struct Score {
    pub secret: String,
    pub guess: String,
    pub feedback: String,
    pub found: bool,
    pub exact: Option<usize>,
    pub misplaced: Option<usize>,
    /// What each place earned, where the feedback is made of pegs.
    pub pegs: Vec<Peg>,
    /// Under `higher-lower`, unless the secret was found.
    pub secret_is_higher: Option<bool>,
}

/// One place of a guess.
#[derive(Serialize)]
pub struct Peg {
    pub secret: String,
    pub guess: String,
    pub earns: Earning,
}

/// What a place earns, and why.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Earning {
    Exact,
    Misplaced,
    /// Nothing, since only exact pegs count.
    NotInPlace,
    /// Nothing, since the secret has too few of the symbol.
    AllMatched,
    /// Nothing, since the secret has none.
    Absent,
}

impl Score {
    pub(crate) fn new(game: &dyn DeductionRules, secret: &Code, guess: &Code) -> Result<Score> {
        let reply = game.reply(secret, guess)?;
        let mut score = Score {
            secret: game.code_text(secret),
            guess: game.code_text(guess),
            feedback: game.reply_text(reply),
            found: reply == Reply::FOUND,
            ..Score::default()
        };
        let Outline::Code(CodeOutline { alphabet, replies, .. }) = game.outline() else {
            return Ok(score);
        };
        if replies.feedback == Feedback::HigherLower {
            score.secret_is_higher = (secret != guess).then_some(secret > guess);
            return Ok(score);
        }
        let marks = replies.feedback.marks(&secret.0, &guess.0);
        let count = |wanted| Some(marks.iter().filter(|&&mark| mark == wanted).count());
        (score.exact, score.misplaced) = (count(Mark::Exact), count(Mark::Misplaced));
        for ((mark, &held), &guessed) in marks.iter().zip(&secret.0).zip(&guess.0) {
            let earns = match mark {
                Mark::Exact => Earning::Exact,
                _ if replies.feedback == Feedback::Exact => Earning::NotInPlace,
                Mark::Misplaced => Earning::Misplaced,
                Mark::Miss if secret.0.contains(&guessed) => Earning::AllMatched,
                Mark::Miss => Earning::Absent,
            };
            score.pegs.push(Peg {
                secret: alphabet.name(held),
                guess: alphabet.name(guessed),
                earns,
            });
        }
        Ok(score)
    }
}

/// Each guess of a finished round against its secret.
#[derive(Serialize)]
pub struct Scores {
    pub scores: Vec<Score>,
}

/// What `verify` found.
#[derive(Serialize)]
pub struct Verified {
    pub valid: bool,
    #[serde(flatten)]
    pub totals: Option<Totals>,
    pub secrets: Option<u64>,
    pub fault: Option<TreeFault>,
}

/// The first secret that a strategy fails on, and the clues that lead there.
#[derive(Serialize)]
pub struct TreeFault {
    pub flaw: TreeFlaw,
    pub secret: String,
    pub path: Vec<ClueRow>,
}

/// How it fails.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TreeFlaw {
    MissingReply,
    NotAllowed(String),
    Inconsistent(String),
    TooManyGuesses,
}

/// Who guesses and who answers in a round.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Unseated,
    Assist,
    YouGuess,
    Adversary,
    TwoPeople,
    ComputerGuesses,
    Watching,
    /// A duel in which a person gives feedback.
    AnsweredDuel,
    /// A duel in which the computer gives it all.
    RefereedDuel,
}

/// What has just happened in a round, and how it stands.
#[derive(Default, Serialize)]
pub struct DeductionScene {
    #[serde(skip)]
    pub introduction: Option<Mode>,
    pub events: Vec<Event>,
    pub advice: Option<Advice>,
    pub awaited: Option<Awaited>,
    pub over: bool,
    #[serde(flatten)]
    pub finish: Option<DeductionFinish>,
    /// Why the computer did not guess or answer.
    #[serde(skip)]
    pub stopped: Option<Error>,
}

/// Something that has just happened.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// A guess has got its feedback. The guesser is named in a duel.
    Answered {
        by: Option<Who>,
        #[serde(flatten)]
        row: ClueRow,
    },
    Conflict(Conflict),
    /// The computer's next guess is only the best that it found in time.
    Unproven,
    TookBack,
}

/// What a round waits for.
#[derive(Serialize)]
#[serde(tag = "for", rename_all = "lowercase")]
pub enum Awaited {
    /// The guesser is named where there could be doubt. With `to_draw`, the other side has found
    /// its secret already.
    Guess { by: Option<Who>, by_program: bool, left: Option<u32>, to_draw: bool },
    Reply {
        by: Who,
        guess: String,
        #[serde(flatten)]
        remaining: Option<Remaining>,
        #[serde(skip)]
        example: Option<String>,
    },
}

/// How a round ended.
#[derive(Serialize)]
pub struct DeductionFinish {
    pub boards: Vec<BoardEnd>,
    pub winner: Option<Who>,
    pub gave_up: bool,
}

/// How it ended for one guesser.
#[derive(Serialize)]
pub struct BoardEnd {
    pub by: Who,
    pub guesses: usize,
    pub found: bool,
    pub secret: Option<String>,
}

/// The guesses so far.
#[derive(Serialize)]
pub struct ClueHistory {
    pub boards: Vec<BoardHistory>,
    #[serde(flatten)]
    pub memo: MemoSheet,
}

/// Those of one guesser.
#[derive(Serialize)]
pub struct BoardHistory {
    pub by: Who,
    pub clues: Vec<ClueRow>,
}

/// A guesser's notes.
#[derive(Serialize)]
pub struct MemoSheet {
    pub memo: Vec<MemoRow>,
}

/// Those on one symbol.
#[derive(Serialize)]
pub struct MemoRow {
    pub symbol: String,
    pub present: Option<bool>,
    pub not_at: Vec<usize>,
}

/// One thing that the clues prove, from the most telling kind to the least. Places count from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "fact", rename_all = "kebab-case")]
pub enum Fact<S = String> {
    At { symbol: S, place: usize },
    Present { symbol: S },
    Absent { symbol: S },
    NotAt { symbol: S, place: usize },
    Between { lowest: S, highest: S },
}

/// A good guess.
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
    /// For a guess that has been made, its feedback. No other guess is then named.
    pub feedback: Option<String>,
}

/// The best guess, and some that may be the secret.
#[derive(Serialize)]
pub struct RatedGuesses {
    pub secrets: u64,
    pub moves: Vec<Split>,
}

/// What each guess gained beside the best.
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

/// A person's answers that do not fit their secret.
#[derive(Serialize)]
pub struct Audit {
    pub wrong: Vec<WrongAnswer>,
}

/// One of them.
#[derive(Serialize)]
pub struct WrongAnswer {
    #[serde(flatten)]
    pub given: ClueRow,
    pub right: Score,
}
