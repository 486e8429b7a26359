//! Proves that play always ends, by finding quantities that moves can only change one way.
//!
//! If no move raises some measure, the moves that surely lower it lie on no cycle. They are set
//! aside and the rest are tried again; if none are left, no position can recur. If every move
//! changes one measure by the same amount, all ways between two positions are equally long.

use super::circuit::Circuit;
use super::layout::Layout;
use super::terms::{Built, Id, Term, Terms, hull};
use crate::custom::state::State;

/// How deep into a term the conditions of a move are looked for.
const DEPTH: usize = 3;

/// The most bits in a key that is used as an index.
const INDEX_BITS: u32 = 28;

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub acyclic: bool,
    pub layered: bool,
    pub dense: bool,
}

/// What a move changes, and what is known when it is legal.
struct Step {
    legal: Vec<Id>,
    /// Each slot that may change, with its term before and after.
    changes: Vec<(usize, [Id; 2])>,
}

/// A sum over some slots. It counts `my.x` and `their.x` alike, so the change of turn leaves it alone.
struct Measure {
    slots: Vec<bool>,
    /// Whether it counts the cells that are above their least value, rather than adding them up.
    occupied: bool,
}

pub fn prove(
    state: &State,
    layout: &Layout,
    terms: &mut Terms,
    circuits: &[Circuit],
) -> Built<Progress> {
    let mut steps = Vec::new();
    for circuit in circuits {
        for branch in &circuit.branches {
            let after = branch.run.as_ref().map_or(&branch.after, |run| &run.after_any);
            let pairs = circuit.before.iter().zip(after).map(|(&before, &after)| [before, after]);
            let changes =
                pairs.enumerate().filter(|(_, [before, after])| before != after).collect();
            steps.push(Step { legal: terms.conjuncts(branch.legal), changes });
        }
    }
    let mut effects = Vec::new();
    for measure in measures(state) {
        effects.push(
            steps.iter().map(|step| change(terms, step, &measure)).collect::<Built<Vec<_>>>()?,
        );
    }

    // A forced pass is always followed by a move, so passes make no cycle of their own.
    let mut left: Vec<usize> = (0..steps.len()).collect();
    let mut before = usize::MAX;
    while left.len() < std::mem::replace(&mut before, left.len()) {
        for effect in &effects {
            if left.iter().all(|&step| effect[step][1] <= 0) {
                left.retain(|&step| effect[step][1] == 0);
            } else if left.iter().all(|&step| effect[step][0] >= 0) {
                left.retain(|&step| effect[step][0] == 0);
            }
        }
    }
    let passes = circuits.iter().any(|circuit| terms.known(circuit.passes) != Some(0));
    let even = |effect: &Vec<[i128; 2]>| matches!(hull(effect.concat()), [least, most] if least == most && least != 0);
    let layered = !passes && effects.iter().any(even);
    let dense =
        !passes && is_index(state, layout) && steps.iter().all(|step| lowers_key(terms, step));
    Ok(Progress { acyclic: left.is_empty(), layered, dense })
}

/// The whole state, each variable, and each of the first few cells.
fn measures(state: &State) -> Vec<Measure> {
    let count = state.start.len();
    let variables = state.variables.iter().map(|variable| variable.slots.clone());
    let mut sets = Vec::new();
    for range in std::iter::once(0..count)
        .chain(variables)
        .chain((0..count.min(16)).map(|slot| slot..slot + 1))
    {
        let mut slots: Vec<bool> = (0..count).map(|slot| range.contains(&slot)).collect();
        for &[mine, theirs] in &state.pairs {
            slots[mine] |= slots[theirs];
            slots[theirs] = slots[mine];
        }
        if !sets.contains(&slots) {
            sets.push(slots);
        }
    }
    sets.into_iter()
        .flat_map(|slots| [false, true].map(|occupied| Measure { slots: slots.clone(), occupied }))
        .collect()
}

/// The least and the most that a step adds to a measure.
fn change(terms: &mut Terms, step: &Step, measure: &Measure) -> Built<[i128; 2]> {
    let mut parts = Vec::new();
    for &(_, pair) in step.changes.iter().filter(|(slot, _)| measure.slots[*slot]) {
        let above = [terms.bounds(pair[0])[0] + 1, i64::MAX];
        for (id, sign) in pair.into_iter().zip([-1, 1]) {
            parts.push((if measure.occupied { terms.within(id, above)? } else { id }, sign));
        }
    }
    let change = terms.sum(&parts, 0)?;
    Ok(bounds_given(terms, change, &step.legal, DEPTH))
}

/// The least and the most that a term can be where these conditions hold.
fn bounds_given(terms: &Terms, id: Id, given: &[Id], depth: usize) -> [i128; 2] {
    let inner = |part| bounds_given(terms, part, given, depth - 1);
    let bounds = match terms[id] {
        Term::Sum(ref parts, constant) if depth > 0 => {
            parts.iter().fold([constant.into(); 2], |sum, &(part, factor)| {
                let [least, most] = hull(inner(part).map(|bound| bound * i128::from(factor)));
                [sum[0] + least, sum[1] + most]
            })
        }
        Term::Within(part, ends) if depth > 0 => {
            let ([least, most], [low, high]) = (inner(part), ends.map(i128::from));
            [(low <= least && most <= high).into(), (low <= most && least <= high).into()]
        }
        _ => terms.bounds(id).map(i128::from),
    };
    given.iter().fold(bounds, |[least, most], &condition| match terms[condition] {
        Term::Within(part, [low, high]) if part == id => {
            [least.max(low.into()), most.min(high.into())]
        }
        _ => [least, most],
    })
}

/// Whether keys are small numbers that the change of turn leaves alone. Long rows of small cells
/// are passed over, since few of their combinations tend to occur.
fn is_index(state: &State, layout: &Layout) -> bool {
    let bits: u32 = layout.fields.iter().map(|field| field.mask.count_ones()).sum();
    let roomy = bits <= 16 || (bits <= INDEX_BITS && bits as usize >= 3 * layout.fields.len());
    roomy && state.turn.is_none() && state.pairs.is_empty()
}

/// Whether, from the last cell back, a step surely lowers one before it may raise any.
fn lowers_key(terms: &mut Terms, step: &Step) -> bool {
    let mut greatest = step.changes.iter().rev().map(|&(_, [before, after])| {
        terms
            .difference(after, before)
            .map_or(1, |change| bounds_given(terms, change, &step.legal, DEPTH)[1])
    });
    greatest.find(|&most| most != 0).is_some_and(|most| most < 0)
}
