//! `where`: a condition on the secrets.

use std::ops::ControlFlow;

use hunsu_engine::deduction::Code;
use hunsu_engine::{Chance, Error};
use rand::SeedableRng;
use smallvec::SmallVec;

use super::codes::Codes;
use super::feedback::LENGTH_LIMIT;
use super::{Alphabet, LIST_LIMIT};
use crate::document::{Diagnostic, Text};
use crate::expression::{Formula, Input};
use crate::problem::CodeProblem;

/// How many random codes may fail before a condition counts as too rare to draw from. More would
/// admit rarer secrets, and make every round slower to begin.
const DRAW_LIMIT: u32 = 1_000_000;

pub struct Condition {
    pub text: String,
    formula: Formula,
    alphabet: Alphabet,
    /// What each named symbol is worth: its face value if all are numbers, and otherwise its place in the list.
    values: Vec<i64>,
}

impl Condition {
    /// Compiles the condition, and makes sure that some code meets it.
    pub fn compile(
        text: &Text,
        alphabet: &Alphabet,
        length: usize,
        codes: &Codes,
    ) -> Result<Condition, Diagnostic> {
        let mut inputs = vec![Input::Array("code", length)];
        let values = match alphabet {
            Alphabet::Numbers { .. } => Vec::new(),
            Alphabet::Names(names) if alphabet.is_numeric() => {
                names.iter().flat_map(|name| name.parse()).collect()
            }
            Alphabet::Names(names) => {
                inputs.extend(
                    names.iter().zip(0..).map(|(name, place)| Input::Constant(name, place)),
                );
                (0..names.len() as i64).collect()
            }
        };
        let formula = Formula::compile(text, &inputs)?;
        let condition = Condition {
            text: text.text.trim().into(),
            formula,
            alphabet: alphabet.clone(),
            values,
        };

        // A rule that fails for some code is reported by whatever lists or draws the secrets.
        let settles = |code: &Code| condition.holds(code) != Ok(false);
        if codes.count().is_some_and(|count| count <= LIST_LIMIT.into()) {
            let stop_at_first = |code: &Code| {
                if settles(code) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            if codes.each(stop_at_first).is_continue() {
                return Err(text.place.error(CodeProblem::NoSecrets));
            }
        } else {
            let mut chance = Chance::seed_from_u64(0);
            if !(0..DRAW_LIMIT).any(|_| settles(&codes.draw(&mut chance))) {
                return Err(text.place.error(CodeProblem::RareSecrets { draws: DRAW_LIMIT }));
            }
        }
        Ok(condition)
    }

    pub fn holds(&self, code: &Code) -> Result<bool, Error> {
        let value = |&symbol| match self.alphabet {
            Alphabet::Numbers { low, .. } => i64::from(low + symbol),
            Alphabet::Names(_) => self.values[symbol as usize],
        };
        let values: SmallVec<[i64; LENGTH_LIMIT]> = code.0.iter().map(value).collect();
        self.formula.holds(&values).map_err(|failure| failure.at(self.alphabet.code_text(code)))
    }
}
