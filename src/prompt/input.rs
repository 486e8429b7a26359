//! Reading lines: with editing and history at a terminal, and plainly from a pipe.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;

use hunsu_rulesets::document::decode;
use hunsu_session::catalogue::shell;
use hunsu_session::failure::{Failure, Result};
use hunsu_session::words::Words;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, CompletionType, Config, Editor};

use super::complete::Completions;
use crate::app::App;
use crate::console::render;
use crate::host;
use crate::line::{LINE_LIMIT, too_long};

/// How many lines the history keeps.
const HISTORY_LINES: usize = 2000;

pub enum Typed {
    Line(String),
    Interrupt,
    End,
}

pub enum Input {
    Terminal { editor: Box<Editor<Completions, FileHistory>>, history: Option<PathBuf> },
    Pipe,
}

fn standard_input() -> PathBuf {
    Words::default().say(shell::StandardInput).into()
}

fn read_piped() -> Result<Typed> {
    let (mut bytes, mut input) = (Vec::new(), io::stdin().lock().take(LINE_LIMIT as u64 + 1));
    match host::blocking(|| input.read_until(b'\n', &mut bytes))
        .map_err(Failure::file(&standard_input()))?
    {
        0 => Ok(Typed::End),
        length if length > LINE_LIMIT => Err(Failure::File(
            standard_input(),
            io::Error::other(Words::default().reason(&too_long())),
        )),
        _ => Ok(Typed::Line(
            decode(&bytes, &standard_input())?.trim_end_matches(['\r', '\n']).into(),
        )),
    }
}

fn failed(cause: io::Error) -> Result<Typed> {
    match cause.kind() {
        io::ErrorKind::Interrupted => Ok(Typed::Interrupt),
        io::ErrorKind::UnexpectedEof => Ok(Typed::End),
        io::ErrorKind::InvalidData => Err(shell::NotText.into()),
        _ => Err(Failure::File(standard_input(), cause)),
    }
}

impl Input {
    pub fn open(app: &App) -> Input {
        if !io::stdin().is_terminal() {
            return Input::Pipe;
        }
        // The prompt and the echo belong on the terminal, wherever the results go.
        let config =
            Config::builder().behavior(Behavior::PreferTerm).completion_type(CompletionType::List);
        let editor = config
            .max_history_size(HISTORY_LINES)
            .and_then(|config| Editor::with_config(config.build()));
        let Ok(mut editor) = editor else { return Input::Pipe };
        // History is a convenience: a home that cannot hold it is no reason to complain.
        let home =
            app.session.context().host.home().filter(|home| std::fs::create_dir_all(home).is_ok());
        let history = home.map(|home| home.join("history"));
        if let Some(path) = &history {
            let _ = editor.load_history(path);
        }
        Input::Terminal { editor: Box::new(editor), history }
    }

    /// The next line. A secret is neither shown nor kept in the history.
    pub fn read(&mut self, label: &str, app: &App) -> Result<Typed> {
        let is_secret = app.session.awaited_secret().is_some();
        let Input::Terminal { editor, history } = self else {
            let typed = read_piped()?;
            // A piped line is shown as a terminal would have shown it.
            if let Typed::Line(line) = &typed {
                app.console.aside(&if is_secret {
                    label.trim_end().into()
                } else {
                    format!("{label}{line}")
                })?;
            }
            return Ok(typed);
        };
        if is_secret {
            return rpassword::prompt_password(render(label)).map(Typed::Line).or_else(failed);
        }
        editor.set_helper(Some(Completions::of(&app.session)));
        match editor.readline(&render(label)) {
            Ok(line) => {
                if let (Ok(true), Some(path)) = (editor.add_history_entry(&line), history) {
                    let _ = editor.append_history(path);
                }
                Ok(Typed::Line(line))
            }
            Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
            Err(ReadlineError::Io(cause)) => failed(cause),
            Err(_) => Ok(Typed::End),
        }
    }
}
