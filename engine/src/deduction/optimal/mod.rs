//! Strategies that are proven best.
//!
//! Two searches take turns. A narrow one tries only the most promising guesses on each set, and
//! gives ever better trees as it widens. The full one raises the lower bound until it meets the
//! best tree. Either may be stopped at any time. Once the cost is proven, the tree is drawn up
//! afresh in a fixed order, so that it does not depend on how the turns or the threads fell.

mod bounds;
mod cache;
mod node;
mod parts;
mod search;
mod sheet;
mod task;

use std::time::{Duration, Instant};

pub use bounds::Goal;
use bounds::{Allowance, IMPOSSIBLE};
use search::Search;
use task::Reach;
pub use task::Task;

use super::one_step::{self, Rule};
use super::space::open_parts;
use super::survey::most_open;
use super::{Among, Id, Solution, Tally, Tree};
use crate::{Error, Progress, Result, Watcher};

/// The length of the full search's first turn, in multiples of the time that the first tree took.
const FIRST_TURN: u32 = 32;
const FIRST_TURN_LIMIT: Duration = Duration::from_secs(1);

/// The best strategy, or the best so far if the watcher stops the search after it has one.
pub fn solve(task: &Task, watcher: &Watcher) -> Result<Solution> {
    let mut standing = Standing { task, lower: task.floor(), best: None, watcher };
    let stopped = match standing.prove() {
        Ok(()) => None,
        Err(stop @ (Error::OutOfTime | Error::Interrupted)) if standing.best.is_some() => {
            Some(stop)
        }
        Err(error) => return Err(error),
    };
    let secrets = task.secrets.len() as u64;
    let proven = standing.lower >= standing.upper();
    let (tree, tally) = standing.best.unzip();
    Ok(Solution {
        secrets,
        lower_bound: tree.is_some().then_some(standing.lower),
        tree,
        tally: tally.unwrap_or(Tally { unsolved: secrets, ..Tally::default() }),
        proven,
        stopped: stopped.filter(|_| !proven),
    })
}

/// The first guess of the best strategy that opens with one of `among`, if any fits the limit.
pub fn next_guess(task: &Task, among: Among, watcher: &Watcher) -> Result<Option<Id>> {
    let search = Search::new(task, usize::MAX, watcher)?;
    let mut measure = if task.goal == Goal::Total { IMPOSSIBLE } else { task.floor() };
    loop {
        let guess = choose(&search, &task.secrets, task.allowance(measure), among)?;
        if guess.is_some() || measure >= task.beyond_limit() - 1 {
            return Ok(guess);
        }
        measure += 1;
    }
}

fn choose(search: &Search, set: &[Id], allowance: Allowance, among: Among) -> Result<Option<Id>> {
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
struct Standing<'a> {
    task: &'a Task<'a>,
    lower: u64,
    best: Option<(Tree, Tally)>,
    watcher: &'a Watcher,
}

impl Standing<'_> {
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
        let began = Instant::now();
        self.offer(task.tree(greedy, watcher)?);
        let mut full = Search::new(task, usize::MAX, watcher)?;
        let (mut turn, mut patience) = ((began.elapsed() * FIRST_TURN).min(FIRST_TURN_LIMIT), 1);
        for width in std::iter::successors(Some(2usize), |width| width.checked_add(width / 2)) {
            full.watcher = watcher.clone().within(turn);
            match self.raise_lower(&full) {
                Err(Error::OutOfTime) => watcher.check()?,
                Err(error) => return Err(error),
                Ok(()) => break,
            }
            let (began, upper) = (Instant::now(), self.upper());
            let narrow = Search::new(task, width, watcher)?;
            if let Reach::Reached(measure) = task.reach(&narrow, upper - 1)? {
                self.draw_up(&narrow, measure)?;
            }
            // Once widening stops paying, the proof gets more and more of the time.
            patience = if self.upper() < upper { 1 } else { u32::saturating_mul(patience, 4) };
            turn = began.elapsed().saturating_mul(patience);
        }
        full.watcher = watcher.clone();
        if self.lower < task.beyond_limit() {
            self.draw_up(&full, self.lower)?;
        }
        Ok(())
    }

    /// Raises the lower bound until it is the optimum.
    fn raise_lower(&mut self, full: &Search) -> Result<()> {
        while self.lower < self.upper() {
            let gap = self.upper() - self.lower;
            let target = match self.task.goal {
                Goal::Worst => self.lower,
                // Low targets are cheap to rule out, and give a bound to show if the search stops.
                Goal::Total if self.best.is_some() && gap > self.upper() / 12 => {
                    self.lower + gap / 5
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
    fn draw_up(&mut self, search: &Search, measure: u64) -> Result<()> {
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
