//! The values of a single pile, size by size.

use std::sync::Arc;

use hunsu_engine::grundy::Period;
use hunsu_engine::open::{Method, Open};
use hunsu_engine::{Error, Progress, Result, Seat, Unit, Value, Watcher};
use serde::Serialize;

use super::solve::{OnePile, Sums};
use super::{Heaps, Position, SIZE_LIMIT};

/// Sizes looked up between readings of the clock, each of which costs as much as several.
const SIZES_PER_CHECK: u64 = 1 << 12;

/// What a lone pile of each size from 0 to `to` is worth before any move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Table {
    /// The largest size.
    #[serde(skip)]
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
    /// Values a lone pile of each size from 0 to `to`.
    ///
    /// # Errors
    ///
    /// If the watcher stops the work, or its memory cannot hold the lists beside the solver.
    pub fn table(self: &Arc<Self>, to: u64, watcher: &Watcher) -> Result<Table> {
        let to = to.min(SIZE_LIMIT);
        let has_values = self.is_sum(&Position::new(&[to])) && !self.misere;
        let lists = 1 + u64::from(self.partisan) + u64::from(has_values);
        let held = list_bytes(to).saturating_mul(lists);
        watcher.fits(held)?;
        // The solver may have only what the lists leave, but a refusal speaks of the whole.
        let limit = watcher.memory_limit();
        self.tabulate(to, &watcher.clone().limited_to(limit - held)).map_err(|error| match error {
            Error::OutOfMemory { needed, .. } => {
                Error::OutOfMemory { needed: needed.saturating_add(held), limit }
            }
            other => other,
        })
    }

    fn tabulate(self: &Arc<Self>, to: u64, watcher: &Watcher) -> Result<Table> {
        let root = Position::new(&[to]);
        if self.is_sum(&root) {
            let values = Sums::new(self, to, watcher)?.values;
            let lost = |size| values.get(size) == u64::from(self.misere);
            let one_run = self.plain_amounts().is_some_and(|amounts| amounts.runs().len() == 1);
            let period = values.period().filter(|_| self.condition.is_none());
            // Outcomes may repeat sooner than values, but not under one run: it loses in one block.
            let period = period
                .map(|period| if self.misere && !one_run { period.reduced(lost) } else { period });
            let mut table = self.outcomes(to, period, watcher, |size, _| Ok(lost(size)))?;
            if !self.misere {
                table.grundy = Some(list(to, watcher, |size| Ok(Some(values.get(size))))?);
            }
            Ok(table)
        } else if self.is_alone(&root) {
            let lost = OnePile::new(self, to, watcher)?.lost;
            self.outcomes(to, lost.period(), watcher, |size, turn| Ok(lost.get(size)[turn.index()]))
        } else {
            let solver = self.clone().solver(&root, Method::Minimax, watcher)?;
            self.outcomes(to, None, watcher, |size, turn| {
                watcher.check()?;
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
        let losing = |turn: Seat| list(to, watcher, |size| Ok(lost(size, turn)?.then_some(size)));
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

/// The room for a number for each size from 0 to `to`.
fn list_bytes(to: u64) -> u64 {
    (to + 1).saturating_mul(size_of::<u64>() as u64)
}

/// Whatever `entry` gives for each size from 0 to `to`. The list takes its room at once, since
/// one that grows can hold twice what was counted.
fn list(
    to: u64,
    watcher: &Watcher,
    entry: impl Fn(u64) -> Result<Option<u64>>,
) -> Result<Vec<u64>> {
    let mut entries = Vec::new();
    if entries.try_reserve_exact(usize::try_from(to + 1).unwrap_or(usize::MAX)).is_err() {
        return Err(Error::OutOfMemory { needed: list_bytes(to), limit: watcher.memory_limit() });
    }
    for size in 0..=to {
        if size.is_multiple_of(SIZES_PER_CHECK) {
            watcher.check()?;
        }
        if let Some(entry) = entry(size)? {
            entries.push(entry);
        }
    }
    entries.shrink_to_fit();
    Ok(entries)
}
