//! A loaded game as something to load again: a reference, or the text of a rule file.

use std::path::{Path, PathBuf};

use super::layers::HEADER_KEYS;
use super::{Kind, Loaded, Location, Reference};
use crate::document::{Diagnostic, same_name, yaml_text};
use crate::problem::LoadProblem;

/// The keys whose values are paths.
const PATH_KEYS: [&str; 2] = ["words", "guess_words"];

impl Loaded {
    /// A reference to the same game from another folder. Paths stay relative where they lie within it.
    pub fn rebased(&self, folder: &Path) -> Reference {
        // Links stay as they were written, since a game's name and neighbours go by its path.
        let current = self.files.real_path(Path::new("."));
        let absolute = |path: &Path| current.join(path).components().collect::<PathBuf>();
        let rebase = |path: &Path| {
            let path = absolute(path);
            path.strip_prefix(absolute(folder)).unwrap_or(&path).display().to_string()
        };
        let is_path_key = |key: &str| PATH_KEYS.iter().any(|known| same_name(known, key));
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

    /// A rule file for `folder` that extends this game with its overrides.
    pub fn as_rule_file(&self, folder: &Path) -> Result<String, Diagnostic> {
        if matches!(self.location, Location::Plugin { installed: false, .. }) {
            return Err(Diagnostic::unplaced(LoadProblem::PluginPath));
        }
        let reference = self.rebased(folder);
        let mut text = format!("extends: {}\n", yaml_text(&reference.game));
        for (key, value) in reference.entries()? {
            text += &format!("{}: {}\n", key.text, value.to_yaml());
        }
        Ok(text)
    }

    /// The same, followed by the game's own keys as comments, ready to be changed.
    pub fn as_template(&self, folder: &Path) -> Result<String, Diagnostic> {
        let base = self.as_rule_file(folder)?;
        let own = commented(self.own_text());
        let others = commented(self.kind.map_or("", Kind::template));
        Ok(format!(
            include_str!("../../templates/heir.txt"),
            base = base,
            own = own,
            others = others
        ))
    }
}

/// A rule file's lines as comments, less those of the keys that every kind has.
fn commented(text: &str) -> String {
    let is_header =
        |line: &str| line.split_once(':').is_some_and(|(key, _)| HEADER_KEYS.contains(&key));
    let comment = |line: &str| format!("# {}\n", line.strip_prefix("# ").unwrap_or(line));
    text.lines().filter(|line| !is_header(line)).map(comment).collect()
}
