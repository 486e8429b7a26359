//! Values of rules that split, by the sparse-space method.
//!
//! A pile of n has about n / 2 splits, but in most such games some mask of bits sorts the sizes into
//! a few *rare* ones, whose values have an even number of bits under it, and the *common* rest. Two
//! common parts XOR to a rare value. So the splits with a rare part alone settle which common values
//! are options, and the mex is the least common value that is not, unless a smaller rare value is
//! missing too. Showing that a rare value is an option takes just one split ([`Witnesses`]), and only
//! where none is found are all the splits read. The mask affects the time taken, never the result.

use std::ops::Range;

use super::witness::Witnesses;
use super::{Parts, TakeBreak};
use crate::meter::STRETCH;
use crate::{Result, Watcher};

/// Sizes whose splits with a rare part are marked together, since they read neighbouring values.
const GROUP: usize = 64;
/// The most sizes between two choices of mask.
const ERA: usize = 1 << 16;
/// An era lasts the size so far over the first of these, and past [`ERA`] over the second. Shorter
/// eras keep the mask apt, and read all the values more often to choose it.
const EARLY_ERA_DIVISOR: usize = 4;
const LATE_ERA_DIVISOR: usize = 64;
/// Splits read between two looks for the value that is wanted.
const STRIDE: u64 = 64;
/// A stride grows by the splits read over this: fewer looks, and more splits read in vain.
const STRIDE_GROWTH_DIVISOR: u64 = 8;

/// Which values are common. Its lowest bit stands for the parity of the size, the others for the value.
#[derive(Clone, Copy, Default)]
struct Mask {
    bits: usize,
    /// The parity of the amounts that splits take. Only if they share one may the lowest bit be set:
    /// it then fixes the parity of the two parts' sum, and two common parts still give a rare value.
    take_parity: usize,
}

impl Mask {
    fn tagged(self, size: usize, value: usize) -> usize {
        value << 1 | (size + self.take_parity) & 1
    }

    fn is_common(self, size: usize, value: usize) -> bool {
        (self.tagged(size, value) & self.bits).count_ones() % 2 == 1
    }

    /// The mask that leaves the fewest sizes rare, or the empty one if that is still too many.
    fn best(rule: &TakeBreak, values: &[u32], bound: usize) -> Mask {
        let runs = rule.middle.runs();
        let take_parity = runs[0].0 as usize & 1;
        let one_parity =
            runs.iter().all(|&(low, high)| low == high && low as usize & 1 == take_parity);
        let empty = Mask { bits: 0, take_parity };
        // The Walsh–Hadamard transform turns counts of values into rare less common, for every mask.
        let mut balance = vec![0i64; 2 * bound];
        for (size, &value) in values.iter().enumerate() {
            balance[empty.tagged(size, value as usize)] += 1;
        }
        for half in (0..=bound.ilog2()).map(|bit| 1 << bit) {
            for block in balance.chunks_exact_mut(2 * half) {
                let (even, odd) = block.split_at_mut(half);
                for (even, odd) in even.iter_mut().zip(odd) {
                    (*even, *odd) = (*even + *odd, *even - *odd);
                }
            }
        }
        let masks = (0..2 * bound).step_by(if one_parity { 1 } else { 2 });
        let sparse = masks.filter(|&bits| balance[bits] < -(values.len() as i64) / 2);
        Mask { bits: sparse.min_by_key(|&bits| balance[bits]).unwrap_or(0), take_parity }
    }
}

pub struct Breaking<'a> {
    rule: &'a TakeBreak,
    watcher: &'a Watcher,
    /// A power of two above every value so far, and so above every option.
    bound: usize,
    mask: Mask,
    era_end: usize,
    /// The rare sizes from 1 up, with their values. Empty under the empty mask.
    rare: Vec<(usize, usize)>,
    witnesses: Option<Witnesses>,
    group: Range<usize>,
    /// The entries of `rare` that were marked for the whole group.
    grouped: Range<usize>,
    /// For each size of the group, a row of `bound` marks: which values are known to be options.
    seen: Vec<bool>,
}

impl<'a> Breaking<'a> {
    pub fn new(rule: &'a TakeBreak, watcher: &'a Watcher) -> Self {
        Breaking {
            rule,
            watcher,
            bound: 1,
            mask: Mask::default(),
            era_end: 0,
            rare: Vec::new(),
            witnesses: None,
            group: 0..0,
            grouped: 0..0,
            seen: Vec::new(),
        }
    }

    /// The value of the next size. It must be called for each size in turn.
    pub fn next(&mut self, values: &[u32]) -> Result<u32> {
        let size = values.len();
        if size >= self.era_end {
            self.begin_era(values)?;
        }
        if size >= self.group.end {
            self.begin_group(values);
        }
        let value = self.mex(values)?;
        if value == self.bound {
            self.bound *= 2;
            self.era_end = 0;
        } else {
            if self.mask.bits != 0 && !self.mask.is_common(size, value) {
                self.rare.push((size, value));
            }
            if let Some(witnesses) = &mut self.witnesses {
                witnesses.record(size, value);
            }
        }
        Ok(value as u32)
    }

    fn begin_era(&mut self, values: &[u32]) -> Result<()> {
        let size = values.len();
        self.era_end = size
            + (size / EARLY_ERA_DIVISOR)
                .max(GROUP)
                .min(ERA.max(size / LATE_ERA_DIVISOR))
                .next_multiple_of(GROUP);
        self.group = size..size;
        (self.mask, self.witnesses) = (Mask::default(), None);
        self.rare.clear();
        if self.rule.parts != Parts::Equal {
            self.mask = Mask::best(self.rule, values, self.bound);
        }
        if self.mask.bits != 0 {
            let sizes = values.iter().map(|&value| value as usize).enumerate().skip(1);
            self.rare.extend(sizes.filter(|&(size, value)| !self.mask.is_common(size, value)));
            let take = self.rule.middle.runs()[0].0 as usize;
            self.witnesses = Witnesses::new(values, take, self.bound, self.era_end, self.watcher)?;
        }
        Ok(())
    }

    fn begin_group(&mut self, values: &[u32]) {
        let (first, bound) = (values.len(), self.bound);
        self.group = first..first + GROUP;
        self.seen.clear();
        self.seen.resize(GROUP * bound, false);
        if let Some(witnesses) = &mut self.witnesses {
            for (size, row) in self.group.clone().zip(self.seen.chunks_exact_mut(bound)) {
                row.copy_from_slice(witnesses.known_options(size));
            }
        }
        // For these, the other part is already valued and is the larger one, all through the group.
        let takes = self.rule.middle.up_to(self.group.end as u64);
        let least_rest = first.saturating_sub(takes.clone().next_back().unwrap_or(0) as usize);
        let from = self.rare.partition_point(|&(part, _)| part < GROUP);
        self.grouped =
            from..self.rare.partition_point(|&(part, _)| 2 * part < least_rest).max(from);
        let within = GROUP * bound - 1;
        let seen = &mut self.seen[..=within];
        for take in takes {
            for &(part, value) in &self.rare[self.grouped.clone()] {
                let others = &values[first - take as usize - part..][..GROUP];
                for (row, &other) in others.iter().enumerate() {
                    seen[(row * bound + (value ^ other as usize)) & within] = true;
                }
            }
        }
    }

    fn mex(&mut self, values: &[u32]) -> Result<usize> {
        let (rule, size) = (self.rule, values.len());
        let seen = &mut self.seen[(size - self.group.start) * self.bound..][..self.bound];
        seen[0] |= rule.whole.contains(size as u64);
        for take in rule.end.up_to(size.saturating_sub(1) as u64) {
            seen[values[size - take as usize] as usize] = true;
        }
        let rests = rule.middle.up_to(size as u64).map(|take| size - take as usize);
        for rest in rests.clone() {
            let ungrouped =
                self.rare[..self.grouped.start].iter().chain(&self.rare[self.grouped.end..]);
            for &(part, value) in ungrouped.take_while(|&&(part, _)| part < rest) {
                seen[value ^ values[rest - part] as usize] |=
                    2 * part != rest || rule.parts == Parts::Any;
            }
        }
        // Every split whose smaller part is below this has been marked.
        let mut read = 0;
        let mut value = 0;
        while let Some(gap) = first_unseen(&seen[value..]) {
            value += gap;
            if self.mask.is_common(size, value) {
                return Ok(value);
            }
            seen[value] =
                self.witnesses.as_mut().is_some_and(|witnesses| witnesses.shows(size, value));
            while !seen[value] {
                if read > size as u64 / 2 {
                    return Ok(value);
                }
                let stop = if rule.parts == Parts::Equal {
                    u64::MAX
                } else {
                    read + STRIDE + read / STRIDE_GROWTH_DIVISOR
                };
                for rest in rests.clone() {
                    let parts = rule.parts.smaller(rest as u64);
                    mark_splits(&values[..rest], parts.start.max(read)..parts.end.min(stop), seen);
                }
                read = stop;
                if read > STRETCH {
                    self.watcher.check()?;
                }
            }
            value += 1;
        }
        Ok(self.bound)
    }
}

fn first_unseen(seen: &[bool]) -> Option<usize> {
    let full =
        seen.as_chunks::<16>().0.iter().take_while(|&chunk| *chunk == [true; 16]).count() * 16;
    seen[full..].iter().position(|seen| !seen).map(|gap| full + gap)
}

/// Marks the splits of `values.len()` counters whose smaller part is in `parts`.
fn mark_splits(values: &[u32], parts: Range<u64>, seen: &mut [bool]) {
    if parts.is_empty() {
        return;
    }
    let (from, to) = (parts.start as usize, parts.end as usize);
    let larger = &values[values.len() + 1 - to..=values.len() - from];
    let within = seen.len() - 1;
    let seen = &mut seen[..=within];
    for (small, large) in values[from..to].iter().zip(larger.iter().rev()) {
        seen[(small ^ large) as usize & within] = true;
    }
}
