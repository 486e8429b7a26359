//! The Grundy value of every reachable position of an impartial game: the least number that none
//! of its children is worth. The search is depth first, on a stack of its own.
//!
//! A value is 0 just where the player to move loses. That still holds if an ending that they win is
//! given a 1, so the same search tells who wins a misère game, though it has no Grundy values.

use std::sync::Arc;

use hashbrown::HashMap;

use super::graph::{Basis, Expansion, Graph, Key, KeySolver, Verdict, fault};
use crate::{BrokenPromise, Error, Meter, Obstacle, Progress, Result, Unit, Value, Watcher};

const UNSEEN: u32 = u32::MAX;
/// Stands for the value of a position while its children are searched.
const ON_LINE: u32 = u32::MAX - 1;
/// Positions between reports of progress. Fewer would report more often than anyone can read.
const REPORT_EVERY: u64 = 1 << 14;
/// A dense index is kept as an array if it is this short (16 MB), or has at most this many places
/// for each root. A longer one may be nearly empty.
const SHORT_INDEX: u64 = 1 << 22;
const PLACES_PER_ROOT: u64 = 16;
/// Following a move in a hash table costs about as much as this many in an array.
pub(super) const HASHED_MOVE: u64 = 16;

pub(super) struct GrundyValues<R: Graph> {
    graph: Arc<R>,
    values: Values<R::Key>,
    /// Every ending is a loss for the player to move.
    pub is_normal: bool,
}

enum Values<K> {
    Dense(Vec<u32>),
    /// By canonical key.
    Hashed(HashMap<K, u32>),
}

/// How far a search goes.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The moves in an array that it may follow. More is [`Error::TooLarge`].
    pub moves: u64,
    /// Whether it goes on past an ending that the player to move wins.
    pub misere: bool,
}

/// A position on the line being searched.
struct Frame<K> {
    position: K,
    /// Where its children start among those of the whole line.
    first_child: usize,
    /// How many of them have values.
    valued: usize,
}

struct Walk<'a, R: Graph> {
    found: GrundyValues<R>,
    reach: Reach,
    moves: u64,
    positions: u64,
    line: Vec<Frame<R::Key>>,
    children: Vec<R::Key>,
    /// The value of each child in `children` that has one.
    child_values: Vec<u32>,
    taken: Vec<bool>,
    expansion: Expansion<R::Key>,
    meter: Meter<'a>,
}

fn index(key: &impl Key) -> usize {
    key.number().unwrap_or(u64::MAX) as usize
}

impl<K: Key> Values<K> {
    fn get(&self, key: &K) -> u32 {
        match self {
            Values::Dense(values) => values.get(index(key)).copied().unwrap_or(UNSEEN),
            Values::Hashed(values) => values.get(key).copied().unwrap_or(UNSEEN),
        }
    }

    fn set(&mut self, key: K, value: u32, meter: &mut Meter) -> Result<()> {
        match self {
            Values::Dense(values) => match values.get_mut(index(&key)) {
                Some(own) => *own = value,
                None => return Err(fault(BrokenPromise::ReachableFromRoot, &key)),
            },
            Values::Hashed(values) => {
                if values.len() == values.capacity() {
                    // A table doubles, and keeps the old one while it does.
                    let old = values.allocation_size();
                    meter.hold(2 * old)?;
                    values.try_reserve(1).map_err(|_| Error::MemoryRefused)?;
                    meter.release(old);
                }
                let bytes = key.owned_bytes();
                if values.insert(key, value).is_none() {
                    meter.hold(bytes)?;
                }
            }
        }
        Ok(())
    }
}

/// The least number that is not among these values, unless one of them is not known yet.
#[inline]
fn least_missing(values: impl ExactSizeIterator<Item = u32>, taken: &mut Vec<bool>) -> Option<u32> {
    // The answer is at most their count, so all greater numbers can share one place.
    let (beyond, mut greatest) = (values.len() + 1, 0);
    taken.clear();
    taken.resize(beyond + 1, false);
    for value in values {
        greatest = greatest.max(value);
        taken[beyond.min(value as usize)] = true;
    }
    let least = taken.iter().position(|taken| !taken)?;
    (greatest < ON_LINE).then_some(least as u32)
}

impl<R: Graph> GrundyValues<R> {
    /// Values all that `roots` lead to. A cycle or a drawn ending is [`Error::Unsuited`].
    pub fn new(graph: Arc<R>, roots: &[R::Key], reach: Reach, watcher: &Watcher) -> Result<Self> {
        let mut meter = Meter::new(watcher);
        meter.be_cautious();
        meter.hold(roots.iter().map(Key::bytes).sum())?;
        // Every move lowers a dense index, so in ascending order most roots find their children done.
        let mut roots = roots.to_vec();
        roots.sort_by_key(Key::number);
        let longest = SHORT_INDEX.max(roots.len() as u64 * PLACES_PER_ROOT);
        let values = match roots.last().and_then(Key::number) {
            Some(highest) if graph.shape().dense && highest < longest => {
                meter.hold((highest as usize + 1) * size_of::<u32>())?;
                Values::Dense(vec![UNSEEN; highest as usize + 1])
            }
            _ => Values::Hashed(HashMap::new()),
        };
        let mut walk = Walk {
            found: GrundyValues { graph, values, is_normal: true },
            reach,
            moves: 0,
            positions: 0,
            line: Vec::new(),
            children: Vec::new(),
            child_values: Vec::new(),
            taken: Vec::new(),
            expansion: Expansion::watched(watcher, Key::bytes),
            meter,
        };
        for root in roots {
            let root = walk.found.canonical(root)?;
            if walk.found.values.get(&root) == UNSEEN {
                walk.enter(root)?;
                walk.finish_line()?;
            }
        }
        Ok(walk.found)
    }

    /// An array has a place for every image, and an image may have a higher index than any root.
    fn is_symmetric(&self) -> bool {
        matches!(self.values, Values::Hashed(_)) && self.graph.shape().symmetric
    }

    /// The value of a position that was reached.
    pub fn get(&self, position: R::Key) -> Result<u32> {
        let position = self.canonical(position)?;
        match self.values.get(&position) {
            UNSEEN => Err(fault(BrokenPromise::ReachableFromRoot, &position)),
            value => Ok(value),
        }
    }
}

impl<R: Graph> Walk<'_, R> {
    fn finish_line(&mut self) -> Result<()> {
        while let Some(frame) = self.line.last_mut() {
            let Some(child) = self.children.get(frame.first_child + frame.valued) else {
                self.leave()?;
                continue;
            };
            match self.found.values.get(child) {
                UNSEEN => self.enter(child.clone())?,
                ON_LINE => return Err(Error::Unsuited(Obstacle::Endless)),
                value => {
                    frame.valued += 1;
                    self.meter.push(&mut self.child_values, value)?;
                    self.meter.spend(1)?;
                }
            }
        }
        Ok(())
    }

    /// Counts the position that has just been expanded.
    fn count(&mut self) -> Result<()> {
        let cost = if let Values::Dense(_) = self.found.values { 1 } else { HASHED_MOVE };
        self.moves += self.expansion.work() as u64 * cost;
        if self.moves > self.reach.moves {
            return Err(Error::TooLarge { unit: Unit::Moves, size: None, limit: self.reach.moves });
        }
        self.positions += 1;
        if self.positions.is_multiple_of(REPORT_EVERY) {
            let progress =
                Progress::Count { unit: Unit::Positions, done: self.positions, total: None };
            self.expansion.watcher().report(progress);
        }
        self.meter.spend(self.expansion.work())
    }

    fn enter(&mut self, position: R::Key) -> Result<()> {
        self.expansion.held = self.meter.held();
        self.expansion.refill(&*self.found.graph, std::slice::from_ref(&position))?;
        self.count()?;
        let Walk { found, expansion, meter, .. } = self;
        let known = match (expansion.endings(), &found.values) {
            ([(_, ending)], _) if ending.value == Value::Loss => Some(0),
            ([(_, ending)], _) if ending.value == Value::Win && self.reach.misere => {
                found.is_normal = false;
                Some(1)
            }
            ([_, ..], _) => return Err(Error::Unsuited(Obstacle::NotNormalPlay)),
            ([], Values::Dense(values)) => {
                let value = |child| values.get(index(child)).copied().unwrap_or(UNSEEN);
                least_missing(expansion.children.iter().map(value), &mut self.taken)
            }
            ([], Values::Hashed(_)) => None,
        };
        if let Some(value) = known {
            return found.values.set(position, value, meter);
        }
        if found.is_symmetric() {
            found.graph.canonize(&mut expansion.children)?;
        }
        let first_child = self.children.len();
        for child in expansion.children.drain(..) {
            meter.hold(child.owned_bytes())?;
            meter.push(&mut self.children, child)?;
        }
        found.values.set(position.clone(), ON_LINE, meter)?;
        meter.push(&mut self.line, Frame { position, first_child, valued: 0 })
    }

    fn leave(&mut self) -> Result<()> {
        let Some(Frame { position, first_child, valued }) = self.line.pop() else { return Ok(()) };
        let values = self.child_values.drain(self.child_values.len() - valued..);
        let value = least_missing(values, &mut self.taken).expect("every child has its value");
        let children = self.children.drain(first_child..);
        self.meter.release(children.map(|child| child.owned_bytes()).sum());
        self.found.values.set(position, value, &mut self.meter)
    }
}

/// The value to the player to move of a position with this number.
pub(super) fn value_of(number: u32) -> Value {
    if number == 0 { Value::Loss } else { Value::Win }
}

impl<R: Graph> KeySolver<R::Key> for GrundyValues<R> {
    fn basis(&self) -> Basis {
        Basis::Grundy
    }

    fn verdict(&self, position: R::Key, _: &Watcher) -> Result<Verdict> {
        let number = self.get(position)?;
        Ok(Verdict { grundy: self.is_normal.then_some(number.into()), ..value_of(number).into() })
    }

    fn canonical(&self, mut position: R::Key) -> Result<R::Key> {
        if self.is_symmetric() {
            self.graph.canonize(std::slice::from_mut(&mut position))?;
        }
        Ok(position)
    }
}
