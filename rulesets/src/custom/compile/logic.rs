//! Builds the terms that test and choose.

use super::terms::{Built, FALSE, Id, TRUE, Term, Terms, hull};
use crate::expression::arithmetic::Comparison;

impl Terms {
    /// Whether a term lies between two numbers, both included.
    pub fn within(&mut self, id: Id, [low, high]: [i64; 2]) -> Built {
        let [least, most] = self.bounds(id);
        let [low, high] = [low.max(least), high.min(most)];
        if low > high || [low, high] == [least, most] {
            return Ok(if low > high { FALSE } else { TRUE });
        }
        if let Term::Sum(..) = self[id]
            && let (stride, bare, constant) = self.normal(id)?
            && bare != id
        {
            let [low, high] = if stride > 0 {
                [low - constant, high - constant]
            } else {
                [constant - high, constant - low]
            };
            return self
                .within(bare, [-(-low).div_euclid(stride.abs()), high.div_euclid(stride.abs())]);
        }
        match &self[id] {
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
}
