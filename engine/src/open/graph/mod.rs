//! What the searches share: a game as a graph of keys, and answers about those keys.

mod expansion;
mod grid;
mod key;
mod solver;
mod verdict;

use std::fmt::Debug;

pub use self::expansion::{Expansion, Outlook};
pub use self::grid::{Axis, Grid};
pub use self::key::Key;
pub(super) use self::key::{hash, shard_of};
pub(super) use self::solver::{KeySolver, Rank};
pub use self::verdict::{Basis, Census, Verdict};
use crate::{BrokenPromise, Error, Result, RuleFault, Unit};

/// The most moves that one position may list.
pub const MOVE_LIMIT: u64 = 1 << 24;

/// An open game as searches see it: packed positions, expanded many at a time.
///
/// A key must hold all that decides the rest of the game, with whose turn it is if the players'
/// moves differ. Only [`Graph::shape`] and [`Graph::expand`] are needed; the rest buys speed.
/// Searches trust what a graph declares, so test a new one with `open::false_claim`.
pub trait Graph: Send + Sync + 'static {
    /// A packed position.
    type Key: Key;

    /// What the rules prove.
    fn shape(&self) -> Shape;

    /// Whether some move may give its maker another. Only then may [`Graph::expand`] push a child
    /// with [`crate::Next::Again`].
    fn extra_turns(&self) -> bool {
        false
    }

    /// For each position in turn, pushes its children and closes it. Minimax tries children in
    /// this order unless [`Graph::estimate`] gives another. Only reachable positions are passed.
    fn expand(&self, positions: &[Self::Key], into: &mut Expansion<Self::Key>) -> Result<()>;

    /// Under [`Shape::symmetric`], replaces each position with the one that stands for all its images.
    fn canonize(&self, _positions: &mut [Self::Key]) -> Result<()> {
        Ok(())
    }

    /// Under [`Shape::symmetric`], sets each count to the number of different images that the
    /// position has, itself included. The census needs it.
    fn count_images(&self, _positions: &[Self::Key], _counts: &mut [u64]) -> Result<()> {
        Ok(())
    }

    /// Tells minimax what can be seen of each position without search. Every estimate arrives as
    /// [`Estimate::UNKNOWN`], and some of the positions may have ended.
    fn estimate(&self, _positions: &[Self::Key], _estimates: &mut [Estimate]) -> Result<()> {
        Ok(())
    }

    /// The grid that has just these keys, moves and endings, if there is one. Backward induction
    /// then works on whole rows. A [`Grid`] is itself a graph, so most games pass it as theirs.
    fn grid(&self) -> Option<&Grid> {
        None
    }
}

/// What the rules prove about a graph. The default claims nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// No position can recur. Without it `auto` never picks minimax, and minimax is slower.
    pub acyclic: bool,
    /// Endings carry scores.
    pub scored: bool,
    /// All ways from one position to another are equally long, as when each move adds a piece.
    /// Backward induction then looks for repeats within one layer only. It implies `acyclic`.
    pub layered: bool,
    /// Keys are a dense index: each is a `u64`, every move leads to a smaller one, and a fair share
    /// of the numbers below a key can be reached from it. Backward induction then stores neither
    /// keys nor moves. It implies `acyclic`.
    pub dense: bool,
    /// A group of symmetries preserves moves and endings, and [`Graph::canonize`] and
    /// [`Graph::count_images`] describe it.
    pub symmetric: bool,
}

impl Shape {
    pub(crate) fn always_ends(self) -> bool {
        self.acyclic || self.layered || self.dense
    }
}

/// What can be seen of a position without search, for the player to move there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Estimate {
    /// A proven lower bound on the [`crate::Ending::margin`] under best play: 1 is a sure win.
    pub least: i64,
    /// A proven upper bound: -1 is a sure loss.
    pub most: i64,
    /// A guess at how well that player stands. Moves to the lowest are tried first, and an extra
    /// turn counts as a move to its negative.
    pub promise: i64,
}

impl Estimate {
    /// The estimate that claims nothing.
    pub const UNKNOWN: Estimate = Estimate { least: -i64::MAX, most: i64::MAX, promise: 0 };
}

/// A broken promise of a game or graph.
pub(super) fn fault(promise: BrokenPromise, position: &impl Debug) -> Error {
    RuleFault::new(promise, format!("{position:?}")).into()
}

pub(super) fn too_large(unit: Unit, limit: u64) -> Error {
    Error::TooLarge { unit, size: None, limit }
}
