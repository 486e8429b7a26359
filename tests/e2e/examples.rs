//! Every script under `scripts/`, and every bundled game.

use hunsu_session::request::text::quote;
use rayon::prelude::*;

use crate::sandbox::{Sandbox, files};

pub fn bundled(sandbox: &Sandbox, kinds: &[&str]) -> Vec<String> {
    let listing = sandbox.json("games");
    let games = listing["games"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|game| kinds.contains(&game["kind"].as_str().unwrap()));
    games.map(|game| game["name"].as_str().unwrap().into()).collect()
}

/// A bundled game at a size that is solved at once.
fn small(game: &str) -> String {
    let size = match game {
        "hex" => "size=3",
        "othello" => "size=4",
        "breakthrough" => "rows=4 columns=3",
        "domineering" | "cram" => "rows=3 columns=4",
        "kalah" => "pits=3 seeds=2",
        "dots-and-boxes" => "rows=2 columns=2",
        _ => "",
    };
    format!("{game} {size}")
}

#[test]
fn every_script_meets_its_expectations() {
    files("scripts", "hunsu").par_iter().for_each(|script| {
        let run = Sandbox::new()
            .run(&format!("run --trust --quiet {}", quote(&script.display().to_string())), "");
        assert_eq!(run.status, 0, "{}", run.output);
        assert!(!run.output.contains(": 0 expectations"), "{} expects nothing", script.display());
    });
}

#[test]
fn every_bundled_game_and_template_passes_check() {
    let sandbox = Sandbox::new();
    let mut games = bundled(&sandbox, &["code", "heaps", "custom"]);
    assert_eq!(games.len(), 30);
    for from in games.clone().iter().map(String::as_str).chain(["code", "heaps", "custom"]) {
        assert_eq!(sandbox.run(&format!("new my-{from}.yaml --from {from}"), "").status, 0);
        games.push(format!("my-{from}.yaml"));
    }
    let run = sandbox.run(&format!("check --games 20 {}", games.join(" ")), "");
    assert_eq!(run.status, 0, "{}", run.output);
}

#[test]
fn every_bundled_game_is_played_to_its_end_at_the_prompt() {
    let sandbox = Sandbox::new();
    bundled(&sandbox, &["code", "heaps", "custom"]).par_iter().for_each(|game| {
        let sized = small(game);
        let script = format!("play {sized} --players computer,random\ncontinue\nexpect over true\nreview\nsave {game}\nresume {game}\nexpect over true");
        let run = sandbox.run("run --quiet --seed 1 --max-time 60s", &script);
        assert_eq!(run.status, 0, "{game}: {}", run.output);
    });
}

#[test]
fn perfect_never_loses_a_won_or_drawn_game() {
    let sandbox = Sandbox::new();
    let mut games = bundled(&sandbox, &["heaps", "custom"]);
    // Its drawn games go on to the cap, with a hundred moves to weigh at each turn.
    games.retain(|game| game != "l-game");
    games.par_iter().map(|game| small(game)).for_each(|game| {
        let value = sandbox.json(&format!("solve {game}"))["value"].clone();
        let report = sandbox.json(&format!(
            "match {game} --players perfect,random,perfect:0.2,depth:3 --games 40 --seed 1"
        ));
        let perfect = &report["players"][0];
        match value.as_str().unwrap() {
            "win" => assert_eq!(perfect["first"]["wins"], 60, "{game}"),
            "loss" => assert_eq!(perfect["second"]["wins"], 60, "{game}"),
            _ => assert_eq!(perfect["losses"], 0, "{game}"),
        }
    });
}

#[test]
fn every_methods_tree_verifies_with_the_same_totals() {
    let sandbox = Sandbox::new();
    let methods = [
        "minimax",
        "knuth",
        "most-parts",
        "expected-size",
        "entropy",
        "first-possible",
        "optimal",
        "optimal-worst",
    ];
    for game in [
        "mastermind",
        "number-baseball guesses=consistent",
        "up-down symbols=300",
        "mastermind words=words.txt feedback=positions",
    ] {
        for method in methods {
            let solved = sandbox.json(&format!("solve {game} --method {method} --tree plan.json"));
            let verified = sandbox.json(&format!("verify {game} --tree plan.json"));
            let played = sandbox.json(&format!("match {game} --players tree:plan.json"));
            assert_eq!(solved["histogram"], verified["histogram"], "{game} {method}");
            assert_eq!(solved["histogram"], played["players"][0]["histogram"], "{game} {method}");
        }
    }
}

#[test]
fn the_deepest_tree_is_written_and_read() {
    let game = "up-down symbols=1000";
    let script = format!(
        "solve {game} --method first-possible --tree t.json --threads 3\nverify {game} --tree t.json --threads 3\nexpect worst 1000"
    );
    let run = Sandbox::new().run("run --quiet", &script);
    assert_eq!(run.status, 0, "{}", run.output);
}

#[test]
fn relabelling_varies_the_opening_at_no_cost() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(
        "play number-baseball --players computer,you --seed 1 --json",
        &"restart\n".repeat(20),
    );
    let openings: std::collections::HashSet<&str> = run.output.lines().collect();
    assert!(openings.len() > 15, "{}", run.output);
    let duels =
        sandbox.json("match number-baseball --players minimax,minimax --games 4000 --seed 1");
    assert_eq!(duels["players"][0]["histogram"].as_array().unwrap().len(), 6);
    assert!((duels["players"][0]["average"].as_f64().unwrap() - 2396.0 / 504.0).abs() < 0.05);
}

#[test]
fn nothing_shows_the_secret_early() {
    let sandbox = Sandbox::new();
    let game = "play mastermind length=6 --secret 'purple red purple blue red orange'";
    let commands = "rrrrrr\nhistory\nundo\nredo\nboard\nhint\nreview\nrules\nremaining\nmemo\ngiveup\nno\nsave s\nresume s\nhistory\n";
    for json in ["", "--json"] {
        let shown = sandbox.run(&format!("{game} {json}"), commands).output
            + &std::fs::read_to_string(sandbox.path("s.hunsu")).unwrap();
        assert!(shown.contains("2B 0W") && !shown.contains("purple red"), "{shown}");
    }
    assert!(
        sandbox.run("resume s", "giveup\ny\n").output.contains("purple red purple blue red orange")
    );
}

#[test]
fn a_game_too_large_to_solve_is_played_and_says_so() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.run("play connect-four width=9 height=7 --max-memory 8MB --max-time 200ms", "5\n");
    assert!(run.output.contains("not proven"), "{}", run.output);
    let run = sandbox.run(
        "play number-baseball length=12 symbols=0-9 repeats=true --duel --max-time 200ms",
        "000000000000\n1S\n",
    );
    assert!(run.output.contains("not proven") && !run.output.contains("error"), "{}", run.output);
}
