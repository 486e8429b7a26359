//! Rules that fail while they run.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use hunsu_engine::{Error, RuleFault};

use super::STEP_LIMIT;
use crate::document::{Diagnostic, Place, Text};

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

/// What a rule did wrong, as the rest of a sentence that starts with the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("overflows: numbers must stay within about 9 × 10^18 of zero")]
    Overflow,
    #[error("divides by zero")]
    DivisionByZero,
    #[error("cannot take the negative number {0}")]
    Negative(i64),
    #[error("asks for index {index}, which is outside 0..{}", *length as i64 - 1)]
    Index { index: i64, length: usize },
    #[error("has no value, because the list is empty")]
    Empty,
    #[error("takes more than {STEP_LIMIT} steps, the limit for one rule")]
    TooLong,
    #[error("would become {value}, which is outside {least}..{most}, its `range` under `state`")]
    OutOfRange { value: i64, least: i64, most: i64 },
}

/// A rule that could not be evaluated.
#[derive(Clone, Debug)]
pub struct Failure(Box<(Site, Cause)>);

impl Failure {
    /// The engine's error for this failure in the position written as `position`.
    pub fn at(self, position: String) -> Error {
        let origin = Some(self.0.0.place().origin());
        RuleFault { cause: self.to_string(), position, origin }.into()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`{}` {}", self.0.0.text(), self.0.1)
    }
}

impl std::error::Error for Failure {}

/// A failure while rules are loaded, when there is no position yet.
impl From<Failure> for Diagnostic {
    fn from(failure: Failure) -> Diagnostic {
        failure.0.0.place().error(failure)
    }
}
