//! Sentences about heaps games.

mod columns;
mod refusal;
mod row;
mod rules;
mod table;
mod words;

use hunsu_rulesets::heaps::lesson::{Lesson, Reason};

pub use self::refusal::refusal;
pub use self::rules::rules;
pub use self::table::table;

/// Why the position is won or lost, in paragraphs.
pub fn lesson(lesson: &Lesson) -> String {
    let paragraphs = match &lesson.reason {
        Reason::Row(row) => row::paragraphs(lesson, row),
        Reason::Columns(columns) => columns::paragraphs(lesson, columns),
    };
    paragraphs.join("\n\n")
}
