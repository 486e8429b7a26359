//! Pieces of JSON Schema that are as lenient about spelling as the reading of rule files is.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::Key;
use super::node::UNSET;

/// A regular expression for these names, in every spelling that makes them the same name.
pub fn pattern(names: &[&str]) -> String {
    let spellings = |letter: char| match letter {
        '-' | '_' => "[-_ ]".into(),
        'e' => "[eEèÈ]".into(),
        'a'..='z' => format!("[{letter}{}]", letter.to_ascii_uppercase()),
        _ => letter.to_string(),
    };
    let names = names.iter().map(|name| name.chars().map(spellings).join("")).join("|");
    format!(r"^\s*({names})\s*$")
}

/// One of these words. Editors complete from the `enum`.
pub fn one_of(words: &[&str]) -> Value {
    json!({ "anyOf": [{ "enum": words }, { "type": "string", "pattern": pattern(words) }] })
}

/// What clears a key.
pub fn unset() -> Value {
    json!({ "type": ["null", "string"], "pattern": pattern(&UNSET) })
}

/// Whatever a key may be given.
pub fn value(key: &Key) -> Value {
    json!({ "anyOf": [(key.schema)(), unset()] })
}

/// A map with these keys, and perhaps `others`. Editors complete and describe from `properties`.
pub fn map(keys: &[Key], value: impl Fn(&Key) -> Value, others: bool) -> Value {
    let (mut usual, mut respelled) = (Map::new(), Map::new());
    for key in keys {
        let mut schema = value(key);
        respelled.insert(pattern(&[key.name]), schema.clone());
        schema["description"] = key.about.into();
        usual.insert(key.name.into(), schema);
    }
    json!({
        "type": "object",
        "properties": usual,
        "patternProperties": respelled,
        "additionalProperties": others,
    })
}
