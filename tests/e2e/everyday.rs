//! What people type without reading the manual, and what they are told.

use serde_json::Value;

use crate::sandbox::Sandbox;

#[test]
fn short_words_are_understood_or_answered_with_the_line() {
    let sandbox = Sandbox::new();
    assert!(!sandbox.run("play nim", "q\nrules\n").output.contains("rules"));
    sandbox
        .run("play up-down symbols=1", "1\nagain\nplay again\n1\n")
        .said(0, "again I have a secret");
    sandbox.run("play number-baseball", "memo 1 x\nmemo 4 o\n").said(0, "○ present 4 × absent 1");
    sandbox.run("play mastermind --secret rrgg", "1122\n").said(0, "You found it");
    for (typed, meant) in [
        ("nim easy", "play nim --players you,easy"),
        ("nim hard,you", "play nim --players hard,you"),
        ("nim 3 5 7", "play nim piles=3 5 7"),
        ("number-baseball 4", "play number-baseball length=4"),
        ("up-down 1000", "play up-down symbols=1000"),
    ] {
        sandbox.run(&format!("play {typed}"), "").said(2, &format!("Did you mean `{meant}`?"));
        assert_eq!(sandbox.run(meant, "").status, 0, "{meant}");
    }
    // A game's own move comes first.
    sandbox.write("q.yaml", "kind: custom\nstate: {x: 1}\nmoves: {say: q, when: x > 0, do: x = 0}");
    sandbox.run("play q.yaml", "q\n").said(0, "You win!");
}

#[test]
fn a_paused_computer_is_named_as_the_next_to_move() {
    Sandbox::new().run("play matches --players computer,you", "pause\n1\n").said(0, "I move next.");
}

#[test]
fn a_cell_drawn_as_a_hash_is_no_comment() {
    let sandbox = Sandbox::new();
    let rules = "kind: custom\nstate: {board: {size: [2, 2], values: {empty: ., full: '#'}}}\n\
                 moves: {for: 'r in 0..1, c in 0..1', when: 'board[r][c] == empty', do: 'board[r][c] = full'}";
    sandbox.write("g.yaml", rules);
    for position in ["board=../.#", "#./..", "#./.. # a corner", "board=#./.. #note"] {
        let script = format!("load g.yaml\nposition {position}\nsolve\nexpect remoteness 3");
        sandbox.run("run --quiet", &script).said(0, "1 expectation passed");
    }
}

#[test]
fn why_names_no_guess_unless_it_is_asked_about_one() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("play number-baseball --secret 123", "why\n").output;
    assert!(first.contains("no feedback to explain") && !first.contains("123"), "{first}");
    let later = sandbox.run("play number-baseball --secret 584", "123\n456\n789\n485\n854\nwhy\n");
    assert!(!later.said(0, "How 854 parted").output.contains("584"));
}

#[test]
fn a_heaps_game_is_introduced_by_its_about_while_that_is_true() {
    let sandbox = Sandbox::new();
    sandbox.write("g.yaml", "kind: heaps\nabout: A game of pebbles.\npiles: 9\ntake: 1-2");
    assert_eq!(
        sandbox.run("play g.yaml piles=7", "rules\n").output.matches("of pebbles").count(),
        2
    );
    assert!(!sandbox.run("play nim take=1-2", "rules\n").output.contains("any number"));
    for game in crate::examples::bundled(&sandbox, &["heaps"]) {
        let output = sandbox.run(&format!("play {game} --players you,you"), "rules\n").output;
        assert!(!output.contains("must also meet"), "{output}");
    }
}

#[test]
fn a_players_name_stays_one_cell_of_text() {
    let players = "'moves:a;=1+1,moves:b;\t@x'";
    let csv =
        Sandbox::new().run(&format!("match nim --players {players} --games 1 --csv"), "").output;
    assert!(csv.contains("=1+1") && !csv.contains([';', '\t']), "{csv}");
}

#[test]
fn colours_are_shown_in_colour() {
    let mut command = Sandbox::new().command("score mastermind rrgg bbyy");
    let output = command.current_dir(".").env("CLICOLOR_FORCE", "1").output().unwrap().stdout;
    assert!(String::from_utf8(output).unwrap().contains("\x1b[38;5;196mred"));
}

#[test]
fn errors_and_explanations_are_data() {
    let sandbox = Sandbox::new();
    let json = |text: &str| serde_json::from_str::<Value>(text.lines().last().unwrap()).unwrap();
    sandbox.write("g.yaml", "kind: heaps\npiles: 5\ntake: 3");
    let error = json(&sandbox.run("solve g.yaml --json", "").output);
    assert_eq!((&error["status"], &error["line"]), (&2.into(), &3.into()));
    assert_eq!(
        (&error["cause"]["id"], &error["cause"]["arguments"]["amount"]),
        (&"bare-amount".into(), &3.into())
    );
    let error = json(&sandbox.run("--json", "play number-baseball\n123\n123\n").output);
    assert_eq!(error["cause"]["arguments"]["guess"], "123");

    let why = json(&sandbox.run("--json", "load nim\nwhy\n").output);
    assert_eq!(why["lesson"]["winning_moves"].to_string(), r#"["A 2"]"#);
    assert!(why["text"].as_str().unwrap().contains("binary"));
}

#[test]
fn a_start_is_given_to_solve_and_to_play() {
    let sandbox = Sandbox::new();
    let start = "tic-tac-toe --start 'board=XX./OO./... turn=second'";
    assert_eq!(sandbox.json(&format!("solve {start}"))["best"], "c2");
    assert_eq!(sandbox.json(&format!("solve {start} --after a3"))["best"], "c1");
    sandbox.run(&format!("play {start}"), "c2\nrestart\nsave s\nc2\n").said(0, "You win!");
    sandbox.run("resume s", "c2\n").said(0, "You win!");
    sandbox.run("play mastermind --start 1", "").said(2, "`--start` is for open games");
}

#[test]
fn long_output_keeps_to_the_limits() {
    let sandbox = Sandbox::new();
    let table = "table nim piles=1 --to 50000000 --json";
    for limits in ["--max-time 10ms --max-memory 900MB", "--max-memory 50MB"] {
        let output = sandbox.command(&format!("{table} {limits}")).output().unwrap();
        assert_eq!(output.status.code(), Some(3), "{limits}");
    }
    let script = "table nim piles=1 --to 1000000\nexpect period none";
    sandbox.run("run --quiet --max-memory 50MB", script).said(3, "--max-memory");
}
