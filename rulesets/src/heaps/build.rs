//! From keys to rules: which keys go together, and which give way to an override.

use hunsu_engine::grundy::{Amounts, Parts, TakeBreak};

use super::condition::Condition;
use super::keys::{Allowance, Count, HeapsKeys, PileSize, Play, Split};
use super::moves::PlayerMoves;
use super::{Heaps, Position};
use crate::document::{Diagnostic, Entry, FromNode, List, Node, Place};
use crate::problem::{DocumentProblem, HeapsProblem};

impl Heaps {
    /// Builds the game from the merged keys of its file and overrides.
    pub fn build(node: &Node) -> Result<Heaps, Diagnostic> {
        let mut keys = HeapsKeys::from_node(node)?;
        let missing = DocumentProblem::MissingKey { key: "piles", example: "[3, 4, 5]" };
        let piles = keys.piles.take().ok_or_else(|| node.place.error(missing))?;
        let start = Position::new(&sizes(&piles)?);
        settle_moves(&mut keys)?;
        let rules = rules(&keys)?;
        let splits = rules.iter().any(|rule| !rule.middle.is_empty());
        let across = match &keys.across {
            Some(Entry { value: 0, place }) => return Err(place.error(HeapsProblem::AcrossNothing)),
            Some(Entry { value: 2.., place }) if splits => {
                return Err(place.error(HeapsProblem::AcrossSplits));
            }
            across => across.as_ref().map_or(1, |across| across.value as usize),
        };
        let mut counts_up = false;
        if let Some(Entry { value: Count::Up, place }) = &keys.count {
            let several = (start.piles.len() > 1).then_some(&piles.place);
            let against: Vec<_> =
                several.into_iter().chain(newest_moves(&keys).filter(|_| splits)).collect();
            if against.iter().any(|other| !other.overrides(place)) {
                return Err(place.error(HeapsProblem::CountsOnePile));
            }
            counts_up = against.is_empty();
        }
        let game = Heaps {
            goal: counts_up.then(|| start.piles[0]),
            start,
            partisan: rules[0] != rules[1],
            splits,
            seats: rules.map(PlayerMoves::new),
            misere: keys.play.is_some_and(|play| play.value == Play::Misere),
            condition: keys.when.map(|when| Condition::parse(&when.value)).transpose()?,
            across,
            octal: keys.octal.map(|octal| octal.value.code),
            noun: keys.counters.map(|noun| noun.value),
        };
        let (count, limit) = (game.start.piles.len(), game.pile_limit());
        if count > limit {
            return Err(piles.place.error(HeapsProblem::TooManyPiles { count, limit }));
        }
        Ok(game)
    }
}

pub(super) fn sizes(piles: &Entry<List<PileSize>>) -> Result<Vec<u64>, Diagnostic> {
    let List(sizes) = &piles.value;
    if sizes.is_empty() {
        return Err(piles.place.error(HeapsProblem::NoPiles));
    }
    Ok(sizes.iter().map(|size| size.0).collect())
}

/// Drops `entry` if it is inherited from beneath `above`.
fn drop_beneath<T>(entry: &mut Option<Entry<T>>, above: &Place) {
    entry.take_if(|entry| above.overrides(&entry.place));
}

fn place<T>(entry: &Option<Entry<T>>) -> Option<&Place> {
    entry.as_ref().map(|entry| &entry.place)
}

/// The last word on what the moves are.
fn newest_moves(keys: &HeapsKeys) -> Option<&Place> {
    let places = [place(&keys.octal), place(&keys.split), place(&keys.take)];
    places.into_iter().flatten().min_by_key(|place| place.source.depth)
}

/// Leaves one description of the moves. A key that says them all displaces inherited ones, but a
/// key that says only a part may not displace it.
fn settle_moves(keys: &mut HeapsKeys) -> Result<(), Diagnostic> {
    if let Some(octal) = &keys.octal {
        drop_beneath(&mut keys.take, &octal.place);
        drop_beneath(&mut keys.split, &octal.place);
        drop_beneath(&mut keys.parts, &octal.place);
        for (key, place) in [("take", place(&keys.take)), ("split", place(&keys.split))] {
            match place {
                Some(place) if place.overrides(&octal.place) => {
                    return Err(place.error(HeapsProblem::ReplacesOctal {
                        key,
                        code: octal.value.code.clone(),
                    }));
                }
                Some(place) => {
                    return Err(place.error(DocumentProblem::Conflict { key, other: "octal" }));
                }
                None => {}
            }
        }
    }
    if let Some(take) = &keys.take
        && take.value.0.iter().any(|allowance| matches!(allowance, Allowance::Placed(_)))
    {
        drop_beneath(&mut keys.split, &take.place);
        if let Some(split) = &keys.split
            && split.value != Split::Only
        {
            return Err(split.place.error(HeapsProblem::SplitSaidTwice));
        }
    }
    if let Some(Entry { value: Split::Only, place }) = &keys.split {
        drop_beneath(&mut keys.take, place);
        if let Some(take) = &keys.take {
            return Err(take.place.error(HeapsProblem::OnlySplits));
        }
    }
    Ok(())
}

fn rules(keys: &HeapsKeys) -> Result<[TakeBreak; 2], Diagnostic> {
    let split = keys.split.as_ref().map_or(Split::Never, |split| split.value);
    let mut rules = [0, 1].map(|seat| {
        match (&keys.octal, keys.take.as_ref().map(|take| &take.value.0[seat])) {
            (Some(octal), _) => octal.value.rule.clone(),
            (_, Some(Allowance::Placed(rule))) => rule.clone(),
            (_, Some(Allowance::Plain(amounts))) => with_split(amounts.clone(), split),
            (_, None) => with_split(Amounts::any(), split),
        }
    });
    if let Some(parts) = &keys.parts {
        let inherited = newest_moves(keys).is_some_and(|moves| moves.overrides(&parts.place));
        if !inherited && rules.iter().all(|rule| rule.middle.is_empty()) {
            return Err(parts.place.error(HeapsProblem::PartsWithoutSplit));
        }
        for rule in rules.iter_mut().filter(|rule| !rule.middle.is_empty()) {
            rule.parts = Parts::from(parts.value);
        }
    }
    Ok(rules)
}

fn with_split(amounts: Amounts, split: Split) -> TakeBreak {
    let (shrinking, middle) = match split {
        Split::Never => (amounts, Amounts::default()),
        Split::May => (amounts.clone(), amounts),
        Split::Must => (Amounts::default(), amounts),
        Split::Instead => (amounts, (0..=0).into()),
        Split::Only => (Amounts::default(), (0..=0).into()),
    };
    TakeBreak { middle, ..TakeBreak::subtraction(shrinking) }
}
