//! Writes out the rules' own definitions where they are used.

use std::mem::replace;

use super::check::{Checked, Local};
use super::syntax::Syntax;
use super::tree::{Clause, Expr, List};
use super::{Binding, Checker, Definition, Kind, Site, Typed};
use crate::problem::{ExpressionProblem, Problem};

impl<'a> Checker<'a> {
    /// The definition of this name and where it stands in the scope, if it takes arguments.
    pub(super) fn function(&self, name: &str) -> Option<(usize, &'a Definition)> {
        let at = self.scope.find(name, self.visible)?;
        match &self.scope.names[at].1 {
            Binding::Definition(found) if !found.parameters.is_empty() => Some((at, found)),
            _ => None,
        }
    }

    /// Checks a definition that is not yet in the scope, so that its mistakes show even if it is
    /// never used. Those that depend on what its arguments are must wait until it is.
    pub fn definition(&mut self, definition: &Definition) -> Checked<()> {
        self.rule = definition.rule.clone();
        for parameter in &definition.parameters {
            let local = self.reserve(&definition.body.bytes)?;
            self.locals.push((parameter.clone(), Local::Value(Kind::Number, local)));
        }
        let Err(error) = self.typed(&definition.body) else { return Ok(()) };
        let may_suit_others = matches!(
            *error.problem,
            Problem::Expression(
                ExpressionProblem::ListForValue { .. }
                    | ExpressionProblem::ValueForList { .. }
                    | ExpressionProblem::NotAnArray { .. }
                    | ExpressionProblem::NotAPlace { .. }
                    | ExpressionProblem::NotADirection { .. }
                    | ExpressionProblem::PlaceForNumber { .. }
                    | ExpressionProblem::DirectionForNumber { .. }
            )
        );
        if may_suit_others && !definition.parameters.is_empty() { Ok(()) } else { Err(error) }
    }

    /// Writes out a use of the definition that stands `at` this place in the scope.
    pub(super) fn expand(
        &mut self,
        at: usize,
        definition: &Definition,
        arguments: &[Syntax],
        site: Site,
    ) -> Checked<Typed> {
        if arguments.len() != definition.parameters.len() {
            let name = self.scope.names[at].0.clone();
            let usage = format!("{name}({})", definition.parameters.join(", "));
            return Err(site.place().error(ExpressionProblem::Arity { name, usage }));
        }
        let (mut locals, mut values) = (Vec::new(), Vec::new());
        for argument in arguments {
            locals.push(self.argument(argument, &mut values)?);
        }
        let mut body = self.body(at, definition, locals)?;
        for (local, value) in values.into_iter().rev() {
            let once = |value| vec![Clause::For(local, List::Items(vec![value]), site.clone())];
            body = match body {
                Typed::Value(kind, body) => {
                    Typed::Value(kind, Expr::Let(local, [value, body].into()))
                }
                Typed::Truth(body) => Typed::Truth(Expr::Let(local, [value, body].into())),
                Typed::Values(kind, body) => {
                    Typed::Values(kind, List::Each(once(value), body.into()))
                }
                Typed::Truths(body) => Typed::Truths(List::Each(once(value), body.into())),
            };
        }
        Ok(body)
    }

    /// What a parameter stands for. One value gets a local, and is added to `values` with it.
    fn argument(&mut self, syntax: &Syntax, values: &mut Vec<(usize, Expr)>) -> Checked<Local> {
        let (live, deepest) = (self.live, replace(&mut self.deepest, self.depth));
        let typed = self.typed(syntax)?;
        let height = self.deepest - self.depth;
        (self.live, self.deepest) = (live, self.deepest.max(deepest));
        match typed {
            Typed::Value(kind, value) => {
                let local = self.reserve(&syntax.bytes)?;
                values.push((local, value));
                Ok(Local::Value(kind, local))
            }
            Typed::Values(kind, array @ List::Array(_)) => Ok(Local::List(kind, array, height)),
            Typed::Values(kind, list) => {
                Ok(Local::List(kind, List::Held((list, self.site(&syntax.bytes)).into()), height))
            }
            Typed::Truth(_) => {
                Err(self.blame(syntax, |text| ExpressionProblem::TruthForNumber { text }))
            }
            Typed::Truths(_) => Err(self.error(&syntax.bytes, ExpressionProblem::TruthsForNumbers)),
        }
    }

    /// A definition's expression, in which its parameters stand for these.
    pub(super) fn body(
        &mut self,
        at: usize,
        definition: &Definition,
        arguments: Vec<Local>,
    ) -> Checked<Typed> {
        let locals = definition.parameters.iter().cloned().zip(arguments).collect();
        let outer = (
            replace(&mut self.locals, locals),
            replace(&mut self.visible, at),
            replace(&mut self.rule, definition.rule.clone()),
        );
        let body = self.typed(&definition.body);
        (self.locals, self.visible, self.rule) = outer;
        body
    }
}
