//! Exact alpha-beta, from the position asked about.
//!
//! Every search asks one question, "can the mover end at least this far ahead?", which is
//! alpha-beta with the narrowest window. Two such questions give a value, and a few more a margin.
//! What each proves is kept in a table, so later questions and later queries are mostly look-ups.
//!
//! An answer rests on a finite tree of moves, so it is right even if the game has cycles elsewhere;
//! a search that runs into one is refused. Where the graph does not rule cycles out, a winning move
//! need not be progress, so the best move is the one by which the win was proved.

mod prover;
mod table;

use std::sync::{Arc, Mutex, PoisonError};

use self::prover::Prover;
use super::search::{Appeal, Oracle};
use super::{Basis, Graph, Obstacle, Verdict};
use crate::{Error, Result, Value, Watcher};

pub(super) struct Minimax<R: Graph>(Mutex<Prover<R>>);

impl<R: Graph> Minimax<R> {
    pub fn new(graph: Arc<R>) -> Self {
        Minimax(Mutex::new(Prover::new(graph)))
    }

    /// The table holds only what was proved, so it stays sound however a search ended.
    fn prover(&self) -> impl std::ops::DerefMut<Target = Prover<R>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<R: Graph> Oracle<R::Key> for Minimax<R> {
    fn basis(&self) -> Basis {
        Basis::Minimax
    }

    fn verdict(&self, position: R::Key, watcher: &Watcher) -> Result<Verdict> {
        let prover = &mut *self.prover();
        let mut position = prover.canonical(position)?;
        let mut margin = prover.margin(&position, watcher)?;
        let verdict = Verdict::from(Value::of_margin(margin));
        if !prover.shape.scored {
            return Ok(verdict);
        }
        // The totals are those at the end of one line of best play.
        let mut line = hashbrown::HashSet::new();
        loop {
            watcher.check()?;
            if let Some(ending) = prover.ending(&position)? {
                let swapped = line.len() % 2 == 1;
                let score = ending.score.map(|[a, b]| if swapped { [b, a] } else { [a, b] });
                return Ok(Verdict { score, ..verdict });
            }
            let next = prover.proving_child(&position, margin, watcher)?;
            if !line.insert(std::mem::replace(&mut position, next)) {
                return Err(Error::Unsuited(Obstacle::Cycles));
            }
            margin = -margin;
        }
    }

    fn is_lost(&self, position: R::Key, watcher: &Watcher) -> Result<bool> {
        let prover = &mut *self.prover();
        let position = prover.canonical(position)?;
        Ok(!prover.reaches(&position, 0, watcher)?)
    }

    fn appeal(&self, parent: &R::Key, child: R::Key, watcher: &Watcher) -> Result<Appeal> {
        let prover = &mut *self.prover();
        let (parent, child) = (prover.canonical(parent.clone())?, prover.canonical(child)?);
        let margin = prover.margin(&parent, watcher)?;
        let keeps_margin = if margin > 0 && !prover.shape.always_ends() {
            prover.proving_child(&parent, margin, watcher)? == child
        } else {
            !prover.reaches(&child, 1i64.saturating_sub(margin), watcher)?
        };
        if !keeps_margin {
            return Ok(Appeal::NONE);
        }
        let remoteness = prover.near_end(&child, -margin)?;
        Ok(Appeal { margin, pace: -margin.signum() * remoteness, total: None })
    }

    fn drawing_child(
        &self,
        parent: R::Key,
        children: Vec<R::Key>,
        watcher: &Watcher,
    ) -> Result<Option<usize>> {
        if children.is_empty() {
            return Ok(None);
        }
        let prover = &mut *self.prover();
        let proving = prover.proving_child(&prover.canonical(parent)?, 0, watcher)?;
        for (at, child) in children.into_iter().enumerate() {
            if prover.canonical(child)? == proving {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }
}
