//! Text that knows where it was written.

use std::ops::Range;
use std::path::PathBuf;

use crate::problem::{Place, Source};

/// A piece of text and where it was written.
#[derive(Clone, Debug)]
pub struct Text {
    /// The text, with any quotes and escapes resolved.
    pub text: String,
    /// Where it stands.
    pub place: Place,
}

impl Text {
    /// Text that stands alone, such as an expression in a test.
    pub fn detached(name: &str, text: &str) -> Text {
        let source = Source {
            name: name.into(),
            text: text.into(),
            folder: PathBuf::new(),
            depth: 0,
            bundled: false,
        };
        Text { text: text.into(), place: Place::whole(source) }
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
