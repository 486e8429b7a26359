//! Runs scripts and counts their expectations.

use std::path::{Path, PathBuf};

use hunsu_rulesets::document::read_text;
use serde_json::{Value, json};

use super::{Blocks, Expectation};
use crate::app::App;
use crate::console::Console;
use crate::desk::{Desk, Origin};
use crate::failure::{Failure, Mistake, Outcome, Status};
use crate::files::Disk;
use crate::prompt;
use crate::report::{Expected, ScriptFault, ScriptPlace, ScriptSummary};
use crate::request::{Request, Run};
use crate::view::{Say, style};

/// How many scripts may run one within another.
const NESTING_LIMIT: usize = 8;

/// Makes a failure the last result, so that `expect error` can see it.
pub fn keep_failure(failure: &Failure, console: &mut Console) {
    let mut fields = match (failure, console.last.take()) {
        (Failure::Shown(_), Some(shown @ Value::Object(_))) => shown,
        _ => json!({}),
    };
    fields["error"] = style::strip(&failure.say()).into();
    fields["status"] = (failure.status() as u8).into();
    console.last = Some(fields);
}

fn judge(expectation: &Expectation, console: &Console) -> Result<Expected, Mistake> {
    let last = console.last.as_ref().ok_or(Mistake::NoResult)?;
    let actual = expectation.actual(last);
    Ok(Expected {
        place: None,
        passed: actual.as_ref().is_some_and(|actual| expectation.holds(actual)),
        field: expectation.field.clone(),
        expected: expectation.wanted.clone(),
        fields: last.as_object().into_iter().flat_map(|fields| fields.keys().cloned()).collect(),
        actual,
    })
}

/// Shows a report without making it the result that the next `expect` sees.
fn interject(console: &mut Console, report: &(impl serde::Serialize + Say)) -> Outcome {
    let (last, quiet) = (console.last.take(), std::mem::take(&mut console.quiet));
    let shown = console.show(report);
    (console.last, console.quiet) = (last, quiet);
    shown
}

pub fn expect_at_prompt(expectation: &Expectation, console: &mut Console) -> Outcome {
    interject(console, &judge(expectation, console)?)
}

/// One script on its way.
struct Script<'a> {
    app: &'a mut App,
    name: String,
    summary: &'a mut ScriptSummary,
    /// A failure, which stands unless the next line expects it.
    failure: Option<Failure>,
}

impl Script<'_> {
    fn at(&self, line: usize, failure: Failure) -> Failure {
        Failure::At { file: self.name.clone(), line, failure: Box::new(failure) }
    }

    fn run(&mut self, text: &str) -> Outcome {
        // The whole script is read first, so that a loop left open stops it before any work is done.
        let mut open = Blocks::default();
        let mut blocks = Vec::new();
        let lines: Vec<&str> = text.lines().flat_map(|line| line.split('\r')).collect();
        for (number, line) in (1..).zip(&lines) {
            blocks.extend(
                open.feed(number, line).map_err(|mistake| self.at(number, mistake.into()))?,
            );
        }
        if open.is_open() {
            return Err(self.at(lines.len(), Mistake::OpenLoop.into()));
        }
        blocks
            .iter()
            .try_for_each(|block| block.each_line(&mut |number, line| self.line(number, line)))?;
        self.failure.take().map_or(Ok(()), Err)
    }

    fn line(&mut self, number: usize, line: Result<String, Mistake>) -> Outcome {
        let line = line.map_err(|mistake| self.at(number, mistake.into()))?;
        let text = prompt::grammar::uncommented(&line);
        if text.is_empty() || self.app.finished {
            return Ok(());
        }
        let expectation = match prompt::parse(text) {
            Ok(Some(Request::Expect(expectation))) => Some(expectation),
            _ => None,
        };
        if let Some(failure) = self
            .failure
            .take()
            .filter(|_| !expectation.as_ref().is_some_and(Expectation::is_of_error))
        {
            return Err(failure);
        }
        if let Some(expectation) = expectation {
            let judged = judge(&expectation, &self.app.desk.console)
                .map_err(|mistake| self.at(number, mistake.into()))?;
            *(if judged.passed { &mut self.summary.passed } else { &mut self.summary.failed }) += 1;
            let console = &mut self.app.desk.console;
            if !judged.passed || (console.json && !console.quiet) {
                interject(
                    console,
                    &Expected {
                        place: Some(ScriptPlace { file: self.name.clone(), line: number }),
                        ..judged
                    },
                )?;
            }
            return Ok(());
        }
        if self.app.question().is_none() {
            self.app.desk.console.aside(&style::faint(format!("> {text}")))?;
        }
        match self.app.line(text) {
            Err(failure) if ends_everything(&failure) => return Err(failure),
            Err(failure) => {
                keep_failure(&failure, &mut self.app.desk.console);
                self.failure = Some(self.at(number, failure));
            }
            Ok(()) => {}
        }
        Ok(())
    }
}

fn fault(failure: &Failure) -> ScriptFault {
    let place = match failure {
        Failure::At { file, line, .. } => Some(ScriptPlace { file: file.clone(), line: *line }),
        _ => None,
    };
    ScriptFault { place, error: failure.reason(), status: failure.status() as u8 }
}

fn ends_everything(failure: &Failure) -> bool {
    matches!(failure, Failure::Output(_)) || failure.status() == Status::Interrupted
}

/// The origin of a script's lines. A script can pass on no more trust than it has.
fn origin(outer: &Origin, file: &Path, trust: bool) -> Outcome<Origin> {
    if outer.scripts == NESTING_LIMIT {
        return Err(Mistake::NestedTooDeep(NESTING_LIMIT).into());
    }
    let trusted = !outer.untrusted && (trust || outer.scripts > 0);
    let folder = file.parent().map(Path::to_path_buf).unwrap_or_default();
    Ok(Origin { folder, untrusted: !trusted, scripts: outer.scripts + 1 })
}

/// Runs lines quietly as part of this session.
pub fn run_within(app: &mut App, file: &Path, text: &str, trust: bool) -> Outcome {
    let inner = origin(&app.desk.origin, file, trust)?;
    let outer = (
        std::mem::replace(&mut app.desk.origin, inner),
        std::mem::replace(&mut app.desk.console.quiet, true),
    );
    let summary = &mut ScriptSummary::default();
    let outcome =
        Script { app, name: file.display().to_string(), summary, failure: None }.run(text);
    (app.desk.origin, app.desk.console.quiet) = outer;
    outcome
}

/// Runs each script in a session of its own.
pub fn run(request: &Run, desk: &mut Desk) -> Outcome {
    let standard_input = [PathBuf::from("-")];
    let mut summary = ScriptSummary::default();
    let mut status = Status::Done;
    for script in if request.scripts.is_empty() { &standard_input[..] } else { &request.scripts } {
        let path = desk.path(script);
        let mut app =
            App::new(Desk::new(desk.options.clone(), origin(&desk.origin, &path, request.trust)?));
        app.desk.console.quiet = desk.console.quiet || request.quiet;
        if let Some(seed) = desk.seed {
            app.desk.reseed(seed);
        }
        let (name, text) = match script == &standard_input[0] {
            true => (prompt::STANDARD_INPUT.into(), prompt::read_all_piped()),
            false => (path.display().to_string(), read_text(&Disk, &path).map_err(Failure::from)),
        };
        summary.scripts += 1;
        match text.and_then(|text| {
            Script { app: &mut app, name, summary: &mut summary, failure: None }.run(&text)
        }) {
            Ok(()) => {}
            Err(failure) if ends_everything(&failure) => return Err(failure),
            Err(failure) => {
                summary.stopped += 1;
                status = status.max(failure.status());
                desk.console.complain(&failure);
                if desk.console.json {
                    desk.console.show(&fault(&failure))?;
                }
            }
        }
    }
    desk.console.show(&summary)?;
    match status.max(if summary.failed > 0 { Status::Failed } else { Status::Done }) {
        Status::Done => Ok(()),
        status => Err(Failure::Shown(status)),
    }
}
