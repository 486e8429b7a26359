//! Tab completion of commands, games, keys, flags, moves and files.

use clap::{CommandFactory, ValueEnum};
use hunsu_rulesets::load::{Library, Loaded, Reference};
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::{Context, Helper, highlight::Highlighter, hint::Hinter, validate::Validator};

use super::grammar::Shared;
use crate::app::App;
use crate::player::{MethodName, PLAIN_PLAYERS};
use crate::request::override_key;
use crate::view::help::command_names;

/// What can be completed on the next line.
pub struct Completions {
    library: Library,
    current: Option<Loaded>,
    moves: Box<dyn Fn() -> Vec<String>>,
}

fn strings<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(String::from).collect()
}

impl Completions {
    pub fn of(app: &App) -> Completions {
        Completions {
            library: app.desk.library.clone(),
            current: app.current.as_ref().map(|current| current.loaded.clone()),
            moves: app
                .current
                .as_ref()
                .map_or(Box::new(Vec::new), |current| current.session.completions()),
        }
    }

    fn keys(&self, game: Option<&str>) -> Vec<String> {
        let named = game.and_then(|game| {
            self.library.load(&Reference { game: game.into(), ..Reference::default() }).ok()
        });
        let keys =
            named.as_ref().or(self.current.as_ref()).into_iter().flat_map(|loaded| &loaded.keys);
        keys.map(|key| format!("{key}=")).collect()
    }

    fn games(&self) -> Vec<String> {
        self.library.list().into_iter().map(|listed| listed.name).collect()
    }

    /// What may stand after these whole words.
    fn following(&self, before: &[&str], typed: &str) -> Vec<String> {
        let methods = || MethodName::value_variants().iter().map(|method| method.word());
        match before {
            [] | ["help"] => strings(command_names()),
            ["hint"] => strings(["full"]),
            ["remaining"] => strings(["on", "off"]),
            ["memo", _, ..] => strings(["absent", "present", "not", "clear"]),
            [.., "--method"] => methods().collect(),
            [.., "--players"] => {
                methods().chain(strings(PLAIN_PLAYERS.map(|(name, _)| name))).collect()
            }
            [.., "--from"] => self.games(),
            [verb, ..] if typed.starts_with('-') => {
                let shared = Shared::command();
                let own = shared
                    .find_subcommand(verb)
                    .into_iter()
                    .flat_map(|own| own.get_arguments().chain(shared.get_arguments()));
                own.filter_map(|flag| flag.get_long()).map(|flag| format!("--{flag}")).collect()
            }
            [
                "load" | "play" | "solve" | "table" | "score" | "verify" | "check" | "match"
                | "records",
                rest @ ..,
            ] => match rest {
                [] => [self.games(), self.keys(None)].concat(),
                [first, ..] => {
                    self.keys(Some(*first).filter(|first| override_key(first).is_none()))
                }
            },
            _ => Vec::new(),
        }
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
        // Players are parted by commas, so no space follows one.
        let before_comma = line[..end].split(' ').rev().nth(1) == Some("--players");
        let fitting = |start: usize, choices: Vec<String>| {
            let typed = line[start..end].to_lowercase();
            let fitting =
                choices.into_iter().filter(|choice| choice.to_lowercase().starts_with(&typed));
            (
                start,
                fitting
                    .map(|choice| Pair {
                        display: choice.clone(),
                        replacement: if choice.ends_with('=') || before_comma {
                            choice
                        } else {
                            choice + " "
                        },
                    })
                    .collect::<Vec<_>>(),
            )
        };
        let word = line[..end].rfind([' ', ',']).map_or(0, |at| at + 1);
        let mut before: Vec<&str> = line[..word].split_whitespace().collect();
        before.pop_if(|_| line[..word].ends_with(','));
        // A move may hold spaces, so it is completed from where it starts.
        let move_start = ["move ", "guess "]
            .iter()
            .find(|verb| line[..end].starts_with(**verb))
            .map_or(0, |verb| verb.len());
        let takes_a_file = before.first().is_some_and(|verb| {
            command_names().any(|name| name == *verb)
                && !["guess", "memo", "why", "secret"].contains(verb)
        });
        let words = fitting(word, self.following(&before, &line[word..end]));
        let moves = fitting(move_start, (self.moves)());
        match (words, moves) {
            ((0, words), (0, moves)) => Ok((0, [moves, words].concat())),
            (words, _) if !words.1.is_empty() => Ok(words),
            (_, moves) if !moves.1.is_empty() || before.is_empty() => Ok(moves),
            _ if !takes_a_file => Ok(fitting(word, (self.moves)())),
            _ => FilenameCompleter::new().complete_path(line, end),
        }
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}
