//! The kinds of rule file. A new kind is added here and to [`Rules`].

use std::sync::Arc;

use crate::code::{CodeGame, CodeKeys};
use crate::custom::{Custom, CustomKeys};
use crate::document::{Diagnostic, Key, Keys, Node, Text, Texts, keys, keywords, same_name};
use crate::heaps::{Heaps, HeapsKeys};
use crate::rules::Rules;

/// What a rule file's `kind` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Guessing a row of symbols.
    Code,
    /// Taking counters from piles.
    Heaps,
    /// Any finite game that hides nothing.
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
    /// Every kind.
    pub const ALL: [Kind; 3] = [Kind::Code, Kind::Heaps, Kind::Custom];

    /// The game that these keys describe, and its identity.
    pub(super) fn build(
        self,
        keys: &Node,
        texts: &mut Texts,
    ) -> Result<(Rules, String), Diagnostic> {
        Ok(match self {
            Kind::Code => {
                let game = CodeGame::build(keys, texts)?;
                let identity = game.identity();
                (Rules::Deduction(Arc::new(game)), identity)
            }
            Kind::Heaps => (Rules::Heaps(Arc::new(Heaps::build(keys)?)), self.written(keys)?),
            Kind::Custom => (Rules::Custom(Arc::new(Custom::build(keys)?)), self.written(keys)?),
        })
    }

    /// The keys that decide the game, on one line and whatever their order.
    fn written(self, keys: &Node) -> Result<String, Diagnostic> {
        let mut entries = Vec::new();
        for (key, value) in keys.entries()? {
            if !value.is_unset() && !same_name(&key.text, "picture") {
                entries.push(format!("{}={}", key.text.to_lowercase(), value.fingerprint()));
            }
        }
        entries.sort();
        Ok(format!("{} {}", self.word(), entries.join(" ")))
    }

    /// The keys of this kind, beside those of every rule file.
    pub(super) fn keys(self) -> Vec<Key> {
        match self {
            Kind::Code => CodeKeys::keys(),
            Kind::Heaps => HeapsKeys::keys(),
            Kind::Custom => CustomKeys::keys(),
        }
    }

    /// The sets of keys, of which a file that extends no other must have one.
    pub(super) fn needed_keys(self) -> &'static [&'static [&'static str]] {
        match self {
            Kind::Code => &[&["length", "symbols"], &["words"]],
            Kind::Heaps => &[&["piles"]],
            Kind::Custom => &[&["state", "moves"]],
        }
    }

    /// The keys that are worth overriding: the parameters, for a kind that has them.
    pub(super) fn settings(self, keys: &Node) -> Result<Vec<String>, Diagnostic> {
        if self != Kind::Custom {
            return Ok(self.keys().iter().map(|key| key.name.into()).collect());
        }
        let parameters = keys.entries()?.iter().find(|(key, _)| same_name(&key.text, "parameters"));
        let parameters = parameters.and_then(|(_, map)| map.entries().ok()).unwrap_or_default();
        Ok(parameters.iter().map(|(name, _)| name.text.clone()).collect())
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
