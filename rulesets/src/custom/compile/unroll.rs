//! Runs rules on terms in place of numbers, which writes out every loop and index.
//!
//! Both sides of an undecided condition are taken, and the conditions that lead to the current
//! point are kept as a path. Where a rule could fail, the path and the cause are recorded as a
//! fault. A fault may be reported too readily, since such a position is then simply walked.

use super::terms::{Built, FALSE, Id, TRUE, Terms};
use crate::expression::arithmetic::{Comparison, Function, Operator};
use crate::expression::tree::{Array, Clause, Effect, Expr, Fold, Item, LOCAL_LIMIT, List, Store};

pub struct Unroller {
    pub terms: Terms,
    pub cells: Vec<Id>,
    pub locals: [Id; LOCAL_LIMIT],
    /// Whether the effects so far have given the mover another turn.
    pub again: Id,
    pub path: Vec<Id>,
    pub faults: Vec<Id>,
}

type Visit<'a, T> = &'a mut dyn FnMut(&mut Unroller, T) -> Built<()>;

impl Unroller {
    pub fn new(terms: Terms) -> Unroller {
        Unroller {
            terms,
            cells: Vec::new(),
            locals: [FALSE; LOCAL_LIMIT],
            again: FALSE,
            path: Vec::new(),
            faults: Vec::new(),
        }
    }

    /// Runs `work` on the path where `condition` holds, unless it never does.
    pub fn under<T>(
        &mut self,
        condition: Id,
        work: impl FnOnce(&mut Self) -> Built<T>,
    ) -> Built<Option<T>> {
        if condition == FALSE {
            return Ok(None);
        }
        self.path.push(condition);
        let result = work(self);
        self.path.pop();
        result.map(Some)
    }

    /// The conditions that were met since the path had this length.
    pub fn since(&mut self, length: usize) -> Built {
        self.terms.all(&self.path[length..])
    }

    /// Records a fault unless a term is within these bounds.
    pub fn require(&mut self, id: Id, bounds: [i64; 2]) -> Built<()> {
        let inside = self.terms.within(id, bounds)?;
        let outside = self.terms.not(inside)?;
        self.fault(outside)
    }

    fn fault(&mut self, condition: Id) -> Built<()> {
        let fault = self.under(condition, |this| this.since(0))?;
        self.faults.extend(fault);
        Ok(())
    }

    pub fn value(&mut self, expr: &Expr) -> Built {
        self.terms.spend(1)?;
        match expr {
            Expr::Constant(number) => self.terms.constant(*number),
            Expr::Slot(slot) => Ok(self.cells[*slot]),
            Expr::Local(local) => Ok(self.locals[*local]),
            Expr::Item(item) => {
                let offset = self.offset(item)?;
                if let Some(offset) = self.terms.known(offset) {
                    return self
                        .cell(&item.array, offset.clamp(0, item.array.size() as i64 - 1) as usize);
                }
                let cells = self.array(&item.array)?;
                self.terms.pick(offset, &cells)
            }
            Expr::Unary(function, call) => {
                let number = self.value(&call.0)?;
                if *function == Function::Sqrt {
                    self.require(number, [0, i64::MAX])?;
                }
                self.terms.unary(*function, number)
            }
            Expr::Binary(operator, call) => {
                let (left, right) = (self.value(&call.0[0])?, self.value(&call.0[1])?);
                if matches!(operator, Operator::Divide | Operator::Remainder) {
                    let zero = self.terms.within(right, [0, 0])?;
                    self.fault(zero)?;
                } else if *operator == Operator::Power {
                    self.require(right, [0, i64::MAX])?;
                }
                self.terms.binary(*operator, left, right)
            }
            Expr::Compare(first, links) => {
                let mut left = self.value(first)?;
                self.in_turn(links, |this, (comparison, next)| {
                    let right = this.value(next)?;
                    this.terms.compare(*comparison, std::mem::replace(&mut left, right), right)
                })
            }
            Expr::Not(inner) => self.negation(inner),
            Expr::And(parts) => self.in_turn(parts, Self::value),
            Expr::Or(parts) => {
                let none = self.in_turn(parts, Self::negation)?;
                self.terms.not(none)
            }
            Expr::If(parts) => {
                let condition = self.value(&parts[0])?;
                let [yes, no] =
                    self.either(condition, |this, branch| this.value(&parts[1 + branch]))?;
                self.terms.choose(condition, yes.unwrap_or(FALSE), no.unwrap_or(FALSE))
            }
            Expr::Let(local, parts) => {
                self.locals[*local] = self.value(&parts[0])?;
                self.value(&parts[1])
            }
            Expr::Fold(fold, call) => self.fold(*fold, &call.0),
            Expr::InARow(call) => self.in_a_row(&call.0, &call.1),
            Expr::Connected(connection) => self.connected(connection),
        }
    }

    fn negation(&mut self, expr: &Expr) -> Built {
        let truth = self.value(expr)?;
        self.terms.not(truth)
    }

    /// Runs branch 0 where the condition holds, and branch 1 where it does not.
    fn either<T>(
        &mut self,
        condition: Id,
        mut branch: impl FnMut(&mut Self, usize) -> Built<T>,
    ) -> Built<[Option<T>; 2]> {
        let otherwise = self.terms.not(condition)?;
        Ok([
            self.under(condition, |this| branch(this, 0))?,
            self.under(otherwise, |this| branch(this, 1))?,
        ])
    }

    /// Whether every part passes a test. Each is tried only where those before it passed.
    fn in_turn<T>(&mut self, parts: &[T], mut test: impl FnMut(&mut Self, &T) -> Built) -> Built {
        let before = self.path.len();
        for part in parts {
            let passes = test(self, part)?;
            self.path.push(passes);
            if passes == FALSE {
                break;
            }
        }
        let all = self.since(before);
        self.path.truncate(before);
        all
    }

    fn cell(&mut self, array: &Array, offset: usize) -> Built {
        match &array.store {
            Store::Slots(first) => Ok(self.cells[first + offset]),
            Store::Fixed(numbers) => self.terms.constant(numbers[offset]),
        }
    }

    pub fn array(&mut self, array: &Array) -> Built<Vec<Id>> {
        self.terms.spend(array.size())?;
        (0..array.size()).map(|offset| self.cell(array, offset)).collect()
    }

    fn offset(&mut self, item: &Item) -> Built {
        item.indices.iter().zip(&item.array.shape).try_fold(FALSE, |offset, (index, &length)| {
            let index = self.value(index)?;
            self.require(index, [0, length as i64 - 1])?;
            self.terms.sum(&[(offset, length as i64), (index, 1)], 0)
        })
    }

    fn in_a_row(&mut self, array: &Array, [value, length]: &[Expr; 2]) -> Built {
        let (value, length) = (self.value(value)?, self.value(length)?);
        let mut holds = self.array(array)?;
        for cell in &mut holds {
            *cell = self.terms.compare(Comparison::Equal, *cell, value)?;
        }
        let mut lines = Vec::new();
        let [shortest, longest] =
            self.terms.bounds(length).map(|bound| bound.clamp(0, holds.len() as i64 + 1));
        for size in shortest..=longest {
            // A line holds every shorter one, so it is enough that the length asked for is no greater.
            let enough = self.terms.within(length, [i64::MIN, size])?;
            for line in array.lines(size as usize) {
                lines.push(
                    self.terms
                        .all(&line.map(|at| holds[at]).chain([enough]).collect::<Vec<_>>())?,
                );
            }
        }
        self.terms.any(&lines)
    }

    fn fold(&mut self, fold: Fold, list: &List) -> Built {
        let items = self.items(list)?;
        if matches!(fold, Fold::With(_, None) | Fold::First | Fold::Last) {
            let some = self.terms.any(&items.iter().map(|item| item.0).collect::<Vec<_>>())?;
            self.require(some, [1, 1])?;
        }
        super::folds::fold(&mut self.terms, fold, items)
    }

    /// Each item that a list may have, after the condition under which it has it.
    pub fn items(&mut self, list: &List) -> Built<Vec<(Id, Id)>> {
        let (before, mut items) = (self.path.len(), Vec::new());
        self.each(list, &mut |this, item| {
            items.push((this.since(before)?, item));
            Ok(())
        })?;
        Ok(items)
    }

    /// Visits each item that a list may have, on the path where it has it.
    fn each(&mut self, list: &List, visit: Visit<Id>) -> Built<()> {
        match list {
            List::Items(items) => items.iter().try_for_each(|item| {
                let item = self.value(item)?;
                visit(self, item)
            }),
            List::Array(array) => (0..array.size()).try_for_each(|offset| {
                self.terms.spend(2)?;
                let item = self.cell(array, offset)?;
                visit(self, item)
            }),
            List::Range(range) => {
                let ends = [self.value(&range.0[0])?, self.value(&range.0[1])?];
                self.range(ends, visit)
            }
            List::Each(clauses, body) => {
                self.turns(clauses, &mut |this, ()| this.each(body, visit))
            }
            List::If(choice) => {
                let condition = self.value(&choice.0)?;
                self.either(condition, |this, branch| this.each(&choice.1[branch], visit)).map(drop)
            }
            List::Joined(lists) => lists.iter().try_for_each(|list| self.each(list, visit)),
            List::While(local, parts) => self.each_while(*local, &parts.0, &parts.1, visit),
            List::Held(held) => {
                let locals = self.locals;
                let items = self.items(&held.0)?;
                self.locals = locals;
                self.terms.spend(1 + items.len())?;
                for (present, item) in items {
                    self.under(present, |this| visit(this, item))?;
                }
                Ok(())
            }
            List::Places(places) => {
                for (place, present) in self.places(places)? {
                    let place = self.terms.constant(place as i64)?;
                    self.under(present, |this| visit(this, place))?;
                }
                Ok(())
            }
            List::Shape(shapes, index) => {
                let index = self.value(index)?;
                for (index, chosen) in self.indices(index, shapes.places.len())? {
                    self.terms.spend(shapes.places[index].len())?;
                    for &place in &shapes.places[index] {
                        let place = self.terms.constant(place as i64)?;
                        self.under(chosen, |this| visit(this, place))?;
                    }
                }
                Ok(())
            }
        }
    }

    /// Visits each item on the path where it, and every item before it, meets a condition.
    fn each_while(
        &mut self,
        local: usize,
        list: &List,
        test: &Expr,
        visit: Visit<Id>,
    ) -> Built<()> {
        let (before, mut going) = (self.path.len(), TRUE);
        self.each(list, &mut |this, item| {
            let present = this.since(before)?;
            this.locals[local] = item;
            let holds = this.under(going, |this| this.value(test))?.unwrap_or(FALSE);
            let absent = this.terms.not(present)?;
            let passes = this.terms.any(&[absent, holds])?;
            let visited = this.terms.all(&[going, holds])?;
            going = this.terms.all(&[going, passes])?;
            this.under(visited, |this| visit(this, item)).map(drop)
        })
    }

    /// Counts through every number that the range may hold, or from its low end if that is shorter.
    pub fn range(&mut self, [low, high]: [Id; 2], visit: Visit<Id>) -> Built<()> {
        let span = self.terms.difference(high, low)?;
        let (least, most) = (self.terms.bounds(low)[0], self.terms.bounds(high)[1]);
        let (first, steps) = match self.terms.bounds(span)[1] {
            steps if steps < most - least => (low, steps),
            _ => (self.terms.constant(least)?, most - least),
        };
        self.terms.spend(steps.max(0) as usize)?;
        for step in 0..=steps {
            let item = self.terms.sum(&[(first, 1)], step)?;
            let ends = [
                self.terms.compare(Comparison::AtMost, low, item)?,
                self.terms.compare(Comparison::AtMost, item, high)?,
            ];
            let inside = self.terms.all(&ends)?;
            self.under(inside, |this| visit(this, item))?;
        }
        Ok(())
    }

    /// Visits each turn that nested loops may take, on the path where they take it.
    pub fn turns(&mut self, clauses: &[Clause], visit: Visit<()>) -> Built<()> {
        match clauses {
            [] => visit(self, ()),
            [Clause::Only(condition), rest @ ..] => {
                let condition = self.value(condition)?;
                self.under(condition, |this| this.turns(rest, visit)).map(drop)
            }
            [Clause::For(local, list, _), rest @ ..] => self.each(list, &mut |this, item| {
                this.locals[*local] = item;
                this.turns(rest, visit)
            }),
        }
    }

    /// Changes the cells, taking the first `given` conditions of the path for granted.
    pub fn apply(&mut self, effects: &[Effect], given: usize) -> Built<()> {
        effects.iter().try_for_each(|effect| match effect {
            Effect::Assign { first, item, value, bounds, .. } => {
                let offset = item.as_ref().map_or(Ok(FALSE), |item| self.offset(item))?;
                let value = self.value(value)?;
                // A value that is linear in a counter is checked at the counter's two ends instead.
                if self.terms.independent(value).is_ok() {
                    self.require(value, *bounds)?;
                }
                let last = item.as_ref().map_or(0, |item| item.array.size() as i64 - 1);
                let ([least, most], reached) = (self.terms.bounds(offset), self.since(given)?);
                for at in least.max(0)..=most.min(last) {
                    let here = self.terms.within(offset, [at, at])?;
                    let set = self.terms.all(&[reached, here])?;
                    let cell = &mut self.cells[first + at as usize];
                    *cell = self.terms.choose(set, value, *cell)?;
                }
                Ok(())
            }
            Effect::Let(local, value) => self.value(value).map(|value| self.locals[*local] = value),
            Effect::Again => {
                let reached = self.since(given)?;
                self.terms.any(&[self.again, reached]).map(|again| self.again = again)
            }
            Effect::If(condition, yes, no) => {
                let condition = self.value(condition)?;
                self.either(condition, |this, branch| this.apply([yes, no][branch], given))
                    .map(drop)
            }
            Effect::Each(clauses, body) => {
                self.turns(clauses, &mut |this, ()| this.apply(body, given))
            }
        })
    }
}
