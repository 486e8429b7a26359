//! A solver made from a theory that tells won positions from lost ones.

use std::sync::Arc;

use hunsu_engine::open::{Basis, Coverage, Solution, Solver, Verdict};
use hunsu_engine::{Result, Watcher};

use crate::heaps::{Heaps, Move, Position};

/// The most winning moves that a solution lists. Huge piles can have more than any list could hold.
const WINNING_LIMIT: usize = 10_000;

/// A best move is chosen among this many winning ones, and one for each pile. More would find a
/// larger take now and then, and slow every move.
const WINNING_COMPARED: usize = 64;

/// Tells won positions from lost ones without search.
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
        if let Some(cut) = game.first_cut(position, pile)? {
            into.push(cut.into());
        }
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

pub fn solver(theory: impl Theory, game: &Arc<Heaps>) -> Box<dyn Solver<Heaps>> {
    Box::new(TheorySolver { theory, game: game.clone() })
}

struct TheorySolver<T> {
    theory: T,
    game: Arc<Heaps>,
}

impl<T: Theory> Solver<Heaps> for TheorySolver<T> {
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
        let coverage =
            if winning_moves.len() > WINNING_LIMIT { Coverage::First } else { Coverage::All };
        winning_moves.truncate(WINNING_LIMIT);
        let verdict = self.verdict(position, watcher)?;
        Ok(Solution { verdict, best: best.into_iter().next(), winning_moves, coverage })
    }

    /// For want of better knowledge, a winner hurries by taking most.
    fn best_moves(
        &self,
        position: &Position,
        into: &mut Vec<Move>,
        watcher: &Watcher,
    ) -> Result<()> {
        let start = into.len();
        let enough = position.piles.len() + WINNING_COMPARED;
        self.theory.winning_moves(&self.game, position, into, start + enough, watcher)?;
        if into.len() == start {
            return self.theory.stalling_moves(&self.game, position, into);
        }
        keep_greatest(into, start, Move::taken);
        Ok(())
    }
}
