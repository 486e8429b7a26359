//! The user's folder, and files that are written whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::failure::{Failure, Outcome};

/// The real file system.
pub struct Disk;

impl hunsu_rulesets::Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(fs::File::open(path)?))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect())
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
    }
}

/// Where the user's games, plugins, records and history are.
pub fn home() -> Option<PathBuf> {
    let chosen =
        std::env::var_os("HUNSU_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(etcetera::choose_base_strategy().ok()?.data_dir().join("hunsu")))
}

/// The folder that holds a file.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes beside the file and then renames, so that a failure leaves what was there.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let attempt = || {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A device or a pipe is not ours to replace.
            let mut out = BufWriter::new(fs::OpenOptions::new().write(true).open(path)?);
            return write(&mut out).and_then(|()| out.flush());
        }
        let draft = tempfile::Builder::new()
            .make_in(folder_of(&target), |draft| fs::File::create_new(draft))?;
        let mut out = BufWriter::new(draft.as_file());
        write(&mut out)?;
        out.into_inner()?.sync_all()?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.persist(target).map(drop).map_err(|error| error.error)
    };
    attempt().map_err(Failure::file(path))
}
