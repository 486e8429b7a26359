//! Makes one term of a list whose items may each be there or not.

use super::terms::{Built, FALSE, Id, TRUE, Terms};
use crate::expression::arithmetic::{Comparison, Operator};
use crate::expression::tree::Fold;

/// Each item comes after the condition under which the list has it.
pub fn fold(terms: &mut Terms, fold: Fold, mut items: Vec<(Id, Id)>) -> Built {
    let total = |terms: &mut Terms, parts: Vec<Id>| {
        terms.sum(&parts.into_iter().map(|part| (part, 1)).collect::<Vec<_>>(), 0)
    };
    let or_else = |terms: &mut Terms, absent| {
        items
            .iter()
            .map(|&(present, item)| terms.choose(present, item, absent))
            .collect::<Built<Vec<_>>>()
    };
    match fold {
        Fold::Any => or_else(terms, FALSE).and_then(|parts| terms.any(&parts)),
        Fold::All => or_else(terms, TRUE).and_then(|parts| terms.all(&parts)),
        Fold::With(Operator::Add, _) => or_else(terms, FALSE).and_then(|parts| total(terms, parts)),
        Fold::Length => total(terms, items.iter().map(|&(present, _)| present).collect()),
        Fold::Distinct => repeats(terms, &items)
            .and_then(|repeats| terms.any(&repeats))
            .and_then(|some| terms.not(some)),
        Fold::CountDistinct => {
            let repeated = repeats(terms, &items)?.into_iter().map(|repeat| (repeat, -1));
            terms.sum(
                &items.iter().map(|&(present, _)| (present, 1)).chain(repeated).collect::<Vec<_>>(),
                0,
            )
        }
        Fold::First | Fold::Last => {
            if fold == Fold::First {
                items.reverse();
            }
            let unset = items.first().map_or(FALSE, |&(_, item)| item);
            items
                .into_iter()
                .try_fold(unset, |before, (present, item)| terms.choose(present, item, before))
        }
        Fold::With(operator, empty) => {
            // Without a value for an empty list, start from one that every item beats.
            let bounds = items.iter().flat_map(|&(_, item)| terms.bounds(item));
            let beaten = if operator == Operator::Min { bounds.max() } else { bounds.min() };
            let start = terms.constant(empty.or(beaten).unwrap_or(0))?;
            items.into_iter().try_fold(start, |before, (present, item)| {
                let after = terms.binary(operator, before, item)?;
                terms.choose(present, after, before)
            })
        }
    }
}

/// For each item, whether it is there and equals one before it.
fn repeats(terms: &mut Terms, items: &[(Id, Id)]) -> Built<Vec<Id>> {
    let mut repeats = Vec::new();
    for (at, &(present, item)) in items.iter().enumerate() {
        let mut twins = Vec::new();
        for &(also, other) in &items[..at] {
            terms.spend(1)?;
            let equal = terms.compare(Comparison::Equal, item, other)?;
            twins.push(terms.all(&[present, also, equal])?);
        }
        repeats.push(terms.any(&twins)?);
    }
    Ok(repeats)
}
