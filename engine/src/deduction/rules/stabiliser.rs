//! The symmetries of one set of candidates.
//!
//! Guesses that such a symmetry takes to one another split the set into parts that are images of
//! one another, so they are equally good by every measure, and the lowest may stand for them all.
//! Missing a symmetry only costs time.

use smallvec::SmallVec;

use super::Id;
use super::group::{
    Classes, Group, Mapping, Permutation, Profile, Tested, identity, split_classes,
};
use crate::{Result, Watcher};

/// The most reorderings of places that are tried, and the most that are kept.
const ORDER_LIMIT: usize = 720;

/// Mappings that keep a set.
pub struct Stabiliser<'a> {
    group: &'a Group,
    /// Symbols that can be swapped by themselves.
    classes: Classes,
    /// For each symbol, the next higher one of its class.
    successors: Permutation,
    /// For each symbol, the bit of the next lower one of its class, if there is one.
    follows: Box<[u64; 256]>,
    /// One mapping for each order of the places but the original.
    mappings: Vec<Mapping>,
}

impl Group {
    /// The symmetries of `set`, or `None` if none were found.
    pub fn stabiliser(&self, set: &[Id], watcher: &Watcher) -> Result<Option<Stabiliser<'_>>> {
        let (profile, set) = (self.profile(set), &mut Tested::new(set, watcher));
        let classes = self.swappable_symbols(set, &profile)?;
        let mappings = self.reorderings(set, &profile)?;
        Ok((mappings.len() > 1 || classes != identity(classes.len()))
            .then(|| Stabiliser::new(self, classes, mappings)))
    }

    /// The renamings of symbols that `set` lacks. Unlike the others, they keep every subset too.
    pub fn lasting_stabiliser(&self, set: &[Id]) -> Option<Stabiliser<'_>> {
        let profile = self.profile(set);
        let classes =
            split_classes(&self.symbols, |a, b| Ok(profile.is_absent(a) && profile.is_absent(b)))
                .ok()?;
        (classes != identity(classes.len()))
            .then(|| Stabiliser::new(self, classes, vec![self.identity()]))
    }

    fn reorderings(&self, set: &mut Tested, profile: &Profile) -> Result<Vec<Mapping>> {
        let mut mappings = vec![self.identity()];
        let mut generators = Vec::new();
        for places in self.plausible_orders(profile) {
            if mappings.len() < ORDER_LIMIT
                && mappings.iter().all(|known| known.places != places)
                && let Some(symbols) = self.renaming_for(&places, profile)
                && let mapping = (Mapping { places, symbols })
                && self.keeps(set, &mapping)?
            {
                generators.push(mapping);
                close(&mut mappings, &generators);
            }
        }
        Ok(mappings)
    }

    /// Orders that move places only to places that look the same, single swaps first.
    fn plausible_orders(&self, profile: &Profile) -> Vec<Permutation> {
        let marks = profile.place_marks();
        let mut orders = vec![identity(marks.len())];
        let mut swaps = Vec::new();
        for place in 0..marks.len() {
            let alike = (0..place).filter(|&other| {
                (self.places[other], marks[other]) == (self.places[place], marks[place])
            });
            let known = orders.len();
            for other in alike {
                let swapped = |order: &Permutation| {
                    let mut order = order.clone();
                    order.swap(other, place);
                    order
                };
                swaps.push(swapped(&orders[0]));
                for at in 0..known.min(ORDER_LIMIT.saturating_sub(orders.len())) {
                    orders.push(swapped(&orders[at]));
                }
            }
        }
        swaps.extend(orders.into_iter().skip(1));
        swaps
    }

    /// A renaming that restores the profile after the places are reordered.
    fn renaming_for(&self, places: &Permutation, profile: &Profile) -> Option<Permutation> {
        let mut taken: SmallVec<[bool; 32]> = SmallVec::from_elem(false, self.symbols.len());
        let image_of = |symbol: usize| {
            let image = (0..self.symbols.len()).find(|&image| {
                let moved = places.iter().map(|&place| &profile.symbol(image)[usize::from(place)]);
                !taken[image]
                    && self.symbols[image] == self.symbols[symbol]
                    && moved.eq(profile.symbol(symbol))
            })?;
            taken[image] = true;
            Some(image as u8)
        };
        (0..self.symbols.len()).map(image_of).collect()
    }
}

/// Symbols that share a bit can only make a guess be kept that could have been dropped.
fn bit(symbol: u8) -> u64 {
    1 << (symbol % 64)
}

/// Adds products with the generators for as long as they give new orders of the places.
fn close(mappings: &mut Vec<Mapping>, generators: &[Mapping]) {
    let then = |first: &Permutation, second: &Permutation| -> Permutation {
        first.iter().map(|&at| second[usize::from(at)]).collect()
    };
    let mut known: hashbrown::HashSet<_> = mappings.iter().map(|it| it.places.clone()).collect();
    let mut at = 0;
    while at < mappings.len() && mappings.len() < ORDER_LIMIT {
        for generator in generators {
            let places = then(&mappings[at].places, &generator.places);
            if known.insert(places.clone()) {
                let symbols = then(&mappings[at].symbols, &generator.symbols);
                mappings.push(Mapping { places, symbols });
            }
        }
        at += 1;
    }
}

impl<'a> Stabiliser<'a> {
    fn new(group: &'a Group, classes: Classes, mut mappings: Vec<Mapping>) -> Self {
        let successor = |symbol: usize| {
            let mut higher = symbol + 1..classes.len();
            higher.find(|&other| classes[other] == classes[symbol]).unwrap_or(symbol) as u8
        };
        let successors: Permutation = (0..classes.len()).map(successor).collect();
        let mut follows = Box::new([0; 256]);
        for (symbol, &next) in successors.iter().enumerate() {
            if usize::from(next) != symbol {
                follows[usize::from(next)] = bit(symbol as u8);
            }
        }
        mappings.remove(0);
        // An image is read from its first place on, which needs to know where each peg comes from.
        for mapping in &mut mappings {
            let forward = mapping.places.clone();
            for (from, to) in (0..).zip(forward) {
                mapping.places[usize::from(to)] = from;
            }
        }
        Stabiliser { group, classes, successors, follows, mappings }
    }

    /// False only if a symmetry takes `guess` to a lower one.
    #[inline]
    pub fn is_lowest(&self, guess: Id) -> bool {
        let pegs = self.group.pegs(guess);
        // Renaming alone lowers a guess that uses a symbol before the one below it in its class.
        let (mut seen, mut skipped) = (0, 0);
        for &peg in pegs {
            skipped |= self.follows[usize::from(peg)] & !seen;
            seen |= bit(peg);
        }
        skipped == 0 && self.mappings.iter().all(|mapping| !self.lowers(mapping, pegs))
    }

    /// Whether the image is lower, once each class's symbols are renamed in order of appearance.
    fn lowers(&self, mapping: &Mapping, pegs: &[u8]) -> bool {
        let (symbols, classes) = (&mapping.symbols[..], &self.classes[..]);
        let mut image = [0u8; 64];
        for (place, &from) in mapping.places.iter().enumerate() {
            let symbol = symbols[usize::from(pegs[usize::from(from)])];
            let class = classes[usize::from(symbol)];
            // So far the renamed image equals `pegs`, which therefore holds the names given out.
            let mut name = class;
            for (&earlier, &given) in image[..place].iter().zip(pegs) {
                if earlier == symbol {
                    name = given;
                    break;
                } else if given == name {
                    name = self.successors[usize::from(name)];
                }
            }
            if name != pegs[place] {
                return name < pegs[place];
            }
            image[place] = symbol;
        }
        false
    }
}
