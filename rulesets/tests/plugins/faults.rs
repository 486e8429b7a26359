use std::path::Path;

use hunsu_engine::deduction::{self, Plan};
use hunsu_engine::open::{Method, Open};
use hunsu_engine::{BrokenPromise, Error, Game, RuleFault, Value, Watcher};
use hunsu_rulesets::problem::{DocumentProblem, Fault, Flaw, PluginProblem, Problem};
use tempfile::TempPath;

use crate::{c_plugin, deduction, load, open, rust_plugin};

fn broken(flags: &[&str]) -> TempPath {
    c_plugin("tests/plugins/faulty.c", flags)
}

fn refusal(library: &Path, parameters: &str) -> Problem {
    *load(library, parameters).err().expect("it loaded").problem
}

#[track_caller]
fn assert_faulty(library: &Path, parameters: &str, expected: Flaw) {
    let problem = refusal(library, parameters);
    let Problem::Plugin(PluginProblem::Faulty { flaw, .. }) = problem else {
        panic!("{problem:?}")
    };
    assert_eq!(flaw, expected);
}

fn outside(field: &'static str, found: i128, [least, most]: [i128; 2]) -> Flaw {
    Flaw::OutOfRange { field, found, least, most }
}

fn rule_fault(error: Error) -> RuleFault {
    let Error::Rule(fault) = error else { panic!("{error}") };
    *fault
}

/// The flaw that an open plugin is blamed for, and the position.
fn flaw(error: Error) -> (Flaw, String) {
    let fault = rule_fault(error);
    let Some(Fault::Plugin { flaw, .. }) = fault.cause.downcast() else { panic!("{fault:?}") };
    (flaw.clone(), fault.position)
}

fn failed_solve(library: &Path, parameters: &str, method: Method) -> Error {
    let (game, watcher) = (open(library, parameters), &Watcher::default());
    let solver = game.clone().solver(&game.start(), method, watcher);
    solver.and_then(|solver| solver.solve(&game.start(), watcher)).unwrap_err()
}

/// Asserts that loading gives a problem that matches a pattern.
macro_rules! assert_refused {
    ($library:expr, $parameters:expr, $kind:ident($pattern:pat) $(if $guard:expr)?) => {
        let problem = refusal($library, $parameters);
        assert!(matches!(&problem, Problem::$kind($pattern) $(if $guard)?), "{problem:?}");
    };
}

#[test]
fn what_is_not_a_plugin_is_refused() {
    use PluginProblem::{NoEntry, NotALibrary, Version};
    assert_refused!(Path::new("no-such-file.so"), "", Document(DocumentProblem::Unreadable { .. }));
    assert_refused!(Path::new("Cargo.toml"), "", Plugin(NotALibrary { cause, .. }) if !cause.contains(".tmp"));
    assert_refused!(&broken(&["-DNO_ENTRY"]), "", Plugin(NoEntry { entry: "hunsu_entry", .. }));
    assert_refused!(
        &broken(&["-DOTHER_VERSION"]),
        "",
        Plugin(Version { found: 99, expected: 2, .. })
    );
    for (flag, flaw) in [
        ("-DNO_TABLE", Flaw::NoTable),
        ("-DNO_NAME", Flaw::Missing { field: "name" }),
        ("-DBOTH_FAMILIES", Flaw::NoOneFamily),
        ("-DPARAMETER_COUNT", outside("parameter_count", 100000, [0, 256])),
    ] {
        assert_faulty(&broken(&[flag]), "", flaw);
    }
}

#[test]
#[cfg(target_os = "linux")] // Elsewhere the linker refuses to make such a library.
fn an_undefined_symbol_is_found_at_load() {
    let library = broken(&["-DNEIGHBOUR", "-Wl,-z,lazy"]);
    assert_refused!(&library, "", Plugin(PluginProblem::NotALibrary { cause, .. }) if cause.contains("first_count"));
}

#[test]
fn bad_parameters_are_refused() {
    use DocumentProblem::{
        DuplicateKey, ExpectedNumber, NumberOutOfRange, UnknownKey, UnknownWord,
    };
    let library = &rust_plugin("hunsu_treasure_hunt");
    assert_refused!(library, "widht: 3", Document(UnknownKey { nearest: Some(key), .. }) if key == "width");
    assert_refused!(library, "width: 27", Document(NumberOutOfRange { least: 1, most: 26, .. }));
    assert_refused!(library, "width: 1e250", Document(NumberOutOfRange { least: 1, most: 26, .. }));
    assert_refused!(library, "width: wide", Document(ExpectedNumber { .. }));
    assert_refused!(library, "steps: kong", Document(UnknownWord { nearest: Some(word), .. }) if word == "king");
    assert_refused!(library, "width: 2, Width: 3", Document(DuplicateKey { .. }));
    assert_refused!(library, "width: 1, height: 1", Plugin(PluginProblem::Refused { reason, .. })
        if reason.contains("one square hides nothing"));
}

#[test]
fn a_rust_plugin_keeps_its_panics_and_errors_inside() {
    let library = rust_plugin("hunsu_faulty");
    assert_refused!(&library, "fault: panic-in-new", Plugin(PluginProblem::Refused { reason, .. })
        if reason.starts_with("a panic at") && reason.ends_with("no game today"));
    for method in [Method::Backward, Method::Minimax] {
        for (fault, ending) in [
            ("panic-in-moves", "five is unlucky"),
            ("error", "five is refused"),
            ("too-many-moves", "there are 5 moves, but `most_moves` is 2"),
            ("unclosed", "must close each position once"),
        ] {
            let (flaw, position) = flaw(failed_solve(&library, &format!("fault: {fault}"), method));
            assert!(
                matches!(&flaw, Flaw::Failed { reason, .. } if reason.ends_with(ending)),
                "{flaw:?}"
            );
            assert_eq!(position, "5 left");
        }
    }
    let game = open(&library, "fault: panic-in-draw");
    let drawn = game.draw(&game.start());
    assert!(drawn.starts_with("<draw: ") && drawn.ends_with("out of ink>"), "{drawn}");

    let (sound, watcher) = (open(&library, ""), &Watcher::default());
    let solver = sound.clone().solver(&sound.start(), Method::Auto, watcher).unwrap();
    assert_eq!(solver.verdict(&sound.start(), watcher).unwrap().value, Value::Loss);
}

#[test]
fn an_open_game_is_held_to_its_ranges() {
    let library = broken(&[]);
    assert_faulty(&library, "words: 0", outside("words", 0, [1, 1024]));
    assert_faulty(&library, "words: 2, rising: 1", outside("words", 2, [1, 1]));
    assert_faulty(&library, "no_expand: 1", Flaw::Missing { field: "expand" });
    let failure = |parameters, method| failed_solve(&library, parameters, method);
    for method in [Method::Backward, Method::Minimax] {
        for (parameters, expected, count) in [
            ("moves: 1", outside("moves", 1000000, [0, 2]), '5'),
            ("value: 1", outside("value", 7, [-1, 1]), '0'),
            ("silent: 1", Flaw::Failed { function: "expand", reason: String::new() }, '5'),
        ] {
            let (flaw, position) = flaw(failure(parameters, method));
            assert_eq!((flaw, position.chars().next()), (expected, Some(count)));
        }
    }
    let rising = rule_fault(failure("rising: 1", Method::Backward));
    assert_eq!(rising.cause, BrokenPromise::DenseIndexFalls.into());
    assert_eq!(
        flaw(failure("images: 1", Method::Backward)).0,
        outside("images", 0, [1, u32::MAX.into()])
    );
    assert_eq!(
        flaw(failure("bounds: 1", Method::Minimax)).0,
        outside("least", 1, [i64::MIN.into(), -1])
    );

    let game = open(&library, "");
    assert_eq!(flaw(game.play(&game.start(), &2, &()).unwrap_err()).0, outside("move", 2, [0, 1]));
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
    assert_faulty(&library, "secrets: 0", outside("secrets", 0, [1, 1 << 20]));
    assert_faulty(&library, "secrets: 4000000000", outside("secrets", 4000000000, [1, 1 << 20]));
    assert_faulty(&library, "twice: 1", Flaw::Twice { code: vec![0] });
    let solve = |parameters| {
        let plan = Plan { method: deduction::Method::Knuth, first: None };
        deduction::solve(&*deduction(&library, parameters), &[], plan, &Watcher::default())
    };
    let (name, flaw, secret) = ("broken".into(), outside("reply", 2, [0, 1]), Some("3".into()));
    let fault = rule_fault(solve("reply: 1").unwrap_err());
    assert_eq!(fault.cause.downcast(), Some(&Fault::PluginReply { name, flaw, secret }));
    assert_eq!(solve("").unwrap().tally.histogram, [1, 2, 1]);

    let game = deduction(&library, "");
    assert!(game.read_guess("4").is_ok() && game.read_secret("4").is_err());
}
