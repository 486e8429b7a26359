//! A theory says which moves win, but not how long the game then lasts. Where the game is small,
//! backward induction adds that, so that a winner truly hurries and a loser truly stalls.

use std::sync::{Arc, OnceLock};

use super::{Basis, Method, Open, Solution, Solver, Verdict};
use crate::{Result, Watcher};

pub(super) struct WithRemoteness<G: Open> {
    theory: Box<dyn Solver<G>>,
    game: Arc<G>,
    root: G::Position,
    /// Searched when first needed, since a bare verdict never needs it.
    backward: OnceLock<Box<dyn Solver<G>>>,
}

impl<G: Open> WithRemoteness<G> {
    pub fn new(theory: Box<dyn Solver<G>>, game: Arc<G>, root: G::Position) -> Self {
        WithRemoteness { theory, game, root, backward: OnceLock::new() }
    }

    #[inline]
    fn backward(&self, watcher: &Watcher) -> Result<&dyn Solver<G>> {
        if let Some(solver) = self.backward.get() {
            return Ok(&**solver);
        }
        let solver = self.game.clone().by_search(&self.root, Method::Backward, watcher)?;
        Ok(&**self.backward.get_or_init(|| solver))
    }
}

impl<G: Open> Solver<G> for WithRemoteness<G> {
    fn basis(&self) -> Basis {
        self.theory.basis()
    }

    fn verdict(&self, position: &G::Position, watcher: &Watcher) -> Result<Verdict> {
        self.theory.verdict(position, watcher)
    }

    fn solve(&self, position: &G::Position, watcher: &Watcher) -> Result<Solution<G::Move>> {
        let searched = self.backward(watcher)?.solve_value(position, watcher)?;
        let mut solution = self.theory.solve(position, watcher)?;
        solution.verdict.remoteness = searched.verdict.remoteness;
        solution.best = searched.best;
        Ok(solution)
    }

    fn best_moves(
        &self,
        position: &G::Position,
        into: &mut Vec<G::Move>,
        watcher: &Watcher,
    ) -> Result<()> {
        self.backward(watcher)?.best_moves(position, into, watcher)
    }
}
