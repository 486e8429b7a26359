//! The kinds of rule file. A new kind is added here and to [`Rules`].

use std::sync::Arc;

use schemars::{Schema, SchemaGenerator};
use serde_json::{Value, json};

use crate::Rules;
use crate::code::{CodeGame, CodeKeys};
use crate::custom::{Custom, CustomKeys};
use crate::document::{Content, Diagnostic, Keys, Node, Text, keys, keywords, same_name};
use crate::heaps::{Heaps, HeapsKeys};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Code,
    Heaps,
    Custom,
}

keywords!(Kind { Code = "code", Heaps = "heaps", Custom = "custom" });

keys! {
    /// The keys of every rule file.
    pub struct Header {
        /// What the game is called at the prompt. The default is the file's name.
        name: Text,
        /// The game in one line.
        about: Text,
        /// The family of rules that the other keys belong to.
        kind: Kind,
        /// A game, by name or path, whose keys this file changes.
        extends: Text,
    }
}

impl Kind {
    /// The game that these keys describe, and its identity.
    pub(super) fn build(self, keys: &Node) -> Result<(Rules, String), Diagnostic> {
        Ok(match self {
            Kind::Code => {
                let game = CodeGame::build(keys)?;
                let identity = game.identity();
                (Rules::Deduction(Arc::new(game)), identity)
            }
            Kind::Heaps => (Rules::Heaps(Arc::new(Heaps::build(keys)?)), self.written(keys)?),
            Kind::Custom => (Rules::Custom(Arc::new(Custom::build(keys)?)), self.written(keys)?),
        })
    }

    /// The keys that decide the game, on one line and whatever their order.
    fn written(self, keys: &Node) -> Result<String, Diagnostic> {
        let set = keys
            .entries()?
            .iter()
            .filter(|(key, value)| !value.is_unset() && !same_name(&key.text, "picture"));
        let mut entries: Vec<_> = set
            .map(|(key, value)| format!("{}={}", key.text.to_lowercase(), value.to_yaml()))
            .collect();
        entries.sort();
        Ok(format!("{} {}", self.word(), entries.join(" ")))
    }

    /// The keys that are worth overriding: the parameters, if there are any.
    pub(super) fn settings(self, keys: &Node) -> Result<Vec<String>, Diagnostic> {
        let names = match (
            self,
            keys.entries()?.iter().find(|(key, _)| same_name(&key.text, "parameters")),
        ) {
            (Kind::Code, _) => CodeKeys::names(),
            (Kind::Heaps, _) => HeapsKeys::names(),
            (Kind::Custom, Some((_, Node { content: Content::Map(parameters), .. }))) => {
                parameters.iter().map(|(key, _)| key.text.as_str()).collect()
            }
            (Kind::Custom, _) => Vec::new(),
        };
        Ok(names.into_iter().map(String::from).collect())
    }

    /// A small working game, with comments.
    pub fn template(self) -> &'static str {
        match self {
            Kind::Code => include_str!("../../templates/code.yaml"),
            Kind::Heaps => include_str!("../../templates/heaps.yaml"),
            Kind::Custom => include_str!("../../templates/custom.yaml"),
        }
    }
}

/// A JSON Schema of rule files, for editors.
pub fn schema() -> Value {
    let mut settings = schemars::generate::SchemaSettings::draft07();
    settings.inline_subschemas = true;
    let mut generator = SchemaGenerator::new(settings);
    let header = generator.root_schema_for::<Header>();
    let kinds = [
        (Kind::Code, generator.root_schema_for::<CodeKeys>()),
        (Kind::Heaps, generator.root_schema_for::<HeapsKeys>()),
        (Kind::Custom, generator.root_schema_for::<CustomKeys>()),
    ];

    let properties = |schema: &Schema| {
        schema.get("properties").and_then(Value::as_object).cloned().unwrap_or_default()
    };
    let mut every_key = properties(&header);
    let mut cases = Vec::new();
    for (kind, schema) in &kinds {
        let own: serde_json::Map<_, _> =
            properties(&header).into_iter().chain(properties(schema)).collect();
        cases.push(json!({
            "if": { "properties": { "kind": { "const": kind.word() } }, "required": ["kind"] },
            "then": { "properties": own, "additionalProperties": false },
        }));
        // A file that extends another may set its parameters, whose names are free; so only describe.
        for (key, value) in own {
            every_key.entry(key).or_insert(json!({ "description": value["description"] }));
        }
    }
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "hunsu rule file",
        "type": "object",
        "properties": every_key,
        "anyOf": [{ "required": ["kind"] }, { "required": ["extends"] }],
        "allOf": cases,
    })
}
