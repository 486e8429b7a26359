//! What a user asks for: a game, and the keys to change in it.

use std::fmt;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::document::{Content, Diagnostic, Node, Place, Source, Text, same_name};
use crate::problem::{DocumentProblem, LoadProblem};

/// The keys and values of one layer, or of several that have been merged.
pub(super) type Entries = Vec<(Text, Node)>;

/// A game as a user names it.
#[derive(Clone, Debug, Default)]
pub struct Reference {
    /// A name or a path.
    pub game: String,
    /// Each is `KEY=VALUE`.
    pub overrides: Vec<String>,
    /// What relative paths start from.
    pub folder: PathBuf,
    /// Whether `game` may be the path of a plugin library, which runs as native code.
    pub trusted: bool,
}

impl Reference {
    /// The overrides, as the topmost layer.
    pub(super) fn entries(&self) -> Result<Entries, Diagnostic> {
        let mut entries = Entries::new();
        for word in &self.overrides {
            let (key, value) = split(word, &self.folder)?;
            if entries.iter().any(|(other, _)| same_name(&other.text, &key.text)) {
                return Err(key.place.error(DocumentProblem::DuplicateKey { key: key.text }));
            }
            let is_yaml = value.text.starts_with(['[', '{']);
            entries.push((key, if is_yaml { Node::parse(&value.place)? } else { value.into() }));
        }
        Ok(entries)
    }
}

/// The key and the value of one override, each with its place in it.
fn split(word: &str, folder: &Path) -> Result<(Text, Text), Diagnostic> {
    let text: String = word.nfc().collect();
    let source = Source {
        name: "override".into(),
        text: text.clone(),
        folder: folder.into(),
        depth: 0,
        bundled: false,
    };
    let whole = Text { text, place: Place::whole(source) };
    let (key, value) = whole.text.split_once('=').unwrap_or_default();
    let (key, value) = (key.trim(), value.trim());
    if key.is_empty() || value.is_empty() {
        return Err(whole.place.error(LoadProblem::NotAnOverride { word: whole.text }));
    }
    let (key, value) = (whole.part(key), whole.part(value));
    if same_name(&key.text, "kind") || same_name(&key.text, "extends") {
        return Err(key.place.error(LoadProblem::FixedKey { key: key.text }));
    }
    Ok((key, value))
}

/// The value of an override that a program makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// As in `width=4`.
    Number(i64),
    /// As in `piles=[3, 4]`.
    List(Vec<i64>),
}

/// As it would follow `KEY=`.
impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Setting::Number(number) => write!(out, "{number}"),
            Setting::List(numbers) => write!(out, "[{}]", numbers.iter().format(", ")),
        }
    }
}

impl Setting {
    /// This as the value of `key` in the topmost layer. Its errors point into `KEY=VALUE`.
    pub(super) fn entry(&self, key: &str) -> Result<(Text, Node), Diagnostic> {
        let (key, value) = split(&format!("{key}={self}"), Path::new(""))?;
        let Setting::List(numbers) = self else { return Ok((key, value.into())) };
        let item = |number: &i64| Node::new(Content::Text(number.to_string()), value.place.clone());
        let items = numbers.iter().map(item).collect();
        Ok((key, Node::new(Content::List(items), value.place)))
    }
}
