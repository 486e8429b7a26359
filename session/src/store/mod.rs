//! The files that users keep: records, saved rounds, match logs, trees and graphs.
//!
//! Each names what it was made from. Their words never change with the language.

pub mod graph;
pub mod log;
pub mod records;
pub mod saved;
pub mod tree;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;

use hunsu_rulesets::load::Loaded;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::catalogue::style;
use crate::context::Context;
use crate::request::text::override_key;
use crate::request::{Player, PlayerKind, Target};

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

/// A checksum for each of some files, by the names that players give them.
pub type Checksums = BTreeMap<String, String>;

/// Those of the trees that these players follow, and of the files that their commands name.
fn checksums(players: &[Player], context: &Context) -> Checksums {
    let names = players.iter().flat_map(|player| match &player.kind {
        PlayerKind::Tree(path) => vec![path.display().to_string()],
        PlayerKind::Program(words) => words.clone(),
        _ => Vec::new(),
    });
    names.filter_map(|name| Some((name.clone(), checksum(&name, context)?))).collect()
}

/// A file that is no longer as it was.
pub fn changed_file<'a>(files: &'a Checksums, context: &Context) -> Option<&'a String> {
    let changed = files.iter().find(|&(name, sum)| checksum(name, context).as_ref() != Some(sum));
    changed.map(|(name, _)| name)
}

/// The checksum of the file that has this name, if one has.
fn checksum(name: &str, context: &Context) -> Option<String> {
    let (files, path) = (&context.library.files, context.path(Path::new(name)));
    let mut file = BufReader::new(files.is_file(&path).then(|| files.open(&path))?.ok()?);
    let mut sum = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        let length = bytes.len();
        sum.update(bytes);
        file.consume(length);
    }
    Some(format!("{:08x}", sum.finalize()))
}
