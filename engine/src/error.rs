use std::ops::Range;

use crate::Unit;
use crate::open::Obstacle;

/// The result of anything that runs rules or searches.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the engine gave no answer. The text here is for programmers; a program words its own.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
// Without a tag of its own, every `?` in a search would compare 128 bits that were just written.
#[repr(u8)]
pub enum Error {
    /// The watcher's interrupt flag was raised.
    #[error("interrupted")]
    Interrupted,
    /// The watcher's deadline passed.
    #[error("time limit reached")]
    OutOfTime,
    /// The work needs more bytes than the watcher allows.
    #[error("needs {needed} bytes, limit {limit}")]
    OutOfMemory { needed: u64, limit: u64 },
    /// There are too many of something to list. `size` is `None` where it was not counted in full.
    #[error("more than {limit} {unit:?}")]
    TooLarge { unit: Unit, size: Option<u128>, limit: u64 },
    /// The method asked for does not apply to these rules.
    #[error("method does not apply: {0:?}")]
    Unsuited(Obstacle),
    /// No secret fits the clues.
    #[error("the clues contradict")]
    Contradiction,
    /// A rule could not be evaluated.
    #[error("{} at {}", .0.cause, .0.position)]
    Rule(Box<RuleFault>),
}

impl Error {
    /// Whether the work was sound but too much: for the time, the memory or a stated limit.
    pub fn is_limit(&self) -> bool {
        matches!(self, Error::OutOfTime | Error::OutOfMemory { .. } | Error::TooLarge { .. })
    }
}

/// A rule that failed while it ran: an overflow, an index out of range, a faulty plugin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleFault {
    /// What went wrong, naming the rule.
    pub cause: String,
    /// The position in which it did, as the game writes it.
    pub position: String,
    /// Where the rule is written, if it has a text.
    pub origin: Option<Origin>,
}

/// A stretch of a named text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub name: String,
    pub text: String,
    pub bytes: Range<usize>,
}

impl From<RuleFault> for Error {
    fn from(fault: RuleFault) -> Self {
        Error::Rule(Box::new(fault))
    }
}
