use super::plain::fault;
use super::{Graph, Open};
use crate::{Ending, Result};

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
    pub(super) endings: Vec<(usize, Ending)>,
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

    /// Adds the candidates marked `true` as children of the current position. It does not branch
    /// on the marks, which pays where children are cheap to make.
    #[inline]
    pub fn extend_if(&mut self, candidates: impl ExactSizeIterator<Item = (bool, K)>)
    where
        K: Copy + Default,
    {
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
        self.children.extend(children.take(stop as usize - start));
        let ended = counts.enumerate().filter(|&(_, count)| count == 0);
        self.endings.extend(ended.map(|(at, _)| (first + at, ending(at))));
    }

    /// Finishes the current position; `ending` is asked for only if it got no children.
    #[inline]
    pub fn close(&mut self, ending: impl FnOnce() -> Ending) {
        let stop = self.children.len() as u32;
        if self.stops.last().copied().unwrap_or(0) == stop {
            self.endings.push((self.stops.len(), ending()));
        }
        self.stops.push(stop);
    }

    /// Empties the buffer and keeps its memory.
    pub fn clear(&mut self) {
        self.children.clear();
        self.stops.clear();
        self.endings.clear();
    }

    /// Closes `position` with the moves or the ending that `game` gives it. `moves` is scratch space.
    pub fn follow<G: Open>(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &mut Vec<G::Move>,
        pack: impl Fn(G::Position) -> K,
    ) -> Result<()> {
        let ending = game.ending(position)?;
        moves.clear();
        game.moves(position, moves)?;
        if ending.is_some() != moves.is_empty() {
            return Err(fault("a position must have either moves or an ending", position));
        }
        if ending.is_some_and(|ending| ending.score.is_some() != game.scored()) {
            return Err(fault(
                "endings must have scores just when `Open::scored` is true",
                position,
            ));
        }
        for chosen in &*moves {
            self.push(pack(game.play(position, chosen, &())?));
        }
        self.close(|| ending.expect("there were no moves"));
        Ok(())
    }

    /// The children of all positions, one position after another.
    pub fn children(&self) -> &[K] {
        &self.children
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
