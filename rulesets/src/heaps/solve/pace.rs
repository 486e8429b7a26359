//! A theory says which moves win, but not how long the game then lasts. Where the game is small,
//! backward induction adds that, so that a winner truly hurries and a loser truly stalls.

use std::sync::{Arc, OnceLock};

use hunsu_engine::open::{Method, Solver};
use hunsu_engine::{Error, Result, Watcher};

use super::graph;
use crate::heaps::{Heaps, Position};

/// A game is small if it has no more than about this many moves in all its positions together.
const SMALL_MOVES: u64 = 1 << 20;
/// Or, where piles split, no more than this many counters.
const SMALL_SPLITTING: u64 = 28;

pub struct Pace {
    root: Position,
    /// Searched when first needed, since a bare verdict never needs it.
    search: OnceLock<Box<dyn Solver<Heaps>>>,
}

impl Pace {
    /// `None` unless the game is small.
    pub fn new(game: &Heaps, root: &Position) -> Option<Pace> {
        let small = if game.splits {
            root.total() <= SMALL_SPLITTING
        } else {
            let takes =
                game.seats.iter().map(|seat| seat.partial.count_to(root.largest()) + 1).max()?;
            let moves = takes.saturating_mul(root.filled().count() as u64);
            let moves = moves.saturating_pow(game.across.min(root.filled().count()) as u32);
            let states = if game.reads().previous { moves } else { 1 };
            let sizes = root.piles.iter().map(|size| size + 1);
            sizes.chain([states, moves]).fold(1, u64::saturating_mul) <= SMALL_MOVES
        };
        small.then(|| Pace { root: root.clone(), search: OnceLock::new() })
    }

    /// `None` if even this does not fit in memory; the theory then does without.
    pub fn search(
        &self,
        game: &Arc<Heaps>,
        watcher: &Watcher,
    ) -> Result<Option<&dyn Solver<Heaps>>> {
        if self.search.get().is_none() {
            match graph::solver(game.clone(), &self.root, Method::Backward, watcher) {
                Ok(search) => self.search.get_or_init(|| search),
                Err(Error::OutOfMemory { .. }) => return Ok(None),
                Err(error) => return Err(error),
            };
        }
        Ok(self.search.get().map(Box::as_ref))
    }
}
