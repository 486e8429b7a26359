use std::path::Path;

use hunsu_engine::deduction::{self, Plan};
use hunsu_engine::open::{Method, Open};
use hunsu_engine::{Error, Game, Value, Watcher};
use tempfile::TempPath;

use crate::{c_plugin, deduction, load, open, rust_plugin};

fn broken(flags: &[&str]) -> TempPath {
    c_plugin("tests/plugins/faulty.c", flags)
}

#[track_caller]
fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[track_caller]
fn assert_refused(library: &Path, parameters: &str, parts: &[&str]) {
    assert_says(load(library, parameters).err().expect("it loaded"), parts);
}

#[track_caller]
fn assert_fails(library: &Path, parameters: &str, method: Method, parts: &[&str]) {
    let (game, watcher) = (open(library, parameters), &Watcher::default());
    let solver = game.clone().solver(&game.start(), method, watcher);
    let fault = solver.and_then(|solver| solver.solve(&game.start(), watcher)).unwrap_err();
    assert!(matches!(fault, Error::Rule(_)), "{fault}");
    assert_says(fault, parts);
}

#[test]
fn what_is_not_a_plugin_is_refused() {
    assert_refused(Path::new("no-such-file.so"), "", &["cannot read no-such-file.so"]);
    assert_refused(Path::new("Cargo.toml"), "", &["Cargo.toml cannot be loaded as a library"]);
    for (flag, part) in [
        ("-DNO_ENTRY", "it has no `hunsu_entry`"),
        ("-DOTHER_VERSION", "built for plugin interface 99, and this hunsu has interface 1"),
        ("-DNO_TABLE", "`the table` is missing"),
        ("-DNO_NAME", "`name` is missing"),
        ("-DBOTH_FAMILIES", "one of `create_open` and `create_deduction`"),
        ("-DPARAMETER_COUNT", "`parameter_count` is 100000, outside 0 to 256"),
    ] {
        assert_refused(&broken(&[flag]), "", &[part]);
    }
}

#[test]
fn bad_parameters_are_refused() {
    let library = rust_plugin("hunsu_treasure_hunt");
    assert_refused(&library, "widht: 3", &["did you mean `width`?"]);
    assert_refused(&library, "width: 27", &["write a number from 1 to 26"]);
    assert_refused(&library, "width: wide", &["not a whole number"]);
    assert_refused(&library, "steps: kong", &["did you mean `king`?"]);
    assert_refused(&library, "width: 2, Width: 3", &["given twice"]);
    assert_refused(&library, "width: 1, height: 1", &["one square hides nothing"]);
}

#[test]
fn a_rust_plugin_keeps_its_panics_and_errors_inside() {
    let library = rust_plugin("hunsu_faulty");
    assert_refused(&library, "fault: panic-in-new", &["a panic at", "no game today"]);
    for method in [Method::Backward, Method::Minimax] {
        let fails =
            |fault, parts| assert_fails(&library, &format!("fault: {fault}"), method, parts);
        fails("panic-in-moves", &["`faulty`", "a panic at", "five is unlucky at 5 left"]);
        fails("error", &["five is refused at 5 left"]);
        fails("too-many-moves", &["there are 5 moves, but `most_moves` is 2 at 5 left"]);
        fails("unclosed", &["must close each position once at 5 left"]);
    }
    let game = open(&library, "fault: panic-in-draw");
    assert_says(game.draw(&game.start()), &["`draw` failed", "out of ink"]);

    let (sound, watcher) = (open(&library, ""), &Watcher::default());
    let solver = sound.clone().solver(&sound.start(), Method::Auto, watcher).unwrap();
    assert_eq!(solver.verdict(&sound.start(), watcher).unwrap().value, Value::Loss);
}

#[test]
fn an_open_game_is_held_to_its_ranges() {
    let library = broken(&[]);
    assert_refused(&library, "words: 0", &["`words` is 0, outside 1 to 1024"]);
    assert_refused(&library, "words: 2, rising: 1", &["`words` is 2, outside 1 to 1"]);
    assert_refused(&library, "no_expand: 1", &["`expand` is missing"]);
    for method in [Method::Backward, Method::Minimax] {
        assert_fails(&library, "moves: 1", method, &["`moves` is 1000000, outside 0 to 2 at 5"]);
        assert_fails(&library, "value: 1", method, &["`value` is 7, outside -1 to 1 at 0"]);
        assert_fails(&library, "silent: 1", method, &["`expand` failed: it gave no reason at 5"]);
    }
    assert_fails(&library, "rising: 1", Method::Backward, &["does not lower the dense index"]);
    assert_fails(&library, "images: 1", Method::Backward, &["`images` is 0"]);
    assert_fails(&library, "bounds: 1", Method::Minimax, &["`least` is 1"]);

    let game = open(&library, "");
    assert_says(game.play(&game.start(), &2, &()).unwrap_err(), &["`move` is 2, outside 0 to 1"]);
    assert_eq!(game.draw(&game.start()), "9 \u{fffd}");
}

#[test]
fn scores_and_positions_of_any_width_cross_the_interface() {
    let (library, watcher) = (broken(&[]), &Watcher::default());
    for words in 1..=6 {
        let game = open(&library, &format!("words: {words}, scored: 1"));
        for method in [Method::Backward, Method::Minimax] {
            let solver = game.clone().solver(&game.start(), method, watcher).unwrap();
            let verdict = solver.verdict(&game.start(), watcher).unwrap();
            assert_eq!((verdict.value, verdict.score), (Value::Loss, Some([3, 8])));
        }
    }
}

#[test]
fn a_deduction_game_is_held_to_its_ranges() {
    let library = broken(&["-DDEDUCTION"]);
    assert_refused(&library, "secrets: 0", &["`secrets` is 0"]);
    assert_refused(&library, "secrets: 4000000000", &["outside 1 to 1048576"]);
    assert_refused(&library, "twice: 1", &["`list` has the code [0] twice"]);
    let solve = |parameters| {
        let plan = Plan { method: deduction::Method::Knuth, first: None };
        deduction::solve(&*deduction(&library, parameters), &[], plan, &Watcher::default())
    };
    assert_says(solve("reply: 1").unwrap_err(), &["`reply` is 2, outside 0 to 1", "secret 3"]);
    assert_eq!(solve("").unwrap().tally.histogram, [1, 2, 1]);

    let game = deduction(&library, "");
    assert!(game.read_guess("4").is_ok() && game.read_secret("4").is_err());
}
