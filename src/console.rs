//! All output: results to standard output, and errors and progress to standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hunsu_engine::Progress;
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::Value;

use crate::failure::{Failure, Outcome};
use crate::view::{self, Say, style};

/// Work shorter than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Console {
    pub json: bool,
    /// Keep results for `expect` without printing them.
    pub quiet: bool,
    /// No `expect` can follow, so a large result is not worth keeping.
    pub forgetful: bool,
    /// The fields of the last result.
    pub last: Option<Value>,
    spinner: Arc<Mutex<Spinner>>,
}

#[derive(Default)]
struct Spinner {
    bar: Option<ProgressBar>,
    next_draw: Option<Instant>,
}

fn lock(spinner: &Mutex<Spinner>) -> MutexGuard<'_, Spinner> {
    spinner.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Console {
    /// Shows a result, and keeps it for `expect`.
    pub fn show(&mut self, report: &(impl Serialize + Say)) -> Outcome {
        let unwritable = |error: serde_json::Error| Failure::Output(error.into());
        if !self.quiet {
            self.print(&if self.json {
                serde_json::to_string(report).map_err(unwritable)?
            } else {
                report.say()
            })?;
        }
        if !self.forgetful {
            self.last = Some(serde_json::to_value(report).map_err(unwritable)?);
        }
        Ok(())
    }

    /// Shows a result that is all sentences; in JSON they are the field `text`.
    pub fn tell(&mut self, report: &impl Say) -> Outcome {
        self.show(&view::Prose::from(report.say()))
    }

    /// Prints text that accompanies results for people, and is no result itself.
    pub fn aside(&mut self, text: &str) -> Outcome {
        if self.json || self.quiet { Ok(()) } else { self.print(text) }
    }

    pub fn print(&self, text: &str) -> Outcome {
        self.clear_progress();
        let text = text.trim_end_matches('\n');
        if text.is_empty() {
            return Ok(());
        }
        let text = format!("{}\n", style::render(text));
        anstream::stdout().write_all(text.as_bytes()).map_err(Failure::Output)
    }

    pub fn warn(&self, text: &str) {
        self.clear_progress();
        // There is nowhere left to report a failure to write here.
        let _ = writeln!(anstream::stderr(), "{}", style::render(text.trim_end()));
    }

    pub fn complain(&self, failure: &Failure) {
        match failure {
            Failure::Shown(_) => self.clear_progress(),
            Failure::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {}
            Failure::Usage(help) if !help.use_stderr() => _ = self.print(&help.to_string()),
            failure => self.warn(&failure.say()),
        }
    }

    /// A listener that shows progress, if a person is watching and the work turns out long.
    pub fn progress(&self) -> Option<impl Fn(Progress) + Send + Sync + 'static> {
        let spinner = self.spinner.clone();
        lock(&spinner).next_draw = Some(Instant::now() + PATIENCE);
        io::stderr().is_terminal().then_some(move |progress: Progress| {
            let Ok(mut spinner) = spinner.try_lock() else { return };
            if spinner.next_draw.is_some_and(|due| Instant::now() >= due) {
                spinner.next_draw = Some(Instant::now() + REDRAW);
                let bar = spinner.bar.get_or_insert_with(ProgressBar::new_spinner);
                bar.set_message(progress.say());
                bar.tick();
            }
        })
    }

    pub fn clear_progress(&self) {
        if let Some(bar) = lock(&self.spinner).bar.take() {
            bar.finish_and_clear();
        }
    }
}
