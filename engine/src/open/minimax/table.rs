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

pub(super) struct Table<K> {
    shards: Vec<HashTable<(K, Bounds)>>,
    /// The memory that keys hold outside the shards.
    elsewhere: usize,
}

impl<K: Key> Table<K> {
    pub fn new() -> Self {
        Table { shards: vec![HashTable::new(); SHARDS], elsewhere: 0 }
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
        let shard = &mut self.shards[shard_of(hashed, SHARDS)];
        let entry = shard.entry(hashed, |(known, _)| *known == key, |(known, _)| hash(known));
        if matches!(entry, Entry::Vacant(_)) {
            self.elsewhere += key.bytes() - size_of::<K>();
        }
        entry.insert((key, bounds));
    }

    pub fn bytes(&self) -> u64 {
        (self.shards.iter().map(HashTable::allocation_size).sum::<usize>() + self.elsewhere) as u64
    }
}
