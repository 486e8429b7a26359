//! Files on this machine.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use hunsu_rulesets::Files;
use hunsu_session::host::{Content, LogFile};

pub struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(path)?))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        soft_canonicalize::soft_canonicalize(Path::new(".").join(path))
            .unwrap_or_else(|_| path.into())
    }
}

/// Writes beside the file and then renames, so that a failure leaves what was there.
pub fn write_whole(path: &Path, content: &mut Content) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe is not ours to replace.
        let mut out = BufWriter::new(OpenOptions::new().write(true).open(path)?);
        return content(&mut out).and_then(|()| out.flush());
    }
    let target = Disk.real_path(path);
    let folder = target.parent().unwrap_or(&target);
    let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    let mut out = BufWriter::new(draft.as_file());
    content(&mut out)?;
    out.into_inner()?.sync_all()?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(target).map(drop).map_err(|error| error.error)
}

pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = OpenOptions::new().append(true).create(true).open(path)?;
    file.write_all(bytes)?;
    file.sync_data()
}

/// A locked log. A device or a pipe is only written to.
pub struct Log {
    file: File,
    is_file: bool,
}

impl Log {
    pub fn open(path: &Path) -> io::Result<Log> {
        // Windows will not shorten a file that was opened to append.
        let file =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        Ok(Log { is_file: file.metadata()?.is_file(), file })
    }
}

impl Read for Log {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.is_file { self.file.read(bytes) } else { Ok(0) }
    }
}

impl LogFile for Log {
    fn keep(&mut self, length: u64) -> io::Result<()> {
        if self.is_file {
            self.file.set_len(length)?;
            self.file.seek(SeekFrom::Start(length))?;
        }
        Ok(())
    }

    fn append(&mut self, line: &str) -> io::Result<()> {
        self.file.write_all(line.as_bytes())
    }
}
