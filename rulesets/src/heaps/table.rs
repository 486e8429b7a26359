//! The values of a single pile, size by size.

use std::sync::Arc;

use hunsu_engine::grundy::Period;
use hunsu_engine::open::{Method, Open};
use hunsu_engine::{Progress, Result, Seat, Unit, Value, Watcher};

use super::solve::{OnePile, Sums};
use super::{Heaps, Position, SIZE_LIMIT};

/// What a lone pile of each size from 0 to `to` is worth before any move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub to: u64,
    /// The sizes that are lost for the player to move: the first player, where their moves differ.
    pub losing: Vec<u64>,
    /// Where the players' moves differ, the sizes that are lost for the second when it is their turn.
    pub losing_second: Option<Vec<u64>>,
    /// Each size's Grundy value, where that theory applies.
    pub grundy: Option<Vec<u64>>,
    /// The least period of the Grundy values, or else of the outcomes, if it is proved.
    pub period: Option<u64>,
    /// The size from which that period holds.
    pub preperiod: Option<u64>,
}

impl Heaps {
    pub fn table(self: &Arc<Self>, to: u64, watcher: &Watcher) -> Result<Table> {
        watcher.fits(to.saturating_mul(16))?;
        let to = to.min(SIZE_LIMIT);
        let root = Position::new(&[to]);
        if self.is_sum(&root) {
            let values = Sums::new(self, to, watcher)?.values;
            let lost = |size| values.get(size) == u64::from(self.misere);
            let one_run = self.plain_amounts().is_some_and(|amounts| amounts.runs().len() == 1);
            let period = values.period().filter(|_| self.condition.is_none());
            // Outcomes may repeat sooner than values, but not under one run: it loses in one block.
            let period = period
                .map(|period| if self.misere && !one_run { period.reduced(lost) } else { period });
            let grundy = (!self.misere).then(|| (0..=to).map(|size| values.get(size)).collect());
            Ok(Table { grundy, ..self.outcomes(to, period, watcher, |size, _| Ok(lost(size)))? })
        } else if self.is_alone(&root) {
            let lost = OnePile::new(self, to, watcher)?.lost;
            self.outcomes(to, lost.period(), watcher, |size, turn| Ok(lost.get(size)[turn.index()]))
        } else {
            let solver = self.clone().solver(&root, Method::Minimax, watcher)?;
            self.outcomes(to, None, watcher, |size, turn| {
                watcher.report(Progress::Count { unit: Unit::Piles, done: size, total: Some(to) });
                Ok(solver.verdict(&Position { turn, ..Position::new(&[size]) }, watcher)?.value
                    == Value::Loss)
            })
        }
    }

    fn outcomes(
        &self,
        to: u64,
        period: Option<Period>,
        watcher: &Watcher,
        lost: impl Fn(u64, Seat) -> Result<bool>,
    ) -> Result<Table> {
        let losing = |turn: Seat| -> Result<Vec<u64>> {
            let mut sizes = Vec::new();
            for size in 0..=to {
                if size.is_multiple_of(1 << 16) {
                    watcher.check()?;
                }
                sizes.extend(lost(size, turn)?.then_some(size));
            }
            Ok(sizes)
        };
        Ok(Table {
            to,
            losing: losing(Seat::First)?,
            losing_second: self.partisan.then(|| losing(Seat::Second)).transpose()?,
            grundy: None,
            period: period.map(|period| period.period),
            preperiod: period.map(|period| period.preperiod),
        })
    }
}
