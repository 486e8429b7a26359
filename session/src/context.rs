//! What one request works with: the host, the user's games, and its own seed, limits and trust.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hunsu_engine::{Chance, Watcher};
use hunsu_rulesets::document::{read_text, same_name};
use hunsu_rulesets::load::{Library, Loaded, Reference};
use rand::SeedableRng;

use crate::catalogue::mistake;
use crate::failure::{Failure, Result};
use crate::host::{Content, Host};
use crate::request::Options;
use crate::request::text::override_key;

/// The computer's time for a move or a hint. With the work around it, a reply takes under a second.
const THINKING_TIME: Duration = Duration::from_millis(850);
/// The time for an explanation, which people will wait longer for.
const EXPLAINING_TIME: Duration = Duration::from_millis(3400);

/// Where requests come from. The default is the user, in the current folder.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// What relative paths start from.
    pub folder: PathBuf,
    /// They come from a file, so rounds do not count in the user's records.
    pub scripted: bool,
    /// They may not load plugins by path, start programs, replace the user's files, or write
    /// outside `folder` and the current one.
    pub untrusted: bool,
}

/// The surroundings of a session.
#[derive(Clone)]
pub struct Context {
    /// The clock, chance, written files and programs.
    pub host: Arc<dyn Host>,
    /// The games that have a name, the files that can be read, and the loader of plugins.
    pub library: Library,
    /// Where the requests come from.
    pub origin: Origin,
    /// What holds for every request that does not say otherwise.
    pub options: Options,
}

impl Context {
    /// A context for the user's own requests, with no options.
    pub fn new(host: Arc<dyn Host>, library: Library) -> Context {
        Context { host, library, origin: Origin::default(), options: Options::default() }
    }

    /// The same under further options.
    pub fn with(&self, options: Options) -> Context {
        Context { options: options.within(self.options), ..self.clone() }
    }

    /// The same for requests from a file, which has no more trust than whoever opens it.
    pub fn within_file(&self, file: &Path, trust: bool) -> Context {
        let origin = Origin {
            folder: file.parent().map(Path::to_path_buf).unwrap_or_default(),
            scripted: true,
            untrusted: self.origin.untrusted || !(trust || self.origin.scripted),
        };
        Context { origin, ..self.clone() }
    }

    /// A path as a request gives it, from the current folder.
    pub fn path(&self, path: &Path) -> PathBuf {
        self.origin.folder.join(path)
    }

    /// The same, with this extension if it has none.
    pub(crate) fn path_or(&self, path: &Path, extension: &str) -> PathBuf {
        self.path(path).with_extension(path.extension().unwrap_or(extension.as_ref()))
    }

    /// The text of a file.
    pub fn read(&self, path: &Path) -> Result<String> {
        Ok(read_text(&*self.library.files, path)?)
    }

    /// A watcher for work that takes as long as it needs, within the limits.
    pub fn watcher(&self) -> Watcher {
        let memory = self.host.memory_limit(self.options.max_memory);
        let watcher = self.host.watcher().limited_to(memory);
        match self.options.max_time {
            Some(time) => watcher.within(time),
            None => watcher,
        }
    }

    /// A watcher for a reply that someone is waiting for.
    pub(crate) fn hurried(&self) -> Watcher {
        self.watcher().within(self.options.max_time.unwrap_or(THINKING_TIME))
    }

    /// A watcher for advice that is still of use with some values left unproven.
    pub(crate) fn patient(&self) -> Watcher {
        self.watcher().within(self.options.max_time.unwrap_or(EXPLAINING_TIME))
    }

    /// Chance that begins at the seed, if there is one.
    pub(crate) fn chance(&self) -> Chance {
        self.options.seed.map_or_else(|| self.host.chance(), Chance::seed_from_u64)
    }

    pub(crate) fn load(&self, game: &str, overrides: &[String]) -> Result<Loaded> {
        Ok(self.library.load(&Reference {
            game: game.into(),
            overrides: overrides.into(),
            folder: self.origin.folder.clone(),
            trusted: !self.origin.untrusted,
        })?)
    }

    /// The same game with further overrides, which replace any earlier ones of the same keys.
    pub(crate) fn overridden(&self, loaded: &Loaded, overrides: &[String]) -> Result<Loaded> {
        let mut reference = loaded.rebased(&self.origin.folder);
        for key in overrides.iter().filter_map(|word| override_key(word)) {
            reference
                .overrides
                .retain(|old| !override_key(old).is_some_and(|old| same_name(old, key)));
        }
        reference.overrides.extend_from_slice(overrides);
        Ok(self.library.load(&reference)?)
    }

    /// Fails unless these requests may write to this place.
    pub(crate) fn check_place(&self, path: &Path) -> Result {
        let real = |path: &Path| self.library.files.real_path(path);
        let is_under = |folder: &Path| real(path).starts_with(real(&Path::new(".").join(folder)));
        let is_near = is_under(&self.origin.folder) || is_under(Path::new(""));
        let is_in_home = self.host.home().is_some_and(|home| is_under(&home));
        if self.origin.untrusted && (is_in_home || !is_near) {
            return Err(mistake::UntrustedPlace { path }.into());
        }
        Ok(())
    }

    /// Whether there is a file here with something to lose: one that is not empty, and does not
    /// begin with `opening` as hunsu's own would.
    pub(crate) fn is_taken(&self, path: &Path, opening: Option<&str>) -> bool {
        let (files, mut start) = (&self.library.files, Vec::new());
        let length = opening.map_or(1, str::len) as u64;
        let mut read = || files.open(path)?.take(length).read_to_end(&mut start);
        files.is_file(path)
            && !matches!(read(), Ok(0))
            && Some(&start[..]) != opening.map(str::as_bytes)
    }

    pub(crate) fn write(&self, path: &Path, content: &mut Content) -> Result {
        self.check_place(path)?;
        self.host.write(path, content).map_err(Failure::file(path))
    }
}

/// The folder that holds a file.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
