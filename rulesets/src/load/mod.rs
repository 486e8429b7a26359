//! From a game's name or path, and `KEY=VALUE` overrides, to a game.

mod kinds;
mod layers;
mod library;
mod problem;

use std::path::{Path, PathBuf};

pub use kinds::{Kind, schema};
pub use library::{Library, Listed, Location};
pub use problem::Problem;

use self::layers::Base;
use crate::Rules;
use crate::document::{Diagnostic, FromNode, Node, Text, same_name};
use crate::plugin::Plugin;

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

/// A game that is ready to play.
#[derive(Clone)]
pub struct Loaded {
    pub name: String,
    pub about: Option<String>,
    /// `None` for a plugin's game.
    pub kind: Option<Kind>,
    pub rules: Rules,
    /// The same for the same rules, wherever they were written. Records and logs are filed under it.
    pub identity: String,
    pub location: Location,
    /// The keys or parameters that an override may set.
    pub keys: Vec<String>,
    pub reference: Reference,
    /// The rule files and word lists that the game was read from.
    files: Vec<PathBuf>,
}

impl Library {
    pub fn load(&self, reference: &Reference) -> Result<Loaded, Diagnostic> {
        let location =
            self.locate(&reference.game, &reference.folder, None).map_err(Diagnostic::unplaced)?;
        if let (Location::Plugin { path, installed: false }, false) = (&location, reference.trusted)
        {
            return Err(Diagnostic::unplaced(Problem::Untrusted(path.clone())));
        }
        let overrides = layers::overrides(reference)?;
        let merged = layers::merge(self, &location, &overrides)?;
        let mut files = merged.files;
        for (_, path) in merged.keys.entries()?.iter().filter(|(key, _)| is_path_key(&key.text)) {
            files
                .extend(Text::from_node(path).map(|path| path.place.source.folder.join(path.text)));
        }
        let (mut name, mut about) = (merged.name, merged.about);
        let (kind, (rules, identity), keys) = match merged.base {
            Base::Kind(kind) => {
                (Some(kind), kind.build(&merged.keys)?, kind.settings(&merged.keys)?)
            }
            Base::Plugin(path) => {
                let plugin = Plugin::open(&path)?;
                if matches!(location, Location::Plugin { installed: false, .. }) {
                    name.get_or_insert_with(|| plugin.name.clone());
                }
                about.get_or_insert_with(|| plugin.about.clone());
                let game = (plugin.rules(&merged.keys)?, plugin.identity(&merged.keys)?);
                (None, game, plugin.keys().into_iter().map(String::from).collect())
            }
        };
        Ok(Loaded {
            name: name.unwrap_or_else(|| location.stem()),
            about,
            kind,
            rules,
            identity,
            location,
            keys,
            files,
            reference: reference.clone(),
        })
    }
}

/// Whether this key's value is a path.
fn is_path_key(key: &str) -> bool {
    same_name(key, "words") || same_name(key, "guess_words")
}

impl Loaded {
    /// Whether the game was read from this file, among others.
    pub fn reads(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|real| {
            self.files.iter().flat_map(|file| file.canonicalize()).any(|file| file == real)
        })
    }

    /// A reference to the same game from another folder. Paths stay relative where they lie within it.
    pub fn rebased(&self, folder: &Path) -> Reference {
        let absolute = |path: &Path| {
            std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into())
        };
        let rebase = |path: &Path| {
            let path = absolute(path);
            path.strip_prefix(absolute(folder)).unwrap_or(&path).display().to_string()
        };
        let rebase_override = |word: &String| match word.split_once('=') {
            Some((key, value)) if is_path_key(key) && !same_name(value, "none") => {
                format!("{key}={}", rebase(&self.reference.folder.join(value.trim())))
            }
            _ => word.clone(),
        };
        Reference {
            game: self.location.path_given().map_or_else(|| self.location.stem(), rebase),
            overrides: self.reference.overrides.iter().map(rebase_override).collect(),
            folder: folder.into(),
            trusted: self.reference.trusted,
        }
    }

    /// The same, followed by the game's own keys as comments, ready to be changed.
    pub fn as_template(&self, folder: &Path) -> Result<String, Diagnostic> {
        let own = self.location.read(1).map(|file| file.source.text.clone()).unwrap_or_default();
        let is_header = |line: &str| {
            ["name:", "kind:", "extends:", "about:"].iter().any(|key| line.starts_with(key))
        };
        let commented = |text: &str| {
            let line = |line: &str| format!("# {}\n", line.strip_prefix("# ").unwrap_or(line));
            text.lines().filter(|line| !is_header(line)).map(line).collect::<String>()
        };
        let (base, own, others) = (
            self.as_rule_file(folder)?,
            commented(&own),
            commented(self.kind.map_or("", Kind::template)),
        );
        Ok(format!(
            "{base}\n# Its keys. Remove a # to change one.\n{own}\n# Keys of this kind, with examples.\n{others}"
        ))
    }

    /// A rule file for `folder` that extends this game with its overrides.
    pub fn as_rule_file(&self, folder: &Path) -> Result<String, Diagnostic> {
        if matches!(self.location, Location::Plugin { installed: false, .. }) {
            return Err(Diagnostic::unplaced(Problem::PluginPath));
        }
        let reference = self.rebased(folder);
        let base = Node::from(Text::detached("extends", &reference.game));
        let lines = layers::overrides(&reference)?
            .into_iter()
            .map(|(key, value)| format!("{}: {}\n", key.text, value.to_yaml()));
        Ok(format!("extends: {}\n{}", base.to_yaml(), lines.collect::<String>()))
    }
}
