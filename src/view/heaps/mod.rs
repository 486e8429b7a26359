//! Sentences about heaps games, as the session library words them.

use hunsu_rulesets::heaps::lesson::Lesson;
use hunsu_rulesets::heaps::{Misplay, Outline, Table};
use hunsu_session::words::{Words, heaps};

pub fn rules(outline: &Outline) -> String {
    heaps::rules(outline, &Words::default())
}

pub fn refusal(misplay: &Misplay) -> String {
    heaps::refusal(misplay).say(&Words::default(), " ")
}

pub fn lesson(lesson: &Lesson) -> String {
    heaps::lesson(lesson, &Words::default())
}

pub fn table(table: &Table) -> String {
    heaps::table_body(table, &Words::default())
}
