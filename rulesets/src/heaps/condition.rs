//! The `when` of a heaps game.

use hunsu_engine::{Result, RuleFault};
use itertools::Itertools;

use super::{Pile, Position};
use crate::document::{Diagnostic, Place, Text};
use crate::expression::{Formula, Input};

pub struct Condition {
    formula: Formula,
    place: Place,
    /// As written, on one line.
    pub text: String,
    pub reads: Reads,
}

/// What a condition looks at besides the amount taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reads {
    pub pile: bool,
    pub total: bool,
    pub previous: bool,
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
            let cause = format!(
                "`{}` overflows: the piles together must stay below about 9 × 10^18",
                self.text
            );
            return Err(RuleFault {
                cause,
                position: written(),
                origin: Some(self.place.origin()),
            }
            .into());
        }
        self.formula.holds(&numbers.map(u64::cast_signed)).map_err(|failure| failure.at(written()))
    }
}
