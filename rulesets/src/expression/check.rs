//! Resolves names and checks types.

use std::ops::Range;
use std::sync::Arc;

use super::arithmetic::Comparison;
use super::syntax::{Form, Name, Qualifier, Syntax};
use super::tree::{Array, Clause, Expr, Fold, LOCAL_LIMIT, List};
use super::{Binding, Scope, Site, parse};
use crate::document::{Diagnostic, Text, nearest};
use crate::problem::ExpressionProblem;

/// How deep and how large rules may grow once their definitions are written out.
const DEPTH_LIMIT: usize = 128;
const SIZE_LIMIT: usize = 200_000;
/// How many names an error offers. A game may have a thousand, which would bury the cause.
const NAMES_SHOWN: usize = 40;

pub(super) type Checked<T> = Result<T, Diagnostic>;

/// A checked expression of any type.
#[derive(Clone, Debug)]
pub enum Typed {
    Number(Expr),
    Truth(Expr),
    Numbers(List),
    Truths(List),
}

/// Checks rules against a scope. Names given by loops stay known to the rules checked after them.
pub struct Checker<'a> {
    pub(super) scope: &'a Scope,
    /// How many of the scope's names the current rule may see.
    pub(super) visible: usize,
    pub(super) rule: Arc<Text>,
    pub(super) locals: Vec<(String, usize)>,
    /// Locals in use. A list keeps its own until whatever consumes it has finished.
    pub(super) live: usize,
    /// Whether the effects so far have used `again`.
    pub extra_turns: bool,
    used: Vec<bool>,
    depth: usize,
    size: usize,
}

impl<'a> Checker<'a> {
    pub fn new(scope: &'a Scope) -> Self {
        Checker {
            scope,
            visible: scope.names.len(),
            rule: Text::detached("", "").into(),
            locals: Vec::new(),
            live: 0,
            extra_turns: false,
            used: vec![false; scope.names.len()],
            depth: 0,
            size: 0,
        }
    }

    /// Parses `text`, which becomes the rule that errors point into.
    pub fn read(&mut self, text: &Text) -> Checked<Syntax> {
        self.rule = text.clone().into();
        parse::expression(text)
    }

    pub fn condition(&mut self, text: &Text) -> Checked<Expr> {
        let syntax = self.read(text)?;
        self.truth(&syntax)
    }

    /// Checks loops such as `row in 0..2, column in 0..2`.
    pub fn loops(&mut self, text: &Text) -> Checked<Vec<Clause>> {
        self.rule = text.clone().into();
        self.clauses(&parse::loops(text)?)
    }

    /// Runs `check`, then forgets the loop names that it gave.
    pub fn apart<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let (named, live, depth) = (self.locals.len(), self.live, self.depth);
        let checked = check(self);
        self.locals.truncate(named);
        (self.live, self.depth) = (live, depth);
        checked
    }

    /// The loop names in force, each with its local.
    pub fn locals(&self) -> &[(String, usize)] {
        &self.locals
    }

    /// The names of the scope that the rules so far have used.
    pub fn used(&self) -> impl Iterator<Item = &'a str> {
        let names = self.scope.names.iter().zip(&self.used);
        names.filter(|(_, used)| **used).map(|((name, _), _)| name.as_str())
    }

    pub fn site(&self, bytes: &Range<usize>) -> Site {
        Site { rule: self.rule.clone(), bytes: bytes.clone() }
    }

    pub(super) fn error(&self, bytes: &Range<usize>, problem: ExpressionProblem) -> Diagnostic {
        self.site(bytes).place().error(problem)
    }

    /// An error that quotes `syntax`.
    pub(super) fn blame(
        &self,
        syntax: &Syntax,
        problem: fn(String) -> ExpressionProblem,
    ) -> Diagnostic {
        self.error(&syntax.bytes, problem(self.site(&syntax.bytes).text()))
    }

    pub fn number(&mut self, syntax: &Syntax) -> Checked<Expr> {
        match self.typed(syntax)? {
            Typed::Number(number) => Ok(number),
            Typed::Truth(_) => {
                Err(self.blame(syntax, |text| ExpressionProblem::TruthForNumber { text }))
            }
            _ => Err(self.blame(syntax, |text| ExpressionProblem::ListForValue { text })),
        }
    }

    pub fn truth(&mut self, syntax: &Syntax) -> Checked<Expr> {
        match self.typed(syntax)? {
            Typed::Truth(truth) => Ok(truth),
            Typed::Number(_) => {
                Err(self.blame(syntax, |text| ExpressionProblem::NumberForTruth { text }))
            }
            _ => Err(self.blame(syntax, |text| ExpressionProblem::ListForValue { text })),
        }
    }

    pub(super) fn numbers(&mut self, syntax: &Syntax) -> Checked<List> {
        match self.typed(syntax)? {
            Typed::Numbers(list) => Ok(list),
            Typed::Truths(_) => Err(self.error(&syntax.bytes, ExpressionProblem::TruthsForNumbers)),
            _ => Err(self.blame(syntax, |text| ExpressionProblem::ValueForList { text })),
        }
    }

    pub fn array(&mut self, syntax: &Syntax) -> Checked<Array> {
        match self.typed(syntax)? {
            Typed::Numbers(List::Array(array)) => Ok(array),
            _ => Err(self.blame(syntax, |text| ExpressionProblem::NotAnArray { text })),
        }
    }

    pub fn typed(&mut self, syntax: &Syntax) -> Checked<Typed> {
        let (named, live, depth) = (self.locals.len(), self.live, self.depth);
        self.deepen(&syntax.bytes)?;
        let typed = self.form(syntax)?;
        self.depth = depth;
        self.locals.truncate(named);
        if matches!(typed, Typed::Number(_) | Typed::Truth(_)) {
            self.live = live;
        }
        Ok(typed)
    }

    fn deepen(&mut self, bytes: &Range<usize>) -> Checked<()> {
        (self.depth, self.size) = (self.depth + 1, self.size + 1);
        if self.depth > DEPTH_LIMIT || self.size > SIZE_LIMIT {
            return Err(self.error(bytes, ExpressionProblem::TooComplex));
        }
        Ok(())
    }

    fn form(&mut self, syntax: &Syntax) -> Checked<Typed> {
        let site = self.site(&syntax.bytes);
        Ok(match &syntax.form {
            &Form::Number(number) => Typed::Number(Expr::Constant(number)),
            &Form::Truth(truth) => Typed::Truth(Expr::Constant(truth.into())),
            Form::Quoted(_) => return Err(site.place().error(ExpressionProblem::Quoted)),
            Form::Name(name) => self.name(name, &syntax.bytes)?,
            Form::List(items) => self.literal(items)?,
            Form::Range(ends) => Typed::Numbers(List::Range((self.pair(ends)?, site).into())),
            Form::Each(body, qualifiers) => {
                let clauses = self.clauses(qualifiers)?;
                let each = |item| List::Each(clauses, List::Items(vec![item]).into());
                match self.typed(body)? {
                    Typed::Number(item) => Typed::Numbers(each(item)),
                    Typed::Truth(item) => Typed::Truths(each(item)),
                    _ => {
                        return Err(
                            self.blame(body, |text| ExpressionProblem::ListForValue { text })
                        );
                    }
                }
            }
            Form::Index(array, indices) => self.index(array, indices, site)?,
            Form::Call(name, arguments) => self.call(name, arguments, site)?,
            Form::Binary(operator, parts) => {
                let parts = self.pair(parts)?;
                let folded = match parts {
                    [Expr::Constant(left), Expr::Constant(right)] => {
                        operator.apply(left, right).ok()
                    }
                    _ => None,
                };
                let unfolded = || Expr::Binary(*operator, (parts, site).into());
                Typed::Number(folded.map_or_else(unfolded, Expr::Constant))
            }
            Form::Compare(first, links) => Typed::Truth(self.compare(first, links)?),
            Form::In(parts) => {
                let value = self.number(&parts[0])?;
                Typed::Truth(self.matches(value, &parts[1], Fold::Any, site)?)
            }
            Form::Not(inner) => Typed::Truth(Expr::Not(self.truth(inner)?.into())),
            Form::And(parts) => Typed::Truth(Expr::And(self.each(parts, Self::truth)?)),
            Form::Or(parts) => Typed::Truth(Expr::Or(self.each(parts, Self::truth)?)),
            Form::If(parts) => {
                let condition = self.truth(&parts[0])?;
                match self.typed(&parts[1])? {
                    Typed::Number(yes) => {
                        Typed::Number(Expr::If([condition, yes, self.number(&parts[2])?].into()))
                    }
                    Typed::Truth(yes) => {
                        Typed::Truth(Expr::If([condition, yes, self.truth(&parts[2])?].into()))
                    }
                    Typed::Numbers(yes) => Typed::Numbers(List::If(
                        (condition, [yes, self.numbers(&parts[2])?]).into(),
                    )),
                    Typed::Truths(_) => {
                        return Err(
                            self.blame(&parts[1], |text| ExpressionProblem::ListForValue { text })
                        );
                    }
                }
            }
        })
    }

    pub(super) fn pair(&mut self, [left, right]: &[Syntax; 2]) -> Checked<[Expr; 2]> {
        Ok([self.number(left)?, self.number(right)?])
    }

    pub(super) fn each(
        &mut self,
        parts: &[Syntax],
        check: fn(&mut Self, &Syntax) -> Checked<Expr>,
    ) -> Checked<Vec<Expr>> {
        parts.iter().map(|part| check(self, part)).collect()
    }

    /// Where a name stands in the scope, noting that it was used.
    pub(super) fn lookup(&mut self, name: &str) -> Option<usize> {
        self.scope.find(name, self.visible).inspect(|&at| self.used[at] = true)
    }

    fn name(&mut self, name: &str, bytes: &Range<usize>) -> Checked<Typed> {
        if let Some(&(_, local)) = self.locals.iter().find(|(known, _)| known == name) {
            return Ok(Typed::Number(Expr::Local(local)));
        }
        let Some(at) = self.lookup(name) else {
            let globals = self.scope.names[..self.visible].iter().map(|(name, _)| name.as_str());
            let known: Vec<_> =
                self.locals.iter().map(|(name, _)| name.as_str()).chain(globals).collect();
            let nearest = nearest(name, known.iter().copied()).map(String::from);
            let known = known.into_iter().take(NAMES_SHOWN).map(String::from).collect();
            return Err(self.error(
                bytes,
                ExpressionProblem::UnknownName { name: name.into(), nearest, known },
            ));
        };
        Ok(match &self.scope.names[at].1 {
            &Binding::Constant(number) => Typed::Number(Expr::Constant(number)),
            &Binding::Slot(slot) => Typed::Number(Expr::Slot(slot)),
            Binding::Array(array) => Typed::Numbers(List::Array(array.clone())),
            Binding::Definition(definition) => {
                self.expand(at, definition, &[], self.site(bytes))?
            }
        })
    }

    fn compare(&mut self, first: &Syntax, links: &[(Comparison, Syntax)]) -> Checked<Expr> {
        let ordered =
            |(link, _): &(Comparison, _)| !matches!(link, Comparison::Equal | Comparison::Unequal);
        let (first, check): (_, fn(&mut Self, &Syntax) -> _) = match self.typed(first)? {
            Typed::Number(first) => (first, Self::number),
            Typed::Truth(first) if !links.iter().any(ordered) => (first, Self::truth),
            Typed::Truth(_) => {
                return Err(self.blame(first, |text| ExpressionProblem::TruthForNumber { text }));
            }
            _ => return Err(self.blame(first, |text| ExpressionProblem::ListForValue { text })),
        };
        let links = links.iter().map(|(link, part)| Ok((*link, check(self, part)?)));
        Ok(Expr::Compare(first.into(), links.collect::<Checked<_>>()?))
    }

    pub fn clauses(&mut self, qualifiers: &[Qualifier]) -> Checked<Vec<Clause>> {
        let mut clauses = Vec::new();
        for qualifier in qualifiers {
            let (Qualifier::For(_, syntax) | Qualifier::If(syntax)) = qualifier;
            self.deepen(&syntax.bytes)?;
            clauses.push(match qualifier {
                Qualifier::For(name, _) => {
                    let list = self.numbers(syntax)?;
                    Clause::For(self.bind(name)?, list, self.site(&syntax.bytes))
                }
                Qualifier::If(_) => Clause::Only(self.truth(syntax)?),
            });
        }
        Ok(clauses)
    }

    pub(super) fn reserve(&mut self, bytes: &Range<usize>) -> Checked<usize> {
        if self.live == LOCAL_LIMIT {
            return Err(self.error(bytes, ExpressionProblem::TooManyLocals { limit: LOCAL_LIMIT }));
        }
        self.live += 1;
        Ok(self.live - 1)
    }

    /// Gives a new name to a new local.
    pub(super) fn bind(&mut self, name: &Name) -> Checked<usize> {
        let mut known = self.scope.names[..self.visible].iter().map(|(name, _)| name);
        if known.any(|known| *known == name.form)
            || self.locals.iter().any(|(known, _)| *known == name.form)
        {
            return Err(
                self.error(&name.bytes, ExpressionProblem::NameTaken { name: name.form.clone() })
            );
        }
        let local = self.reserve(&name.bytes)?;
        self.locals.push((name.form.clone(), local));
        Ok(local)
    }
}
