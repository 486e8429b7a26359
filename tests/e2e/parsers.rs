//! Whatever is typed or saved, the parsers answer and never panic.

use hunsu_session::request::text::{quote, words};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::sandbox::{Sandbox, files};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

const PIECES: &[&str] = &[
    " ",
    " ",
    "\n",
    "'",
    "\"",
    "#",
    "$",
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "=",
    "-",
    ".",
    "..",
    "(",
    ")",
    "0",
    "1",
    "3",
    "99999999999999999999",
    "한",
    "１",
    "’",
    "\u{1b}",
    "A",
    "b",
    "1S",
    "for ",
    " in ",
    "end",
    "not ",
    "none",
    "take",
    "expect ",
    "--after ",
    "--players ",
];

/// One of the samples with a few stretches replaced.
fn mangled(samples: Vec<String>) -> impl Strategy<Value = String> {
    let edit = (any::<prop::sample::Index>(), 0..6usize, prop::sample::select(PIECES));
    (prop::sample::select(samples), prop::collection::vec(edit, 1..4)).prop_map(
        |(mut text, edits)| {
            for (at, length, piece) in edits {
                let start = text.floor_char_boundary(at.index(text.len() + 1));
                text.replace_range(start..text.ceil_char_boundary(start + length), piece);
            }
            text
        },
    )
}

fn samples(folder: &str, extension: &str) -> Vec<String> {
    files(folder, extension).iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn typed_lines() -> Vec<String> {
    let text = samples("tests/transcripts", "in").concat() + &samples("scripts", "hunsu").concat();
    // Lines that could reach outside the sandbox, or take long, are left out.
    let heavy = [
        "$", "exec", "save", "tree", "log", "new", "solve", "match", "table", "load", "play", "run",
    ];
    text.lines()
        .filter(|line| !heavy.iter().any(|word| line.contains(word)))
        .map(String::from)
        .collect()
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn a_quoted_word_is_read_back(word in "[a'\"‘” #\\\\=,]{0,8}") {
        let line = format!("x {} y # note", quote(&word));
        prop_assert_eq!(words(hunsu_session::request::text::uncommented(&line)).unwrap(), ["x", &word, "y"]);
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_mangled_rule_file_is_checked_or_refused(text in mangled(samples("rulesets/games", "yaml"))) {
        let sandbox = Sandbox::new();
        std::fs::write(sandbox.path("g.yaml"), text).unwrap();
        prop_assert!(sandbox.run("check g.yaml --games 2 --max-time 2s", "").status <= 3);
    }

    #[test]
    fn a_mangled_tree_is_verified_or_refused(text in mangled(samples("tests/fixtures", "json"))) {
        let sandbox = Sandbox::new();
        std::fs::write(sandbox.path("t.json"), text).unwrap();
        prop_assert!(sandbox.run("verify number-baseball symbols=1-4 --tree t.json", "").status <= 2);
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn the_prompt_survives_any_lines(
        game in prop::sample::select(&["nim", "kayles", "tic-tac-toe", "number-baseball", "number-baseball --duel", "mastermind --assist"][..]),
        lines in prop::collection::vec(prop_oneof![prop::sample::select(typed_lines()), mangled(typed_lines())], 60),
    ) {
        prop_assert_eq!(Sandbox::new().run(&format!("play {game} --seed 1"), &lines.join("\n")).status, 0);
    }
}
