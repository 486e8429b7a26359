//! Exact alpha-beta, from the position asked about.
//!
//! Every search asks one question, "can the mover end at least this far ahead?", which is
//! alpha-beta with the narrowest window. Two such questions give a value, and a few more a margin.
//! What each proves is kept in a table, so later questions and later queries are mostly look-ups.
//! A table that is full forgets, and what it forgot is proved again.
//!
//! An answer rests on a finite tree of moves, so it is right even if the game has cycles elsewhere;
//! a search that runs into one is refused. Where the graph does not rule cycles out, a winning move
//! need not be progress, so the best move is the one by which the win was proved.

mod prover;
mod table;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::prover::Prover;
use super::graph::{Basis, Graph, KeySolver, Rank, Verdict};
use crate::{Error, Next, Obstacle, Result, Seat, Value, Watcher};

pub(super) struct Minimax<R: Graph>(Mutex<Prover<R>>);

impl<R: Graph> Minimax<R> {
    pub fn new(graph: Arc<R>) -> Self {
        Minimax(Mutex::new(Prover::new(graph)))
    }

    /// The table holds only what was proved, so it stays sound however a search ended.
    fn lock(&self) -> MutexGuard<'_, Prover<R>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn prover(&self, watcher: &Watcher) -> MutexGuard<'_, Prover<R>> {
        let mut prover = self.lock();
        prover.watch(watcher);
        prover
    }
}

impl<R: Graph> KeySolver<R::Key> for Minimax<R> {
    fn basis(&self) -> Basis {
        Basis::Minimax
    }

    fn verdict(&self, position: R::Key, watcher: &Watcher) -> Result<Verdict> {
        let prover = &mut *self.prover(watcher);
        let mut position = prover.canonical(position)?;
        let mut margin = prover.margin(&position)?;
        let verdict = Verdict::from(Value::of_margin(margin));
        if !prover.shape.scored {
            return Ok(verdict);
        }
        // The totals are those at the end of one line of best play.
        let (mut line, mut seat) = (hashbrown::HashSet::new(), Seat::First);
        loop {
            if let Some(ending) = prover.ending(&position)? {
                return Ok(Verdict { score: ending.score_of_first(seat), ..verdict });
            }
            let (child, next) = prover.proving_move(&position, margin)?;
            if !line.insert(std::mem::replace(&mut position, child)) {
                return Err(Error::Unsuited(Obstacle::Cycles));
            }
            (margin, seat) = (next.margin(margin), seat.then(next));
        }
    }

    fn wins(&self, (child, next): (R::Key, Next), watcher: &Watcher) -> Result<Option<bool>> {
        let prover = &mut *self.prover(watcher);
        let child = prover.canonical(child)?;
        prover.reaches(&child, next, 1).map(Some)
    }

    fn rank(
        &self,
        parent: &R::Key,
        (child, next): (R::Key, Next),
        watcher: &Watcher,
    ) -> Result<Rank> {
        let prover = &mut *self.prover(watcher);
        let (parent, child) = (prover.canonical(parent.clone())?, prover.canonical(child)?);
        let margin = prover.margin(&parent)?;
        let keeps_margin = if margin > 0 && !prover.shape.always_ends() {
            prover.proving_move(&parent, margin)? == (child.clone(), next)
        } else {
            prover.reaches(&child, next, margin)?
        };
        if !keeps_margin {
            return Ok(Rank::LOWEST);
        }
        let remoteness = prover.near_end(&child, next.margin(margin))?;
        Ok(Rank { margin, length: -margin.signum() * remoteness, total: None })
    }

    fn proving_move(&self, parent: R::Key, watcher: &Watcher) -> Result<Option<(R::Key, Next)>> {
        let prover = &mut *self.prover(watcher);
        let parent = prover.canonical(parent)?;
        if prover.ending(&parent)?.is_some() {
            return Ok(None);
        }
        let margin = prover.margin(&parent)?;
        prover.proving_move(&parent, margin).map(Some)
    }

    fn canonical(&self, position: R::Key) -> Result<R::Key> {
        self.lock().canonical(position)
    }
}
