//! Numbers every reachable position, breadth first, and records each move as a link to a number.
//!
//! Looking children up one by one would miss the cache every time. So a wide layer goes in rounds
//! of three steps, each spread over the threads by shard: expand positions and sort their children
//! by the shard that they belong in; let each shard number all that was sent to it; and write
//! those numbers into the links. A narrow layer is not worth the sorting, and is done directly.

use std::sync::{Arc, Mutex};

use hashbrown::HashMap;
use rayon::prelude::*;

use super::Budget;
use super::positions::{Positions, SHARDS, Shard};
use super::settle::{ENDINGS, LAYER_LIMIT, Link, Links, Mark};
use crate::meter::{Countdown, make_room};
use crate::open::graph::{Expansion, Graph, Key, Outlook, hash, shard_of, too_large};
use crate::{Ending, Next, Progress, Result, Unit, Value, Watcher};

/// A layer with fewer positions than this is done directly.
const NARROW: usize = 1024;
/// The least and most moves that each shard follows in a round. Longer rounds make better use of
/// the cache and need larger buffers, so they grow with the graph.
const ROUND: (usize, usize) = (1 << 14, 1 << 18);
/// A round adds this fraction of the links so far, which bounds what its buffers add to the memory.
const ROUND_DIVISOR: usize = 10;
/// A scored ending is kept in a list, and in a table with room to spare.
const ENDING_BYTES: usize = 3 * size_of::<Ending>();

pub(super) fn explore<R: Graph>(
    graph: Arc<R>,
    root: R::Key,
    symmetric: bool,
    budget: Budget,
    watcher: &Watcher,
) -> Result<(Positions<R>, Links)> {
    let mut explorer = Explorer {
        shared: Shared { graph: &*graph, symmetric, endings: Mutex::new(Endings::new()), watcher },
        senders: (0..SHARDS).map(|_| Sender::new()).collect(),
        receivers: (0..SHARDS).map(|_| Receiver::new()).collect(),
        // A new child is copied into its shard, and takes a link and a place in a table.
        expansion: Expansion::watched(watcher, |child| 2 * (child.bytes() + size_of::<Link>())),
        countdown: Countdown::cautious(),
        grown: 0,
        moves: 0,
        budget,
    };
    let home = shard_of(hash(&root), SHARDS);
    explorer.receivers[home].shard.intern(&root, hash(&root));
    explorer.grown = 1 << home;

    let layered = graph.shape().layered;
    let mut layers = Some(Vec::new());
    loop {
        layers = layers.filter(|layers| layers.len() < LAYER_LIMIT);
        if let Some(layers) = &mut layers {
            layers.push(std::array::from_fn(|at| explorer.senders[at].mark()));
        }
        if explorer.grown == 0 {
            break;
        }
        explorer.layer(layered && layers.is_some())?;
    }

    explorer.refused()?;
    let Explorer { shared, senders, receivers, .. } = explorer;
    let links = Links::new(
        senders.into_iter().map(|sender| (sender.expanded, sender.links)),
        shared.endings.into_inner().expect("no thread panicked").list,
        layers.filter(|_| !receivers.iter().any(|receiver| receiver.revisited)),
        graph.extra_turns(),
    );
    let shards = receivers.into_iter().map(|receiver| receiver.shard).collect();
    Ok((Positions::new(graph.clone(), symmetric, shards), links))
}

/// The different endings, numbered.
struct Endings {
    list: Vec<Ending>,
    scored: HashMap<Ending, u32>,
}

impl Endings {
    fn new() -> Self {
        let list = [Value::Loss, Value::Draw, Value::Win].map(Ending::from).into();
        Endings { list, scored: HashMap::new() }
    }
}

/// What all threads share.
struct Shared<'a, R> {
    graph: &'a R,
    symmetric: bool,
    endings: Mutex<Endings>,
    watcher: &'a Watcher,
}

impl<R: Graph> Shared<'_, R> {
    /// Expands a batch from the front of `waiting` and returns its length.
    fn expand(&self, waiting: &[R::Key], into: &mut Expansion<R::Key>) -> Result<usize> {
        let batch = &waiting[..into.next_batch().min(waiting.len())];
        into.refill(self.graph, batch)?;
        if self.symmetric {
            self.graph.canonize(&mut into.children)?;
        }
        Ok(batch.len())
    }

    /// Appends the links of each position in `expansion`.
    #[inline]
    fn link(
        &self,
        expansion: &Expansion<R::Key>,
        links: &mut Vec<Link>,
        mut link_to: impl FnMut(&R::Key) -> Link,
    ) -> Result<()> {
        make_room(links, expansion.children.len() + expansion.endings().len())?;
        let first = links.len();
        for outlook in expansion.outlooks() {
            match outlook {
                Outlook::Children(children) => links.extend(children.iter().map(&mut link_to)),
                Outlook::Ended(ending) => links.push(Link::new(ENDINGS, self.number(ending))),
            }
            links.last_mut().expect("a link was just added").close();
        }
        if expansion.has_extra_turns() {
            let moves = links[first..].iter_mut().filter(|link| link.shard() != ENDINGS);
            for (link, next) in moves.zip(expansion.turns()) {
                if next == Next::Again {
                    link.mark_again();
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn number(&self, ending: &Ending) -> u32 {
        if ending.score.is_none() {
            return ending.value as u32;
        }
        let Endings { list, scored } = &mut *self.endings.lock().expect("no thread panicked");
        *scored.entry(*ending).or_insert_with(|| {
            list.push(*ending);
            list.len() as u32 - 1
        })
    }
}

/// A shard as the source of moves.
struct Sender<K> {
    /// How many of its positions have their links.
    expanded: usize,
    links: Vec<Link>,
    /// Where the links that still lack their numbers begin.
    unnumbered: usize,
    /// This round's children, by the shard that they belong in.
    outboxes: Vec<Vec<K>>,
}

impl<K: Key> Sender<K> {
    fn new() -> Self {
        Sender { expanded: 0, links: Vec::new(), unnumbered: 0, outboxes: Vec::new() }
    }

    fn mark(&self) -> Mark {
        Mark { positions: self.expanded, links: self.links.len() }
    }

    fn send<R: Graph<Key = K>>(&mut self, layer: &[K], shared: &Shared<R>) -> Result<()> {
        // Every shard sends about as much, and what is sent may be copied where it arrives.
        let bytes = |child: &K| 2 * SHARDS * (child.bytes() + size_of::<Link>() + size_of::<u32>());
        let mut expansion = Expansion::watched(shared.watcher, bytes);
        self.unnumbered = self.links.len();
        let round = (self.links.len() / ROUND_DIVISOR).clamp(ROUND.0, ROUND.1);
        self.outboxes.resize(SHARDS, Vec::new());
        for outbox in &mut self.outboxes {
            outbox.clear();
        }
        while self.expanded < layer.len() && self.links.len() - self.unnumbered < round {
            shared.watcher.check()?;
            self.expanded += shared.expand(&layer[self.expanded..], &mut expansion)?;
            expansion.held += expansion.children.iter().map(bytes).sum::<usize>() as u64;
            shared.watcher.fits(expansion.held)?;
            shared.link(&expansion, &mut self.links, |child| {
                let shard = shard_of(hash(child), SHARDS);
                self.outboxes[shard].push(child.clone());
                Link::new(shard, 0)
            })?;
        }
        Ok(())
    }

    fn collect(&mut self, own: usize, receivers: &[Receiver<K>]) {
        let mut numbers: [_; SHARDS + 1] = std::array::from_fn(|at| {
            receivers.get(at).map_or(&[][..], |from| &from.numbers[from.starts[own]..]).iter()
        });
        for link in &mut self.links[self.unnumbered..] {
            link.add_number(numbers[link.shard()].next().copied().unwrap_or(0));
        }
    }
}

/// A shard as the target of moves.
struct Receiver<K> {
    shard: Shard<K>,
    /// Where the layer being expanded stops, and the one being found starts.
    frontier: usize,
    /// Whether some move led elsewhere than to the next layer.
    revisited: bool,
    /// The numbers of this round's children, sender after sender.
    numbers: Vec<u32>,
    starts: [usize; SHARDS],
}

impl<K: Key> Receiver<K> {
    fn new() -> Self {
        let (shard, numbers) = (Shard::new(), Vec::new());
        Receiver { shard, frontier: 0, revisited: false, numbers, starts: [0; SHARDS] }
    }

    fn receive(&mut self, own: usize, senders: &[Sender<K>]) {
        self.numbers.clear();
        for (sender, start) in senders.iter().zip(&mut self.starts) {
            *start = self.numbers.len();
            let children = sender.outboxes[own].iter();
            self.numbers.extend(children.map(|child| self.shard.intern(child, hash(child))));
        }
        let lowest = self.numbers.iter().copied().fold(u32::MAX, u32::min);
        self.revisited |= (lowest as usize) < self.frontier;
    }
}

struct Explorer<'a, R: Graph> {
    shared: Shared<'a, R>,
    senders: Vec<Sender<R::Key>>,
    receivers: Vec<Receiver<R::Key>>,
    expansion: Expansion<R::Key>,
    /// A bit for each shard that may have positions in the next layer, so that a game of millions
    /// of tiny layers does not visit every shard for each.
    grown: u64,
    moves: u64,
    budget: Budget<'a>,
    countdown: Countdown,
}

impl<R: Graph> Explorer<'_, R> {
    fn layer(&mut self, forget: bool) -> Result<()> {
        let shards = std::mem::take(&mut self.grown);
        let mut width = 0;
        for at in bits(shards) {
            let receiver = &mut self.receivers[at];
            receiver.frontier = receiver.shard.keys.len();
            width += receiver.frontier - self.senders[at].expanded;
            if forget {
                receiver.shard.forget();
            }
        }
        if width < NARROW {
            return bits(shards).try_for_each(|at| self.directly(at));
        }
        while self.senders.iter().zip(&self.receivers).any(|(from, to)| from.expanded < to.frontier)
        {
            self.round()?;
        }
        self.grown = (1 << SHARDS) - 1;
        Ok(())
    }

    fn directly(&mut self, at: usize) -> Result<()> {
        while self.senders[at].expanded < self.receivers[at].frontier {
            let (sender, own) = (&mut self.senders[at], &self.receivers[at]);
            let waiting = &own.shard.keys[sender.expanded..own.frontier];
            sender.expanded += self.shared.expand(waiting, &mut self.expansion)?;
            self.shared.link(&self.expansion, &mut sender.links, |child| {
                let hashed = hash(child);
                let shard = shard_of(hashed, SHARDS);
                let receiver = &mut self.receivers[shard];
                let number = receiver.shard.intern(child, hashed);
                receiver.revisited |= (number as usize) < receiver.frontier;
                self.grown |= 1 << shard;
                Link::new(shard, number)
            })?;
            let links = self.expansion.children.len() + self.expansion.endings().len();
            self.moves += links as u64;
            if self.countdown.is_due_after(links) {
                self.check_limits()?;
            }
        }
        Ok(())
    }

    fn round(&mut self) -> Result<()> {
        let Explorer { shared, senders, receivers, .. } = self;
        let sent = senders
            .par_iter_mut()
            .zip(&*receivers)
            .map(|(sender, own)| sender.send(&own.shard.keys[..own.frontier], shared));
        // Every shard runs to its own first fault, so the one reported does not depend on threads.
        sent.collect::<Vec<_>>().into_iter().collect::<Result<()>>()?;
        receivers.par_iter_mut().enumerate().try_for_each(|(own, receiver)| {
            receiver.receive(own, senders);
            shared.watcher.check()
        })?;
        senders.par_iter_mut().enumerate().for_each(|(own, sender)| sender.collect(own, receivers));
        self.moves = senders.iter().map(|sender| sender.links.len() as u64).sum();
        self.check_limits()
    }

    /// Fails if a shard could not grow.
    fn refused(&self) -> Result<()> {
        self.receivers
            .iter()
            .find_map(|receiver| receiver.shard.refusal.clone())
            .map_or(Ok(()), Err)
    }

    fn check_limits(&mut self) -> Result<()> {
        self.refused()?;
        let shards = || self.receivers.iter().map(|receiver| &receiver.shard);
        let endings = self.shared.endings.lock().expect("no thread panicked").list.len();
        let numbers = Link::numbers(self.shared.graph.extra_turns());
        if shards().map(|shard| shard.keys.len()).fold(endings, usize::max) > numbers {
            return Err(too_large(Unit::Positions, (SHARDS * numbers) as u64));
        }
        let in_transit: usize = self.receivers.iter().map(|to| to.numbers.capacity()).sum();
        let done: usize = shards().map(|shard| shard.keys.len()).sum();
        let key_bytes = shards().map(|shard| shard.key_bytes).sum::<usize>() / done;
        let held = shards().map(Shard::bytes).sum::<u64>()
            + self.moves * size_of::<Link>() as u64
            + (endings * ENDING_BYTES) as u64;
        // The buffers of a round, and as much again for what the next one may add.
        let held = held + 2 * (in_transit * (key_bytes + size_of::<u32>())) as u64;
        let watcher = self.shared.watcher;
        if self.moves > self.budget.moves || held > self.budget.bytes {
            if !(self.budget.goes_on)(&watcher.clone().holding(held))? {
                return Err(too_large(Unit::Moves, self.budget.moves));
            }
            self.budget = Budget::UNLIMITED;
        }
        watcher.fits(held)?;
        self.expansion.held = held;
        watcher.report(Progress::Count { unit: Unit::Positions, done: done as u64, total: None });
        watcher.check()
    }
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}
