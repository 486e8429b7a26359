//! Branch and bound over sets of candidates.
//!
//! The cost of a set is its size plus, for the best guess, the costs of the parts. Every question
//! comes with a budget, and the answer is the cost if that is below the budget, or else a floor
//! that reaches the budget. A guess is dropped once the floors of its parts add up to the budget.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Task;
use super::bounds::{Allowance, Cost, IMPOSSIBLE, add, estimates, less};
use super::cache::{Cache, Memo};
use super::label_table::{LabelTable, Row};
use super::node::{Node, Set, Trial};
use super::parts::Split;
use crate::deduction::rules::group::{Fingerprint, fingerprint};
use crate::deduction::rules::{Id, Space};
use crate::meter::Countdown;
use crate::{Error, Result, Unit, Watcher};

/// The longest line that is searched, since each guess on it takes a few frames of stack.
const LINE_LIMIT: u32 = 256;

/// The most memory that a search plans for, and the most for one label table.
const MEMORY_LIMIT: u64 = 8 << 30;
const TABLE_LIMIT: u64 = 16 << 20;

/// A set gets a label table of its own once its size times the guesses to try comes to this.
const NARROWING_PAYS: usize = 16_000;

/// Smaller sets are over too soon to share among threads.
const SHARING_PAYS: usize = 60;

/// Pairs of a secret and a guess are counted generously, and scored many at once, so this many
/// stand for a move between looks at the watcher.
const PAIRS_PER_MOVE: u64 = 1 << 12;
/// A set is counted as tried against this many guesses at least, for the work that any set takes.
const LEAST_GUESSES: usize = 1 << 10;
/// Listing the guesses worth trying on a set counts as trying this many.
const GUESSES_PER_EXPANSION: usize = 64;

/// Two searches may live at once, and each gives this fraction of the memory to its cache.
const CACHE_DIVISOR: u64 = 4;
/// A thread's label table gets this fraction of its share, since a line holds several.
const TABLE_DIVISOR: u64 = 16;

pub struct BranchAndBound<'a> {
    pub space: &'a dyn Space,
    pub only_candidates: bool,
    /// How many guesses are tried on a set. Short of all, costs are reachable but floors are not sound.
    pub width: usize,
    pub watcher: Watcher,
    pub estimates: Vec<u64>,
    /// The fingerprint of each code alone.
    pub keys: Vec<Fingerprint>,
    pub cache: Cache,
    table_bytes: u64,
    idle: Mutex<Vec<Worker>>,
}

/// What one thread keeps to itself.
pub struct Worker {
    pub memo: Memo,
    spare: Vec<Split>,
    /// Pairs of a secret and a guess that may have been looked at since the watcher was.
    countdown: Countdown,
}

/// What is wanted of a set.
#[derive(Clone, Copy)]
pub struct Question {
    /// A cost that the set is known not to beat. Reaching it ends the search.
    pub floor: Cost,
    pub budget: Cost,
    pub only_candidates: bool,
    /// Whether to name the first guess that reaches the cost. They are then tried one by one.
    pub naming: bool,
}

pub struct Answer {
    pub cost: Cost,
    guess: Option<Id>,
}

impl<'a> BranchAndBound<'a> {
    pub fn new(task: &Task<'a>, width: usize, watcher: &Watcher) -> Result<Self> {
        let memory = watcher.memory_limit().min(MEMORY_LIMIT);
        let threads = rayon::current_num_threads() as u64;
        let guesses = task.space.codes().guesses().len() as u64;
        // What the caches and the label tables leave is about one cache's share.
        watcher.fits(
            CACHE_DIVISOR * (guesses * (2 * size_of::<Trial>()) as u64 + threads * Memo::BYTES),
        )?;
        Ok(BranchAndBound {
            space: task.space,
            // In an ordered game, a neighbouring candidate does all that another guess can.
            only_candidates: task.only_candidates || task.space.is_ordered(),
            width,
            watcher: watcher.clone(),
            estimates: estimates(task.secrets.len()),
            keys: (0..guesses).map(|id| fingerprint([!id].into_iter())).collect(),
            cache: Cache::new(memory / CACHE_DIVISOR),
            table_bytes: (memory / TABLE_DIVISOR / threads).min(TABLE_LIMIT),
            idle: Mutex::default(),
        })
    }

    fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut worker = waiting.unwrap_or_else(|| Worker {
            memo: Memo::new(),
            spare: Vec::new(),
            countdown: Countdown::of_steps(PAIRS_PER_MOVE),
        });
        let result = work(&mut worker);
        idle().push(worker);
        result
    }

    /// What these sets cost together, if that is below `budget`; otherwise a floor that reaches it.
    pub fn cost(&self, sets: &[&[Id]], allowance: Allowance, budget: Cost) -> Result<Cost> {
        self.with_worker(|worker| self.sum(worker, None, &mut Split::of(sets), allowance, budget))
    }

    /// The first guess that costs least, in an order that the set alone fixes.
    pub fn best_guess(
        &self,
        secrets: &[Id],
        allowance: Allowance,
        only_candidates: bool,
    ) -> Result<Option<Id>> {
        let floor = self.cost(&[secrets], allowance, IMPOSSIBLE)?;
        let set = Set { table: None, members: secrets };
        let only_candidates = only_candidates || self.only_candidates;
        // The second try is for when the guesses that reach the cost may not be chosen.
        for budget in [add(floor, 1), IMPOSSIBLE] {
            let question = Question { floor, budget, only_candidates, naming: true };
            if floor < budget
                && let answer = self.with_worker(|it| self.expand(it, set, allowance, question))?
                && answer.guess.is_some()
            {
                return Ok(answer.guess);
            }
        }
        Ok(None)
    }

    /// Tries guesses on a set until one reaches the floor, or none can beat the best or the budget.
    pub fn expand(
        &self,
        worker: &mut Worker,
        set: Set,
        allowance: Allowance,
        mut question: Question,
    ) -> Result<Answer> {
        if allowance.made >= LINE_LIMIT {
            return Err(Error::TooLarge {
                unit: Unit::Moves,
                size: None,
                limit: LINE_LIMIT.into(),
            });
        }
        let size = set.members.len();
        self.count_steps(worker, GUESSES_PER_EXPANSION * size)?;
        let table = if set.table.is_none() { self.first_table(set.members)? } else { None };
        let rows: Vec<Row> = (0..size as Row).collect();
        let set = table.as_ref().map_or(set, |table| Set { table: Some(table), members: &rows });
        let node = Node::new(self, set, allowance);
        question.floor = question.floor.max(node.floor());
        if question.floor >= question.budget {
            return Ok(Answer { cost: question.floor, guess: None });
        }
        let mut trials = node.trials(self, question.budget, question.only_candidates)?;
        let narrowed = match set.table {
            Some(table)
                if self.space.labeller().is_some() && trials.len() * size >= NARROWING_PAYS =>
            {
                node.narrowed(table, self, &mut trials)?
            }
            _ => None,
        };
        let node = narrowed.as_ref().map_or(node, |table| {
            Node::new(self, Set { table: Some(table), members: &rows }, allowance)
        });
        // The likeliest guess goes first and alone, since its cost rules out most of the others.
        let mut best = Answer { cost: question.budget, guess: None };
        let (first, others) = trials.split_at(trials.len().min(1));
        self.try_all(worker, &node, first, question, &mut best)?;
        self.try_all(worker, &node, others, question, &mut best)?;
        Ok(best)
    }

    fn first_table(&self, secrets: &[Id]) -> Result<Option<LabelTable>> {
        let codes = self.space.codes();
        let guesses = if self.only_candidates { secrets.len() } else { codes.guesses().len() };
        if self.space.is_ordered() || LabelTable::bytes(secrets.len(), guesses) > self.table_bytes {
            return Ok(None);
        }
        let (guesses, own_columns) = if self.only_candidates {
            (secrets.to_vec(), (0..secrets.len() as Row).collect())
        } else {
            (codes.ids(), secrets.to_vec())
        };
        LabelTable::new(self.space, secrets.to_vec(), guesses, own_columns, &self.watcher)
    }

    fn try_all(
        &self,
        worker: &mut Worker,
        node: &Node,
        trials: &[Trial],
        question: Question,
        best: &mut Answer,
    ) -> Result<()> {
        let (least, next) = (AtomicU64::new(best.cost), AtomicUsize::new(0));
        let work = |worker: &mut Worker| -> Result<Option<Id>> {
            let mut chosen = None;
            while let Some(&trial) = trials.get(next.fetch_add(1, Relaxed))
                && let budget = least.load(Relaxed)
                && budget > question.floor
            {
                if trial.floor < budget
                    && let cost = self.try_guess(worker, node, trial, budget)?
                    && cost < budget
                {
                    least.fetch_min(cost, Relaxed);
                    chosen = Some(trial.guess);
                }
            }
            Ok(chosen)
        };
        let threads = rayon::current_num_threads().min(trials.len());
        if question.naming || threads < 2 || node.set.members.len() < SHARING_PAYS {
            best.guess = work(worker)?.or(best.guess);
        } else {
            (0..threads).into_par_iter().try_for_each(|_| self.with_worker(work).map(drop))?;
        }
        best.cost = least.into_inner();
        Ok(())
    }

    fn try_guess(
        &self,
        worker: &mut Worker,
        node: &Node,
        trial: Trial,
        budget: Cost,
    ) -> Result<Cost> {
        let size = node.set.members.len();
        self.count_steps(worker, size)?;
        let mut split = worker.spare.pop().unwrap_or_default();
        node.split(self, trial, &mut split.members, &mut split.sizes)?;
        let own = node.allowance.price(size);
        let allowance = node.allowance.after_guess();
        let rest = self.sum(worker, Some(node), &mut split, allowance, less(budget, own))?;
        worker.spare.push(split);
        Ok(add(own, rest))
    }

    fn count_steps(&self, worker: &mut Worker, secrets: usize) -> Result<()> {
        let pairs = secrets * self.keys.len().max(LEAST_GUESSES);
        if worker.countdown.is_due_after(pairs) { self.watcher.check() } else { Ok(()) }
    }
}
