use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hunsu_engine::Origin;
use unicode_normalization::UnicodeNormalization;

use super::Problem;

/// The most bytes in a rule file, script or word list.
pub const FILE_LIMIT: u64 = 4 << 20;

/// Reads a text file that is within the limit.
pub fn read_text(path: &Path) -> Result<String, Problem> {
    read_from(File::open(path), path)
}

/// Reads text from a stream that was opened under this name.
pub fn read_from(opened: std::io::Result<impl Read>, path: &Path) -> Result<String, Problem> {
    let mut bytes = Vec::new();
    opened
        .and_then(|file| file.take(FILE_LIMIT + 1).read_to_end(&mut bytes))
        .map_err(|cause| Problem::Unreadable { path: path.into(), cause })?;
    if bytes.len() as u64 > FILE_LIMIT {
        return Err(Problem::FileTooLarge(path.into()));
    }
    decode(&bytes, path)
}

/// Bytes as UTF-8, or as UTF-16 if they begin with that mark, in composed Unicode form.
pub fn decode(bytes: &[u8], path: &Path) -> Result<String, Problem> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(Problem::Encoding(path.into()));
    }
    Ok(text.nfc().collect())
}

/// A rule file's text, or one `KEY=VALUE`.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// What paths in the text are relative to.
    pub folder: PathBuf,
    /// 0 for overrides, 1 for the game named, 2 for the game that it extends, and so on.
    pub depth: usize,
}

/// A stretch of a source.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub bytes: Range<usize>,
}

impl Place {
    /// An error that points here.
    pub fn error(&self, problem: impl std::error::Error + Send + Sync + 'static) -> Diagnostic {
        Diagnostic { problem: Box::new(problem), place: Some(self.clone()) }
    }

    /// Whether this was written in a layer above `other`, which is then merely inherited.
    pub fn overrides(&self, other: &Place) -> bool {
        self.source.depth < other.source.depth
    }

    /// This place, for a fault that happens while the rule runs.
    pub fn origin(&self) -> Origin {
        Origin {
            name: self.source.name.clone(),
            text: self.source.text.clone(),
            bytes: self.bytes.clone(),
        }
    }
}

/// A piece of text and where it was written.
#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub place: Place,
}

impl Text {
    /// Text that stands alone, such as an expression in a test.
    pub fn detached(name: &str, text: &str) -> Text {
        let source =
            Source { name: name.into(), text: text.into(), folder: PathBuf::new(), depth: 0 };
        Text { text: text.into(), place: Place { source: Arc::new(source), bytes: 0..text.len() } }
    }

    /// Where these bytes of the text stand in the source, which may quote, indent or fold them.
    pub fn at(&self, bytes: Range<usize>) -> Place {
        let Range { start: base, end } = self.place.bytes;
        let mut written = self.place.source.text[base..end].char_indices();
        let mut found: Option<Range<usize>> = None;
        let mut last = base;
        for (offset, letter) in
            self.text.char_indices().filter(|(_, letter)| !letter.is_whitespace())
        {
            if offset >= bytes.end.max(bytes.start + 1) {
                break;
            }
            let Some((at, _)) = written.find(|&(_, other)| other == letter) else {
                return self.place.clone();
            };
            last = base + at + letter.len_utf8();
            if offset >= bytes.start {
                found = Some(found.map_or(base + at, |found| found.start)..last);
            }
        }
        Place { source: self.place.source.clone(), bytes: found.unwrap_or(last..last) }
    }

    /// A part of the text, which must be a slice of `self.text`.
    pub fn part(&self, part: &str) -> Text {
        let start = nom::Offset::offset(self.text.as_str(), part);
        Text { text: part.into(), place: self.at(start..start + part.len()) }
    }
}

/// Why rules could not be loaded. The problem's first line says what is wrong; any further lines
/// say what to write instead.
#[derive(Debug)]
pub struct Diagnostic {
    pub problem: Box<dyn std::error::Error + Send + Sync>,
    pub place: Option<Place>,
}

impl Diagnostic {
    /// An error that belongs to no one place.
    pub fn unplaced(problem: impl std::error::Error + Send + Sync + 'static) -> Diagnostic {
        Diagnostic { problem: Box::new(problem), place: None }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.problem.fmt(out)
    }
}

impl std::error::Error for Diagnostic {}
