//! The search itself, on a stack of its own.

use std::sync::Arc;

use hashbrown::HashSet;

use super::table::{Bounds, Table};
use crate::open::plain::fault;
use crate::open::{Estimate, Expansion, Graph, Key, Obstacle, Shape};
use crate::{Ending, Error, Progress, Result, Unit, Watcher};

/// How many moves are generated between looks at the watcher.
const STRETCH: usize = 1 << 13;

/// A proof that took fewer moves than this is cheaper to repeat than to keep. Most are, and a
/// table without them stays in the cache far longer.
const WORTH_KEEPING: u64 = 12;

/// A position on the line being searched.
struct Frame<K> {
    position: K,
    /// The question: does the mover end at least this far ahead?
    goal: i64,
    known: Bounds,
    /// The most that any child refuted so far could give.
    most: i64,
    /// Where its children start on the stack of those waiting.
    floor: usize,
    /// The prover's count of moves when it was entered.
    entered_at: u64,
}

struct Waiting<K> {
    position: K,
    known: Bounds,
    promise: i64,
}

/// All its methods take canonical keys.
pub(super) struct Prover<R: Graph> {
    graph: Arc<R>,
    pub shape: Shape,
    /// What holds for every position.
    widest: Bounds,
    table: Table<R::Key>,
    line: Vec<Frame<R::Key>>,
    /// The positions of `line`, where cycles are not ruled out.
    on_line: HashSet<R::Key>,
    /// The untried children of the whole line, with the next to try on top.
    waiting: Vec<Waiting<R::Key>>,
    expansion: Expansion<R::Key>,
    estimates: Vec<Estimate>,
    searched: u64,
    /// How many moves have been generated.
    moves: u64,
    /// Steps since the last look at the watcher.
    work: usize,
}

impl<R: Graph> Prover<R> {
    pub fn new(graph: Arc<R>) -> Self {
        let shape = graph.shape();
        let most = if shape.scored { i64::MAX } else { 1 };
        Prover {
            graph,
            shape,
            widest: Bounds { least: -most, most },
            table: Table::new(),
            line: Vec::new(),
            on_line: HashSet::new(),
            waiting: Vec::new(),
            expansion: Expansion::default(),
            estimates: Vec::new(),
            searched: 0,
            moves: 0,
            work: 0,
        }
    }

    pub fn canonical(&self, mut position: R::Key) -> Result<R::Key> {
        if self.shape.symmetric {
            self.graph.canonize(std::slice::from_mut(&mut position))?;
        }
        Ok(position)
    }

    /// How the game ended, or else `None` with the children in `expansion`.
    #[inline]
    pub fn ending(&mut self, position: &R::Key) -> Result<Option<Ending>> {
        self.expansion.refill(&*self.graph, std::slice::from_ref(position))?;
        Ok(self.expansion.endings.first().map(|&(_, ending)| ending))
    }

    /// The remoteness of a position with this margin if it is 0 or 1, and otherwise 2.
    pub fn near_end(&mut self, position: &R::Key, margin: i64) -> Result<i64> {
        if self.ending(position)?.is_some() {
            return Ok(0);
        }
        if margin > 0 {
            for child in std::mem::take(&mut self.expansion.children) {
                if self.ending(&child)?.is_some_and(|ending| ending.margin() == -margin) {
                    return Ok(1);
                }
            }
        }
        Ok(2)
    }

    /// The margin under best play.
    pub fn margin(&mut self, position: &R::Key, watcher: &Watcher) -> Result<i64> {
        let mut known = self.widest;
        // Away from 0 in growing strides until the margin is enclosed, then by halves.
        while known.least < known.most {
            let halfway = known.least.midpoint(known.most).max(known.least + 1);
            let goal = match known {
                Bounds { least: 1.., .. } => halfway.min(known.least.saturating_mul(2)),
                Bounds { most: ..0, .. } => halfway.max(known.most.saturating_mul(2) + 1),
                Bounds { most: 0, .. } => 0,
                _ => 1,
            };
            known = known.meet(self.prove(position, goal, watcher)?);
        }
        Ok(known.least)
    }

    /// Whether the mover ends at least `goal` ahead.
    pub fn reaches(&mut self, position: &R::Key, goal: i64, watcher: &Watcher) -> Result<bool> {
        Ok(self.prove(position, goal, watcher)?.least >= goal)
    }

    /// The first child, in the order of search, that keeps the position's `margin`. Where cycles are
    /// not ruled out that order is fixed, so this child was proved before its parent was, and a
    /// winner who always moves to it cannot go round in a circle.
    pub fn proving_child(
        &mut self,
        position: &R::Key,
        margin: i64,
        watcher: &Watcher,
    ) -> Result<R::Key> {
        self.ending(position)?;
        self.assess()?;
        let promises = self.estimates.iter().map(|estimate| estimate.promise);
        let mut children: Vec<_> = promises.zip(self.expansion.children.drain(..)).collect();
        children.sort_by_key(|&(promise, _)| promise);
        for (_, child) in children {
            if !self.reaches(&child, 1i64.saturating_sub(margin), watcher)? {
                return Ok(child);
            }
        }
        Err(fault("no move achieves the bounds that the game gives", position))
    }

    /// Makes the children canonical and estimates them.
    #[inline]
    fn assess(&mut self) -> Result<()> {
        let children = &mut self.expansion.children;
        if self.shape.symmetric {
            self.graph.canonize(children)?;
        }
        self.estimates.clear();
        self.estimates.resize(children.len(), Estimate::UNKNOWN);
        self.graph.estimate(children, &mut self.estimates)
    }

    /// Bounds that decide whether the mover reaches `goal`.
    fn prove(&mut self, root: &R::Key, goal: i64, watcher: &Watcher) -> Result<Bounds> {
        self.line.clear();
        self.on_line.clear();
        self.waiting.clear();
        let mut answer = self.enter(root.clone(), self.widest, goal)?;
        while let Some(frame) = self.line.last_mut() {
            if let Some(child) = answer {
                frame.note(child);
            }
            answer = if frame.known.least < frame.goal && self.waiting.len() > frame.floor {
                let goal = 1 - frame.goal;
                let Waiting { position, known, .. } = self.waiting.pop().expect("it is not empty");
                self.enter(position, known, goal)?
            } else {
                Some(self.leave())
            };
            if self.work > STRETCH {
                self.take_stock(watcher)?;
            }
        }
        Ok(answer.expect("the root has been left"))
    }

    /// Answers at once, or puts the position on the line and its children in waiting.
    #[inline]
    fn enter(&mut self, position: R::Key, known: Bounds, goal: i64) -> Result<Option<Bounds>> {
        let known = self.table.get(&position).map_or(known, |proved| proved.meet(known));
        if known.decide(goal) {
            return Ok(Some(known));
        }
        if let Some(ending) = self.ending(&position)? {
            let margin = ending.margin().clamp(self.widest.least, self.widest.most);
            return Ok(Some(Bounds { least: margin, most: margin }));
        }
        let always_ends = self.shape.always_ends();
        if !always_ends && !self.on_line.insert(position.clone()) {
            return Err(Error::Unsuited(Obstacle::Cycles));
        }
        self.assess()?;
        self.searched += 1;
        self.work += self.estimates.len();
        let entered_at = self.moves;
        self.moves += self.estimates.len() as u64;

        let floor = self.waiting.len();
        let mut frame = Frame { position, goal, known, most: self.widest.least, floor, entered_at };
        for (position, estimate) in self.expansion.children.drain(..).zip(&self.estimates).rev() {
            let Estimate { least, most, promise } = *estimate;
            let mut known = self.widest;
            // A child that is already decided needs no search, and may spare its siblings theirs.
            // That changes which move proves a win, so it is done only where any win is progress.
            if always_ends {
                known = known.meet(Bounds { least, most });
                if !known.decide(1 - goal) {
                    known = self.table.get(&position).map_or(known, |proved| proved.meet(known));
                }
                if known.decide(1 - goal) {
                    frame.note(known);
                    if frame.known.least >= goal {
                        break;
                    }
                    continue;
                }
            }
            self.waiting.push(Waiting { position, known, promise });
        }
        if frame.known.least < goal {
            self.waiting[floor..].sort_by_key(|child| std::cmp::Reverse(child.promise));
        }
        self.line.push(frame);
        Ok(None)
    }

    /// Takes the last position off the line, once a child has reached its goal or none is left.
    #[inline]
    fn leave(&mut self) -> Bounds {
        let Frame { position, goal, mut known, most, floor, entered_at } =
            self.line.pop().expect("the line is not empty");
        self.waiting.truncate(floor);
        if known.least < goal {
            known.most = known.most.min(most);
        }
        if !self.shape.always_ends() {
            self.on_line.remove(&position);
        }
        if self.moves - entered_at >= WORTH_KEEPING || self.line.is_empty() {
            self.table.set(position, known);
        }
        self.work += 1;
        known
    }

    #[cold]
    fn take_stock(&mut self, watcher: &Watcher) -> Result<()> {
        self.work = 0;
        let stacked = self.line.len() + self.waiting.len() + 2 * self.on_line.len();
        let each =
            size_of::<Frame<()>>() + self.line.last().map_or(0, |last| last.position.bytes());
        watcher.fits(self.table.bytes() + (stacked * each) as u64)?;
        watcher.report(Progress::Count { unit: Unit::Positions, done: self.searched, total: None });
        watcher.check()
    }
}

impl<K> Frame<K> {
    /// Takes in what is proved of one child.
    #[inline]
    fn note(&mut self, child: Bounds) {
        if -child.most >= self.goal {
            self.known.least = -child.most;
        }
        self.most = self.most.max(-child.least);
    }
}
