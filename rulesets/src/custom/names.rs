//! The names that a custom game gives, kept apart from one another and from the built-in ones.

use itertools::Itertools;

use super::constants::Numbers;
use crate::document::{Content, Diagnostic, FromNode, Node, Text};
use crate::expression::syntax::Form;
use crate::expression::{Binding, Checker, Definition, Scope, parse};
use crate::problem::{CustomProblem, ExpressionProblem, Problem};

/// The most names that a game may give, and the most kinds of move.
pub const ENTRY_LIMIT: usize = 1024;

/// The players, as the values 1 and 2.
pub const PLAYERS: [&str; 2] = ["first", "second"];

/// The player whose rule it is, and the other.
pub const SIDES: [&str; 2] = ["me", "opponent"];

/// What stands before a variable of which each player has one.
pub const OWNERS: [&str; 2] = ["my.", "their."];

/// The word for whose turn it is in a position's text.
pub const TURN: &str = "turn";

/// Fails unless `name` may be given to something new.
pub fn claim(scope: &Scope, name: &Text) -> Result<(), Diagnostic> {
    let text = name.text.clone();
    if !parse::is_name(&text) {
        Err(name.place.error(CustomProblem::NotAName { name: text }))
    } else if PLAYERS.iter().chain(&SIDES).chain([&TURN]).any(|word| *word == text) {
        Err(name.place.error(CustomProblem::Reserved { name: text }))
    } else if scope.names.iter().any(|(known, _)| *known == text) {
        Err(name.place.error(ExpressionProblem::NameTaken { name: text }))
    } else if scope.names.len() > ENTRY_LIMIT {
        Err(name.place.error(CustomProblem::TooManyEntries { limit: ENTRY_LIMIT }))
    } else {
        Ok(())
    }
}

/// Names a value. Several variables may share a name for the same number.
pub fn name_value(scope: &mut Scope, name: &Text, here: i64) -> Result<(), Diagnostic> {
    match scope.names.iter().find(|(known, _)| *known == name.text) {
        Some(&(_, Binding::Constant(before))) if before != here => Err(name
            .place
            .error(CustomProblem::ValueMoved { name: name.text.clone(), here, before })),
        Some((_, Binding::Constant(_))) => Ok(()),
        _ => claim(scope, name).map(|()| scope.add(&name.text, Binding::Constant(here))),
    }
}

/// Adds the entries of `define`, each of which may use those before it.
pub fn define_all(
    scope: &mut Scope,
    constants: &Scope,
    entries: &[(Text, Node)],
) -> Result<(), Diagnostic> {
    for (at, (heading, body)) in entries.iter().enumerate() {
        define(scope, constants, heading, body)
            .map_err(|error| too_early(error, &entries[at..]))?;
    }
    Ok(())
}

/// The true cause, where the first of `pending` uses a name that only one of them defines.
fn too_early(error: Diagnostic, pending: &[(Text, Node)]) -> Diagnostic {
    let Problem::Expression(
        ExpressionProblem::UnknownName { name, .. }
        | ExpressionProblem::UnknownFunction { name, .. },
    ) = &*error.problem
    else {
        return error;
    };
    let defines_it = |(heading, _): &(Text, Node)| {
        read_heading(heading).is_ok_and(|(defined, _)| defined.text.eq_ignore_ascii_case(name))
    };
    let problem = match pending.iter().position(defines_it) {
        None => return error,
        Some(0) => CustomProblem::UsesItself { name: name.clone() },
        Some(_) => CustomProblem::DefinedLater { name: name.clone() },
    };
    Diagnostic { place: error.place, ..Diagnostic::unplaced(problem) }
}

/// The name and the parameters of a heading such as `free(row, column)`.
fn read_heading(heading: &Text) -> Result<(Text, Vec<String>), Diagnostic> {
    let wrong = || heading.place.error(CustomProblem::ExpectedHeading);
    let (name, arguments) = match parse::expression(heading).map_err(|_| wrong())?.form {
        Form::Name(name) => (name, Vec::new()),
        Form::Call(name, arguments) => (name.form, arguments),
        _ => return Err(wrong()),
    };
    let mut parameters = Vec::new();
    for argument in arguments {
        match argument.form {
            Form::Name(parameter) if !parameters.contains(&parameter) => parameters.push(parameter),
            _ => return Err(wrong()),
        }
    }
    Ok((Text { text: name, place: heading.place.clone() }, parameters))
}

/// Adds one entry of `define`. A YAML list of numbers is evaluated at once, over `constants`.
fn define(
    scope: &mut Scope,
    constants: &Scope,
    heading: &Text,
    body: &Node,
) -> Result<(), Diagnostic> {
    let (name, parameters) = read_heading(heading)?;
    claim(scope, &name)?;
    let rule = match &body.content {
        Content::List(items) => match list_of_rules(items, body, constants) {
            Some(rule) => rule,
            None if parameters.is_empty() => {
                scope.add(&name.text, Numbers::evaluated(body, constants)?.into());
                return Ok(());
            }
            None => Text::from_node(body)?,
        },
        _ => Text::from_node(body)?,
    };
    let definition = Definition { parameters, body: parse::expression(&rule)?, rule: rule.into() };
    Checker::new(scope).definition(&definition)?;
    scope.add(&name.text, Binding::Definition(definition.into()));
    Ok(())
}

/// A YAML list as an expression, if it names more than constants, as `[a1, c3]` or `[up, left]` do.
fn list_of_rules(items: &[Node], list: &Node, constants: &Scope) -> Option<Text> {
    let items: Vec<Text> = items.iter().map(Text::from_node).collect::<Result<_, _>>().ok()?;
    let error = Numbers::evaluated(list, constants).err()?;
    let Problem::Expression(ExpressionProblem::UnknownName { .. }) = *error.problem else {
        return None;
    };
    let text = format!("[{}]", items.iter().map(|item| &item.text).join(", "));
    Some(Text { text, place: list.place.clone() })
}
