use std::fmt::{self, Debug};

use super::{Graph, MOVE_LIMIT, fault, too_large};
use crate::meter::{growth, reserve};
use crate::{BrokenPromise, Ending, Error, Next, Result, Unit, Watcher};

/// The children of a batch that stays in the cache. Smaller batches pay for more calls.
const BATCH_CHILDREN: usize = 2048;
/// How much larger a batch may be than the last, whose positions may have had unusually few moves.
const BATCH_GROWTH: usize = 4;

/// What follows a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook<'a, K> {
    /// One or more.
    Children(&'a [K]),
    /// Nothing: the game is over.
    Ended(&'a Ending),
}

/// A reusable buffer for the children of a batch of positions.
///
/// In a search it grows only within the watcher's limits. Past them it drops what it is given, and
/// the search fails when [`Graph::expand`] returns, or sooner if that calls [`Expansion::check`].
#[derive(Clone)]
pub struct Expansion<K> {
    pub(crate) children: Vec<K>,
    /// The places in `children` of those in which the same player moves again, in ascending order.
    again: Vec<u32>,
    /// For each position, where its children stop.
    stops: Vec<u32>,
    endings: Vec<(usize, Ending)>,
    watcher: Watcher,
    /// The memory that the search has in use besides.
    pub(crate) held: u64,
    /// The memory that the search will need for a child, this buffer's included.
    child_bytes: fn(&K) -> usize,
    refusal: Option<Error>,
}

impl<K> Default for Expansion<K> {
    fn default() -> Self {
        Expansion::watched(&Watcher::default(), |_| size_of::<K>())
    }
}

impl<K: Debug> Debug for Expansion<K> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(self.outlooks()).finish()
    }
}

impl<K> Expansion<K> {
    pub(crate) fn watched(watcher: &Watcher, child_bytes: fn(&K) -> usize) -> Self {
        Expansion {
            children: Vec::new(),
            again: Vec::new(),
            stops: Vec::new(),
            endings: Vec::new(),
            watcher: watcher.clone(),
            held: 0,
            child_bytes,
            refusal: None,
        }
    }

    /// Adds a child of the current position, in which the opponent moves.
    #[inline]
    pub fn push(&mut self, child: K) {
        if self.children.len() == self.children.capacity() {
            return self.grow_and_push(child);
        }
        self.children.push(child);
    }

    #[cold]
    fn grow_and_push(&mut self, child: K) {
        if self.grow(1, Some(&child)) {
            self.children.push(child);
        }
    }

    /// Adds a child of the current position, and says who moves in it.
    #[inline]
    pub fn push_then(&mut self, child: K, next: Next) {
        let place = self.children.len();
        self.push(child);
        if next == Next::Again {
            self.mark_again(place);
        }
    }

    /// Says that the same player moves again in the child at this place in [`Expansion::children`].
    /// It serves children that were added in bulk, and must be called in ascending order.
    #[inline]
    pub fn mark_again(&mut self, place: usize) {
        if self.refusal.is_none() {
            self.again.push(place as u32);
        }
    }

    /// Adds children of the current position, in which the opponent moves.
    #[inline]
    pub fn extend(&mut self, children: impl IntoIterator<Item = K>) {
        let children = children.into_iter();
        let spare = self.children.capacity() - self.children.len();
        if children.size_hint().1.is_some_and(|most| most <= spare) {
            return self.children.extend(children);
        }
        for child in children {
            self.push(child);
            if self.refusal.is_some() {
                return;
            }
        }
    }

    /// Fails if the search has to stop. Call it now and then in a position with very many moves.
    pub fn check(&self) -> Result<()> {
        self.refused()?;
        self.watcher.check()
    }

    /// Fails if children were dropped.
    #[inline]
    pub(crate) fn refused(&self) -> Result<()> {
        self.refusal.as_ref().map_or(Ok(()), |refusal| Err(refusal.clone()))
    }

    /// A watcher for a graph's own work on a position, such as a list of children to sort. It has
    /// the memory that the search leaves.
    pub fn own_watcher(&self) -> Watcher {
        self.watcher.clone().holding(self.held)
    }

    /// The watcher of the search.
    pub(crate) fn watcher(&self) -> &Watcher {
        &self.watcher
    }

    /// Whether there is room for `more` children, or can be.
    #[inline]
    fn has_room(&mut self, more: usize) -> bool {
        more <= self.children.capacity() - self.children.len() || self.grow(more, None)
    }

    #[cold]
    fn grow(&mut self, more: usize, sample: Option<&K>) -> bool {
        if self.refusal.is_none() {
            self.refusal = self.try_to_grow(more, sample).err();
        }
        self.refusal.is_none()
    }

    fn try_to_grow(&mut self, more: usize, sample: Option<&K>) -> Result<()> {
        let length = self.children.len();
        let more = more.max(growth(length));
        if length + more > u32::MAX as usize {
            return Err(too_large(Unit::Moves, MOVE_LIMIT));
        }
        // Small batches are left to the search's own checks, so that small games never stop.
        if length + more > BATCH_CHILDREN {
            let each = sample.or(self.children.last()).map_or(size_of::<K>(), self.child_bytes);
            self.watcher.fits(self.held + (length + more) as u64 * each as u64)?;
            self.watcher.check()?;
        }
        reserve(&mut self.children, more)
    }

    /// Adds the candidates marked `true` as children of the current position. It does not branch
    /// on the marks, which pays where children are cheap to make.
    #[inline]
    pub fn extend_if(&mut self, candidates: impl ExactSizeIterator<Item = (bool, K)>)
    where
        K: Copy + Default,
    {
        if !self.has_room(candidates.len()) {
            return;
        }
        let start = self.children.len();
        self.children.resize(start + candidates.len(), K::default());
        let (room, mut kept) = (&mut self.children[start..], 0);
        for (legal, child) in candidates {
            room[kept] = child;
            kept += usize::from(legal);
        }
        self.children.truncate(start + kept);
    }

    /// Closes a run of positions at once, given how many children each has. `children` must have
    /// at least that many in all, and `ending` takes a position's place in the run.
    #[inline]
    pub fn append(
        &mut self,
        counts: impl Iterator<Item = u32> + Clone,
        children: impl Iterator<Item = K>,
        ending: impl Fn(usize) -> Ending,
    ) {
        let (first, start) = (self.stops.len(), self.children.len());
        let mut stop = start as u32;
        self.stops.extend(counts.clone().map(|count| {
            stop += count;
            stop
        }));
        if self.has_room(stop as usize - start) {
            self.children.extend(children.take(stop as usize - start));
        }
        let ended = counts.enumerate().filter(|&(_, count)| count == 0);
        self.endings.extend(ended.map(|(at, _)| (first + at, ending(at))));
    }

    /// Finishes the current position; `ending` is asked for only if it got no children.
    #[inline]
    pub fn close(&mut self, ending: impl FnOnce() -> Ending) {
        let stop = self.children.len() as u32;
        if self.stops.last().copied().unwrap_or(0) == stop && self.refusal.is_none() {
            self.endings.push((self.stops.len(), ending()));
        }
        self.stops.push(stop);
    }

    /// Empties the buffer and keeps its memory.
    pub fn clear(&mut self) {
        self.children.clear();
        self.stops.clear();
        self.endings.clear();
        self.again.clear();
        self.refusal = None;
    }

    /// The children of all positions, one position after another.
    pub fn children(&self) -> &[K] {
        &self.children
    }

    /// Whether the same player moves again in any of the children.
    #[inline]
    pub fn has_extra_turns(&self) -> bool {
        !self.again.is_empty()
    }

    /// Who moves in each of [`Expansion::children`].
    #[inline]
    pub fn turns(&self) -> impl ExactSizeIterator<Item = Next> {
        let mut again = self.again.iter().peekable();
        (0..self.children.len() as u32).map(move |place| match again.next_if_eq(&&place) {
            Some(_) => Next::Again,
            None => Next::Opponent,
        })
    }

    /// The moves that making the batch took, with one for each position.
    #[inline]
    pub(crate) fn work(&self) -> usize {
        self.children.len() + self.stops.len()
    }

    /// How many children each closed position has.
    #[inline]
    pub fn counts(&self) -> impl ExactSizeIterator<Item = u32> {
        let mut start = 0;
        self.stops.iter().map(move |&stop| stop - std::mem::replace(&mut start, stop))
    }

    /// The closed positions that have no children, by their place, with their endings.
    pub fn endings(&self) -> &[(usize, Ending)] {
        &self.endings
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
                Outlook::Ended(&self.endings[ended - 1].1)
            } else {
                Outlook::Children(children)
            }
        })
    }

    /// Replaces the contents with what follows `positions`.
    #[inline]
    pub(crate) fn refill(&mut self, graph: &impl Graph<Key = K>, positions: &[K]) -> Result<()>
    where
        K: Debug,
    {
        self.clear();
        graph.expand(positions, self)?;
        if self.refusal.is_some() || self.stops.len() != positions.len() || self.has_extra_turns() {
            return self.validate(graph.extra_turns(), positions);
        }
        Ok(())
    }

    fn validate(&self, extra_turns: bool, positions: &[K]) -> Result<()>
    where
        K: Debug,
    {
        self.refused()?;
        let in_order = self.again.is_sorted_by(|one, other| one < other)
            && self.again.last().is_none_or(|&last| (last as usize) < self.children.len());
        let cause = if self.stops.len() != positions.len() {
            BrokenPromise::EachPositionClosed
        } else if !extra_turns {
            BrokenPromise::ExtraTurnsDeclared
        } else if !in_order {
            BrokenPromise::ExtraTurnsInOrder
        } else {
            return Ok(());
        };
        Err(fault(cause, &positions))
    }

    /// How many positions to expand next, so that a batch stays in the cache however many moves
    /// positions have.
    pub(crate) fn next_batch(&self) -> usize {
        let positions = self.stops.len();
        (BATCH_CHILDREN * positions / (self.work() + 1)).clamp(1, BATCH_GROWTH * positions + 1)
    }

    /// Puts later growth under another watcher.
    pub(crate) fn watch(&mut self, watcher: &Watcher) {
        self.watcher.clone_from(watcher);
    }
}
