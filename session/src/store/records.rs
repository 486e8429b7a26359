//! A guesser's results: one file, one JSON object a line, only ever appended to.
//!
//! Each record goes out in a single write that starts with a line break. So two prompts do not mix
//! their records, and a record cut short cannot spoil the next.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use hunsu_rulesets::document::decode;
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::Subject;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::report::{RecordSummary, Records};

const FORMAT: u32 = 1;
const RECORDS: &str = "records.jsonl";
/// Lists the saves that have been played on from.
const USED_SAVES: &str = "used-saves";

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    time: String,
    round: u64,
    #[serde(flatten)]
    subject: Subject,
    guesses: u32,
    found: bool,
    hints: u32,
}

/// What a round in progress has to enter in the records.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Entry {
    /// The round is already in the records, or has lost its right to be.
    pub unrecorded: bool,
    /// Tells rounds apart, so that a saved one counts once however often it is finished.
    round: u64,
    pub hints: u32,
    /// How many saves of the round have been played on from.
    #[serde(default)]
    saves: u32,
    /// A file holds the round as it stands.
    #[serde(skip)]
    saved: bool,
}

impl Entry {
    pub fn new(unrecorded: bool, context: &Context) -> Entry {
        let unrecorded = unrecorded || context.origin.scripted;
        // A script may read the number as a float, which holds 53 bits.
        Entry { unrecorded, round: context.host.chance().next_u64() >> 11, ..Entry::default() }
    }

    pub fn mark_saved(&mut self) {
        self.saved = !self.unrecorded;
    }

    /// Notes that the guesser learns more than the last save holds. Only the first to do so from a
    /// save can have a fair result.
    pub fn go_past_save(&mut self, context: &Context) {
        let Some(home) = context.host.home().filter(|_| self.saved) else { return };
        let (path, save) = (home.join(USED_SAVES), format!("{} {}", self.round, self.saves));
        let mut is_used = false;
        let noted = each_line(&path, context, |line| is_used |= line.trim() == save)
            .and_then(|()| context.host.append(&path, format!("\n{save}").as_bytes()));
        self.unrecorded |= is_used || noted.is_err();
        (self.saves, self.saved) = (self.saves + 1, false);
    }

    /// Records the finished round, if it counts.
    pub fn close(
        &mut self,
        subject: &Subject,
        guesses: u32,
        found: bool,
        context: &Context,
    ) -> Result {
        let counts = !std::mem::replace(&mut self.unrecorded, true) && !context.origin.scripted;
        let Some(home) = context.host.home().filter(|_| counts) else { return Ok(()) };
        let time = humantime::format_rfc3339_seconds(context.host.now()).to_string();
        let (round, hints, subject) = (self.round, self.hints, subject.clone());
        let record = Record { format: FORMAT, time, round, subject, guesses, found, hints };
        let (path, line) = (home.join(RECORDS), format!("\n{}", serde_json::json!(record)));
        context.host.append(&path, line.as_bytes()).map_err(Failure::file(&path))
    }
}

/// Visits the lines that are not blank. One that is not text is passed as empty.
fn each_line(path: &Path, context: &Context, mut visit: impl FnMut(&str)) -> io::Result<()> {
    let file = match context.library.files.open(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(()),
        file => file?,
    };
    for line in BufReader::new(file).split(b'\n') {
        let line = line?;
        if !line.trim_ascii().is_empty() {
            visit(&decode(&line, path).unwrap_or_default());
        }
    }
    Ok(())
}

/// The records under the rules with this identity, or under all.
pub fn read(rules: Option<&str>, context: &Context) -> Result<Records> {
    let mut summaries: BTreeMap<String, RecordSummary> = BTreeMap::new();
    let (mut rounds, mut unreadable) = (HashSet::new(), 0);
    let path = context.host.home().map(|home| home.join(RECORDS)).unwrap_or_default();
    let read_line = |line: &str| match serde_json::from_str::<Record>(line) {
        Ok(record) if !rounds.insert(record.round) => {}
        Ok(record) if record.format != FORMAT => unreadable += 1,
        Ok(record) if rules.is_some_and(|rules| rules != record.subject.rules) => {}
        Ok(record) => add(summaries.entry(record.subject.rules.clone()).or_default(), record),
        Err(_) => unreadable += 1,
    };
    each_line(&path, context, read_line).map_err(Failure::file(&path))?;
    Ok(Records { records: summaries.into_values().collect(), unreadable })
}

fn add(summary: &mut RecordSummary, record: Record) {
    summary.game = record.subject.game;
    summary.games += 1;
    summary.with_hints += u64::from(record.hints > 0);
    if record.found {
        summary.found += 1;
        *summary.distribution.entry(record.guesses).or_default() += 1;
        let guesses =
            summary.distribution.iter().map(|(&guesses, count)| u64::from(guesses) * count);
        summary.average = Some(guesses.sum::<u64>() as f64 / summary.found as f64);
        summary.best = summary.distribution.keys().next().copied();
    }
}
