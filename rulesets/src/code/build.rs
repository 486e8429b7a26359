//! From keys to a code game.

use std::sync::OnceLock;

use hunsu_engine::deduction::Code;

use super::codes::{Codes, Rows};
use super::condition::Condition;
use super::feedback::{Feedback, LENGTH_LIMIT};
use super::{Alphabet, CodeGame, CodeKeys, Guesses, Notation, Replies, words};
use crate::document::{Diagnostic, Entry, FromNode, Node, Place, Text, Texts};
use crate::problem::{CodeProblem, DocumentProblem};

/// The codes that a game is played with.
struct Board {
    alphabet: Alphabet,
    length: usize,
    /// Before any `where`.
    secrets: Codes,
    /// The guesses under `guesses: same`.
    same: Codes,
    /// Those of them that are only in `guess_words`.
    guess_words: Vec<Code>,
}

fn place<T>(entry: &Option<Entry<T>>) -> Option<&Place> {
    entry.as_ref().map(|entry| &entry.place)
}

fn value_or<T: Copy>(entry: &Option<Entry<T>>, default: T) -> T {
    entry.as_ref().map_or(default, |entry| entry.value)
}

impl CodeGame {
    /// Builds the game from the merged keys of its file and overrides.
    pub fn build(node: &Node, texts: &mut Texts) -> Result<CodeGame, Diagnostic> {
        let keys = CodeKeys::from_node(node)?;
        let Board { alphabet, length, secrets, same, guess_words } = match &keys.words {
            Some(words) => word_board(&keys, words, texts)?,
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
            return Err(notation.place.error(CodeProblem::NeedlessNotation));
        }
        if let Some(most) = keys.max_guesses.as_ref().filter(|most| most.value == 0) {
            return Err(most.place.error(CodeProblem::NoGuesses));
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
            guess_words,
            guessing,
            space: OnceLock::new(),
        })
    }
}

fn word_board(
    keys: &CodeKeys,
    words: &Entry<Text>,
    texts: &mut Texts,
) -> Result<Board, Diagnostic> {
    let replaced = [
        ("length", place(&keys.length)),
        ("symbols", place(&keys.symbols)),
        ("repeats", place(&keys.repeats)),
        ("leading_zero", place(&keys.leading_zero)),
    ];
    for (key, place) in replaced {
        if let Some(place) = place.filter(|place| !words.place.overrides(place)) {
            return Err(place.error(DocumentProblem::Conflict { key, other: "words" }));
        }
    }
    let lists =
        words::read(&words.value, keys.guess_words.as_ref().map(|entry| &entry.value), texts)?;
    let is_secret = |word: &Code| lists.secrets.binary_search(word).is_ok();
    Ok(Board {
        guess_words: lists.guesses.iter().filter(|word| !is_secret(word)).cloned().collect(),
        alphabet: lists.alphabet,
        length: lists.length,
        secrets: Codes::Words(lists.secrets),
        same: Codes::Words(lists.guesses),
    })
}

fn row_board(keys: &CodeKeys, node: &Node) -> Result<Board, Diagnostic> {
    let missing = |key, example| node.place.error(DocumentProblem::MissingKey { key, example });
    let length = keys.length.as_ref().ok_or_else(|| missing("length", "3"))?;
    let symbols = keys.symbols.as_ref().ok_or_else(|| missing("symbols", "1-9"))?;
    if let Some(extra) =
        keys.guess_words.as_ref().filter(|extra| !length.place.overrides(&extra.place))
    {
        return Err(extra.place.error(CodeProblem::GuessWordsAlone));
    }
    if !(1..=LENGTH_LIMIT).contains(&(length.value as usize)) {
        return Err(length.place.error(CodeProblem::Length { limit: LENGTH_LIMIT }));
    }
    let alphabet = Alphabet::build(symbols)?;
    let rows = Rows {
        length: length.value as usize,
        symbols: alphabet.size(),
        repeats: value_or(&keys.repeats, false),
        barred_first: alphabet.zero().filter(|_| !value_or(&keys.leading_zero, true)),
    };
    match rows.choices().iter().position(|&choices| choices == 0) {
        None => Ok(Board {
            alphabet,
            length: rows.length,
            secrets: Codes::Rows(rows),
            same: Codes::Rows(rows),
            guess_words: Vec::new(),
        }),
        Some(0) => Err(symbols.place.error(CodeProblem::OnlyZero)),
        Some(_) => {
            let latest =
                if symbols.place.overrides(&length.place) { &symbols.place } else { &length.place };
            Err(latest
                .error(CodeProblem::TooFewSymbols { length: rows.length, symbols: rows.symbols }))
        }
    }
}
