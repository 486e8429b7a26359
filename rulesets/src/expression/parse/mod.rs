//! Reads a rule's text into syntax, and says what to write where it cannot.

mod grammar;
mod tokens;

use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{Offset, Parser};

use self::grammar::Grammar;
use self::tokens::{Parsed, Stop, identifier, keyword, word};
use super::syntax::{Qualifier, Statement, Syntax};
use crate::document::{Diagnostic, Text};
use crate::problem::ExpressionProblem;

const LENGTH_LIMIT: usize = 4096;

/// What other languages write. Longer signs come first.
const FOREIGN: [&str; 21] = [
    "&&", "&", "||", "|", "<<", ">>", "!", "=<", "=>", "<>", "=", "**", "//", "^", "×", "÷", "?",
    "if ", "elif ", "mod ", "is ",
];

/// What to say of a sign of another language.
fn foreign(written: &'static str) -> ExpressionProblem {
    let instead = match written {
        "&" => return ExpressionProblem::BitwiseAnd,
        "|" => return ExpressionProblem::BitwiseOr,
        "<<" | ">>" => return ExpressionProblem::Shift { written },
        "=" | "is" => return ExpressionProblem::ForeignEquals { written },
        "//" => return ExpressionProblem::ForeignDivision,
        "^" => return ExpressionProblem::ForeignCaret,
        "&&" => "and",
        "||" => "or",
        "!" => "not",
        "=<" => "<=",
        "=>" => ">=",
        "<>" => "!=",
        "**" => "pow(base, exponent)",
        "×" => "*",
        "÷" => "/",
        "elif" => "else if",
        "mod" => "%",
        _ => "if condition then a else b",
    };
    ExpressionProblem::Foreign { written, instead }
}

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
        return Err(text.place.error(ExpressionProblem::TooLong { limit: LENGTH_LIMIT }));
    }
    let Stop { rest, problem } = match rule(&Grammar::new(&text.text), &text.text) {
        Ok((rest, parsed)) if rest.trim().is_empty() => return Ok(parsed),
        Ok((rest, _)) => Stop { rest, problem: ExpressionProblem::ExpectedOperator },
        Err(nom::Err::Error(stop) | nom::Err::Failure(stop)) => stop,
        Err(nom::Err::Incomplete(_)) => unreachable!("the parsers are given complete input"),
    };
    let rest = rest.trim_start();
    let start = text.text.offset(rest);
    let follows_a_value =
        matches!(problem, ExpressionProblem::Expected { .. } | ExpressionProblem::ExpectedOperator);
    let negates = rest.starts_with('!') && !rest.starts_with("!=");
    let sign = FOREIGN.into_iter().find(|sign| rest.starts_with(sign));
    let (length, problem) = match sign.filter(|_| follows_a_value || negates) {
        Some(sign) => (sign.len(), foreign(sign.trim())),
        None => (word(rest).map_or(1, |(_, word)| word.len()), problem),
    };
    Err(text.at(start..start + length).error(problem))
}
