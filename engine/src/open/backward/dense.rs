//! Backward induction over a dense index, in which every move leads to a smaller number.
//!
//! One pass down from the root marks what can be reached, and one pass up gives each marked
//! position its worth from those below it. Moves are generated twice and never stored.

use super::Indexed;
use super::worth::{Scored, Worth};
use crate::meter::{Countdown, reserve};
use crate::open::graph::{Census, Expansion, Graph, Key, KeySolver, Outlook, fault, too_large};
use crate::{BrokenPromise, Progress, Result, Unit, Watcher};

/// A move takes about this much less time here than in an explored graph.
const DENSE_MOVES_PER_MOVE: u64 = 8;
/// The most entries in the table for each position that is reached. A sparser table would take
/// more memory than the keys and moves that it spares.
const SPARSEST: u64 = 64;

/// `None` if too little of the index is reached for a table of all of it to pay.
pub(super) fn solve<R: Graph>(
    graph: &R,
    root: u64,
    budget: u64,
    watcher: &Watcher,
) -> Result<Option<Box<dyn KeySolver<R::Key>>>> {
    let words = root as usize / 64 + 1;
    let mut expansion = Expansion::watched(watcher, Key::bytes);
    expansion.held = (words * size_of::<u64>()) as u64;
    watcher.fits(expansion.held)?;
    let mut sweep = Sweep {
        graph,
        root,
        batch: Vec::new(),
        expansion,
        reached: vec![0; words],
        moves: 0,
        countdown: Countdown::cautious(),
        done: 0,
        total: None,
        watcher,
    };
    sweep.mark(budget.saturating_mul(DENSE_MOVES_PER_MOVE))?;
    if root / SPARSEST > sweep.done {
        return Ok(None);
    }
    let fits = "no game is longer than the index";
    Ok(Some(if graph.shape().scored {
        Box::new(sweep.settle::<Scored>()?.expect(fits))
    } else if let Some(short) = sweep.settle::<i16>()? {
        Box::new(short)
    } else {
        Box::new(sweep.settle::<i32>()?.expect(fits))
    }))
}

struct Sweep<'a, R: Graph> {
    graph: &'a R,
    root: u64,
    batch: Vec<R::Key>,
    expansion: Expansion<R::Key>,
    /// A bit for each index.
    reached: Vec<u64>,
    moves: u64,
    countdown: Countdown,
    done: u64,
    total: Option<u64>,
    watcher: &'a Watcher,
}

fn index(key: &impl Key) -> usize {
    key.number().expect("dense keys are numbers") as usize
}

/// The keys whose bits are set in the `at`th word of a set.
fn members<K: Key>(at: usize, mut word: u64) -> impl Iterator<Item = K> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        K::from_number(at as u64 * 64 + u64::from(bit))
    })
}

impl<R: Graph> Sweep<'_, R> {
    fn expand(&mut self) -> Result<()> {
        self.expansion.refill(self.graph, &self.batch)?;
        self.moves += self.expansion.work() as u64;
        self.done += self.batch.len() as u64;
        if self.countdown.is_due_after(self.expansion.work()) {
            let Sweep { done, total, .. } = *self;
            self.watcher.report(Progress::Count { unit: Unit::Positions, done, total });
            self.watcher.check()?;
        }
        Ok(())
    }

    fn mark(&mut self, budget: u64) -> Result<()> {
        self.reached[self.root as usize / 64] = 1 << (self.root % 64);
        for at in (0..self.reached.len()).rev() {
            let mut expanded = 0;
            while self.reached[at] != expanded {
                self.batch.clear();
                let waiting = members(at, self.reached[at] & !expanded);
                self.batch.extend(waiting.take(self.expansion.next_batch()));
                self.expand()?;
                for (position, outlook) in self.batch.iter().zip(self.expansion.outlooks()) {
                    expanded |= 1 << (index(position) % 64);
                    let Outlook::Children(children) = outlook else { continue };
                    for child in children.iter().map(index) {
                        if child >= index(position) {
                            return Err(fault(BrokenPromise::DenseIndexFalls, position));
                        }
                        self.reached[child / 64] |= 1 << (child % 64);
                    }
                }
                if self.moves > budget {
                    return Err(too_large(Unit::Moves, budget));
                }
            }
        }
        self.total = Some(self.done);
        Ok(())
    }

    /// `None` if some game is too long for `S`.
    fn settle<S: Worth>(&mut self) -> Result<Option<Indexed<S>>> {
        let bytes = (self.root + 1) * size_of::<S>() as u64;
        self.expansion.held = size_of_val(&self.reached[..]) as u64 + bytes;
        self.watcher.fits(self.expansion.held)?;
        let mut worths: Vec<S> = Vec::new();
        reserve(&mut worths, self.root as usize + 1)?;
        let mut census = Census::default();
        let reached = std::mem::take(&mut self.reached);
        let mut waiting = reached.iter().enumerate().flat_map(|(at, &word)| members(at, word));
        self.done = 0;
        loop {
            self.batch.clear();
            self.batch.extend(waiting.by_ref().take(self.expansion.next_batch()));
            let Some(last) = self.batch.last() else {
                return Ok(Some(Indexed { worths, census }));
            };
            worths.resize(index(last) + 1, S::UNSET);
            self.expand()?;
            let (extra_turns, mut turns) =
                (self.expansion.has_extra_turns(), self.expansion.turns());
            for (position, outlook) in self.batch.iter().zip(self.expansion.outlooks()) {
                let best = match outlook {
                    Outlook::Ended(ending) => S::beyond(ending),
                    Outlook::Children(children) if extra_turns => {
                        let moves = children.iter().zip(&mut turns);
                        moves
                            .map(|(child, next)| worths[index(child)].of_move(next))
                            .fold(S::UNSET, S::max)
                    }
                    Outlook::Children(children) => {
                        children.iter().map(|child| worths[index(child)]).fold(S::UNSET, S::max)
                    }
                };
                let worth = best.parent();
                if worth.verdict().remoteness == Some(S::LONGEST) {
                    drop(waiting);
                    self.reached = reached;
                    return Ok(None);
                }
                worths[index(position)] = worth;
                census.add(worth.value(), 1);
            }
        }
    }
}
