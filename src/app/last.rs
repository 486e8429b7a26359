//! The last result, which `expect` looks at.

use std::io::{self, Write};

use hunsu_engine::Watcher;
use hunsu_session::catalogue::{shell, style};
use hunsu_session::failure::{Failure, Result};
use hunsu_session::report::{Report, Role};
use hunsu_session::words::{Say, Words};
use serde_json::{Value, json};

use crate::console::{Console, write_json};

/// About how many bytes a value takes in memory for each byte of its JSON, if it is all small numbers.
const MEMORY_PER_BYTE: u64 = 40;

pub enum Last {
    None,
    /// A report is turned into fields only when they are asked for, since it may be large.
    Report(Report),
    Fields(Value),
}

/// Counts what is written to it.
struct Length(u64);

impl Write for Length {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Last {
    /// Prints a report, and keeps it if it is a result.
    pub fn show(&mut self, report: Report, console: &Console, watcher: &Watcher) -> Result {
        console.report(&report, watcher)?;
        if report.role() == Role::Result {
            *self = Last::Report(report);
        }
        Ok(())
    }

    /// Makes a failure the last result. One that has been reported keeps the fields of its report.
    pub fn fail(&mut self, failure: &Failure) {
        let words = Words::default();
        let mut fields = match failure {
            Failure::Reported(_) => self.fields(&Watcher::default()).cloned().unwrap_or_default(),
            _ => json!({ "cause": failure.complaint() }),
        };
        fields["error"] = style::strip(&failure.say(&words)).into();
        fields["status"] = (failure.status() as u8).into();
        *self = Last::Fields(fields);
    }

    pub fn fields(&mut self, watcher: &Watcher) -> Result<&Value> {
        if let Last::Report(report) = self {
            let (json, mut length) = (Words::default().json(report), Length(0));
            write_json(&mut length, &json, watcher)?;
            watcher.fits(length.0 * MEMORY_PER_BYTE)?;
            let fields = json!(json);
            drop(json);
            *self = Last::Fields(fields);
        }
        match self {
            Last::Fields(fields) => Ok(fields),
            _ => Err(shell::NoResult.into()),
        }
    }
}
