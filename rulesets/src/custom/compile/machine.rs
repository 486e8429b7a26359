//! Straight-line programs that run on many positions at once.
//!
//! A register holds one number for each position, so the cost of choosing an operation is shared
//! and its loop becomes vector instructions. Each operation fills the next register.

use fearless_simd::{Level, dispatch};

use crate::expression::arithmetic::{Function, Operator};

pub type Register = usize;

/// Whether `register & mask` is from `low` to `low + span`, or the opposite.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub register: Register,
    pub mask: i64,
    pub low: i64,
    pub span: u64,
    pub expected: bool,
}

/// Arithmetic wraps, and indices are clamped, since a position may compute what it will not use.
#[derive(Clone, Debug)]
pub enum Operation {
    /// `(register >> shift & mask) + offset`
    Field {
        register: Register,
        shift: u32,
        mask: i64,
        offset: i64,
    },
    Sum(Vec<(Register, i64)>, i64),
    /// 1 where every test passes, and otherwise 0.
    All(Vec<Test>),
    If([Register; 3]),
    Pick(Register, Vec<Register>),
    Table(Register, Vec<i64>),
    Unary(Function, Register),
    Binary(Operator, [Register; 2]),
    /// Fills as many registers as a plane has, with the places that are reached.
    Flood(Box<Planes>),
    /// Stands for a further register that the flood before it fills.
    Filled,
}

/// A bit for each place of a board, in as many registers as that takes.
pub type Plane = Vec<Register>;

/// What a flood fill works on.
#[derive(Clone, Debug)]
pub struct Planes {
    pub sources: Plane,
    pub open: Plane,
    /// For each distance that a step adds to a place's number, the places that it may be taken from.
    pub steps: Vec<(isize, Plane)>,
}

/// Fills the registers after the first `inputs`.
pub fn run<const LANES: usize>(
    level: Level,
    program: &[Operation],
    inputs: usize,
    registers: &mut [[i64; LANES]],
) {
    dispatch!(level, _ => {
        for (operation, target) in program.iter().zip(inputs..) {
            match operation {
                Operation::Flood(planes) => flood(planes, target, registers),
                Operation::Filled => {}
                _ => registers[target] = compute(operation, registers),
            }
        }
    })
}

/// Takes every step from all the places reached at once, as a shift, until none is new.
#[inline(always)]
fn flood<const LANES: usize>(planes: &Planes, target: Register, registers: &mut [[i64; LANES]]) {
    const WORD: isize = i64::BITS as isize;
    let (inputs, reached) = registers.split_at_mut(target);
    for (word, (&sources, &open)) in planes.sources.iter().zip(&planes.open).enumerate() {
        reached[word] = lanes(|lane| inputs[sources][lane] & inputs[open][lane]);
    }
    let mut grew = true;
    while grew {
        let mut fresh = [0; LANES];
        for (distance, from) in &planes.steps {
            let (words, bits) = (distance.div_euclid(WORD), distance.rem_euclid(WORD) as u32);
            // The bits that a rotation brings round belong to the next word.
            let stay = -1i64 << bits;
            for (word, &from) in from.iter().enumerate() {
                let moved: [i64; LANES] =
                    lanes(|lane| (reached[word][lane] & inputs[from][lane]).rotate_left(bits));
                for (further, mask) in [(words, stay), (words + 1, !stay)] {
                    let into = word.wrapping_add_signed(further);
                    let Some(&open) = planes.open.get(into) else { continue };
                    let new: [i64; LANES] = lanes(|lane| {
                        moved[lane] & mask & inputs[open][lane] & !reached[into][lane]
                    });
                    reached[into] = lanes(|lane| reached[into][lane] | new[lane]);
                    fresh = lanes(|lane| fresh[lane] | new[lane]);
                }
            }
        }
        grew = fresh != [0; LANES];
    }
}

#[inline(always)]
fn lanes<const LANES: usize>(value: impl Fn(usize) -> i64) -> [i64; LANES] {
    let mut values = [0; LANES];
    for (lane, slot) in values.iter_mut().enumerate() {
        *slot = value(lane);
    }
    values
}

#[inline(always)]
fn compute<const LANES: usize>(operation: &Operation, registers: &[[i64; LANES]]) -> [i64; LANES] {
    match *operation {
        Operation::Flood(_) | Operation::Filled => unreachable!("a flood fills its own registers"),
        Operation::Field { register, shift, mask, offset } => {
            let word = &registers[register];
            lanes(|lane| (word[lane] >> shift & mask).wrapping_add(offset))
        }
        Operation::Sum(ref parts, constant) => {
            let mut sum = [constant; LANES];
            for &(register, factor) in parts {
                let part = &registers[register];
                sum = lanes(|lane| sum[lane].wrapping_add(part[lane].wrapping_mul(factor)));
            }
            sum
        }
        Operation::All(ref tests) => {
            let mut all = [1; LANES];
            for &Test { register, mask, low, span, expected } in tests {
                let part = &registers[register];
                let inside = |lane: usize| (part[lane] & mask).wrapping_sub(low) as u64 <= span;
                all = match expected {
                    true => lanes(|lane| if inside(lane) { all[lane] } else { 0 }),
                    false => lanes(|lane| if inside(lane) { 0 } else { all[lane] }),
                };
            }
            all
        }
        Operation::If([condition, yes, no]) => {
            let (condition, yes, no) = (&registers[condition], &registers[yes], &registers[no]);
            lanes(|lane| no[lane] ^ ((yes[lane] ^ no[lane]) & -i64::from(condition[lane] != 0)))
        }
        Operation::Pick(index, ref items) => {
            let (index, last) = (&registers[index], items.len() - 1);
            lanes(|lane| registers[items[last.min(index[lane] as usize)]][lane])
        }
        Operation::Table(index, ref table) => {
            let (index, last) = (&registers[index], table.len() - 1);
            lanes(|lane| table[last.min(index[lane] as usize)])
        }
        Operation::Unary(function, register) => {
            let part = &registers[register];
            match function {
                Function::Abs => lanes(|lane| part[lane].wrapping_abs()),
                _ => lanes(|lane| function.apply(part[lane]).unwrap_or(0)),
            }
        }
        Operation::Binary(operator, [left, right]) => {
            let (left, right) = (&registers[left], &registers[right]);
            match operator {
                Operator::Multiply => lanes(|lane| left[lane].wrapping_mul(right[lane])),
                Operator::Min => lanes(|lane| left[lane].min(right[lane])),
                Operator::Max => lanes(|lane| left[lane].max(right[lane])),
                Operator::Xor => lanes(|lane| left[lane] ^ right[lane]),
                _ => lanes(|lane| operator.apply(left[lane], right[lane]).unwrap_or(0)),
            }
        }
    }
}
