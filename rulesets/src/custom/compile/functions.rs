//! Builds the terms that index and compute, each with the least and most that it can be.

use super::terms::{Built, Id, Term, Terms, Unfit, hull};
use crate::expression::arithmetic::{Function, Operator};
use crate::problem::Cause;

impl Terms {
    /// The item with this index, from just those that the index can reach.
    pub fn pick(&mut self, index: Id, items: &[Id]) -> Built {
        let (stride, bare, constant) = self.normal(index)?;
        let [least, most] = self.bounds(bare);
        let reached = items
            .iter()
            .zip(-constant..)
            .filter(|(_, at)| at % stride == 0)
            .map(|(&item, at)| (at / stride, item));
        let mut reached: Vec<_> =
            reached.filter(|(step, _)| (least..=most).contains(step)).collect();
        reached.sort_unstable();
        let Some(&(first, lead)) = reached.first() else { return Ok(items[0]) };
        if reached.iter().all(|&(_, item)| item == lead) {
            return Ok(lead);
        }
        let (index, bounds) = (
            self.sum(&[(bare, 1)], -first)?,
            hull(reached.iter().flat_map(|&(_, item)| self.wide(item))),
        );
        self.intern(Term::Pick(index, reached.into_iter().map(|(_, item)| item).collect()), bounds)
    }

    /// Rearranges terms so that their values rise.
    pub fn sort(&mut self, items: &mut [Id]) -> Built<()> {
        for end in 1..items.len() {
            self.spend(end)?;
            for at in (0..end).rev() {
                let (one, other) = (items[at], items[at + 1]);
                items[at] = self.binary(Operator::Min, one, other)?;
                items[at + 1] = self.binary(Operator::Max, one, other)?;
            }
        }
        Ok(())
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
