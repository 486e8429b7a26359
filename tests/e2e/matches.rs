//! Matches: the same games every time, logs that resume, and players that misbehave.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::sandbox::Sandbox;

pub fn wait_until(mut holds: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never happened");
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for game in [
        "kayles --players perfect:0.3,random,depth:2",
        "connect-four width=4 --players minimax,perfect:0.5",
        "mastermind --players knuth,random,easy",
    ] {
        let log = |threads: u32, seed: u32| {
            let _ = fs::remove_file(sandbox.path("log"));
            let command = format!("match {game} --games 100 --seed {seed} --threads {threads}");
            assert_eq!(sandbox.json(&format!("{command} --log log")), sandbox.json(&command));
            fs::read_to_string(sandbox.path("log")).unwrap().split_once('\n').unwrap().1.to_string()
        };
        assert_eq!(log(1, 5), log(3, 5), "{game}");
        assert_ne!(log(1, 5), log(1, 6), "{game}");
    }
}

#[test]
fn an_unseeded_match_tells_the_seed_that_repeats_it() {
    let sandbox = Sandbox::new();
    let first = sandbox.json("match nim --players random,random");
    assert_eq!(
        sandbox.json(&format!("match nim --players random,random --seed {}", first["seed"])),
        first
    );
}

#[test]
fn a_killed_match_resumes_to_the_same_totals() {
    let sandbox = Sandbox::new();
    let command = "match nim --players perfect:0.5,random --seed 3";
    let mut child = sandbox
        .command(&format!("{command} --games 100000000 --log log"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| fs::metadata(sandbox.path("log")).is_ok_and(|log| log.len() > 10_000));
    assert!(sandbox.run(&format!("{command} --log log"), "").output.contains("Another match"));
    child.kill().unwrap();
    child.wait().unwrap();
    let mut log = fs::read(sandbox.path("log")).unwrap();
    log.truncate(log.len() - 7);
    fs::write(sandbox.path("log"), &log).unwrap();

    let kept = log.iter().filter(|&&byte| byte == b'\n').count() - 1;
    let command = format!("{command} --games {}", kept + 500);
    let resumed = sandbox.json(&format!("{command} --log log"));
    assert_eq!(resumed["resumed"], kept);
    assert_eq!(resumed["players"], sandbox.json(&command)["players"]);
    assert_eq!(fs::read_to_string(sandbox.path("log")).unwrap().lines().count(), kept + 501);
}

#[test]
fn another_file_is_never_taken_for_the_log() {
    let sandbox = Sandbox::new();
    sandbox.json("match nim --players perfect,random --seed 1 --games 4 --log log");
    fs::write(sandbox.path("note"), "no line break").unwrap();
    let refused = |arguments: &str, file: &str| {
        let before = fs::read(sandbox.path(file)).unwrap();
        assert_eq!(
            sandbox.run(&format!("match {arguments} --log {file}"), "").status,
            2,
            "{arguments}"
        );
        assert_eq!(fs::read(sandbox.path(file)).unwrap(), before);
    };
    refused("nim piles=9 --players perfect,random", "log");
    refused("nim --players random,perfect", "log");
    refused("nim --players perfect,random --seed 2", "log");
    refused("nim --players perfect,random --fixed-seats", "log");
    refused("nim --players perfect,random", "words.txt");
    refused("nim --players perfect,random", "note");
}

fn against(sandbox: &Sandbox, game: &str, python: &str, options: &str) -> Value {
    fs::write(
        sandbox.path("bot.py"),
        format!("import json, os, subprocess, sys, time\n{python}\n"),
    )
    .unwrap();
    sandbox.json(&format!(
        "match {game} --players 'random,exec:python3 bot.py' --games 4 --seed 1 {options}"
    ))
}

#[test]
fn a_misbehaving_program_forfeits_with_its_reason() {
    let sandbox = Sandbox::new();
    let cases = [
        ("time.sleep(600)", "timeout", "--move-time 200ms"),
        ("input(); raise ValueError('oops')", "crash", ""),
        ("while True: input(); print('Z 9\\x1b[2J', flush=True)", "illegal-move", ""),
        ("while True: sys.stdout.write('x' * 9999)", "flood", ""),
        ("while True: os.write(1, b'A 1\\n' * 999)", "flood", ""),
        ("while True: sys.stderr.write('x' * 9999)", "timeout", "--move-time 200ms"),
    ];
    for (python, reason, options) in cases {
        let report = against(
            &sandbox,
            "marbles",
            python,
            &format!("--move-time 60s {options}").replace("--move-time 60s --", "--"),
        );
        assert_eq!(
            (&report["endings"][reason], &report["players"][1]["forfeits"]),
            (&4.into(), &4.into()),
            "{python}: {report}"
        );
    }
    assert_eq!(
        against(&sandbox, "bulls-and-cows", "raise ValueError('oops')", "--move-time 60s")["forfeits"]
            [0]["said"],
        "ValueError: oops"
    );
}

#[test]
fn the_match_goes_on_after_a_forfeit() {
    let python = "for line in sys.stdin:\n request = json.loads(line)\n assert request['number'] != 2\n print(request['moves'][0], flush=True)";
    let report = against(&Sandbox::new(), "marbles", python, "--threads 1 --move-time 60s");
    assert_eq!((&report["endings"]["crash"], &report["endings"]["end"]), (&1.into(), &3.into()));
}

#[test]
fn a_program_sees_only_its_own_clues() {
    let sandbox = Sandbox::new();
    let python = "for line in sys.stdin:\n open('seen', 'a').write(line)\n print(1 + len(json.loads(line)['clues']), flush=True)";
    against(
        &sandbox,
        "up-down symbols=999",
        python,
        "--secret 987 --max-moves 3 --threads 1 --move-time 60s",
    );
    let seen = fs::read_to_string(sandbox.path("seen")).unwrap();
    for mut request in seen.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        request["seed"].take();
        assert!(!request.to_string().contains("987"), "{request}");
    }
    assert_eq!(seen.lines().count(), 12);
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind() {
    let sandbox = Sandbox::new();
    let python = "child = subprocess.Popen(['sleep', '600'])\nopen('pids', 'a').write(f'{os.getpid()} {child.pid} ')\n\
                  for line in sys.stdin: print(json.loads(line)['moves'][0], flush=True)\ntime.sleep(600)";
    against(&sandbox, "marbles", python, "--move-time 60s");
    let pids = fs::read_to_string(sandbox.path("pids")).unwrap();
    assert!(!pids.is_empty());
    wait_until(|| pids.split_whitespace().all(is_gone));
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_ends_the_match_stops_its_players() {
    for signal in ["TERM", "HUP", "KILL"] {
        let sandbox = Sandbox::new();
        sandbox.write("bot.sh", "sleep 600 & echo $$ $! > draft; mv draft pids; wait");
        let command = "match nim --players 'random,exec:sh bot.sh' --threads 1 --move-time 10min";
        let mut child = sandbox.command(command).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| sandbox.path("pids").exists());
        let kill = format!("kill -s {signal} {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        child.wait().unwrap();
        wait_until(|| sandbox.read("pids").split_whitespace().all(is_gone));
    }
}

#[cfg(target_os = "linux")]
fn is_gone(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).ok().is_none_or(|stat| stat.contains(") Z"))
}
