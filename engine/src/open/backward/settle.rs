//! Fills in the standings of an explored graph, from its links alone.
//!
//! If every move led to the next layer, the layers are settled last to first on all threads.
//! Otherwise a depth-first walk settles each position after its children. Only if that walk meets
//! a cycle are the links turned around, to spread wins and losses back from the endings.

use rayon::prelude::*;

use super::atlas::SHARDS;
use super::standing::Standing;
use crate::{Ending, Result, Watcher};

/// The shard in which a finished game finds its one link.
pub(super) const ENDINGS: usize = SHARDS;
/// The most layers whose bounds are worth keeping.
pub(super) const LAYER_LIMIT: usize = 4096;
/// How many steps are taken between looks at the watcher.
const STRETCH: usize = 1 << 14;

/// A move: the shard and number of its child, and whether it is the last of its position.
#[derive(Clone, Copy)]
pub(super) struct Link(u32);

impl Link {
    /// How many positions a shard may have.
    pub const NUMBERS: usize = 1 << 25;

    #[inline]
    pub fn new(shard: usize, number: u32) -> Link {
        Link(number << 7 | shard as u32)
    }

    #[inline]
    pub fn add_number(&mut self, number: u32) {
        self.0 |= number << 7;
    }

    #[inline]
    pub fn close(&mut self) {
        self.0 |= 64;
    }

    #[inline]
    pub fn shard(self) -> usize {
        self.0 as usize % 64
    }

    #[inline]
    fn is_last(self) -> bool {
        self.0 & 64 != 0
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
}

impl Links {
    /// `shards` gives the number of positions in each shard, and their links.
    pub fn new(
        shards: impl Iterator<Item = (usize, Vec<Link>)>,
        endings: Vec<Ending>,
        layers: Option<Vec<[Mark; SHARDS]>>,
    ) -> Links {
        let (sizes, shards): (Vec<_>, _) = shards.unzip();
        let firsts = std::array::from_fn(|at| sizes[..at].iter().sum());
        Links { shards, firsts, endings, layers }
    }

    /// The standing of each node. `held` is the memory in use besides.
    pub fn settle<S: Standing>(self, held: u64, watcher: &Watcher) -> Result<Vec<S>> {
        let positions = self.firsts[ENDINGS];
        let links: usize = self.shards.iter().map(Vec::len).sum();
        let held = held + (links * size_of::<Link>() + positions * size_of::<S>()) as u64;
        watcher.fits(held)?;
        let mut standings = Vec::with_capacity(positions + self.endings.len());
        standings.par_extend(rayon::iter::repeat_n(S::UNSET, positions).with_min_len(1 << 16));
        standings.extend(self.endings.iter().map(S::beyond));

        if let Some(layers) = &self.layers {
            self.by_layers(layers, &mut standings, watcher)?;
            return Ok(standings);
        }
        let held = held + (positions * size_of::<&[Link]>()) as u64;
        watcher.fits(held)?;
        let mut moves = Vec::with_capacity(positions);
        for links in &self.shards {
            moves.extend(links.split_inclusive(|link| link.is_last()));
            watcher.check()?;
        }
        if !self.depth_first(&moves, &mut standings, held, watcher)? {
            watcher.fits(held + (links * 4 + standings.len() * 16) as u64)?;
            standings[..positions].fill(S::ENDLESS);
            self.spread(&moves, &mut standings, watcher)?;
        }
        Ok(standings)
    }

    #[inline]
    fn node(&self, link: Link) -> usize {
        self.firsts[link.shard()] + (link.0 >> 7) as usize
    }

    #[inline]
    fn induce<S: Standing>(&self, links: &[Link], standings: &[S]) -> S {
        links.iter().map(|&link| standings[self.node(link)]).fold(S::UNSET, S::max).parent()
    }

    fn by_layers<S: Standing>(
        &self,
        layers: &[[Mark; SHARDS]],
        standings: &mut [S],
        watcher: &Watcher,
    ) -> Result<()> {
        let mut settled = vec![Vec::new(); SHARDS];
        for [starts, stops] in layers.array_windows().rev() {
            let links = |at: usize| &self.shards[at][starts[at].links..stops[at].links];
            let narrow = (0..SHARDS).map(|at| links(at).len()).sum::<usize>() < STRETCH;
            let shards = settled.par_iter_mut().with_min_len(if narrow { SHARDS } else { 1 });
            shards.enumerate().try_for_each(|(at, settled)| {
                settled.resize(stops[at].positions - starts[at].positions, S::UNSET);
                self.induce_all(links(at), standings, settled);
                if narrow { Ok(()) } else { watcher.check() }
            })?;
            for (at, settled) in settled.iter().enumerate() {
                standings[self.firsts[at] + starts[at].positions..][..settled.len()]
                    .copy_from_slice(settled);
            }
        }
        Ok(())
    }

    /// [`Links::induce`] for a run of positions, with no branch on where each one's links stop.
    fn induce_all<S: Standing>(&self, links: &[Link], standings: &[S], into: &mut [S]) {
        let (mut at, mut best) = (0, S::UNSET);
        for &link in links {
            best = best.max(standings[self.node(link)]);
            into[at] = best;
            at += usize::from(link.is_last());
            best = std::hint::select_unpredictable(link.is_last(), S::UNSET, best);
        }
        into.iter_mut().for_each(|best| *best = best.parent());
    }

    /// Gives up, with `false`, at the first cycle.
    fn depth_first<S: Standing>(
        &self,
        moves: &[&[Link]],
        standings: &mut [S],
        held: u64,
        watcher: &Watcher,
    ) -> Result<bool> {
        let mut entered = vec![false; moves.len()];
        let mut path: Vec<(u32, u32)> = Vec::new();
        let mut steps = 0;
        for start in 0..moves.len() {
            if !std::mem::replace(&mut entered[start], true) {
                path.push((start as u32, 0));
            }
            while let Some((position, tried)) = path.last_mut() {
                let links = moves[*position as usize];
                let mut children = links[*tried as usize..].iter().map(|&link| self.node(link));
                if let Some(child) = children.find(|&child| standings[child] == S::UNSET) {
                    *tried = (links.len() - children.len()) as u32;
                    if std::mem::replace(&mut entered[child], true) {
                        return Ok(false);
                    }
                    path.push((child as u32, 0));
                } else {
                    standings[*position as usize] = self.induce(links, standings);
                    path.pop();
                    steps += links.len();
                }
                steps += 1;
                if steps > STRETCH {
                    steps = 0;
                    watcher.fits(held + (entered.len() + size_of_val(&path[..])) as u64)?;
                    watcher.check()?;
                }
            }
        }
        Ok(true)
    }

    /// Spreads the endings back, the widest margin first and each breadth first. A position is won
    /// as soon as one child is lost, which is then its widest and soonest win. It is lost once its
    /// last child is won, which is then its narrowest and latest loss. From what is left neither
    /// player can force a win, so it stays a draw.
    fn spread<S: Standing>(
        &self,
        moves: &[&[Link]],
        standings: &mut [S],
        watcher: &Watcher,
    ) -> Result<()> {
        let (starts, parents) = self.reversed(moves, standings.len(), watcher)?;
        let mut unrefuted: Vec<u32> = moves.iter().map(|links| links.len() as u32).collect();
        let mut endings: Vec<usize> = (moves.len()..standings.len()).collect();
        let stake = |node: usize| self.endings[node - moves.len()].margin().abs();
        endings.sort_by_key(|&node| std::cmp::Reverse(stake(node)));

        let mut queue = std::collections::VecDeque::new();
        let mut steps = 0;
        for equals in endings.chunk_by(|&one, &other| stake(one) == stake(other)) {
            queue.extend(equals.iter().map(|&node| node as u32));
            while let Some(node) = queue.pop_front().map(|node| node as usize) {
                if let Some(links) = moves.get(node) {
                    standings[node] = self.induce(links, standings);
                }
                let margin = standings[node].margin();
                if margin == 0 && node < moves.len() {
                    continue;
                }
                for &parent in &parents[starts[node]..starts[node + 1]] {
                    let left = &mut unrefuted[parent as usize];
                    if *left > 0 {
                        *left = if margin < 0 { 0 } else { *left - 1 };
                        if *left == 0 {
                            queue.push_back(parent);
                        }
                    }
                    steps += 1;
                    if steps % STRETCH == 0 {
                        watcher.check()?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The parents of all nodes, and where those of each node start.
    fn reversed(
        &self,
        moves: &[&[Link]],
        nodes: usize,
        watcher: &Watcher,
    ) -> Result<(Vec<usize>, Vec<u32>)> {
        let mut starts = vec![0; nodes + 1];
        for links in self.shards.iter().flat_map(|links| links.chunks(STRETCH)) {
            links.iter().for_each(|&link| starts[self.node(link)] += 1);
            watcher.check()?;
        }
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        let mut parents = vec![0; starts[nodes]];
        for (parent, links) in moves.iter().enumerate() {
            for &link in *links {
                let start = &mut starts[self.node(link)];
                *start -= 1;
                parents[*start] = parent as u32;
            }
            if parent % 1024 == 0 {
                watcher.check()?;
            }
        }
        Ok((starts, parents))
    }
}
