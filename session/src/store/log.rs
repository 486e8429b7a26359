//! A match log: a header line, then one JSON object for each game, in order.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use hunsu_rulesets::document::decode;
use hunsu_rulesets::load::{Loaded, Reference};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Checksums, changed_file, checksums};
use crate::catalogue::{Count, mistake};
use crate::context::{Context, folder_of};
use crate::failure::{Failure, Result};
use crate::host::LogFile;
use crate::report::matches::Reason;
use crate::request::{Act, Match, Play, Player, Request, Seating, Target};

const FORMAT: u32 = 1;
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// How every log begins.
const OPENING: &[u8] = b"{\"hunsu_log\":";
/// Far more than any game takes, and little enough to hold when the file is no log at all.
const LINE_LIMIT: u64 = 1 << 28;
/// About how many bytes of memory each byte of a line takes while it is read.
const MEMORY_PER_BYTE: u64 = 16;
/// The most guesses on one board, whatever is asked for.
pub const GUESS_LIMIT: u32 = 100_000;

#[derive(Serialize, Deserialize)]
pub struct Header {
    hunsu_log: u32,
    game: String,
    overrides: Vec<String>,
    pub rules: String,
    pub players: Vec<String>,
    pub seed: u64,
    /// Whatever else decides the games.
    settings: serde_json::Value,
    #[serde(flatten)]
    stamp: Stamp,
}

/// How a game went.
#[derive(Serialize, Deserialize)]
pub struct Played<T = Transcript> {
    /// From 1.
    pub game: u64,
    /// The players in the first and second seat, by their places in the header from 0.
    pub seats: [usize; 2],
    /// 0 for the first seat, 1 for the second.
    pub winner: Option<usize>,
    pub reason: Reason,
    pub length: u32,
    /// With a secret, the guesses with which each seat found it.
    #[serde(default, skip_serializing_if = "found_nothing")]
    pub guesses: [Option<u32>; 2],
    /// What a player who forfeited said.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub said: String,
    #[serde(flatten)]
    pub transcript: T,
}

impl<T> Played<T> {
    /// Whether its winner is a seat, and its seats hold players of the header.
    fn fits(&self, header: &Header) -> bool {
        self.winner < Some(2) && self.seats.iter().all(|&player| player < header.players.len())
    }
}

fn found_nothing(guesses: &[Option<u32>; 2]) -> bool {
    *guesses == [None; 2]
}

/// What it takes to show a game again.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Transcript {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// Moves made at random before the players took over.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<String>,
    /// With a secret, the one that each seat sought, and its guesses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<(String, Vec<String>)>,
}

/// What the games from here on were played by. It stands in the header, and again on the first
/// game that another version of the program adds.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Stamp {
    #[serde(default, skip_serializing_if = "Checksums::is_empty")]
    files: Checksums,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<String>,
}

impl Header {
    pub fn new(
        loaded: &Loaded,
        request: &Match,
        setups: Vec<String>,
        seed: u64,
        context: &Context,
    ) -> Header {
        let path = context.path(request.log.as_deref().unwrap_or(Path::new("")));
        let Reference { game, overrides, .. } = loaded.rebased(folder_of(&path));
        let mut settings = json!({
            "fixed_seats": request.fixed_seats,
            "random_start": request.random_start,
            "max_moves": request.max_moves,
            "setups": setups,
        });
        if let Some(repetition) = request.repetition {
            settings["repetition"] = repetition.into();
        }
        Header {
            hunsu_log: FORMAT,
            game,
            overrides,
            rules: loaded.identity.clone(),
            players: request.players.iter().map(|player| player.name.clone()).collect(),
            seed,
            settings,
            stamp: Stamp {
                files: checksums(&request.players, context),
                version: Some(VERSION.into()),
            },
        }
    }

    pub fn target(&self) -> Target {
        Target { game: Some(self.game.clone()), overrides: self.overrides.clone() }
    }

    /// Fails unless a match with this header may go on from a log with that one.
    fn check_against(&self, earlier: &Header, seed_chosen: bool, path: &Path) -> Result {
        let differences = [
            ("rules", earlier.rules != self.rules),
            ("players", earlier.players != self.players),
            ("seed", seed_chosen && earlier.seed != self.seed),
            ("settings", earlier.settings != self.settings),
        ];
        match differences.into_iter().find(|&(_, differs)| differs) {
            Some((differs, _)) => Err(mistake::OtherMatch { path, differs }.into()),
            None => Ok(()),
        }
    }
}

/// Reads whole lines. A last line with no end was cut short by a kill, and does not count.
struct Reader<'a> {
    file: BufReader<&'a mut dyn Read>,
    path: &'a Path,
    watcher: hunsu_engine::Watcher,
    line: u64,
    /// The bytes in the lines read so far.
    length: u64,
    rest: Vec<u8>,
}

impl<'a> Reader<'a> {
    fn new(file: &'a mut dyn Read, path: &'a Path, context: &Context) -> Self {
        let (file, watcher) = (BufReader::new(file), context.watcher());
        Reader { file, path, watcher, line: 0, length: 0, rest: Vec::new() }
    }

    fn damaged(&self) -> Failure {
        mistake::BadLog { path: self.path, line: self.line }.into()
    }

    fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        let most = LINE_LIMIT.min(self.watcher.memory_limit() / MEMORY_PER_BYTE + 1);
        loop {
            self.rest.clear();
            self.line += 1;
            let read = self.file.by_ref().take(most).read_until(b'\n', &mut self.rest);
            let length = read.map_err(Failure::file(self.path))? as u64;
            self.watcher.check()?;
            if length == most && (length == LINE_LIMIT || self.rest[0] != b'{') {
                return Err(self.damaged());
            }
            self.watcher.fits(length * MEMORY_PER_BYTE)?;
            if !self.rest.ends_with(b"\n") {
                return Ok(None);
            }
            self.length += length;
            let text = decode(&self.rest, self.path)?;
            if !text.trim().is_empty() {
                return serde_json::from_str(&text).map(Some).map_err(|_| self.damaged());
            }
        }
    }

    fn header(&mut self) -> Result<Option<Header>> {
        match self.next::<serde_json::Value>()? {
            // Only the start of a header of ours is safe to write over.
            None if self.rest.iter().zip(OPENING).all(|(byte, ours)| byte == ours) => Ok(None),
            None => Err(self.damaged()),
            Some(header) if header["hunsu_log"].as_u64() > Some(FORMAT.into()) => {
                Err(mistake::NewerFormat { path: self.path }.into())
            }
            Some(header) => serde_json::from_value(header).map_err(|_| self.damaged()),
        }
    }
}

/// A log that games are being added to.
pub struct Log {
    file: Box<dyn LogFile>,
    path: PathBuf,
    pub seed: u64,
    /// For the next game, if those before it were played by another version of the program.
    pub stamp: Option<Stamp>,
}

impl Log {
    /// Opens a log for a match, and visits the games that it already holds. Unless the user chose a
    /// seed, the log's own is taken.
    pub fn open(
        path: &Path,
        header: Header,
        context: &Context,
        mut visit: impl FnMut(&Played<Stamp>),
    ) -> Result<Log> {
        context.check_place(path)?;
        let mut file = context.host.open_log(path).map_err(|cause| match cause.kind() {
            io::ErrorKind::WouldBlock => mistake::LogInUse { path }.into(),
            _ => Failure::File(path.into(), cause),
        })?;
        let mut reader = Reader::new(&mut file, path, context);
        let earlier = reader.header()?;
        let mut last = earlier.as_ref().unwrap_or(&header).stamp.clone();
        if let Some(earlier) = &earlier {
            header.check_against(earlier, context.options.seed.is_some(), path)?;
            for number in 1.. {
                let Some(played) = reader.next::<Played<Stamp>>()? else { break };
                let is_sound = played.game == number
                    && played.fits(&header)
                    && played.guesses.iter().all(|&guesses| guesses <= Some(GUESS_LIMIT));
                if !is_sound {
                    return Err(reader.damaged());
                }
                visit(&played);
                if played.transcript.version.is_some() {
                    last = played.transcript;
                }
            }
        }
        if let Some(file) = changed_file(&last.files, context) {
            return Err(mistake::PlayerChanged { path, file }.into());
        }
        let length = reader.length;
        file.keep(length).map_err(Failure::file(path))?;
        let seed = earlier.as_ref().unwrap_or(&header).seed;
        let stamp = (last.version != header.stamp.version).then(|| header.stamp.clone());
        let mut log = Log { file, path: path.into(), seed, stamp };
        if earlier.is_none() {
            log.append(&header)?;
        }
        Ok(log)
    }

    pub fn append(&mut self, line: &impl Serialize) -> Result {
        #[derive(Serialize)]
        struct Stamped<T> {
            #[serde(flatten)]
            line: T,
            #[serde(flatten)]
            stamp: Option<Stamp>,
        }
        let stamp = self.stamp.take();
        let line = serde_json::to_string(&Stamped { line, stamp }).map_err(io::Error::from);
        line.and_then(|line| self.file.append(&(line + "\n"))).map_err(Failure::file(&self.path))
    }
}

/// The header of a log, and its game with this number.
pub fn read_game(path: &Path, number: u64, context: &Context) -> Result<(Header, Played)> {
    let mut file = context.library.files.open(path).map_err(Failure::file(path))?;
    let mut reader = Reader::new(&mut file, path, context);
    let header = reader.header()?.ok_or_else(|| reader.damaged())?;
    let mut count = 0u64;
    while let Some(played) = reader.next::<Played>()? {
        count += 1;
        if !played.fits(&header) {
            return Err(reader.damaged());
        } else if played.game == number {
            return Ok((header, played));
        }
    }
    Err(mistake::NoSuchGame { number, count: Count(count) }.into())
}

impl Transcript {
    /// The moves or guesses in the order of play. A duel ends with its shorter board.
    pub fn turns(&self) -> Vec<String> {
        let turns = self.boards.iter().map(|(_, guesses)| guesses.len()).min().unwrap_or(0);
        let guesses =
            (0..turns).flat_map(|turn| self.boards.iter().map(move |board| &board.1[turn]));
        self.moves.iter().chain(guesses).cloned().collect()
    }

    /// The requests that play it again between two people, once the game is loaded.
    pub fn requests(&self) -> Vec<Request> {
        let setup = self.start.iter().cloned().map(Act::Position);
        let setup = setup.chain(self.opening.iter().cloned().map(Act::Move));
        let players = [Player::person(), Player::person()];
        let seating = Seating { players, duel: self.boards.len() == 2, ..Seating::default() };
        let secrets = self.boards.iter().rev().map(|(secret, _)| Act::Secret(secret.clone()));
        let play = secrets.chain(self.turns().into_iter().map(Act::Move));
        let seat = Request::Play(Play { seating, ..Play::default() });
        setup.map(Request::Act).chain([seat]).chain(play.map(Request::Act)).collect()
    }
}
