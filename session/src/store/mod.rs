//! The files that users keep: records, saved rounds, match logs, trees and graphs.
//!
//! Each names what it was made from. Their words never change with the language.

pub mod graph;
pub mod log;
pub mod records;
pub mod saved;
pub mod tree;

use hunsu_rulesets::load::Loaded;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::catalogue::style;
use crate::request::Target;
use crate::request::text::override_key;

/// The rules that something is filed under, and what to call them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Subject {
    pub game: String,
    pub rules: String,
}

impl Subject {
    pub fn of(loaded: &Loaded) -> Subject {
        let game = [&loaded.name].into_iter().chain(&loaded.reference.overrides).join(" ");
        Subject { game, rules: loaded.identity.clone() }
    }

    /// The game's name for a comment, which it cannot break out of.
    fn title(&self) -> String {
        style::strip(&self.game).replace('\n', " ")
    }
}

/// The keys in which two identities of rules differ.
pub fn changed_keys(before: &str, after: &str) -> Vec<String> {
    let settings = |rules: &str| Target::from_words(&rules.split(' ').collect_vec()).overrides;
    let (before, after) = (settings(before), settings(after));
    let changed =
        before.iter().chain(&after).filter(|own| before.contains(own) != after.contains(own));
    changed.filter_map(|setting| override_key(setting)).unique().map(String::from).collect()
}
