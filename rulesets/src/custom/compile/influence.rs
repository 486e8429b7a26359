//! Proves that some cells, which no move changes, have no bearing on the rules.

use hashbrown::HashSet;

use super::circuit::{self, Branch, Circuit, Run};
use super::terms::{Built, Id, Term, Terms};
use super::unroll::Unroller;
use crate::custom::Custom;
use crate::expression::arithmetic::Operator;

/// Whether the moves, their results and the endings are the same whatever these slots hold.
pub fn ignores(game: &Custom, slots: &[usize]) -> bool {
    let for_player = |player| -> Built<bool> {
        let mut unroller = Unroller::new(Terms::new());
        let cells = circuit::cells(game, &mut unroller.terms, player)?;
        let circuit = unroller.circuit(game, cells)?;
        Ok(!reads_any(&mut unroller.terms, results(circuit, slots), slots)?)
    };
    (1..=1 + i64::from(game.state.turn.is_some()))
        .all(|player| matches!(for_player(player), Ok(true)))
}

/// Every term of a circuit that a search reads, but for the copies of these slots.
fn results(circuit: Circuit, slots: &[usize]) -> Vec<Id> {
    let Circuit { before: _, fault, over, branches, passes, outcome } = circuit;
    let others = |cells: Vec<Id>| {
        cells
            .into_iter()
            .enumerate()
            .filter(|(slot, _)| !slots.contains(slot))
            .map(|(_, cell)| cell)
    };
    let mut results = vec![fault, over, passes, outcome[0], outcome[1]];
    for Branch { legal, after, again, run } in branches {
        results.extend([legal, again]);
        results.extend(others(after));
        if let Some(Run { length, strides: _, after_any }) = run {
            results.push(length);
            results.extend(others(after_any));
        }
    }
    results
}

fn reads_any(terms: &mut Terms, mut pending: Vec<Id>, slots: &[usize]) -> Built<bool> {
    let mut seen = HashSet::new();
    while let Some(id) = pending.pop() {
        match terms[id].clone() {
            _ if !seen.insert(id) => {}
            Term::Cell(slot) if slots.contains(&slot) => return Ok(true),
            // The greater of two numbers has no bearing on their minimum.
            Term::Binary(Operator::Min, [left, right]) if is_at_most(terms, left, right)? => {
                pending.push(left)
            }
            Term::Binary(Operator::Min, [left, right]) if is_at_most(terms, right, left)? => {
                pending.push(right)
            }
            term => pending.extend(term.parts()),
        }
    }
    Ok(false)
}

/// Whether one term is proved never to exceed another.
fn is_at_most(terms: &mut Terms, low: Id, high: Id) -> Built<bool> {
    let excess = terms.difference(low, high)?;
    Ok(match (terms[low].clone(), terms[high].clone()) {
        _ if terms.bounds(excess)[1] <= 0 => true,
        (_, Term::Binary(Operator::Min, [one, other])) => {
            is_at_most(terms, low, one)? && is_at_most(terms, low, other)?
        }
        (Term::Binary(Operator::Min, [one, other]), _) => {
            is_at_most(terms, one, high)? || is_at_most(terms, other, high)?
        }
        _ => false,
    })
}
