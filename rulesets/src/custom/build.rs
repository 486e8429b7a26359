//! From a rule file's keys to a checked game.

use hunsu_engine::Value;

use super::constants::Numbers;
use super::keys::{CustomKeys, MoveKeys, NoMove};
use super::names::{self, ENTRY_LIMIT, PLAYERS, SIDES};
use super::state::State;
use super::template::{Template, printable};
use super::{Custom, MoveRule};
use crate::document::{Diagnostic, Entry, FromNode, Keys, Node, Place, Text, find_key, same_name};
use crate::expression::tree::{Clause, Expr};
use crate::expression::{Binding, Checker, Scope, Walk};
use crate::problem::{CustomProblem, DocumentProblem};

impl Custom {
    /// Builds a game from the top-level map of its rules, less the keys that every kind has.
    pub fn build(node: &Node) -> Result<Custom, Diagnostic> {
        known_keys(node)?;
        let keys = CustomKeys::from_node(node)?;
        let missing = |key, example| node.place.error(DocumentProblem::MissingKey { key, example });
        let declarations = keys.state.as_ref().ok_or_else(|| missing("state", "{pile: 10}"))?;
        let example = "{for: n in 1..pile, do: pile -= n}";
        let Entry { value: moves, place } =
            keys.moves.as_ref().ok_or_else(|| missing("moves", example))?;
        counted(declarations.value.0.len(), &declarations.place)?;
        counted(moves.0.len(), place)?;

        let mut constants = Scope::default();
        for (name, value) in PLAYERS.iter().zip(1..) {
            constants.add(name, Binding::Constant(value));
        }
        let mut parameters = Vec::new();
        for (name, value) in keys.parameters.iter().flat_map(|entry| &entry.value.0) {
            names::claim(&constants, name)?;
            let numbers = Numbers::plain(value)?;
            parameters.push((name.text.clone(), numbers.text()));
            constants.add(&name.text, numbers.into());
        }
        if let Some(Entry { value: condition, place }) = &keys.require {
            let mut checker = Checker::new(&constants);
            let syntax = checker.read(condition)?;
            if Walk::new([]).value(&checker.truth(&syntax)?)? == 0 {
                return Err(place.error(CustomProblem::Unmet { parameters }));
            }
        }
        let (mut state, mut scope) = State::declare(&declarations.value, &mut constants)?;
        if let Some(definitions) = &keys.define {
            names::define_all(&mut scope, &constants, &definitions.value.0)?;
        }

        let checker = &mut Checker::new(&scope);
        let alone = moves.0.len() == 1;
        let rules =
            moves.0.iter().map(|keys| checker.apart(|checker| move_rule(keys, alone, checker)));
        let rules = rules.collect::<Result<_, _>>()?;
        let (endings, no_move) = endings(&keys, checker)?;
        let score = keys.score.as_ref().map(|score| {
            let syntax = checker.read(&score.value)?;
            checker.number(&syntax)
        });
        let score = score.transpose()?;
        let picture = keys
            .picture
            .as_ref()
            .map(|picture| template(&picture.value, true, checker))
            .transpose()?;
        if checker.used().any(|name| name == SIDES[0]) {
            state.add_turn();
        }
        let extra_turns = checker.extra_turns;
        if extra_turns && !endings.is_empty() {
            state.add_again();
        }
        Ok(Custom {
            parameters,
            state,
            rules,
            endings,
            score,
            no_move,
            extra_turns,
            picture,
            compiled: Default::default(),
        })
    }
}

/// An override sets a parameter by its name, so a slip may be for one of those as well as for a key.
fn known_keys(node: &Node) -> Result<(), Diagnostic> {
    let entries = node.entries()?;
    let parameters = entries.iter().filter(|(key, _)| same_name(&key.text, "parameters"));
    let parameters = parameters.flat_map(|(_, map)| map.entries().unwrap_or_default());
    let mut known: Vec<&str> = parameters.map(|(name, _)| name.text.as_str()).collect();
    known.extend(CustomKeys::names());
    for (key, _) in entries {
        find_key(key, &known)?;
    }
    Ok(())
}

fn counted(entries: usize, place: &Place) -> Result<(), Diagnostic> {
    match entries {
        0 => Err(place.error(CustomProblem::Empty)),
        1..=ENTRY_LIMIT => Ok(()),
        _ => Err(place.error(CustomProblem::TooManyEntries { limit: ENTRY_LIMIT })),
    }
}

fn template(text: &Text, lines: bool, checker: &mut Checker) -> Result<Template, Diagnostic> {
    printable(text, lines)?;
    Template::check(text, checker)
}

/// A move's text may be left out only if its choices are enough to tell it from every other.
fn move_rule(
    written: &Entry<MoveKeys>,
    alone: bool,
    checker: &mut Checker,
) -> Result<MoveRule, Diagnostic> {
    let keys = &written.value;
    let mut clauses =
        keys.r#for.as_ref().map_or(Ok(Vec::new()), |loops| checker.loops(&loops.value))?;
    let locals = checker.locals();
    let choices: Vec<usize> = locals.iter().map(|&(_, local)| local).collect();
    if let Some(when) = &keys.when {
        clauses.push(Clause::Only(checker.condition(&when.value)?));
    }
    let text = match &keys.say {
        Some(say) => template(&say.value, false, checker)?,
        None if alone && !choices.is_empty() => Template::of_locals(locals),
        None => return Err(written.place.error(CustomProblem::NoText)),
    };
    let mut effects = Vec::new();
    for line in keys.r#do.iter().flat_map(|lines| &lines.value.0) {
        effects.extend(checker.effects(line)?);
    }
    let ensure = keys.ensure.as_ref().map(|ensure| checker.condition(&ensure.value)).transpose()?;
    Ok(MoveRule { clauses, choices, effects, ensure, text })
}

fn endings(
    keys: &CustomKeys,
    checker: &mut Checker,
) -> Result<(Vec<(Expr, Value)>, NoMove), Diagnostic> {
    let scored = keys.score.is_some();
    let mut endings = Vec::new();
    // The values are for the player to move, the opponent of the one whom the keys speak of.
    for (key, entry, value) in [
        ("win", &keys.win, Value::Loss),
        ("lose", &keys.lose, Value::Win),
        ("draw", &keys.draw, Value::Draw),
        ("end", &keys.end, Value::Draw),
    ] {
        let Some(Entry { value: text, place }) = entry else { continue };
        match (key == "end", scored) {
            (true, false) => return Err(place.error(CustomProblem::EndWithoutScore)),
            (false, true) => return Err(place.error(CustomProblem::BesideScore { key })),
            _ => endings.push((checker.condition(text)?, value)),
        }
    }
    match &keys.no_move {
        Some(Entry { value, place }) if scored && *value != NoMove::Pass => {
            Err(place.error(CustomProblem::BesideScore { key: "no_move" }))
        }
        written => Ok((endings, written.as_ref().map_or(NoMove::Lose, |entry| entry.value))),
    }
}
