//! What a heaps game offers the planner: its theorems, its piles as parts, and its graph.

mod graph;
mod least_takes;
mod moore;
mod one_pile;
mod packing;
mod sums;
mod theory;

use std::sync::Arc;

use hunsu_engine::grundy::Amounts;
use hunsu_engine::open::Solver;
use hunsu_engine::{Error, Obstacle, Result, Watcher};

pub(super) use self::graph::by_search;
pub(super) use self::moore::Moore;
pub(super) use self::one_pile::OnePile;
pub(super) use self::sums::Sums;
pub(super) use self::theory::Theory;
use super::{Heaps, Position};

/// Evaluations of `when` that the Grundy value of a lone pile is worth, when its outcome costs fewer.
const GRUNDY_EFFORT: u64 = 1 << 22;
/// A game is small if it has no more than about this many moves in all its positions together.
/// More would give the remoteness of larger games, and delay the first move in them.
const SMALL_MOVES: u64 = 1 << 20;
/// Or, where piles split, no more than this many counters.
const SMALL_SPLITTING: u64 = 28;

/// Which [`Theory`] covers a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TheoryKind {
    Sums,
    Moore,
    OnePile,
}

pub(super) fn by_theorem(
    game: &Arc<Heaps>,
    root: &Position,
    watcher: &Watcher,
) -> Result<Option<Box<dyn Solver<Heaps>>>> {
    let largest = root.largest();
    Ok(Some(match game.theory_kind(root) {
        // Bouton's and Ferguson's theorems. Any other sum is a matter of its parts.
        Some(TheoryKind::Sums) if game.takes_any() || game.misere => {
            theory::solver(Sums::new(game, largest, watcher)?, game)
        }
        Some(TheoryKind::OnePile) => theory::solver(OnePile::new(game, largest, watcher)?, game),
        Some(TheoryKind::Moore) => theory::solver(Moore, game),
        Some(TheoryKind::Sums) | None => return Ok(None),
    }))
}

pub(super) fn by_parts(
    game: &Arc<Heaps>,
    root: &Position,
    watcher: &Watcher,
) -> Result<Box<dyn Solver<Heaps>>> {
    let tie = if game.misere { Some("misere") } else { game.tie(root) };
    match tie {
        Some(rule) => Err(Error::Unsuited(Obstacle::Rule(rule))),
        None => Ok(theory::solver(Sums::new(game, root.largest(), watcher)?, game)),
    }
}

pub(super) fn is_small(game: &Heaps, root: &Position) -> bool {
    if game.splits {
        return root.total() <= SMALL_SPLITTING;
    }
    let [first, second] = game.seats.each_ref().map(|seat| seat.partial.count_to(root.largest()));
    let piles = root.filled().count();
    let cuts = (first.max(second) + 1).saturating_mul(piles as u64);
    let moves = cuts.saturating_pow(game.across.min(piles) as u32);
    let states = if game.reads().previous { moves } else { 1 };
    let sizes = root.piles.iter().map(|size| size + 1);
    sizes.chain([states, moves]).fold(1, u64::saturating_mul) <= SMALL_MOVES
}

impl Heaps {
    pub(super) fn theory_kind(&self, root: &Position) -> Option<TheoryKind> {
        let largest = root.largest();
        let costly = self.reads_size()
            && largest.saturating_mul(self.seats[0].partial.count_to(largest)) > GRUNDY_EFFORT;
        if self.is_sum(root) && !(costly && self.is_alone(root)) {
            Some(TheoryKind::Sums)
        } else if self.is_alone(root) {
            Some(TheoryKind::OnePile)
        } else if self.takes_any() {
            Some(TheoryKind::Moore)
        } else {
            None
        }
    }

    /// Whether Grundy values decide every position from `root` on.
    pub(super) fn is_sum(&self, root: &Position) -> bool {
        let tame = self.seats[0].rule.as_subtraction().is_some() && !self.reads_size();
        self.tie(root).is_none() && (!self.misere || tame)
    }

    /// The rule that keeps the piles from being independent games with the same moves for both players.
    fn tie(&self, root: &Position) -> Option<&'static str> {
        let several = !self.is_alone(root);
        if self.partisan {
            Some("partisan")
        } else if self.reads().previous {
            Some("previous")
        } else if self.reads().total && several {
            Some("total")
        } else if self.across > 1 && several {
            Some("across")
        } else {
            None
        }
    }

    /// Whether there will never be two piles with counters.
    pub(super) fn is_alone(&self, root: &Position) -> bool {
        !self.splits && root.filled().count() <= 1
    }

    fn reads_size(&self) -> bool {
        self.reads().pile || self.reads().total
    }

    /// The amounts, if both players may always take just these and never split.
    pub(super) fn plain_amounts(&self) -> Option<&Amounts> {
        self.seats[0].rule.as_subtraction().filter(|_| !self.partisan && self.condition.is_none())
    }

    pub(super) fn takes_any(&self) -> bool {
        self.plain_amounts().is_some_and(|amounts| amounts.runs() == [(1, u64::MAX)])
    }
}
