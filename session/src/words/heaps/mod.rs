//! Heaps games in words: their rules, refused moves, lessons and tables.

mod columns;
mod names;
mod refusal;
mod row;
mod rules;
mod table;
#[cfg(test)]
mod tests;

use hunsu_rulesets::heaps::lesson::{Lesson, Reason};
use itertools::Itertools;

pub use self::refusal::refusal;
pub use self::rules::{rules, setup};
pub use self::table::table;
use super::Words;
use super::layout::width;
use crate::catalogue::Message;

/// Why the position is won or lost, in paragraphs that fit when indented once. "You" is the
/// player to move.
pub fn lesson(lesson: &Lesson, words: &Words) -> String {
    let paragraphs = match &lesson.reason {
        Reason::Row(row) => row::paragraphs(lesson, row, words),
        Reason::Columns(columns) => columns::paragraphs(lesson, columns, words),
    };
    // A move across several huge piles can be longer than a line by itself.
    Words { columns: words.columns.map(|_| words.line_width()) }.fitted(&paragraphs.join("\n\n"))
}

/// Sentences folded into a paragraph, but never inside a quoted move.
fn prose(words: &Words, sentences: impl IntoIterator<Item = Message>) -> String {
    let mut quoted = false;
    let breaks = |letter: char| {
        quoted ^= letter == '`';
        letter == ' ' && !quoted
    };
    words.folded(words.sentences(sentences).split(breaks), " ")
}

/// Two labelled rows, one above the other, in as many stretches as it takes.
fn strip(words: &Words, labels: [Message; 2], cells: &[[String; 2]]) -> String {
    let labels = labels.map(|label| words.say(label));
    let margin = width(&labels[0]).max(width(&labels[1]));
    let each = cells.iter().flatten().map(String::len).max().unwrap_or(0) + 1;
    // Two columns stay free at each side, and one after the label.
    let per_line = (words.line_width().saturating_sub(margin + 5) / each).max(1);
    let row = |cells: &[[String; 2]], at: usize| {
        let cells = cells.iter().map(|cell| format!("{:>each$}", cell[at])).join("");
        format!("  {} {}", padded(&labels[at], margin), cells.trim_end())
    };
    cells.chunks(per_line).map(|cells| [row(cells, 0), row(cells, 1)].join("\n")).join("\n\n")
}

/// Text filled out with spaces to a number of screen columns.
fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}
