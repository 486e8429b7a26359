//! Choosing the cheapest exact method that the rules allow.

mod graph;
mod moore;
mod one_pile;
mod pace;
mod packing;
mod sums;
mod theory;

use std::sync::Arc;

use hunsu_engine::grundy::Amounts;
use hunsu_engine::open::{Method, Obstacle, Solver};
use hunsu_engine::{Error, Result, Watcher};

pub(super) use self::moore::Moore;
pub(super) use self::one_pile::OnePile;
use self::pace::Pace;
pub(super) use self::sums::Sums;
pub(super) use self::theory::Theory;
use super::{Heaps, Position};

/// Evaluations of `when` that the Grundy value of a lone pile is worth, when its outcome costs fewer.
const GRUNDY_EFFORT: u64 = 1 << 22;

/// A way to answer a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Approach {
    Sums,
    Moore,
    OnePile,
    Search,
}

pub(super) fn solver(
    game: Arc<Heaps>,
    root: &Position,
    method: Method,
    watcher: &Watcher,
) -> Result<Box<dyn Solver<Heaps>>> {
    let approach = match method {
        Method::Auto => game.approach(root),
        Method::Backward | Method::Minimax => Approach::Search,
        Method::Grundy => match game.misere.then_some(Obstacle::Misere).or(game.entanglement(root))
        {
            Some(obstacle) => return Err(Error::Unsuited(obstacle)),
            None => Approach::Sums,
        },
    };
    let largest = root.largest();
    // Normal Nim's own theory gives the length of the game.
    let is_nim = approach == Approach::Sums && game.takes_any() && !game.misere;
    let pace = Pace::new(&game, root).filter(|_| method == Method::Auto && !is_nim);
    Ok(match approach {
        Approach::Sums => theory::solver(Sums::new(&game, largest, watcher)?, game, pace),
        Approach::OnePile => theory::solver(OnePile::new(&game, largest, watcher)?, game, pace),
        Approach::Moore => theory::solver(Moore, game, pace),
        Approach::Search => graph::solver(game, root, method, watcher)?,
    })
}

impl Heaps {
    pub(super) fn approach(&self, root: &Position) -> Approach {
        let largest = root.largest();
        let costly = self.reads_size()
            && largest.saturating_mul(self.seats[0].partial.count_to(largest)) > GRUNDY_EFFORT;
        if self.is_sum(root) && !(costly && self.is_alone(root)) {
            Approach::Sums
        } else if self.is_alone(root) {
            Approach::OnePile
        } else if self.takes_any() {
            Approach::Moore
        } else {
            Approach::Search
        }
    }

    /// Whether Grundy values decide every position from `root` on.
    pub(super) fn is_sum(&self, root: &Position) -> bool {
        let tame = self.seats[0].rule.as_subtraction().is_some() && !self.reads_size();
        self.entanglement(root).is_none() && (!self.misere || tame)
    }

    /// What keeps the piles from being independent games with the same moves for both players.
    fn entanglement(&self, root: &Position) -> Option<Obstacle> {
        let several = !self.is_alone(root);
        let obstacles = [
            (self.partisan, Obstacle::Partisan),
            (self.reads().previous, Obstacle::Previous),
            (self.reads().total && several, Obstacle::Total),
            (self.across > 1 && several, Obstacle::Across),
        ];
        obstacles.into_iter().find_map(|(stands, obstacle)| stands.then_some(obstacle))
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
