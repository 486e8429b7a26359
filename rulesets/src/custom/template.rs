//! Text with expressions in braces: pictures, and how moves are written.

use unicode_width::UnicodeWidthStr;

use super::picture::{grid, letter, symbol};
use super::state::State;
use crate::document::{Diagnostic, Text};
use crate::expression::syntax::{Form, Syntax};
use crate::expression::tree::{Array, Clause, Expr, List};
use crate::expression::{Checker, Failure, Typed, Walk};
use crate::problem::{CustomProblem, ExpressionProblem};

/// The most bytes in a template.
const SOURCE_LIMIT: usize = 1 << 14;

/// Loops and `repeat` stop adding to a text once it has this many bytes.
const LENGTH_LIMIT: usize = 1 << 16;

#[derive(Debug)]
pub struct Template(Vec<Piece>);

#[derive(Debug)]
enum Piece {
    Fixed(String),
    /// Numbers are drawn with the symbols of the variable at this slot, if they come straight from one.
    Numbers(List, Option<usize>),
    Grid {
        array: Array,
        labelled: bool,
    },
    Letter(Expr),
    Repeat(Box<Piece>, Expr),
    /// The piece with this index, or nothing.
    Pick(Expr, Vec<Piece>),
    Each(Vec<Clause>, Box<Piece>),
}

/// Fails if text would do more to a terminal than show itself.
pub fn printable(text: &Text, lines: bool) -> Result<(), Diagnostic> {
    match text.text.find(|letter: char| letter.is_control() && !(lines && letter == '\n')) {
        Some(at) => Err(text.at(at..at + 1).error(CustomProblem::Control)),
        None => Ok(()),
    }
}

impl Template {
    pub fn check(text: &Text, checker: &mut Checker) -> Result<Template, Diagnostic> {
        if text.text.len() > SOURCE_LIMIT {
            return Err(text.place.error(CustomProblem::TextTooLong { limit: SOURCE_LIMIT }));
        }
        let mut pieces = Vec::new();
        let mut rest = text.text.as_str();
        while let Some(at) = rest.find(['{', '}']) {
            let (brace, after) = rest[at..].split_at(1);
            pieces.push(Piece::Fixed(rest[..at].into()));
            if let Some(after) = after.strip_prefix(brace) {
                pieces.push(Piece::Fixed(brace.into()));
                rest = after;
            } else if let ("{", Some((inside, after))) = (brace, after.split_once('}')) {
                let syntax = checker.read(&text.part(inside))?;
                pieces.push(checker.apart(|checker| Piece::check(&syntax, checker))?);
                rest = after;
            } else {
                return Err(text.part(brace).place.error(CustomProblem::LoneBrace));
            }
        }
        pieces.push(Piece::Fixed(rest.into()));
        Ok(Template(pieces))
    }

    /// The values of these locals, with spaces between.
    pub fn of_locals(locals: &[usize]) -> Template {
        Template(vec![Piece::Numbers(
            List::Items(locals.iter().copied().map(Expr::Local).collect()),
            None,
        )])
    }

    /// The first of its rules that fails, if any does.
    pub fn failure(&self, state: &State, walk: &mut Walk<&[i64]>) -> Option<Failure> {
        self.0.iter().find_map(|piece| piece.fill(state, walk).err())
    }

    /// The text. A rule that fails stands in its place as `[rule?]`, since a drawing cannot fail.
    pub fn fill(&self, state: &State, walk: &mut Walk<&[i64]>) -> String {
        let mut text = String::new();
        for piece in &self.0 {
            let filled =
                piece.fill(state, walk).unwrap_or_else(|failure| format!("[{}?]", failure.rule()));
            let indent = match piece {
                Piece::Grid { .. } => text.rsplit('\n').next().map_or(0, str::width),
                _ => 0,
            };
            text += &filled.replace('\n', &format!("\n{:indent$}", ""));
        }
        text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    }
}

impl Piece {
    fn check(syntax: &Syntax, checker: &mut Checker) -> Result<Piece, Diagnostic> {
        let numbers = |list: List| {
            let source = list.source();
            Piece::Numbers(list, source)
        };
        Ok(match &syntax.form {
            Form::Quoted(text) => Piece::Fixed(text.clone()),
            Form::If(parts) => Piece::Pick(
                checker.truth(&parts[0])?,
                vec![Piece::check(&parts[2], checker)?, Piece::check(&parts[1], checker)?],
            ),
            Form::Each(body, qualifiers) => checker.apart(|checker| {
                Ok(Piece::Each(checker.clauses(qualifiers)?, Piece::check(body, checker)?.into()))
            })?,
            Form::Call(name, arguments) if let Some(usage) = usage(&name.form) => {
                match (name.form.as_str(), &arguments[..]) {
                    ("letter", [index]) => Piece::Letter(checker.number(index)?),
                    ("repeat", [piece, times]) => {
                        Piece::Repeat(Piece::check(piece, checker)?.into(), checker.number(times)?)
                    }
                    ("symbol", [variable, value]) => {
                        let slot = match Piece::check(variable, checker)? {
                            Piece::Numbers(_, slot) => slot,
                            Piece::Grid { array, .. } => array.first_slot(),
                            _ => None,
                        };
                        Piece::Numbers(List::Items(vec![checker.number(value)?]), slot)
                    }
                    ("labelled", [array]) => {
                        Piece::Grid { array: checker.array(array)?, labelled: true }
                    }
                    ("pick", [index, pieces @ ..]) if !pieces.is_empty() => Piece::Pick(
                        checker.number(index)?,
                        pieces
                            .iter()
                            .map(|piece| Piece::check(piece, checker))
                            .collect::<Result<_, _>>()?,
                    ),
                    _ => {
                        let problem = ExpressionProblem::Arity {
                            name: name.form.clone(),
                            usage: usage.into(),
                        };
                        return Err(checker.site(&syntax.bytes).place().error(problem));
                    }
                }
            }
            _ => match checker.typed(syntax)? {
                Typed::Numbers(List::Array(array)) if array.shape.len() == 2 => {
                    Piece::Grid { array, labelled: false }
                }
                Typed::Numbers(list) => numbers(list),
                _ => numbers(List::Items(vec![checker.number(syntax)?])),
            },
        })
    }

    fn fill(&self, state: &State, walk: &mut Walk<&[i64]>) -> Result<String, Failure> {
        let symbols = |walk: &mut Walk<&[i64]>, list, slot: Option<usize>| {
            let (variable, mut symbols) = (slot.and_then(|slot| state.owner(slot)), Vec::new());
            walk.each(list, &mut |_, value| {
                symbols.push(symbol(variable, value));
                Ok(symbols.len() < LENGTH_LIMIT)
            })?;
            Ok::<_, Failure>(symbols)
        };
        Ok(match self {
            Piece::Fixed(text) => text.clone(),
            Piece::Numbers(list, source) => symbols(walk, list, *source)?.join(" "),
            Piece::Grid { array, labelled } => {
                let list = List::Array(array.clone());
                grid(&symbols(walk, &list, array.first_slot())?, &array.shape, *labelled)
            }
            Piece::Letter(index) => letter(walk.value(index)?),
            Piece::Repeat(piece, times) => {
                let text = piece.fill(state, walk)?;
                text.repeat(
                    (walk.value(times)?.max(0) as usize).min(LENGTH_LIMIT / text.len().max(1)),
                )
            }
            Piece::Pick(index, pieces) => {
                match usize::try_from(walk.value(index)?).ok().and_then(|at| pieces.get(at)) {
                    Some(piece) => piece.fill(state, walk)?,
                    None => String::new(),
                }
            }
            Piece::Each(clauses, piece) => {
                let mut text = String::new();
                walk.turns(clauses, &mut |walk| {
                    text += &piece.fill(state, walk)?;
                    text.push(' ');
                    Ok(text.len() < LENGTH_LIMIT)
                })?;
                text.pop();
                text
            }
        })
    }
}

/// An example of a function that makes text, if `name` is one.
fn usage(name: &str) -> Option<&'static str> {
    [
        "letter(index)",
        "symbol(variable, value)",
        "repeat('o', times)",
        "labelled(array)",
        "pick(index, 'zero', 'one')",
    ]
    .into_iter()
    .find(|usage| usage.split('(').next() == Some(name))
}
