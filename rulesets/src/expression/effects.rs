//! Checks the statements that change a custom game's state.

use super::check::Checked;
use super::syntax::{AGAIN, Statement};
use super::tree::{Effect, Expr, Store};
use super::{Checker, Typed, parse};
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
                let value = self.number(value)?;
                Effect::Let(self.bind(name)?, value)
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
            Statement::Assign(target, operator, written) => {
                let fixed = |checker: &Self| {
                    checker.blame(target, |text| ExpressionProblem::NotAssignable { text })
                };
                let old = match self.typed(target)? {
                    Typed::Number(old) => old,
                    Typed::Numbers(cells) if cells.source().is_some() => {
                        // A mistake in the value would outlast any change to the target.
                        self.typed(written)?;
                        return Err(
                            self.blame(target, |text| ExpressionProblem::WholeArray { text })
                        );
                    }
                    _ => return Err(fixed(self)),
                };
                let (first, item) = match &old {
                    &Expr::Slot(slot) => (slot, None),
                    Expr::Item(item) if let Store::Slots(first) = item.array.store => {
                        (first, Some(item.clone()))
                    }
                    _ => return Err(fixed(self)),
                };
                let bounds =
                    self.scope.bounds.get(first).copied().flatten().ok_or_else(|| fixed(self))?;
                let mut value = self.number(written)?;
                if let Some(operator) = operator {
                    let whole = self.site(&(target.bytes.start..written.bytes.end));
                    value = Expr::Binary(*operator, ([old, value], whole).into());
                }
                Effect::Assign { first, item, value, bounds, site: self.site(&target.bytes) }
            }
        })
    }
}
