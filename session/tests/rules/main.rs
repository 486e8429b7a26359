//! The wording of whatever is wrong with rules.

mod code;
mod custom;
mod expressions;
mod heaps;
mod plugins;

use std::sync::Arc;

use hunsu_rulesets::MemoryFiles;
use hunsu_rulesets::document::Diagnostic;
use hunsu_rulesets::load::{Library, Loaded, Reference};
use hunsu_session::words::Words;
use hunsu_session::words::complaint::Complaint;
use hunsu_session::words::rules::diagnostic;

/// The game of a rule file that lies beside two word lists.
fn load(rules: &str) -> Result<Loaded, Diagnostic> {
    let files = [("game.yaml", rules), ("secrets.txt", "cat cot"), ("others.txt", "act")];
    let library = Library { files: Arc::new(MemoryFiles::new(files)), ..Library::default() };
    library.load(&Reference { game: "game.yaml".into(), ..Reference::default() })
}

/// A bundled game and its overrides, parted by `; `.
fn bundled(line: &str) -> Result<Loaded, Diagnostic> {
    let mut words = line.split("; ").map(String::from);
    let (game, overrides) = (words.next().unwrap(), words.collect());
    Library::default().load(&Reference { game, overrides, ..Reference::default() })
}

/// The text that a complaint points at, and what it says.
#[track_caller]
fn parts(mut complaint: Complaint) -> (String, String) {
    let place = complaint.place.take().expect("it has no place");
    (place.text[place.bytes].into(), said(&complaint))
}

fn said(complaint: &Complaint) -> String {
    complaint.say(&Words::default(), " ")
}

#[track_caller]
fn refusal<T>(result: Result<T, Diagnostic>) -> (String, String) {
    parts(diagnostic(&result.err().expect("it was accepted")))
}

#[track_caller]
fn assert_refused(rules: &str, culprit: &str, advice: &str) {
    let (marked, said) = refusal(load(rules));
    assert!(marked == culprit && said.contains(advice), "{rules}: `{marked}`: {said}");
}
