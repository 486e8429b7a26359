//! The value of a game's start for each setting of some of its parameters or piles.

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use hunsu_engine::open::{Method, Open, Sweep};
use hunsu_engine::{Error, Game, Meter, Progress, Result, Unit, Value, Watcher};
use rayon::prelude::*;
use smallvec::SmallVec;

use super::{Library, Loaded, Setting};
use crate::custom::{Give, Wider};
use crate::document::Diagnostic;
use crate::heaps::{Heaps, Position};
use crate::rules::{Rules, Visitor};
use crate::traits::{DeductionRules, OpenRules};

/// The most settings in one table.
pub const TABLE_LIMIT: u64 = 1 << 24;
/// The moves that a sweep may follow, and how many more for each setting: seconds' work. A game
/// that needs more is large beside its table, and pruning serves it better.
const SWEEP_MOVES: u64 = 1 << 30;
const MOVES_PER_SETTING: u64 = 1 << 16;
/// Asking a theory about one setting costs about as much as this many moves.
const PILE_SETTING_MOVES: usize = 64;
/// About what a setting takes in a table, and in a report of it.
const SETTING_BYTES: u64 = 48;

/// What varies along one side of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Axis {
    /// The parameter with exactly this name.
    Parameter(String),
    /// The size of this one of a heaps game's piles, from 0.
    Pile(usize),
}

/// Every setting of some axes, each from 0 to `to`. The last axis varies fastest.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// What varies.
    pub axes: &'a [Axis],
    /// The largest value of each.
    pub to: u64,
}

/// What the start is worth under each of some [`Settings`], in their order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StartValues {
    /// `None` where the rules refuse the setting.
    pub values: Vec<Option<Value>>,
    /// The Grundy values, if every setting that can be played has one.
    pub grundy: Option<Vec<Option<u32>>>,
}

impl Settings<'_> {
    /// How many there are, or `u64::MAX` if more.
    pub fn count(self) -> u64 {
        self.to.saturating_add(1).saturating_pow(self.axes.len() as u32)
    }

    /// The values of the axes in the setting with this number.
    pub fn get(self, mut number: u64) -> SmallVec<[i64; 3]> {
        let mut values = SmallVec::from_elem(0, self.axes.len());
        for value in values.iter_mut().rev() {
            (number, *value) = (number / (self.to + 1), (number % (self.to + 1)) as i64);
        }
        values
    }

    fn parameters(self, number: u64) -> Vec<(String, Setting)> {
        let parameter = |(axis, value): (&Axis, i64)| match axis {
            Axis::Parameter(name) => Some((name.clone(), Setting::Number(value))),
            Axis::Pile(_) => None,
        };
        self.axes.iter().zip(self.get(number)).filter_map(parameter).collect()
    }

    fn piles(self, game: &Heaps, number: u64) -> Vec<u64> {
        let mut piles = game.start().piles.to_vec();
        for (axis, size) in self.axes.iter().zip(self.get(number)) {
            if let Axis::Pile(pile) = *axis {
                piles.resize(piles.len().max(pile + 1), 0);
                piles[pile] = size as u64;
            }
        }
        piles
    }
}

impl Library {
    /// The game under one of the settings.
    pub fn set(
        &self,
        loaded: &Loaded,
        settings: Settings,
        number: u64,
    ) -> Result<Loaded, Diagnostic> {
        let mut overrides = settings.parameters(number);
        if let Rules::Heaps(game) = &loaded.rules {
            let piles = settings.piles(game, number).iter().map(|&size| size as i64).collect();
            overrides.push(("piles".into(), Setting::List(piles)));
        }
        self.vary(loaded, &overrides)
    }

    /// Values the start of an open game under each setting: in one solve if they are proved to share
    /// their rules, and otherwise one by one.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] for more than [`TABLE_LIMIT`] settings, or what stopped a solve.
    pub fn table(
        &self,
        loaded: &Loaded,
        settings: Settings,
        watcher: &Watcher,
    ) -> Result<StartValues> {
        let count = settings.count();
        if count > TABLE_LIMIT {
            return Err(Error::TooLarge {
                unit: Unit::Positions,
                size: Some(count.into()),
                limit: TABLE_LIMIT,
            });
        }
        watcher.fits(count * SETTING_BYTES)?;
        let watcher = &watcher.clone().holding(count * SETTING_BYTES);
        match together(loaded, settings, watcher) {
            Ok(Some(values)) => Ok(values),
            // One by one, each setting may do without the positions that were too many or at fault.
            Ok(None) | Err(Error::TooLarge { .. } | Error::Rule(_)) => {
                self.one_by_one(loaded, settings, watcher)
            }
            Err(error) => Err(error),
        }
    }

    fn one_by_one(
        &self,
        loaded: &Loaded,
        settings: Settings,
        watcher: &Watcher,
    ) -> Result<StartValues> {
        // Settings are solved side by side, so each may use only its share of the memory.
        let share = watcher.memory_limit() / rayon::current_num_threads() as u64;
        let watcher = &watcher.clone().limited_to(share);
        let (done, has_grundy) = (AtomicU64::new(0), AtomicBool::new(true));
        let solve = |number| {
            watcher.check()?;
            let done = done.fetch_add(1, Ordering::Relaxed);
            watcher.report(Progress::Count {
                unit: Unit::Games,
                done,
                total: Some(settings.count()),
            });
            let Ok(game) = self.set(loaded, settings, number) else { return Ok((None, None)) };
            let (value, grundy) =
                start_value(game.rules, has_grundy.load(Ordering::Relaxed), watcher)?;
            has_grundy.fetch_and(grundy.is_some(), Ordering::Relaxed);
            Ok((value, grundy))
        };
        let (values, grundy) =
            (0..settings.count()).into_par_iter().map(solve).collect::<Result<_>>()?;
        Ok(StartValues { values, grundy: has_grundy.into_inner().then_some(grundy) })
    }
}

/// The table from one solve, if the settings share their rules.
fn together(loaded: &Loaded, settings: Settings, watcher: &Watcher) -> Result<Option<StartValues>> {
    match &loaded.rules {
        Rules::Heaps(game) => of_piles(game, settings, watcher).map(Some),
        Rules::Custom(_) => of_parameters(loaded, settings, watcher),
        Rules::Plugin(_) | Rules::Deduction(_) => Ok(None),
    }
}

/// A theory that covers the largest piles covers all smaller ones, and so does minimax.
fn of_piles(game: &Arc<Heaps>, settings: Settings, watcher: &Watcher) -> Result<StartValues> {
    let start = |number| Position::new(&settings.piles(game, number));
    let largest = start(settings.count() - 1);
    let theory = match game.by_theorem(&largest, watcher)? {
        None => game.by_parts(&largest, watcher),
        theorem => Ok(theorem),
    };
    let solver = match theory {
        Ok(Some(solver)) => solver,
        Ok(None) | Err(Error::Unsuited(_)) => {
            game.clone().solver(&largest, Method::Minimax, watcher)?
        }
        Err(error) => return Err(error),
    };
    let (mut values, mut grundy, mut meter) = (Vec::new(), Vec::new(), Meter::new(watcher));
    for number in 0..settings.count() {
        meter.spend(PILE_SETTING_MOVES)?;
        let verdict = solver.verdict(&start(number), watcher)?;
        values.push(Some(verdict.value));
        grundy.push(verdict.grundy.and_then(|grundy| grundy.try_into().ok()));
    }
    Ok(StartValues { values, grundy: grundy.iter().all(Option::is_some).then_some(grundy) })
}

fn of_parameters(
    loaded: &Loaded,
    settings: Settings,
    watcher: &Watcher,
) -> Result<Option<StartValues>> {
    let names: Vec<String> = settings.parameters(0).into_iter().map(|(name, _)| name).collect();
    let each = || (0..settings.count()).map(|number| settings.get(number));
    let Some(wider) =
        Wider::new(&loaded.merged_keys(), &names, settings.to as i64, each(), watcher)?
    else {
        return Ok(None);
    };
    let (mut start, mut playable) = (wider.starts(), Vec::new());
    let mut starts = |give: &mut Give| {
        each().try_for_each(|setting| start(&setting, give).map(|given| playable.push(given)))
    };
    let moves = SWEEP_MOVES + settings.count() * MOVES_PER_SETTING;
    let Sweep { values, grundy } = wider.game.clone().sweep(&mut starts, moves, watcher)?;
    Ok(Some(StartValues {
        values: spread(values, &playable),
        grundy: grundy.map(|grundy| spread(grundy, &playable)),
    }))
}

/// The items, in the places that are marked.
fn spread<T>(items: Vec<T>, marked: &[bool]) -> Vec<Option<T>> {
    let mut items = items.into_iter();
    marked.iter().map(|&marked| if marked { items.next() } else { None }).collect()
}

/// The value of a game's start, and if it is wanted and within reach, its Grundy value.
fn start_value(
    rules: Rules,
    with_grundy: bool,
    watcher: &Watcher,
) -> Result<(Option<Value>, Option<u32>)> {
    struct Solve<'a>(&'a Watcher);

    impl Visitor for Solve<'_> {
        type Output = Result<(Option<Value>, Option<u32>)>;

        fn open<G: OpenRules>(self, game: Arc<G>) -> Self::Output {
            let start = game.start();
            let verdict = game.solver(&start, Method::Auto, self.0)?.verdict(&start, self.0)?;
            Ok((Some(verdict.value), verdict.grundy.and_then(|grundy| grundy.try_into().ok())))
        }

        fn deduction(self, _: Arc<dyn DeductionRules>) -> Self::Output {
            Ok((None, None))
        }
    }

    if let Rules::Custom(game) = &rules
        && with_grundy
        && game.is_impartial()
        && !game.scored()
    {
        match game.clone().sweep(&mut |give| give(&game.start()), SWEEP_MOVES, watcher) {
            Ok(Sweep { values, grundy }) => {
                return Ok((Some(values[0]), grundy.map(|grundy| grundy[0])));
            }
            Err(Error::TooLarge { .. } | Error::Rule(_)) => {}
            Err(error) => return Err(error),
        }
    }
    rules.visit(Solve(watcher))
}
