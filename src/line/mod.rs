//! A line at the prompt, in a script or in the shell, as a command.
//!
//! The commands that both have take their flags from one table, so the two cannot drift apart.

mod commands;
mod flags;
pub mod help;

use std::path::PathBuf;
use std::sync::LazyLock;

use clap::{Arg, ArgMatches};
use hunsu_rulesets::plain;
use hunsu_session::catalogue::{Count, shell, shell_flags};
use hunsu_session::failure::{Failure, Result};
use hunsu_session::request::text::{uncommented, unquoted, verb, words};
use hunsu_session::request::{Act, Request, Target};

use crate::script::Expectation;
use commands::Entry;
use flags::say;

pub use flags::Flags;

/// The most bytes in a line.
pub const LINE_LIMIT: usize = 1 << 16;
const EXAMPLES: &str = "  hunsu play number-baseball
  hunsu solve nim piles=5,8,7
  hunsu solve mastermind --method optimal
  hunsu match nim --players perfect,random --games 1000";

/// What a line asks for.
pub enum Command {
    Nothing,
    Request(Request),
    /// Checks each of several games, with this many random games.
    Check(Vec<Target>, u32),
    Run(Run),
    Expect(Expectation),
    Help(Option<String>),
    /// Prints text that is the same in every form.
    Print(String),
    Quit,
    /// No command: a move, if it is anything.
    Other(String),
}

pub struct Run {
    /// With none, or `-`, standard input.
    pub scripts: Vec<PathBuf>,
    pub quiet: bool,
    pub trust: bool,
}

/// A command, or why there is none, and the flags that every command takes.
pub struct Line {
    pub command: Result<Command>,
    pub flags: Flags,
}

/// The flags of the commands that the shell and the prompt share.
pub static GRAMMAR: LazyLock<clap::Command> = LazyLock::new(|| {
    let grammar = clap::Command::new("").subcommands(commands::ALL.iter().map(Entry::grammar));
    grammar.next_help_heading(say(shell_flags::EveryCommand)).args(flags::shared())
});

fn read(matches: &ArgMatches) -> Line {
    let Some((name, own)) = matches.subcommand() else {
        return Line { command: Ok(Command::Nothing), flags: Flags::read(matches) };
    };
    let entry = commands::find(name);
    Line {
        command: entry.map_or(Ok(Command::Nothing), |entry| (entry.read)(own)),
        flags: Flags::read(own),
    }
}

/// The program's arguments. A mistake in their form ends the program.
pub fn from_shell() -> Line {
    let shell =
        Arg::new("SHELL").required(true).value_parser(clap::value_parser!(clap_complete::Shell));
    let mut grammar = GRAMMAR
        .clone()
        .name("hunsu")
        .version(env!("CARGO_PKG_VERSION"))
        .about(say(shell_flags::Hunsu))
        .long_about(format!("{}\n\n{}", say(shell_flags::Hunsu), say(shell_flags::NoCommand)))
        .after_help(format!("{}\n{EXAMPLES}", say(shell_flags::Examples)))
        .subcommand(
            clap::Command::new("completions").about(say(shell_flags::Completions)).arg(shell),
        );
    let matches = grammar.get_matches_mut();
    let mut line = read(&matches);
    if let Some(&shell) = matches
        .subcommand_matches("completions")
        .and_then(|own| own.get_one::<clap_complete::Shell>("SHELL"))
    {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut grammar, "hunsu", &mut script);
        line.command = Ok(Command::Print(String::from_utf8_lossy(&script).into()));
    }
    line
}

fn with_flags(verb: String, rest: &str) -> Result<Line> {
    let grammar = GRAMMAR.clone().no_binary_name(true).disable_help_subcommand(true);
    match grammar.try_get_matches_from([verb].into_iter().chain(words(rest)?)) {
        Ok(matches) => Ok(read(&matches)),
        Err(help) if !help.use_stderr() => Ok(Ok(Command::Print(help.to_string())).into()),
        Err(error) => {
            let cause = error.to_string();
            Err(shell::Flags { cause: cause.trim_start_matches("error: ").trim_end() }.into())
        }
    }
}

impl From<Result<Command>> for Line {
    fn from(command: Result<Command>) -> Line {
        Line { command, flags: Flags::default() }
    }
}

/// A line at the prompt or in a script.
pub fn parse(line: &str) -> Line {
    if line.len() > LINE_LIMIT {
        return Err(too_long()).into();
    }
    let line = uncommented(line);
    let (verb, rest) = verb(line);
    if let Some(act) = Act::parse(&verb, rest) {
        return Ok(Command::Request(Request::Act(act))).into();
    }
    let request = |request| Some(Command::Request(request));
    let command = match (verb.as_str(), rest) {
        ("", _) => Some(Command::Nothing),
        ("hunsu", _) if !rest.is_empty() && !plain(rest).starts_with("hunsu") => {
            return parse(rest);
        }
        ("reload", "") => request(Request::Reload),
        ("rules", "") => request(Request::Rules),
        ("pause", "") => request(Request::Pause),
        ("continue", "") => request(Request::Continue),
        ("quit" | "exit", "") => Some(Command::Quit),
        ("help" | "?", "") => Some(Command::Help(None)),
        ("help" | "?", topic) => Some(Command::Help(Some(plain(topic)))),
        // Alone, it is the reply that a guess was correct.
        ("correct", "") | ("play", "again") => Some(Command::Other(line.into())),
        ("load" | "save", "") => None,
        ("load", _) => {
            return words(rest)
                .map(|words| Command::Request(Request::Load(Target::from_words(&words))))
                .into();
        }
        ("save", path) => request(Request::Save(unquoted(path).into())),
        ("seed", seed) => plain(seed).parse().ok().and_then(|seed| request(Request::Seed(seed))),
        ("expect", _) => Expectation::parse(rest).map(Command::Expect),
        _ if commands::find(&verb).is_some() => {
            return with_flags(verb, rest).unwrap_or_else(|failure| Err(failure).into());
        }
        _ if help::names().any(|name| name == verb) => None,
        _ => Some(Command::Other(line.into())),
    };
    command.ok_or_else(|| help::miswritten(&verb)).into()
}

pub fn too_long() -> Failure {
    shell::LineTooLong { limit: Count(LINE_LIMIT) }.into()
}
