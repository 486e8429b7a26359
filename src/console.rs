//! All output: results to standard output, and errors and warnings to standard error.

use std::io::{self, BufWriter, Write};

use anstyle::{Ansi256Color, AnsiColor, Style};
use hunsu_engine::Watcher;
use hunsu_session::catalogue::style::{self, Look};
use hunsu_session::failure::{Failure, Result, Status};
use hunsu_session::report::{Report, Role};
use hunsu_session::words::{Say, Words};
use serde::Serialize;

use crate::host::clear_progress;

/// JSON is written in blocks of this size, with a look at the limits before each but the last.
const BLOCK: usize = 1 << 20;

/// The form of results.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Text,
    Json,
    Csv,
}

#[derive(Clone, Copy)]
pub struct Console {
    pub form: Form,
    /// Results are not printed.
    pub quiet: bool,
}

fn output_failure(cause: io::Error) -> Failure {
    cause.downcast::<hunsu_engine::Error>().map_or_else(Failure::Output, Failure::Engine)
}

/// Safe text, with escape codes for its emphasis.
pub fn render(text: &str) -> String {
    style::render(text, |look| match look {
        Look::Plain => anstyle::Reset.to_string(),
        Look::Bold => Style::new().bold().to_string(),
        Look::Faint => Style::new().dimmed().to_string(),
        Look::Good => AnsiColor::Green.on_default().bold().to_string(),
        Look::Bad => AnsiColor::Red.on_default().bold().to_string(),
        Look::Colour(number) => Ansi256Color(number).on_default().bold().to_string(),
    })
}

/// JSON in which no text can act on a terminal.
struct SafeJson;

impl serde_json::ser::Formatter for SafeJson {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        out.write_all(style::strip(text).as_bytes())
    }
}

/// A stream whose long output stops at a limit or at Ctrl-C.
struct Watched<'a, W>(W, &'a Watcher);

impl<W: Write> Write for Watched<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > BLOCK / 2 {
            self.1.check().map_err(io::Error::other)?;
        }
        self.0.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn write_json(out: impl Write, value: &impl Serialize, watcher: &Watcher) -> Result {
    clear_progress();
    let mut out = BufWriter::with_capacity(BLOCK, Watched(out, watcher));
    let written = value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, SafeJson));
    let done = written.map_err(io::Error::from).and_then(|()| out.flush());
    // Even a line that was cut short is ended, so that the next stands by itself.
    let Watched(mut out, _) = out.into_parts().0;
    done.and(writeln!(out)).map_err(output_failure)
}

/// Prints text exactly as long as its lines are.
pub fn print(text: &str) -> Result {
    clear_progress();
    match text.trim_end_matches('\n') {
        "" => Ok(()),
        text => anstream::stdout()
            .write_all(format!("{}\n", render(text)).as_bytes())
            .map_err(output_failure),
    }
}

impl Console {
    pub fn new() -> Console {
        Console { form: Form::Text, quiet: false }
    }

    /// The words for standard output, at the width that its screen has now.
    pub fn words(&self) -> Words {
        let size = terminal_size::terminal_size_of(io::stdout());
        Words { columns: size.map(|(width, _)| width.0.into()) }
    }

    /// Prints a result, unless results are kept quiet.
    pub fn show(&self, result: &impl Say, json: &impl Serialize) -> Result {
        match self.form {
            _ if self.quiet => Ok(()),
            Form::Json => write_json(io::stdout(), json, &Watcher::default()),
            _ => self.aside(result),
        }
    }

    /// Prints what goes with results for a person.
    pub fn aside(&self, text: &impl Say) -> Result {
        if self.quiet || self.form != Form::Text {
            return Ok(());
        }
        let words = self.words();
        print(&words.fitted(&text.say(&words)))
    }

    pub fn report(&self, report: &Report, watcher: &Watcher) -> Result {
        let json = || Words::default().json(report);
        match (report.role(), report) {
            (Role::Warning, _) => self.warn(report, json),
            (Role::Aside, _) => self.aside(report)?,
            (Role::Result, _) if self.quiet => {}
            (Role::Result, Report::MatchReport(report)) if self.form == Form::Csv => {
                print(&report.csv())?
            }
            (Role::Result, _) if self.form == Form::Json => {
                write_json(io::stdout(), &json(), watcher)?
            }
            (Role::Result, _) => self.aside(report)?,
        }
        Ok(())
    }

    fn warn<J: Serialize>(&self, text: &impl Say, json: impl FnOnce() -> J) {
        clear_progress();
        // There is nowhere left to report a failure to write here.
        if self.form == Form::Json {
            let _ = write_json(io::stderr(), &json(), &Watcher::default());
            return;
        }
        let size = terminal_size::terminal_size_of(io::stderr());
        let words = Words { columns: size.map(|(width, _)| width.0.into()) };
        let _ = writeln!(anstream::stderr(), "{}", render(&words.fitted(&text.say(&words))));
    }

    /// Says what went wrong, and gives the exit status for it.
    pub fn complain(&self, failure: &Failure) -> Status {
        match failure {
            Failure::Reported(_) => clear_progress(),
            Failure::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                return Status::Done;
            }
            _ => self.warn(failure, || Words::default().failure_json(failure)),
        }
        failure.status()
    }
}
