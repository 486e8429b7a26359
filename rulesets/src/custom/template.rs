//! Text with expressions in braces: pictures, and how moves are written.

use std::fmt::Write;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::picture::{grid, padded, symbol};
use super::state::State;
use crate::document::{Diagnostic, Text};
use crate::expression::board::{Board, letter};
use crate::expression::syntax::{Form, Syntax};
use crate::expression::tree::{Array, Clause, Expr, List};
use crate::expression::{Checker, Failure, Kind, Typed, Walk};
use crate::problem::{CustomProblem, ExpressionProblem};

/// The most bytes in a template.
const SOURCE_LIMIT: usize = 1 << 14;

/// Loops and `repeat` stop adding to a text once it has this many bytes.
const LENGTH_LIMIT: usize = 1 << 16;

/// Room for the text of most moves, so that it is written without growing.
const USUAL_LENGTH: usize = 24;

#[derive(Debug)]
pub struct Template(Vec<Piece>);

#[derive(Debug)]
enum Piece {
    Fixed(String),
    /// Numbers are drawn with the symbols of the variable at this slot, if they come straight from one.
    Values(Kind, List, Option<usize>),
    Grid {
        array: Array,
        board: Arc<Board>,
        labelled: bool,
    },
    Letter(Expr),
    Repeat(Box<Piece>, Expr),
    Pad(Box<Piece>, Expr),
    /// The piece with this index, or nothing.
    Pick(Expr, Vec<Piece>),
    /// The piece for each turn of the loops, with this between.
    Each(Vec<Clause>, Box<Piece>, &'static str),
    /// The pieces, with this between.
    Joined(Vec<Piece>, &'static str),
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
    pub fn of_locals(locals: Vec<(Kind, usize)>) -> Template {
        let piece =
            |(kind, local)| Piece::Values(kind, List::Items(vec![Expr::Local(local)]), None);
        Template(vec![Piece::Joined(locals.into_iter().map(piece).collect(), " ")])
    }

    /// The first of its rules that fails, if any does.
    pub fn failure(&self, state: &State, walk: &mut Walk<&[i64]>) -> Option<Failure> {
        let mut text = String::new();
        self.0.iter().find_map(|piece| {
            text.clear();
            piece.write(state, walk, &mut text).err()
        })
    }

    /// The text. A rule that fails stands in its place as `[rule?]`, since a drawing cannot fail.
    pub fn fill(&self, state: &State, walk: &mut Walk<&[i64]>) -> String {
        let mut text = String::with_capacity(USUAL_LENGTH);
        for piece in &self.0 {
            let start = text.len();
            if let Err(failure) = piece.write(state, walk, &mut text) {
                text.truncate(start);
                text += &format!("[{}?]", failure.rule());
            }
            if matches!(piece, Piece::Grid { .. } | Piece::Joined(_, "\n")) {
                let block = text.split_off(start);
                let indent = text.rsplit('\n').next().map_or(0, str::width);
                text += &block.replace('\n', &format!("\n{}", " ".repeat(indent)));
            }
        }
        text.truncate(text.trim_end().len());
        if text.contains('\n') {
            return text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
        }
        text
    }
}

impl Piece {
    fn check(syntax: &Syntax, checker: &mut Checker) -> Result<Piece, Diagnostic> {
        let values = |kind, list: List| {
            let source = list.source();
            Piece::Values(kind, list, source)
        };
        Ok(match &syntax.form {
            Form::Quoted(text) => Piece::Fixed(text.clone()),
            Form::If(parts) => Piece::Pick(
                checker.truth(&parts[0])?,
                vec![Piece::check(&parts[2], checker)?, Piece::check(&parts[1], checker)?],
            ),
            Form::Each(body, qualifiers) => checker.apart(|checker| {
                let clauses = checker.clauses(qualifiers)?;
                Ok(Piece::Each(clauses, Piece::check(body, checker)?.into(), " "))
            })?,
            Form::Call(name, arguments)
                if let Some(usage) = usage(&name.form)
                    && !checker.defines(&name.form) =>
            {
                Piece::call(&name.form, arguments, checker)?.ok_or_else(|| {
                    let (name, usage) = (name.form.clone(), usage.into());
                    checker
                        .site(&syntax.bytes)
                        .place()
                        .error(ExpressionProblem::Arity { name, usage })
                })?
            }
            _ => match checker.typed(syntax)? {
                Typed::Values(_, List::Array(array)) if array.shape.len() == 2 => {
                    Piece::Grid { array, board: checker.board(syntax)?.0, labelled: false }
                }
                Typed::Values(kind, list) => values(kind, list),
                Typed::Value(kind, value) => values(kind, List::Items(vec![value])),
                _ => values(Kind::Number, List::Items(vec![checker.number(syntax)?])),
            },
        })
    }

    /// A call of a function that makes text, unless it has the wrong number of arguments.
    fn call(
        name: &str,
        arguments: &[Syntax],
        checker: &mut Checker,
    ) -> Result<Option<Piece>, Diagnostic> {
        let all = |pieces: &[Syntax], checker: &mut Checker| {
            let one = |piece| checker.apart(|checker| Piece::check(piece, checker));
            pieces.iter().map(one).collect::<Result<Vec<_>, _>>()
        };
        Ok(Some(match (name, arguments) {
            ("letter", [index]) => Piece::Letter(checker.number(index)?),
            ("repeat", [piece, times]) => {
                Piece::Repeat(Piece::check(piece, checker)?.into(), checker.number(times)?)
            }
            ("pad", [piece, width]) => {
                Piece::Pad(Piece::check(piece, checker)?.into(), checker.number(width)?)
            }
            ("symbol", [variable, value]) => {
                let slot = match Piece::check(variable, checker)? {
                    Piece::Values(_, _, slot) => slot,
                    Piece::Grid { array, .. } => array.first_slot(),
                    _ => None,
                };
                Piece::Values(Kind::Number, List::Items(vec![checker.number(value)?]), slot)
            }
            ("labelled", [array]) => {
                let (board, _, array) = checker.board(array)?;
                Piece::Grid { array, board, labelled: true }
            }
            ("pick", [index, pieces @ ..]) if !pieces.is_empty() => {
                Piece::Pick(checker.number(index)?, all(pieces, checker)?)
            }
            ("join" | "lines", [_, ..]) => {
                let between = if name == "join" { "" } else { "\n" };
                let mut pieces = all(arguments, checker)?;
                for piece in &mut pieces {
                    if let Piece::Each(_, _, own) = piece {
                        *own = between;
                    }
                }
                Piece::Joined(pieces, between)
            }
            _ => return Ok(None),
        }))
    }

    /// Adds its text to `text`.
    fn write(
        &self,
        state: &State,
        walk: &mut Walk<&[i64]>,
        text: &mut String,
    ) -> Result<(), Failure> {
        let start = text.len();
        let mut gap = "";
        match self {
            Piece::Fixed(fixed) => text.push_str(fixed),
            Piece::Values(kind, list, slot) => {
                let variable = slot.and_then(|slot| state.owner(slot));
                walk.each(list, &mut |_, value| {
                    text.push_str(std::mem::replace(&mut gap, " "));
                    match (kind, variable.and_then(|variable| variable.look(value))) {
                        (_, Some(look)) => text.push_str(&look.symbol),
                        (Kind::Number, _) => {
                            write!(text, "{value}").expect("a string takes any text")
                        }
                        _ => text.push_str(&kind.text(value)),
                    }
                    Ok(text.len() - start < LENGTH_LIMIT)
                })?;
            }
            Piece::Grid { array, board, labelled } => {
                let variable = array.first_slot().and_then(|slot| state.owner(slot));
                let mut symbols = Vec::new();
                walk.each(&List::Array(array.clone()), &mut |_, value| {
                    symbols.push(symbol(variable, value));
                    Ok(true)
                })?;
                text.push_str(&grid(&symbols, board, *labelled));
            }
            Piece::Letter(index) => text.push_str(&letter(walk.value(index)?)),
            Piece::Repeat(piece, times) => {
                piece.write(state, walk, text)?;
                let once = text.split_off(start);
                let most = LENGTH_LIMIT / once.len().max(1);
                text.push_str(&once.repeat((walk.value(times)?.max(0) as usize).min(most)));
            }
            Piece::Pad(piece, width) => {
                piece.write(state, walk, text)?;
                let bare = text.split_off(start);
                text.push_str(&padded(
                    &bare,
                    (walk.value(width)?.max(0) as usize).min(LENGTH_LIMIT),
                ));
            }
            Piece::Pick(index, pieces) => {
                let index = usize::try_from(walk.value(index)?).ok();
                if let Some(piece) = index.and_then(|at| pieces.get(at)) {
                    piece.write(state, walk, text)?;
                }
            }
            Piece::Each(clauses, piece, between) => {
                walk.turns(clauses, &mut |walk| {
                    text.push_str(std::mem::replace(&mut gap, between));
                    piece.write(state, walk, text)?;
                    Ok(text.len() - start < LENGTH_LIMIT)
                })?;
            }
            Piece::Joined(pieces, between) => {
                for piece in pieces {
                    text.push_str(std::mem::replace(&mut gap, between));
                    piece.write(state, walk, text)?;
                }
            }
        }
        Ok(())
    }
}

/// An example of a function that makes text, if `name` is one.
fn usage(name: &str) -> Option<&'static str> {
    [
        "letter(index)",
        "symbol(variable, value)",
        "repeat('o', times)",
        "pad(text, width)",
        "labelled(array)",
        "pick(index, 'zero', 'one')",
        "join('(', text, ')')",
        "lines(text for row in rows(grid))",
    ]
    .into_iter()
    .find(|usage| usage.split('(').next() == Some(name))
}
