//! Rules that look one guess ahead.
//!
//! Each rule gives a guess a cost from the sizes of its parts, and takes the cheapest. Ties go to a
//! guess that may be the secret, then to the lowest. So the candidates are tried first, in order,
//! and the search ends at a guess that splits as evenly as any could: nothing later can beat it.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::kernel::Sizes;
use super::part_sizes::{PartSizes, most_open};
use crate::deduction::rules::{Id, LANES, Space};
use crate::{Result, Watcher};

/// Below this many candidates, scoring a guess costs less than asking whether it is needed.
const SYMMETRY_PAYS: usize = 64;

/// How many pairs of a secret and a block of guesses make a task for one thread.
const TASK: usize = 1 << 13;

/// The most blocks in such a task, so that a small set can stop soon after an ideal guess.
const TASK_BLOCKS: usize = 64;

/// How many guesses one task tests against a symmetry. Fewer cost more to hand out.
const SYMMETRY_TASK: usize = 1 << 11;

/// Smaller sets are rated sooner than they are shared among threads.
const SHARING_PAYS: usize = 256;

/// The tasks that each thread gets at a time. More keep it busier, and run on further past an
/// ideal guess.
const WAVE_TASKS: usize = 16;

/// Entropies this many bits apart are equal but for rounding.
const ENTROPY_TIE: f64 = 1e-9;

/// The units of a cost in one bit of entropy. Whole numbers add up the same in any order.
const BIT: f64 = (1u64 << 48) as f64;

/// What makes a split good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Minimax,
    Knuth,
    MostParts,
    ExpectedSize,
    Entropy,
}

/// Which guesses may be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    /// All that the rules allow.
    All,
    /// Only those that may be the secret.
    Candidates,
}

/// The largest part, where the rule minds it, then a sum over the parts. Less is better.
type Cost = (u32, u64);

const HOPELESS: Cost = (u32::MAX, u64::MAX);

/// A rule applied to one set of candidates.
struct Rater<'a> {
    space: &'a dyn Space,
    secrets: &'a [Id],
    rule: Rule,
    /// Under `Entropy`, what a part of each size leaves unknown.
    unknown: Vec<u64>,
    watcher: &'a Watcher,
}

/// The guess that `rule` chooses among the candidates and, unless `only_candidates`, all others.
pub fn choose(
    space: &dyn Space,
    secrets: &[Id],
    rule: Rule,
    only_candidates: bool,
    watcher: &Watcher,
) -> Result<Id> {
    if secrets.len() <= 2 {
        return Ok(secrets[0]);
    }
    let lists = Contenders::new(space, secrets, only_candidates, watcher)?;
    lists.best(space, secrets, rule, watcher)
}

/// The guesses worth trying on a set, each list in ascending order.
pub struct Contenders {
    pub candidates: Vec<Id>,
    /// These may repeat the candidates. `None` stands for every guess.
    pub others: Option<Vec<Id>>,
}

impl Contenders {
    pub fn new(
        space: &dyn Space,
        secrets: &[Id],
        only_candidates: bool,
        watcher: &Watcher,
    ) -> Result<Self> {
        let codes = space.codes();
        // In an ordered game, a neighbouring candidate splits the others just as a non-candidate
        // does, and may win besides.
        let only_candidates = only_candidates || space.is_ordered();
        let mut lists = Contenders {
            candidates: secrets.to_vec(),
            others: if only_candidates { Some(Vec::new()) } else { None },
        };
        if (secrets.len() >= SYMMETRY_PAYS || space.labeller().is_none())
            && let Some(group) = codes.group()
            && let Some(stabiliser) = group.stabiliser(secrets, watcher)?
        {
            let lowest = |guesses: &[Id]| -> Result<Vec<Id>> {
                let kept = |task: &[Id]| {
                    watcher.check()?;
                    Ok(task.iter().copied().filter(|&guess| stabiliser.is_lowest(guess)).collect())
                };
                Ok(guesses
                    .par_chunks(SYMMETRY_TASK)
                    .map(kept)
                    .collect::<Result<Vec<Vec<_>>>>()?
                    .concat())
            };
            lists.candidates = lowest(secrets)?;
            if !only_candidates {
                lists.others = Some(lowest(&codes.ids())?);
            }
        }
        Ok(lists)
    }

    /// The one that `rule` prefers for telling `secrets` apart.
    pub fn best(
        self,
        space: &dyn Space,
        secrets: &[Id],
        rule: Rule,
        watcher: &Watcher,
    ) -> Result<Id> {
        let rater = Rater::new(space, secrets, rule, watcher);
        let ideal = rater.ideal();
        let mut costs = rater.block_costs(&self.candidates, HOPELESS, ideal)?;
        let mut others = Vec::new();
        let least = costs.iter().copied().min().unwrap_or(HOPELESS);
        if least > ideal {
            others = self.others.unwrap_or_else(|| space.codes().ids());
            costs.extend(rater.block_costs(&others, least, ideal)?);
        }
        let (largest, sum) = costs.iter().copied().min().unwrap_or(ideal);
        let enough =
            (largest, sum + if rule == Rule::Entropy { (ENTROPY_TIE * BIT) as u64 } else { 0 });
        let blocks = self.candidates.chunks(LANES).chain(others.chunks(LANES));
        let Some((block, _)) = blocks.zip(costs).find(|&(_, cost)| cost <= enough) else {
            return Ok(secrets[0]);
        };
        let costs = rater.costs(PartSizes::default().sizes(space, secrets, block, watcher)?);
        Ok(block[costs.iter().position(|cost| cost <= enough).unwrap_or(0)])
    }
}

/// The cost of each guess of a block.
struct Costs {
    largest: [u32; LANES],
    sum: [u64; LANES],
}

impl Costs {
    fn iter(&self) -> impl Iterator<Item = Cost> {
        self.largest.into_iter().zip(self.sum)
    }

    /// The least among the first `guesses` lanes, in two passes that the compiler can vectorise.
    #[inline(always)]
    fn least(&self, guesses: usize) -> Cost {
        let largest = self.largest[..guesses].iter().copied().fold(u32::MAX, u32::min);
        let sums = self.largest[..guesses].iter().zip(&self.sum);
        let sums = sums.map(|(&own, &sum)| if own == largest { sum } else { u64::MAX });
        (largest, sums.fold(u64::MAX, u64::min))
    }
}

impl<'a> Rater<'a> {
    fn new(space: &'a dyn Space, secrets: &'a [Id], rule: Rule, watcher: &'a Watcher) -> Self {
        let sizes = if rule == Rule::Entropy { secrets.len() + 1 } else { 0 };
        let share = BIT / secrets.len() as f64;
        let unknown = (0..sizes).map(|size| size as f64 * (size.max(1) as f64).log2() * share);
        let unknown = unknown.map(|bits| bits.round() as u64).collect();
        Rater { space, secrets, rule, unknown, watcher }
    }

    /// The cost of finding one secret and splitting the rest evenly over every other reply.
    fn ideal(&self) -> Cost {
        let rest = self.secrets.len() - 1;
        let parts = most_open(self.space, rest);
        let (size, larger) = ((rest / parts) as u32, rest % parts);
        let cost = |size| self.costs(&[[size; LANES]]).least(1);
        let sum = [(1, 1), (size, parts - larger), (size + 1, larger)]
            .map(|(size, count)| cost(size).1 * count as u64);
        (cost(size + u32::from(larger > 0)).0, sum.iter().sum())
    }

    /// The least cost in each block of guesses, at least as far as the first that is `ideal`.
    ///
    /// A block that cannot beat `least`, or an earlier block, may be called hopeless instead.
    fn block_costs(&self, guesses: &[Id], mut least: Cost, ideal: Cost) -> Result<Vec<Cost>> {
        let task = LANES * (TASK / self.secrets.len()).clamp(1, TASK_BLOCKS);
        let run = |guesses: &[Id], mut least: Cost| {
            self.watcher.check()?;
            let mut part_sizes = PartSizes::default();
            let mut costs = Vec::with_capacity(guesses.len().div_ceil(LANES));
            for block in guesses.chunks(LANES) {
                part_sizes.too_large = match self.rule {
                    Rule::Knuth => Some(least.0),
                    Rule::Minimax => least.0.checked_add(1),
                    _ => None,
                };
                let cost = match part_sizes.sizes(self.space, self.secrets, block, self.watcher)? {
                    [] => HOPELESS,
                    sizes => dispatch!(Level::new(), _ => self.costs(sizes).least(block.len())),
                };
                costs.push(cost);
                least = least.min(cost);
                if least <= ideal {
                    break;
                }
            }
            Ok(costs)
        };
        // Small sets are many, and keep the threads busy between them. Large ones are few.
        let wave = if self.secrets.len() < SHARING_PAYS {
            1
        } else {
            WAVE_TASKS * rayon::current_num_threads()
        };
        let mut costs = Vec::new();
        for guesses in guesses.chunks(task * wave) {
            let tasks = guesses.par_chunks(task).map(|task| run(task, least));
            for cost in tasks.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
                costs.push(cost);
                least = least.min(cost);
                if least <= ideal {
                    return Ok(costs);
                }
            }
        }
        Ok(costs)
    }

    #[inline(always)]
    fn costs(&self, parts: &[Sizes]) -> Costs {
        #[inline(always)]
        fn sum(parts: &[Sizes], weight: impl Fn(u32) -> u64) -> [u64; LANES] {
            let mut sums = [0; LANES];
            for sizes in parts {
                (0..LANES).for_each(|lane| sums[lane] += weight(sizes[lane]));
            }
            sums
        }
        let mut largest = [0; LANES];
        if matches!(self.rule, Rule::Minimax | Rule::Knuth) {
            for sizes in parts {
                (0..LANES).for_each(|lane| largest[lane] = largest[lane].max(sizes[lane]));
            }
        }
        let sum = match self.rule {
            Rule::Knuth => [0; LANES],
            Rule::Minimax | Rule::ExpectedSize => sum(parts, |size| u64::from(size).pow(2)),
            Rule::MostParts => sum(parts, |size| size.saturating_sub(1).into()),
            Rule::Entropy => sum(parts, |size| self.unknown[size as usize]),
        };
        Costs { largest, sum }
    }
}
