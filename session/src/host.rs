//! What a session needs from the world around it.

use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use hunsu_engine::{Chance, Watcher};

use crate::report::matches::Forfeit;

/// The clock, chance, written files and programs. Files are read through the session's library.
///
/// A host that only plays and solves needs the first two methods alone.
pub trait Host: Send + Sync {
    /// A watcher for work that begins now, with the host's clock, interrupt and progress.
    fn watcher(&self) -> Watcher;

    /// Chance that nobody can predict.
    fn chance(&self) -> Chance;

    /// The most bytes that work may hold, given any limit that its request sets.
    fn memory_limit(&self, requested: Option<u64>) -> u64 {
        requested.unwrap_or(u64::MAX)
    }

    /// The time of day, for records.
    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH
    }

    /// The user's own folder. Without one, no records are kept.
    fn home(&self) -> Option<PathBuf> {
        None
    }

    /// Makes or replaces a file, whole or not at all.
    fn write(&self, _path: &Path, _content: &mut Content) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Adds to the end of a file in one write, making the file and its folder if need be.
    fn append(&self, _path: &Path, _bytes: &[u8]) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Opens or makes a match log. It fails with [`ErrorKind::WouldBlock`] if a match has it open.
    fn open_log(&self, _path: &Path) -> io::Result<Box<dyn LogFile>> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Starts an external player in a folder.
    fn start(&self, _command: &[String], _folder: &Path) -> io::Result<Box<dyn Program>> {
        Err(ErrorKind::Unsupported.into())
    }
}

/// Writes what a file is to hold.
pub type Content<'a> = dyn FnMut(&mut dyn Write) -> io::Result<()> + 'a;

/// A log that is read from its start, and then added to.
pub trait LogFile: Read + Send {
    /// Drops all but the first `length` bytes, and has writing go on from there.
    fn keep(&mut self, length: u64) -> io::Result<()>;

    /// Adds a line, in one write.
    fn append(&mut self, line: &str) -> io::Result<()>;
}

/// An external player. Dropping it stops it.
pub trait Program {
    /// Sends one line, and waits at most `time` for one line back.
    fn ask(
        &mut self,
        request: String,
        time: Duration,
        watcher: &Watcher,
    ) -> hunsu_engine::Result<Result<String, Forfeit>>;
}
