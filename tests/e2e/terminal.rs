//! The prompt on a real pseudo-terminal.

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

use crate::sandbox::Sandbox;

fn open(sandbox: &Sandbox, arguments: &str, variables: &[(&str, &str)]) -> PtySession {
    let mut command = sandbox.command(arguments);
    command.env("TERM", "xterm").envs(variables.iter().copied());
    spawn_command(command, Some(60_000)).unwrap()
}

/// Waits until the line editor has taken the terminal, and types.
fn type_at_prompt(terminal: &mut PtySession, keys: &str) {
    terminal.exp_string("\x1b[?2004h").unwrap();
    terminal.send(keys).unwrap();
    terminal.flush().unwrap();
}

fn leave(mut terminal: PtySession) {
    type_at_prompt(&mut terminal, "\x04");
    terminal.exp_eof().unwrap();
    assert!(matches!(terminal.process().wait().unwrap(), WaitStatus::Exited(_, 0)));
}

#[test]
fn lines_are_edited_completed_and_remembered() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "", &[]);
    type_at_prompt(&mut terminal, "loa\ttic-t\twid\t4\r");
    terminal.exp_string("width is 4").unwrap();
    // Ctrl-A goes to the start of the line, and backspace rubs out.
    type_at_prompt(&mut terminal, "ove d39\x7f\x01m\r");
    terminal.exp_string("3 . . . X").unwrap();
    type_at_prompt(&mut terminal, "load coin-row\r");
    type_at_prompt(&mut terminal, "y\r");
    type_at_prompt(&mut terminal, "rig\t\r");
    terminal.exp_string("14").unwrap();
    type_at_prompt(&mut terminal, "solve --me\tback\t\r");
    terminal.exp_string("backward induction").unwrap();
    leave(terminal);

    let mut terminal = open(&sandbox, "", &[]);
    type_at_prompt(&mut terminal, &format!("{}\r", "\x1b[A".repeat(6)));
    terminal.exp_string("width is 4").unwrap();
    leave(terminal);
}

#[test]
fn ctrl_c_stops_the_work_and_keeps_the_game() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "play super-mastermind --secret rrrgg", &[]);
    type_at_prompt(&mut terminal, "bbbbb\r");
    type_at_prompt(&mut terminal, "half a line\x03");
    type_at_prompt(&mut terminal, "solve --method optimal\r");
    terminal.exp_string("Ctrl-C stops").unwrap();
    terminal.send_control('c').unwrap();
    terminal.exp_string("Stopped.").unwrap();
    type_at_prompt(&mut terminal, "red red red gre\tgre\t\r");
    terminal.exp_string("in 2 guesses").unwrap();
    leave(terminal);
}

#[test]
fn ctrl_c_at_the_shell_ends_with_status_130() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "solve connect-four width=7 height=6 --method minimax", &[]);
    terminal.exp_string("Ctrl-C stops").unwrap();
    terminal.send_control('c').unwrap();
    terminal.exp_eof().unwrap();
    assert!(matches!(terminal.process().wait().unwrap(), WaitStatus::Exited(_, 130)));
}

#[test]
fn a_secret_is_typed_unseen_and_kept_out_of_the_history() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "play number-baseball --players you,you", &[]);
    terminal.exp_string("hidden").unwrap();
    terminal.send_line("472").unwrap();
    assert!(!terminal.exp_string("number-baseball>").unwrap().contains("472"));
    terminal.send_line("427").unwrap();
    terminal.exp_string("1S 2B").unwrap();
    leave(terminal);
    let history = std::fs::read_to_string(sandbox.path("home/history")).unwrap();
    assert!(history.contains("427") && !history.contains("472"));
}

#[test]
fn colour_is_for_terminals_that_have_not_refused_it() {
    let sandbox = Sandbox::new();
    let coloured =
        |variables| open(&sandbox, "solve nim", variables).exp_eof().unwrap().contains('\x1b');
    assert!(coloured(&[]));
    assert!(!coloured(&[("NO_COLOR", "1")]));
    assert!(!sandbox.run("solve nim", "").output.contains('\x1b'));
}

#[test]
fn a_person_is_asked_before_a_round_is_lost() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "play number-baseball --secret 584", &[]);
    type_at_prompt(&mut terminal, "123\r");
    for line in ["restart", "play nim", "load nim", "reload", "play", "resume format-1-nim"] {
        type_at_prompt(&mut terminal, &format!("{line}\r"));
        type_at_prompt(&mut terminal, "n\r");
        terminal.exp_string("Play on.").unwrap();
    }
    type_at_prompt(&mut terminal, "584\r");
    terminal.exp_string("in 2 guesses").unwrap();
    type_at_prompt(&mut terminal, "play nim\r");
    terminal.exp_string("Your move.").unwrap();
    leave(terminal);
}

#[test]
fn a_completed_path_is_one_that_the_prompt_reads() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "", &[]);
    for (file, typed, name) in [
        ("my game.yaml", "my\t", "my game"),
        ("plain(1).yaml", "plain\t", "plain(1)"),
        ("it's here/a #1.yaml", "it\ta\t", "a #1"),
        ("two words.yaml", "'two w\t", "two words"),
    ] {
        sandbox.write(file, "extends: nim");
        type_at_prompt(&mut terminal, &format!("check {typed}\r"));
        terminal.exp_string(&format!("{name}: ")).unwrap();
        terminal.exp_string("No fault").unwrap();
    }
    leave(terminal);
}

/// The program started by a shell, which finds it as `$0`.
fn in_shell(sandbox: &Sandbox, term: &str, line: &str) -> PtySession {
    let mut command = std::process::Command::new("sh");
    command.args(["-c", line, env!("CARGO_BIN_EXE_hunsu")]).current_dir(sandbox.path(""));
    command.env("HUNSU_HOME", sandbox.path("home")).env("TERM", term).env("NO_COLOR", "1");
    spawn_command(command, Some(60_000)).unwrap()
}

#[test]
fn redirected_results_hold_no_prompt() {
    let sandbox = Sandbox::new();
    let mut terminal = in_shell(&sandbox, "xterm", "exec $0 --json play nim > out");
    type_at_prompt(&mut terminal, "A 1\r");
    leave(terminal);
    let out = sandbox.read("out");
    assert_eq!(out.lines().flat_map(serde_json::from_str::<serde_json::Value>).count(), 2, "{out}");
    assert_eq!(out.lines().count(), 2);
}

#[test]
fn text_and_tables_fit_a_narrow_screen() {
    let sandbox = Sandbox::new();
    let lines = "help\ngames\nplay super-mastermind --secret rrrgg\nrrgby\nmoves\nrrrgg\nreview\nwhy\n\
                 match nim --players perfect,random,depth:2\nsolve mastermind\ntable wythoff\ntable kayles\n\
                 play nim\nwhy\nplay --players you,nobody\nsolve nim take=3\n";
    sandbox.write("lines", lines);
    let output = in_shell(&sandbox, "xterm", "stty cols 60 rows 24; $0 < lines").exp_eof().unwrap();
    assert!(output.contains("as second") && output.contains("best expected"), "{output}");
    // This terminal hands each byte over as a letter, so those that go on with one do not count.
    let width =
        |line: &str| line.chars().filter(|letter| !('\u{80}'..'\u{c0}').contains(letter)).count();
    let wide: Vec<&str> = output.lines().filter(|line| width(line.trim_end()) > 60).collect();
    assert!(wide.is_empty(), "{wide:#?}");
}

#[test]
fn a_second_ctrl_c_always_leaves() {
    let sandbox = Sandbox::new();
    for (term, line) in [("dumb", "exec $0"), ("xterm", "mkfifo f.yaml; exec $0 check nim f.yaml")]
    {
        let mut terminal = in_shell(&sandbox, term, line);
        terminal.exp_regex("hunsu>|No fault").unwrap();
        crate::matches::wait_until(|| {
            let _ = terminal.send_control('c');
            matches!(terminal.process().status(), Some(WaitStatus::Exited(_, 130)))
        });
    }
}
