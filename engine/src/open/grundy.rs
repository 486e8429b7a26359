//! The Grundy value of every reachable position of an impartial game: the least number that none
//! of its children is worth. The search is depth first, on a stack of its own.

use std::sync::Arc;

use hashbrown::HashMap;

use super::graph::{Basis, Expansion, Graph, Key, KeySolver, Verdict, fault};
use crate::{BrokenPromise, Error, Meter, Obstacle, Progress, Result, Unit, Value, Watcher};

/// Stands for the value of a position while its children are searched.
const ON_LINE: u32 = u32::MAX;
/// Positions between reports of progress. Fewer would report more often than anyone can read.
const REPORT_EVERY: usize = 1 << 14;

pub(super) struct GrundyValues<R: Graph> {
    graph: Arc<R>,
    /// By canonical key.
    values: HashMap<R::Key, u32>,
}

/// A position on the line being searched.
struct Frame<K> {
    position: K,
    /// Where its children start among those of the whole line.
    first_child: usize,
    /// How many of them have values.
    valued: usize,
}

struct Search<'a, R: Graph> {
    found: GrundyValues<R>,
    line: Vec<Frame<R::Key>>,
    children: Vec<R::Key>,
    /// The value of each child in `children` that has one.
    child_values: Vec<u32>,
    expansion: Expansion<R::Key>,
    meter: Meter<'a>,
}

impl<R: Graph> GrundyValues<R> {
    pub fn new(graph: Arc<R>, root: R::Key, watcher: &Watcher) -> Result<Self> {
        let found = GrundyValues { graph, values: HashMap::new() };
        let root = found.canonical(root)?;
        let mut search = Search {
            found,
            line: Vec::new(),
            children: Vec::new(),
            child_values: Vec::new(),
            expansion: Expansion::watched(watcher, Key::bytes),
            meter: Meter::new(watcher),
        };
        search.meter.be_cautious();
        search.enter(root)?;
        while let Some(frame) = search.line.last_mut() {
            let Some(child) = search.children.get(frame.first_child + frame.valued) else {
                search.leave();
                continue;
            };
            match search.found.values.get(child) {
                None => search.enter(child.clone())?,
                Some(&ON_LINE) => return Err(Error::Unsuited(Obstacle::Endless)),
                Some(&value) => {
                    frame.valued += 1;
                    search.meter.push(&mut search.child_values, value)?;
                    search.meter.spend(1)?;
                }
            }
        }
        Ok(search.found)
    }
}

impl<R: Graph> Search<'_, R> {
    fn enter(&mut self, position: R::Key) -> Result<()> {
        let Search { found, expansion, meter, .. } = self;
        expansion.held = meter.held();
        expansion.refill(&*found.graph, std::slice::from_ref(&position))?;
        if expansion.endings().iter().any(|(_, ending)| ending.value != Value::Loss) {
            return Err(Error::Unsuited(Obstacle::NotNormalPlay));
        }
        if found.graph.shape().symmetric {
            found.graph.canonize(&mut expansion.children)?;
        }
        meter.spend(expansion.work())?;
        let first_child = self.children.len();
        for child in expansion.children.drain(..) {
            meter.hold(owned_bytes(&child))?;
            meter.push(&mut self.children, child)?;
        }

        if found.values.len() == found.values.capacity() {
            // A table doubles, and keeps the old one while it does.
            let old = found.values.allocation_size();
            meter.hold(2 * old)?;
            found.values.reserve(1);
            meter.release(old);
        }
        meter.hold(owned_bytes(&position))?;
        found.values.insert(position.clone(), ON_LINE);
        if found.values.len().is_multiple_of(REPORT_EVERY) {
            let done = found.values.len() as u64;
            expansion.watcher().report(Progress::Count {
                unit: Unit::Positions,
                done,
                total: None,
            });
        }
        meter.push(&mut self.line, Frame { position, first_child, valued: 0 })
    }

    fn leave(&mut self) {
        let Frame { position, first_child, valued } = self.line.pop().expect("it is not empty");
        let first_value = self.child_values.len() - valued;
        let values = &mut self.child_values[first_value..];
        values.sort_unstable();
        let least_missing = values.iter().fold(0, |next, &value| next + u32::from(value == next));
        self.child_values.truncate(first_value);
        self.meter
            .release(self.children.drain(first_child..).map(|child| owned_bytes(&child)).sum());
        self.found.values.insert(position, least_missing);
    }
}

fn owned_bytes<K: Key>(key: &K) -> usize {
    key.bytes() - size_of::<K>()
}

impl<R: Graph> KeySolver<R::Key> for GrundyValues<R> {
    fn basis(&self) -> Basis {
        Basis::Grundy
    }

    fn verdict(&self, position: R::Key, _: &Watcher) -> Result<Verdict> {
        let position = self.canonical(position)?;
        let Some(&grundy) = self.values.get(&position) else {
            return Err(fault(BrokenPromise::ReachableFromRoot, &position));
        };
        let value = if grundy == 0 { Value::Loss } else { Value::Win };
        Ok(Verdict { grundy: Some(grundy.into()), ..value.into() })
    }

    fn canonical(&self, mut position: R::Key) -> Result<R::Key> {
        if self.graph.shape().symmetric {
            self.graph.canonize(std::slice::from_mut(&mut position))?;
        }
        Ok(position)
    }
}
