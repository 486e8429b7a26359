//! Strategies that are proven best.
//!
//! Two searches take turns. A narrow one tries only the most promising guesses on each set, and
//! gives ever better trees as it widens. The full one raises the lower bound until it meets the
//! best tree. Either may be stopped at any time. Once the cost is proven, the tree is drawn up
//! afresh in a fixed order, so that it does not depend on how the turns or the threads fell.

mod bounds;
mod cache;
mod label_table;
mod node;
mod parts;
mod search;
mod task;

use std::time::Duration;

pub use bounds::Goal;
use bounds::{Allowance, IMPOSSIBLE};
use search::BranchAndBound;
use task::Reach;
pub use task::Task;

use crate::deduction::rules::Id;
use crate::deduction::rules::space::open_parts;
use crate::deduction::strategy::one_step::{self, Rule};
use crate::deduction::strategy::part_sizes::most_open;
use crate::deduction::strategy::{Among, Solution, Tally, Tree};
use crate::{Error, Progress, Result, Watcher};

/// The length of the full search's first turn, in multiples of the time that the first tree took.
const FIRST_TURN: u32 = 32;
/// A longer first turn would keep a better tree waiting in a game too large to prove.
const FIRST_TURN_LIMIT: Duration = Duration::from_secs(1);
/// A coarse clock may say that a step took no time, and a turn of none would never end in a proof.
const SHORTEST_TIME: Duration = Duration::from_micros(10);
/// After a narrow search that gains nothing, the full one gets this many times more time. More
/// ends a proof sooner, and leaves a worse tree where there is none.
const PATIENCE_GROWTH: u32 = 4;
/// The gap is wide while it is more than the upper bound over this. Steps across a wide gap give a
/// bound to show if the search stops; across a narrow one they would repeat most of the proof.
const WIDE_GAP_DIVISOR: u64 = 12;
/// A step raises the lower bound by the gap over this. Longer steps are fewer, and each far dearer.
const STEP_DIVISOR: u64 = 5;

/// The best strategy, or the best so far if the watcher stops the search after it has one.
pub fn solve(task: &Task, watcher: &Watcher) -> Result<Solution> {
    let mut bracket = Bracket { task, lower: task.floor(), best: None, watcher };
    let stopped = match bracket.prove() {
        Ok(()) => None,
        Err(stop @ (Error::OutOfTime | Error::Interrupted)) if bracket.best.is_some() => Some(stop),
        Err(error) => return Err(error),
    };
    let secrets = task.secrets.len() as u64;
    let proven = bracket.lower >= bracket.upper();
    let (tree, tally) = bracket.best.unzip();
    Ok(Solution {
        secrets,
        lower_bound: if tree.is_some() { Some(bracket.lower) } else { None },
        tree,
        tally: tally.unwrap_or(Tally { unsolved: secrets, ..Tally::default() }),
        proven,
        stopped: if proven { None } else { stopped },
    })
}

/// The first guess of the best strategy that opens with one of `among`, if any fits the limit.
pub fn next_guess(task: &Task, among: Among, watcher: &Watcher) -> Result<Option<Id>> {
    let search = BranchAndBound::new(task, usize::MAX, watcher)?;
    let mut measure = if task.goal == Goal::Total { IMPOSSIBLE } else { task.floor() };
    loop {
        let guess = choose(&search, &task.secrets, task.allowance(measure), among)?;
        if guess.is_some() || measure >= task.beyond_limit() - 1 {
            return Ok(guess);
        }
        measure += 1;
    }
}

fn choose(
    search: &BranchAndBound,
    set: &[Id],
    allowance: Allowance,
    among: Among,
) -> Result<Option<Id>> {
    // Nothing beats a candidate that tells all the others apart, and most sets are small enough.
    if set.len() <= most_open(search.space, set.len()) + 1 && allowance.permits(set.len().min(2)) {
        let guess = one_step::choose(search.space, set, Rule::MostParts, true, &search.watcher)?;
        if open_parts(search.space, set, guess)?.len() + 1 == set.len() {
            return Ok(Some(guess));
        }
    }
    search.best_guess(set, allowance, among == Among::Candidates)
}

/// The two bounds on a task, as they close in.
struct Bracket<'a> {
    task: &'a Task<'a>,
    lower: u64,
    best: Option<(Tree, Tally)>,
    watcher: &'a Watcher,
}

impl Bracket<'_> {
    fn measure(&self, tally: &Tally) -> u64 {
        if self.task.goal == Goal::Total { tally.total } else { tally.worst.into() }
    }

    fn upper(&self) -> u64 {
        self.best.as_ref().map_or(self.task.beyond_limit(), |(_, tally)| self.measure(tally))
    }

    fn report(&self) {
        if self.best.is_some() {
            self.watcher.report(Progress::Bounds { lower: self.lower, upper: self.upper() });
        }
    }

    fn offer(&mut self, (tree, tally): (Tree, Tally)) {
        if tally.unsolved == 0 && self.measure(&tally) <= self.upper() {
            self.best = Some((tree, tally));
            self.report();
        }
    }

    fn prove(&mut self) -> Result<()> {
        let (task, watcher) = (self.task, self.watcher);
        let greedy = |set: &[Id], _| {
            one_step::choose(task.space, set, Rule::Entropy, task.only_candidates, watcher)
        };
        let began = watcher.now();
        let since = |began| watcher.now().saturating_sub(began).max(SHORTEST_TIME);
        self.offer(task.tree(greedy, watcher)?);
        let mut full = BranchAndBound::new(task, usize::MAX, watcher)?;
        let (mut turn, mut patience) = ((since(began) * FIRST_TURN).min(FIRST_TURN_LIMIT), 1);
        for width in std::iter::successors(Some(2usize), |width| width.checked_add(width / 2)) {
            full.watcher = watcher.clone().within(turn);
            match self.raise_lower(&full) {
                Err(Error::OutOfTime) => watcher.check()?,
                Err(error) => return Err(error),
                Ok(()) => break,
            }
            let (began, upper) = (watcher.now(), self.upper());
            let narrow = BranchAndBound::new(task, width, watcher)?;
            if let Reach::Reached(measure) = task.reach(&narrow, upper - 1)? {
                self.build_tree(&narrow, measure)?;
            }
            // Once widening stops paying, the proof gets more and more of the time.
            patience = if self.upper() < upper {
                1
            } else {
                u32::saturating_mul(patience, PATIENCE_GROWTH)
            };
            turn = since(began).saturating_mul(patience);
        }
        full.watcher = watcher.clone();
        if self.lower < task.beyond_limit() {
            self.build_tree(&full, self.lower)?;
        }
        Ok(())
    }

    /// Raises the lower bound until it is the optimum.
    fn raise_lower(&mut self, full: &BranchAndBound) -> Result<()> {
        while self.lower < self.upper() {
            let gap = self.upper() - self.lower;
            let target = match self.task.goal {
                Goal::Worst => self.lower,
                // Low targets are cheap to rule out, and give a bound to show if the search stops.
                Goal::Total if self.best.is_some() && gap > self.upper() / WIDE_GAP_DIVISOR => {
                    self.lower + gap / STEP_DIVISOR
                }
                Goal::Total => self.upper() - 1,
            };
            match self.task.reach(full, target)? {
                Reach::AtLeast(measure) => self.lower = measure.min(self.upper()),
                Reach::Reached(measure) => {
                    self.lower = measure;
                    break;
                }
            }
            self.report();
        }
        Ok(())
    }

    /// Makes the tree with which `search` reached `measure`.
    fn build_tree(&mut self, search: &BranchAndBound, measure: u64) -> Result<()> {
        let start = self.task.allowance(measure);
        let follow = |set: &[Id], made| {
            let allowance = (0..made).fold(start, |allowance, _| allowance.after_guess());
            choose(search, set, allowance, Among::All)?.ok_or(Error::Contradiction)
        };
        match self.task.tree(follow, self.watcher) {
            // A narrow search may not find again, within the limit, what it found in an equal set.
            Err(Error::Contradiction) if search.width < usize::MAX => Ok(()),
            tree => tree.map(|tree| self.offer(tree)),
        }
    }
}
