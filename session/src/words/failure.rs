//! Failures: what is wrong, and what would be right.

use bytesize::ByteSize;
use hunsu_engine::{Error, Obstacle, Progress};
use hunsu_rulesets::Refusal;
use hunsu_rulesets::plugin::List as Listed;

use super::complaint::Complaint;
use super::{Say, Words, heaps, rules};
use crate::catalogue::failure as text;
use crate::catalogue::{Count, List, mistake, style};
use crate::failure::Failure;

/// The most letters of refused text that are said back.
const QUOTED_LETTERS: usize = 60;

fn suggesting(cause: impl Into<Complaint>, meant: &Option<String>) -> Complaint {
    match meant {
        Some(meant) => cause.into().advising(mistake::DidYouMean { meant }),
        None => cause.into(),
    }
}

fn engine(error: &Error) -> Complaint {
    let size = |bytes| format!("{:.2}", ByteSize(bytes));
    let not_a_sum = |obstacle| text::NotASum { obstacle }.into();
    match *error {
        Error::Interrupted => text::Interrupted.into(),
        Error::OutOfTime => text::OutOfTime.into(),
        Error::OutOfMemory { needed, limit } => {
            text::OutOfMemory { needed: size(needed), limit: size(limit) }.into()
        }
        Error::MemoryRefused => text::MemoryRefused.into(),
        Error::TooLarge { unit, size: Some(size), limit } => {
            text::TooLarge { unit, size, limit: Count(limit) }.into()
        }
        Error::TooLarge { unit, size: None, limit } => {
            text::TooMany { unit, limit: Count(limit) }.into()
        }
        Error::Unsuited(Obstacle::Cycles) => text::Cycles.into(),
        Error::Unsuited(Obstacle::NotImpartial) => not_a_sum("not-impartial"),
        Error::Unsuited(Obstacle::NotNormalPlay) => not_a_sum("not-normal-play"),
        Error::Unsuited(Obstacle::Endless) => not_a_sum("endless"),
        Error::Unsuited(Obstacle::Rule(rule)) => not_a_sum(rule),
        Error::Contradiction => text::Contradiction.into(),
        Error::Rule(ref fault) => rules::fault(fault),
    }
}

fn refusal(refusal: &Refusal) -> Complaint {
    match refusal {
        Refusal::Code(refusal) => rules::code_refusal(refusal),
        Refusal::Heaps(refused) => heaps::refusal(refused),
        Refusal::NotAMove { nearest, examples } => {
            suggesting(text::NotAMove { examples: List::plain(examples) }, nearest)
        }
        Refusal::NotListed { list, nearest, examples } => {
            let list = match list {
                Listed::Guesses => "guesses",
                Listed::Secrets => "secrets",
                Listed::Replies => "replies",
            };
            let complaint = suggesting(text::NotListed { list }, nearest);
            match nearest {
                Some(_) => complaint,
                None => complaint.advising(text::WriteOneLike { examples: List::or(examples) }),
            }
        }
        Refusal::NoReply => text::NoReply.into(),
        Refusal::Ambiguous(moves) => text::Ambiguous { moves: List::or(moves) }.into(),
        Refusal::NotAPosition { example: Some(example) } => text::NotAPosition { example }.into(),
        Refusal::NotAPosition { example: None } => text::ReadsNoPosition.into(),
        Refusal::PluginPosition { reason, example } => {
            text::PluginPosition { reason, example }.into()
        }
        Refusal::Failed(error) => engine(error),
    }
}

impl Failure {
    /// Its cause as messages, without the line or the text that led to it.
    pub fn complaint(&self) -> Complaint {
        match self {
            Failure::NoGame => mistake::NoGame.into(),
            Failure::GameOver => mistake::GameOver.into(),
            Failure::Mistake(cause, meant) => suggesting(cause.clone(), meant),
            Failure::Limit(cause) => cause.clone().into(),
            Failure::Rules(diagnostic) => rules::diagnostic(diagnostic),
            Failure::Engine(error) => engine(error),
            Failure::Refused(_, why) => refusal(why),
            Failure::File(path, cause) => text::File { path, cause: cause.to_string() }.into(),
            Failure::At(.., cause)
            | Failure::NotATree(_, cause)
            | Failure::NearCommand(cause, _) => cause.complaint(),
            Failure::Output(cause) => text::Output { cause: cause.to_string() }.into(),
            Failure::Reported(_) => text::Unsuccessful.into(),
        }
    }
}

impl Words {
    /// What went wrong, as plain text.
    pub fn reason(&self, failure: &Failure) -> String {
        style::strip(&match failure {
            Failure::Rules(_) | Failure::Engine(Error::Rule(_)) => {
                failure.complaint().say(self, "\n  ")
            }
            Failure::Refused(typed, _) if !typed.is_empty() => {
                let typed: String = typed.chars().take(QUOTED_LETTERS).collect();
                self.say(text::Refused { typed, reason: failure.complaint().say(self, " ") })
            }
            Failure::At(file, line, cause) => {
                self.say(text::AtLine { file, line, reason: self.reason(cause) })
            }
            Failure::NotATree(path, cause) => {
                self.say(text::NotATree { path, reason: self.reason(cause) })
            }
            Failure::NearCommand(cause, command) => {
                format!("{}\n{}", self.reason(cause), self.say(text::NearCommand { command }))
            }
            _ => failure.complaint().say(self, " "),
        })
    }
}

impl Say for Failure {
    fn say(&self, words: &Words) -> String {
        match self {
            Failure::Engine(Error::Interrupted) => words.reason(self),
            _ => words.say(text::Error { reason: words.reason(self) }),
        }
    }
}

impl Say for Progress {
    fn say(&self, words: &Words) -> String {
        match *self {
            Progress::Count { unit, done, total: None } => {
                words.say(text::Progress { unit, done: Count(done) })
            }
            Progress::Count { unit, done, total: Some(total) } => {
                words.say(text::ProgressOf { unit, done: Count(done), total: Count(total) })
            }
            Progress::Bounds { lower, upper } => {
                words.say(text::ProgressBounds { lower: Count(lower), upper: Count(upper) })
            }
        }
    }
}
