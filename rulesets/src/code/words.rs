//! Word lists as codes over their own letters.

use std::collections::BTreeSet;

use hunsu_engine::deduction::{Code, Symbol};

use super::Alphabet;
use super::feedback::LENGTH_LIMIT;
use crate::document::{Diagnostic, Place, Text, Texts};
use crate::problem::CodeProblem;

pub struct WordLists {
    pub alphabet: Alphabet,
    pub length: usize,
    pub secrets: Vec<Code>,
    /// The secrets and the further guesses.
    pub guesses: Vec<Code>,
}

pub fn read(
    secrets: &Text,
    guesses: Option<&Text>,
    texts: &mut Texts,
) -> Result<WordLists, Diagnostic> {
    let mut length = None;
    let secrets = words(secrets, texts, &mut length)?;
    let mut guesses =
        guesses.map(|path| words(path, texts, &mut length)).transpose()?.unwrap_or_default();
    guesses.extend(secrets.iter().cloned());

    let letters: Vec<char> =
        guesses.iter().flat_map(|word| word.chars()).collect::<BTreeSet<_>>().into_iter().collect();
    let codes = |words: &[String]| {
        let symbol = |letter| letters.partition_point(|&other| other < letter) as Symbol;
        let mut codes: Vec<Code> =
            words.iter().map(|word| Code(word.chars().map(symbol).collect())).collect();
        codes.sort();
        codes.dedup();
        codes
    };
    Ok(WordLists {
        alphabet: Alphabet::Names(letters.iter().map(char::to_string).collect()),
        length: length.unwrap_or_default(),
        secrets: codes(&secrets),
        guesses: codes(&guesses),
    })
}

/// The words of a file in lower case. All must have one length, which the first word ever read sets.
fn words(
    path: &Text,
    texts: &mut Texts,
    length: &mut Option<usize>,
) -> Result<Vec<String>, Diagnostic> {
    let file = path.place.source.folder.join(&path.text);
    let text = texts.get(&file).map_err(|error| error.at(&path.place))?;
    let mut words = Vec::new();
    for line in text.split(['\n', '\r']) {
        let entries = line.split('#').next().unwrap_or_default();
        let gap =
            |letter: char| letter.is_whitespace() || ",;\"[]\u{feff}\u{200b}".contains(letter);
        for word in
            entries.split(gap).map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty())
        {
            let lower = word.to_lowercase();
            let found = lower.chars().count();
            let expected = *length.get_or_insert(found);
            let refuse = |problem: CodeProblem| {
                let start = nom::Offset::offset(&*text, word);
                let whole = Text::detached(&file.display().to_string(), &text).place;
                Err(Place { bytes: start..start + word.len(), ..whole }.error(problem))
            };
            if word.contains(char::is_control) {
                return refuse(CodeProblem::SymbolName);
            }
            if found > LENGTH_LIMIT {
                return refuse(CodeProblem::Length { limit: LENGTH_LIMIT });
            }
            if found != expected {
                return refuse(CodeProblem::WordLength { found, expected });
            }
            words.push(lower);
        }
    }
    if words.is_empty() { Err(path.place.error(CodeProblem::NoWords)) } else { Ok(words) }
}
