//! The `when` of a heaps game.

use std::ops::RangeInclusive;

use hunsu_engine::Result;
use itertools::Itertools;

use super::span::{self, Span};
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
        let numbers = self.inputs(position, pile, take);
        if numbers.iter().any(|&number| i64::try_from(number).is_err()) {
            let failed = FailedRule { rule: self.text.clone(), cause: Cause::TotalOverflow };
            return Err(Fault::Rule(failed).at(written(), Some(self.place.origin())));
        }
        self.formula.holds(&numbers.map(u64::cast_signed)).map_err(|failure| failure.at(written()))
    }

    /// The text that a message may quote. A bundled game puts its rules into words instead.
    pub fn quotable(&self) -> Option<String> {
        if self.place.source.bundled { None } else { Some(self.text.clone()) }
    }

    /// The values of `take`, `pile`, `total` and `previous`.
    #[inline]
    pub fn inputs(&self, position: &Position, pile: Pile, take: u64) -> [u64; 4] {
        let total = if self.reads.total { position.total() } else { 0 };
        [take, position.size(pile), total, position.previous]
    }

    /// The answer that it gives for all these [`Condition::inputs`], if that shows without trying each.
    pub fn throughout(&self, inputs: &[RangeInclusive<u64>; 4]) -> Option<bool> {
        let mut slots = [Span::point(0); 4];
        for (slot, range) in slots.iter_mut().zip(inputs) {
            let (least, most) = (i64::try_from(*range.start()), i64::try_from(*range.end()));
            *slot = Span { least: least.ok()?, most: most.ok()? };
        }
        span::values(self.formula.tree(), &slots)?.truth()
    }

    /// How far past the amounts of `inputs`, and up to `most`, the answer is seen to stay `holds`.
    /// The strides start at `stride`, double while they succeed, and then halve.
    pub fn last_amount_with(
        &self,
        holds: bool,
        mut inputs: [RangeInclusive<u64>; 4],
        most: u64,
        mut stride: u64,
    ) -> u64 {
        let first = *inputs[0].end();
        let (mut last, mut is_growing) = (first, true);
        while stride > 0 && last < most {
            let end = most.min(last.saturating_add(stride));
            inputs[0] = last + 1..=end;
            if self.throughout(&inputs) == Some(holds) {
                last = end;
            } else if last == first {
                break;
            } else {
                is_growing = false;
            }
            stride = if is_growing { stride.saturating_mul(2) } else { stride / 2 };
        }
        last
    }
}
