//! Formulas over the cells of a position, simplified as they are built.
//!
//! Equal terms get one number, so shared work is done once. Each term knows the least and most that
//! it can be, which decides comparisons early and proves that nothing overflows.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::expression::arithmetic::{Function, Operator};

/// The most terms in one game. Each costs every thread a register.
const TERM_LIMIT: usize = 100_000;

/// The most work spent on one player's rules. It is below the step limit, so rules that compile never meet that.
const WORK_LIMIT: usize = 8_000_000;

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
    /// A set of places, which only `Reached` can read.
    Flood(Arc<Flood>),
    /// Whether a flood reaches this place.
    Reached(Id, usize),
}

/// The places that can be reached from some others, under conditions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Flood {
    /// For each place, whether the flood starts there.
    pub sources: Vec<Id>,
    /// For each place, whether the flood may start there or enter.
    pub open: Vec<Id>,
    /// The steps from one place to another, each with whether it may be taken.
    pub steps: Vec<(usize, usize, Id)>,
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
            Term::Flood(flood) => {
                let steps = flood.steps.iter().map(|(_, _, condition)| condition);
                flood.sources.iter().chain(&flood.open).chain(steps).copied().collect()
            }
            Term::Reached(flood, _) => vec![*flood],
        }
    }
}

pub struct Terms {
    terms: Vec<(Term, [i64; 2])>,
    numbers: HashMap<Term, Id>,
    work: usize,
    /// How far `work` may rise.
    allowed: usize,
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
        Terms { terms, numbers, work: 0, allowed: WORK_LIMIT, linear_in: None }
    }

    pub fn spend(&mut self, work: usize) -> Built<()> {
        self.work = self.work.saturating_add(work);
        if self.work > self.allowed { Err(Unfit) } else { Ok(()) }
    }

    /// Allows as much work from now on as at first.
    pub fn renew(&mut self) {
        self.allowed = self.work + WORK_LIMIT;
    }

    pub fn work(&self) -> usize {
        self.work
    }

    pub fn bounds(&self, id: Id) -> [i64; 2] {
        self.terms[id].1
    }

    pub fn wide(&self, id: Id) -> [i128; 2] {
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

    /// A term as `stride * bare + constant`, where `bare` has a positive lead, no constant and no
    /// common factor. Tests and indices use it, so that each has one spelling.
    pub fn normal(&mut self, id: Id) -> Built<(i64, Id, i64)> {
        let (mut parts, constant) = self.linear(id);
        let common = parts
            .iter()
            .try_fold(0, |common, part| Operator::Gcd.apply(common, part.1))
            .map_err(|_| Unfit)?;
        let stride = parts.first().map_or(1, |lead| common * lead.1.signum());
        parts.iter_mut().for_each(|part| part.1 /= stride);
        Ok((stride, self.sum(&parts, 0)?, constant))
    }
}
