//! The symmetries of a whole game, and fingerprints of sets under them.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::{Code, Id, Places, Symmetry};
use crate::meter::STRETCH;
use crate::{Result, Watcher};

/// Going through this many codes takes long enough to look at the watcher first.
const LONG: usize = STRETCH as usize;

/// Where each place, or each symbol, goes.
pub type Permutation = SmallVec<[u8; 32]>;

/// For each place, or each symbol, the lowest one with which it may be swapped.
pub type Classes = SmallVec<[u8; 32]>;

/// Stands for a set of codes. Two different sets share one with a chance of about 2^-128.
pub type Fingerprint = u128;

/// A reordering of the places with a renaming of the symbols.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping {
    pub places: Permutation,
    pub symbols: Permutation,
}

/// Every mapping that moves places and symbols only within their classes.
pub struct Group {
    pub(crate) symmetry: Symmetry,
    pub(crate) places: Classes,
    pub(crate) symbols: Classes,
    /// The classes of places and of symbols that also keep the secrets and every reply.
    pub(crate) whole_game: OnceLock<(Classes, Classes)>,
    /// A set of this size holds everything, so every mapping keeps it.
    whole: u64,
    /// The symbols of every guess, one guess after another.
    pegs: Vec<u8>,
    /// What a symbol is worth in each place when a code is read as a number.
    worth: Vec<u64>,
}

pub fn identity(size: usize) -> Permutation {
    (0..size).map(|at| at as u8).collect()
}

/// Spreads every bit of a number over all the others.
pub fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The fingerprint of a set of numbers, in whatever order they come.
pub fn fingerprint(numbers: impl Iterator<Item = u64>) -> Fingerprint {
    let (mut high, mut low) = (0u64, 0u64);
    for number in numbers {
        let first = scramble(number.wrapping_add(0x9e37_79b9_7f4a_7c15));
        high = high.wrapping_add(first);
        low = low.wrapping_add(scramble(first ^ 0xd1b5_4a32_d192_ed03));
    }
    u128::from(high) << 64 | u128::from(low)
}

impl Group {
    /// `None` where nothing may move, or the codes are too large to read as 64-bit numbers.
    pub fn new(guesses: &[Code], symmetry: Symmetry, watcher: &Watcher) -> Result<Option<Group>> {
        let length = guesses.first().map_or(0, |code| code.0.len());
        if symmetry == Symmetry::default() || !(1..=64).contains(&length) {
            return Ok(None);
        }
        let (mut pegs, mut highest) = (Vec::with_capacity(guesses.len() * length), 0);
        for codes in guesses.chunks(LONG) {
            watcher.check()?;
            for Code(code) in codes {
                highest = code.iter().copied().fold(highest, Ord::max);
                if code.len() != length || highest > u8::MAX.into() {
                    return Ok(None);
                }
                pegs.extend(code.iter().map(|&peg| peg as u8));
            }
        }
        let symbols = highest as usize + 1;
        let Some(all_codes) = (symbols as u64).checked_pow(length as u32) else { return Ok(None) };
        let classes = |size, free| if free { Classes::from_elem(0, size) } else { identity(size) };
        let mut group = Group {
            symmetry,
            places: classes(length, symmetry.places != Places::Matter),
            symbols: classes(symbols, symmetry.symbols),
            whole_game: OnceLock::new(),
            whole: all_codes,
            pegs,
            worth: (0..length as u32).rev().map(|power| (symbols as u64).pow(power)).collect(),
        };
        let all: Vec<Id> = (0..guesses.len() as Id).collect();
        let (profile, all) = (group.profile(&all), &mut Tested::new(&all, watcher));
        group.places = group.swappable_places(all, &profile)?;
        group.symbols = group.swappable_symbols(all, &profile)?;
        group.whole = guesses.len() as u64;
        let moves = group.places != identity(length) || group.symbols != identity(symbols);
        Ok(moves.then_some(group))
    }

    pub(crate) fn identity(&self) -> Mapping {
        Mapping { places: identity(self.places.len()), symbols: identity(self.symbols.len()) }
    }

    pub(crate) fn pegs(&self, id: Id) -> &[u8] {
        &self.pegs[id as usize * self.places.len()..][..self.places.len()]
    }

    /// The fingerprint of the set that `mapping` makes of `set`.
    pub(crate) fn image(&self, set: &[Id], mapping: &Mapping) -> Fingerprint {
        let worth: SmallVec<[u64; 16]> =
            mapping.places.iter().map(|&place| self.worth[usize::from(place)]).collect();
        let (worth, symbols) = (&worth[..], &mapping.symbols[..]);
        fingerprint(set.iter().map(|&id| {
            let pegs = self.pegs(id).iter().zip(worth);
            pegs.map(|(&peg, worth)| u64::from(symbols[usize::from(peg)]) * worth).sum()
        }))
    }

    pub(crate) fn profile(&self, set: &[Id]) -> Profile {
        let length = self.places.len();
        let mut counts = vec![0; length * self.symbols.len()];
        for &id in set {
            for (place, &peg) in self.pegs(id).iter().enumerate() {
                counts[usize::from(peg) * length + place] += 1;
            }
        }
        Profile { length, counts }
    }

    /// The classes of places that can be swapped without changing `set`.
    pub(crate) fn swappable_places(&self, set: &mut Tested, profile: &Profile) -> Result<Classes> {
        split_classes(&self.places, |a, b| {
            Ok(profile.place(a).eq(profile.place(b)) && {
                let mut swap = self.identity();
                swap.places.swap(a, b);
                self.keeps(set, &swap)?
            })
        })
    }

    /// The classes of symbols that can be swapped without changing `set`.
    pub(crate) fn swappable_symbols(&self, set: &mut Tested, profile: &Profile) -> Result<Classes> {
        split_classes(&self.symbols, |a, b| {
            Ok(profile.symbol(a) == profile.symbol(b)
                && (profile.is_absent(a) || {
                    let mut swap = self.identity();
                    swap.symbols.swap(a, b);
                    self.keeps(set, &swap)?
                }))
        })
    }

    /// Whether `mapping` takes `set` to itself.
    pub(crate) fn keeps(&self, set: &mut Tested, mapping: &Mapping) -> Result<bool> {
        let Tested { members, own, watcher } = set;
        if members.len() >= LONG {
            watcher.check()?;
        }
        Ok(members.len() as u64 == self.whole
            || self.image(members, mapping)
                == *own.get_or_insert_with(|| self.image(members, &self.identity())))
    }
}

/// A set on which mappings are tried.
pub struct Tested<'a> {
    members: &'a [Id],
    /// Its fingerprint, once that has been needed.
    own: Option<Fingerprint>,
    watcher: &'a Watcher,
}

impl<'a> Tested<'a> {
    pub fn new(members: &'a [Id], watcher: &'a Watcher) -> Self {
        Tested { members, own: None, watcher }
    }
}

/// Swaps that keep a set form classes, so each member need only be tried against each lowest one.
pub fn split_classes(
    classes: &Classes,
    mut swappable: impl FnMut(usize, usize) -> Result<bool>,
) -> Result<Classes> {
    let mut finer = identity(classes.len());
    for member in 0..classes.len() {
        for other in 0..member {
            if usize::from(finer[other]) == other
                && classes[other] == classes[member]
                && swappable(other, member)?
            {
                finer[member] = other as u8;
                break;
            }
        }
    }
    Ok(finer)
}

/// How often each symbol stands in each place, over a set. A symmetry of the set must keep it.
pub struct Profile {
    length: usize,
    counts: Vec<u32>,
}

impl Profile {
    pub fn symbol(&self, symbol: usize) -> &[u32] {
        &self.counts[symbol * self.length..][..self.length]
    }

    pub fn place(&self, place: usize) -> impl Iterator<Item = u32> {
        self.counts[place..].iter().step_by(self.length).copied()
    }

    pub fn is_absent(&self, symbol: usize) -> bool {
        self.symbol(symbol).iter().all(|&count| count == 0)
    }

    /// A number for each place that no renaming of symbols or reordering of other places changes.
    pub fn place_marks(&self) -> SmallVec<[u64; 16]> {
        let mut marks = SmallVec::<[u64; 16]>::from_elem(0, self.length);
        for counts in self.counts.chunks(self.length) {
            let total = u64::from(counts.iter().fold(0u32, |sum, &count| sum.wrapping_add(count)));
            for (mark, &count) in marks.iter_mut().zip(counts) {
                *mark = mark.wrapping_add(scramble(total << 32 | u64::from(count)));
            }
        }
        marks
    }
}
