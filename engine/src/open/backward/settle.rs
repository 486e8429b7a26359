//! Fills in the worths of an explored graph, from its links alone.
//!
//! If every move led to the next layer, the layers are settled last to first on all threads.
//! Otherwise a depth-first walk settles each position after its children. Only if that walk meets
//! a cycle are the links turned around, to spread wins and losses back from the endings.

use rayon::prelude::*;

use super::positions::SHARDS;
use super::worth::Worth;
use crate::meter::{Countdown, STRETCH, reserve};
use crate::{Ending, Meter, Next, Result, Watcher};

/// The shard in which a finished game finds its one link.
pub(super) const ENDINGS: usize = SHARDS;
/// The most layers whose bounds are worth keeping.
pub(super) const LAYER_LIMIT: usize = 4096;
/// A layer with fewer links than this is settled sooner than it is shared among threads.
const SHARING_PAYS: usize = 1 << 14;
/// The same for the positions that one thread fills in with a constant.
const SHARING_A_FILL_PAYS: usize = 1 << 16;

/// A move: the shard and number of its child, and whether it is the last of its position.
/// In a game with extra turns, the number gives up its highest bit to say who moves next.
#[derive(Clone, Copy)]
pub(super) struct Link(u32);

impl Link {
    const LAST: u32 = 1 << 6;
    const NUMBER_SHIFT: u32 = 7;
    const AGAIN: u32 = 1 << 31;

    /// How many positions a shard may have.
    pub fn numbers(extra_turns: bool) -> usize {
        1 << (u32::BITS - Link::NUMBER_SHIFT - u32::from(extra_turns))
    }

    #[inline]
    pub fn new(shard: usize, number: u32) -> Link {
        Link(number << Link::NUMBER_SHIFT | shard as u32)
    }

    #[inline]
    pub fn add_number(&mut self, number: u32) {
        self.0 |= number << Link::NUMBER_SHIFT;
    }

    #[inline]
    pub fn close(&mut self) {
        self.0 |= Link::LAST;
    }

    #[inline]
    pub fn mark_again(&mut self) {
        self.0 |= Link::AGAIN;
    }

    #[inline]
    pub fn shard(self) -> usize {
        (self.0 % Link::LAST) as usize
    }

    #[inline]
    fn is_last(self) -> bool {
        self.0 & Link::LAST != 0
    }
}

/// Where a layer starts in a shard.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub positions: usize,
    pub links: usize,
}

/// The moves of an explored graph. Its nodes are the positions, shard after shard, then the endings.
pub(super) struct Links {
    shards: Vec<Vec<Link>>,
    /// The first node of each shard, and of the endings.
    firsts: [usize; SHARDS + 1],
    endings: Vec<Ending>,
    /// Where each layer starts and the last one stops, if every move leads to the next layer.
    pub layers: Option<Vec<[Mark; SHARDS]>>,
    extra_turns: bool,
}

impl Links {
    /// `shards` gives the number of positions in each shard, and their links.
    pub fn new(
        shards: impl Iterator<Item = (usize, Vec<Link>)>,
        endings: Vec<Ending>,
        layers: Option<Vec<[Mark; SHARDS]>>,
        extra_turns: bool,
    ) -> Links {
        let (sizes, shards): (Vec<_>, _) = shards.unzip();
        let firsts = std::array::from_fn(|at| sizes[..at].iter().sum());
        Links { shards, firsts, endings, layers, extra_turns }
    }

    /// The worth of each node. `held` is the memory in use besides.
    pub fn settle<S: Worth>(self, held: u64, watcher: &Watcher) -> Result<Vec<S>> {
        if self.extra_turns {
            Settler::<true>(self).settle(held, watcher)
        } else {
            Settler::<false>(self).settle(held, watcher)
        }
    }
}

/// Links with the meaning of their highest bit fixed, so that a game without extra turns never
/// looks for one.
struct Settler<const EXTRA_TURNS: bool>(Links);

impl<const EXTRA_TURNS: bool> Settler<EXTRA_TURNS> {
    fn settle<S: Worth>(self, held: u64, watcher: &Watcher) -> Result<Vec<S>> {
        let positions = self.0.firsts[ENDINGS];
        let links: usize = self.0.shards.iter().map(Vec::len).sum();
        let held = held + (links * size_of::<Link>() + positions * size_of::<S>()) as u64;
        watcher.fits(held)?;
        let mut worths = Vec::new();
        reserve(&mut worths, positions + self.0.endings.len())?;
        worths.par_extend(
            rayon::iter::repeat_n(S::UNSET, positions).with_min_len(SHARING_A_FILL_PAYS),
        );
        worths.extend(self.0.endings.iter().map(S::beyond));

        if let Some(layers) = &self.0.layers {
            self.by_layers(layers, &mut worths, watcher)?;
            return Ok(worths);
        }
        let held = held + (positions * size_of::<&[Link]>()) as u64;
        watcher.fits(held)?;
        let mut moves = Vec::new();
        reserve(&mut moves, positions)?;
        for links in &self.0.shards {
            moves.extend(links.split_inclusive(|link| link.is_last()));
            watcher.check()?;
        }
        if !self.depth_first(&moves, &mut worths, held, watcher)? {
            // Each link is turned around. A node has its parents' start, a count and a place in the queue.
            let node_bytes = size_of::<usize>() + 2 * size_of::<u32>();
            watcher.fits(held + (links * size_of::<u32>() + worths.len() * node_bytes) as u64)?;
            worths[..positions].fill(S::ENDLESS);
            self.spread(&moves, &mut worths, watcher)?;
        }
        Ok(worths)
    }

    #[inline]
    fn node(&self, link: Link) -> usize {
        let bits = if EXTRA_TURNS { link.0 & !Link::AGAIN } else { link.0 };
        self.0.firsts[link.shard()] + (bits >> Link::NUMBER_SHIFT) as usize
    }

    /// Who moves next, going by a link or by a parent that [`Settler::reversed`] gave.
    #[inline]
    fn next(bits: u32) -> Next {
        if EXTRA_TURNS && bits & Link::AGAIN != 0 { Next::Again } else { Next::Opponent }
    }

    /// What a move is worth to its maker.
    #[inline]
    fn worth<S: Worth>(&self, link: Link, worths: &[S]) -> S {
        worths[self.node(link)].of_move(Self::next(link.0))
    }

    #[inline]
    fn induce<S: Worth>(&self, links: &[Link], worths: &[S]) -> S {
        links.iter().map(|&link| self.worth(link, worths)).fold(S::UNSET, S::max).parent()
    }

    fn by_layers<S: Worth>(
        &self,
        layers: &[[Mark; SHARDS]],
        worths: &mut [S],
        watcher: &Watcher,
    ) -> Result<()> {
        let mut meter = Meter::new(watcher);
        let mut settled = vec![Vec::new(); SHARDS];
        for [starts, stops] in layers.array_windows().rev() {
            let links = |at: usize| &self.0.shards[at][starts[at].links..stops[at].links];
            let width = (0..SHARDS).map(|at| links(at).len()).sum();
            meter.spend(width)?;
            let narrow = width < SHARING_PAYS;
            let shards = settled.par_iter_mut().with_min_len(if narrow { SHARDS } else { 1 });
            shards.enumerate().try_for_each(|(at, settled)| {
                settled.resize(stops[at].positions - starts[at].positions, S::UNSET);
                self.induce_all(links(at), worths, settled);
                if narrow { Ok(()) } else { watcher.check() }
            })?;
            for (at, settled) in settled.iter().enumerate() {
                worths[self.0.firsts[at] + starts[at].positions..][..settled.len()]
                    .copy_from_slice(settled);
            }
        }
        Ok(())
    }

    /// [`Settler::induce`] for a run of positions, with no branch on where each one's links stop.
    fn induce_all<S: Worth>(&self, links: &[Link], worths: &[S], into: &mut [S]) {
        let (mut at, mut best) = (0, S::UNSET);
        for &link in links {
            best = best.max(self.worth(link, worths));
            into[at] = best;
            at += usize::from(link.is_last());
            best = std::hint::select_unpredictable(link.is_last(), S::UNSET, best);
        }
        for best in into {
            *best = best.parent();
        }
    }

    /// Gives up, with `false`, at the first cycle.
    fn depth_first<S: Worth>(
        &self,
        moves: &[&[Link]],
        worths: &mut [S],
        held: u64,
        watcher: &Watcher,
    ) -> Result<bool> {
        let mut entered = vec![false; moves.len()];
        let mut path: Vec<(u32, u32)> = Vec::new();
        let mut countdown = Countdown::default();
        for start in 0..moves.len() {
            if !std::mem::replace(&mut entered[start], true) {
                path.push((start as u32, 0));
            }
            while let Some((position, tried)) = path.last_mut() {
                let links = moves[*position as usize];
                let mut children = links[*tried as usize..].iter().map(|&link| self.node(link));
                if let Some(child) = children.find(|&child| worths[child] == S::UNSET) {
                    *tried = (links.len() - children.len()) as u32;
                    if std::mem::replace(&mut entered[child], true) {
                        return Ok(false);
                    }
                    path.push((child as u32, 0));
                } else {
                    worths[*position as usize] = self.induce(links, worths);
                    path.pop();
                }
                if countdown.is_due_after(links.len()) {
                    watcher.fits(held + (entered.len() + size_of_val(&path[..])) as u64)?;
                    watcher.check()?;
                }
            }
        }
        Ok(true)
    }

    /// Spreads the endings back, the widest margin first and each breadth first. A position is won
    /// as soon as one move wins, which is then its widest and soonest win. It is lost once its
    /// last move loses, which is then its narrowest and latest loss. From what is left neither
    /// player can force a win, so it stays a draw.
    fn spread<S: Worth>(
        &self,
        moves: &[&[Link]],
        worths: &mut [S],
        watcher: &Watcher,
    ) -> Result<()> {
        let (starts, parents) = self.reversed(moves, worths.len(), watcher)?;
        let mut unrefuted: Vec<u32> = moves.iter().map(|links| links.len() as u32).collect();
        let mut endings: Vec<usize> = (moves.len()..worths.len()).collect();
        let stake = |node: usize| self.0.endings[node - moves.len()].margin().abs();
        endings.sort_by_key(|&node| std::cmp::Reverse(stake(node)));

        let mut queue = std::collections::VecDeque::new();
        let mut meter = Meter::new(watcher);
        for equals in endings.chunk_by(|&one, &other| stake(one) == stake(other)) {
            queue.extend(equals.iter().map(|&node| node as u32));
            while let Some(node) = queue.pop_front().map(|node| node as usize) {
                if let Some(links) = moves.get(node) {
                    worths[node] = self.induce(links, worths);
                }
                let margin = worths[node].margin();
                if margin == 0 && node < moves.len() {
                    continue;
                }
                let parents = &parents[starts[node]..starts[node + 1]];
                for &marked in parents {
                    let parent = marked & !Link::AGAIN;
                    let left = &mut unrefuted[parent as usize];
                    if *left > 0 {
                        let wins = Self::next(marked).margin(margin) > 0;
                        *left = if wins { 0 } else { *left - 1 };
                        if *left == 0 {
                            queue.push_back(parent);
                        }
                    }
                }
                meter.spend(parents.len())?;
            }
        }
        Ok(())
    }

    /// The parents of all nodes, and where those of each node start. A parent has the mark of an
    /// extra turn that its link has.
    fn reversed(
        &self,
        moves: &[&[Link]],
        nodes: usize,
        watcher: &Watcher,
    ) -> Result<(Vec<usize>, Vec<u32>)> {
        let mut starts = vec![0; nodes + 1];
        for links in self.0.shards.iter().flat_map(|links| links.chunks(STRETCH as usize)) {
            for &link in links {
                starts[self.node(link)] += 1;
            }
            watcher.check()?;
        }
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        let mut parents = vec![0; starts[nodes]];
        let mut meter = Meter::new(watcher);
        for (parent, links) in moves.iter().enumerate() {
            for &link in *links {
                let start = &mut starts[self.node(link)];
                *start -= 1;
                parents[*start] =
                    parent as u32 | if EXTRA_TURNS { link.0 & Link::AGAIN } else { 0 };
            }
            meter.spend(links.len())?;
        }
        Ok((starts, parents))
    }
}
