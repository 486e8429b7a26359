//! Where games are found.

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::document::{Diagnostic, Place, Source, nearest, read_text, same_name};
use crate::files::{Files, MemoryFiles};
use crate::plugin::Plugin;
use crate::problem::LoadProblem;

const BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));
const RULE_EXTENSIONS: [&str; 2] = ["yaml", "yml"];
const PLUGIN_EXTENSIONS: [&str; 3] = ["so", "dylib", "dll"];

/// Opens the plugin library at a path, as [`Plugin::open`] does.
pub type OpenPlugin = fn(&Path) -> Result<Plugin, Diagnostic>;

/// The bundled games and the user's own. The default has the bundled ones alone, and no files.
#[derive(Clone)]
pub struct Library {
    /// What rule files and word lists are read from.
    pub files: Arc<dyn Files>,
    /// The user's folder of rule files.
    pub games: Option<PathBuf>,
    /// The user's folder of plugin libraries.
    pub plugins: Option<PathBuf>,
    /// What runs a plugin's code. Without it, every plugin is refused.
    pub open_plugin: Option<OpenPlugin>,
}

impl Default for Library {
    fn default() -> Library {
        let files = Arc::new(MemoryFiles::default());
        Library { files, games: None, plugins: None, open_plugin: None }
    }
}

/// Where a game's rules are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    /// In the program.
    Bundled { name: &'static str, text: &'static str },
    /// A rule file in the user's folder.
    Installed(PathBuf),
    /// A rule file named by its path.
    File(PathBuf),
    /// A plugin library, in the user's folder or named by its path.
    Plugin { path: PathBuf, installed: bool },
}

/// A game that can be loaded by name.
#[derive(Clone, Debug)]
pub struct Listed {
    /// The name that loads it.
    pub name: String,
    /// Where it is.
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
                let stem = stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem);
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
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

impl Library {
    /// Every game that has a name. Where two share one, the first is meant, so a user's game is
    /// never displaced by one that a later release bundles.
    pub fn list(&self) -> Vec<Listed> {
        let games = self.paths_in(self.games.as_deref(), &RULE_EXTENSIONS);
        let games = games.into_iter().map(Location::Installed);
        let plugins = self.paths_in(self.plugins.as_deref(), &[DLL_EXTENSION]);
        let plugins = plugins.into_iter().map(|path| Location::Plugin { path, installed: true });
        let bundled = BUNDLED.iter().map(|&(name, text)| Location::Bundled { name, text });
        let all = games.chain(plugins).chain(bundled);
        all.map(|location| Listed { name: location.stem(), location }).collect()
    }

    /// The files in a folder that have one of these extensions, in order.
    fn paths_in(&self, folder: Option<&Path>, extensions: &[&str]) -> Vec<PathBuf> {
        let mut paths = folder.and_then(|folder| self.files.list(folder).ok()).unwrap_or_default();
        paths.retain(|path| has_extension(path, extensions));
        paths.sort();
        paths
    }

    /// Whether both are the same rules, however their paths are spelled.
    pub(super) fn is_same(&self, one: &Location, other: &Location) -> bool {
        match (one.path(), other.path()) {
            (Some(one), Some(other)) => self.files.real_path(one) == self.files.real_path(other),
            _ => one == other,
        }
    }

    /// The whole text of a game, as the layer at `depth`.
    pub(super) fn read(&self, location: &Location, depth: usize) -> Result<Place, Diagnostic> {
        let (name, text) = match location {
            Location::Bundled { name, text } => (format!("{name}.yaml"), text.to_string()),
            // A plugin is a layer with no keys.
            Location::Plugin { path, .. } => (path.display().to_string(), String::new()),
            // Text copied from a web page has no-break spaces, which YAML does not take for spaces.
            Location::Installed(path) | Location::File(path) => {
                (path.display().to_string(), read_text(&*self.files, path)?.replace('\u{a0}', " "))
            }
        };
        let folder = location.path().and_then(Path::parent).map(PathBuf::from).unwrap_or_default();
        let bundled = matches!(location, Location::Bundled { .. });
        Ok(Place::whole(Source { name, text, folder, depth, bundled }))
    }

    /// Finds a game that the user named, or that the rules at `heir` extend.
    pub(super) fn locate(
        &self,
        game: &str,
        folder: &Path,
        heir: Option<&Location>,
    ) -> Result<Location, LoadProblem> {
        let path = folder.join(game);
        if has_extension(&path, &PLUGIN_EXTENSIONS) {
            // A rule file may come from anyone, so it never gets to choose native code.
            return match heir {
                Some(_) => Err(LoadProblem::PluginPath),
                None => Ok(Location::Plugin { path, installed: false }),
            };
        }
        if has_extension(&path, &RULE_EXTENSIONS) || game.contains(std::path::is_separator) {
            return Ok(Location::File(path));
        }
        let name: String = game.nfc().collect();
        let mut listed = self.list();
        listed.retain(|listed| match heir {
            Some(Location::Bundled { .. }) => matches!(listed.location, Location::Bundled { .. }),
            Some(heir) => !self.is_same(heir, &listed.location),
            None => true,
        });
        if let Some(found) = listed.iter().find(|listed| same_name(&listed.name, &name)) {
            return Ok(found.location.clone());
        }
        let beside = RULE_EXTENSIONS.map(|extension| folder.join(format!("{name}.{extension}")));
        if let Some(path) = beside.into_iter().chain([path]).find(|path| self.files.is_file(path)) {
            return Ok(Location::File(path));
        }
        let nearest = nearest(&name, listed.iter().map(|listed| listed.name.as_str()));
        Err(LoadProblem::UnknownGame { nearest: nearest.map(String::from), name })
    }
}
