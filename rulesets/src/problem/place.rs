//! Where something is written.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use hunsu_engine::Origin;

use super::{Diagnostic, Problem};

/// A rule file's text, or one `KEY=VALUE`.
#[derive(Debug)]
pub struct Source {
    /// What errors call it.
    pub name: String,
    /// All of it.
    pub text: String,
    /// What paths in the text are relative to.
    pub folder: PathBuf,
    /// 0 for overrides, 1 for the game named, 2 for the game that it extends, and so on.
    pub depth: usize,
    /// Whether it is the file of a bundled game.
    pub bundled: bool,
}

/// A stretch of a source.
#[derive(Clone, Debug)]
pub struct Place {
    /// The text that it lies in.
    pub source: Arc<Source>,
    /// Its offsets there.
    pub bytes: Range<usize>,
}

impl Place {
    /// The whole of a source.
    pub fn whole(source: Source) -> Place {
        Place { bytes: 0..source.text.len(), source: Arc::new(source) }
    }

    /// An error that points here.
    pub fn error(&self, problem: impl Into<Problem>) -> Diagnostic {
        Diagnostic::unplaced(problem).at(self)
    }

    /// Whether this was written in a layer above `other`, which is then merely inherited.
    pub fn overrides(&self, other: &Place) -> bool {
        self.source.depth < other.source.depth
    }

    /// This place as the engine's errors hold it.
    pub fn origin(&self) -> Origin {
        Origin {
            name: self.source.name.clone(),
            text: self.source.text.clone(),
            bytes: self.bytes.clone(),
        }
    }
}
