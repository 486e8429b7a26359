//! From keys to a code game.

use std::sync::OnceLock;

use super::codes::{Codes, Rows};
use super::condition::Condition;
use super::feedback::{Feedback, LENGTH_LIMIT};
use super::{Alphabet, CodeGame, CodeKeys, Guesses, Notation, Problem, Replies, words};
use crate::document::{self, Diagnostic, Entry, FromNode, Node, Place};

/// The symbols, the length, the secrets before any `where`, and the guesses under `guesses: same`.
type Board = (Alphabet, usize, Codes, Codes);

fn place<T>(entry: &Option<Entry<T>>) -> Option<&Place> {
    entry.as_ref().map(|entry| &entry.place)
}

fn value_or<T: Copy>(entry: &Option<Entry<T>>, default: T) -> T {
    entry.as_ref().map_or(default, |entry| entry.value)
}

impl CodeGame {
    pub fn build(node: &Node) -> Result<CodeGame, Diagnostic> {
        let keys = CodeKeys::from_node(node)?;
        let (alphabet, length, secrets, same) = match &keys.words {
            Some(words) => word_board(&keys, words)?,
            None => row_board(&keys, node)?,
        };
        let guessing = value_or(&keys.guesses, Guesses::Same);
        let guesses = match guessing {
            Guesses::Same => same,
            Guesses::Any => Codes::Rows(Rows {
                length,
                symbols: alphabet.size(),
                repeats: true,
                barred_first: None,
            }),
            Guesses::Consistent => secrets.clone(),
        };
        let feedback = value_or(&keys.feedback, Feedback::Counts);
        if let (Some(notation), Some(rule)) = (&keys.notation, &keys.feedback)
            && !matches!(feedback, Feedback::Counts | Feedback::PerSlot)
            && !rule.place.overrides(&notation.place)
        {
            return Err(notation.place.error(Problem::NeedlessNotation));
        }
        if let Some(most) = keys.max_guesses.as_ref().filter(|most| most.value == 0) {
            return Err(most.place.error(Problem::NoGuesses));
        }
        let condition = keys
            .r#where
            .as_ref()
            .map(|text| Condition::compile(&text.value, &alphabet, length, &secrets));
        Ok(CodeGame {
            condition: condition.transpose()?,
            replies: Replies {
                feedback,
                notation: value_or(&keys.notation, Notation::StrikesBalls),
                length,
            },
            max_guesses: keys.max_guesses.map(|most| most.value),
            alphabet,
            secrets,
            guesses,
            guessing,
            space: OnceLock::new(),
        })
    }
}

fn word_board(keys: &CodeKeys, words: &Entry<document::Text>) -> Result<Board, Diagnostic> {
    let replaced = [
        ("length", place(&keys.length)),
        ("symbols", place(&keys.symbols)),
        ("repeats", place(&keys.repeats)),
        ("leading_zero", place(&keys.leading_zero)),
    ];
    for (key, place) in replaced {
        if let Some(place) = place.filter(|place| !words.place.overrides(place)) {
            return Err(place.error(document::Problem::Conflict(key, "words")));
        }
    }
    let lists = words::read(&words.value, keys.guess_words.as_ref().map(|entry| &entry.value))?;
    Ok((lists.alphabet, lists.length, Codes::Words(lists.secrets), Codes::Words(lists.guesses)))
}

fn row_board(keys: &CodeKeys, node: &Node) -> Result<Board, Diagnostic> {
    let missing = |key, example| node.place.error(document::Problem::MissingKey { key, example });
    let length = keys.length.as_ref().ok_or_else(|| missing("length", "3"))?;
    let symbols = keys.symbols.as_ref().ok_or_else(|| missing("symbols", "1-9"))?;
    if let Some(extra) =
        keys.guess_words.as_ref().filter(|extra| !length.place.overrides(&extra.place))
    {
        return Err(extra.place.error(Problem::GuessWordsAlone));
    }
    if !(1..=LENGTH_LIMIT).contains(&(length.value as usize)) {
        return Err(length.place.error(Problem::Length(LENGTH_LIMIT)));
    }
    let alphabet = Alphabet::build(symbols)?;
    let rows = Rows {
        length: length.value as usize,
        symbols: alphabet.size(),
        repeats: value_or(&keys.repeats, false),
        barred_first: alphabet.zero().filter(|_| !value_or(&keys.leading_zero, true)),
    };
    match rows.choices().iter().position(|&choices| choices == 0) {
        None => Ok((alphabet, rows.length, Codes::Rows(rows), Codes::Rows(rows))),
        Some(0) => Err(symbols.place.error(Problem::OnlyZero)),
        Some(_) => {
            let latest =
                if symbols.place.overrides(&length.place) { &symbols.place } else { &length.place };
            Err(latest.error(Problem::TooFewSymbols { length: rows.length, symbols: rows.symbols }))
        }
    }
}
