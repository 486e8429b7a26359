//! What every command works with: output, chance, limits and the user's files.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use hunsu_engine::{Chance, Watcher};
use hunsu_rulesets::document::same_name;
use hunsu_rulesets::load::{Library, Loaded, Reference};
use rand::{Rng, SeedableRng};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::console::Console;
use crate::failure::Outcome;
use crate::files;
use crate::report::Notice;
use crate::request::{Options, override_key};
use crate::view::Say;

/// Raised by Ctrl-C, and lowered before each line at the prompt.
pub static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The computer's time for a move or a hint, unless `--max-time` gives another.
const THINKING_TIME: Duration = Duration::from_millis(850);

pub struct Desk {
    pub console: Console,
    pub options: Options,
    pub chance: Chance,
    /// The seed that `chance` was last given, if the user chose one.
    pub seed: Option<u64>,
    pub library: Library,
    pub origin: Origin,
    /// The computer makes no moves, and nothing is recorded.
    pub paused: bool,
}

/// Where requests come from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// What relative paths start from.
    pub folder: PathBuf,
    /// They may not load libraries by path or start programs.
    pub untrusted: bool,
    /// How many scripts are running, one within another.
    pub scripts: usize,
}

impl Desk {
    pub fn new(options: Options, origin: Origin) -> Desk {
        let folder = |name| files::home().map(|home| home.join(name));
        let mut console = Console::default();
        console.json = options.json;
        Desk {
            console,
            chance: options.seed.map_or_else(rand::make_rng, Chance::seed_from_u64),
            seed: options.seed,
            library: Library {
                games: folder("games"),
                plugins: folder("plugins"),
                files: std::sync::Arc::new(files::Disk),
                open_plugin: Some(hunsu_rulesets::plugin::Plugin::open),
            },
            options,
            origin,
            paused: false,
        }
    }

    pub fn reseed(&mut self, seed: u64) {
        self.chance = Chance::seed_from_u64(seed);
        self.seed = Some(seed);
    }

    /// The seed for a batch of games: the user's, or else one short enough to type again.
    pub fn batch_seed(&mut self) -> u64 {
        self.seed.unwrap_or_else(|| self.chance.next_u32().into())
    }

    pub fn path(&self, path: &Path) -> PathBuf {
        self.origin.folder.join(path)
    }

    pub fn load(&self, game: &str, overrides: Vec<String>) -> Outcome<Loaded> {
        let Origin { folder, untrusted, .. } = self.origin.clone();
        Ok(self.library.load(&Reference {
            game: game.into(),
            overrides,
            folder,
            trusted: !untrusted,
        })?)
    }

    /// The same game with further overrides, which replace any earlier ones of the same keys.
    pub fn vary(&self, loaded: &Loaded, overrides: Vec<String>) -> Outcome<Loaded> {
        let earlier = loaded.rebased(&self.origin.folder);
        let replaced = |old: &String| {
            overrides.iter().any(|new| {
                override_key(old)
                    .zip(override_key(new))
                    .is_some_and(|(old, new)| same_name(old, new))
            })
        };
        let kept = earlier.overrides.iter().filter(|old| !replaced(old)).cloned();
        let overrides = kept.chain(overrides.iter().cloned()).collect();
        Ok(self.library.load(&Reference { overrides, ..earlier })?)
    }

    /// A watcher for work that takes as long as it needs, within the user's limits.
    pub fn watcher(&self) -> Watcher {
        let mut watcher = Watcher::default().interrupted_by(INTERRUPT.clone());
        watcher = watcher.limited_to(self.options.max_memory.unwrap_or_else(|| *MEMORY_LIMIT));
        if let Some(time) = self.options.max_time {
            watcher = watcher.within(time);
        }
        match self.console.progress() {
            Some(listener) => watcher.reporting_to(listener),
            None => watcher,
        }
    }

    /// A watcher for advice that is still of use with some values left unproven.
    pub fn patient(&self) -> Watcher {
        self.watcher().within(self.options.max_time.unwrap_or(4 * THINKING_TIME))
    }

    /// Says that a file was written beside the result.
    pub fn wrote(&mut self, path: &Path) -> Outcome {
        self.console.aside(&Notice::Wrote(path.into()).say())
    }

    /// A watcher for a reply that someone is waiting for.
    pub fn hurried(&self) -> Watcher {
        self.watcher().within(self.options.max_time.unwrap_or(THINKING_TIME))
    }
}

/// A pool of this many threads, each with a main thread's stack, since a command may run on one.
pub fn threads(count: u16) -> rayon::ThreadPoolBuilder {
    rayon::ThreadPoolBuilder::new().num_threads(count.into()).stack_size(8 << 20)
}

/// Most of the memory that the machine, the container and the process's own limit leave free.
static MEMORY_LIMIT: LazyLock<u64> = LazyLock::new(|| {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    )
    .ok();
    let container = system
        .as_ref()
        .and_then(System::cgroup_limits)
        .map(|limits| limits.total_memory.saturating_sub(limits.rss));
    // Threads and the allocator reserve address space that they never fill.
    #[cfg(unix)]
    let process =
        rustix::process::getrlimit(rustix::process::Resource::As).current.map(|bytes| bytes / 2);
    #[cfg(not(unix))]
    let process = None;
    let known = [system.as_ref().map(System::available_memory), container, process]
        .into_iter()
        .flatten()
        .filter(|&bytes| bytes > 0);
    known.min().map_or(u64::MAX, |bytes| bytes / 4 * 3)
});
