//! A set of candidates under examination: which guesses are worth trying, and how each splits it.

use std::borrow::Cow;

use rayon::prelude::*;

use super::bounds::{Allowance, Cost, IMPOSSIBLE, NO_WIN};
use super::label_table::{Column, LabelTable, Row};
use super::search::BranchAndBound;
use crate::deduction::rules::space::open_parts;
use crate::deduction::rules::{Id, LANES};
use crate::deduction::strategy::kernel::Sizes;
use crate::deduction::strategy::one_step::Contenders;
use crate::deduction::strategy::part_sizes::{PartSizes, most_open};
use crate::{Meter, Result};

/// Smaller sets have so few guesses worth trying that their symmetries are not looked for.
const SYMMETRY_PAYS: usize = 16;

/// Secrets in ascending order: rows of a label table or, where the set is too large for one, their ids.
#[derive(Clone, Copy)]
pub struct Set<'a> {
    pub table: Option<&'a LabelTable>,
    pub members: &'a [Row],
}

impl<'a> Set<'a> {
    pub fn ids(self) -> Cow<'a, [Id]> {
        self.table.map_or(self.members.into(), |table| table.ids(self.members).into())
    }
}

/// A guess that may be best. Trials sort into the order in which to try them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trial {
    pub estimate: u64,
    pub guess: Id,
    /// The least that the set can cost after it, going by the sizes of the parts.
    pub floor: Cost,
    /// Its column, where there is a label table.
    pub column: Column,
}

/// A set with what one look at every guess tells of it.
pub struct Node<'a> {
    pub set: Set<'a>,
    pub allowance: Allowance,
    /// No guess leaves more parts open, of this set or any subset.
    pub branching: usize,
    /// With a label table: how many parts each guess leaves open, and the most parts in each block.
    open: Vec<u8>,
    pub ceilings: Vec<u8>,
    /// With a label table: for each block, the lanes whose guesses are candidates.
    candidates: Vec<u64>,
    /// For each size of part, its floor and its estimate.
    pub weights: Vec<(Cost, u64)>,
}

impl<'a> Node<'a> {
    pub fn new(search: &BranchAndBound, set: Set<'a>, allowance: Allowance) -> Self {
        let (mut open, ceilings) = set.table.map(|it| it.parts(set.members)).unwrap_or_default();
        let mut candidates = vec![0; ceilings.len()];
        let branching = if let Some(table) = set.table {
            let mut by_candidate = 0;
            for &row in set.members {
                let column = table.own_columns[row as usize] as usize;
                candidates[column / LANES] |= 1 << (column % LANES);
                open[column] -= 1;
                by_candidate = by_candidate.max(open[column]);
            }
            let most = || open.iter().copied().fold(0, u8::max);
            usize::from(if search.only_candidates { by_candidate } else { most() })
        } else {
            most_open(search.space, set.members.len())
        };
        let floors = allowance.after_guess().floors(branching);
        let weights = floors.zip(search.estimates[..=set.members.len()].iter().copied()).collect();
        Node { set, allowance, branching, open, ceilings, candidates, weights }
    }

    /// A cost that no guess beats, going by its number of parts.
    pub fn floor(&self) -> Cost {
        let size = self.set.members.len();
        let Some(table) = self.set.table else { return self.allowance.floor(size, self.branching) };
        let columns = self.set.members.iter().map(|&row| table.own_columns[row as usize]);
        let by_candidate = columns.map(|column| self.open[column as usize]).max().unwrap_or(0);
        self.floor_by_parts(true, by_candidate.into())
            .min(self.floor_by_parts(false, self.branching))
    }

    fn floor_by_parts(&self, finds: bool, open: usize) -> Cost {
        self.allowance.floor_with(self.set.members.len(), finds, open, self.branching)
    }

    /// In order, the guesses whose sizes of parts allow a cost below `budget`.
    ///
    /// Of guesses that a symmetry makes equal, the lowest stands for all.
    pub fn trials(
        &self,
        search: &BranchAndBound,
        budget: Cost,
        only_candidates: bool,
    ) -> Result<Vec<Trial>> {
        let mut trials = match self.set.table {
            Some(table) => self.trials_from(table, search, budget, only_candidates)?,
            None => self.trials_without_table(search, only_candidates)?,
        };
        trials.retain(|trial| trial.floor < budget);
        if trials.len() > search.width {
            trials.select_nth_unstable(search.width);
            trials.truncate(search.width);
        }
        trials.sort_unstable();
        Ok(trials)
    }

    fn trials_from(
        &self,
        table: &LabelTable,
        search: &BranchAndBound,
        budget: Cost,
        only_candidates: bool,
    ) -> Result<Vec<Trial>> {
        // The floor falls as the parts grow, so a guess needs a certain number of them.
        let fewest = |finds: bool| {
            let mut open = if finds { 1 } else { 2 }..=self.branching;
            open.find(|&open| self.floor_by_parts(finds, open) < budget).map(|open| open as u8)
        };
        let (if_candidate, otherwise) = (fewest(true), fewest(false).filter(|_| !only_candidates));
        let group =
            search.space.codes().group().filter(|_| self.set.members.len() >= SYMMETRY_PAYS);
        let stabiliser =
            group.map_or(Ok(None), |group| group.stabiliser(&self.set.ids(), &search.watcher))?;
        let (mut trials, mut sizes) = (Vec::new(), Vec::new());
        let mut meter = Meter::new(&search.watcher);
        for (block, open) in self.open.chunks(LANES).enumerate() {
            meter.spend(LANES)?;
            let with_at_least = |fewest: Option<u8>| {
                fewest.filter(|&fewest| fewest <= self.ceilings[block]).map_or(0, |fewest| {
                    let lanes = open.iter().enumerate();
                    lanes.fold(0u64, |bits, (lane, &open)| bits | u64::from(open >= fewest) << lane)
                })
            };
            let candidates = self.candidates[block];
            let mut lanes = !candidates & with_at_least(otherwise);
            if candidates != 0 {
                lanes |= candidates & with_at_least(if_candidate);
            }
            sizes.clear();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let column = block * LANES + lane;
                let guess = table.guesses[column];
                if stabiliser.as_ref().is_none_or(|it| it.is_lowest(guess)) {
                    if sizes.is_empty() {
                        table.sizes(block, self.set.members, &mut sizes);
                    }
                    let finds = candidates >> lane & 1 == 1;
                    trials.push(self.trial(guess, column as Column, finds, &sizes, lane));
                }
            }
        }
        Ok(trials)
    }

    fn trials_without_table(
        &self,
        search: &BranchAndBound,
        only_candidates: bool,
    ) -> Result<Vec<Trial>> {
        let (space, secrets, watcher) = (search.space, self.set.members, &search.watcher);
        let lists = Contenders::new(space, secrets, only_candidates, watcher)?;
        let guesses = match lists.others {
            Some(others) if others.is_empty() => lists.candidates,
            Some(others) => others,
            None => space.codes().ids(),
        };
        let blocks = guesses.par_chunks(LANES).map_init(PartSizes::default, |part_sizes, block| {
            watcher.check()?;
            let sizes = part_sizes.sizes(space, secrets, block, watcher)?;
            let splits = |lane: usize| sizes.iter().all(|it| it[lane] as usize != secrets.len());
            let lanes = block.iter().enumerate().filter(|&(lane, _)| splits(lane));
            let trial = |(lane, &guess)| {
                self.trial(guess, 0, secrets.binary_search(&guess).is_ok(), sizes, lane)
            };
            Ok(lanes.map(trial).collect())
        });
        Ok(blocks.collect::<Result<Vec<Vec<_>>>>()?.concat())
    }

    fn trial(&self, guess: Id, column: Column, finds: bool, sizes: &[Sizes], lane: usize) -> Trial {
        let (mut floor, mut estimate) = (self.allowance.price(self.set.members.len()), 0);
        for sizes in sizes {
            let weight = self.weights[sizes[lane] as usize];
            floor = floor.saturating_add(weight.0);
            estimate += weight.1;
        }
        // The winning part was counted like any other part of one secret.
        let floor = (floor - self.allowance.price(finds.into())).min(IMPOSSIBLE);
        Trial { estimate: estimate + u64::from(!finds) * NO_WIN, guess, floor, column }
    }

    /// The members, part by part, and the size of each open part. The winning part is left out.
    pub fn split(
        &self,
        search: &BranchAndBound,
        trial: Trial,
        members: &mut Vec<Row>,
        sizes: &mut Vec<u32>,
    ) -> Result<()> {
        let rows = self.set.members;
        members.clear();
        sizes.clear();
        let Some(table) = self.set.table else {
            for (_, part) in open_parts(search.space, rows, trial.guess)? {
                sizes.push(part.len() as u32);
                members.extend(part);
            }
            return Ok(());
        };
        let open = || {
            let labelled = rows.iter().zip(table.column(rows, trial.column));
            labelled.filter(|&(&row, _)| table.own_columns[row as usize] != trial.column)
        };
        sizes.resize(table.labels, 0);
        for (_, label) in open() {
            sizes[usize::from(label)] += 1;
        }
        let mut next = smallvec::SmallVec::<[u32; 32]>::new();
        let mut end = 0;
        for size in sizes.iter() {
            next.push(end);
            end += size;
        }
        members.resize(end as usize, 0);
        let next = &mut next[..];
        for (&row, label) in open() {
            members[next[usize::from(label)] as usize] = row;
            next[usize::from(label)] += 1;
        }
        Ok(())
    }

    /// A label table of this set alone, without the guesses that none of its subsets can need, and with
    /// the finest guesses first, so that a look for the most parts can pass over the later blocks.
    ///
    /// `trials` are moved to the new columns.
    pub fn narrowed(
        &self,
        table: &LabelTable,
        search: &BranchAndBound,
        trials: &mut Vec<Trial>,
    ) -> Result<Option<LabelTable>> {
        let secrets = table.ids(self.set.members);
        let stabiliser =
            search.space.codes().group().and_then(|it| it.lasting_stabiliser(&secrets));
        let mut by_parts = vec![Vec::new(); table.labels + 1];
        for (column, (&open, &guess)) in self.open.iter().zip(&table.guesses).enumerate() {
            let finds = self.candidates[column / LANES] >> (column % LANES) & 1 == 1;
            if finds
                || !search.only_candidates
                    && open > 1
                    && stabiliser.as_ref().is_none_or(|it| it.is_lowest(guess))
            {
                by_parts[if finds { table.labels } else { usize::from(open) }].push(column);
            }
        }
        let mut moved = vec![None; table.guesses.len()];
        let mut guesses = Vec::with_capacity(table.guesses.len());
        for column in by_parts.into_iter().rev().flatten() {
            moved[column] = Some(guesses.len() as Column);
            guesses.push(table.guesses[column]);
        }
        let own =
            self.set.members.iter().map(|&row| moved[table.own_columns[row as usize] as usize]);
        let own_columns = own.flatten().collect();
        trials.retain_mut(|trial| {
            let Some(column) = moved[trial.column as usize] else { return false };
            trial.column = column;
            true
        });
        LabelTable::new(search.space, secrets, guesses, own_columns, &search.watcher)
    }
}
