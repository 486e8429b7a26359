//! Huge games get a reply or a true refusal, within the memory that they are given.

use std::process::{Command, Stdio};

use wait4::Wait4;

use crate::sandbox::Sandbox;

/// What the program holds before it has done any work, with room to spare.
const IDLE_BYTES: u64 = 30_000_000;

/// The exit status, and the most bytes that were held.
fn measure(mut command: Command) -> (Option<i32>, u64) {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[allow(clippy::zombie_processes, reason = "`wait4` waits")]
    let used = command.spawn().unwrap().wait4().unwrap();
    (used.status.code(), used.rusage.maxrss)
}

#[test]
fn the_computer_replies_in_a_huge_pile_with_few_moves() {
    for game in ["subtract-a-square piles=1e9", "fibonacci-nim piles=1e12"] {
        let run = Sandbox::new().run(&format!("play {game} --max-time 100ms"), "1\nmoves\n");
        assert!(run.output.contains("I take") && !run.output.contains("error"), "{}", run.output);
    }
}

#[test]
fn a_refusal_names_the_limit_that_was_met() {
    let run = Sandbox::new().run("solve nim piles=1e18 'when=is_power(take, 2)'", "");
    assert!(run.status == 3 && run.output.contains("of memory"), "{}", run.output);
}

#[test]
fn wide_positions_stay_within_the_memory_limit() {
    for request in [
        "solve nim piles=[4000,4001] across=2 take=1-3999 --method minimax",
        "solve nim piles=[8000000,8000001] take=2-any across=1 'when=take<total' --method minimax",
    ] {
        let (status, bytes) =
            measure(Sandbox::new().command(&format!("{request} --max-memory 50MB")));
        assert!(status == Some(3) && bytes < 50_000_000 + IDLE_BYTES, "{request}: {bytes} bytes");
    }
}

#[test]
fn a_memory_limit_never_changes_a_theorys_answer() {
    let sandbox = Sandbox::new();
    let request = "solve nim piles=[40,41,42] take=1-3 --json";
    let free = sandbox.run(request, "");
    assert!(!free.output.contains("\"remoteness\":null"), "{}", free.output);
    let tight = sandbox.run(&format!("{request} --max-memory 30KB"), "");
    assert!(
        tight.status == 3 || !tight.output.contains("\"basis\":\"period\""),
        "{}",
        tight.output
    );
}

#[test]
fn a_bundled_games_rules_are_not_shown_as_code() {
    let sandbox = Sandbox::new();
    let table = sandbox.run("table subtract-a-square", "").output;
    assert!(table.contains("Take a square") && !table.contains("is_square"), "{table}");
    let refusal = sandbox.run("play fibonacci-nim", "20\n").output;
    assert!(refusal.contains("You cannot take 20.") && !refusal.contains("=="), "{refusal}");
    let own = sandbox.run("play nim piles=9 'when=take<4'", "5\n").output;
    assert!(own.contains("it breaks `take<4`"), "{own}");
}

#[test]
fn a_limit_above_what_the_system_gives_is_met_with_a_refusal() {
    let sandbox = Sandbox::new();
    let request = sandbox.command(
        "solve connect-four width=7 height=6 --method backward --max-memory 9GB --threads 1",
    );
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -v 300000 && exec \"$@\"", "sh"]).arg(request.get_program());
    limited.args(request.get_args()).env("HUNSU_HOME", sandbox.path("home"));
    assert_eq!(measure(limited).0, Some(3));
}
