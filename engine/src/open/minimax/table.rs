use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::Next;
use crate::open::graph::{Key, hash, shard_of};

/// Many small tables, so that growing one never stalls the search or doubles its memory.
const SHARDS: usize = 256;

/// What is proved of a position's margin, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub least: i64,
    pub most: i64,
}

impl Bounds {
    #[inline]
    pub fn meet(self, other: Bounds) -> Bounds {
        Bounds { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    /// The bounds on a move to this position, for its maker.
    #[inline]
    pub fn before(self, next: Next) -> Bounds {
        match next {
            Next::Opponent => Bounds { least: -self.most, most: -self.least },
            Next::Again => self,
        }
    }

    /// Whether these bounds say if the margin is at least `goal`.
    #[inline]
    pub fn decide(self, goal: i64) -> bool {
        self.least >= goal || self.most < goal
    }
}

/// Does the player to move here end at least `goal` ahead?
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Question<K> {
    pub position: K,
    pub goal: i64,
}

impl<K: Key> Key for Question<K> {
    fn bytes(&self) -> usize {
        size_of::<Self>() - size_of::<K>() + self.position.bytes()
    }
}

/// What has been proved. It forgets rather than outgrow its room, which costs only time.
pub(super) struct Table<K> {
    shards: Vec<HashTable<(K, Bounds)>>,
    /// The memory that keys hold outside the shards.
    elsewhere: usize,
    /// The bytes that each shard may take.
    shard_room: u64,
    /// How often a shard has been halved.
    evictions: u64,
}

impl<K: Key> Table<K> {
    pub fn new() -> Self {
        Table {
            shards: vec![HashTable::new(); SHARDS],
            elsewhere: 0,
            shard_room: u64::MAX,
            evictions: 0,
        }
    }

    /// Keeps later growth within `bytes`.
    pub fn limit_to(&mut self, bytes: u64) {
        self.shard_room = bytes / SHARDS as u64;
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<Bounds> {
        let hashed = hash(key);
        let found = self.shards[shard_of(hashed, SHARDS)].find(hashed, |(known, _)| known == key);
        found.map(|&(_, bounds)| bounds)
    }

    #[inline]
    pub fn set(&mut self, key: K, bounds: Bounds) {
        let hashed = hash(&key);
        let at = shard_of(hashed, SHARDS);
        if self.shards[at].len() == self.shards[at].capacity() {
            self.make_room(at, key.owned_bytes());
        }
        let shard = &mut self.shards[at];
        let entry = shard.entry(hashed, |(known, _)| *known == key, |(known, _)| hash(known));
        if matches!(entry, Entry::Vacant(_)) {
            self.elsewhere += key.owned_bytes();
        }
        entry.insert((key, bounds));
    }

    /// Forgets half of a full shard if doubling it would pass its room. Each key has about
    /// `owned` bytes outside the shard.
    #[cold]
    fn make_room(&mut self, at: usize, owned: usize) {
        let shard = &mut self.shards[at];
        let bytes = shard.allocation_size() + shard.len() * owned;
        if 2 * bytes as u64 <= self.shard_room {
            return;
        }
        // Entries lie in the order of their hashes, so every other one is a fair half. The halves
        // take turns, so that no place is safe for ever.
        self.evictions += 1;
        let rehash = |(key, _): &(K, Bounds)| hash(key);
        let full = std::mem::replace(shard, HashTable::with_capacity(shard.capacity()));
        for (entry, place) in full.into_iter().zip(self.evictions..) {
            if place.is_multiple_of(2) {
                shard.insert_unique(rehash(&entry), entry, rehash);
            } else {
                self.elsewhere -= entry.0.owned_bytes();
            }
        }
    }

    pub fn bytes(&self) -> u64 {
        (self.shards.iter().map(HashTable::allocation_size).sum::<usize>() + self.elsewhere) as u64
    }
}
