//! The cost of all the parts that a guess leaves, with their floors raised by ever dearer means:
//! their sizes, the tables of sets met before, one pass over the guesses, and at last a search.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::bounds::{Allowance, Cost, Goal, IMPOSSIBLE, add, less};
use super::cache::Known;
use super::label_table::Row;
use super::node::{Node, Set};
use super::search::{BranchAndBound, Question, Worker};
use crate::Result;
use crate::deduction::rules::Id;
use crate::deduction::rules::group::{Fingerprint, fingerprint};
use crate::deduction::strategy::part_sizes::most_open;

/// For smaller sets, a pass over the guesses is quicker than a look in the shared cache.
const RECALL_PAYS: usize = 64;

/// Sets to be told apart, one after another.
#[derive(Default)]
pub struct Split {
    pub members: Vec<Row>,
    pub sizes: Vec<u32>,
    parts: Vec<Part>,
}

impl Split {
    pub fn of(sets: &[&[Id]]) -> Split {
        let sizes = sets.iter().map(|set| set.len() as u32).collect();
        Split { members: sets.concat(), sizes, parts: Vec::new() }
    }
}

#[derive(Default)]
struct Part {
    start: usize,
    size: usize,
    known: Known,
    /// Its key in a thread's memo and, once needed, in the cache, which its images share.
    key: Fingerprint,
    canonical: Option<Fingerprint>,
}

impl Part {
    fn learn(&mut self, known: Known, total: &mut Cost) {
        let known = self.known.and(known);
        *total = add(*total - self.known.cost(), known.cost());
        self.known = known;
    }
}

impl BranchAndBound<'_> {
    /// What the parts cost together, if that is below `budget`; otherwise a floor that reaches it.
    pub fn sum(
        &self,
        worker: &mut Worker,
        parent: Option<&Node>,
        split: &mut Split,
        allowance: Allowance,
        budget: Cost,
    ) -> Result<Cost> {
        let Split { members, sizes, parts } = split;
        let table = parent.and_then(|node| node.set.table);
        let set = |part: &Part| Set { table, members: &members[part.start..][..part.size] };
        let (mut total, mut start) = (0, 0);
        parts.clear();
        for size in sizes.iter().map(|&size| size as usize) {
            let floor = match parent {
                Some(parent) => parent.weights[size].0,
                None => allowance.floor(size, most_open(self.space, size)),
            };
            total = add(total, floor);
            // For one or two secrets the floor is the cost: guess one, then the other.
            if size > 2 {
                parts.push(Part { start, size, known: Known::at_least(floor), ..Part::default() });
            }
            start += size;
        }
        parts.sort_unstable_by_key(|part| Reverse(part.size));

        let mut unseen = SmallVec::<[usize; 16]>::new();
        for (index, part) in parts.iter_mut().enumerate() {
            if total >= budget {
                return Ok(total);
            }
            part.key = self.key(set(part), allowance);
            match worker.memo.get(part.key) {
                Some(known) => part.learn(known, &mut total),
                None => unseen.push(index),
            }
        }
        for index in unseen {
            if total >= budget {
                return Ok(total);
            }
            let part = &mut parts[index];
            let mut known = if part.size >= RECALL_PAYS {
                self.recall(set(part), part, allowance)
            } else {
                None
            };
            if known.is_none()
                && let Some(parent) = parent
            {
                known = self.bound_by_parts(parent, set(part), allowance);
            }
            part.learn(known.unwrap_or_default(), &mut total);
            worker.memo.put(part.key, part.known);
        }

        // Small parts add to a total most cheaply, while a large one is likeliest not to fit at all.
        parts.retain(|part| !part.known.is_exact());
        if allowance.goal == Goal::Total {
            parts.reverse();
        }
        // Proving a little of each part is far cheaper than proving much of one, so each is first
        // asked for its share of what is missing, and only then for all of it.
        let mut unasked: usize = parts.iter().map(|part| part.size).sum();
        for sharing in [budget < IMPOSSIBLE, false] {
            for part in parts.iter_mut().filter(|part| !part.known.is_exact()) {
                if total >= budget {
                    return Ok(total);
                }
                let mut missing = less(budget, total);
                if sharing {
                    missing = missing.saturating_mul(part.size as u64).div_ceil(unasked as u64);
                    unasked -= part.size;
                }
                let budget = add(part.known.cost(), missing);
                let known = self.settle(worker, set(part), part, allowance, budget)?;
                part.learn(known, &mut total);
            }
        }
        Ok(total)
    }

    /// What the most parts that any guess makes of a set tell of its cost.
    #[inline(never)]
    fn bound_by_parts(&self, parent: &Node, set: Set, allowance: Allowance) -> Option<Known> {
        let size = set.members.len();
        let spread = set.table?.spread(set.members, &parent.ceilings, self.only_candidates);
        let branching = spread.by_any.min(parent.branching);
        let by_candidate = allowance.floor_with(size, true, spread.by_candidate - 1, branching);
        let by_other = allowance.floor_with(size, false, branching, branching);
        // A guess that leaves at most one pair, and the others apart, reaches its floor. One that
        // cannot win costs two guesses a secret, which is no less than such a candidate does.
        Some(if spread.by_candidate + 1 >= size && by_candidate < IMPOSSIBLE {
            Known::exactly(by_candidate)
        } else if self.only_candidates {
            Known::at_least(by_candidate)
        } else if spread.by_candidate + 1 < size && spread.by_any == size {
            Known::exactly(by_other)
        } else {
            Known::at_least(by_candidate.min(by_other))
        })
    }

    /// The part's cost if it is below `budget`, or else a floor that reaches it.
    fn settle(
        &self,
        worker: &mut Worker,
        set: Set,
        part: &mut Part,
        allowance: Allowance,
        budget: Cost,
    ) -> Result<Known> {
        let mut known = self.recall(set, part, allowance).unwrap_or_default().and(part.known);
        if !known.is_exact() && known.cost() < budget {
            let (floor, only_candidates) = (known.cost(), self.only_candidates);
            let question = Question { floor, budget, only_candidates, naming: false };
            let cost = self.expand(worker, set, allowance, question)?.cost;
            known = if cost < budget { Known::exactly(cost) } else { Known::at_least(cost) };
            self.cache.put(part.canonical.unwrap_or(part.key), known);
        }
        worker.memo.put(part.key, known);
        Ok(known)
    }

    /// What the cache knows of the part, or of an image of it, which must cost the same.
    fn recall(&self, set: Set, part: &mut Part, allowance: Allowance) -> Option<Known> {
        let key = *part.canonical.get_or_insert_with(|| match self.space.codes().group() {
            Some(group) => group.canonical(&set.ids()).wrapping_add(salt(part.size, allowance)),
            None => part.key,
        });
        self.cache.get(key)
    }

    fn key(&self, set: Set, allowance: Allowance) -> Fingerprint {
        let id = |row: Row| set.table.map_or(row, |table| table.secrets[row as usize]);
        let keys = set.members.iter().map(|&row| self.keys[id(row) as usize]);
        keys.fold(salt(set.members.len(), allowance), Fingerprint::wrapping_add)
    }
}

/// A cost depends on the guesses left, unless they are enough to try every secret in turn.
fn salt(size: usize, allowance: Allowance) -> Fingerprint {
    let binding = allowance.left.filter(|_| !allowance.permits(size));
    // Turned round, so that it cannot pass for the fingerprint of a code.
    binding.map_or(0, |left| fingerprint([left.into()].into_iter()).rotate_left(32))
}
