//! Text files, within a limit and in one form.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::files::Files;
use crate::problem::{Diagnostic, DocumentProblem};

/// The most bytes in a rule file, script or word list.
pub const FILE_LIMIT: u64 = 4 << 20;

/// Reads a text file that is within the limit.
pub fn read_text(files: &dyn Files, path: &Path) -> Result<String, Diagnostic> {
    read_from(files.open(path), path)
}

/// Reads text from a stream that was opened under this name.
pub fn read_from(opened: io::Result<impl Read>, path: &Path) -> Result<String, Diagnostic> {
    let mut bytes = Vec::new();
    if let Err(cause) = opened.and_then(|file| file.take(FILE_LIMIT + 1).read_to_end(&mut bytes)) {
        return Err(Diagnostic::unplaced(DocumentProblem::Unreadable { path: path.into(), cause }));
    }
    if bytes.len() as u64 > FILE_LIMIT {
        let (path, mebibytes) = (path.into(), FILE_LIMIT >> 20);
        return Err(Diagnostic::unplaced(DocumentProblem::FileTooLarge { path, mebibytes }));
    }
    decode(&bytes, path)
}

/// Bytes as UTF-8, or as UTF-16 if they begin with that mark, in composed Unicode form.
pub fn decode(bytes: &[u8], path: &Path) -> Result<String, Diagnostic> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(Diagnostic::unplaced(DocumentProblem::Encoding { path: path.into() }));
    }
    Ok(text.nfc().collect())
}

/// The text files that a game's keys name. Each is read once, so every variant of a game has the same.
#[derive(Clone)]
pub struct Texts {
    files: Arc<dyn Files>,
    read: BTreeMap<PathBuf, Arc<str>>,
}

impl Texts {
    /// None yet, to be read from `files`.
    pub fn new(files: Arc<dyn Files>) -> Texts {
        Texts { files, read: BTreeMap::new() }
    }

    /// The text of a file, as it was when first asked for.
    pub fn get(&mut self, path: &Path) -> Result<Arc<str>, Diagnostic> {
        if !self.read.contains_key(path) {
            self.read.insert(path.into(), read_text(&*self.files, path)?.into());
        }
        Ok(self.read[path].clone())
    }

    /// The files that have been read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.read.keys().map(PathBuf::as_path)
    }
}
