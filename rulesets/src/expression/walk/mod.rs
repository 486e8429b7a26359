//! Evaluates checked rules by walking their trees. This is the language's meaning: anything faster
//! must agree with it.

mod places;

use smallvec::SmallVec;

use super::tree::{Array, Clause, Effect, Expr, Fold, Item, LOCAL_LIMIT, List, Store};
use super::{Failure, Site};
use crate::problem::Cause;

/// The most turns that the loops of one evaluation may take.
pub const STEP_LIMIT: i64 = 10_000_000;

type Walked<T> = Result<T, Failure>;

/// Whether a loop should go on.
type More = Walked<bool>;

/// Is shown each item of a list.
type Visit<'a, Slots> = &'a mut dyn FnMut(&mut Walk<Slots>, i64) -> More;

/// One evaluation over a row of slots, which effects may change if it is writable.
pub struct Walk<Slots> {
    pub slots: Slots,
    pub locals: [i64; LOCAL_LIMIT],
    /// Whether an effect has given the mover another turn.
    pub again: bool,
    steps_left: i64,
}

impl<Slots: AsRef<[i64]>> Walk<Slots> {
    pub fn new(slots: Slots) -> Self {
        Walk { slots, locals: [0; LOCAL_LIMIT], again: false, steps_left: STEP_LIMIT }
    }

    #[inline]
    pub fn holds(&mut self, condition: &Expr) -> Walked<bool> {
        Ok(self.value(condition)? != 0)
    }

    #[inline]
    pub fn value(&mut self, expr: &Expr) -> Walked<i64> {
        match *expr {
            Expr::Constant(number) => Ok(number),
            Expr::Slot(slot) => Ok(self.slots.as_ref()[slot]),
            Expr::Local(local) => Ok(self.locals[local]),
            _ => self.compound(expr),
        }
    }

    fn compound(&mut self, expr: &Expr) -> Walked<i64> {
        Ok(match expr {
            Expr::Constant(_) | Expr::Slot(_) | Expr::Local(_) => self.value(expr)?,
            Expr::Item(item) => {
                let offset = self.offset(item)?;
                self.cells(&item.array)[offset]
            }
            Expr::Unary(function, call) => {
                function.apply(self.value(&call.0)?).map_err(|cause| call.1.failure(cause))?
            }
            Expr::Binary(operator, call) => {
                let ([left, right], site) = &**call;
                operator
                    .apply(self.value(left)?, self.value(right)?)
                    .map_err(|cause| site.failure(cause))?
            }
            Expr::Compare(first, links) => {
                let mut left = self.value(first)?;
                for (comparison, next) in links {
                    let right = self.value(next)?;
                    if !comparison.holds(left, right) {
                        return Ok(0);
                    }
                    left = right;
                }
                1
            }
            Expr::Not(inner) => 1 - self.value(inner)?,
            Expr::And(parts) => (!self.finds(parts, false)?).into(),
            Expr::Or(parts) => self.finds(parts, true)?.into(),
            Expr::If(parts) => {
                let branch = if self.holds(&parts[0])? { 1 } else { 2 };
                self.value(&parts[branch])?
            }
            Expr::Let(local, parts) => {
                self.locals[*local] = self.value(&parts[0])?;
                self.value(&parts[1])?
            }
            Expr::Fold(fold, call) => self.fold(*fold, &call.0, &call.1)?,
            Expr::InARow(call) => self.in_a_row(&call.0, &call.1)?.into(),
            Expr::Connected(connection) => self.connected(connection)?.into(),
        })
    }

    fn finds(&mut self, parts: &[Expr], wanted: bool) -> Walked<bool> {
        for part in parts {
            if self.holds(part)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn cells<'a>(&'a self, array: &'a Array) -> &'a [i64] {
        match &array.store {
            Store::Slots(first) => &self.slots.as_ref()[*first..],
            Store::Fixed(numbers) => numbers,
        }
    }

    fn offset(&mut self, item: &Item) -> Walked<usize> {
        item.indices.iter().zip(&item.array.shape).try_fold(
            0,
            |offset, (index, &length)| match self.value(index)? {
                index if (0..length as i64).contains(&index) => {
                    Ok(offset * length + index as usize)
                }
                index => Err(item.site.failure(Cause::Index { index, length })),
            },
        )
    }

    #[inline(never)]
    fn in_a_row(&mut self, array: &Array, [value, length]: &[Expr; 2]) -> Walked<bool> {
        let (value, length) = (self.value(value)?, self.value(length)?.max(0) as usize);
        self.steps_left -= array.size() as i64;
        let cells = self.cells(array);
        Ok(array.lines(length).any(|mut line| line.all(|at| cells[at] == value)))
    }

    #[inline(never)]
    fn fold(&mut self, fold: Fold, list: &List, site: &Site) -> Walked<i64> {
        let mut result = match fold {
            Fold::With(_, empty) => empty,
            Fold::First | Fold::Last => None,
            Fold::Any | Fold::Length => Some(0),
            Fold::All => Some(1),
            Fold::Distinct | Fold::CountDistinct => {
                let mut items = self.items(list)?;
                let length = items.len();
                items.sort_unstable();
                items.dedup();
                return Ok(if fold == Fold::Distinct {
                    (items.len() == length).into()
                } else {
                    items.len() as i64
                });
            }
        };
        self.each(list, &mut |_, item| {
            result = Some(match (fold, result) {
                (Fold::With(operator, _), Some(so_far)) => {
                    operator.apply(so_far, item).map_err(|cause| site.failure(cause))?
                }
                (Fold::Length, Some(so_far)) => so_far + 1,
                _ => item,
            });
            Ok(!matches!((fold, item), (Fold::Any, 1) | (Fold::All, 0) | (Fold::First, _)))
        })?;
        result.ok_or_else(|| site.failure(Cause::Empty))
    }

    /// All the items of a list.
    fn items(&mut self, list: &List) -> Walked<SmallVec<[i64; 32]>> {
        let mut items = SmallVec::new();
        self.each(list, &mut |_, item| {
            items.push(item);
            Ok(true)
        })?;
        Ok(items)
    }

    fn spend(&mut self, steps: usize, site: &Site) -> Walked<()> {
        self.steps_left -= steps as i64;
        if self.steps_left < 0 {
            Err(site.failure(Cause::TooLong { limit: STEP_LIMIT }))
        } else {
            Ok(())
        }
    }

    /// Visits each item of a list, until `visit` says to stop.
    pub fn each(&mut self, list: &List, visit: Visit<Slots>) -> More {
        match list {
            List::Items(items) => {
                for item in items {
                    let item = self.value(item)?;
                    if !visit(self, item)? {
                        return Ok(false);
                    }
                }
            }
            List::Array(array) => {
                for offset in 0..array.size() {
                    self.steps_left -= 1;
                    if !visit(self, self.cells(array)[offset])? {
                        return Ok(false);
                    }
                }
            }
            List::Range(range) => {
                let ([low, high], site) = &**range;
                for item in self.value(low)?..=self.value(high)? {
                    self.spend(1, site)?;
                    if !visit(self, item)? {
                        return Ok(false);
                    }
                }
            }
            List::Each(clauses, body) => {
                return self.turns(clauses, &mut |walk| walk.each(body, visit));
            }
            List::If(choice) => {
                let branch = usize::from(!self.holds(&choice.0)?);
                return self.each(&choice.1[branch], visit);
            }
            List::Joined(lists) => {
                for list in lists {
                    if !self.each(list, visit)? {
                        return Ok(false);
                    }
                }
            }
            List::While(local, parts) => {
                let ((list, condition), mut more) = (&**parts, true);
                self.each(list, &mut |walk, item| {
                    walk.locals[*local] = item;
                    if !walk.holds(condition)? {
                        return Ok(false);
                    }
                    more = visit(walk, item)?;
                    Ok(more)
                })?;
                return Ok(more);
            }
            List::Held(held) => return self.each_held(&held.0, &held.1, visit),
            List::Places(places) => {
                let places = self.places(places)?;
                return self.each_of(places.iter().map(|&place| place as i64), visit);
            }
            List::Shape(shapes, index) => {
                let places = &shapes.places[self.value(index)? as usize];
                self.steps_left -= places.len() as i64;
                return self.each_of(places.iter().map(|&place| place as i64), visit);
            }
        }
        Ok(true)
    }

    #[inline(never)]
    fn each_held(&mut self, list: &List, site: &Site, visit: Visit<Slots>) -> More {
        let locals = self.locals;
        let items = self.items(list)?;
        self.locals = locals;
        self.spend(1 + items.len(), site)?;
        self.each_of(items.iter().copied(), visit)
    }

    fn each_of(&mut self, items: impl Iterator<Item = i64>, visit: Visit<Slots>) -> More {
        for item in items {
            if !visit(self, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Visits each turn of nested loops, with their locals set, until `visit` says to stop.
    pub fn turns(&mut self, clauses: &[Clause], visit: &mut dyn FnMut(&mut Self) -> More) -> More {
        self.trials(clauses, &mut |walk, passed| Ok(!passed || visit(walk)?))
    }

    /// Like [`Walk::turns`], but also visits the turns that a condition rejects, with `false`.
    pub fn trials(
        &mut self,
        clauses: &[Clause],
        visit: &mut impl FnMut(&mut Self, bool) -> More,
    ) -> More {
        match clauses {
            [] => visit(self, true),
            [Clause::Only(condition), rest @ ..] => {
                if self.holds(condition)? {
                    self.trials(rest, visit)
                } else {
                    visit(self, false)
                }
            }
            [Clause::For(local, list, site), rest @ ..] => self.each(list, &mut |walk, item| {
                if !matches!(list, List::Range(_)) {
                    walk.spend(1, site)?;
                }
                walk.locals[*local] = item;
                walk.trials(rest, visit)
            }),
        }
    }

    /// Whether a condition would hold after some effects. The slots stay as they are.
    pub fn would_hold(&mut self, effects: &[Effect], condition: &Expr) -> Walked<bool> {
        let slots = SmallVec::<[i64; 64]>::from_slice(self.slots.as_ref());
        let mut trial =
            Walk { slots, locals: self.locals, again: false, steps_left: self.steps_left };
        trial.apply(effects)?;
        let holds = trial.holds(condition)?;
        self.steps_left = trial.steps_left;
        Ok(holds)
    }
}

impl<Slots: AsRef<[i64]> + AsMut<[i64]>> Walk<Slots> {
    pub fn apply(&mut self, effects: &[Effect]) -> Walked<()> {
        for effect in effects {
            match effect {
                &Effect::Assign { first, ref item, ref value, bounds: [least, most], ref site } => {
                    let slot = first + item.as_ref().map_or(Ok(0), |item| self.offset(item))?;
                    let value = self.value(value)?;
                    if !(least..=most).contains(&value) {
                        return Err(site.failure(Cause::OutOfRange { value, least, most }));
                    }
                    self.slots.as_mut()[slot] = value;
                }
                Effect::Let(local, value) => self.locals[*local] = self.value(value)?,
                Effect::Again => self.again = true,
                Effect::If(condition, yes, no) => {
                    let branch = if self.holds(condition)? { yes } else { no };
                    self.apply(branch)?;
                }
                Effect::Each(clauses, body) => {
                    self.turns(clauses, &mut |walk| walk.apply(body).map(|()| true))?;
                }
            }
        }
        Ok(())
    }
}
