//! The schema, held against loading by a real validator.

use std::sync::Arc;

use boon::{Compiler, Schemas};
use hunsu_rulesets::MemoryFiles;
use hunsu_rulesets::document::{Content, Node, Text};
use hunsu_rulesets::load::{Kind, Library, Location, Reference, schema};
use serde_json::Value;

const CODE: &str = "kind: code; length: 3; symbols: 1-9";
const HEAPS: &str = "kind: heaps; piles: 9";
const CUSTOM: &str = "kind: custom; state: {a: 1}; moves: {say: go}";

/// The value with the types that an editor gives it.
fn typed(node: &Node) -> Value {
    match &node.content {
        Content::List(items) => items.iter().map(typed).collect(),
        Content::Map(entries) => {
            entries.iter().map(|(key, value)| (&key.text, typed(value))).collect()
        }
        Content::Text(text) if node.quoted => text.as_str().into(),
        Content::Text(text) if text.is_empty() || text == "~" => Value::Null,
        Content::Text(text) => text.parse().unwrap_or_else(|_| text.as_str().into()),
    }
}

/// Asserts that loading and the schema both accept each text, or that both refuse it.
fn assert_both(accept: bool, texts: impl IntoIterator<Item = String>) {
    let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
    compiler.add_resource("urn:hunsu:rules", schema()).unwrap();
    let rules = compiler.compile("urn:hunsu:rules", &mut schemas).unwrap();
    for text in texts {
        let counted = "kind: custom\nparameters: {count: 2}\nstate: {a: count}\nmoves: {say: go}";
        let files = [("game.yaml", &*text), ("words.txt", "cat"), ("counted.yaml", counted)];
        let library = Library { files: Arc::new(MemoryFiles::new(files)), ..Library::default() };
        let loaded = library.load(&Reference { game: "game.yaml".into(), ..Reference::default() });
        assert_eq!(loaded.is_ok(), accept, "loading: {:?}\n{text}", loaded.err());

        let value = typed(&Node::parse(&Text::detached("", &text).place).unwrap());
        let verdict = schemas.validate(&value, rules);
        assert_eq!(verdict.is_ok(), accept, "the schema: {verdict:?}\n{text}");
    }
}

/// Each base with each of its further keys, and `; ` for a new line.
fn files(groups: &[(&str, &[&str])]) -> Vec<String> {
    let file = |base: &str, keys: &str| format!("{base}; {keys}").replace("; ", "\n");
    groups.iter().flat_map(|(base, all)| all.iter().map(|keys| file(base, keys))).collect()
}

#[test]
fn bundled_games_and_templates_pass() {
    let bundled = Library::default().list().into_iter().map(|game| match game.location {
        Location::Bundled { text, .. } => text,
        other => panic!("{other:?}"),
    });
    assert_both(true, bundled.chain(Kind::ALL.map(Kind::template)).map(String::from));
}

#[test]
fn every_spelling_passes() {
    let code =
        ["repeats: yes", "repeats: Off", "repeats: true", "repeats: NONE", "Leading-Zero: no"];
    let limits = ["max_guesses: none", "max guesses: 1_000", "MAX_GUESSES: 10^2", "max_guesses:"];
    let more = ["max_guesses: 1e3", "max_guesses: ３", "max_guesses: '012'", "feedback: Per_Slot"];
    let heaps = ["play: Misere", "play: misère", "play: ~", "take: 1 to 3", "take: [1, 3-4]"];
    let shapes = ["take: {First: any, second: {end: [2]}}", "octal: 0.77", "counters: [die, dice]"];
    let groups: [(&str, &[&str]); 11] = [
        (CODE, &code),
        (CODE, &limits),
        (CODE, &more),
        (HEAPS, &heaps),
        (HEAPS, &shapes),
        (CUSTOM, &["No-Move: PASS", "win: true", "define: {b: [1, 2]}", "picture: 5", "name: 31"]),
        ("Kind: HEAPS", &["Piles: 1_000", "piles: [1_000, 10^3, 1e3]", "piles: 5 8 7"]),
        ("kind: code", &["words: words.txt", "length: 2; symbols: [yes, no, ~]; extends: none"]),
        ("kind: custom; moves: [{Say: go}]", &["state: {a: {Each-Player: yes, values: {b: ~}}}"]),
        ("extends: nim", &["play: Misere", "kind: heaps", "kind: none", "take: none"]),
        ("extends: counted", &["count: 3", "count: 1_000", "kind: custom; count: 3"]),
    ];
    assert_both(true, files(&groups));
}

#[test]
fn mistakes_fail() {
    let groups: [(&str, &[&str]); 8] = [
        (CODE, &["repeats: maybe", "max_guesses: many", "max_guesses: -1", "max_guesses: 1.5"]),
        (HEAPS, &["play: mizere", "Play: mizere", "play: 3", "repeats: true", "take: {frist: 1}"]),
        (CUSTOM, &["no_move: loose", "wins: true", "win: [true]"]),
        (
            "extends: nim",
            &["play: mizere", "PLAY: mizere", "across: two", "kind: heaps; length: 3"],
        ),
        ("kind: heaps", &["take: 1-3", "piles: none", "piles: [a]", "extends: none"]),
        ("kind: code", &["length: 3", "symbols: 6"]),
        ("kind: custom", &["state: {a: 1}", "state: {a: {strat: 1}}; moves: {say: go}"]),
        ("piles: 3", &["name: nameless", "kind: heap", "kind: none"]),
    ];
    assert_both(false, files(&groups));
}
