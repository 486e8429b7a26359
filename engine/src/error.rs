use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::Unit;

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
    OutOfMemory {
        /// The bytes that it is known to need.
        needed: u64,
        /// The bytes that it may have.
        limit: u64,
    },
    /// The system refused memory that the watcher would have allowed.
    #[error("the system has no more memory")]
    MemoryRefused,
    /// There are too many of something to list.
    #[error("more than {limit} {unit:?}")]
    TooLarge {
        /// What they are.
        unit: Unit,
        /// How many there are, if they were counted in full.
        size: Option<u128>,
        /// How many there may be.
        limit: u64,
    },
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
        matches!(
            self,
            Error::OutOfTime
                | Error::OutOfMemory { .. }
                | Error::MemoryRefused
                | Error::TooLarge { .. }
        )
    }
}

/// Why a method does not apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Minimax met a position that can recur.
    Cycles,
    /// Grundy values need the same moves for both players, alternating turns and no score.
    NotImpartial,
    /// They need every ending to be a loss for the player to move.
    NotNormalPlay,
    /// They need play to end.
    Endless,
    /// A rule of the game ties its parts together. This is the game's own name for it.
    Rule(&'static str),
}

/// A rule that failed while it ran: an overflow, an index out of range, a faulty plugin.
///
/// ```
/// use hunsu_engine::{Error, RuleFault};
///
/// let error = Error::from(RuleFault::new("the board is upside down", "a1 b2"));
/// assert_eq!(error.to_string(), "the board is upside down at a1 b2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleFault {
    /// What went wrong.
    pub cause: FaultCause,
    /// The position in which it did, as the game writes it.
    pub position: String,
    /// Where the rule is written, if it has a text.
    pub origin: Option<Origin>,
}

impl RuleFault {
    /// The fault of a rule that has no text to point at.
    pub fn new(cause: impl Into<FaultCause>, position: impl Into<String>) -> RuleFault {
        RuleFault { cause: cause.into(), position: position.into(), origin: None }
    }
}

/// What went wrong in a [`RuleFault`].
#[derive(Clone, Debug)]
pub enum FaultCause {
    /// The engine caught the game out.
    Promise(BrokenPromise),
    /// The game's own words, which are shown as they are.
    Text(String),
    /// A value of the game's own type, for a front end that knows it to put into words.
    Data(Arc<dyn FaultData>),
}

/// Any value that can be a [`FaultCause::Data`].
pub trait FaultData: Any + fmt::Debug + Send + Sync {
    /// Whether `other` is an equal value of the same type.
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + fmt::Debug + Eq + Send + Sync> FaultData for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl FaultCause {
    /// A cause that holds `value`.
    pub fn data(value: impl FaultData) -> FaultCause {
        FaultCause::Data(Arc::new(value))
    }

    /// The value that this holds, if it is a `T`.
    pub fn downcast<T: Any>(&self) -> Option<&T> {
        let FaultCause::Data(value) = self else { return None };
        (&**value as &dyn Any).downcast_ref()
    }
}

impl PartialEq for FaultCause {
    fn eq(&self, other: &FaultCause) -> bool {
        match (self, other) {
            (FaultCause::Promise(one), FaultCause::Promise(other)) => one == other,
            (FaultCause::Text(one), FaultCause::Text(other)) => one == other,
            (FaultCause::Data(one), FaultCause::Data(other)) => (**one).equals(&**other),
            _ => false,
        }
    }
}

impl Eq for FaultCause {}

/// For programmers, as with [`Error`].
impl fmt::Display for FaultCause {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            FaultCause::Promise(promise) => write!(out, "BrokenPromise::{promise:?}"),
            FaultCause::Text(text) => out.write_str(text),
            FaultCause::Data(value) => write!(out, "{value:?}"),
        }
    }
}

impl From<BrokenPromise> for FaultCause {
    fn from(promise: BrokenPromise) -> FaultCause {
        FaultCause::Promise(promise)
    }
}

impl From<String> for FaultCause {
    fn from(text: String) -> FaultCause {
        FaultCause::Text(text)
    }
}

impl From<&str> for FaultCause {
    fn from(text: &str) -> FaultCause {
        FaultCause::Text(text.into())
    }
}

/// What the traits require of a game or a caller, and a solver found to be false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrokenPromise {
    /// A position has moves or an ending, and never both.
    EitherMovesOrEnding,
    /// Endings have scores just when the game says that it is scored.
    ScoresJustWhenScored,
    /// A solver is asked only about positions that its root leads to.
    ReachableFromRoot,
    /// Every move lowers a dense index.
    DenseIndexFalls,
    /// Some move achieves the bounds that the game gives.
    BoundsAreAchieved,
    /// A graph closes each position that it expands, once.
    EachPositionClosed,
    /// A move gives an extra turn only if the graph says that any do.
    ExtraTurnsDeclared,
    /// Extra turns are marked in the order of the children.
    ExtraTurnsInOrder,
    /// A graph has every move of its game.
    GraphHasEveryMove,
}

/// A stretch of a named text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// What errors call the text.
    pub name: String,
    /// All of it.
    pub text: String,
    /// The offsets of the stretch.
    pub bytes: Range<usize>,
}

impl From<RuleFault> for Error {
    fn from(fault: RuleFault) -> Self {
        Error::Rule(Box::new(fault))
    }
}
