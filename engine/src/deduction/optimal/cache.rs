//! What is known of sets met before, by fingerprint.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;

use super::bounds::Cost;
use crate::deduction::rules::group::Fingerprint;

/// A cost that a set cannot beat, and whether it can also reach it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Known(u64);

impl Known {
    pub fn at_least(cost: Cost) -> Known {
        Known(cost << 1)
    }

    pub fn exactly(cost: Cost) -> Known {
        Known(cost << 1 | 1)
    }

    pub fn cost(self) -> Cost {
        self.0 >> 1
    }

    pub fn is_exact(self) -> bool {
        self.0 & 1 == 1
    }

    /// The better informed of the two.
    pub fn and(self, other: Known) -> Known {
        std::cmp::max_by_key(self, other, |known| (known.is_exact(), known.cost()))
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: [u64; 2],
    known: Known,
}

fn halves(key: Fingerprint) -> [u64; 2] {
    [key as u64, (key >> 64) as u64]
}

/// More shards make threads wait for each other less, and forget in smaller steps.
const SHARDS: usize = 64;

/// The table that all threads share. When full, it forgets the cheaper half of its sets.
pub struct Cache {
    shards: Vec<Mutex<HashTable<Entry>>>,
    shard_limit: usize,
}

impl Cache {
    pub fn new(bytes: u64) -> Cache {
        // A table may stand at more than twice the size of its contents.
        let shard_limit = (bytes / (3 * SHARDS * size_of::<Entry>()) as u64).max(2) as usize;
        Cache { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), shard_limit }
    }

    fn shard(&self, key: [u64; 2]) -> MutexGuard<'_, HashTable<Entry>> {
        self.shards[key[1] as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: Fingerprint) -> Option<Known> {
        let key = halves(key);
        self.shard(key).find(key[0], |entry| entry.key == key).map(|entry| entry.known)
    }

    pub fn put(&self, key: Fingerprint, known: Known) {
        let key = halves(key);
        let mut shard = self.shard(key);
        if shard.len() >= self.shard_limit {
            let mut costs: Vec<Known> = shard.iter().map(|entry| entry.known).collect();
            let (_, &mut median, _) = costs.select_nth_unstable(shard.len() / 2);
            shard.retain(|entry| entry.known > median);
        }
        let entry = shard.entry(key[0], |entry| entry.key == key, |entry| entry.key[0]);
        let entry = entry.or_insert(Entry { key, known }).into_mut();
        entry.known = entry.known.and(known);
    }
}

/// One thread's table of the sets it met last, small enough to stay near the processor.
pub struct Memo(Vec<Entry>);

impl Memo {
    const SLOTS: usize = 1 << 14;
    pub const BYTES: u64 = (Memo::SLOTS * size_of::<Entry>()) as u64;

    pub fn new() -> Memo {
        Memo(vec![Entry::default(); Memo::SLOTS])
    }

    pub fn get(&self, key: Fingerprint) -> Option<Known> {
        let entry = &self.0[key as usize % Memo::SLOTS];
        (entry.key == halves(key)).then_some(entry.known)
    }

    pub fn put(&mut self, key: Fingerprint, known: Known) {
        self.0[key as usize % Memo::SLOTS] = Entry { key: halves(key), known };
    }
}
