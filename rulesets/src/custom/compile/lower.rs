//! Turns a circuit into a program over packed words.
//!
//! Tests of cells read the word itself, and all the cells that a condition fixes become one masked
//! comparison. A child is its parent's word with some bits cleared and a number added.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use hunsu_engine::Next;

use super::circuit::{Branch, Circuit, flipped};
use super::layout::Layout;
use super::machine::{Operation, Plane, Planes, Register, Test};
use super::terms::{Built, FALSE, Flood, Id, Term, Terms};
use crate::custom::Custom;
use crate::expression::arithmetic::Operator;

/// How many moves' legality one register holds, a bit for each.
pub const GROUP: usize = 64;

/// How many places one register of a plane holds.
const PLACES: usize = i64::BITS as usize;

/// How one word of a child is made: `(parent & keep) + add + extra`, and `stride` more along a run.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub keep: u64,
    pub add: u64,
    pub extra: Register,
    pub stride: u64,
}

/// The first registers hold the position's words.
pub struct Program {
    pub operations: Vec<Operation>,
    pub fault: Register,
    /// For each group of moves, the bits of those that are legal.
    pub legal: Vec<Register>,
    /// For each move, one for each word.
    pub recipes: Vec<Recipe>,
    /// For each move, who makes the next.
    pub turns: Vec<Next>,
    /// For each move that is a run, its length.
    pub lengths: Vec<Option<Register>>,
    /// The same by the moves' numbers, for the runs alone.
    pub runs: Vec<(usize, Register)>,
    pub outcome: [Register; 2],
}

pub fn lower(
    game: &Custom,
    layout: &Layout,
    terms: &mut Terms,
    circuit: &Circuit,
) -> Built<Program> {
    let mut pass =
        Branch { legal: circuit.passes, after: circuit.before.clone(), again: FALSE, run: None };
    if let Some(slot) = game.state.again {
        pass.after[slot] = FALSE;
    }
    let mut branches = Vec::new();
    for branch in circuit.branches.iter().chain([&pass]) {
        branches.extend(hand_over(game, terms, branch)?);
    }

    let mut lowering = Lowering {
        layout,
        terms,
        operations: Vec::new(),
        registers: HashMap::new(),
        sums: HashMap::new(),
    };
    let (mut legal, mut recipes) = (Vec::new(), Vec::new());
    for group in branches.chunks(GROUP) {
        let bits = group
            .iter()
            .zip(0..)
            .map(|(branch, bit)| (lowering.register(branch.legal), 1 << bit))
            .collect();
        let parts = [
            lowering.register(circuit.over),
            lowering.register(FALSE),
            lowering.push(Operation::Sum(bits, 0)),
        ];
        legal.push(if circuit.over == FALSE {
            parts[2]
        } else {
            lowering.push(Operation::If(parts))
        });
    }
    for branch in &branches {
        recipes.extend(lowering.recipes(&circuit.before, &branch.child, &branch.strides));
    }
    let length = |branch: &Handed| branch.length.map(|length| lowering.register(length));
    let lengths: Vec<_> = branches.iter().map(length).collect();
    Ok(Program {
        fault: lowering.register(circuit.fault),
        runs: lengths.iter().enumerate().filter_map(|(at, &length)| Some((at, length?))).collect(),
        lengths,
        turns: branches.iter().map(|branch| branch.next).collect(),
        outcome: circuit.outcome.map(|id| lowering.register(id)),
        operations: lowering.operations,
        legal,
        recipes,
    })
}

/// A branch whose children are seen by the player who moves in them.
struct Handed {
    legal: Id,
    next: Next,
    child: Vec<Id>,
    /// If it is a run.
    length: Option<Id>,
    strides: Vec<i64>,
}

/// A branch once for each player who may move after it.
fn hand_over(game: &Custom, terms: &mut Terms, branch: &Branch) -> Built<Vec<Handed>> {
    let mut handed = Vec::new();
    for (next, when) in [(Next::Opponent, terms.not(branch.again)?), (Next::Again, branch.again)] {
        let legal = if when == FALSE { FALSE } else { terms.all(&[branch.legal, when])? };
        if legal == FALSE {
            continue;
        }
        let mut child = branch.after.clone();
        let (length, mut strides) = match &branch.run {
            Some(run) => (Some(run.length), run.strides.clone()),
            None => (None, vec![0; child.len()]),
        };
        if next == Next::Opponent {
            child = flipped(game, terms, &child)?;
            for &[mine, theirs] in &game.state.pairs {
                strides.swap(mine, theirs);
            }
        }
        handed.push(Handed { legal, next, child, length, strides });
    }
    Ok(handed)
}

struct Lowering<'a> {
    layout: &'a Layout,
    terms: &'a Terms,
    operations: Vec<Operation>,
    registers: HashMap<Id, Register>,
    /// The sums that are no terms, since their factors fill a word. Many moves share one.
    sums: HashMap<(Vec<(Register, i64)>, i64), Register>,
}

impl Lowering<'_> {
    fn push(&mut self, operation: Operation) -> Register {
        self.operations.push(operation);
        self.layout.words + self.operations.len() - 1
    }

    /// The register that holds a term. Terms can be far deeper than the stack, so this keeps its own.
    fn register(&mut self, wanted: Id) -> Register {
        let mut pending = vec![wanted];
        while let Some(&id) = pending.last() {
            let waiting = pending.len();
            if self.registers.contains_key(&id) {
                // It was wanted twice.
            } else if let Term::Flood(flood) = &self.terms[id] {
                let parts = self.terms[id].parts().into_iter();
                pending.extend(parts.filter(|part| !self.registers.contains_key(part)));
                if pending.len() > waiting {
                    continue;
                }
                let register = self.flood(flood);
                self.registers.insert(id, register);
            } else {
                let operation = self.operation(id, &mut |part| {
                    self.registers.get(&part).copied().unwrap_or_else(|| {
                        pending.push(part);
                        0
                    })
                });
                if pending.len() > waiting {
                    continue;
                }
                let register = self.push(operation);
                self.registers.insert(id, register);
            }
            pending.pop();
        }
        self.registers[&wanted]
    }

    fn sum(&mut self, parts: Vec<(Register, i64)>, constant: i64) -> Register {
        let key = (parts, constant);
        if let Some(&register) = self.sums.get(&key) {
            return register;
        }
        let register = self.push(Operation::Sum(key.0.clone(), constant));
        self.sums.insert(key, register);
        register
    }

    /// The first of the registers that a flood fills. Its conditions must have theirs.
    fn flood(&mut self, flood: &Flood) -> Register {
        let mut by_distance = BTreeMap::new();
        for &(from, to, passes) in &flood.steps {
            let conditions = by_distance.entry(to as isize - from as isize);
            conditions.or_insert_with(|| vec![FALSE; flood.open.len()])[from] = passes;
        }
        let steps = by_distance.iter().map(|(&far, from)| (far, self.plane(from))).collect();
        let (sources, open) = (self.plane(&flood.sources), self.plane(&flood.open));
        let words = open.len();
        let first = self.push(Operation::Flood(Planes { sources, open, steps }.into()));
        for _ in 1..words {
            self.push(Operation::Filled);
        }
        first
    }

    /// Gathers a condition for each place into bits.
    fn plane(&mut self, conditions: &[Id]) -> Plane {
        let word = |conditions: &[Id]| {
            let (mut bits, mut fixed) = (Vec::new(), 0);
            for (bit, condition) in conditions.iter().enumerate() {
                match self.terms.known(*condition) {
                    Some(truth) => fixed |= truth << bit,
                    None => bits.push((self.registers[condition], 1 << bit)),
                }
            }
            self.sum(bits, fixed)
        };
        conditions.chunks(PLACES).map(word).collect()
    }

    fn operation(&self, id: Id, register: &mut dyn FnMut(Id) -> Register) -> Operation {
        let terms = self.terms;
        match terms[id] {
            Term::Constant(number) => Operation::Sum(Vec::new(), number),
            Term::Cell(slot) => {
                let field = self.layout.fields[slot];
                Operation::Field {
                    register: field.word,
                    shift: field.shift,
                    mask: field.mask as i64,
                    offset: field.least,
                }
            }
            Term::Flood(_) => unreachable!("a flood is several operations"),
            Term::Reached(flood, place) => Operation::Field {
                register: register(flood) + place / PLACES,
                shift: (place % PLACES) as u32,
                mask: 1,
                offset: 0,
            },
            Term::Counter(_) => {
                unreachable!("a run is evaluated at its ends, where its counter is known")
            }
            Term::Sum(ref parts, constant) => Operation::Sum(
                parts.iter().map(|&(part, factor)| (register(part), factor)).collect(),
                constant,
            ),
            Term::Within(..) | Term::Not(_) | Term::All(_) => {
                Operation::All(self.tests(id, register))
            }
            Term::If(parts) => Operation::If(parts.map(register)),
            Term::Pick(index, ref items) => {
                match items.iter().map(|&item| terms.known(item)).collect() {
                    Some(table) => Operation::Table(register(index), table),
                    None => Operation::Pick(
                        register(index),
                        items.iter().map(|&item| register(item)).collect(),
                    ),
                }
            }
            Term::Unary(function, part) => Operation::Unary(function, register(part)),
            Term::Binary(operator @ (Operator::Divide | Operator::Remainder), [left, right])
                if let Some(power @ 1..) = terms.known(right)
                    && power.count_ones() == 1 =>
            {
                let (shift, mask) =
                    if operator == Operator::Divide { (power.ilog2(), -1) } else { (0, power - 1) };
                Operation::Field { register: register(left), shift, mask, offset: 0 }
            }
            Term::Binary(operator, parts) => Operation::Binary(operator, parts.map(register)),
        }
    }

    /// Tests that all pass exactly when a condition holds.
    fn tests(&self, condition: Id, register: &mut dyn FnMut(Id) -> Register) -> Vec<Test> {
        let whole = |register, [low, high]: [i64; 2], expected| Test {
            register,
            mask: -1,
            low,
            span: high.abs_diff(low),
            expected,
        };
        let (mut tests, others) = self.cell_tests(condition);
        for other in others {
            let (id, expected) = if let Term::Not(inner) = self.terms[other] {
                (inner, false)
            } else {
                (other, true)
            };
            let (masked, rest) = self.cell_tests(id);
            tests.push(match (&masked[..], &self.terms[id]) {
                (&[only], _) if rest.is_empty() => Test { expected, ..only },
                (_, &Term::Within(part, bounds)) => whole(register(part), bounds, expected),
                _ => whole(register(id), [1, 1], expected),
            });
        }
        tests
    }

    /// The parts of a condition that bound single cells, as tests of words; and its other parts.
    fn cell_tests(&self, condition: Id) -> (Vec<Test>, Vec<Id>) {
        let (mut tests, mut others) = (Vec::<Test>::new(), Vec::new());
        for part in self.terms.conjuncts(condition) {
            if let Term::Within(cell, bounds) = self.terms[part]
                && let Term::Cell(slot) = self.terms[cell]
            {
                let field = self.layout.fields[slot];
                let (mask, [low, high]) =
                    (field.bits() as i64, bounds.map(|bound| field.place(bound)));
                let joins = |test: &&mut Test| {
                    test.register == field.word && test.span == 0 && test.mask & mask == 0
                };
                match tests.iter_mut().find(joins).filter(|_| low == high) {
                    Some(test) => (test.mask, test.low) = (test.mask | mask, test.low | low as i64),
                    None => tests.push(Test {
                        register: field.word,
                        mask,
                        low: low as i64,
                        span: high - low,
                        expected: true,
                    }),
                }
            } else {
                others.push(part);
            }
        }
        (tests, others)
    }

    /// How to make each word of `child`. The words wrap as they are added to, and end up exact.
    fn recipes(&mut self, before: &[Id], child: &[Id], strides: &[i64]) -> Vec<Recipe> {
        let plain = Recipe { keep: !0, add: 0, extra: self.register(FALSE), stride: 0 };
        let mut recipes = vec![(plain, Vec::new()); self.layout.words];
        for (slot, &field) in self.layout.fields.iter().enumerate() {
            let (recipe, extras) = &mut recipes[field.word];
            recipe.stride = recipe.stride.wrapping_add((strides[slot] as u64) << field.shift);
            let (mut parts, constant) = self.terms.linear(child[slot]);
            let added = match parts.iter().position(|&part| part == (before[slot], 1)) {
                Some(at) => {
                    parts.remove(at);
                    (constant as u64) << field.shift
                }
                None => {
                    recipe.keep &= !field.bits();
                    field.place(constant)
                }
            };
            recipe.add = recipe.add.wrapping_add(added);
            extras.extend(
                parts
                    .into_iter()
                    .map(|(part, factor)| (self.register(part), factor << field.shift)),
            );
        }
        let finish = |(recipe, extras): (Recipe, Vec<_>)| match extras[..] {
            [] => recipe,
            _ => Recipe { extra: self.sum(extras, 0), ..recipe },
        };
        recipes.into_iter().map(finish).collect()
    }
}
