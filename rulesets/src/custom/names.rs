//! The names that a custom game gives, kept apart from one another and from the built-in ones.

use super::Problem;
use super::constants::Numbers;
use crate::document::{Content, Diagnostic, FromNode, Node, Text};
use crate::expression::syntax::Form;
use crate::expression::{self, Binding, Checker, Definition, Scope, parse};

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
        Err(name.place.error(Problem::NotAName(text)))
    } else if PLAYERS.iter().chain(&SIDES).chain([&TURN]).any(|word| *word == text) {
        Err(name.place.error(Problem::Reserved(text)))
    } else if scope.names.iter().any(|(known, _)| *known == text) {
        Err(name.place.error(expression::Problem::NameTaken(text)))
    } else if scope.names.len() > ENTRY_LIMIT {
        Err(name.place.error(Problem::TooManyEntries(ENTRY_LIMIT)))
    } else {
        Ok(())
    }
}

/// Names a value. Several variables may share a name for the same number.
pub fn name_value(scope: &mut Scope, name: &Text, here: i64) -> Result<(), Diagnostic> {
    match scope.names.iter().find(|(known, _)| *known == name.text) {
        Some(&(_, Binding::Constant(before))) if before != here => {
            Err(name.place.error(Problem::ValueMoved { name: name.text.clone(), here, before }))
        }
        Some((_, Binding::Constant(_))) => Ok(()),
        _ => claim(scope, name).map(|()| scope.add(&name.text, Binding::Constant(here))),
    }
}

/// Adds one entry of `define`. A YAML list is evaluated at once, over `constants`.
pub fn define(
    scope: &mut Scope,
    constants: &Scope,
    heading: &Text,
    body: &Node,
) -> Result<(), Diagnostic> {
    let wrong = || heading.place.error(Problem::ExpectedHeading);
    let (name, arguments) = match parse::expression(heading).map_err(|_| wrong())?.form {
        Form::Name(name) => (name, Vec::new()),
        Form::Call(name, arguments) => (name.form, arguments),
        _ => return Err(wrong()),
    };
    let name = Text { text: name, place: heading.place.clone() };
    claim(scope, &name)?;
    if matches!(body.content, Content::List(_)) && arguments.is_empty() {
        scope.add(&name.text, Numbers::evaluated(body, constants)?.into());
        return Ok(());
    }
    let mut parameters: Vec<String> = Vec::new();
    for argument in arguments {
        match argument.form {
            Form::Name(parameter) if !parameters.contains(&parameter) => parameters.push(parameter),
            _ => return Err(wrong()),
        }
    }
    let rule = Text::from_node(body)?;
    let definition = Definition { parameters, body: parse::expression(&rule)?, rule: rule.into() };
    Checker::new(scope).definition(&definition)?;
    scope.add(&name.text, Binding::Definition(definition.into()));
    Ok(())
}
