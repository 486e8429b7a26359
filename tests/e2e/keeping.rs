//! Nothing of the user's is lost, and a stored file is never taken for what it is not.

use std::fs;

use crate::sandbox::Sandbox;

const NOTES: &str = "my own notes";

#[test]
fn a_tree_replaces_only_hunsus_own_output() {
    let sandbox = Sandbox::new();
    for (game, file) in [
        ("up-down", "notes.txt"),
        ("up-down", "package.json"),
        ("up-down", "a.dot"),
        ("nim", "b.dot"),
    ] {
        let solve = format!("solve {game} --tree {file}");
        sandbox.write(file, NOTES);
        sandbox.run(&solve, "").said(2, "--force");
        sandbox.run("run", &format!("{solve} --force")).said(2, "--trust");
        assert_eq!(sandbox.read(file), NOTES);
        sandbox.run(&format!("{solve} --force"), "").said(0, "Wrote");
        sandbox.run("run", &solve).said(0, "Wrote");
        sandbox.write(file, "");
        sandbox.run(&solve, "").said(0, "Wrote");
    }
    sandbox.run("solve matches --tree m.txt", "").said(2, "its graph of positions goes to .dot");
}

#[test]
fn a_saved_session_holds_play_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.run("play nim", "A 1\nsave s\n");
    let saved = sandbox.read("s.hunsu");
    for line in [
        "solve up-down --tree new.txt",
        "new home/games/nim.yaml",
        "save new.hunsu",
        "match --players random,random --log new.txt",
        "run other.hunsu",
        "play --max-time 1s",
    ] {
        sandbox.write("t.hunsu", &format!("{saved}{line}\n"));
        sandbox.run("resume t.hunsu --trust", "").said(2, "holds only play");
    }
    assert!(["new.txt", "new.hunsu", "home"].iter().all(|name| !sandbox.path(name).exists()));
}

#[test]
fn an_untrusted_script_writes_only_nearby() {
    let (sandbox, elsewhere) = (Sandbox::new(), Sandbox::new());
    fs::create_dir_all(sandbox.path("home/games")).unwrap();
    let far = elsewhere.path("far").display().to_string();
    let mut places = vec![far.clone(), "home/games/far".into(), "home/../home/far".into()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(elsewhere.path(""), sandbox.path("link")).unwrap();
        std::os::unix::fs::symlink(elsewhere.path("far.jsonl"), sandbox.path("dangling.jsonl"))
            .unwrap();
        places.push("link/far".into());
        let script = "match nim --players random,random --log dangling.jsonl";
        sandbox.run("run", script).said(2, "Without --trust");
    }
    for place in places {
        for line in [
            format!("new '{place}.yaml'"),
            format!("save '{place}.yaml'"),
            format!("save '{place}.hunsu'"),
            format!("solve --tree '{place}.txt'"),
            format!("match --players knuth --log '{place}.jsonl'"),
        ] {
            sandbox.run("run", &format!("load up-down\n{line}")).said(2, "Without --trust");
            sandbox.write("inner.hunsu", &format!("load up-down\n{line}"));
            sandbox.run("run", "run inner.hunsu --trust").said(2, "Without --trust");
        }
    }
    sandbox.run("run --trust", &format!("new '{far}.yaml'")).said(0, "Wrote");
    elsewhere.write("own.hunsu", "new beside.yaml");
    sandbox.run(&format!("run '{}'", elsewhere.path("own.hunsu").display()), "").said(0, "Wrote");
}

#[test]
fn a_logged_result_stands_when_the_rules_change() {
    let sandbox = Sandbox::new();
    sandbox.write("g.yaml", "extends: nim");
    sandbox.json("match g.yaml --players perfect,random --games 1 --seed 1 --log log");
    sandbox.run("replay log 1", "").said(0, "Player 1 wins");
    for (change, key) in [
        ("play: misere", "in play."),
        ("take: [1]", "in take."),
        ("piles: [3, 4, 5, 1]", "in piles."),
    ] {
        sandbox.write("g.yaml", &format!("extends: nim\n{change}"));
        let run =
            sandbox.run("replay log 1", "").said(0, key).said(0, "perfect won it as player 1");
        assert!(!run.output.contains("Player 2 wins"), "{}", run.output);
    }
    sandbox.json("match nim --players 'random,moves:Z' --games 1 --log forfeit");
    sandbox.run("replay forfeit 1", "").said(0, "ended by an illegal move, and random won");
}

#[test]
fn a_log_is_not_extended_by_a_player_that_has_changed() {
    let sandbox = Sandbox::new();
    let extend = |players: &str, games: u32| {
        sandbox.run(
            &format!("match up-down symbols=9 --players {players} --games {games} --log log"),
            "",
        )
    };
    sandbox.json("solve up-down symbols=9 --tree t.json");
    extend("tree:t.json,random", 2).said(0, "2 games");
    extend("tree:t.json,random", 3).said(0, "2 of them from the log");
    sandbox.json("solve up-down symbols=9 --first 1 --tree t.json");
    extend("tree:t.json,random", 4).said(2, "t.json has changed");

    fs::remove_file(sandbox.path("log")).unwrap();
    sandbox.write("bot.py", "print(1)");
    extend("'exec:python3 bot.py,random'", 1).said(0, "1 game");
    sandbox.write("bot.py", "print(2)");
    extend("'exec:python3 bot.py,random'", 2).said(2, "bot.py has changed");
}

#[test]
fn a_log_marks_where_another_version_took_over() {
    let sandbox = Sandbox::new();
    let extend = |games| {
        format!("match nim --players perfect,random --games {games} --log format-1-log.jsonl")
    };
    sandbox.run(&extend(5), "").said(0, "another version");
    assert!(!sandbox.run(&extend(7), "").output.contains("another version"));
    let log = sandbox.read("format-1-log.jsonl");
    let marked: Vec<bool> =
        log.lines().map(|line| line.contains(env!("CARGO_PKG_VERSION"))).collect();
    assert_eq!(marked, [false, false, false, false, true, false, false, false]);
}

#[test]
fn a_tree_says_when_it_was_made_for_other_rules() {
    let sandbox = Sandbox::new();
    sandbox.json("solve up-down symbols=9 --tree t.json");
    for command in
        ["verify --tree t.json", "match --players tree:t.json", "play --players tree:t.json,you"]
    {
        assert!(
            !sandbox.run(&format!("{command} up-down symbols=9"), "").output.contains("warning")
        );
        sandbox
            .run(&format!("{command} up-down symbols=9 max_guesses=9"), "")
            .said(0, "in max_guesses.");
    }
}

fn games_recorded(lines: &[(&str, &str)]) -> u64 {
    let sandbox = Sandbox::new();
    for (arguments, input) in lines {
        sandbox.run(arguments, input);
    }
    sandbox.json("records")["records"][0]["games"].as_u64().unwrap_or(0)
}

#[test]
fn a_round_counts_only_if_its_secret_could_not_be_known() {
    let (play, search) = ("play up-down symbols=3", "1\n2\n3\n");
    assert_eq!(games_recorded(&[(play, search)]), 1);
    assert_eq!(games_recorded(&[(play, "save s\n"), ("resume s", search)]), 1);
    assert_eq!(
        games_recorded(&[(play, "save s\nsave t\n"), ("resume s", search), ("resume t", search)]),
        1
    );

    assert_eq!(
        games_recorded(&[("play up-down symbols=3 --seed 5", "1\n2\n3\nrestart\n1\n2\n3\n")]),
        0
    );
    assert_eq!(games_recorded(&[("", "seed 5\nplay up-down symbols=3\n1\n2\n3\n")]), 0);
    assert_eq!(games_recorded(&[(play, "seed 5\nrestart\n1\n2\n3\n")]), 0);
    assert_eq!(
        games_recorded(&[("play up-down symbols=3 --seed 5", "save s\n"), ("resume s", search)]),
        0
    );
    assert_eq!(games_recorded(&[(play, "save s\ngiveup\ny\n"), ("resume s", search)]), 0);
    assert_eq!(
        games_recorded(&[(play, "save s\n"), ("resume s", "giveup\ny\n"), ("resume s", search)]),
        0
    );
    assert_eq!(
        games_recorded(&[(play, "save s\n"), ("run", "resume s\ngiveup\ny"), ("resume s", search)]),
        0
    );
    assert_eq!(
        games_recorded(&[("run", "play up-down symbols=3\nsave s"), ("resume s", search)]),
        0
    );
    // The first try at the save has narrowed the secret down for the second.
    let wide = "play up-down symbols=3 'where=code[0] > 1'";
    assert_eq!(games_recorded(&[(wide, "save s\n1\n"), ("resume s", search)]), 0);
}

#[test]
fn opening_a_file_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("play up-down symbols=1", "save open\n1\nsave won");
    fs::remove_dir_all(sandbox.path("home")).unwrap();
    // A finished round whose seal says that it is still to be recorded.
    sandbox.write(
        "forged.hunsu",
        &sandbox.read("open.hunsu").replace("continue", "continue\nguess 1"),
    );
    for command in
        ["resume open", "resume won", "resume forged", "replay format-1-log.jsonl 1", "records"]
    {
        assert_eq!(sandbox.run(command, "").status, 0, "{command}");
        assert!(!sandbox.path("home").exists(), "{command}");
    }
}

#[test]
fn a_save_opens_from_another_folder_and_after_a_set_up() {
    let sandbox = Sandbox::new();
    sandbox.write("saves/empty", "");
    sandbox.json("solve up-down symbols=9 --first 2 --tree t.json");
    sandbox.run("play up-down symbols=9 --players tree:t.json,you", "save saves/tree\n");
    sandbox.run("resume saves/tree", "").said(0, "I guess 2.");
    sandbox.run("", "load nim\nposition 7 8\nA 1\nplay --players you,you\nB 2\nsave saves/set\n");
    sandbox.run("resume saves/set", "restart\nboard\n").said(0, "position 6 8");
    sandbox.run("resume saves/empty", "").said(2, "holds no saved session");
}

#[test]
fn a_save_names_what_has_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("g.yaml", "extends: matches");
    sandbox.run("play g.yaml", "1\nsave s\n");
    sandbox.write("g.yaml", "extends: matches\ntake: 2-3");
    sandbox.run("resume s", "").said(2, "saved, in take.");

    sandbox.json("solve up-down --tree t.json");
    sandbox.run("play up-down --players tree:t.json,you", "save s\n");
    assert!(!sandbox.run("resume s", "").output.contains("warning"));
    sandbox.json("solve up-down --first 10 --tree t.json");
    sandbox.run("resume s", "").said(0, "t.json has changed");
}

#[test]
fn a_log_with_no_checksums_gains_them() {
    let sandbox = Sandbox::new();
    let extend = |games| {
        sandbox.run(
            &format!("match up-down --players tree:t.json,random --games {games} --log log"),
            "",
        )
    };
    sandbox.json("solve up-down --tree t.json");
    extend(1).said(0, "1 game");
    let log = sandbox.read("log");
    let (header, games) = log.split_once('\n').unwrap();
    sandbox.write("log", &format!("{}}}\n{games}", header.split(",\"files\"").next().unwrap()));
    extend(2).said(0, "another version");
    sandbox.json("solve up-down --first 10 --tree t.json");
    extend(3).said(2, "t.json has changed");
}
