use super::{Grid, Key};
use crate::{Ending, Result};

/// An open game as searches see it: packed positions, expanded many at a time.
///
/// A key must hold all that decides the rest of the game, with whose turn it is if the players'
/// moves differ. Only [`Graph::shape`] and [`Graph::expand`] are needed; the rest buys speed.
/// Searches trust what a graph declares, so compare a new one with [`super::Reference`].
pub trait Graph: Send + Sync + 'static {
    type Key: Key;

    fn shape(&self) -> Shape;

    /// For each position in turn, pushes its children and closes it. Minimax tries children in
    /// this order unless [`Graph::estimate`] gives another. Only reachable positions are passed.
    fn expand(&self, positions: &[Self::Key], into: &mut Expansion<Self::Key>) -> Result<()>;

    /// Under [`Shape::symmetric`], replaces each position with the one that stands for all its images.
    fn canonize(&self, _positions: &mut [Self::Key]) -> Result<()> {
        Ok(())
    }

    /// Under [`Shape::symmetric`], sets each count to the number of different images that the
    /// position has, itself included. The census needs it.
    fn count_images(&self, _positions: &[Self::Key], _counts: &mut [u64]) -> Result<()> {
        Ok(())
    }

    /// Tells minimax what can be seen of each position without search. Every estimate arrives as
    /// [`Estimate::UNKNOWN`], and some of the positions may have ended.
    fn estimate(&self, _positions: &[Self::Key], _estimates: &mut [Estimate]) -> Result<()> {
        Ok(())
    }

    /// The grid that has just these keys, moves and endings, if there is one. Backward induction
    /// then works on whole rows. A [`Grid`] is itself a graph, so most games pass it as theirs.
    fn grid(&self) -> Option<&Grid> {
        None
    }
}

/// What the rules prove about a graph. The default claims nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// No position can recur. Without it `auto` never picks minimax, and minimax is slower.
    pub acyclic: bool,
    /// Endings carry scores.
    pub scored: bool,
    /// All ways from one position to another are equally long, as when each move adds a piece.
    /// Backward induction then looks for repeats within one layer only. It implies `acyclic`.
    pub layered: bool,
    /// Keys are a dense index: each is a `u64`, every move leads to a smaller one, and a fair share
    /// of the numbers below a key can be reached from it. Backward induction then stores neither
    /// keys nor moves. It implies `acyclic`.
    pub dense: bool,
    /// A group of symmetries preserves moves and endings, and [`Graph::canonize`] and
    /// [`Graph::count_images`] describe it.
    pub symmetric: bool,
}

impl Shape {
    pub(super) fn always_ends(self) -> bool {
        self.acyclic || self.layered || self.dense
    }
}

/// What can be seen of a position without search, for the player to move there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Estimate {
    /// A proven lower bound on the [`Ending::margin`] under best play: 1 is a sure win.
    pub least: i64,
    /// A proven upper bound: -1 is a sure loss.
    pub most: i64,
    /// A guess at how well that player stands. Moves to the lowest are tried first.
    pub promise: i64,
}

impl Estimate {
    pub const UNKNOWN: Estimate = Estimate { least: -i64::MAX, most: i64::MAX, promise: 0 };
}

/// What follows a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook<'a, K> {
    /// One or more.
    Children(&'a [K]),
    Ended(&'a Ending),
}

/// A reusable buffer for the children of a batch of positions.
#[derive(Clone, Debug)]
pub struct Expansion<K> {
    pub(super) children: Vec<K>,
    /// For each position, where its children stop.
    pub(super) stops: Vec<u32>,
    /// One for each position that has no children.
    pub(super) endings: Vec<Ending>,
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

    /// Adds children of the current position.
    #[inline]
    pub fn extend(&mut self, children: impl IntoIterator<Item = K>) {
        self.children.extend(children);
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

    /// What follows each closed position, in order.
    #[inline]
    pub fn outlooks(&self) -> impl Iterator<Item = Outlook<'_, K>> {
        let (mut start, mut ended) = (0, 0);
        self.stops.iter().map(move |&stop| {
            let children = &self.children[start..stop as usize];
            start = stop as usize;
            if children.is_empty() {
                ended += 1;
                Outlook::Ended(&self.endings[ended - 1])
            } else {
                Outlook::Children(children)
            }
        })
    }

    /// Replaces the contents with what follows `positions`.
    #[inline]
    pub(super) fn refill(&mut self, graph: &impl Graph<Key = K>, positions: &[K]) -> Result<()> {
        self.clear();
        graph.expand(positions, self)?;
        assert_eq!(self.stops.len(), positions.len(), "a graph closes each position once");
        Ok(())
    }

    /// How many positions to expand next, so that a batch stays in the cache however many moves
    /// positions have.
    pub(super) fn next_batch(&self) -> usize {
        const CHILDREN: usize = 2048;
        let positions = self.stops.len();
        (CHILDREN * positions / (self.children.len() + positions + 1)).clamp(1, 4 * positions + 1)
    }
}
