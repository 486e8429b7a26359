//! Sentences about deduction games.

mod advice;
mod round;
mod solution;

use super::Say;
use super::layout::{counted, folded, indented, lines};
use crate::report::deduction::{ClueRow, Remaining};

impl ClueRow {
    fn cells(&self) -> Vec<String> {
        let left = self
            .remaining
            .map(|left| super::style::faint(format!("{} left", super::layout::number(left))));
        [format!("{}.", self.number), self.guess.clone(), super::style::bold(&self.feedback)]
            .into_iter()
            .chain(left)
            .collect()
    }
}

impl Remaining {
    fn sentence(&self) -> String {
        let count = format!("{} possible", counted(self.secrets, "secret"));
        match self.candidates.as_deref() {
            None | Some([]) => format!("{count}."),
            Some(codes) => {
                let codes = codes.iter().enumerate().map(|(at, code)| {
                    format!("{code}{}", if at + 1 < codes.len() { "," } else { "" })
                });
                lines([folded(std::iter::once(format!("{count}:")).chain(codes), " ")])
            }
        }
    }
}

impl Say for Remaining {
    fn say(&self) -> String {
        indented(&self.sentence())
    }
}
