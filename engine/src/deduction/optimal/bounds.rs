//! What a set must cost, from its size alone.
//!
//! Every node of a strategy finds at most one secret. If no guess leaves more than `b` parts of a
//! set open, none leaves more of any subset, so the levels of the tree have at most 1, b, b², …
//! nodes. Filling them from the top gives a total that no strategy beats.

/// A total of guesses.
pub type Cost = u64;

/// The cost of what cannot be done with the guesses left.
pub const IMPOSSIBLE: Cost = 1 << 60;

/// What is to be made least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Total,
    /// Found by asking which limits on the guesses can be kept. Within a limit, guesses are free.
    Worst,
}

/// The guesses that may still be made, and whether they cost anything.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub goal: Goal,
    pub left: Option<u32>,
    pub made: u32,
}

pub fn add(a: Cost, b: Cost) -> Cost {
    (a + b).min(IMPOSSIBLE)
}

/// What is left of a budget. One that only asks for a strategy to exist stays as it is.
pub fn less(budget: Cost, spent: Cost) -> Cost {
    if budget == IMPOSSIBLE { budget } else { budget.saturating_sub(spent) }
}

impl Allowance {
    pub fn after_guess(self) -> Allowance {
        let left = self.left.map(|left| left.saturating_sub(1));
        Allowance { left, made: self.made + 1, ..self }
    }

    pub fn permits(self, guesses: usize) -> bool {
        self.left.is_none_or(|left| guesses <= left as usize)
    }

    /// What one guess against this many secrets costs.
    pub fn price(self, secrets: usize) -> Cost {
        if self.goal == Goal::Total { secrets as Cost } else { 0 }
    }

    /// The least for `size` secrets that no guess splits into more than `branching` open parts.
    pub fn floor(self, size: usize, branching: usize) -> Cost {
        self.floor_with(size, true, branching, branching)
    }

    /// The same, after a first guess that leaves `open` parts, and `finds` a secret or not.
    pub fn floor_with(self, size: usize, finds: bool, open: usize, branching: usize) -> Cost {
        let mut total = self.price(size);
        let mut unfound = size.saturating_sub(finds.into());
        let (mut levels, mut nodes) = (usize::from(size > 0), open.max(1));
        while unfound > 0 {
            total += self.price(unfound);
            unfound = unfound.saturating_sub(nodes);
            nodes = nodes.saturating_mul(branching.max(1));
            levels += 1;
        }
        if self.permits(levels) { total } else { IMPOSSIBLE }
    }

    /// [`Allowance::floor`] for every size from 0 on.
    pub fn floors(self, branching: usize) -> impl Iterator<Item = Cost> {
        let nodes = std::iter::successors(Some(1usize), move |nodes| {
            Some(nodes.saturating_mul(branching.max(1)))
        });
        let levels = (1..).zip(nodes).flat_map(|(level, nodes)| std::iter::repeat_n(level, nodes));
        std::iter::once(0).chain(levels.scan(0, move |total, level| {
            *total += self.price(level);
            Some(if self.permits(level) { *total } else { IMPOSSIBLE })
        }))
    }
}

/// Estimates are in bits of entropy, with this many binary places.
const FRACTION: u32 = 12;

/// What each part takes off a guess's estimate. It only changes how soon the best guess is met.
const PART_BONUS: u64 = 3 << (FRACTION - 1);

/// What it adds to a guess's estimate that it cannot win at once.
pub const NO_WIN: u64 = 3 << FRACTION;

/// What a set of each size up to `most` is likely to cost, give or take a share of its size.
///
/// It only orders guesses. The logarithm is taken in whole numbers, so that every machine agrees.
pub fn estimates(most: usize) -> Vec<u64> {
    let log2 = |size: u64| {
        let mut log = u64::from(size.ilog2());
        let mut rest = (size << 30) >> log;
        for _ in 0..FRACTION {
            rest = (rest * rest) >> 30;
            let digit = rest >> 31;
            log = log << 1 | digit;
            rest >>= digit;
        }
        log
    };
    // Entropy, and a bonus for each part, since each can find a secret with its next guess.
    let estimate = |size: u64| size * log2(size) + PART_BONUS * (size - 1);
    std::iter::once(0).chain((1..=most as u64).map(estimate)).collect()
}
