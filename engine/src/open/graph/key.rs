use std::fmt::Debug;
use std::hash::{BuildHasher, Hash};

use crate::meter::ALLOCATOR_HEADER;

/// A position packed for searching. The fewer words it has, the faster the search.
pub trait Key: Clone + Eq + Hash + Debug + Send + Sync + 'static {
    /// The memory that this key takes. Keys of one game may differ in it.
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }

    /// The part of [`Key::bytes`] that lies outside the key itself.
    #[inline]
    fn owned_bytes(&self) -> usize {
        self.bytes() - size_of::<Self>()
    }

    /// The key as a dense index, if keys of this type are numbers.
    fn number(&self) -> Option<u64> {
        None
    }

    /// The inverse of [`Key::number`].
    fn from_number(_number: u64) -> Option<Self> {
        None
    }
}

impl Key for u64 {
    #[inline]
    fn number(&self) -> Option<u64> {
        Some(*self)
    }

    #[inline]
    fn from_number(number: u64) -> Option<u64> {
        Some(number)
    }
}

impl<const WORDS: usize> Key for [u64; WORDS] {
    #[inline]
    fn number(&self) -> Option<u64> {
        (WORDS == 1).then(|| self[0])
    }

    #[inline]
    fn from_number(number: u64) -> Option<Self> {
        (WORDS == 1).then_some([number; WORDS])
    }
}

impl Key for Box<[u64]> {
    fn bytes(&self) -> usize {
        size_of::<Self>() + ALLOCATOR_HEADER + size_of_val::<[u64]>(self)
    }
}

/// The seed is fixed so that every run visits positions in one order and meets the same fault.
#[inline]
pub fn hash(key: &impl Key) -> u64 {
    foldhash::quality::FixedState::default().hash_one(key)
}

/// Which of `shards` tables a hash belongs in, from bits that the tables themselves do not use.
#[inline]
pub fn shard_of(hash: u64, shards: usize) -> usize {
    (usize::from((hash >> 32) as u16) * shards) >> 16
}
