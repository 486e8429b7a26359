//! A result depends on the rules, the request and the seed, and on nothing that came before.

use std::collections::HashSet;

use serde_json::Value;

use crate::sandbox::Sandbox;

const RACE: &str = "kind: custom
state: {x: {start: 0, range: 0..101, each_player: true}}
moves: {for: 'd in [-1, 1, 2]', when: my.x + d >= 0, do: my.x += d}
win: my.x >= 100";

/// The last result of some lines at the prompt.
fn last_result(sandbox: &Sandbox, flags: &str, lines: &str) -> Value {
    let run = sandbox.run(&format!("--json {flags}"), lines);
    serde_json::from_str(run.output.lines().last().unwrap()).unwrap()
}

fn secret_after(sandbox: &Sandbox, flags: &str, lines: &str) -> String {
    let lines = format!("{lines}\nplay bulls-and-cows\ngiveup\ny\n");
    last_result(sandbox, flags, &lines)["boards"][0]["secret"].as_str().unwrap().into()
}

#[test]
fn one_commands_seed_does_not_reach_the_next() {
    let sandbox = Sandbox::new();
    sandbox.write("s.hunsu", "seed 1\nplay nim");
    for earlier in [
        "match nim --players random,random --seed 1",
        "check nim --seed 1",
        "play mastermind --seed 1",
        "solve nim --seed 1",
        "run s.hunsu",
    ] {
        let secrets: HashSet<_> = (0..4).map(|_| secret_after(&sandbox, "", earlier)).collect();
        assert!(secrets.len() > 1, "{earlier}");
    }
}

#[test]
fn a_standing_seed_gives_the_same_round_whatever_came_before() {
    let sandbox = Sandbox::new();
    let secret = secret_after(&sandbox, "--seed 3", "");
    for earlier in ["play mastermind", "play nim --players random,random", "check nim --seed 9"] {
        assert_eq!(secret_after(&sandbox, "--seed 3", earlier), secret, "{earlier}");
        assert_eq!(secret_after(&sandbox, "", &format!("seed 3\n{earlier}")), secret, "{earlier}");
    }
}

#[test]
fn questions_do_not_change_the_computers_moves() {
    let sandbox = Sandbox::new();
    let game = |asking: &str| {
        let moves = ["A 1", "B 1", "C 1"].map(|chosen| format!("{asking}\n{chosen}\n")).concat();
        let lines =
            format!("play nim piles=40,50,60 --players you,random --seed 4\n{moves}history\n");
        last_result(&sandbox, "", &lines)
    };
    assert!(game("")["moves"].as_array().unwrap().len() >= 4);
    for asking in ["hint", "why", "moves", "solve", "save s", "match --players random,random"] {
        assert_eq!(game(asking), game(""), "{asking}");
    }
}

#[test]
fn a_rounds_own_limits_last_through_it_and_no_longer() {
    let sandbox = Sandbox::new();
    let lines = "play chomp rows=6 columns=6 --max-memory 1KB\nhint\nsolve\n";
    let output = sandbox.run("", lines).said(0, "not proven best").output;
    assert!(output.contains("Winning move"), "{output}");
}

#[test]
fn a_match_is_the_same_under_less_memory_or_is_refused() {
    let sandbox = Sandbox::new();
    let command = "match chomp rows=7 columns=9 --players hard,medium --games 40 --seed 1 --json";
    let (free, limited) =
        (sandbox.run(command, ""), sandbox.run(&format!("{command} --max-memory 9MB"), ""));
    assert!(free.status == 0 && (limited.status == 3 || limited.output == free.output));
}

#[test]
fn games_with_cycles_are_played_out() {
    let sandbox = Sandbox::new();
    sandbox.write("race.yaml", RACE);
    let endings = |arguments: &str| {
        sandbox.json(&format!("match {arguments} --seed 1"))["endings"].to_string()
    };
    assert_eq!(endings("race.yaml --players random,random"), r#"{"end":100}"#);
    assert_eq!(endings("race.yaml --players perfect,perfect:0.5"), r#"{"end":100}"#);
    assert_eq!(endings("mu-torere --players perfect,random"), r#"{"end":100}"#);
    assert_eq!(endings("mu-torere --players perfect,perfect"), r#"{"repetition":100}"#);
    assert!(endings("race.yaml --players random,random --repetition 2").contains("repetition"));
}

#[test]
fn games_stopped_by_the_cap_show_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.write("race.yaml", RACE);
    let command = "match race.yaml --players random,random --games 7 --max-moves 9";
    sandbox.run(command, "").said(0, "7 games ended by the move cap");
    assert_eq!(sandbox.json(command)["players"][0]["capped"], 7);
    let csv = sandbox.run(&format!("{command} --csv"), "").output;
    let last_cells: Vec<&str> = csv.lines().flat_map(|row| row.rsplit(',').next()).collect();
    assert_eq!(last_cells, ["capped", "7", "7"]);
}

#[test]
fn a_table_holds_what_is_not_an_axis() {
    let sandbox = Sandbox::new();
    let piles = sandbox.json("table nim piles=3,4,5 --map piles --to 5");
    assert_eq!(piles["losing"].to_string(), "[[0,5],[1,4],[4,1],[5,0]]");
    sandbox.run("table nim piles=3,4,5 --map A,C --to 5", "").said(0, "B stays 4.");
    sandbox.run("table nim piles=3,4,5", "").said(0, "One pile of each size from 0 to 30.");

    let capped = "kind: custom\nparameters: {n: 5, cap: 1}\nstate: {x: n}\n\
                  moves: {for: 'k in 1..min(x, cap)', do: x -= k}";
    sandbox.write("capped.yaml", capped);
    let table = sandbox.json("table capped.yaml cap=3 --to 9");
    assert_eq!(
        (&table["axes"].to_string()[..], &table["losing"].to_string()[..]),
        (r#"["n"]"#, "[0,4,8]")
    );
    assert_eq!(table["grundy"].to_string(), "[0,1,2,3,0,1,2,3,0,1]");
    sandbox.run("table capped.yaml cap=3 n=2", "").said(2, "This game has: n, cap");
}
