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
