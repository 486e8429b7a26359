//! What can go wrong while rules run.

use std::ops::RangeInclusive;

use hunsu_engine::{Error, FaultCause, Origin, RuleFault};

/// The cause of every [`RuleFault`] that this crate raises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An expression had no value.
    Rule(FailedRule),
    /// The open plugin of this name broke a promise.
    Plugin { name: String, flaw: Flaw },
    /// A deduction plugin did, in answering the guess that stands as the fault's position.
    PluginReply { name: String, flaw: Flaw, secret: Option<String> },
}

impl Fault {
    /// The engine's error for this, in the position written as `position`.
    pub(crate) fn at(self, position: String, origin: Option<Origin>) -> Error {
        RuleFault { cause: FaultCause::data(self), position, origin }.into()
    }
}

/// An expression that could not be evaluated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FailedRule {
    /// The part that failed, on one line.
    pub rule: String,
    /// What it did wrong.
    pub cause: Cause,
}

/// What an expression did wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A result does not fit 64 bits.
    Overflow,
    /// The sum of the piles does not.
    TotalOverflow,
    /// `/` or `%` with 0 on its right.
    DivisionByZero,
    /// A root of this number, or a power with it as the exponent.
    Negative { number: i64 },
    /// An index outside an array of this length.
    Index { index: i64, length: usize },
    /// An empty list has no least, greatest, first or last item.
    Empty,
    /// Its loops turned more often than this.
    TooLong { limit: i64 },
    /// An effect would take a variable out of its range.
    OutOfRange { value: i64, least: i64, most: i64 },
}

/// A broken promise of the plugin interface. Fields and functions are named as in `hunsu.h`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)] // For the same reason as the engine's error.
pub enum Flaw {
    /// The entry point gave a null pointer.
    NoTable,
    /// A field that must be set is not.
    Missing { field: &'static str },
    /// A number that the plugin gave is not within these.
    OutOfRange { field: &'static str, found: i128, least: i128, most: i128 },
    /// It makes both open and deduction games, or neither.
    NoOneFamily,
    /// A call failed. The reason is the plugin's own text, and may be empty.
    Failed { function: &'static str, reason: String },
    /// It listed this code twice.
    Twice { code: Vec<u32> },
    /// It was asked about a code that it did not list.
    Unlisted { code: Vec<u32> },
}

impl Flaw {
    /// `found`, if it is in range.
    #[inline]
    pub(crate) fn check<N: Copy + Ord + Into<i128>>(
        field: &'static str,
        found: N,
        range: RangeInclusive<N>,
    ) -> Result<N, Flaw> {
        if range.contains(&found) {
            return Ok(found);
        }
        let [found, least, most] = [found, *range.start(), *range.end()].map(N::into);
        Err(Flaw::OutOfRange { field, found, least, most })
    }
}
