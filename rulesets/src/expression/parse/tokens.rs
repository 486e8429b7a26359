//! Words, numbers and signs.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while};
use nom::character::complete::{char, digit1, multispace0, one_of, satisfy};
use nom::combinator::{not, opt, recognize, value, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::{many0_count, separated_list1};
use nom::sequence::{preceded, terminated};

use crate::expression::arithmetic::{Comparison, Operator};
use crate::expression::syntax::Form;
use crate::problem::ExpressionProblem;

const KEYWORDS: [&str; 11] =
    ["and", "or", "not", "if", "then", "else", "for", "in", "let", "true", "false"];

/// Where parsing stopped, and why.
pub struct Stop<'a> {
    pub rest: &'a str,
    pub problem: ExpressionProblem,
}

impl<'a> ParseError<&'a str> for Stop<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Stop { rest, problem: ExpressionProblem::ExpectedValue }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub type Parsed<'a, T> = nom::IResult<&'a str, T, Stop<'a>>;

pub fn refuse<T>(rest: &str, problem: ExpressionProblem) -> Parsed<'_, T> {
    Err(nom::Err::Failure(Stop { rest, problem }))
}

pub fn sign<'a>(sign: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Stop<'a>> {
    preceded(multispace0, tag(sign))
}

/// Letters, digits and `_`, with single dots inside as in `my.total`.
pub fn word(input: &str) -> Parsed<'_, &str> {
    let piece = || {
        let first = satisfy(|letter| letter.is_alphabetic() || letter == '_');
        (first, take_while(|letter: char| letter.is_alphanumeric() || letter == '_'))
    };
    preceded(multispace0, recognize((piece(), many0_count((char('.'), piece()))))).parse(input)
}

pub fn identifier(input: &str) -> Parsed<'_, &str> {
    verify(word, |word: &str| !KEYWORDS.iter().any(|key| key.eq_ignore_ascii_case(word)))
        .parse(input)
}

pub fn keyword<'a>(key: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Stop<'a>> {
    verify(word, move |word: &str| word.eq_ignore_ascii_case(key))
}

/// What `parser` reads, where nothing else can come next.
pub fn required<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = Stop<'a>>,
    problem: ExpressionProblem,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |input| parser.parse(input).or_else(|_| refuse(input, problem.clone()))
}

/// A keyword or a sign that must come next.
pub fn token<'a>(token: &'static str) -> impl FnMut(&'a str) -> Parsed<'a, &'a str> {
    let read = move |input| {
        if KEYWORDS.contains(&token) {
            keyword(token).parse(input)
        } else {
            sign(token).parse(input)
        }
    };
    required(read, ExpressionProblem::Expected { token })
}

pub fn comparison(input: &str) -> Parsed<'_, Comparison> {
    alt((
        value(Comparison::Equal, sign("==")),
        value(Comparison::Unequal, sign("!=").or(sign("≠"))),
        value(Comparison::AtMost, sign("<=").or(sign("≤"))),
        value(Comparison::AtLeast, sign(">=").or(sign("≥"))),
        value(Comparison::Less, (sign("<"), not(one_of("<>")))),
        value(Comparison::Greater, (sign(">"), not(char('>')))),
    ))
    .parse(input)
}

pub fn additive(input: &str) -> Parsed<'_, Operator> {
    alt((value(Operator::Add, sign("+")), value(Operator::Subtract, sign("-").or(sign("−")))))
        .parse(input)
}

pub fn multiplicative(input: &str) -> Parsed<'_, Operator> {
    alt((
        value(Operator::Multiply, (sign("*"), not(char('*')))),
        value(Operator::Divide, (sign("/"), not(char('/')))),
        value(Operator::Remainder, sign("%")),
    ))
    .parse(input)
}

/// Digits, perhaps in groups and perhaps with a power of ten: `12`, `1_000`, `1e6`.
pub fn number(input: &str) -> Parsed<'_, Form> {
    let (rest, digits) = recognize(separated_list1(char('_'), digit1)).parse(input)?;
    if (char('.'), digit1::<_, Stop>).parse(rest).is_ok() {
        return refuse(input, ExpressionProblem::Fraction);
    }
    let (rest, exponent) = opt(preceded(one_of("eE"), digit1)).parse(rest)?;
    let value = || {
        let scale = 10i64.checked_pow(exponent.unwrap_or("0").parse().ok()?)?;
        scale.checked_mul(digits.replace('_', "").parse().ok()?)
    };
    match value() {
        Some(number) => Ok((rest, Form::Number(number))),
        None => refuse(input, ExpressionProblem::NumberTooLarge { limit: i64::MAX }),
    }
}

pub fn quoted(input: &str) -> Parsed<'_, Form> {
    let (input, quote) = one_of("\"'")(input)?;
    terminated(
        take_till(|letter| letter == quote),
        required(char(quote), ExpressionProblem::ExpectedQuote),
    )
    .map(|text: &str| Form::Quoted(text.into()))
    .parse(input)
}
