//! Builds a game from its layers, and builds it again with other values.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layers::{Base, Stack};
use super::{Kind, Library, Location, Reference, Setting};
use crate::document::{Diagnostic, Node, Texts, same_name};
use crate::files::Files;
use crate::outline::Outline;
use crate::plugin::Plugin;
use crate::problem::LoadProblem;
use crate::rules::Rules;

/// A game that is ready to play.
#[derive(Clone)]
pub struct Loaded {
    /// What the prompt calls it.
    pub name: String,
    /// The game in one line.
    pub about: Option<String>,
    /// `None` for a plugin's game.
    pub kind: Option<Kind>,
    /// The game itself.
    pub rules: Rules,
    /// The same for the same rules, wherever they were written. Records and logs are filed under it.
    pub identity: String,
    /// Where the game that was named is.
    pub location: Location,
    /// The keys or parameters that an override may set.
    pub keys: Vec<String>,
    /// What loads it again.
    pub reference: Reference,
    pub(super) files: Arc<dyn Files>,
    recipe: Arc<Recipe>,
}

/// All that was read to make a game.
#[derive(Clone)]
struct Recipe {
    stack: Stack,
    maker: Maker,
    word_lists: Texts,
}

/// What makes a game of the merged keys.
#[derive(Clone)]
enum Maker {
    Kind(Kind),
    Plugin(Arc<Plugin>),
}

impl Library {
    /// Reads and builds the game that `reference` names.
    pub fn load(&self, reference: &Reference) -> Result<Loaded, Diagnostic> {
        let location =
            self.locate(&reference.game, &reference.folder, None).map_err(Diagnostic::unplaced)?;
        if let Location::Plugin { path, installed: false } = &location
            && !reference.trusted
        {
            return Err(Diagnostic::unplaced(LoadProblem::Untrusted { path: path.clone() }));
        }
        let (mut stack, base) = Stack::read(self, &location, reference.entries()?)?;
        let maker = match base {
            Base::Kind(kind) => Maker::Kind(kind),
            Base::Plugin(path) => {
                let Some(open) = self.open_plugin else {
                    return Err(Diagnostic::unplaced(LoadProblem::NoPlugins { path }));
                };
                let plugin = open(&path)?;
                if matches!(location, Location::Plugin { installed: false, .. }) {
                    stack.name.get_or_insert_with(|| plugin.name.clone());
                }
                stack.about.get_or_insert_with(|| plugin.about.clone());
                Maker::Plugin(Arc::new(plugin))
            }
        };
        let recipe = Recipe { stack, maker, word_lists: Texts::new(self.files.clone()) };
        self.build(recipe, location, reference.clone())
    }

    /// The game that [`Library::load`] would give with these as further overrides, each in place of
    /// any of the same key. No file is read again, so it varies the very rules that were loaded.
    pub fn vary(
        &self,
        loaded: &Loaded,
        settings: &[(String, Setting)],
    ) -> Result<Loaded, Diagnostic> {
        let (mut recipe, mut reference) = (Recipe::clone(&loaded.recipe), loaded.reference.clone());
        for (key, setting) in settings {
            recipe.stack.overrides.retain(|(other, _)| !same_name(&other.text, key));
            recipe.stack.overrides.push(setting.entry(key)?);
            let sets_key =
                |word: &str| word.split_once('=').is_some_and(|(other, _)| same_name(other, key));
            reference.overrides.retain(|word| !sets_key(word));
            reference.overrides.push(format!("{key}={setting}"));
        }
        self.build(recipe, loaded.location.clone(), reference)
    }

    fn build(
        &self,
        mut recipe: Recipe,
        location: Location,
        reference: Reference,
    ) -> Result<Loaded, Diagnostic> {
        let merged = recipe.stack.merged();
        let (kind, (rules, identity), keys) = match &recipe.maker {
            Maker::Kind(kind) => {
                let game = kind.build(&merged, &mut recipe.word_lists)?;
                (Some(*kind), game, kind.settings(&merged)?)
            }
            Maker::Plugin(plugin) => {
                let game = (plugin.game(&merged)?.into(), plugin.identity(&merged)?);
                (None, game, plugin.keys().into_iter().map(String::from).collect())
            }
        };
        Ok(Loaded {
            name: recipe.stack.name.clone().unwrap_or_else(|| location.stem()),
            about: recipe.stack.about.clone(),
            kind,
            rules,
            identity,
            location,
            keys,
            reference,
            files: self.files.clone(),
            recipe: Arc::new(recipe),
        })
    }
}

impl Loaded {
    /// What the rules are.
    pub fn outline(&self) -> Outline {
        self.rules.outline()
    }

    /// Whether `about` still describes a heaps game, since only its piles have been changed.
    pub fn about_holds(&self) -> bool {
        self.recipe.stack.about_holds
    }

    /// The kind's own keys, from all layers.
    pub(super) fn merged_keys(&self) -> Node {
        self.recipe.stack.merged()
    }

    /// The text of the game that was named, without those that it extends.
    pub(super) fn own_text(&self) -> &str {
        &self.recipe.stack.top.source.text
    }

    /// Whether the game was read from this file, among others.
    pub fn reads(&self, path: &Path) -> bool {
        let real = self.files.real_path(path);
        let layers = self.recipe.stack.paths.iter().map(PathBuf::as_path);
        layers.chain(self.recipe.word_lists.paths()).any(|read| self.files.real_path(read) == real)
    }
}
