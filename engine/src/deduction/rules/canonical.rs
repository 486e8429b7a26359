//! One fingerprint for sets that are images of one another.

use smallvec::SmallVec;

use super::Id;
use super::group::{Classes, Fingerprint, Group, Mapping, Permutation, identity, scramble};

impl Group {
    /// The fingerprint of an image of `set` whose places and symbols are sorted by how they are used.
    ///
    /// Sets that share it are images of one another, however ties were broken. A tie broken two
    /// ways only makes equivalent sets look different.
    pub fn canonical(&self, set: &[Id]) -> Fingerprint {
        let profile = self.profile(set);
        let marks = profile.place_marks();
        let places = sorted_within(&self.places, &marks);
        let usage = |symbol| {
            let counts = profile.symbol(symbol).iter().zip(&places);
            let marks = counts.map(|(&count, &to)| scramble(u64::from(count) << 8 | u64::from(to)));
            marks.fold(0, u64::wrapping_add)
        };
        let usage: SmallVec<[u64; 32]> = (0..self.symbols.len()).map(usage).collect();
        self.image(set, &Mapping { symbols: sorted_within(&self.symbols, &usage), places })
    }
}

/// The permutation that puts the members of each class in the order of their keys.
pub fn sorted_within(classes: &Classes, keys: &[u64]) -> Permutation {
    let mut slots = identity(classes.len());
    let mut members = slots.clone();
    slots.sort_unstable_by_key(|&slot| (classes[usize::from(slot)], slot));
    members.sort_unstable_by_key(|&it| (classes[usize::from(it)], keys[usize::from(it)], it));
    let mut permutation = slots.clone();
    for (&member, slot) in members.iter().zip(slots) {
        permutation[usize::from(member)] = slot;
    }
    permutation
}
