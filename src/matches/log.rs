//! A match log: a header line, then one JSON object for each game, in order.

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use hunsu_engine::Seat;
use hunsu_rulesets::document::decode;
use hunsu_rulesets::load::{Loaded, Reference};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::tally::Tally;
use super::{Fixture, Played, Transcript};
use crate::commands::save::load_line;
use crate::failure::{Failure, Mistake, Outcome};
use crate::files::folder_of;
use crate::prompt::quote;
use crate::report::matches::Reason;
use crate::request::Match;

const FORMAT: u32 = 1;
/// How every log begins.
const OPENING: &[u8] = b"{\"hunsu_log\":";
/// Far more than any game takes, and little enough to hold when the file is no log at all.
const LINE_LIMIT: u64 = 1 << 28;

#[derive(Serialize, Deserialize)]
pub struct Header {
    hunsu_log: u32,
    game: String,
    overrides: Vec<String>,
    rules: String,
    players: Vec<String>,
    seed: u64,
    /// Whatever else decides the games.
    settings: serde_json::Value,
}

#[derive(Serialize, Deserialize)]
struct Entry<T> {
    game: u64,
    /// The players in the first and second seat, by their places in the header from 0.
    seats: [usize; 2],
    /// 0 for the first seat, 1 for the second.
    winner: Option<usize>,
    reason: Reason,
    length: u32,
    #[serde(default, skip_serializing_if = "is_open_game")]
    guesses: [Option<u32>; 2],
    #[serde(default, skip_serializing_if = "String::is_empty")]
    said: String,
    #[serde(flatten)]
    transcript: T,
}

fn is_open_game(guesses: &[Option<u32>; 2]) -> bool {
    *guesses == [None; 2]
}

impl Header {
    pub fn new(
        loaded: &Loaded,
        request: &Match,
        setups: Vec<String>,
        seed: u64,
        path: &Path,
    ) -> Header {
        let Reference { game, overrides, .. } = loaded.rebased(folder_of(path));
        Header {
            hunsu_log: FORMAT,
            game,
            overrides,
            rules: loaded.identity.clone(),
            players: request.players.0.iter().map(|named| named.name.clone()).collect(),
            seed,
            settings: json!({
                "fixed_seats": request.fixed_seats,
                "random_start": request.random_start,
                "max_moves": request.max_moves,
                "setups": setups,
            }),
        }
    }
}

/// Reads whole lines. A last line with no end was cut short by a kill, and does not count.
struct Reader<'a> {
    file: BufReader<&'a File>,
    path: &'a Path,
    line: u64,
    /// The header and the games read so far.
    objects: u64,
    /// The bytes in the lines read so far.
    length: u64,
    rest: Vec<u8>,
}

impl<'a> Reader<'a> {
    fn new(file: &'a File, path: &'a Path) -> Self {
        Reader {
            file: BufReader::new(file),
            path,
            line: 0,
            objects: 0,
            length: 0,
            rest: Vec::new(),
        }
    }

    fn damaged(&self) -> Failure {
        Mistake::BadLog { path: self.path.into(), line: self.line }.into()
    }

    fn next<T: DeserializeOwned>(&mut self) -> Outcome<Option<T>> {
        loop {
            self.rest.clear();
            self.line += 1;
            let mut line = self.file.by_ref().take(LINE_LIMIT);
            line.read_until(b'\n', &mut self.rest).map_err(Failure::file(self.path))?;
            if line.limit() == 0 {
                return Err(self.damaged());
            }
            if !self.rest.ends_with(b"\n") {
                return Ok(None);
            }
            self.length += self.rest.len() as u64;
            let text = decode(&self.rest, self.path)?;
            if !text.trim().is_empty() {
                self.objects += 1;
                return serde_json::from_str(&text).map(Some).map_err(|_| self.damaged());
            }
        }
    }

    fn header(&mut self) -> Outcome<Option<Header>> {
        match self.next::<serde_json::Value>()? {
            // Only the start of a header of ours is safe to write over.
            None if self.rest.iter().zip(OPENING).all(|(byte, ours)| byte == ours) => Ok(None),
            Some(header) if header["hunsu_log"].as_u64() > Some(FORMAT.into()) => {
                Err(Mistake::NewerFormat(self.path.into()).into())
            }
            header => header
                .and_then(|header| serde_json::from_value(header).ok())
                .map(Some)
                .ok_or_else(|| self.damaged()),
        }
    }
}

pub struct Log {
    file: File,
    path: PathBuf,
    pub seed: u64,
}

impl Log {
    /// Opens a log for a match, and counts the games that it already holds, up to `games`.
    /// Unless the user chose a seed, the log's own is taken.
    pub fn open(
        path: &Path,
        header: Header,
        seed_chosen: bool,
        games: u64,
        tally: &mut Tally,
    ) -> Outcome<Log> {
        let file = OpenOptions::new()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
            .map_err(Failure::file(path))?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(Mistake::LogInUse(path.into()).into());
        }
        let is_file = file.metadata().map_err(Failure::file(path))?.is_file();
        let mut reader = Reader::new(&file, path);
        let earlier = if is_file { reader.header()? } else { None };
        if let Some(earlier) = &earlier {
            let differences = [
                ("rules", earlier.rules != header.rules),
                ("players", earlier.players != header.players),
                ("seed", seed_chosen && earlier.seed != header.seed),
                ("settings", earlier.settings != header.settings),
            ];
            if let Some(&(differs, _)) = differences.iter().find(|(_, differs)| *differs) {
                return Err(Mistake::OtherMatch { path: path.into(), differs }.into());
            }
            while let Some(entry) = reader.next::<Entry<()>>()? {
                let Entry { game, seats, winner, reason, length, guesses, said, .. } = entry;
                if game != reader.objects - 1
                    || seats.iter().any(|&player| player >= header.players.len())
                    || guesses
                        .iter()
                        .flatten()
                        .any(|&guesses| guesses > super::deduction::GUESS_LIMIT)
                {
                    return Err(reader.damaged());
                }
                if game <= games {
                    tally.add(
                        seats,
                        &Played {
                            winner: winner.map(Seat::after),
                            reason,
                            length,
                            guesses,
                            said,
                            transcript: None,
                        },
                    );
                }
            }
        }
        if is_file {
            file.set_len(reader.length).map_err(Failure::file(path))?;
        }
        let mut log = Log {
            file,
            path: path.into(),
            seed: earlier.as_ref().map_or(header.seed, |earlier| earlier.seed),
        };
        if earlier.is_none() {
            log.write(&header)?;
        }
        Ok(log)
    }

    fn write(&mut self, line: &impl Serialize) -> Outcome {
        let line = serde_json::to_string(line).map_err(std::io::Error::from);
        line.and_then(|line| self.file.write_all((line + "\n").as_bytes()))
            .map_err(Failure::file(&self.path))
    }

    pub fn append(&mut self, fixture: Fixture, played: &Played) -> Outcome {
        self.write(&Entry {
            game: fixture.number + 1,
            seats: fixture.players,
            winner: played.winner.map(Seat::index),
            reason: played.reason,
            length: played.length,
            guesses: played.guesses,
            said: played.said.clone(),
            transcript: &played.transcript,
        })
    }
}

/// The prompt lines that play a logged game again, between two people.
pub fn replay_script(path: &Path, number: u64) -> Outcome<String> {
    let file = File::open(path).map_err(Failure::file(path))?;
    let mut reader = Reader::new(&file, path);
    let Header { game, overrides, .. } = reader.header()?.ok_or_else(|| reader.damaged())?;
    let transcript = loop {
        match reader.next::<Entry<Transcript>>()? {
            Some(entry) if entry.game == number => break entry.transcript,
            Some(_) => {}
            None => return Err(Mistake::NoSuchGame { number, count: reader.objects - 1 }.into()),
        }
    };
    let line = |verb: &'static str| move |text: &String| format!("{verb} {}", quote(text));
    let Transcript { start, opening, moves, boards } = transcript;
    let mut lines = vec![load_line(&Reference { game, overrides, ..Reference::default() })];
    lines.extend(start.iter().map(line("position")).chain(opening.iter().map(line("move"))));
    lines.push(format!("play --players you,you{}", if boards.len() == 2 { " --duel" } else { "" }));
    lines.extend(moves.iter().map(line("move")));
    lines.extend(boards.iter().rev().map(|(secret, _)| secret).map(line("secret")));
    // A duel ends with the shorter board, though the match played the other on.
    let turns = boards.iter().map(|(_, guesses)| guesses.len()).min().unwrap_or(0);
    lines.extend(
        (0..turns)
            .flat_map(|turn| boards.iter().map(move |(_, guesses)| &guesses[turn]))
            .map(line("guess")),
    );
    // Text from a log is only ever a part of its own line.
    Ok(lines.iter().map(|line| line.replace(['\n', '\r'], " ") + "\n").collect())
}
