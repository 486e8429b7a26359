//! The grammar, from the loosest binding to the tightest: `or`, `and`, `not`, comparisons and `in`,
//! `..`, `+ -`, `* / %`, a leading `-`, indices and calls.

use std::cell::Cell;

use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::{cut, not, opt, peek};
use nom::multi::{many0, separated_list1};
use nom::sequence::{preceded, terminated};
use nom::{Offset, Parser};

use super::tokens::{
    Parsed, additive, comparison, identifier, keyword, multiplicative, number, quoted, refuse,
    required, sign, token,
};
use crate::expression::arithmetic::Operator;
use crate::expression::syntax::{AGAIN, Form, Name, Qualifier, Spanned, Statement, Syntax};
use crate::problem::ExpressionProblem;

const NESTING_LIMIT: usize = 48;

pub struct Grammar<'a> {
    text: &'a str,
    depth: Cell<usize>,
}

type Rule<'a, T> = fn(&Grammar<'a>, &'a str) -> Parsed<'a, T>;

impl<'a> Grammar<'a> {
    pub fn new(text: &'a str) -> Self {
        Grammar { text, depth: Cell::new(0) }
    }

    /// `form`, which was read from `input` up to `rest`.
    fn span<T>(&self, input: &'a str, rest: &'a str, form: T) -> Spanned<T> {
        Spanned { form, bytes: self.text.offset(input.trim_start())..self.text.offset(rest) }
    }

    fn done<T>(&self, input: &'a str, rest: &'a str, form: T) -> Parsed<'a, Spanned<T>> {
        Ok((rest, self.span(input, rest, form)))
    }

    /// Every rule that leads back to itself goes through here.
    fn nested<T>(&self, input: &'a str, rule: Rule<'a, T>) -> Parsed<'a, T> {
        if self.depth.get() == NESTING_LIMIT {
            return refuse(input, ExpressionProblem::TooComplex);
        }
        self.depth.update(|depth| depth + 1);
        let parsed = cut(|at| rule(self, at)).parse(input);
        self.depth.update(|depth| depth - 1);
        parsed
    }

    fn name(&self, input: &'a str) -> Parsed<'a, Name> {
        let (rest, name) = identifier(input)?;
        self.done(input, rest, name.into())
    }

    fn expression(&self, input: &'a str) -> Parsed<'a, Syntax> {
        self.nested(input, |grammar, at| grammar.joined(at, "or", Self::conjunction, Form::Or))
    }

    fn conjunction(&self, input: &'a str) -> Parsed<'a, Syntax> {
        self.joined(input, "and", Self::negation, Form::And)
    }

    fn joined(
        &self,
        input: &'a str,
        joint: &'static str,
        part: Rule<'a, Syntax>,
        form: fn(Vec<Syntax>) -> Form,
    ) -> Parsed<'a, Syntax> {
        let (rest, mut parts) =
            separated_list1(keyword(joint), cut(|at| part(self, at))).parse(input)?;
        if parts.len() == 1 {
            Ok((rest, parts.remove(0)))
        } else {
            self.done(input, rest, form(parts))
        }
    }

    fn negation(&self, input: &'a str) -> Parsed<'a, Syntax> {
        let Ok((rest, _)) = keyword("not").parse(input) else { return self.relation(input) };
        let (rest, inner) = self.nested(rest, Self::negation)?;
        self.done(input, rest, Form::Not(inner.into()))
    }

    fn relation(&self, input: &'a str) -> Parsed<'a, Syntax> {
        let (rest, first) = self.range(input)?;
        if let Ok((rest, (negated, _))) = (opt(keyword("not")), keyword("in")).parse(rest) {
            let (rest, list) = self.range(rest)?;
            let within = self.span(input, rest, Form::In([first, list].into()));
            return match negated {
                Some(_) => self.done(input, rest, Form::Not(within.into())),
                None => Ok((rest, within)),
            };
        }
        let (rest, links) = many0((comparison, cut(|at| self.range(at)))).parse(rest)?;
        if links.is_empty() {
            Ok((rest, first))
        } else {
            self.done(input, rest, Form::Compare(first.into(), links))
        }
    }

    fn range(&self, input: &'a str) -> Parsed<'a, Syntax> {
        let sum = |at| self.chain(at, additive, Self::product);
        match (sum, opt(preceded(sign(".."), cut(sum)))).parse(input)? {
            (rest, (low, Some(high))) => self.done(input, rest, Form::Range([low, high].into())),
            (rest, (only, None)) => Ok((rest, only)),
        }
    }

    fn product(&self, input: &'a str) -> Parsed<'a, Syntax> {
        self.chain(input, multiplicative, Self::signed)
    }

    fn chain(
        &self,
        input: &'a str,
        operator: fn(&str) -> Parsed<'_, Operator>,
        part: Rule<'a, Syntax>,
    ) -> Parsed<'a, Syntax> {
        let (mut rest, mut left) = part(self, input)?;
        while let (after, Some((operator, right))) =
            opt((operator, cut(|at| part(self, at)))).parse(rest)?
        {
            (rest, left) = self.done(input, after, Form::Binary(operator, [left, right].into()))?;
        }
        Ok((rest, left))
    }

    fn signed(&self, input: &'a str) -> Parsed<'a, Syntax> {
        let Ok((after, operator)) = additive(input) else { return self.indexed(input) };
        let (rest, inner) = self.nested(after, Self::signed)?;
        let zero = self.span(input, after, Form::Number(0));
        self.done(input, rest, Form::Binary(operator, [zero, inner].into()))
    }

    fn indexed(&self, input: &'a str) -> Parsed<'a, Syntax> {
        let (rest, base) = self.atom(input.trim_start())?;
        let (rest, indices) = many0(preceded(sign("["), |at| self.items(at, "]"))).parse(rest)?;
        let indices: Vec<_> = indices.into_iter().flatten().collect();
        if indices.is_empty() {
            Ok((rest, base))
        } else {
            self.done(input, rest, Form::Index(base.into(), indices))
        }
    }

    fn atom(&self, input: &'a str) -> Parsed<'a, Syntax> {
        let arguments =
            |at| alt((sign(")").map(|_| Vec::new()), |at| self.items(at, ")"))).parse(at);
        let named = |(name, arguments): (Name, _)| match arguments {
            Some(arguments) => Form::Call(name, arguments),
            None => Form::Name(name.form),
        };
        let list = |mut items: Vec<Syntax>| match items[..] {
            [Spanned { form: Form::Each(..) | Form::Range(_), .. }] => items.remove(0).form,
            _ => Form::List(items),
        };
        let (rest, form) = alt((
            number,
            quoted,
            keyword("true").map(|_| Form::Truth(true)),
            keyword("false").map(|_| Form::Truth(false)),
            preceded(keyword("if"), |at| self.choice(at)),
            (|at| self.name(at), opt(preceded(sign("("), arguments))).map(named),
            preceded(sign("["), |at| self.items(at, "]")).map(list),
            (sign("("), |at| self.item(at), token(")")).map(|(_, item, _)| item.form),
        ))
        .parse(input)?;
        self.done(input, rest, form)
    }

    fn choice(&self, input: &'a str) -> Parsed<'a, Form> {
        let part = |at| self.expression(at);
        (part, token("then"), part, token("else"), part)
            .map(|(condition, _, yes, _, no)| Form::If([condition, yes, no].into()))
            .parse(input)
    }

    fn items(&self, input: &'a str, close: &'static str) -> Parsed<'a, Vec<Syntax>> {
        terminated(separated_list1(sign(","), |at| self.item(at)), token(close)).parse(input)
    }

    /// An expression, or one for each turn of a loop.
    pub fn item(&self, input: &'a str) -> Parsed<'a, Syntax> {
        let (rest, body) = self.expression(input)?;
        if keyword("for").parse(rest).is_err() {
            return Ok((rest, body));
        }
        let (rest, qualifiers) = self.qualifiers(rest, Vec::new())?;
        self.done(input, rest, Form::Each(body.into(), qualifiers))
    }

    pub fn binding(&self, input: &'a str) -> Parsed<'a, Qualifier> {
        let Ok((rest, name)) = terminated(|at| self.name(at), keyword("in")).parse(input) else {
            return refuse(input, ExpressionProblem::ExpectedLoop);
        };
        let (rest, list) = self.expression(rest)?;
        let (rest, condition) =
            opt(preceded(keyword("while"), |at| self.expression(at))).parse(rest)?;
        Ok((rest, Qualifier::For(name, list, condition)))
    }

    /// Appends any further loops and conditions to `known`.
    pub fn qualifiers(
        &self,
        input: &'a str,
        mut known: Vec<Qualifier>,
    ) -> Parsed<'a, Vec<Qualifier>> {
        let comma = terminated(sign(","), peek((identifier, keyword("in"))));
        let (rest, more) = many0(alt((
            preceded(keyword("for").or(comma), |at| self.binding(at)),
            preceded(keyword("if"), |at| self.expression(at)).map(Qualifier::If),
        )))
        .parse(input)?;
        known.extend(more);
        Ok((rest, known))
    }

    pub fn statements(&self, input: &'a str) -> Parsed<'a, Vec<Statement>> {
        separated_list1(sign(";").or(sign(",")), |at| self.nested(at, Self::statement)).parse(input)
    }

    fn statement(&self, input: &'a str) -> Parsed<'a, Statement> {
        let expression = |at| self.expression(at);
        let branch = |at| self.nested(at, Self::statement).map(|(rest, one)| (rest, vec![one]));
        let name = required(|at| self.name(at), ExpressionProblem::ExpectedName);
        let then = token("then");
        alt((
            (keyword("let"), name, token("="), expression)
                .map(|(_, name, _, value)| Statement::Let(name, value)),
            (keyword("if"), expression, then, branch, opt(preceded(keyword("else"), branch))).map(
                |(_, condition, _, yes, no)| Statement::If(condition, yes, no.unwrap_or_default()),
            ),
            (|at| self.group(at), |at| self.qualifiers(at, Vec::new()))
                .map(|(body, qualifiers)| Statement::Each(body, qualifiers)),
        ))
        .parse(input)
    }

    /// One assignment, `again`, or several statements in parentheses.
    fn group(&self, input: &'a str) -> Parsed<'a, Vec<Statement>> {
        if let Ok((rest, _)) = sign("(").parse(input) {
            return terminated(|at| self.statements(at), token(")")).parse(rest);
        }
        let (rest, target) = self.indexed(input)?;
        if matches!(&target.form, Form::Name(name) if name.eq_ignore_ascii_case(AGAIN))
            && (opt(additive.or(multiplicative)), sign("=")).parse(rest).is_err()
        {
            return Ok((rest, vec![Statement::Again(target.bytes)]));
        }
        let mut equals = (opt(additive.or(multiplicative)), sign("="), not(char('=')));
        let Ok((rest, (operator, ..))) = equals.parse(rest) else {
            return refuse(rest, ExpressionProblem::ExpectedAssignment);
        };
        let (rest, value) = self.expression(rest)?;
        Ok((rest, vec![Statement::Assign(target, operator, value)]))
    }
}
