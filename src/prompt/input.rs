//! Reading lines: with editing and history at a terminal, and plainly from a pipe.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use hunsu_rulesets::document::{decode, read_from};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::complete::Completions;
use super::grammar::LINE_LIMIT;
use crate::app::App;
use crate::failure::{Failure, Mistake, Outcome};
use crate::files;
use crate::view::style;

pub const STANDARD_INPUT: &str = "standard input";

static WAITING_ON_PIPE: AtomicBool = AtomicBool::new(false);

/// Whether the program is blocked on a read that Ctrl-C cannot break.
pub fn is_waiting_on_pipe() -> bool {
    WAITING_ON_PIPE.load(Ordering::Relaxed)
}

pub enum Typed {
    Line(String),
    Interrupt,
    End,
}

pub enum Input {
    Terminal { editor: Box<Editor<Completions, FileHistory>>, history: Option<PathBuf> },
    Pipe,
}

fn waiting<T>(read: impl FnOnce() -> T) -> T {
    WAITING_ON_PIPE.store(true, Ordering::Relaxed);
    let read = read();
    WAITING_ON_PIPE.store(false, Ordering::Relaxed);
    read
}

/// All of standard input.
pub fn read_all_piped() -> Outcome<String> {
    Ok(waiting(|| read_from(Ok(io::stdin()), Path::new(STANDARD_INPUT)))?)
}

/// The next line of standard input, or `None` at its end.
fn read_piped_line() -> Outcome<Option<String>> {
    let name = Path::new(STANDARD_INPUT);
    let mut bytes = Vec::new();
    let read =
        waiting(|| io::stdin().lock().take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut bytes));
    match read.map_err(Failure::file(name))? {
        0 => Ok(None),
        length if length > LINE_LIMIT => {
            Err(Failure::file(name)(io::Error::other(Mistake::LineTooLong(LINE_LIMIT))))
        }
        _ => Ok(Some(decode(&bytes, name)?.trim_end_matches(['\r', '\n']).into())),
    }
}

impl Input {
    pub fn open() -> Input {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .max_history_size(2000)
            .map(|builder| builder.build());
        match config.and_then(Editor::with_config) {
            Ok(mut editor) if io::stdin().is_terminal() => {
                // History is a convenience: a home that cannot hold it is no reason to complain.
                let home = files::home().filter(|home| std::fs::create_dir_all(home).is_ok());
                let history = home.map(|home| home.join("history"));
                let _ = history.as_ref().map(|path| editor.load_history(path));
                Input::Terminal { editor: Box::new(editor), history }
            }
            _ => Input::Pipe,
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Input::Terminal { .. })
    }

    pub fn read(&mut self, label: &str, app: &mut App) -> Outcome<Typed> {
        let Input::Terminal { editor, history } = self else {
            return echoed(app, |line| format!("{label}{line}"));
        };
        editor.set_helper(Some(Completions::of(app)));
        match editor.readline(&style::render(label)) {
            Ok(line) => {
                if editor.add_history_entry(&line).unwrap_or(false) {
                    let _ = history.as_ref().map(|path| editor.append_history(path));
                }
                Ok(Typed::Line(line))
            }
            Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
            Err(ReadlineError::Io(cause)) => failed(cause),
            Err(_) => Ok(Typed::End),
        }
    }

    /// Reads a line that is neither shown nor kept in the history.
    pub fn read_unseen(&mut self, label: &str, app: &mut App) -> Outcome<Typed> {
        match self {
            Input::Pipe => echoed(app, |_| label.trim_end().into()),
            Input::Terminal { .. } => {
                rpassword::prompt_password(style::render(label)).map(Typed::Line).or_else(failed)
            }
        }
    }
}

fn failed(cause: io::Error) -> Outcome<Typed> {
    match cause.kind() {
        io::ErrorKind::Interrupted => Ok(Typed::Interrupt),
        io::ErrorKind::UnexpectedEof => Ok(Typed::End),
        io::ErrorKind::InvalidData => {
            Err(hunsu_rulesets::problem::DocumentProblem::Encoding { path: STANDARD_INPUT.into() }
                .into())
        }
        _ => Err(Failure::file(Path::new(STANDARD_INPUT))(cause)),
    }
}

/// A piped line, shown as a terminal would have shown it.
fn echoed(app: &mut App, shown: impl Fn(&str) -> String) -> Outcome<Typed> {
    let Some(line) = read_piped_line()? else { return Ok(Typed::End) };
    app.desk.console.aside(&shown(&line))?;
    Ok(Typed::Line(line))
}
