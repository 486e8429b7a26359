//! Tab completion of commands, games, keys, flags, moves and files.

use std::path::Path;

use hunsu_rulesets::load::{Library, Reference};
use hunsu_session::Session;
use hunsu_session::request::text::{override_key, quote, words};
use hunsu_session::request::{MethodName, Player};
use rustyline::completion::{Completer, Pair};
use rustyline::{Context, Helper, highlight::Highlighter, hint::Hinter, validate::Validator};

use crate::line::{GRAMMAR, help};

/// What can be completed on the next line.
pub struct Completions {
    library: Library,
    /// Those of the current game.
    keys: Vec<String>,
    moves: Box<dyn Fn() -> Vec<String>>,
}

fn strings<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(String::from).collect()
}

/// Where the last word begins. A space within quotes does not end one.
fn last_word(line: &str) -> usize {
    let mut starts = line.rmatch_indices(' ').map(|(at, _)| at + 1);
    starts.find(|&start| words(&line[..start]).is_ok()).unwrap_or(0)
}

impl Completions {
    pub fn of(session: &Session) -> Completions {
        Completions {
            library: session.context().library.clone(),
            keys: session.game().map(|game| game.keys.clone()).unwrap_or_default(),
            moves: session.completions(),
        }
    }

    fn keys(&self, game: Option<&str>) -> Vec<String> {
        let load = |game: &str| {
            self.library.load(&Reference { game: game.into(), ..Reference::default() }).ok()
        };
        let keys = game.and_then(load).map_or(self.keys.clone(), |loaded| loaded.keys);
        keys.into_iter().map(|key| key + "=").collect()
    }

    fn games(&self) -> Vec<String> {
        self.library.list().into_iter().map(|listed| listed.name).collect()
    }

    /// What may stand after these whole words.
    fn following(&self, before: &[&str], typed: &str) -> Vec<String> {
        let takes_a_game =
            ["load", "play", "solve", "table", "score", "verify", "check", "match", "records"];
        match before {
            [] | ["help"] => strings(help::names()),
            ["hint"] => strings(["full"]),
            ["remaining"] => strings(["on", "off"]),
            ["memo", _, ..] => strings(["absent", "present", "not", "clear"]),
            [.., "--method"] => strings(MethodName::WORDS.iter().copied()),
            [.., "--players"] => strings(Player::names()),
            [.., "--from"] => self.games(),
            [verb, ..] if typed.starts_with('-') => {
                let Some(own) = GRAMMAR.find_subcommand(verb) else { return Vec::new() };
                let flags = own.get_arguments().chain(GRAMMAR.get_arguments());
                flags.filter_map(|flag| flag.get_long()).map(|flag| format!("--{flag}")).collect()
            }
            [verb] if takes_a_game.contains(verb) => [self.games(), self.keys(None)].concat(),
            [verb, first, ..] if takes_a_game.contains(verb) => {
                self.keys(Some(*first).filter(|first| override_key(first).is_none()))
            }
            _ => Vec::new(),
        }
    }

    /// The files whose paths begin so, each written as the prompt reads it.
    fn files(&self, typed: &str) -> Vec<Pair> {
        let read =
            ["", "'", "\""].iter().find_map(|closing| words(&format!("{typed}{closing}")).ok());
        let typed = read.unwrap_or_default().concat();
        let (folder, start) =
            typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |at| at + 1));
        let mut pairs = Vec::new();
        for path in self.library.files.list(&Path::new(".").join(folder)).unwrap_or_default() {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if name.starts_with(start) {
                let end = if path.is_dir() { std::path::MAIN_SEPARATOR } else { ' ' };
                pairs.push(Pair {
                    replacement: format!("{}{end}", quote(&format!("{folder}{name}"))),
                    display: name,
                });
            }
        }
        pairs.sort_by(|one, other| one.display.cmp(&other.display));
        pairs
    }
}

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let line = &line[..end];
        // Players are parted by commas, so no space follows one.
        let is_player = line.split(' ').rev().nth(1) == Some("--players");
        let fitting = |start: usize, mut choices: Vec<String>| {
            choices
                .retain(|choice| choice.to_lowercase().starts_with(&line[start..].to_lowercase()));
            let pair = |choice: String| {
                let gap = if choice.ends_with('=') || is_player { "" } else { " " };
                Pair { replacement: format!("{choice}{gap}"), display: choice }
            };
            (start, choices.into_iter().map(pair).collect::<Vec<_>>())
        };
        let word = line.rfind([' ', ',']).map_or(0, |at| at + 1);
        let mut before: Vec<&str> = line[..word].split_whitespace().collect();
        before.pop_if(|_| line[..word].ends_with(','));
        // A move may hold spaces, so it is completed from where it starts.
        let verb = ["move ", "guess "].into_iter().find(|verb| line.starts_with(verb));
        let moves = fitting(verb.map_or(0, str::len), (self.moves)());
        let takes_a_file = before.first().is_some_and(|verb| {
            help::names().any(|name| name == *verb)
                && !["guess", "memo", "why", "secret"].contains(verb)
        });
        Ok(match (fitting(word, self.following(&before, &line[word..])), moves) {
            ((0, words), (0, moves)) => (0, [moves, words].concat()),
            (words, _) if !words.1.is_empty() => words,
            (_, moves) if !moves.1.is_empty() || before.is_empty() => moves,
            _ if takes_a_file => {
                let start = last_word(line);
                // The path of an override such as `words=` begins after its key.
                let start = start + override_key(&line[start..]).map_or(0, |key| key.len() + 1);
                (start, self.files(&line[start..]))
            }
            _ => fitting(word, (self.moves)()),
        })
    }
}

impl Hinter for Completions {
    type Hint = String;
}
impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}
