//! The search itself, on a stack of its own.

use std::sync::Arc;

use hashbrown::HashSet;

use super::table::{Bounds, Question, Table};
use crate::meter::{Countdown, growth, reserve};
use crate::open::graph::{Estimate, Expansion, Graph, Key, Shape, fault};
use crate::{BrokenPromise, Ending, Error, Next, Obstacle, Progress, Result, Unit, Watcher};

/// A proof that took fewer moves than this is cheaper to repeat than to keep. Most are, and a
/// table without them stays in the cache far longer.
const WORTH_KEEPING: u64 = 12;

/// How many eighths of the memory a table may take. More would forget later, and leave less for a
/// long or wide line, which cannot forget.
const TABLE_EIGHTHS: u64 = 7;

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
    /// Who moves in the child that is being searched.
    next: Next,
}

struct Waiting<K> {
    position: K,
    known: Bounds,
    order: Order,
}

/// Moves are tried from the lowest of these. It is the child's promise; in a game with extra turns
/// that is doubled and the lowest bit says who moves, since a field for it would slow every game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Order(i64);

impl Order {
    #[inline]
    fn new(promise: i64, next: Next, extra_turns: bool) -> Order {
        let doubled = promise.clamp(-i64::MAX / 2, i64::MAX / 2) * 2;
        Order(match next {
            _ if !extra_turns => promise,
            Next::Opponent => doubled,
            Next::Again => -doubled - 1,
        })
    }

    #[inline]
    fn next(self, extra_turns: bool) -> Next {
        if extra_turns && self.0 & 1 == 1 { Next::Again } else { Next::Opponent }
    }
}

/// The goal of the player who moves next that decides whether a move reaches `goal`.
#[inline]
fn goal_after(goal: i64, next: Next) -> i64 {
    match next {
        Next::Opponent => 1i64.saturating_sub(goal),
        Next::Again => goal,
    }
}

/// The memory for a child: in the expansion, with an estimate, waiting, and while it is sorted.
fn child_bytes<K: Key>(child: &K) -> usize {
    child.bytes() + size_of::<Estimate>() + 2 * size_of::<Waiting<K>>()
}

/// All its methods take canonical keys.
pub(super) struct Prover<R: Graph> {
    graph: Arc<R>,
    pub shape: Shape,
    /// What holds for every position.
    widest: Bounds,
    /// What is proved, where the game always ends.
    table: Table<R::Key>,
    /// What is proved, where cycles are not ruled out. An answer serves its own question alone, so
    /// that it spares just the search that gave it, and earlier queries cannot hide a cycle.
    answers: Table<Question<R::Key>>,
    line: Vec<Frame<R::Key>>,
    /// The questions of `line`, where cycles are not ruled out.
    on_line: HashSet<Question<R::Key>>,
    /// The untried children of the whole line, with the next to try on top.
    waiting: Vec<Waiting<R::Key>>,
    expansion: Expansion<R::Key>,
    estimates: Vec<Estimate>,
    /// Who moves in each child, in a game with extra turns.
    turns: Vec<Next>,
    searched: u64,
    /// How many moves have been generated.
    moves: u64,
    countdown: Countdown,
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
            answers: Table::new(),
            line: Vec::new(),
            on_line: HashSet::new(),
            waiting: Vec::new(),
            expansion: Expansion::watched(&Watcher::default(), child_bytes),
            estimates: Vec::new(),
            turns: Vec::new(),
            searched: 0,
            moves: 0,
            countdown: Countdown::cautious(),
        }
    }

    pub fn canonical(&self, mut position: R::Key) -> Result<R::Key> {
        if self.shape.symmetric {
            self.graph.canonize(std::slice::from_mut(&mut position))?;
        }
        Ok(position)
    }

    /// Starts a query under this watcher.
    pub fn watch(&mut self, watcher: &Watcher) {
        self.expansion.watch(watcher);
        let room = watcher.memory_limit() / 8 * TABLE_EIGHTHS;
        self.table.limit_to(room);
        self.answers.limit_to(room);
    }

    /// How the game ended, or else `None` with the children in `expansion`.
    #[inline(always)]
    pub fn ending(&mut self, position: &R::Key) -> Result<Option<Ending>> {
        self.expansion.refill(&*self.graph, std::slice::from_ref(position))?;
        if self.countdown.is_due_after(self.expansion.work()) {
            self.check_limits(position)?;
        }
        Ok(self.expansion.endings().first().map(|&(_, ending)| ending))
    }

    /// The remoteness of a position with this margin if it is 0 or 1, and otherwise 2.
    pub fn near_end(&mut self, position: &R::Key, margin: i64) -> Result<i64> {
        if self.ending(position)?.is_some() {
            return Ok(0);
        }
        if margin > 0 {
            let turns: Vec<Next> = self.expansion.turns().collect();
            for (child, next) in std::mem::take(&mut self.expansion.children).iter().zip(turns) {
                if self.ending(child)?.is_some_and(|ending| next.margin(ending.margin()) == margin)
                {
                    return Ok(1);
                }
            }
        }
        Ok(2)
    }

    /// The margin under best play.
    pub fn margin(&mut self, position: &R::Key) -> Result<i64> {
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
            known = known.meet(self.prove(position, goal)?);
        }
        Ok(known.least)
    }

    /// Whether the maker of a move to `child` ends at least `goal` ahead.
    pub fn reaches(&mut self, child: &R::Key, next: Next, goal: i64) -> Result<bool> {
        Ok(self.prove(child, goal_after(goal, next))?.before(next).least >= goal)
    }

    /// The first move, in the order of search, that keeps the position's `margin`. Where cycles are
    /// not ruled out that order is fixed, so this move's proof is a part of the position's, and a
    /// winner who always makes it cannot go round in a circle.
    pub fn proving_move(&mut self, position: &R::Key, margin: i64) -> Result<(R::Key, Next)> {
        self.ending(position)?;
        self.assess()?;
        let turns: Vec<Next> = self.expansion.turns().collect();
        let moves = self.expansion.children.drain(..).zip(turns);
        let mut moves: Vec<_> =
            self.estimates.iter().map(|estimate| estimate.promise).zip(moves).collect();
        moves.sort_by_key(|&(promise, (_, next))| {
            Order::new(promise, next, self.graph.extra_turns())
        });
        for (_, (child, next)) in moves {
            if self.reaches(&child, next, margin)? {
                return Ok((child, next));
            }
        }
        Err(fault(BrokenPromise::BoundsAreAchieved, position))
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
    fn prove(&mut self, root: &R::Key, goal: i64) -> Result<Bounds> {
        self.line.clear();
        self.on_line.clear();
        self.waiting.clear();
        let mut answer = self.enter(root.clone(), self.widest, goal)?;
        while let Some(frame) = self.line.last_mut() {
            if let Some(child) = answer {
                frame.note(child.before(frame.next));
            }
            answer = if frame.known.least < frame.goal && self.waiting.len() > frame.floor {
                let child = self.waiting.pop().expect("it is not empty");
                frame.next = child.order.next(self.graph.extra_turns());
                let goal = goal_after(frame.goal, frame.next);
                self.enter(child.position, child.known, goal)?
            } else {
                Some(self.leave())
            };
        }
        Ok(answer.expect("the root has been left"))
    }

    /// Answers at once, or puts the position on the line and its children in waiting.
    #[inline]
    fn enter(&mut self, position: R::Key, known: Bounds, goal: i64) -> Result<Option<Bounds>> {
        let always_ends = self.shape.always_ends();
        let question = Question { position, goal };
        let proved = if always_ends {
            self.table.get(&question.position)
        } else {
            self.answers.get(&question)
        };
        let known = proved.map_or(known, |proved| proved.meet(known));
        if known.decide(goal) {
            return Ok(Some(known));
        }
        if let Some(ending) = self.ending(&question.position)? {
            let margin = ending.margin().clamp(self.widest.least, self.widest.most);
            return Ok(Some(Bounds { least: margin, most: margin }));
        }
        if !always_ends && !self.on_line.insert(question.clone()) {
            return Err(Error::Unsuited(Obstacle::Cycles));
        }
        self.assess()?;
        self.searched += 1;
        let entered_at = self.moves;
        self.moves += self.estimates.len() as u64;

        let (position, floor) = (question.position, self.waiting.len());
        let (most, next) = (self.widest.least, Next::Opponent);
        let mut frame = Frame { position, goal, known, most, floor, entered_at, next };
        if self.waiting.capacity() - floor < self.estimates.len() {
            self.grow_waiting()?;
        }
        if self.graph.extra_turns() {
            self.turns.clear();
            self.turns.extend(self.expansion.turns());
            self.queue_children::<true>(&mut frame);
        } else {
            self.queue_children::<false>(&mut frame);
        }
        if frame.known.least < goal {
            self.waiting[floor..].sort_by_key(|child| std::cmp::Reverse(child.order));
        }
        self.line.push(frame);
        Ok(None)
    }

    /// Puts the children that need a search in waiting, the first on top.
    #[inline(always)]
    fn queue_children<const EXTRA_TURNS: bool>(&mut self, frame: &mut Frame<R::Key>) {
        let always_ends = self.shape.always_ends();
        let children = self.expansion.children.drain(..).zip(&self.estimates);
        for (place, (position, estimate)) in children.enumerate().rev() {
            let Estimate { least, most, promise } = *estimate;
            let next = if EXTRA_TURNS { self.turns[place] } else { Next::Opponent };
            let mut known = self.widest;
            // A child that is already decided needs no search, and may spare its siblings theirs.
            // That changes which move proves a win, so it is done only where any win is progress.
            if always_ends {
                let goal = goal_after(frame.goal, next);
                known = known.meet(Bounds { least, most });
                if !known.decide(goal) {
                    known = self.table.get(&position).map_or(known, |proved| proved.meet(known));
                }
                if known.decide(goal) {
                    frame.note(known.before(next));
                    if frame.known.least >= frame.goal {
                        break;
                    }
                    continue;
                }
            }
            self.waiting.push(Waiting {
                position,
                known,
                order: Order::new(promise, next, EXTRA_TURNS),
            });
        }
    }

    /// Takes the last position off the line, once a child has reached its goal or none is left.
    #[inline]
    fn leave(&mut self) -> Bounds {
        let Frame { position, goal, mut known, most, floor, entered_at, .. } =
            self.line.pop().expect("the line is not empty");
        self.waiting.truncate(floor);
        if known.least < goal {
            known.most = known.most.min(most);
        }
        let worth_keeping = self.moves - entered_at >= WORTH_KEEPING || self.line.is_empty();
        if !self.shape.always_ends() {
            let question = Question { position, goal };
            self.on_line.remove(&question);
            if worth_keeping {
                self.answers.set(question, known);
            }
        } else if worth_keeping {
            self.table.set(position, known);
        }
        known
    }

    #[cold]
    fn grow_waiting(&mut self) -> Result<()> {
        let more = self.estimates.len().max(growth(self.waiting.len()));
        let bytes = more * size_of::<Waiting<R::Key>>() + self.children_bytes();
        self.expansion.watcher().fits(self.expansion.held + bytes as u64)?;
        reserve(&mut self.waiting, more)
    }

    fn children_bytes(&self) -> usize {
        let children = &self.expansion.children;
        children.last().map_or(0, child_bytes) * children.len()
    }

    /// `position` is the one just expanded, whose children are about to join the stack.
    #[cold]
    fn check_limits(&mut self, position: &R::Key) -> Result<()> {
        let elsewhere = position.owned_bytes();
        // Each position on the line may get a place in a table, which has as much room to spare.
        let frame = size_of::<Frame<R::Key>>() + 2 * size_of::<(Question<R::Key>, Bounds)>();
        let stacks = self.line.len() * (frame + elsewhere)
            + self.waiting.capacity() * size_of::<Waiting<R::Key>>()
            + self.waiting.len() * elsewhere
            + self.on_line.allocation_size()
            + self.on_line.len() * elsewhere;
        let table =
            if self.shape.always_ends() { self.table.bytes() } else { self.answers.bytes() };
        self.expansion.held = table + stacks as u64;
        let watcher = self.expansion.watcher();
        watcher.fits(self.expansion.held + self.children_bytes() as u64)?;
        watcher.report(Progress::Count { unit: Unit::Positions, done: self.searched, total: None });
        watcher.check()
    }
}

impl<K> Frame<K> {
    /// Takes in what is proved of one move.
    #[inline]
    fn note(&mut self, worth: Bounds) {
        if worth.least >= self.goal {
            self.known.least = worth.least;
        }
        self.most = self.most.max(worth.most);
    }
}
