//! Checks the statements that change a custom game's state.

use super::arithmetic::Operator;
use super::check::Checked;
use super::syntax::{AGAIN, Form, Statement, Syntax};
use super::tree::{Clause, Effect, Expr, List};
use super::{Checker, Kind, Typed, parse};
use crate::document::Text;
use crate::problem::ExpressionProblem;

impl Checker<'_> {
    /// Checks effects. A name given by `let` stays known to the effects checked later.
    pub fn effects(&mut self, text: &Text) -> Checked<Vec<Effect>> {
        self.rule = text.clone().into();
        self.block(&parse::statements(text)?)
    }

    fn block(&mut self, statements: &[Statement]) -> Checked<Vec<Effect>> {
        statements.iter().map(|statement| self.effect(statement)).collect()
    }

    fn effect(&mut self, statement: &Statement) -> Checked<Effect> {
        Ok(match statement {
            Statement::Let(name, value) => {
                let (kind, value) = self.value(value)?;
                Effect::Let(self.bind(name, kind)?, value)
            }
            Statement::Again(bytes) => {
                if self.scope.names.iter().any(|(name, _)| name == AGAIN) {
                    return Err(self.error(bytes, ExpressionProblem::ExpectedAssignment));
                }
                self.extra_turns = true;
                Effect::Again
            }
            Statement::If(condition, yes, no) => Effect::If(
                self.truth(condition)?,
                self.apart(|checker| checker.block(yes))?,
                self.apart(|checker| checker.block(no))?,
            ),
            Statement::Each(body, qualifiers) => self.apart(|checker| {
                Ok(Effect::Each(checker.clauses(qualifiers)?, checker.block(body)?))
            })?,
            Statement::Assign(target, operator, value) => {
                self.apart(|checker| checker.assignment(target, *operator, value))?
            }
        })
    }

    /// Sets one cell, or the cells at a list of places.
    fn assignment(
        &mut self,
        target: &Syntax,
        operator: Option<Operator>,
        written: &Syntax,
    ) -> Checked<Effect> {
        let site = self.site(&target.bytes);
        // With several cells, the value and the places are settled before any cell changes.
        let several =
            if self.is_at_places(target)? { Some(self.reserve(&site.bytes)?) } else { None };
        let (kind, old, places) = match self.typed(target)? {
            Typed::Value(kind, old) => (kind, old, None),
            Typed::Values(ref kind, List::Each(ref clauses, ref cell))
                if several.is_some()
                    && let List::Items(cell) = &**cell
                    && let [Clause::For(local, list, _)] = &clauses[..] =>
            {
                let held = List::Held((list.clone(), site.clone()).into());
                (kind.clone(), cell[0].clone(), Some(Clause::For(*local, held, site.clone())))
            }
            Typed::Values(_, cells) if cells.source().is_some() => {
                // A mistake in the value would outlast any change to the target.
                self.typed(written)?;
                return Err(self.blame(target, |text| ExpressionProblem::WholeArray { text }));
            }
            _ => return Err(self.blame(target, |text| ExpressionProblem::NotAssignable { text })),
        };
        let (first, item) = match &old {
            &Expr::Slot(slot) => (Some(slot), None),
            Expr::Item(item) => (item.array.first_slot(), Some(item.clone())),
            _ => (None, None),
        };
        let bounds = first.and_then(|first| self.scope.bounds.get(first).copied().flatten());
        let (Some(first), Some(bounds)) = (first, bounds) else {
            return Err(self.blame(target, |text| ExpressionProblem::NotAssignable { text }));
        };
        if operator.is_some() {
            self.agree(&Kind::Number, &kind, target)?;
        }
        let given = self.value_of(&kind, written)?;
        let whole = self.site(&(target.bytes.start..written.bytes.end));
        let assign = |value| {
            let value = match operator {
                Some(operator) => Expr::Binary(operator, ([old, value], whole).into()),
                None => value,
            };
            Effect::Assign { first, item, value, bounds, site: site.clone() }
        };
        Ok(match (several, places) {
            (Some(local), Some(places)) => {
                let once = Clause::For(local, List::Items(vec![given]), site.clone());
                Effect::Each(vec![once, places], vec![assign(Expr::Local(local))])
            }
            _ => assign(given),
        })
    }

    /// Whether a target is an array indexed by a list of places.
    fn is_at_places(&mut self, target: &Syntax) -> Checked<bool> {
        let Form::Index(array, indices) = &target.form else { return Ok(false) };
        self.apart(|checker| {
            checker.array(array)?;
            Ok(matches!(checker.typed(&indices[0])?, Typed::Values(Kind::Place(_), _)))
        })
    }
}
