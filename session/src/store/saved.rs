//! A saved round: a script that holds play and nothing else.

use std::path::Path;

use hunsu_rulesets::load::Loaded;
use itertools::Itertools;

use super::{Checksums, checksums};
use crate::catalogue::mistake;
use crate::context::{Context, folder_of};
use crate::failure::{Failure, Result};
use crate::request::text::{numbered_lines, quote, uncommented, verb, words};
use crate::request::{Act, Play, Player, Request, Seating, Target};

/// The first line, before the number of its format.
pub const OPENING: &str = "# hunsu saved session, format ";
const FORMAT: u32 = 1;
const CHECKSUM: &str = "# rules ";
const IDENTITY: &str = "# which are: ";
const FILES: &str = "# files ";

/// The lines that bring a round back, once its game is loaded and paused.
pub struct Lines {
    /// Those before the players are seated.
    pub setup: Vec<String>,
    pub play: Vec<String>,
}

/// What a file says of a round.
pub struct Saved {
    /// The requests that bring it back, each with its line.
    pub requests: Vec<(usize, Request)>,
    /// What its players were made from.
    pub files: Checksums,
    checksum: Option<String>,
    identity: Option<String>,
}

fn checksum(loaded: &Loaded) -> String {
    format!("{:08x}", crc32fast::hash(loaded.identity.as_bytes()))
}

/// The text of a file at `path`, around the lines that the round gives.
pub fn write(
    loaded: &Loaded,
    seating: Option<&Seating>,
    round: Lines,
    path: &Path,
    context: &Context,
) -> String {
    let reference = loaded.rebased(folder_of(path));
    let game = [&reference.game].into_iter().chain(&reference.overrides);
    let mut lines = vec![
        format!("{OPENING}{FORMAT}"),
        format!("{CHECKSUM}{}", checksum(loaded)),
        format!("{IDENTITY}{}", one_line(&loaded.identity)),
        format!("load {}", game.map(|word| quote(word)).join(" ")),
        "pause".into(),
    ];
    let players = seating.map_or(&[][..], |seating| &seating.players);
    let files = checksums(players, &context.within_file(path, false));
    if !files.is_empty() {
        lines.push(format!("{FILES}{}", serde_json::json!(files)));
    }
    lines.extend(round.setup);
    match seating {
        Some(Seating { assist: true, .. }) => lines.push("play --assist".into()),
        Some(Seating { players: [first, second], duel, .. }) => {
            let players = quote(&format!("{},{}", first.name, second.name));
            lines.push(format!("play --players {players}{}", if *duel { " --duel" } else { "" }));
        }
        None => {}
    }
    [lines, round.play].concat().join("\n") + "\ncontinue\n"
}

/// As much of an identity as a comment can hold without burying the round.
fn one_line(identity: &str) -> String {
    const LONGEST: usize = 1 << 14;
    if identity.len() > LONGEST { String::new() } else { identity.replace(['\n', '\r'], " ") }
}

pub fn read(text: &str, path: &Path) -> Result<Saved> {
    let comment = |start| {
        let rest = numbered_lines(text).find_map(|(_, line)| line.strip_prefix(start));
        rest.map(|rest| rest.trim().to_string()).filter(|rest| !rest.is_empty())
    };
    if comment(OPENING).and_then(|format| format.parse().ok()) > Some(FORMAT) {
        return Err(mistake::NewerFormat { path }.into());
    }
    let mut requests = Vec::new();
    for (number, line) in numbered_lines(text) {
        if let Some(request) =
            request(uncommented(line)).map_err(|failure| failure.at(path, number))?
        {
            requests.push((number, request));
        }
    }
    if requests.is_empty() {
        return Err(mistake::NothingSaved { path }.into());
    }
    let checksum = comment(OPENING).and(comment(CHECKSUM));
    let files = comment(FILES).and_then(|files| serde_json::from_str(&files).ok());
    Ok(Saved { requests, files: files.unwrap_or_default(), checksum, identity: comment(IDENTITY) })
}

fn request(line: &str) -> Result<Option<Request>> {
    let (verb, rest) = verb(line);
    let not_play = || Failure::from(mistake::NotPlay { line });
    Ok(Some(match verb.as_str() {
        // As a script, the file has to confirm its `giveup`.
        "" | "yes" => return Ok(None),
        "load" => Request::Load(Target::from_words(&words(rest)?)),
        "pause" => Request::Pause,
        "continue" => Request::Continue,
        "play" => {
            let words = words(rest)?;
            let seating = match words.iter().map(String::as_str).collect_vec()[..] {
                ["--assist"] => Seating { assist: true, ..Seating::default() },
                ["--players", players, ref duel @ ..] if duel.is_empty() || duel == ["--duel"] => {
                    let (players, duel) = (Player::pair(players)?, !duel.is_empty());
                    Seating { players, duel, ..Seating::default() }
                }
                _ => return Err(not_play()),
            };
            Request::Play(Play { seating, ..Play::default() })
        }
        _ => Request::Act(Act::parse(&verb, rest).ok_or_else(not_play)?),
    }))
}

impl Saved {
    /// If these are not the rules that it was saved under, the keys that are known to differ.
    pub fn changes(&self, loaded: &Loaded) -> Option<Vec<String>> {
        self.checksum.as_ref().filter(|saved| **saved != checksum(loaded))?;
        let keys = |saved| super::changed_keys(saved, &one_line(&loaded.identity));
        Some(self.identity.as_deref().map(keys).unwrap_or_default())
    }
}
