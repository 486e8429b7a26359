//! Formulas over the cells of a position, simplified as they are built.
//!
//! Equal terms get one number, so shared work is done once. Each term knows the least and most that
//! it can be, which decides comparisons early and proves that nothing overflows.

use hashbrown::HashMap;

use crate::expression::Cause;
use crate::expression::arithmetic::{Comparison, Function, Operator};

/// The most terms in one game. Each costs every thread a register.
const TERM_LIMIT: usize = 100_000;

/// The most work spent on one game. It is below the step limit, so rules that compile never meet that.
const WORK_LIMIT: usize = 4_000_000;

/// How far from zero a term may be. The difference of two such terms still fits in 64 bits.
const REACH: i128 = 1 << 61;

/// The rules are too large to write out, or may overflow. They are walked instead.
#[derive(Debug)]
pub struct Unfit;

pub type Built<T = Id> = Result<T, Unfit>;

/// A term's number. Its parts have lower numbers.
pub type Id = usize;

pub const FALSE: Id = 0;
pub const TRUE: Id = 1;

/// A term whose parts misbehave (a divisor of zero, an index out of range) has some value, and
/// does no harm: whoever builds it also records when that happens.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Constant(i64),
    Cell(usize),
    /// The unknown value of a loop, between these bounds. It is reasoned about and never evaluated.
    Counter([i64; 2]),
    /// Multiples of terms that are not sums, in order, plus a constant.
    Sum(Vec<(Id, i64)>, i64),
    Within(Id, [i64; 2]),
    Not(Id),
    All(Vec<Id>),
    If([Id; 3]),
    /// The term with this index.
    Pick(Id, Vec<Id>),
    Unary(Function, Id),
    Binary(Operator, [Id; 2]),
}

impl Term {
    pub fn parts(&self) -> Vec<Id> {
        match self {
            Term::Constant(_) | Term::Cell(_) | Term::Counter(_) => Vec::new(),
            Term::Sum(parts, _) => parts.iter().map(|&(part, _)| part).collect(),
            Term::Within(part, _) | Term::Not(part) | Term::Unary(_, part) => vec![*part],
            Term::All(parts) => parts.clone(),
            Term::If(parts) => parts.to_vec(),
            Term::Pick(index, parts) => [&[*index], &parts[..]].concat(),
            Term::Binary(_, parts) => parts.to_vec(),
        }
    }
}

pub struct Terms {
    terms: Vec<(Term, [i64; 2])>,
    numbers: HashMap<Term, Id>,
    work: usize,
    /// While set, building anything but a sum on this counter fails.
    pub linear_in: Option<Id>,
}

impl std::ops::Index<Id> for Terms {
    type Output = Term;

    fn index(&self, id: Id) -> &Term {
        &self.terms[id].0
    }
}

pub fn hull(bounds: impl IntoIterator<Item = i128>) -> [i128; 2] {
    bounds
        .into_iter()
        .fold([i128::MAX, i128::MIN], |[least, most], bound| [least.min(bound), most.max(bound)])
}

impl Terms {
    pub fn new() -> Terms {
        let terms: Vec<_> = [0, 1].map(|truth| (Term::Constant(truth), [truth; 2])).into();
        let numbers = terms.iter().map(|(term, _)| term.clone()).zip(0..).collect();
        Terms { terms, numbers, work: 0, linear_in: None }
    }

    pub fn spend(&mut self, work: usize) -> Built<()> {
        self.work = self.work.saturating_add(work);
        if self.work > WORK_LIMIT { Err(Unfit) } else { Ok(()) }
    }

    pub fn work(&self) -> usize {
        self.work
    }

    pub fn bounds(&self, id: Id) -> [i64; 2] {
        self.terms[id].1
    }

    fn wide(&self, id: Id) -> [i128; 2] {
        self.bounds(id).map(i128::from)
    }

    pub fn known(&self, id: Id) -> Option<i64> {
        if let Term::Constant(number) = self[id] { Some(number) } else { None }
    }

    /// The number of a term that is already as simple as it can be.
    pub fn intern(&mut self, term: Term, [least, most]: [i128; 2]) -> Built {
        if least < -REACH || most > REACH || self.terms.len() > TERM_LIMIT {
            return Err(Unfit);
        }
        if !matches!(term, Term::Sum(..)) {
            term.parts().into_iter().try_for_each(|part| self.independent(part))?;
        }
        let term = if least == most { Term::Constant(least as i64) } else { term };
        Ok(*self.numbers.entry(term).or_insert_with_key(|term| {
            self.terms.push((term.clone(), [least as i64, most as i64]));
            self.terms.len() - 1
        }))
    }

    /// Fails if a term depends on the counter that must stay linear.
    pub fn independent(&self, id: Id) -> Built<()> {
        if self.linear_in.is_some_and(|counter| self.factor(id, counter) != 0) {
            Err(Unfit)
        } else {
            Ok(())
        }
    }

    pub fn constant(&mut self, number: i64) -> Built {
        self.intern(Term::Constant(number), [number.into(); 2])
    }

    /// A term as multiples of terms that are not sums, and a constant.
    pub fn linear(&self, id: Id) -> (Vec<(Id, i64)>, i64) {
        match &self[id] {
            Term::Constant(number) => (Vec::new(), *number),
            Term::Sum(parts, constant) => (parts.clone(), *constant),
            _ => (vec![(id, 1)], 0),
        }
    }

    /// How many times `part` is added into a term.
    pub fn factor(&self, id: Id, part: Id) -> i64 {
        self.linear(id).0.iter().find(|&&(other, _)| other == part).map_or(0, |&(_, factor)| factor)
    }

    /// Multiples of terms, plus a constant. No partial sum of them overflows.
    pub fn sum(&mut self, multiples: &[(Id, i64)], constant: i64) -> Built {
        let (mut parts, mut constant) = (Vec::new(), i128::from(constant));
        let mut reach = constant.abs();
        for &(id, factor) in multiples {
            let (inner, offset) = self.linear(id);
            let [least, most] = self.wide(id);
            reach += most.max(-least) * i128::from(factor).abs();
            if reach > 2 * REACH {
                return Err(Unfit);
            }
            constant += i128::from(offset) * i128::from(factor);
            parts.extend(
                inner.iter().map(|&(part, times)| (part, i128::from(times) * i128::from(factor))),
            );
        }
        self.spend(parts.len())?;
        parts.sort_unstable();
        let narrow = |number: i128| {
            i64::try_from(number).ok().filter(|_| number.abs() <= REACH).ok_or(Unfit)
        };
        let (mut merged, mut bounds) = (Vec::new(), [narrow(constant)?.into(); 2]);
        for same in parts.chunk_by(|one, other| one.0 == other.0) {
            let factor = same.iter().try_fold(0, |sum, part| narrow(i128::from(sum) + part.1))?;
            let [least, most] = hull(self.wide(same[0].0).map(|bound| bound * i128::from(factor)));
            bounds =
                [bounds[0] + i128::from(narrow(least)?), bounds[1] + i128::from(narrow(most)?)];
            merged.extend((factor != 0).then_some((same[0].0, factor)));
        }
        match (&merged[..], constant) {
            (&[(only, 1)], 0) => Ok(only),
            _ => self.intern(Term::Sum(merged, constant as i64), bounds),
        }
    }

    pub fn difference(&mut self, left: Id, right: Id) -> Built {
        self.sum(&[(left, 1), (right, -1)], 0)
    }

    /// Whether a term lies between two numbers, both included.
    pub fn within(&mut self, id: Id, [low, high]: [i64; 2]) -> Built {
        let [least, most] = self.bounds(id);
        let [low, high] = [low.max(least), high.min(most)];
        if low > high || [low, high] == [least, most] {
            return Ok(if low > high { FALSE } else { TRUE });
        }
        match &self[id] {
            // Bare and with a positive lead, so that one test has one spelling.
            Term::Sum(parts, constant) if *constant != 0 || parts[0].1 < 0 => {
                let (sign, constant) = (parts[0].1.signum(), *constant);
                let bare = self.sum(&[(id, sign)], -sign * constant)?;
                let [one, other] = [low, high].map(|bound| sign * (bound - constant));
                self.within(bare, [one.min(other), one.max(other)])
            }
            Term::Within(..) | Term::Not(_) | Term::All(_) => {
                if low == 1 {
                    Ok(id)
                } else {
                    self.not(id)
                }
            }
            _ => self.intern(Term::Within(id, [low, high]), [0, 1]),
        }
    }

    pub fn compare(&mut self, comparison: Comparison, left: Id, right: Id) -> Built {
        let difference = self.difference(left, right)?;
        let test = self.within(
            difference,
            match comparison {
                Comparison::Equal | Comparison::Unequal => [0, 0],
                Comparison::Less => [i64::MIN, -1],
                Comparison::AtMost => [i64::MIN, 0],
                Comparison::Greater => [1, i64::MAX],
                Comparison::AtLeast => [0, i64::MAX],
            },
        )?;
        if comparison == Comparison::Unequal { self.not(test) } else { Ok(test) }
    }

    pub fn not(&mut self, id: Id) -> Built {
        match self[id] {
            Term::Constant(truth) => Ok(if truth == 0 { TRUE } else { FALSE }),
            Term::Not(inner) => Ok(inner),
            Term::Within(part, [low, high]) if low == self.bounds(part)[0] => {
                self.within(part, [high + 1, i64::MAX])
            }
            Term::Within(part, [low, high]) if high == self.bounds(part)[1] => {
                self.within(part, [i64::MIN, low - 1])
            }
            _ => self.intern(Term::Not(id), [0, 1]),
        }
    }

    /// The conditions that must all hold for this one to.
    pub fn conjuncts(&self, id: Id) -> Vec<Id> {
        match &self[id] {
            Term::All(parts) => parts.clone(),
            _ => [id].into_iter().filter(|&id| id != TRUE).collect(),
        }
    }

    pub fn all(&mut self, conditions: &[Id]) -> Built {
        let mut parts: Vec<Id> = conditions.iter().flat_map(|&id| self.conjuncts(id)).collect();
        self.spend(parts.len())?;
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            [] => Ok(TRUE),
            [only] | [only @ FALSE, ..] => Ok(only),
            _ => self.intern(Term::All(parts), [0, 1]),
        }
    }

    pub fn any(&mut self, conditions: &[Id]) -> Built {
        let negated = conditions.iter().map(|&id| self.not(id)).collect::<Built<Vec<_>>>()?;
        let none = self.all(&negated)?;
        self.not(none)
    }

    pub fn choose(&mut self, condition: Id, yes: Id, no: Id) -> Built {
        let is_test =
            |id| id <= TRUE || matches!(self[id], Term::Within(..) | Term::Not(_) | Term::All(_));
        if condition == TRUE || yes == no {
            Ok(yes)
        } else if condition == FALSE {
            Ok(no)
        } else if is_test(yes) && is_test(no) && yes.min(no) <= TRUE {
            let otherwise = self.not(condition)?;
            match (yes, no) {
                (TRUE, _) => self.any(&[condition, no]),
                (FALSE, _) => self.all(&[otherwise, no]),
                (_, TRUE) => self.any(&[otherwise, yes]),
                _ => self.all(&[condition, yes]),
            }
        } else if let (Some(yes), Some(no)) = (self.known(yes), self.known(no)) {
            self.sum(&[(condition, yes - no)], no)
        } else {
            self.intern(
                Term::If([condition, yes, no]),
                hull([self.wide(yes), self.wide(no)].concat()),
            )
        }
    }

    pub fn pick(&mut self, index: Id, items: &[Id]) -> Built {
        let [first, last] =
            self.bounds(index).map(|bound| bound.clamp(0, items.len() as i64 - 1) as usize);
        let items = &items[first..=last];
        self.spend(items.len())?;
        if items.iter().all(|&item| item == items[0]) {
            return Ok(items[0]);
        }
        let index = self.sum(&[(index, 1)], -(first as i64))?;
        self.intern(
            Term::Pick(index, items.into()),
            hull(items.iter().flat_map(|&item| self.wide(item))),
        )
    }

    pub fn unary(&mut self, function: Function, id: Id) -> Built {
        let [least, most] = self.wide(id);
        if let Some(number) = self.known(id) {
            return self.constant(function.apply(number).unwrap_or(0));
        }
        self.intern(
            Term::Unary(function, id),
            match function {
                Function::Abs if least >= 0 => return Ok(id),
                Function::Abs => [0, most.max(-least)],
                Function::Sqrt => [0, most.max(0).isqrt()],
                Function::DigitSum => [0, 9 * 19],
                Function::IsSquare | Function::IsPrime => [0, 1],
            },
        )
    }

    pub fn binary(&mut self, operator: Operator, left: Id, right: Id) -> Built {
        let ([a, b], [c, d]) = (self.wide(left), self.wide(right));
        let (near, far) = (b.max(-a), d.max(-c));
        let bounds = match (operator, self.known(left), self.known(right)) {
            (_, Some(left), Some(right)) => {
                return match operator.apply(left, right) {
                    Err(Cause::Overflow) => Err(Unfit),
                    result => self.constant(result.unwrap_or(0)),
                };
            }
            (Operator::Add, ..) => return self.sum(&[(left, 1), (right, 1)], 0),
            (Operator::Subtract, ..) => return self.difference(left, right),
            (Operator::AppendDigit, ..) => return self.sum(&[(left, 10), (right, 1)], 0),
            (Operator::Multiply, Some(factor), _) => return self.sum(&[(right, factor)], 0),
            (Operator::Multiply, _, Some(factor)) => return self.sum(&[(left, factor)], 0),
            (Operator::Multiply, ..) => hull([a * c, a * d, b * c, b * d]),
            (Operator::Divide, ..) if c > 0 => {
                hull([a.div_euclid(c), a.div_euclid(d), b.div_euclid(c), b.div_euclid(d)])
            }
            (Operator::Divide, ..) => [-near, near],
            (Operator::Remainder, ..) if a >= 0 && b < c => return Ok(left),
            (Operator::Remainder, ..) => [(c + 1).min(0), (d - 1).max(0)],
            (Operator::Power, ..) => {
                let most = near.max(1).checked_pow(d.clamp(0, 128) as u32).ok_or(Unfit)?;
                [if a < 0 { -most } else { 0 }, most]
            }
            (Operator::Min, ..) | (Operator::Max, ..) if b <= c || d <= a => {
                return Ok(if (b <= c) == (operator == Operator::Min) { left } else { right });
            }
            (Operator::Min, ..) => [a.min(c), b.min(d)],
            (Operator::Max, ..) => [a.max(c), b.max(d)],
            (Operator::Xor, ..) => {
                let beyond = (near.max(far) as u128 + 1).next_power_of_two() as i128;
                [if a.min(c) < 0 { -beyond } else { 0 }, beyond - 1]
            }
            (Operator::Gcd, ..) => [0, near.max(far)],
            (Operator::Lcm, ..) => [0, near * far],
            (Operator::IsPower, ..) => [0, 1],
        };
        let commutes = matches!(
            operator,
            Operator::Multiply | Operator::Min | Operator::Max | Operator::Xor | Operator::Gcd
        );
        self.intern(
            Term::Binary(
                operator,
                if commutes && right < left { [right, left] } else { [left, right] },
            ),
            bounds,
        )
    }
}
