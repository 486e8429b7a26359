//! The grammar, from the loosest binding to the tightest: `or`, `and`, `not`, comparisons and `in`,
//! `..`, `+ -`, `* / %`, a leading `-`, indices and calls.

use std::cell::Cell;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while};
use nom::character::complete::{char, digit1, multispace0, one_of, satisfy};
use nom::combinator::{cut, not, opt, peek, recognize, value, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::{many0, many0_count, separated_list1};
use nom::sequence::{preceded, terminated};
use nom::{Offset, Parser};

use super::Problem;
use super::arithmetic::{Comparison, Operator};
use super::syntax::{Form, Name, Qualifier, Spanned, Statement, Syntax};
use crate::document::{Diagnostic, Text};

const LENGTH_LIMIT: usize = 4096;
const NESTING_LIMIT: usize = 48;

const KEYWORDS: [&str; 11] =
    ["and", "or", "not", "if", "then", "else", "for", "in", "let", "true", "false"];

/// What other languages write, and what to write here. Longer signs come first.
const FOREIGN: [(&str, &str); 19] = [
    ("&&", "`and`"),
    ("&", "`and`"),
    ("||", "`or`"),
    ("|", "`or`"),
    ("!", "`not`"),
    ("=<", "`<=`"),
    ("=>", "`>=`"),
    ("<>", "`!=`"),
    ("=", "`==` to compare"),
    ("**", "`pow(base, exponent)`"),
    ("//", "`/`, which rounds down"),
    ("^", "`pow(base, exponent)` or `xor(a, b)`"),
    ("×", "`*`"),
    ("÷", "`/`"),
    ("?", "`if condition then a else b`"),
    ("if ", "`if condition then a else b`"),
    ("elif ", "`else if`"),
    ("mod ", "`%`"),
    ("is ", "`==` to compare"),
];

pub fn expression(text: &Text) -> Result<Syntax, Diagnostic> {
    whole(text, |grammar, input| grammar.item(input))
}

/// Loops with the first `for` left out: `row in 0..2, column in 0..2`.
pub fn loops(text: &Text) -> Result<Vec<Qualifier>, Diagnostic> {
    whole(text, |grammar, input| {
        let (input, first) =
            preceded(opt(keyword("for")), |at| grammar.binding(at)).parse(input)?;
        grammar.qualifiers(input, vec![first])
    })
}

/// Effects, parted by `;`.
pub fn statements(text: &Text) -> Result<Vec<Statement>, Diagnostic> {
    whole(text, |grammar, input| grammar.statements(input))
}

/// Whether an expression could refer to something of this name.
pub fn is_name(text: &str) -> bool {
    !text.contains('.') && identifier(text).is_ok_and(|(_, name)| name == text)
}

fn whole<'a, T>(
    text: &'a Text,
    rule: impl FnOnce(&Grammar<'a>, &'a str) -> Parsed<'a, T>,
) -> Result<T, Diagnostic> {
    if text.text.chars().count() > LENGTH_LIMIT {
        return Err(text.place.error(Problem::TooLong(LENGTH_LIMIT)));
    }
    let Stop { rest, problem } =
        match rule(&Grammar { text: &text.text, depth: 0.into() }, &text.text) {
            Ok((rest, parsed)) if rest.trim().is_empty() => return Ok(parsed),
            Ok((rest, _)) => Stop { rest, problem: Problem::ExpectedOperator },
            Err(nom::Err::Error(stop) | nom::Err::Failure(stop)) => stop,
            Err(nom::Err::Incomplete(_)) => unreachable!("the parsers are given complete input"),
        };
    let rest = rest.trim_start();
    let start = text.text.offset(rest);
    let foreign = FOREIGN.iter().find(|(sign, _)| rest.starts_with(sign)).filter(|_| {
        matches!(problem, Problem::Expected(_) | Problem::ExpectedOperator)
            || (rest.starts_with('!') && !rest.starts_with("!="))
    });
    let (length, problem) = match foreign {
        Some(&(sign, instead)) => (sign.len(), Problem::Foreign { written: sign.trim(), instead }),
        None => (word(rest).map_or(1, |(_, word)| word.len()), problem),
    };
    Err(text.at(start..start + length).error(problem))
}

/// Where parsing stopped, and why.
struct Stop<'a> {
    rest: &'a str,
    problem: Problem,
}

impl<'a> ParseError<&'a str> for Stop<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Stop { rest, problem: Problem::ExpectedValue }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

type Parsed<'a, T> = nom::IResult<&'a str, T, Stop<'a>>;

fn refuse<T>(rest: &str, problem: Problem) -> Parsed<'_, T> {
    Err(nom::Err::Failure(Stop { rest, problem }))
}

fn sign<'a>(sign: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Stop<'a>> {
    preceded(multispace0, tag(sign))
}

/// Letters, digits and `_`, with single dots inside as in `my.total`.
fn word(input: &str) -> Parsed<'_, &str> {
    let piece = || {
        let first = satisfy(|letter| letter.is_alphabetic() || letter == '_');
        (first, take_while(|letter: char| letter.is_alphanumeric() || letter == '_'))
    };
    preceded(multispace0, recognize((piece(), many0_count((char('.'), piece()))))).parse(input)
}

fn identifier(input: &str) -> Parsed<'_, &str> {
    verify(word, |word: &str| !KEYWORDS.iter().any(|key| key.eq_ignore_ascii_case(word)))
        .parse(input)
}

fn keyword<'a>(key: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Stop<'a>> {
    verify(word, move |word: &str| word.eq_ignore_ascii_case(key))
}

fn required<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = Stop<'a>>,
    what: &'static str,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |input| parser.parse(input).or_else(|_| refuse(input, Problem::Expected(what)))
}

fn comparison(input: &str) -> Parsed<'_, Comparison> {
    alt((
        value(Comparison::Equal, sign("==")),
        value(Comparison::Unequal, sign("!=").or(sign("≠"))),
        value(Comparison::AtMost, sign("<=").or(sign("≤"))),
        value(Comparison::AtLeast, sign(">=").or(sign("≥"))),
        value(Comparison::Less, (sign("<"), not(char('>')))),
        value(Comparison::Greater, sign(">")),
    ))
    .parse(input)
}

fn additive(input: &str) -> Parsed<'_, Operator> {
    alt((value(Operator::Add, sign("+")), value(Operator::Subtract, sign("-").or(sign("−")))))
        .parse(input)
}

fn multiplicative(input: &str) -> Parsed<'_, Operator> {
    alt((
        value(Operator::Multiply, (sign("*"), not(char('*')))),
        value(Operator::Divide, (sign("/"), not(char('/')))),
        value(Operator::Remainder, sign("%")),
    ))
    .parse(input)
}

fn number(input: &str) -> Parsed<'_, Form> {
    let (rest, digits) = recognize(separated_list1(char('_'), digit1)).parse(input)?;
    if (char('.'), digit1::<_, Stop>).parse(rest).is_ok() {
        return refuse(input, Problem::Fraction);
    }
    match digits.replace('_', "").parse() {
        Ok(number) => Ok((rest, Form::Number(number))),
        Err(_) => refuse(input, Problem::NumberTooLarge),
    }
}

fn quoted(input: &str) -> Parsed<'_, Form> {
    let (input, quote) = one_of("\"'")(input)?;
    terminated(take_till(|letter| letter == quote), required(char(quote), "a closing quote"))
        .map(|text: &str| Form::Quoted(text.into()))
        .parse(input)
}

struct Grammar<'a> {
    text: &'a str,
    depth: Cell<usize>,
}

type Rule<'a, T> = fn(&Grammar<'a>, &'a str) -> Parsed<'a, T>;

impl<'a> Grammar<'a> {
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
            return refuse(input, Problem::TooComplex);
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
        let (rest, indices) =
            many0(preceded(sign("["), |at| self.items(at, "]", "`]`"))).parse(rest)?;
        let indices: Vec<_> = indices.into_iter().flatten().collect();
        if indices.is_empty() {
            Ok((rest, base))
        } else {
            self.done(input, rest, Form::Index(base.into(), indices))
        }
    }

    fn atom(&self, input: &'a str) -> Parsed<'a, Syntax> {
        let arguments =
            |at| alt((sign(")").map(|_| Vec::new()), |at| self.items(at, ")", "`)`"))).parse(at);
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
            preceded(sign("["), |at| self.items(at, "]", "`]`")).map(list),
            (sign("("), |at| self.item(at), required(sign(")"), "`)`"))
                .map(|(_, item, _)| item.form),
        ))
        .parse(input)?;
        self.done(input, rest, form)
    }

    fn choice(&self, input: &'a str) -> Parsed<'a, Form> {
        let part = |at| self.expression(at);
        (part, required(keyword("then"), "`then`"), part, required(keyword("else"), "`else`"), part)
            .map(|(condition, _, yes, _, no)| Form::If([condition, yes, no].into()))
            .parse(input)
    }

    fn items(
        &self,
        input: &'a str,
        close: &'static str,
        what: &'static str,
    ) -> Parsed<'a, Vec<Syntax>> {
        terminated(separated_list1(sign(","), |at| self.item(at)), required(sign(close), what))
            .parse(input)
    }

    /// An expression, or one for each turn of a loop.
    fn item(&self, input: &'a str) -> Parsed<'a, Syntax> {
        let (rest, body) = self.expression(input)?;
        if keyword("for").parse(rest).is_err() {
            return Ok((rest, body));
        }
        let (rest, qualifiers) = self.qualifiers(rest, Vec::new())?;
        self.done(input, rest, Form::Each(body.into(), qualifiers))
    }

    fn binding(&self, input: &'a str) -> Parsed<'a, Qualifier> {
        let Ok((rest, name)) = terminated(|at| self.name(at), keyword("in")).parse(input) else {
            return refuse(input, Problem::ExpectedLoop);
        };
        let (rest, list) = self.expression(rest)?;
        Ok((rest, Qualifier::For(name, list)))
    }

    /// Appends any further loops and conditions to `known`.
    fn qualifiers(&self, input: &'a str, mut known: Vec<Qualifier>) -> Parsed<'a, Vec<Qualifier>> {
        let comma = terminated(sign(","), peek((identifier, keyword("in"))));
        let (rest, more) = many0(alt((
            preceded(keyword("for").or(comma), |at| self.binding(at)),
            preceded(keyword("if"), |at| self.expression(at)).map(Qualifier::If),
        )))
        .parse(input)?;
        known.extend(more);
        Ok((rest, known))
    }

    fn statements(&self, input: &'a str) -> Parsed<'a, Vec<Statement>> {
        separated_list1(sign(";").or(sign(",")), |at| self.nested(at, Self::statement)).parse(input)
    }

    fn statement(&self, input: &'a str) -> Parsed<'a, Statement> {
        let expression = |at| self.expression(at);
        let branch = |at| self.nested(at, Self::statement).map(|(rest, one)| (rest, vec![one]));
        let name = required(|at| self.name(at), "a name");
        let then = required(keyword("then"), "`then`");
        alt((
            (keyword("let"), name, required(sign("="), "`=`"), expression)
                .map(|(_, name, _, value)| Statement::Let(name, value)),
            (keyword("if"), expression, then, branch, opt(preceded(keyword("else"), branch))).map(
                |(_, condition, _, yes, no)| Statement::If(condition, yes, no.unwrap_or_default()),
            ),
            (|at| self.group(at), |at| self.qualifiers(at, Vec::new()))
                .map(|(body, qualifiers)| Statement::Each(body, qualifiers)),
        ))
        .parse(input)
    }

    /// One assignment, or several statements in parentheses.
    fn group(&self, input: &'a str) -> Parsed<'a, Vec<Statement>> {
        if let Ok((rest, _)) = sign("(").parse(input) {
            return terminated(|at| self.statements(at), required(sign(")"), "`)`")).parse(rest);
        }
        let (rest, target) = self.indexed(input)?;
        let mut equals = (opt(additive.or(multiplicative)), sign("="), not(char('=')));
        let Ok((rest, (operator, ..))) = equals.parse(rest) else {
            return refuse(rest, Problem::ExpectedAssignment);
        };
        let (rest, value) = self.expression(rest)?;
        Ok((rest, vec![Statement::Assign(target, operator, value)]))
    }
}
