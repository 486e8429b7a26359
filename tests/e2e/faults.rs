//! Limits, hostile text and an unhelpful system.

use std::fs;
use std::process::Stdio;

use crate::sandbox::Sandbox;

#[test]
fn input_past_a_limit_is_refused() {
    let sandbox = Sandbox::new();
    let refused = |text: String, words: &str| {
        fs::write(sandbox.path("g.yaml"), text).unwrap();
        let run = sandbox.run("solve g.yaml", "");
        assert!(
            matches!(run.status, 2 | 3) && run.output.contains(words) && run.output.len() < 4000,
            "{words}: {:.600}",
            run.output
        );
    };
    refused(format!("kind: heaps\n#{}", "x".repeat(4 << 20)), "4 MiB");
    refused(format!("kind: heaps\npiles: {}{}", "[".repeat(40), "]".repeat(40)), "nest more than");
    refused(format!("kind: heaps\npiles: {}", "[".repeat(100_000)), "error");
    refused(format!("extends: nim\nwhen: {}1", "(".repeat(100_000)), "error");
    refused("extends: mastermind\nlength: 33".into(), "1 to 32");
    refused("extends: mastermind\nlength: 32".into(), "the limit is");
    refused("extends: mastermind\nsymbols: [0-99999, x]".into(), "symbols");
    refused("extends: tic-tac-toe\nwidth: 1000000000".into(), "error");
    refused("kind: heaps\npiles: &a [1]\ntake: *a".into(), "alias");
    fs::write(sandbox.path("t.json"), r#"{"guess":"1","replies":{"UP":"#.repeat(100_000)).unwrap();
    assert_eq!(sandbox.run("verify up-down --tree t.json", "").status, 2);
    fs::write(sandbox.path("s.hunsu"), "run s.hunsu").unwrap();
    assert!(sandbox.run("run s.hunsu", "").output.contains("nested more than"));
    fs::File::create(sandbox.path("l.jsonl")).unwrap().set_len(1 << 30).unwrap();
    assert!(sandbox.run("replay l.jsonl 1", "").output.contains("not part of a match log"));
}

#[test]
fn a_solve_past_its_limits_ends_with_status_3() {
    let sandbox = Sandbox::new();
    for limit in ["--max-memory 20MB", "--max-time 100ms"] {
        for game in [
            "connect-four width=7 height=6 --method backward",
            "nim piles=63,63,63,63,31 --method backward",
            "mastermind length=8",
        ] {
            let run = sandbox.run(&format!("solve {game} {limit}"), "");
            assert!(
                run.status == 3 && run.output.contains(&limit[..10]),
                "{game} {limit}: {}",
                run.output
            );
        }
    }
}

#[test]
fn an_optimal_search_out_of_time_gives_its_best_tree_unproven() {
    let sandbox = Sandbox::new();
    let output = sandbox.command("solve mastermind length=5 symbols=1-7 --method optimal --max-time 3s --tree t.json --json").output().unwrap();
    let solved: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &solved["proven"]), (Some(3), &false.into()));
    assert!(solved["lower_bound"].as_u64().unwrap() < solved["total"].as_u64().unwrap());
    assert_eq!(
        sandbox.json("verify mastermind length=5 symbols=1-7 --tree t.json")["total"],
        solved["total"]
    );
}

#[test]
fn text_from_a_file_stays_text() {
    let sandbox = Sandbox::new();
    fs::write(
        sandbox.path("g.yaml"),
        "extends: tic-tac-toe\nname: \"=1+1\\e[31m\"\nabout: \"\\e]0;title\\a\\x9b\"",
    )
    .unwrap();
    fs::write(sandbox.path("bad.yaml"), "extends: nim\n\"\\e[2J\": 1 # \u{9b}").unwrap();
    for command in [
        "play g.yaml",
        "solve g.yaml --json",
        "check bad.yaml",
        "match g.yaml --players random,random --csv",
    ] {
        let output = sandbox
            .command(command)
            .env("CLICOLOR_FORCE", "1")
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !text.is_empty()
                && !["\x1b]", "\x1b[2J", "1+1\x1b", "\x07", "\u{9b}", "\n="]
                    .iter()
                    .any(|code| text.contains(code)),
            "{text:?}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::new().command("table kayles --to 5000").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let sandbox = Sandbox::new();
    let output =
        sandbox.command("games").stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    let run = sandbox.run("match nim --players random,random --log /dev/full", "");
    assert!(run.status == 3 && run.output.contains("No space"), "{}", run.output);
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_written_whole_is_left_as_it_was() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("t.json"), "old").unwrap();
    let line = format!(
        "trap '' XFSZ; ulimit -f 4; exec '{}' solve mastermind --tree t.json",
        env!("CARGO_BIN_EXE_hunsu")
    );
    let output = std::process::Command::new("sh")
        .args(["-c", &line])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("t.json"));
    assert_eq!(fs::read_to_string(sandbox.path("t.json")).unwrap(), "old");
    assert!(
        fs::read_dir(sandbox.path("")).unwrap().all(|entry| !entry
            .unwrap()
            .file_name()
            .to_string_lossy()
            .starts_with(".tmp"))
    );
}

#[test]
fn a_home_that_cannot_be_written_costs_only_the_record() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("home"), "a file where the folder should be").unwrap();
    let run = sandbox.run("play up-down symbols=1", "1\nrestart\n1\n");
    assert_eq!((run.status, run.output.matches("You found it").count()), (0, 2), "{}", run.output);
    assert!(run.output.contains("records.jsonl"));
}
