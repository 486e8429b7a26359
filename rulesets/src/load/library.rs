//! Where games are found.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::Problem;
use crate::document::{self, Diagnostic, Place, Source, nearest, same_name};

const BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));
const RULE_EXTENSIONS: [&str; 2] = ["yaml", "yml"];
const PLUGIN_EXTENSIONS: [&str; 3] = ["so", "dylib", "dll"];

/// The bundled games and the user's own. The default has the bundled ones alone.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// The user's folder of rule files.
    pub games: Option<PathBuf>,
    /// The user's folder of plugin libraries.
    pub plugins: Option<PathBuf>,
}

/// Where a game's rules are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    Bundled {
        name: &'static str,
        text: &'static str,
    },
    /// A rule file in the user's folder.
    Installed(PathBuf),
    /// A rule file named by its path.
    File(PathBuf),
    /// A plugin library, in the user's folder or named by its path.
    Plugin {
        path: PathBuf,
        installed: bool,
    },
}

/// A game that can be loaded by name.
#[derive(Clone, Debug)]
pub struct Listed {
    pub name: String,
    pub location: Location,
}

impl Location {
    pub(super) fn stem(&self) -> String {
        match self {
            Location::Bundled { name, .. } => name.to_string(),
            Location::Installed(path) | Location::File(path) => {
                path.file_stem().unwrap_or_default().to_string_lossy().nfc().collect()
            }
            // Cargo makes `libhunsu_my_game.so` of the package `hunsu-my-game`.
            Location::Plugin { path, .. } => {
                let stem = Location::File(path.clone()).stem().replace('_', "-");
                let stem = stem.strip_prefix(std::env::consts::DLL_PREFIX).unwrap_or(&stem);
                stem.strip_prefix("hunsu-").unwrap_or(stem).into()
            }
        }
    }

    /// The path, unless the game is bundled.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Location::Bundled { .. } => None,
            Location::Installed(path) | Location::File(path) | Location::Plugin { path, .. } => {
                Some(path)
            }
        }
    }

    /// The path, if the game was named by one.
    pub fn path_given(&self) -> Option<&Path> {
        match self {
            Location::File(path) | Location::Plugin { path, installed: false } => Some(path),
            _ => None,
        }
    }

    /// Whether both are the same rules, however their paths are spelled.
    pub fn is(&self, other: &Location) -> bool {
        let real = |location: &Location| match location {
            Location::Installed(path) | Location::File(path) => fs::canonicalize(path).ok(),
            _ => None,
        };
        self == other || real(self).is_some_and(|path| Some(path) == real(other))
    }

    /// The whole text, as the layer at `depth`.
    pub fn read(&self, depth: usize) -> Result<Place, Diagnostic> {
        let (name, text, folder) = match self {
            Location::Bundled { name, text } => {
                (format!("{name}.yaml"), text.to_string(), PathBuf::new())
            }
            // A plugin is a layer with no keys.
            Location::Plugin { path, .. } => {
                (path.display().to_string(), String::new(), PathBuf::new())
            }
            Location::Installed(path) | Location::File(path) => {
                let text = document::read_text(path).map_err(Diagnostic::unplaced)?;
                // Text copied from a web page has no-break spaces, which YAML does not take for spaces.
                let text = text.replace('\u{a0}', " ");
                (
                    path.display().to_string(),
                    text,
                    path.parent().map(Path::to_path_buf).unwrap_or_default(),
                )
            }
        };
        Ok(Place { bytes: 0..text.len(), source: Arc::new(Source { name, text, folder, depth }) })
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// The files in a folder that have one of these extensions, in order.
fn files(folder: Option<&Path>, extensions: &[&str]) -> Vec<PathBuf> {
    let entries =
        folder.and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let mut paths: Vec<_> =
        entries.map(|entry| entry.path()).filter(|path| has_extension(path, extensions)).collect();
    paths.sort();
    paths
}

impl Library {
    /// Every game that has a name. Where two share one, the first is meant, so a user's game is
    /// never displaced by one that a later release bundles.
    pub fn list(&self) -> Vec<Listed> {
        let installed =
            files(self.games.as_deref(), &RULE_EXTENSIONS).into_iter().map(Location::Installed);
        let plugins = files(self.plugins.as_deref(), &[std::env::consts::DLL_EXTENSION]);
        let plugins = plugins.into_iter().map(|path| Location::Plugin { path, installed: true });
        let bundled = BUNDLED.iter().map(|&(name, text)| Location::Bundled { name, text });
        installed
            .chain(plugins)
            .chain(bundled)
            .map(|location| Listed { name: location.stem(), location })
            .collect()
    }

    /// Finds a game that the user named, or that the rules at `heir` extend.
    pub(super) fn locate(
        &self,
        game: &str,
        folder: &Path,
        heir: Option<&Location>,
    ) -> Result<Location, Problem> {
        let path = folder.join(game);
        if has_extension(&path, &PLUGIN_EXTENSIONS) {
            // A rule file may come from anyone, so it never gets to choose native code.
            let typed = heir.is_none().then_some(Location::Plugin { path, installed: false });
            return typed.ok_or(Problem::PluginPath);
        }
        if has_extension(&path, &RULE_EXTENSIONS) || game.contains(std::path::is_separator) {
            return Ok(Location::File(path));
        }
        let game: String = game.nfc().collect();
        let mut listed = self.list();
        listed.retain(|listed| match heir {
            Some(Location::Bundled { .. }) => matches!(listed.location, Location::Bundled { .. }),
            heir => heir.is_none_or(|heir| !heir.is(&listed.location)),
        });
        if let Some(found) = listed.iter().find(|listed| same_name(&listed.name, &game)) {
            return Ok(found.location.clone());
        }
        let beside = RULE_EXTENSIONS.map(|extension| folder.join(format!("{game}.{extension}")));
        beside.into_iter().chain([path]).find(|path| path.is_file()).map(Location::File).ok_or_else(
            || {
                let nearest = nearest(&game, listed.iter().map(|listed| listed.name.as_str()))
                    .map(String::from);
                Problem::UnknownGame { name: game, nearest }
            },
        )
    }
}
