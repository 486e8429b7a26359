//! Proves that play always ends, by finding quantities that moves can only change one way.
//!
//! If no move raises some measure, the moves that surely lower it lie on no cycle. They are set
//! aside and the rest are tried again; if none are left, no position can recur. If every move
//! changes one measure by the same amount, all ways between two positions are equally long.

use std::ops::Range;

use super::circuit::Circuit;
use super::layout::Layout;
use super::terms::{Built, Id, Term, Terms, hull};
use crate::custom::state::{State, Variable};

/// How deep into a term the conditions of a move are looked for.
const DEPTH: usize = 3;

/// How many cells, and how many variables, get measures of their own.
const FEW: usize = 16;

/// The most bits in a key that is used as an index.
const INDEX_BITS: u32 = 28;

#[derive(Clone, Copy, Debug)]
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

/// A weighted sum over the slots. It weighs `my.x` and `their.x` alike, so the change of turn
/// leaves it alone, and all the cells of a sorted row alike, so sorting does.
#[derive(PartialEq)]
struct Measure {
    weights: Vec<i64>,
    /// With bounds, a cell counts as 1 if it is within them and otherwise 0, rather than as its value.
    holding: Option<[i64; 2]>,
}

pub fn prove(state: &State, layout: &Layout, terms: &mut Terms, circuits: &[Circuit]) -> Progress {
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
    // The simplest measures come first, and are used even if there is too much work for the rest.
    let effect = |measure| {
        steps.iter().map(|step| change(terms, step, &measure)).collect::<Built<Vec<_>>>().ok()
    };
    let effects: Vec<_> = measures(state).into_iter().map_while(effect).collect();

    // A forced pass is always followed by a move, so passes make no cycle of their own.
    let mut left: Vec<usize> = (0..steps.len()).collect();
    let mut before = usize::MAX;
    while left.len() < std::mem::replace(&mut before, left.len()) {
        for effect in &effects {
            if left.iter().all(|&step| effect[step][1] <= 0) {
                left.retain(|&step| effect[step][1] >= 0);
            } else if left.iter().all(|&step| effect[step][0] >= 0) {
                left.retain(|&step| effect[step][0] <= 0);
            }
        }
    }
    let passes = circuits.iter().any(|circuit| terms.known(circuit.passes) != Some(0));
    let even = |effect: &Vec<[i128; 2]>| matches!(hull(effect.concat()), [least, most] if least == most && least != 0);
    let layered = !passes && effects.iter().any(even);
    let dense =
        !passes && is_index(state, layout) && steps.iter().all(|step| lowers_key(terms, step));
    Progress { acyclic: left.is_empty(), layered, dense }
}

/// The sum of all cells, of each of the first few, and of each variable; how many of a variable's
/// cells are filled or hold one value; and how far down or across the board those values stand.
fn measures(state: &State) -> Vec<Measure> {
    let count = state.start.len();
    let mut measures = Vec::new();
    let mut add = |slots: Range<usize>, weight: &dyn Fn(usize) -> usize, holding| {
        let mut weights = vec![0; count];
        weights[slots].iter_mut().enumerate().for_each(|(at, slot)| *slot = weight(at) as i64);
        for &[mine, theirs] in &state.pairs {
            weights[mine] = weights[mine].max(weights[theirs]);
            weights[theirs] = weights[mine];
        }
        for slots in &state.sorted {
            let heaviest = weights[slots.clone()].iter().copied().max().unwrap_or(0);
            weights[slots.clone()].fill(heaviest);
        }
        // A pass clears this slot, and is not among the steps.
        if let Some(slot) = state.again {
            weights[slot] = 0;
        }
        let measure = Measure { weights, holding };
        if !measures.contains(&measure) {
            measures.push(measure);
        }
    };
    add(0..count, &|_| 1, None);
    (0..count.min(FEW)).for_each(|slot| add(slot..slot + 1, &|_| 1, None));
    for Variable { slots, shape, bounds: [least, most], .. } in state.variables.iter().take(FEW) {
        let columns = shape.last().copied().unwrap_or(1);
        let values = (least + 1..=*most).take(4).map(|value| Some([value; 2]));
        for holding in [None, Some([least + 1, *most])].into_iter().chain(values) {
            add(slots.clone(), &|_| 1, holding);
            add(slots.clone(), &|at| at / columns, holding);
            add(slots.clone(), &|at| at % columns, holding);
        }
    }
    measures
}

/// The least and the most that a step adds to a measure. Cell by cell sees into conditional
/// effects, and all at once sees what one cell passes to another, so both are tried.
fn change(terms: &mut Terms, step: &Step, measure: &Measure) -> Built<[i128; 2]> {
    let worth =
        |terms: &mut Terms, id| measure.holding.map_or(Ok(id), |bounds| terms.within(id, bounds));
    let (mut parts, mut by_cell) = (Vec::new(), [0; 2]);
    for &(slot, [before, after]) in
        step.changes.iter().filter(|(slot, _)| measure.weights[*slot] != 0)
    {
        let (weight, before) = (measure.weights[slot], worth(terms, before)?);
        parts.extend([(before, -weight), (worth(terms, after)?, weight)]);
        let mut bounds = Vec::new();
        for outcome in outcomes(terms, after) {
            let outcome = worth(terms, outcome)?;
            let change = terms.sum(&[(before, -weight), (outcome, weight)], 0)?;
            bounds.extend(bounds_given(terms, change, &step.legal, DEPTH));
        }
        let [least, most] = hull(bounds);
        by_cell = [by_cell[0] + least, by_cell[1] + most];
    }
    let change = terms.sum(&parts, 0)?;
    let [least, most] = bounds_given(terms, change, &step.legal, DEPTH);
    Ok([least.max(by_cell[0]), most.min(by_cell[1])])
}

/// Terms of which this one always equals one: what it was before each conditional effect, and what that sets.
fn outcomes(terms: &Terms, mut id: Id) -> Vec<Id> {
    let mut outcomes = Vec::new();
    while let Term::If([_, yes, no]) = terms[id] {
        outcomes.push(yes);
        id = no;
    }
    outcomes.push(id);
    outcomes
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
    roomy && state.turn.is_none() && state.pairs.is_empty() && state.sorted.is_empty()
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
