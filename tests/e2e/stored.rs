//! What users keep: records, and files in each format that has been released.

use std::fs;

use crate::sandbox::Sandbox;

/// A game with one secret, which the first guess always finds.
const SURE_THING: &str = "up-down symbols=1";

#[test]
fn records_count_finished_rounds_for_each_set_of_rules() {
    let sandbox = Sandbox::new();
    sandbox.run(
        &format!("play {SURE_THING}"),
        "1\nundo\n1\nrestart\ngiveup\ny\ncontinue\nrestart\nhint\n1\nsave s\nresume s\n",
    );
    sandbox.run("run", &format!("play {SURE_THING}\n1"));
    sandbox.run("play up-down symbols=2", "1\n2\nrestart\n1\nundo\n1\n2\n");
    let record = &sandbox.json(&format!("records {SURE_THING}"))["records"][0];
    assert_eq!(
        record.to_string(),
        r#"{"game":"up-down symbols=1","games":2,"found":2,"with_hints":1,"best":1,"average":1.0,"distribution":{"1":2}}"#
    );
    assert_eq!(sandbox.json("records up-down symbols=1-1")["records"][0]["games"], 2);
    assert_eq!(sandbox.json("records")["records"].as_array().unwrap().len(), 2);
}

#[test]
fn a_saved_round_counts_once() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("play {SURE_THING}"), "save s\n1\nresume s\n1\nresume s\n1\n");
    assert_eq!(sandbox.json("records")["records"][0]["games"], 1);
}

#[test]
fn records_survive_other_prompts_and_damage() {
    let sandbox = Sandbox::new();
    let play = || sandbox.run(&format!("play {SURE_THING}"), &"1\nrestart\n".repeat(20));
    std::thread::scope(|scope| {
        [scope.spawn(play), scope.spawn(play), scope.spawn(play)]
            .map(|thread| thread.join().unwrap().status)
    });
    let path = sandbox.path("home/records.jsonl");
    let whole = fs::read(&path).unwrap();
    let damaged = [b"\xff\x00 junk", &whole[..], &whole[..40]].concat();
    fs::write(&path, &damaged).unwrap();
    play();
    let records = sandbox.json("records");
    assert_eq!((&records["records"][0]["games"], &records["unreadable"]), (&80.into(), &2.into()));
    assert!(fs::read(&path).unwrap().starts_with(&damaged));
}

/// The files are never written anew: each is what a release wrote.
#[test]
fn format_1_opens() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("home")).unwrap();
    fs::copy(sandbox.path("format-1-records.jsonl"), sandbox.path("home/records.jsonl")).unwrap();
    assert_eq!(sandbox.json("records number-baseball")["records"][0]["best"], 2);

    let duel = sandbox.run("resume format-1-duel.hunsu", "OUT\n584\n").output;
    assert!(!duel.contains("warning"), "{duel}");
    assert!(duel.contains("× absent  1 2 3") && duel.contains("584  3S"), "{duel}");
    assert!(sandbox.run("resume format-1-nim.hunsu", "history\n").output.contains("3.  you  A 1"));
    assert_eq!(
        sandbox.json("verify number-baseball symbols=1-4 --tree format-1-tree.json")["total"],
        72
    );

    let log = fs::read_to_string(sandbox.path("format-1-log.jsonl")).unwrap();
    fs::write(sandbox.path("edited.jsonl"), format!("\u{feff}{}", log.replace('\n', "\r\n\r\n")))
        .unwrap();
    assert_eq!(
        sandbox.run("replay edited.jsonl 3", "").output,
        sandbox.run("replay format-1-log.jsonl 3", "").output
    );
    assert!(sandbox.run("replay format-1-log.jsonl 2", "").output.contains("wins"));
    let extend = "match nim --players perfect,random --games 5 --log format-1-log.jsonl";
    let extended = sandbox.run(extend, "").output;
    assert!(extended.contains("another version") && extended.contains("3 of them from the log"));
    assert_eq!(sandbox.json(&extend.replace('5', "6"))["resumed"], 5);
}
