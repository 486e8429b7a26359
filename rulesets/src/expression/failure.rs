//! Rules that fail while they run.

use std::ops::Range;
use std::sync::Arc;

use hunsu_engine::Error;

use crate::document::{Diagnostic, Place, Text};
use crate::problem::{Cause, FailedRule, Fault};

/// A part of a rule's text.
#[derive(Clone, Debug)]
pub struct Site {
    pub rule: Arc<Text>,
    pub bytes: Range<usize>,
}

impl Site {
    pub fn place(&self) -> Place {
        self.rule.at(self.bytes.clone())
    }

    /// The part's own text, on one line.
    pub fn text(&self) -> String {
        self.rule.text[self.bytes.clone()].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[cold]
    pub fn failure(&self, cause: Cause) -> Failure {
        Failure(Box::new((self.clone(), cause)))
    }
}

/// A rule that could not be evaluated.
#[derive(Clone, Debug)]
pub struct Failure(Box<(Site, Cause)>);

impl Failure {
    /// The text of the part that failed.
    pub fn rule(&self) -> String {
        self.0.0.text()
    }

    /// The engine's error for this failure in the position written as `position`.
    pub fn at(self, position: String) -> Error {
        let (site, cause) = *self.0;
        let origin = site.place().origin();
        Fault::Rule(FailedRule { rule: site.text(), cause }).at(position, Some(origin))
    }
}

/// A failure while rules are loaded, when there is no position yet.
impl From<Failure> for Diagnostic {
    fn from(failure: Failure) -> Diagnostic {
        let (site, cause) = *failure.0;
        site.place().error(FailedRule { rule: site.text(), cause })
    }
}
