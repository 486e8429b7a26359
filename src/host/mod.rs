//! This machine, as a session's host.

mod disk;
mod memory;
mod program;
mod progress;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use hunsu_engine::{Chance, Watcher};
use hunsu_rulesets::load::Library;
use hunsu_rulesets::plugin::Plugin;
use hunsu_session::failure::Status;
use hunsu_session::host::{Content, LogFile, Program};
use hunsu_session::{Context, Host};

pub use progress::clear_progress;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

struct Machine;

impl Host for Machine {
    fn watcher(&self) -> Watcher {
        progress::shown(Watcher::default().interrupted_by(INTERRUPTED.clone()))
    }

    fn chance(&self) -> Chance {
        rand::make_rng()
    }

    fn memory_limit(&self, requested: Option<u64>) -> u64 {
        memory::limit(requested)
    }

    fn now(&self) -> SystemTime {
        SystemTime::now()
    }

    fn home(&self) -> Option<PathBuf> {
        let chosen = std::env::var_os("HUNSU_HOME").filter(|folder| !folder.is_empty());
        let usual = || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("hunsu"));
        chosen.map(PathBuf::from).or_else(usual)
    }

    fn write(&self, path: &Path, content: &mut Content) -> io::Result<()> {
        disk::write_whole(path, content)
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        disk::append(path, bytes)
    }

    fn open_log(&self, path: &Path) -> io::Result<Box<dyn LogFile>> {
        Ok(Box::new(disk::Log::open(path)?))
    }

    fn start(&self, command: &[String], folder: &Path) -> io::Result<Box<dyn Program>> {
        Ok(Box::new(program::Process::start(command, folder)?))
    }
}

/// The user's own surroundings.
pub fn context() -> Context {
    let folder = |name| Machine.home().map(|home| home.join(name));
    let library = Library {
        files: Arc::new(disk::Disk),
        games: folder("games"),
        plugins: folder("plugins"),
        open_plugin: Some(Plugin::open),
    };
    Context::new(Arc::new(Machine), library)
}

/// Has Ctrl-C stop the work in hand. If that has not been heeded, another leaves the program.
pub fn catch_ctrl_c() {
    // Without a handler Ctrl-C still ends the program, so failing to set one is no reason to stop.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(Status::Interrupted as i32);
        }
    });
}

/// Says that the last Ctrl-C has been heeded.
pub fn forget_ctrl_c() {
    INTERRUPTED.store(false, Ordering::Relaxed);
}

/// Does a read that nothing can break, during which the first Ctrl-C leaves the program.
pub fn blocking<T>(read: impl FnOnce() -> T) -> T {
    INTERRUPTED.store(true, Ordering::Relaxed);
    let read = read();
    forget_ctrl_c();
    read
}

/// A pool of this many threads, each with a main thread's stack, since a command may run on one.
pub fn threads(count: u16) -> rayon::ThreadPoolBuilder {
    rayon::ThreadPoolBuilder::new().num_threads(count.into()).stack_size(8 << 20)
}
