//! The positions of an explored graph, and the way from a key to its number.

use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rayon::prelude::*;

use super::unreached;
use super::worth::Worth;
use crate::meter::{STRETCH, make_room};
use crate::open::graph::{Census, Graph, Key, hash, shard_of};
use crate::{Error, Result, Watcher};

/// Positions are dealt by hash into this many shards. Each is small enough for the cache and
/// belongs to one thread at a time. The number is fixed so that results do not depend on threads.
pub(super) const SHARDS: usize = 63;

/// The room in a new table. Less would be rebuilt more often in a small game.
const FIRST_CAPACITY: usize = 16;

/// The positions of one shard, numbered in the order in which they were found.
pub(super) struct Shard<K> {
    pub keys: Vec<K>,
    pub key_bytes: usize,
    /// Finds the numbers from `indexed_from` on.
    table: HashTable<u32>,
    indexed_from: usize,
    /// Set once the system has refused it memory. Its numbers mean nothing from then on.
    pub refusal: Option<Error>,
}

impl<K: Key> Shard<K> {
    pub fn new() -> Self {
        Shard {
            keys: Vec::new(),
            key_bytes: 0,
            table: HashTable::new(),
            indexed_from: 0,
            refusal: None,
        }
    }

    /// The number of `key`, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, key: &K, hashed: u64) -> u32 {
        let is_full =
            self.table.len() == self.table.capacity() || self.keys.len() == self.keys.capacity();
        if is_full && !self.grow() {
            return 0;
        }
        let keys = &mut self.keys;
        let same = |&number: &u32| keys[number as usize] == *key;
        match self.table.entry(hashed, same, |&number| hash(&keys[number as usize])) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => {
                place.insert(keys.len() as u32);
                keys.push(key.clone());
                self.key_bytes += key.bytes();
                keys.len() as u32 - 1
            }
        }
    }

    /// Makes room for one more key, and says whether there is any.
    #[cold]
    fn grow(&mut self) -> bool {
        if self.refusal.is_none() {
            self.refusal = self.try_to_grow().err();
        }
        self.refusal.is_none()
    }

    fn try_to_grow(&mut self) -> Result<()> {
        if self.table.len() == self.table.capacity() {
            self.table =
                index(&self.keys, self.indexed_from, 2 * self.table.len() + FIRST_CAPACITY)?;
        }
        make_room(&mut self.keys, FIRST_CAPACITY)
    }

    /// Stops looking among the keys so far, which cannot come again.
    pub fn forget(&mut self) {
        self.table.clear();
        self.indexed_from = self.keys.len();
    }

    pub fn bytes(&self) -> u64 {
        (self.key_bytes + self.table.allocation_size()) as u64
    }
}

/// A table of the keys from `first` on. Building one anew reads the keys in order, which growing
/// one does not.
#[cold]
fn index<K: Key>(keys: &[K], first: usize, capacity: usize) -> Result<HashTable<u32>> {
    let (mut table, rehash) = (HashTable::new(), |&number: &u32| hash(&keys[number as usize]));
    table.try_reserve(capacity, rehash).map_err(|_| Error::MemoryRefused)?;
    for (number, key) in keys.iter().enumerate().skip(first) {
        table.insert_unique(hash(key), number as u32, rehash);
    }
    Ok(table)
}

/// All positions, numbered shard after shard.
pub(super) struct Positions<R: Graph> {
    graph: Arc<R>,
    symmetric: bool,
    shards: Vec<NumberedShard<R::Key>>,
}

struct NumberedShard<K> {
    first: usize,
    keys: Vec<K>,
    key_bytes: usize,
    /// Built when first asked for, since a solve asks about a handful of positions.
    table: OnceLock<HashTable<u32>>,
}

impl<R: Graph> Positions<R> {
    pub fn new(graph: Arc<R>, symmetric: bool, shards: Vec<Shard<R::Key>>) -> Self {
        let mut next = 0;
        let shard = |Shard { keys, key_bytes, table, indexed_from, .. }: Shard<R::Key>| {
            let first = next;
            next += keys.len();
            NumberedShard {
                first,
                keys,
                key_bytes,
                table: if indexed_from == 0 { table.into() } else { OnceLock::new() },
            }
        };
        Positions { graph, symmetric, shards: shards.into_iter().map(shard).collect() }
    }

    pub fn find(&self, mut key: R::Key) -> Result<usize> {
        if self.symmetric {
            self.graph.canonize(std::slice::from_mut(&mut key))?;
        }
        let hashed = hash(&key);
        let NumberedShard { first, keys, table, .. } = &self.shards[shard_of(hashed, SHARDS)];
        let table = match table.get() {
            Some(table) => table,
            None => {
                let built = index(keys, 0, keys.len())?;
                table.get_or_init(|| built)
            }
        };
        let found = table.find(hashed, |&number| keys[number as usize] == key);
        found.map(|&number| first + number as usize).ok_or_else(|| unreached(&key))
    }

    pub fn bytes(&self) -> u64 {
        let bytes = |NumberedShard { key_bytes, table, .. }: &NumberedShard<R::Key>| {
            key_bytes + table.get().map_or(0, HashTable::allocation_size)
        };
        self.shards.iter().map(bytes).sum::<usize>() as u64
    }

    pub fn census<S: Worth>(&self, worths: &[S], watcher: &Watcher) -> Result<Census> {
        const BATCH: usize = STRETCH as usize;
        let count = |shard: &NumberedShard<R::Key>| {
            let mut census = Census::default();
            let mut images = vec![1; BATCH.min(shard.keys.len())];
            for (keys, worths) in shard.keys.chunks(BATCH).zip(worths[shard.first..].chunks(BATCH))
            {
                watcher.check()?;
                let images = &mut images[..keys.len()];
                if self.symmetric {
                    self.graph.count_images(keys, images)?;
                }
                for (worth, &images) in worths.iter().zip(&*images) {
                    census.add(worth.value(), images);
                }
            }
            Ok(census)
        };
        self.shards.par_iter().map(count).collect::<Vec<_>>().into_iter().sum()
    }
}
