//! Proofs from the positions near the one asked about, for games whose far positions are endless
//! or faulty.
//!
//! A region grows outward, a layer at a time. What lies beyond it is unknown, and so is a position
//! whose rules fail. Backward induction solves the region twice over: with every unknown position
//! lost for one player, and with every one won. The truth lies between, so a margin on which the
//! two agree is proved.

use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use super::backward::{self, Budget};
use super::graph::{Basis, Expansion, Graph, Key, KeySolver, Rank, Shape, Verdict, fault};
use crate::{BrokenPromise, Ending, Error, Meter, Next, Result, Seat, Value, Watcher};

/// The most moves in a region. More finds longer proofs, and delays every error that stands.
const REGION_MOVES: usize = 1 << 19;
/// A rule fault costs about as much as generating this many moves.
const FAULT_MOVES: usize = 16;
/// A region is solved each time it has grown this many times over. Less stops sooner after a
/// proof is in reach, and solves more regions in vain.
const GROWTH: usize = 4;

/// What a query needs of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// Its margin and its best moves.
    Value,
    /// Also whether each move wins, as far as that can be proved.
    WinningMoves,
}

/// Answers each query from a region of its own, so that none depends on an earlier one.
pub(super) struct Outward<R: Graph> {
    graph: Arc<R>,
    root: R::Key,
    /// For positions that no region proves. It fails as it did before, if the rules do.
    whole: OnceLock<Box<dyn KeySolver<R::Key>>>,
}

impl<R: Graph> Outward<R> {
    pub fn new(graph: Arc<R>, root: R::Key) -> Self {
        Outward { graph, root, whole: OnceLock::new() }
    }

    /// Gives `ask` a search that answers for `position` and its moves.
    pub fn with_search<T>(
        &self,
        position: &R::Key,
        need: Need,
        watcher: &Watcher,
        ask: impl FnOnce(&dyn KeySolver<R::Key>) -> Result<T>,
    ) -> Result<T> {
        if let Some(proof) = prove(&*self.graph, position, need, watcher)? {
            return ask(&proof);
        }
        if let Some(whole) = self.whole.get() {
            return ask(&**whole);
        }
        let whole = backward::solve(&self.graph, self.root.clone(), Budget::UNLIMITED, watcher)?;
        ask(&**self.whole.get_or_init(|| whole))
    }
}

/// A proof of the margin of `root`, if a region of the greatest size holds one.
pub(super) fn prove<R: Graph>(
    graph: &R,
    root: &R::Key,
    need: Need,
    watcher: &Watcher,
) -> Result<Option<Proof<R::Key>>> {
    let mut grower = Grower::new(graph, root, watcher);
    loop {
        let wanted = (GROWTH * grower.work).clamp(1, REGION_MOVES);
        while grower.work < wanted && !grower.is_closed() {
            grower.add_layer()?;
        }
        let is_last = grower.is_closed() || grower.work >= REGION_MOVES;
        let region = Arc::new(std::mem::take(&mut grower.region));
        let solving = watcher.clone().holding(grower.meter.held());
        let solved = SolvedRegion::new(&region, &solving)?;
        let depth = if grower.is_closed() { u64::MAX } else { grower.depth };
        if solved.proves_root(depth)?
            && (is_last || need == Need::Value || solved.settles_every_move()?)
        {
            return Ok(Some(Proof { numbers: grower.numbers, solved }));
        } else if is_last {
            return Ok(None);
        }
        drop(solved);
        grower.region = Arc::unwrap_or_clone(region);
    }
}

/// Numbered positions, the root first, of which the first so many have been expanded.
#[derive(Clone, Default)]
struct Region {
    scored: bool,
    nodes: Vec<Node>,
    moves: Vec<(u32, Next)>,
}

#[derive(Clone)]
enum Node {
    /// Its places in [`Region::moves`].
    Moves(std::ops::Range<usize>),
    Ended(Ending),
    Faulty,
}

impl Region {
    fn moves(&self, number: u32) -> &[(u32, Next)] {
        match self.nodes.get(number as usize) {
            Some(Node::Moves(places)) => &self.moves[places.clone()],
            _ => &[],
        }
    }
}

/// What the unknown positions are taken to be, for the player to move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unknown {
    Lost,
    Won,
}

impl Unknown {
    /// The same assumption, as the player who moves next sees it.
    fn then(self, next: Next) -> Unknown {
        match (self, next) {
            (Unknown::Lost, Next::Opponent) | (Unknown::Won, Next::Again) => Unknown::Won,
            (Unknown::Won, Next::Opponent) | (Unknown::Lost, Next::Again) => Unknown::Lost,
        }
    }

    /// The key of a position of the region under this assumption.
    fn key(self, number: u32) -> u64 {
        2 * u64::from(number) + self as u64
    }
}

/// A made-up position that leads to the root under both assumptions, so that one search has both.
const BOTH: u64 = u64::MAX;

impl Graph for Region {
    type Key = u64;

    fn shape(&self) -> Shape {
        Shape { scored: self.scored, ..Shape::default() }
    }

    fn extra_turns(&self) -> bool {
        true
    }

    fn expand(&self, positions: &[u64], into: &mut Expansion<u64>) -> Result<()> {
        for &key in positions {
            let number = (key / 2) as u32;
            let unknown = if key % 2 == 0 { Unknown::Lost } else { Unknown::Won };
            if key == BOTH {
                into.extend([Unknown::Lost.key(0), Unknown::Won.key(0)]);
            }
            for &(child, next) in self.moves(number) {
                into.push_then(unknown.then(next).key(child), next);
            }
            into.close(|| match (self.nodes.get(number as usize), unknown) {
                (Some(Node::Ended(ending)), _) => *ending,
                (_, Unknown::Lost) if self.scored => Ending::scored([0, i64::MAX]),
                (_, Unknown::Won) if self.scored => Ending::scored([i64::MAX, 0]),
                (_, Unknown::Lost) => Value::Loss.into(),
                (_, Unknown::Won) => Value::Win.into(),
            });
        }
        Ok(())
    }
}

/// Expands a region breadth first.
struct Grower<'a, R: Graph> {
    graph: &'a R,
    region: Region,
    keys: Vec<R::Key>,
    numbers: HashMap<R::Key, u32>,
    expanded: usize,
    /// Every position fewer moves than this from the root has been expanded.
    depth: u64,
    /// The moves generated so far.
    work: usize,
    expansion: Expansion<R::Key>,
    meter: Meter<'a>,
}

/// The memory for a new position: in a list, and in a table with room to spare.
fn position_bytes<K: Key>(key: &K) -> usize {
    2 * key.bytes() + 2 * size_of::<(K, u32)>()
}

impl<'a, R: Graph> Grower<'a, R> {
    fn new(graph: &'a R, root: &R::Key, watcher: &'a Watcher) -> Self {
        Grower {
            graph,
            region: Region { scored: graph.shape().scored, ..Region::default() },
            keys: vec![root.clone()],
            numbers: HashMap::from([(root.clone(), 0)]),
            expanded: 0,
            depth: 0,
            work: 0,
            expansion: Expansion::watched(watcher, Key::bytes),
            meter: Meter::new(watcher),
        }
    }

    fn is_closed(&self) -> bool {
        self.expanded == self.keys.len()
    }

    fn add_layer(&mut self) -> Result<()> {
        for number in self.expanded..self.keys.len() {
            if self.work >= REGION_MOVES {
                return Ok(());
            }
            let node = self.expand(number)?;
            self.meter.push(&mut self.region.nodes, node)?;
            self.expanded += 1;
        }
        self.depth += 1;
        Ok(())
    }

    fn expand(&mut self, number: usize) -> Result<Node> {
        self.expansion.held = self.meter.held();
        let (work, is_sound) = match self.expansion.refill(self.graph, &self.keys[number..=number])
        {
            Ok(()) => (self.expansion.work(), true),
            Err(Error::Rule(_)) => (FAULT_MOVES, false),
            Err(Error::TooLarge { .. }) => (REGION_MOVES, false),
            Err(error) => return Err(error),
        };
        self.work += work;
        self.meter.spend(work)?;
        if !is_sound {
            return Ok(Node::Faulty);
        }
        if let Some(&(_, ending)) = self.expansion.endings().first() {
            return Ok(Node::Ended(ending));
        }
        let first = self.region.moves.len();
        for (child, next) in self.expansion.children().iter().zip(self.expansion.turns()) {
            let unused = self.keys.len() as u32;
            let number = *self.numbers.entry(child.clone()).or_insert(unused);
            if number == unused {
                self.meter.hold(position_bytes(child))?;
                self.keys.push(child.clone());
            }
            self.meter.push(&mut self.region.moves, (number, next))?;
            self.meter.spend(1)?;
        }
        Ok(Node::Moves(first..self.region.moves.len()))
    }
}

struct SolvedRegion {
    region: Arc<Region>,
    verdicts: Box<dyn KeySolver<u64>>,
}

impl SolvedRegion {
    fn new(region: &Arc<Region>, watcher: &Watcher) -> Result<Self> {
        let verdicts = backward::solve(region, BOTH, Budget::UNLIMITED, watcher)?;
        Ok(SolvedRegion { region: region.clone(), verdicts })
    }

    /// The least and the most that a position is worth to the player to move.
    fn bounds(&self, number: u32) -> Result<[Verdict; 2]> {
        let verdict =
            |unknown: Unknown| self.verdicts.verdict(unknown.key(number), &Watcher::default());
        Ok([verdict(Unknown::Lost)?, verdict(Unknown::Won)?])
    }

    /// The least and the most that a move is worth to its maker.
    fn move_bounds(&self, (child, next): (u32, Next)) -> Result<[Verdict; 2]> {
        let [least, most] = self.bounds(child)?.map(|verdict| verdict.before(next));
        Ok(if next == Next::Again { [least, most] } else { [most, least] })
    }

    /// A win counts only if it is no longer than the region is deep. Then none is shorter, faults
    /// aside, so a winner who is given a new region at each move still makes progress.
    fn proves_root(&self, depth: u64) -> Result<bool> {
        let [least, most] = self.bounds(0)?;
        let winner = if least.value == Value::Win { least } else { most };
        Ok(least.margin() == most.margin() && winner.remoteness.is_none_or(|moves| moves <= depth))
    }

    fn wins(&self, child: (u32, Next)) -> Result<Option<bool>> {
        let [surely, perhaps] = self.move_bounds(child)?.map(|worth| worth.value == Value::Win);
        Ok(if surely == perhaps { Some(surely) } else { None })
    }

    fn settles_every_move(&self) -> Result<bool> {
        for &child in self.region.moves(0) {
            if self.wins(child)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A move ranks by the margin that it is sure of, and by how soon its winner is sure to win.
    fn rank(&self, child: (u32, Next)) -> Result<Rank> {
        let [least, most] = self.move_bounds(child)?;
        let winner = if most.value == Value::Loss { most } else { least };
        Ok(Rank { margin: least.margin(), length: Rank::of(winner).length, total: None })
    }

    /// The totals at the end of one line of best play from a root that is won, lost or ended.
    fn score(&self) -> Result<Option<[i64; 2]>> {
        let (mut number, mut seat) = (0, Seat::First);
        loop {
            let mut best = None;
            for &child in self.region.moves(number) {
                let rank = self.rank(child)?;
                if best.is_none_or(|(highest, _)| rank > highest) {
                    best = Some((rank, child));
                }
            }
            match (best, self.region.nodes.get(number as usize)) {
                (Some((rank, (child, next))), _) if rank.margin != 0 => {
                    (number, seat) = (child, seat.then(next));
                }
                (_, Some(Node::Ended(ending))) => return Ok(ending.score_of_first(seat)),
                _ => return Ok(None),
            }
        }
    }
}

/// Answers for the root of a region and for its moves.
pub(super) struct Proof<K> {
    numbers: HashMap<K, u32>,
    solved: SolvedRegion,
}

impl<K: Key> Proof<K> {
    fn number(&self, child: &K) -> Result<u32> {
        self.numbers
            .get(child)
            .copied()
            .ok_or_else(|| fault(BrokenPromise::GraphHasEveryMove, child))
    }
}

impl<K: Key> KeySolver<K> for Proof<K> {
    fn basis(&self) -> Basis {
        Basis::Minimax
    }

    fn verdict(&self, _root: K, _: &Watcher) -> Result<Verdict> {
        let [least, most] = self.solved.bounds(0)?;
        Ok(Verdict {
            remoteness: least.remoteness.filter(|_| least.remoteness == most.remoteness),
            score: if self.solved.region.scored { self.solved.score()? } else { None },
            ..least.value.into()
        })
    }

    fn wins(&self, (child, next): (K, Next), _: &Watcher) -> Result<Option<bool>> {
        self.solved.wins((self.number(&child)?, next))
    }

    fn rank(&self, _root: &K, (child, next): (K, Next), _: &Watcher) -> Result<Rank> {
        self.solved.rank((self.number(&child)?, next))
    }
}
