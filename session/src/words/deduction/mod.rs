//! Reports about games with a secret.

mod advice;
mod round;
mod solution;

use super::layout::indented;
use super::{Say, Words};
use crate::catalogue::Count;
use crate::catalogue::deduction as text;
use crate::catalogue::style::{bold, coloured, faint};
use crate::report::deduction::{ClueRow, Remaining};

/// A code that a sentence is about.
fn prominent(code: &str) -> String {
    let painted = coloured(code);
    if painted == code { bold(code) } else { painted }
}

impl ClueRow {
    fn cells(&self, words: &Words) -> Vec<String> {
        let mut cells =
            vec![format!("{}.", self.number), coloured(&self.guess), bold(&self.feedback)];
        if let Some(count) = self.remaining {
            cells.push(faint(words.say(text::Left { count: Count(count) })));
        }
        cells
    }
}

fn clue_table(clues: &[ClueRow], words: &Words) -> String {
    words.table("><<>", clues.iter().map(|clue| clue.cells(words)))
}

impl Remaining {
    fn sentence(&self, words: &Words) -> String {
        let secrets = Count(self.secrets);
        let Some(codes @ [_, ..]) = self.candidates.as_deref() else {
            return words.say(text::Remaining { secrets });
        };
        let codes = codes.iter().map(|code| coloured(code) + ",");
        let text = words
            .folded([words.say(text::RemainingListed { secrets })].into_iter().chain(codes), " ");
        text.trim_end_matches(',').into()
    }
}

impl Say for Remaining {
    fn say(&self, words: &Words) -> String {
        indented(&self.sentence(words))
    }
}
