//! Resolves names and checks types.

use std::ops::Range;
use std::sync::Arc;

use super::arithmetic::{Comparison, Operator};
use super::board::DIRECTIONS;
use super::syntax::{Form, Name, Qualifier, Syntax};
use super::tree::{Array, Clause, Expr, Fold, LOCAL_LIMIT, List};
use super::{Binding, Kind, Scope, Site, parse};
use crate::document::{Diagnostic, Text, nearest};
use crate::problem::ExpressionProblem;

/// How deep and how large rules may grow once their definitions are written out.
const DEPTH_LIMIT: usize = 128;
pub(super) const SIZE_LIMIT: usize = 200_000;
/// How many names an error offers. A game may have a thousand, which would bury the cause.
const NAMES_SHOWN: usize = 40;

pub(super) type Checked<T> = Result<T, Diagnostic>;

/// A checked expression of any type.
#[derive(Clone, Debug)]
pub enum Typed {
    Value(Kind, Expr),
    Truth(Expr),
    Values(Kind, List),
    Truths(List),
}

impl Typed {
    pub(super) fn number(number: Expr) -> Typed {
        Typed::Value(Kind::Number, number)
    }

    pub(super) fn numbers(list: List) -> Typed {
        Typed::Values(Kind::Number, list)
    }

    /// One value as rules see it: a shape is the list of its places.
    pub(super) fn one(kind: Kind, value: Expr) -> Typed {
        match kind {
            Kind::Shape(shapes) => {
                Typed::Values(Kind::Place(shapes.board.clone()), List::Shape(shapes, value.into()))
            }
            _ => Typed::Value(kind, value),
        }
    }
}

/// What a loop name or an argument stands for.
#[derive(Clone, Debug)]
pub(super) enum Local {
    /// The value in this local.
    Value(Kind, usize),
    /// A list, which is worked out wherever it is used, and how deep its tree is.
    List(Kind, List, usize),
}

/// Checks rules against a scope. Names given by loops stay known to the rules checked after them.
pub struct Checker<'a> {
    pub(super) scope: &'a Scope,
    /// How many of the scope's names the current rule may see.
    pub(super) visible: usize,
    pub(super) rule: Arc<Text>,
    pub(super) locals: Vec<(String, Local)>,
    /// Locals in use. A list keeps its own until whatever consumes it has finished.
    pub(super) live: usize,
    /// Whether the effects so far have used `again`.
    pub extra_turns: bool,
    used: Vec<bool>,
    pub(super) depth: usize,
    /// The greatest depth so far.
    pub(super) deepest: usize,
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
            deepest: 0,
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

    /// The locals of the loop names in force, each with its kind.
    pub fn locals(&self) -> Vec<(Kind, usize)> {
        let value = |(_, local): &(String, Local)| match local {
            Local::Value(kind, local) => Some((kind.clone(), *local)),
            Local::List(..) => None,
        };
        self.locals.iter().filter_map(value).collect()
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

    /// The kind that covers what is wanted and what `syntax` was found to be.
    pub(super) fn agree(&self, wanted: &Kind, found: &Kind, syntax: &Syntax) -> Checked<Kind> {
        wanted.shared_with(found).map_err(|problem| self.blame(syntax, problem))
    }

    /// One value of any kind.
    pub(super) fn value(&mut self, syntax: &Syntax) -> Checked<(Kind, Expr)> {
        match self.typed(syntax)? {
            Typed::Value(kind, value) => Ok((kind, value)),
            Typed::Truth(_) => {
                Err(self.blame(syntax, |text| ExpressionProblem::TruthForNumber { text }))
            }
            _ => Err(self.blame(syntax, |text| ExpressionProblem::ListForValue { text })),
        }
    }

    pub(super) fn value_of(&mut self, wanted: &Kind, syntax: &Syntax) -> Checked<Expr> {
        let (kind, value) = self.value(syntax)?;
        self.agree(wanted, &kind, syntax)?;
        Ok(value)
    }

    pub fn number(&mut self, syntax: &Syntax) -> Checked<Expr> {
        self.value_of(&Kind::Number, syntax)
    }

    pub fn truth(&mut self, syntax: &Syntax) -> Checked<Expr> {
        match self.typed(syntax)? {
            Typed::Truth(truth) => Ok(truth),
            Typed::Value(..) => {
                Err(self.blame(syntax, |text| ExpressionProblem::NumberForTruth { text }))
            }
            _ => Err(self.blame(syntax, |text| ExpressionProblem::ListForValue { text })),
        }
    }

    /// A list of values of any kind.
    pub(super) fn list(&mut self, syntax: &Syntax) -> Checked<(Kind, List)> {
        match self.typed(syntax)? {
            Typed::Values(kind, list) => Ok((kind, list)),
            Typed::Truths(_) => Err(self.error(&syntax.bytes, ExpressionProblem::TruthsForNumbers)),
            _ => Err(self.blame(syntax, |text| ExpressionProblem::ValueForList { text })),
        }
    }

    /// An array, and the kind of its cells.
    pub fn array(&mut self, syntax: &Syntax) -> Checked<(Kind, Array)> {
        match self.typed(syntax)? {
            Typed::Values(kind, List::Array(array)) => Ok((kind, array)),
            _ => Err(self.blame(syntax, |text| ExpressionProblem::NotAnArray { text })),
        }
    }

    /// Whether a definition that takes arguments has this name, and so hides any built-in function.
    pub fn defines(&self, name: &str) -> bool {
        self.function(name).is_some()
    }

    pub fn typed(&mut self, syntax: &Syntax) -> Checked<Typed> {
        let (named, live, depth) = (self.locals.len(), self.live, self.depth);
        self.deepen(&syntax.bytes)?;
        let typed = self.form(syntax)?;
        self.depth = depth;
        self.locals.truncate(named);
        if matches!(typed, Typed::Value(..) | Typed::Truth(_)) {
            self.live = live;
        }
        Ok(typed)
    }

    fn deepen(&mut self, bytes: &Range<usize>) -> Checked<()> {
        self.depth += 1;
        self.grow(1, 0, bytes)
    }

    /// Counts a part of this size that reaches this far below the current depth.
    pub(super) fn grow(&mut self, size: usize, height: usize, bytes: &Range<usize>) -> Checked<()> {
        self.size += size;
        self.deepest = self.deepest.max(self.depth + height);
        if self.depth + height > DEPTH_LIMIT || self.size > SIZE_LIMIT {
            return Err(self.error(bytes, ExpressionProblem::TooComplex));
        }
        Ok(())
    }

    fn form(&mut self, syntax: &Syntax) -> Checked<Typed> {
        let site = self.site(&syntax.bytes);
        Ok(match &syntax.form {
            &Form::Number(number) => Typed::number(Expr::Constant(number)),
            &Form::Truth(truth) => Typed::Truth(Expr::Constant(truth.into())),
            Form::Quoted(_) => return Err(site.place().error(ExpressionProblem::Quoted)),
            Form::Name(name) => self.name(name, &syntax.bytes)?,
            Form::List(items) => self.literal(items)?,
            Form::Range(ends) => Typed::numbers(List::Range((self.pair(ends)?, site).into())),
            Form::Each(body, qualifiers) => {
                let clauses = self.clauses(qualifiers)?;
                let each = |item| List::Each(clauses, List::Items(vec![item]).into());
                match self.typed(body)? {
                    Typed::Value(kind, item) => Typed::Values(kind, each(item)),
                    Typed::Values(_, List::Shape(shapes, index)) => {
                        Typed::Values(Kind::Shape(shapes), each(*index))
                    }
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
            Form::Binary(operator, parts) => self.binary(*operator, parts, site)?,
            Form::Compare(first, links) => Typed::Truth(self.compare(first, links)?),
            Form::In(parts) => {
                let value = self.value(&parts[0])?;
                Typed::Truth(self.matches(value, &parts[1], Fold::Any, site)?)
            }
            Form::Not(inner) => Typed::Truth(Expr::Not(self.truth(inner)?.into())),
            Form::And(parts) => Typed::Truth(Expr::And(self.each(parts, Self::truth)?)),
            Form::Or(parts) => Typed::Truth(Expr::Or(self.each(parts, Self::truth)?)),
            Form::If(parts) => self.choice(parts)?,
        })
    }

    fn choice(&mut self, [condition, yes, no]: &[Syntax; 3]) -> Checked<Typed> {
        let condition = self.truth(condition)?;
        Ok(match self.typed(yes)? {
            Typed::Value(kind, value) => {
                let (found, other) = self.value(no)?;
                let kind = self.agree(&kind, &found, no)?;
                Typed::Value(kind, Expr::If([condition, value, other].into()))
            }
            Typed::Truth(truth) => {
                Typed::Truth(Expr::If([condition, truth, self.truth(no)?].into()))
            }
            Typed::Values(kind, list) => {
                let (found, other) = self.list(no)?;
                let kind = self.agree(&kind, &found, no)?;
                Typed::Values(kind, List::If((condition, [list, other]).into()))
            }
            Typed::Truths(_) => {
                return Err(self.blame(yes, |text| ExpressionProblem::ListForValue { text }));
            }
        })
    }

    /// Arithmetic on numbers, or directions that are added, reversed or multiplied by a number.
    fn binary(&mut self, operator: Operator, parts: &[Syntax; 2], site: Site) -> Checked<Typed> {
        let ((first, left), (second, right)) = (self.value(&parts[0])?, self.value(&parts[1])?);
        let adds = matches!(operator, Operator::Add | Operator::Subtract);
        let kind = match (&first, &second) {
            (Kind::Direction, Kind::Direction) if adds => Kind::Direction,
            (Kind::Number, Kind::Direction) if adds && matches!(left, Expr::Constant(0)) => {
                Kind::Direction
            }
            (Kind::Number, Kind::Direction) | (Kind::Direction, Kind::Number)
                if operator == Operator::Multiply =>
            {
                Kind::Direction
            }
            _ => {
                self.agree(&Kind::Number, &first, &parts[0])?;
                self.agree(&Kind::Number, &second, &parts[1])?
            }
        };
        if let (&Expr::Constant(left), &Expr::Constant(right)) = (&left, &right)
            && let Ok(result) = operator.apply(left, right)
        {
            return Ok(Typed::Value(kind, Expr::Constant(result)));
        }
        Ok(Typed::Value(kind, Expr::Binary(operator, ([left, right], site).into())))
    }

    fn pair(&mut self, [left, right]: &[Syntax; 2]) -> Checked<[Expr; 2]> {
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
        if let Some((_, local)) = self.locals.iter().find(|(known, _)| known == name) {
            return match local.clone() {
                Local::Value(kind, local) => Ok(Typed::one(kind, Expr::Local(local))),
                Local::List(kind, list, height) => {
                    self.grow(0, height, bytes)?;
                    Ok(Typed::Values(kind, list))
                }
            };
        }
        let Some(at) = self.lookup(name) else {
            if let Some(built_in) = self.built_in(name) {
                return Ok(built_in);
            }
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
            &Binding::Constant(number) => Typed::number(Expr::Constant(number)),
            &Binding::Slot(slot) => Typed::Value(self.scope.kind(slot), Expr::Slot(slot)),
            Binding::Array(array) => {
                let kind = array.first_slot().map_or(Kind::Number, |slot| self.scope.kind(slot));
                Typed::Values(kind, List::Array(array.clone()))
            }
            Binding::Definition(definition) => {
                self.expand(at, definition, &[], self.site(bytes))?
            }
        })
    }

    /// The direction or the place of this name, where there is a board.
    fn built_in(&self, name: &str) -> Option<Typed> {
        if let Some((board, place)) = self.scope.place(name) {
            return Some(Typed::Value(Kind::Place(board.clone()), Expr::Constant(place as i64)));
        }
        self.scope.boards.first()?;
        let &(_, direction) =
            DIRECTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(Typed::Value(Kind::Direction, Expr::Constant(direction)))
    }

    fn compare(&mut self, first: &Syntax, links: &[(Comparison, Syntax)]) -> Checked<Expr> {
        let ordered =
            |(link, _): &(Comparison, _)| !matches!(link, Comparison::Equal | Comparison::Unequal);
        let written = first;
        let (kind, first) = match self.typed(first)? {
            Typed::Value(kind, first) => (Some(kind), first),
            Typed::Truth(first) if !links.iter().any(ordered) => (None, first),
            Typed::Truth(_) => {
                return Err(self.blame(first, |text| ExpressionProblem::TruthForNumber { text }));
            }
            _ => return Err(self.blame(first, |text| ExpressionProblem::ListForValue { text })),
        };
        if let (Some(Kind::Place(board)), [(_, other), ..]) = (&kind, links)
            && !board.is_numbered()
            && matches!(self.typed(other)?, Typed::Value(Kind::Number, _))
        {
            // As in `place == empty`, where the cell is far more likely meant than another place.
            return Err(self.blame(written, |text| ExpressionProblem::PlaceForNumber { text }));
        }
        let links = links.iter().map(|(link, part)| match &kind {
            Some(kind) => Ok((*link, self.value_of(kind, part)?)),
            None => Ok((*link, self.truth(part)?)),
        });
        Ok(Expr::Compare(first.into(), links.collect::<Checked<_>>()?))
    }

    pub fn clauses(&mut self, qualifiers: &[Qualifier]) -> Checked<Vec<Clause>> {
        let mut clauses = Vec::new();
        for qualifier in qualifiers {
            let (Qualifier::For(_, syntax, _) | Qualifier::If(syntax)) = qualifier;
            self.deepen(&syntax.bytes)?;
            clauses.push(match qualifier {
                Qualifier::For(name, _, condition) => {
                    let (kind, mut list) = self.list(syntax)?;
                    let local = self.bind(name, kind)?;
                    if let Some(condition) = condition {
                        list = List::While(local, (list, self.truth(condition)?).into());
                    }
                    Clause::For(local, list, self.site(&syntax.bytes))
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
    pub(super) fn bind(&mut self, name: &Name, kind: Kind) -> Checked<usize> {
        let mut known = self.scope.names[..self.visible].iter().map(|(name, _)| name);
        if known.any(|known| *known == name.form)
            || self.locals.iter().any(|(known, _)| *known == name.form)
        {
            return Err(
                self.error(&name.bytes, ExpressionProblem::NameTaken { name: name.form.clone() })
            );
        }
        let local = self.reserve(&name.bytes)?;
        self.locals.push((name.form.clone(), Local::Value(kind, local)));
        Ok(local)
    }
}
