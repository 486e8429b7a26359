//! Loading from files held in memory, and varying what was loaded.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hunsu_rulesets::MemoryFiles;
use hunsu_rulesets::load::{Library, Loaded, Reference, Setting};
use hunsu_rulesets::problem::{CustomProblem, DocumentProblem, LoadProblem, Problem};
use serde_json::json;

fn library(files: &[(&str, &str)]) -> Library {
    let files = Arc::new(MemoryFiles::new(files.iter().copied()));
    Library { files, games: Some("home/games".into()), ..Library::default() }
}

/// A game and its overrides, parted by `; `.
fn reference(line: &str) -> Reference {
    let mut words = line.split("; ").map(String::from);
    Reference { game: words.next().unwrap(), overrides: words.collect(), ..Reference::default() }
}

fn load(library: &Library, line: &str) -> Loaded {
    library.load(&reference(line)).unwrap_or_else(|error| panic!("{line}: {error}"))
}

const WORD_GAME: [(&str, &str); 3] = [
    ("class/short.yaml", "extends: ../home/games/words.yaml\nmax_guesses: 3"),
    ("home/games/words.yaml", "kind: code\nwords: lists/three.txt"),
    ("home/games/lists/three.txt", "cat cot cut"),
];

#[test]
fn every_file_comes_from_those_that_the_library_is_given() {
    let library = library(&WORD_GAME);
    let own = library.list().into_iter().filter_map(|game| game.location.path().map(PathBuf::from));
    assert_eq!(Vec::from_iter(own), [Path::new("home/games/words.yaml")]);

    let loaded = load(&library, "class/short.yaml");
    assert_eq!(loaded.identity, load(&library, "words; max_guesses=3").identity);
    assert!(WORD_GAME.iter().all(|(path, _)| loaded.reads(Path::new(path))));
    assert!(!loaded.reads(Path::new("class/other.yaml")));
    assert_eq!(loaded.rebased(Path::new("class")).game, "short.yaml");
    assert_eq!(loaded.rebased(Path::new("home")).game, "/class/short.yaml");

    // This one is in the real current folder.
    let error = library.load(&reference("./Cargo.toml")).err().unwrap();
    assert!(matches!(*error.problem, Problem::Document(DocumentProblem::Unreadable { .. })));
}

#[test]
fn a_circle_is_found_however_its_paths_are_spelled() {
    let library = library(&[("a/x.yaml", "extends: ../y.yaml"), ("y.yaml", "extends: ./a/x.yaml")]);
    let error = library.load(&reference("a/x.yaml")).err().unwrap();
    let Problem::Load(LoadProblem::Cycle { games }) = *error.problem else { panic!("{error}") };
    assert_eq!(games, ["x", "y", "x"]);
}

#[test]
fn varying_a_game_is_loading_it_with_those_overrides() {
    use Setting::{List, Number};
    for (line, settings, same) in [
        ("nim", vec![("piles", List(vec![4, 100]))], "nim; piles=[4, 100]"),
        ("nim; Piles=9; take=1-3", vec![("piles", Number(5))], "nim; take=1-3; piles=5"),
        ("baskin-robbins-31", vec![("piles", List(vec![1, 2]))], "baskin-robbins-31; piles=[1, 2]"),
        ("wythoff; a=3", vec![("a", Number(7)), ("b", Number(0))], "wythoff; a=7; b=0"),
        ("class/short.yaml", vec![("max_guesses", Number(2))], "class/short.yaml; max_guesses=2"),
    ] {
        let library = library(&WORD_GAME);
        let settings = Vec::from_iter(settings.into_iter().map(|(key, value)| (key.into(), value)));
        // With no files to read, it can use only what was loaded.
        let varied = Library::default().vary(&load(&library, line), &settings).unwrap();
        let expected = load(&library, same);
        assert_eq!(varied.identity, expected.identity);
        assert_eq!(varied.reference.overrides, expected.reference.overrides);
        assert_eq!(json!(varied.outline()), json!(expected.outline()));
    }
}

#[test]
fn a_setting_that_does_not_suit_is_refused_like_any_override() {
    let rules = "kind: custom\nparameters: {n: 2}\nrequire: n > 0\nstate: {a: n}\nmoves: {say: go}";
    let library = library(&[("game.yaml", rules)]);
    let loaded = load(&library, "game.yaml");
    let refusal = |key: &str| {
        *library.vary(&loaded, &[(key.into(), Setting::Number(0))]).err().unwrap().problem
    };
    assert!(matches!(refusal("n"), Problem::Custom(CustomProblem::Unmet { .. })));
    assert!(matches!(refusal("m"), Problem::Document(DocumentProblem::UnknownKey { .. })));
    assert!(matches!(refusal("kind"), Problem::Load(LoadProblem::FixedKey { .. })));
}

#[test]
fn quotes_change_no_identity_and_survive_a_save() {
    let game = |values: &str| {
        format!("kind: custom\nstate: {{a: {{values: {values}}}}}\nmoves: {{say: go}}")
    };
    let library =
        library(&[("bare.yaml", &game("[none, x]")), ("quoted.yaml", &game("['none', 'x']"))]);
    for name in ["bare.yaml", "quoted.yaml"] {
        assert_eq!(
            load(&library, name).identity,
            "custom moves={say: go} state={a: {values: [none, x]}}"
        );
    }
    let changed = load(&library, "bare.yaml; moves={say: 'none', when: none}; win=~");
    assert_eq!(
        changed.as_rule_file(Path::new("")).unwrap(),
        "extends: bare.yaml\nmoves: {say: \"none\", when: none}\nwin: ~\n"
    );
}

#[test]
fn an_outline_is_tidy_json() {
    let outline = |line| json!(load(&Library::default(), line).outline());
    assert_eq!(
        outline("number-baseball; max_guesses=9"),
        json!({
            "kind": "code",
            "alphabet": { "low": 1, "high": 9 },
            "feedback": "counts",
            "notation": "strikes-balls",
            "length": 3,
            "secrets": { "form": "rows", "repeats": false, "leading_zero": true, "choices": [9, 8, 7], "count": 504 },
            "condition": null,
            "guesses": "same",
            "max_guesses": 9,
        })
    );
    assert_eq!(outline("mastermind; length=32")["secrets"]["count"], json!(null));
    assert_eq!(outline("nim; piles=2,3")["piles"], json!([2, 3]));
    assert_eq!(
        outline("wythoff; a=1; b=2"),
        json!({ "kind": "authored", "parameters": { "a": "1", "b": "2" } })
    );
}
