//! Files as people really save and type them.

use std::fs;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// The same text as several editors would save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', "\r").into_bytes(),
        format!("\n\n{}", text.replace('\n', "  \n\n")).into_bytes(),
        text.trim_end().into(),
    ]
}

#[test]
fn every_kind_of_file_reads_alike_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let cases = [
        ("my game.yaml", "kind: heaps\npiles: 5, 8\ntake: 1-3\n", "solve 'my game.yaml' --json"),
        ("my words.txt", "maxim\nmamma\nspree\n", "solve mastermind 'words=my words.txt' --json"),
        (
            "my secrets.txt",
            "123\n987\n",
            "match number-baseball --players knuth --secrets 'my secrets.txt' --seed 1",
        ),
        (
            "my script.hunsu",
            "load nim\nfor n in 1..2\nsolve piles=$n\nexpect best $n\nend\n",
            "run 'my script.hunsu'",
        ),
        (
            "my tree.json",
            "{\"guess\": \"1\",\n\"replies\": {\"UP\": {\"guess\": \"2\"}}}\n",
            "verify up-down symbols=2 --tree 'my tree.json'",
        ),
    ];
    for (name, text, command) in cases {
        fs::write(sandbox.path(name), text).unwrap();
        let clean = sandbox.run(command, "");
        assert_eq!(clean.status, 0, "{}", clean.output);
        for bytes in savings(text) {
            fs::write(sandbox.path(name), &bytes).unwrap();
            assert_eq!(sandbox.run(command, "").output, clean.output, "{name} as {bytes:?}");
        }
        // 한글 in CP949.
        fs::write(sandbox.path(name), [b"# \xc7\xd1\xb1\xdb\n", text.as_bytes()].concat()).unwrap();
        let refused = sandbox.run(command, "");
        assert!(refused.status == 2 && refused.output.contains("CP949"), "{}", refused.output);
    }
}

fn solved(sandbox: &Sandbox, rules: &str) -> Value {
    fs::write(sandbox.path("game.yaml"), rules).unwrap();
    sandbox.json("solve game.yaml")
}

#[test]
fn rules_read_alike_however_they_were_typed() {
    let sandbox = Sandbox::new();
    let alike = |texts: &[&str]| {
        texts.iter().for_each(|text| {
            assert_eq!(solved(&sandbox, text), solved(&sandbox, texts[0]), "{text}")
        })
    };
    alike(&[
        "kind: heaps\npiles: [5, 8]\ntake: 1-3\nplay: misere",
        "Kind:\u{a0}ＨＥＡＰＳ\nPILES: 5, 8\ntake: 1~3\nplay: Misère",
        "---\nkind : heaps\npiles: 5 8\ntake: 1 – 3\nplay: 'misere'  # note",
        "kind: heaps\npiles:\n  - ５\n  - 8\ntake: 1 to 3\nplay: misere\nwhen:",
        r#"{"kind": "heaps", "piles": [5, 8], "take": "1..3", "play": "misere"}"#,
    ]);
    alike(&[
        "kind: code\nlength: 2\nsymbols: [빨강, 파랑, no]\nrepeats: true\nmax_guesses: 9",
        "kind: code\nlength: 02\nsymbols: \u{1108}\u{1161}\u{11af}\u{1100}\u{1161}\u{11bc} 파랑 no\nrepeats: Yes\nMax-Guesses: 9",
    ]);
}

#[test]
fn the_users_own_games_are_found_by_name_in_either_unicode_form() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("home/games")).unwrap();
    fs::write(sandbox.path("home/games/\u{1102}\u{1175}\u{11b7}.yaml"), "extends: nim\ntake: 1-2")
        .unwrap();
    fs::write(sandbox.path("home/games/nim.yaml"), "extends: nim\npiles: 7").unwrap();
    assert_eq!(sandbox.json("solve 님")["best"], "1");
    assert_eq!(sandbox.json("solve nim")["best"], "7");
    assert!(sandbox.run("games", "").output.contains('님'));
}

#[test]
fn paths_start_from_the_file_that_holds_them() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("a b/lists")).unwrap();
    fs::write(sandbox.path("a b/lists/w.txt"), "one\ntwo\n").unwrap();
    fs::write(sandbox.path("a b/g.yaml"), "kind: code\nwords: lists/w.txt").unwrap();
    let script = "load g.yaml guess_words=lists/w.txt\nsave lists/s.hunsu\nsave lists/r.yaml\nresume lists/s.hunsu\nsolve max_guesses=3\nexpect secrets 2";
    fs::write(sandbox.path("a b/s.hunsu"), script).unwrap();
    let run = sandbox.run("run 'a b/s.hunsu'", "");
    assert_eq!(run.status, 0, "{}", run.output);
    assert_eq!(sandbox.json("solve 'a b/lists/r.yaml'")["secrets"], 2);
}

#[test]
fn reload_reads_the_file_again_and_a_broken_one_keeps_the_game() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let sandbox = Sandbox::new();
    let write =
        |piles| fs::write(sandbox.path("g.yaml"), format!("extends: nim\npiles: {piles}")).unwrap();
    write("3");
    let mut child = sandbox
        .command("--json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut position = |lines: &str| {
        writeln!(input, "{lines}").unwrap();
        serde_json::from_str::<Value>(&output.next().unwrap().unwrap()).unwrap()["position"].clone()
    };
    assert_eq!(position("load g.yaml"), "3");
    write("4");
    assert_eq!(position("reload"), "4");
    write("many");
    assert_eq!(position("reload\nboard"), "4");
    drop(input);
    child.wait().unwrap();
}

#[test]
fn the_schema_names_every_key_and_choice() {
    let schema: Value = serde_json::from_str(&Sandbox::new().run("schema", "").output).unwrap();
    for key in ["extends", "where", "piles", "octal", "moves", "parameters"] {
        assert!(schema["properties"][key]["description"].is_string(), "{key}");
    }
    assert!(schema["definitions"]["feedback"].to_string().contains("per-slot"));
}
