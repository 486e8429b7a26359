//! A solver made from a theory that tells won positions from lost ones.

use std::sync::Arc;

use hunsu_engine::open::{Basis, Solution, Solver, Verdict};
use hunsu_engine::{Result, Watcher};

use super::pace::Pace;
use crate::heaps::{Heaps, Move, Position};

/// The most winning moves that a solution lists. Huge piles can have more than any list could hold.
const WINNING_LIMIT: usize = 10_000;

pub trait Theory: Send + Sync + 'static {
    fn basis(&self) -> Basis;

    /// The number that stands for a pile of this size when piles are compared.
    fn worth(&self, size: u64) -> u64 {
        size
    }

    fn verdict(&self, game: &Heaps, position: &Position) -> Result<Verdict>;

    /// Appends winning moves, in order, until there are no more or `into` holds `limit`.
    fn winning_moves(
        &self,
        game: &Heaps,
        position: &Position,
        into: &mut Vec<Move>,
        limit: usize,
        watcher: &Watcher,
    ) -> Result<()>;

    /// Appends the moves with which a lost player holds out. By default they are those that take least.
    fn stalling_moves(
        &self,
        game: &Heaps,
        position: &Position,
        into: &mut Vec<Move>,
    ) -> Result<()> {
        least_takes(game, position, into)
    }
}

pub fn least_takes(game: &Heaps, position: &Position, into: &mut Vec<Move>) -> Result<()> {
    let start = into.len();
    for (pile, _) in position.filled() {
        into.extend(game.first_cut(position, pile)?.map(Move::from));
    }
    keep_greatest(into, start, |chosen| !chosen.taken());
    Ok(())
}

/// Of the moves from `start` on, keeps those with the greatest `merit`.
#[inline]
fn keep_greatest(moves: &mut Vec<Move>, start: usize, merit: impl Fn(&Move) -> u64) {
    if moves.len() > start + 1 {
        let greatest = moves[start..].iter().map(&merit).max();
        moves.extract_if(start.., |chosen| Some(merit(chosen)) != greatest).for_each(drop);
    }
}

pub fn solver(theory: impl Theory, game: Arc<Heaps>, pace: Option<Pace>) -> Box<dyn Solver<Heaps>> {
    Box::new(Theorist { theory, game, pace })
}

struct Theorist<T> {
    theory: T,
    game: Arc<Heaps>,
    pace: Option<Pace>,
}

impl<T> Theorist<T> {
    #[inline]
    fn pace(&self, watcher: &Watcher) -> Result<Option<&dyn Solver<Heaps>>> {
        self.pace.as_ref().map_or(Ok(None), |pace| pace.search(&self.game, watcher))
    }
}

impl<T: Theory> Solver<Heaps> for Theorist<T> {
    fn basis(&self) -> Basis {
        self.theory.basis()
    }

    fn verdict(&self, position: &Position, _: &Watcher) -> Result<Verdict> {
        self.theory.verdict(&self.game, position)
    }

    fn solve(&self, position: &Position, watcher: &Watcher) -> Result<Solution<Move>> {
        let (mut best, mut winning_moves) = (Vec::new(), Vec::new());
        self.best_moves(position, &mut best, watcher)?;
        self.theory.winning_moves(
            &self.game,
            position,
            &mut winning_moves,
            WINNING_LIMIT + 1,
            watcher,
        )?;
        let more_winning_moves = winning_moves.len() > WINNING_LIMIT;
        winning_moves.truncate(WINNING_LIMIT);
        let mut verdict = self.verdict(position, watcher)?;
        if let Some(search) = self.pace(watcher)? {
            verdict.remoteness = search.verdict(position, watcher)?.remoteness;
        }
        Ok(Solution { verdict, best: best.into_iter().next(), winning_moves, more_winning_moves })
    }

    /// For want of better knowledge, a winner hurries by taking most.
    fn best_moves(
        &self,
        position: &Position,
        into: &mut Vec<Move>,
        watcher: &Watcher,
    ) -> Result<()> {
        if let Some(search) = self.pace(watcher)? {
            return search.best_moves(position, into, watcher);
        }
        let start = into.len();
        let enough = position.piles.len() + 64;
        self.theory.winning_moves(&self.game, position, into, start + enough, watcher)?;
        if into.len() == start {
            return self.theory.stalling_moves(&self.game, position, into);
        }
        keep_greatest(into, start, Move::taken);
        Ok(())
    }
}
