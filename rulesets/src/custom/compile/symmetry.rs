//! Finds the mirrorings, turnings and exchanges of cells that leave the rules as they are.
//!
//! A candidate is proved by writing the rules out again over the rearranged cells. Equal terms have
//! equal numbers, so if the same endings and the same set of moves come out, it is a symmetry.

use super::circuit::Circuit;
use super::layout::Layout;
use super::terms::Id;
use super::unroll::Unroller;
use crate::custom::Custom;
use crate::custom::state::State;

/// The most symmetries in use. Every child is rearranged by each of them.
const GROUP_LIMIT: usize = 24;

/// For each slot, the slot whose value it gets.
type Order = Vec<usize>;

/// Some bits that move together when a key is rearranged.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub from: usize,
    pub to: usize,
    pub bits: u64,
    pub rotation: u32,
}

/// The symmetries other than doing nothing. With that one they form a group.
pub fn find(
    game: &Custom,
    layout: &Layout,
    unroller: &mut Unroller,
    circuits: &[Circuit],
) -> Vec<Vec<Shift>> {
    let identity: Order = (0..game.state.start.len()).collect();
    let (mut generators, mut group) = (Vec::new(), vec![identity.clone()]);
    for order in candidates(&game.state) {
        let mut preserves = |circuit: &Circuit| {
            let image = unroller.circuit(game, arranged(&circuit.before, &order));
            image.is_ok_and(|image| essence(&image, &identity) == essence(circuit, &order))
        };
        if !group.contains(&order) && circuits.iter().all(&mut preserves) {
            generators.push(order);
            match closure(&identity, &generators) {
                Some(larger) => group = larger,
                None => drop(generators.pop()),
            }
        }
    }
    group[1..].iter().map(|order| shifts(layout, order)).collect()
}

fn arranged<T: Copy>(cells: &[T], order: &Order) -> Vec<T> {
    order.iter().map(|&from| cells[from]).collect()
}

/// All that matters of a circuit, with its children rearranged and its moves in no special order.
fn essence(circuit: &Circuit, order: &Order) -> impl Eq + use<> {
    let branches = circuit.branches.iter().map(|branch| {
        let run = branch.run.as_ref().map(|run| (run.length, arranged(&run.strides, order)));
        (branch.legal, branch.again, arranged(&branch.after, order), run)
    });
    let mut branches: Vec<(Id, _, _, _)> = branches.collect();
    branches.sort_unstable();
    (circuit.fault, circuit.over, circuit.passes, circuit.outcome, branches)
}

/// Each treats all arrays alike, or exchanges two numbers, so it commutes with the change of turn.
/// Sorted rows stay as they are, so it commutes with sorting.
fn candidates(state: &State) -> Vec<Order> {
    /// From a shape and a cell's row and column, the cell that it gets its value from.
    type Motion = fn([usize; 2], [usize; 2]) -> [usize; 2];
    let motions: [Motion; 8] = [
        |[_, columns], [row, column]| [row, columns - 1 - column],
        |[rows, _], [row, column]| [rows - 1 - row, column],
        |[rows, columns], [row, column]| [rows - 1 - row, columns - 1 - column],
        |[rows, columns], [row, column]| {
            if rows == columns { [column, row] } else { [row, column] }
        },
        |[rows, columns], [row, column]| {
            if rows == columns { [rows - 1 - column, rows - 1 - row] } else { [row, column] }
        },
        |[_, columns], [row, column]| [row, (column + 1) % columns],
        |[_, columns], [row, column]| {
            [row, if columns > 1 && column < 2 { 1 - column } else { column }]
        },
        |[rows, _], [row, column]| [(row + 1) % rows, column],
    ];
    let order = |motion: Motion| {
        let cells = state.variables.iter().flat_map(|variable| {
            let columns = variable.shape.last().copied().unwrap_or(1);
            let shape = [variable.slots.len() / columns, columns];
            (0..variable.slots.len()).map(move |at| {
                let [row, column] = motion(shape, [at / columns, at % columns]);
                variable.slots.start + row * columns + column
            })
        });
        let mut order: Order = cells.collect();
        for slot in state.sorted.iter().cloned().flatten() {
            order[slot] = slot;
        }
        order
    };
    let mut orders: Vec<Order> = motions.map(order).into();
    let paired = |slot| {
        [state.turn, state.again].contains(&Some(slot))
            || state.pairs.iter().any(|pair| pair.contains(&slot))
    };
    let numbers: Vec<_> = state
        .variables
        .iter()
        .filter(|one| one.shape.is_empty() && !paired(one.slots.start))
        .collect();
    for pair in numbers.windows(2).filter(|pair| pair[0].bounds == pair[1].bounds).take(4) {
        let mut order: Order = (0..state.start.len()).collect();
        order.swap(pair[0].slots.start, pair[1].slots.start);
        orders.push(order);
    }
    let mut seen = hashbrown::HashSet::new();
    orders.retain(|order| seen.insert(order.clone()));
    orders
}

/// Everything that the generators make, unless that is too much.
fn closure(identity: &Order, generators: &[Order]) -> Option<Vec<Order>> {
    let (mut group, mut done) = (vec![identity.clone()], 0);
    while done < group.len() && group.len() <= GROUP_LIMIT {
        for generator in generators {
            let product = arranged(&group[done], generator);
            if !group.contains(&product) {
                group.push(product);
            }
        }
        done += 1;
    }
    (group.len() <= GROUP_LIMIT).then_some(group)
}

fn shifts(layout: &Layout, order: &Order) -> Vec<Shift> {
    let mut shifts: Vec<Shift> = Vec::new();
    for (target, &from) in layout.fields.iter().zip(order) {
        let source = layout.fields[from];
        let rotation = target.shift.wrapping_sub(source.shift) % u64::BITS;
        match shifts.iter_mut().find(|shift| {
            (shift.from, shift.to, shift.rotation) == (source.word, target.word, rotation)
        }) {
            Some(shift) => shift.bits |= source.bits(),
            None => shifts.push(Shift {
                from: source.word,
                to: target.word,
                bits: source.bits(),
                rotation,
            }),
        }
    }
    shifts
}
