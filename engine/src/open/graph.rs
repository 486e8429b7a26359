use std::fmt::Debug;
use std::hash::Hash;

use crate::{Ending, Result};

/// A position packed for searching: one, two or four words, or any number of them.
pub trait Key: Clone + Eq + Ord + Hash + Debug + Send + Sync + 'static {}

impl Key for u64 {}
impl Key for [u64; 2] {}
impl Key for [u64; 4] {}
impl Key for Box<[u64]> {}

/// An open game as searches see it: packed positions, expanded many at a time.
pub trait Graph: Send + Sync + 'static {
    type Key: Key;

    fn shape(&self) -> Shape;

    /// For each position in turn, pushes its children (most promising first) and closes it, or ends it.
    fn expand(&self, positions: &[Self::Key], into: &mut Expansion<Self::Key>) -> Result<()>;
}

/// What the rules prove about a graph. The default claims nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// No position can recur.
    pub acyclic: bool,
    /// Endings carry scores.
    pub scored: bool,
}

/// A reusable buffer for the children of a batch of positions.
#[derive(Clone, Debug)]
pub struct Expansion<K> {
    children: Vec<K>,
    /// For each position, where its children stop.
    stops: Vec<u32>,
    /// One for each position that has no children.
    endings: Vec<Ending>,
}

impl<K> Default for Expansion<K> {
    fn default() -> Self {
        Expansion { children: Vec::new(), stops: Vec::new(), endings: Vec::new() }
    }
}

impl<K> Expansion<K> {
    /// Adds a child of the current position.
    #[inline]
    pub fn push(&mut self, child: K) {
        self.children.push(child);
    }

    /// Finishes the current position; `ending` is asked for only if it got no children.
    #[inline]
    pub fn close(&mut self, ending: impl FnOnce() -> Ending) {
        let stop = self.children.len() as u32;
        if self.stops.last().copied().unwrap_or(0) == stop {
            self.endings.push(ending());
        }
        self.stops.push(stop);
    }

    /// Empties the buffer and keeps its memory.
    pub fn clear(&mut self) {
        self.children.clear();
        self.stops.clear();
        self.endings.clear();
    }
}
