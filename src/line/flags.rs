//! The kinds of flag, and the flags that every command takes.

use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use hunsu_session::catalogue::{Message, shell, shell_flags as help};
use hunsu_session::request::Options;
use hunsu_session::words::Words;

use crate::console::Form;

pub fn say(message: impl Into<Message>) -> String {
    Words::default().say(message)
}

/// `--NAME`
pub fn switch(name: &'static str, help: impl Into<Message>) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(say(help))
}

/// `--NAME VALUE`
pub fn option(name: &'static str, value: &'static str, help: impl Into<Message>) -> Arg {
    Arg::new(name).long(name).value_name(value).help(say(help))
}

/// `--NAME VALUE`, any number of times.
pub fn repeated(name: &'static str, value: &'static str, help: impl Into<Message>) -> Arg {
    option(name, value, help).action(ArgAction::Append)
}

/// A word that must be given.
pub fn word(name: &'static str, help: impl Into<Message>) -> Arg {
    Arg::new(name).required(true).help(say(help))
}

/// Any number of words.
pub fn words(name: &'static str, help: impl Into<Message>) -> Arg {
    Arg::new(name).action(ArgAction::Append).num_args(1..).help(say(help))
}

/// The value of an option or a word.
pub fn one<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
    matches.get_one(name).cloned()
}

/// The values of a repeated option, or of words.
pub fn many<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Vec<T> {
    matches.get_many(name).into_iter().flatten().cloned().collect()
}

fn size(text: &str) -> Result<u64, String> {
    let has_unit = text.ends_with(char::is_alphabetic);
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes.filter(|&bytes| has_unit || bytes >= 1 << 20).ok_or_else(|| say(shell::NotASize))
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| humantime::parse_duration(text).ok()).ok_or_else(|| say(shell::NotADuration))
}

/// What every command may be told.
#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub options: Options,
    pub form: Option<Form>,
    pub threads: Option<u16>,
}

pub fn shared() -> [Arg; 5] {
    let flags = [
        switch("json", help::Json),
        option("seed", "N", help::Seed).value_parser(value_parser!(u64)),
        option("threads", "N", help::Threads).value_parser(value_parser!(u16).range(1..=1024)),
        option("max-memory", "SIZE", help::MaxMemory).value_parser(size),
        option("max-time", "DURATION", help::MaxTime).value_parser(duration),
    ];
    flags.map(|flag| flag.global(true))
}

impl Flags {
    pub fn read(matches: &ArgMatches) -> Flags {
        let is_set = |name| matches!(matches.try_get_one(name), Ok(Some(true)));
        let forms = [("csv", Form::Csv), ("json", Form::Json)];
        Flags {
            options: Options {
                seed: one(matches, "seed"),
                max_memory: one(matches, "max-memory"),
                max_time: one(matches, "max-time"),
            },
            form: forms.into_iter().find(|(name, _)| is_set(name)).map(|(_, form)| form),
            threads: one(matches, "threads"),
        }
    }
}
