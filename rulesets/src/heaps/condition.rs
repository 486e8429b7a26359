//! The `when` of a heaps game.

use hunsu_engine::Result;
use itertools::Itertools;

use super::{Pile, Position, Reads};
use crate::document::{Diagnostic, Place, Text};
use crate::expression::{Formula, Input};
use crate::problem::{Cause, FailedRule, Fault};

pub struct Condition {
    formula: Formula,
    place: Place,
    /// As written, on one line.
    pub text: String,
    pub reads: Reads,
}

impl Condition {
    pub fn parse(text: &Text) -> Result<Condition, Diagnostic> {
        let formula =
            Formula::compile(text, &["take", "pile", "total", "previous"].map(Input::Number))?;
        let [pile, total, previous] = ["pile", "total", "previous"].map(|name| formula.uses(name));
        Ok(Condition {
            formula,
            place: text.place.clone(),
            text: text.text.split_whitespace().join(" "),
            reads: Reads { pile, total, previous },
        })
    }

    /// Whether `take` may go from `pile`. A fault names the position as `written`.
    pub fn holds(
        &self,
        position: &Position,
        pile: Pile,
        take: u64,
        written: impl Fn() -> String,
    ) -> Result<bool> {
        let total = if self.reads.total { position.total() } else { 0 };
        let numbers = [take, position.size(pile), total, position.previous];
        if numbers.iter().any(|&number| i64::try_from(number).is_err()) {
            let failed = FailedRule { rule: self.text.clone(), cause: Cause::TotalOverflow };
            return Err(Fault::Rule(failed).at(written(), Some(self.place.origin())));
        }
        self.formula.holds(&numbers.map(u64::cast_signed)).map_err(|failure| failure.at(written()))
    }
}
