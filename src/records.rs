//! A guesser's results: one file, one JSON object a line, only ever appended to.
//!
//! Each record goes out in a single write that starts with a line break. So two prompts do not mix
//! their records, and a record cut short cannot spoil the next.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use hunsu_rulesets::document::decode;
use hunsu_rulesets::load::Loaded;
use serde::{Deserialize, Serialize};

use crate::desk::Desk;
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::report::{RecordSummary, Records};

const FORMAT: u32 = 1;

/// The rules that records are filed under, and what to call them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Subject {
    game: String,
    rules: String,
}

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    time: String,
    /// Tells rounds apart, so that a saved one counts once however often it is finished.
    round: u64,
    #[serde(flatten)]
    subject: Subject,
    guesses: u32,
    found: bool,
    hints: u32,
}

impl Subject {
    pub fn of(loaded: &Loaded) -> Subject {
        let words: Vec<&str> = [&loaded.name]
            .into_iter()
            .chain(&loaded.reference.overrides)
            .map(String::as_str)
            .collect();
        Subject { game: words.join(" "), rules: loaded.identity.clone() }
    }
}

fn path() -> Option<PathBuf> {
    files::home().map(|home| home.join("records.jsonl"))
}

pub fn append(subject: &Subject, round: u64, guesses: u32, found: bool, hints: u32) -> Outcome {
    let Some(path) = path() else { return Ok(()) };
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let record =
        Record { format: FORMAT, time, round, subject: subject.clone(), guesses, found, hints };
    let write = || {
        fs::create_dir_all(files::folder_of(&path))?;
        let mut file = OpenOptions::new().append(true).create(true).open(&path)?;
        file.write_all(format!("\n{}", serde_json::to_string(&record)?).as_bytes())?;
        file.sync_data()
    };
    write().map_err(Failure::file(&path))
}

/// Shows the records of these rules, or of all.
pub fn show(loaded: Option<&Loaded>, desk: &mut Desk) -> Outcome {
    let path = path().unwrap_or_default();
    let lines = match File::open(&path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        file => file.and_then(|file| BufReader::new(file).split(b'\n').collect()),
    };
    let mut by_rules: BTreeMap<String, Vec<Record>> = BTreeMap::new();
    let (mut rounds, mut unreadable) = (HashSet::new(), 0);
    for line in
        lines.map_err(Failure::file(&path))?.iter().filter(|line| !line.trim_ascii().is_empty())
    {
        match decode(line, &path).ok().and_then(|line| serde_json::from_str::<Record>(&line).ok()) {
            Some(record) if !rounds.insert(record.round) => {}
            Some(record) if record.format == FORMAT => {
                by_rules.entry(record.subject.rules.clone()).or_default().push(record)
            }
            _ => unreadable += 1,
        }
    }
    by_rules.retain(|rules, _| loaded.is_none_or(|loaded| loaded.identity == *rules));
    desk.console.show(&Records {
        records: by_rules.values().map(|records| summary(records)).collect(),
        unreadable,
    })
}

fn summary(records: &[Record]) -> RecordSummary {
    let mut distribution = BTreeMap::new();
    for record in records.iter().filter(|record| record.found) {
        *distribution.entry(record.guesses).or_default() += 1;
    }
    let found: u64 = distribution.values().sum();
    let guesses: u64 =
        distribution.iter().map(|(&guesses, count)| u64::from(guesses) * count).sum();
    RecordSummary {
        game: records.last().map(|record| record.subject.game.clone()).unwrap_or_default(),
        games: records.len() as u64,
        found,
        with_hints: records.iter().filter(|record| record.hints > 0).count() as u64,
        best: distribution.keys().next().copied(),
        average: (found > 0).then(|| guesses as f64 / found as f64),
        distribution,
    }
}
