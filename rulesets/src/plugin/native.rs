//! Gets a library's code into the process. Nothing else in this crate touches the file system.
//!
//! The system maps a library's file, so writing over it would pull the code from under a running
//! game, and it hands back the old code for a path that it has loaded before. So the file is read
//! once, and what is loaded is a private copy of those bytes.

use std::env::consts::DLL_SUFFIX;
use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use libloading::Library;
use tempfile::{Builder, TempDir, TempPath};

use crate::problem::{Diagnostic, DocumentProblem, PluginProblem};

/// A loaded library. It is never unloaded, which would leave its thread-local destructors pointing
/// at nothing.
#[derive(Clone, Copy)]
pub struct Code {
    pub library: &'static Library,
    pub checksum: u32,
}

/// Each build that has been loaded, by its real path, so that loading it again maps nothing more.
static LOADED: Mutex<Vec<(PathBuf, Code)>> = Mutex::new(Vec::new());

/// The code that the file at `path` holds now.
pub fn load(path: &Path) -> Result<Code, Diagnostic> {
    let (real, bytes) = read(path).map_err(|cause| {
        Diagnostic::unplaced(DocumentProblem::Unreadable { path: path.into(), cause })
    })?;
    let checksum = crc32fast::hash(&bytes);
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&(_, code)) =
        loaded.iter().find(|(other, code)| *other == real && code.checksum == checksum)
    {
        return Ok(code);
    }
    let copy = PrivateCopy::new(&real, &bytes).map_err(|cause| {
        Diagnostic::unplaced(PluginProblem::NoCopy { path: path.into(), cause })
    })?;
    let library = link(&copy.path).map_err(|error| {
        let cause = error.source().unwrap_or(&error).to_string();
        let cause = cause.trim_start_matches(&format!("{}: ", copy.path.display())).into();
        let (path, suffix) = (path.into(), DLL_SUFFIX);
        Diagnostic::unplaced(PluginProblem::NotALibrary { path, cause, suffix })
    })?;
    let code = Code { library: Box::leak(Box::new(library)), checksum };
    loaded.push((real, code));
    Ok(code)
}

/// The real path of a file, and its bytes.
fn read(path: &Path) -> io::Result<(PathBuf, Vec<u8>)> {
    let real = path.canonicalize()?;
    let file = File::open(&real)?;
    // A device has no length, and might never end.
    let length = file.metadata()?.len();
    let mut bytes = Vec::new();
    file.take(length).read_to_end(&mut bytes)?;
    Ok((real, bytes))
}

/// A library's bytes in a file that is removed when this is dropped. Its code stays mapped.
struct PrivateCopy {
    path: TempPath,
    _folder: Option<TempDir>,
}

impl PrivateCopy {
    /// Beside the original, where it finds the same neighbours, or else in a folder of its own.
    fn new(original: &Path, bytes: &[u8]) -> io::Result<PrivateCopy> {
        let home = original.parent().unwrap_or(original);
        // Windows cannot remove a loaded library, so there it would be left among the user's files.
        if cfg!(unix)
            && let Ok(path) = write_in(home, bytes)
        {
            return Ok(PrivateCopy { path, _folder: None });
        }
        let folder = tempfile::tempdir()?;
        #[cfg(unix)]
        for neighbour in home.read_dir().into_iter().flatten().flatten() {
            std::os::unix::fs::symlink(
                neighbour.path(),
                folder.path().join(neighbour.file_name()),
            )?;
        }
        Ok(PrivateCopy { path: write_in(folder.path(), bytes)?, _folder: Some(folder) })
    }
}

fn write_in(folder: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let mut file = Builder::new().prefix(".hunsu-").suffix(".tmp").tempfile_in(folder)?;
    file.write_all(bytes)?;
    Ok(file.into_temp_path())
}

/// Loads a library with all its symbols bound, so that a missing one is an error now and not the
/// end of the process later.
#[cfg(unix)]
fn link(path: &Path) -> Result<Library, libloading::Error> {
    use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
    // SAFETY: the user chose to run this library.
    unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
}

/// Loads a library, whose symbols this system always binds at once.
#[cfg(not(unix))]
fn link(path: &Path) -> Result<Library, libloading::Error> {
    // SAFETY: the user chose to run this library.
    unsafe { Library::new(path) }
}
