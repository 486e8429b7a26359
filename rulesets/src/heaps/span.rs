//! What an expression can come to when each of its inputs may be anything in a range.
//!
//! This is interval arithmetic. The answer holds every value that can occur, and perhaps more. There
//! is none if the expression might fail in those ranges, so skipping by it never hides a fault.

use crate::expression::arithmetic::{Comparison, Function, Operator};
use crate::expression::tree::{Expr, Fold, List};

/// The numbers from `least` to `most`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub least: i64,
    pub most: i64,
}

const FALSE: Span = Span::point(0);
const TRUE: Span = Span::point(1);
const EITHER: Span = Span { least: 0, most: 1 };

impl Span {
    pub const fn point(value: i64) -> Span {
        Span { least: value, most: value }
    }

    /// Whether a condition with these values holds, if they all agree.
    pub fn truth(self) -> Option<bool> {
        if self == FALSE {
            Some(false)
        } else if self.contains(0) {
            None
        } else {
            Some(true)
        }
    }

    fn of_truth(truth: Option<bool>) -> Span {
        truth.map_or(EITHER, |holds| Span::point(holds.into()))
    }

    fn contains(self, value: i64) -> bool {
        (self.least..=self.most).contains(&value)
    }

    fn is_point(self) -> bool {
        self.least == self.most
    }

    fn hull(self, other: Span) -> Span {
        Span { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}

/// The values of `expr`, or `None` if it might fail or has a part that this cannot follow.
pub fn values(expr: &Expr, slots: &[Span]) -> Option<Span> {
    let of = |part: &Expr| values(part, slots);
    match expr {
        Expr::Constant(value) => Some(Span::point(*value)),
        Expr::Slot(slot) => slots.get(*slot).copied(),
        Expr::Unary(function, call) => unary(*function, of(&call.0)?),
        Expr::Binary(operator, call) => binary(*operator, of(&call.0[0])?, of(&call.0[1])?),
        Expr::Compare(first, links) => {
            let (mut left, mut all) = (of(first)?, TRUE);
            for (comparison, next) in links {
                let right = of(next)?;
                match compare(*comparison, left, right) {
                    Some(false) => return Some(FALSE),
                    Some(true) => {}
                    None => all = EITHER,
                }
                left = right;
            }
            Some(all)
        }
        Expr::Not(part) => Some(Span::of_truth(of(part)?.truth().map(|holds| !holds))),
        Expr::And(parts) => first_that_is(false, parts, slots),
        Expr::Or(parts) => first_that_is(true, parts, slots),
        Expr::If(parts) => match of(&parts[0])?.truth() {
            Some(true) => of(&parts[1]),
            Some(false) => of(&parts[2]),
            None => Some(of(&parts[1])?.hull(of(&parts[2])?)),
        },
        Expr::Fold(Fold::With(operator @ (Operator::Min | Operator::Max), None), call) => {
            let List::Items(items) = &call.0 else { return None };
            let (first, rest) = items.split_first()?;
            rest.iter().try_fold(of(first)?, |so_far, item| binary(*operator, so_far, of(item)?))
        }
        _ => None,
    }
}

/// `or` stops at the first part that is true, and `and` at the first that is false.
fn first_that_is(decisive: bool, parts: &[Expr], slots: &[Span]) -> Option<Span> {
    let mut whole = Some(!decisive);
    for part in parts {
        match values(part, slots)?.truth() {
            Some(holds) if holds == decisive => return Some(Span::of_truth(Some(decisive))),
            Some(_) => {}
            None => whole = None,
        }
    }
    Some(Span::of_truth(whole))
}

fn compare(comparison: Comparison, left: Span, right: Span) -> Option<bool> {
    let left_lowest = comparison.holds(left.least, right.most);
    let left_highest = comparison.holds(left.most, right.least);
    let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
    // Two numbers can be equal between the extremes, and differ at both.
    let may_meet = left.least <= right.most && right.least <= left.most;
    let is_fixed = left.is_point() && right.is_point();
    if left_lowest != left_highest || (is_equality && may_meet && !is_fixed) {
        return None;
    }
    Some(left_lowest)
}

fn unary(function: Function, of: Span) -> Option<Span> {
    let at = |number| function.apply(number).ok();
    match function {
        _ if of.is_point() => at(of.least).map(Span::point),
        Function::Sqrt => Some(Span { least: at(of.least)?, most: at(of.most)? }),
        Function::IsSquare => match of.most.checked_isqrt() {
            Some(root) if root * root >= of.least => Some(EITHER),
            _ => Some(FALSE),
        },
        Function::IsPrime => Some(EITHER),
        _ => None,
    }
}

fn binary(operator: Operator, left: Span, right: Span) -> Option<Span> {
    let at = |left, right| operator.apply(left, right).ok().map(Span::point);
    // An operator that only rises or only falls with each operand has its extremes at the corners.
    let corners = || {
        let low = at(left.least, right.least)?.hull(at(left.least, right.most)?);
        Some(low.hull(at(left.most, right.least)?).hull(at(left.most, right.most)?))
    };
    match operator {
        _ if left.is_point() && right.is_point() => at(left.least, right.least),
        Operator::Add | Operator::Subtract | Operator::Multiply => corners(),
        Operator::Min | Operator::Max => corners(),
        Operator::Divide if !right.contains(0) => corners(),
        Operator::Power if left.least >= 1 => corners(),
        Operator::Remainder if right.least >= 1 => {
            let quotient = |number: i64| number.div_euclid(right.least);
            let wraps = !right.is_point() || quotient(left.least) != quotient(left.most);
            if wraps { Some(Span { least: 0, most: right.most - 1 }) } else { corners() }
        }
        Operator::IsPower if right.is_point() => {
            let powers = std::iter::successors(Some(1i64), |power| power.checked_mul(right.least));
            let has_one = powers.take(i64::BITS as usize).any(|power| left.contains(power));
            Some(if has_one { EITHER } else { FALSE })
        }
        _ => None,
    }
}
