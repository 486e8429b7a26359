//! Runs scripts and counts their expectations.

use std::path::{Path, PathBuf};

use hunsu_rulesets::document::read_from;
use hunsu_session::catalogue::style::{bad, faint, good};
use hunsu_session::catalogue::{Count, List, shell};
use hunsu_session::failure::{Failure, Result, Status};
use hunsu_session::request::Options;
use hunsu_session::request::text::{numbered_lines, uncommented};
use hunsu_session::words::Words;
use serde_json::json;

use super::last::Last;
use super::{App, ends_everything, reported};
use crate::console::{Console, Form};
use crate::host;
use crate::line::{self, Command, Run};
use crate::script::{Blocks, Expectation};

/// How many scripts may run one within another.
const NESTING_LIMIT: usize = 8;
/// The most letters of a field that a failed expectation shows.
const SHOWN_LETTERS: usize = 400;

/// One script on its way.
struct Script<'a> {
    app: App,
    name: &'a Path,
    /// The expectations that have passed and failed.
    counts: &'a mut [u64; 2],
    /// A failure, which stands unless the next line expects it.
    failure: Option<Failure>,
}

impl App {
    /// Compares the last result, and says whether it is as expected. In a script only a miss is news.
    pub(super) fn expect(
        &mut self,
        expectation: &Expectation,
        place: Option<(&Path, usize)>,
    ) -> Result<bool> {
        let fields = self.last.fields(&self.session.context().watcher())?;
        let (actual, words) = (expectation.actual(fields), Words::default());
        let passed = actual.as_ref().is_some_and(|actual| expectation.holds(actual));
        let Expectation { field, wanted: expected, .. } = expectation;
        let mut text = match &actual {
            _ if passed => words.say(shell::AsExpected),
            Some(actual) => {
                let actual: String = actual.to_string().chars().take(SHOWN_LETTERS).collect();
                words.say(shell::NotAsExpected { field, expected, actual })
            }
            None if field == "error" => words.say(shell::NoError),
            None => {
                let fields =
                    List::plain(fields.as_object().into_iter().flat_map(|fields| fields.keys()));
                words.say(shell::NoField { field, fields })
            }
        };
        let mut json = json!({});
        if let Some((file, line)) = place {
            if passed && (self.console.quiet || self.console.form != Form::Json) {
                return Ok(true);
            }
            text = format!("{}:{line}: {text}", file.display());
            json = json!({ "file": file.to_string_lossy(), "line": line });
        }
        (json["passed"], json["field"]) = (json!(passed), json!(field));
        (json["expected"], json["actual"]) = (json!(expected), json!(actual));
        Console { quiet: false, ..self.console }.show(&text, &json)?;
        Ok(passed)
    }

    /// Runs each script in a session of its own.
    pub(super) fn run(&mut self, run: &Run, options: Options) -> Result {
        if self.scripts == NESTING_LIMIT {
            return Err(shell::NestedTooDeep { limit: NESTING_LIMIT }.into());
        }
        let (context, words) = (self.session.context().with(options), Words::default());
        let standard_input = [PathBuf::from("-")];
        let scripts = if run.scripts.is_empty() { &standard_input[..] } else { &run.scripts };
        let (mut counts, mut stopped, mut status) = ([0; 2], 0u64, Status::Done);
        for script in scripts {
            let mut name = context.path(script);
            let console = Console { quiet: self.console.quiet || run.quiet, ..self.console };
            let app = App {
                scripts: self.scripts + 1,
                ..App::new(context.within_file(&name, run.trust), console)
            };
            let text = if *script == standard_input[0] {
                name = words.say(shell::StandardInput).into();
                host::blocking(|| read_from(Ok(std::io::stdin()), &name)).map_err(Failure::from)
            } else {
                context.read(&name)
            };
            match text.and_then(|text| {
                Script { app, name: &name, counts: &mut counts, failure: None }.run(&text)
            }) {
                Ok(()) => {}
                Err(failure) if ends_everything(&failure) => return Err(failure),
                Err(failure) => {
                    stopped += 1;
                    status = status.max(self.console.complain(&failure));
                    self.console.show(&String::new(), &words.failure_json(&failure))?;
                }
            }
        }
        let ([passed, failed], scripts) = (counts, scripts.len());
        let text = words.say(shell::Summary { scripts, passed: Count(passed), failed, stopped });
        let json =
            json!({ "scripts": scripts, "passed": passed, "failed": failed, "stopped": stopped });
        self.console.show(&if failed + stopped == 0 { good(text) } else { bad(text) }, &json)?;
        self.last = Last::Fields(json);
        reported(status.max(if failed > 0 { Status::Failed } else { Status::Done }))
    }
}

impl Script<'_> {
    fn run(mut self, text: &str) -> Result {
        // The whole script is read first, so that a loop left open stops it before any work is done.
        let (mut open, mut blocks) = (Blocks::default(), Vec::new());
        for (number, line) in numbered_lines(text) {
            blocks
                .extend(open.feed(number, line).map_err(|failure| failure.at(self.name, number))?);
        }
        if open.is_open() {
            return Err(Failure::from(shell::OpenLoop).at(self.name, numbered_lines(text).count()));
        }
        let watcher = self.app.session.context().host.watcher();
        for block in blocks {
            block.each_line(&watcher, &mut |number, line| self.line(number, line))?;
        }
        self.failure.map_or(Ok(()), Err)
    }

    fn line(&mut self, number: usize, line: Result<String>) -> Result {
        let placed = |failure: Failure| {
            if ends_everything(&failure) { failure } else { failure.at(self.name, number) }
        };
        let line = line.map_err(placed)?;
        let text = uncommented(&line);
        if text.is_empty() || self.app.finished {
            return Ok(());
        }
        let parsed = line::parse(text);
        let expects_error =
            matches!(&parsed.command, Ok(Command::Expect(wanted)) if wanted.is_of_error());
        if let Some(failure) = self.failure.take().filter(|_| !expects_error) {
            return Err(failure);
        }
        if let Ok(Command::Expect(expectation)) = &parsed.command {
            let passed = self.app.expect(expectation, Some((self.name, number))).map_err(placed)?;
            self.counts[usize::from(!passed)] += 1;
            return Ok(());
        }
        if self.app.question().is_none() {
            self.app.console.aside(&faint(format!("> {text}")))?;
        }
        match self.app.parsed_line(text, parsed) {
            Err(failure) if ends_everything(&failure) => return Err(failure),
            Err(failure) => {
                self.app.last.fail(&failure);
                self.failure = Some(placed(failure));
            }
            Ok(()) => {}
        }
        Ok(())
    }
}
