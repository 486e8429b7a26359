use super::Open;
use super::graph::{Basis, Census, Verdict};
use crate::{Result, Watcher};

/// How to solve an open game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The cheapest exact method that the rules allow.
    Auto,
    /// Backward induction over every reachable position.
    Backward,
    /// Exact alpha-beta from the position asked about.
    Minimax,
    /// Sprague–Grundy values.
    Grundy,
}

/// A position's verdict with the moves that matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<M> {
    /// What the position is worth.
    pub verdict: Verdict,
    /// One of the best moves; `None` once the game has ended.
    pub best: Option<M>,
    /// Moves that win, in the order of [`Open::moves`].
    pub winning_moves: Vec<M>,
    /// Which of the winning moves those are.
    pub coverage: Coverage,
}

impl<M> Solution<M> {
    /// A solution that does not say which moves win.
    pub fn value_only(verdict: Verdict, best: Option<M>) -> Self {
        Solution { verdict, best, winning_moves: Vec::new(), coverage: Coverage::Unasked }
    }
}

/// Which of the winning moves a [`Solution`] lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Every one.
    All,
    /// The first ones, since there are more than are worth listing.
    First,
    /// Those that are proved. Some other moves are unsettled, and may or may not win.
    Proved,
    /// None, since only the value was asked for.
    Unasked,
}

/// Exact answers about the positions reachable from the root that it was built for.
/// One solver serves many threads, and a call that was stopped may be made again.
pub trait Solver<G: Open>: Send + Sync {
    /// What its answers rest on.
    fn basis(&self) -> Basis;

    /// The count of positions by value, if the method visited them all.
    fn census(&self) -> Option<Census> {
        None
    }

    /// What a position is worth, without its moves.
    fn verdict(&self, position: &G::Position, watcher: &Watcher) -> Result<Verdict>;

    /// What a position is worth, with a best move and those that win.
    fn solve(&self, position: &G::Position, watcher: &Watcher) -> Result<Solution<G::Move>>;

    /// What a position is worth, with a best move. It spares the work of settling the others.
    fn solve_value(&self, position: &G::Position, watcher: &Watcher) -> Result<Solution<G::Move>> {
        let Solution { verdict, best, .. } = self.solve(position, watcher)?;
        Ok(Solution::value_only(verdict, best))
    }

    /// Appends equally good best moves, at least one unless the game has ended. A winner makes
    /// progress (by the widest margin, then soonest) and a loser stalls, as far as the method knows.
    fn best_moves(
        &self,
        position: &G::Position,
        into: &mut Vec<G::Move>,
        watcher: &Watcher,
    ) -> Result<()>;
}
