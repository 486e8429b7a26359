//! The commands of both the shell and the prompt: their flags, and the request that each makes.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser, ValueParser};
use clap::{Arg, ArgMatches, value_parser};
use hunsu_session::catalogue::{Message, shell_flags as help};
use hunsu_session::failure::Result;
use hunsu_session::request::text::override_key;
use hunsu_session::request::*;

use super::flags::*;
use super::{Command, Run};

pub struct Entry {
    name: &'static str,
    /// What the command is for, and its flags.
    flags: fn() -> (Message, Vec<Arg>),
    pub read: fn(&ArgMatches) -> Result<Command>,
}

impl Entry {
    pub fn grammar(&self) -> clap::Command {
        let (about, flags) = (self.flags)();
        clap::Command::new(self.name).about(say(about)).args(flags)
    }
}

pub const ALL: [Entry; 14] = [
    PLAY, GAMES, SOLVE, TABLE, SCORE, VERIFY, NEW, CHECK, RUN, MATCH, RESUME, REPLAY, RECORDS,
    SCHEMA,
];

pub fn find(name: &str) -> Option<Entry> {
    ALL.into_iter().find(|entry| entry.name == name)
}

fn game() -> Arg {
    words("GAME", help::Game)
}

fn start() -> Arg {
    option("start", "POSITION", help::Start).allow_hyphen_values(true)
}

fn path() -> ValueParser {
    ValueParser::path_buf()
}

fn target(given: &ArgMatches) -> Target {
    Target::from_words(&many::<String>(given, "GAME"))
}

/// The value of a flag that is required or has a default.
fn sure<T: Clone + Default + Send + Sync + 'static>(given: &ArgMatches, name: &str) -> T {
    one(given, name).unwrap_or_default()
}

fn stored(given: &ArgMatches, name: &str) -> Stored {
    Stored { path: sure(given, name), trust: sure(given, "trust") }
}

fn request(request: Request) -> Result<Command> {
    Ok(Command::Request(request))
}

const PLAY: Entry = Entry {
    name: "play",
    flags: || {
        let flags = vec![
            game(),
            option("players", "A,B", help::PlayPlayers).default_value("you,computer"),
            switch("duel", help::PlayDuel),
            switch("assist", help::PlayAssist).conflicts_with_all(["duel", "players", "secret"]),
            option("secret", "CODE", help::PlaySecret),
            start(),
        ];
        (help::Play.into(), flags)
    },
    read: |given| {
        let seating = Seating {
            players: Player::pair(&sure::<String>(given, "players"))?,
            duel: sure(given, "duel"),
            assist: sure(given, "assist"),
            secret: one(given, "secret"),
        };
        request(Request::Play(Play { target: target(given), seating, start: one(given, "start") }))
    },
};

const GAMES: Entry = Entry {
    name: "games",
    flags: || (help::Games.into(), vec![]),
    read: |_| request(Request::Games),
};

const SOLVE: Entry = Entry {
    name: "solve",
    flags: || {
        let method =
            PossibleValuesParser::new(MethodName::WORDS).try_map(|word| word.parse::<MethodName>());
        let flags = vec![
            game(),
            start(),
            repeated("after", "MOVE", help::SolveAfter).allow_negative_numbers(true),
            option("method", "M", help::SolveMethod).value_parser(method).ignore_case(true),
            switch("value-only", help::SolveValueOnly),
            option("first", "GUESS", help::SolveFirst),
            option("tree", "FILE", help::SolveTree).value_parser(path()),
            switch("force", help::SolveForce),
        ];
        (help::Solve.into(), flags)
    },
    read: |given| {
        request(Request::Solve(Solve {
            target: target(given),
            start: one(given, "start"),
            after: many(given, "after"),
            method: sure(given, "method"),
            value_only: sure(given, "value-only"),
            first: one(given, "first"),
            tree: one(given, "tree"),
            force: sure(given, "force"),
        }))
    },
};

const TABLE: Entry = Entry {
    name: "table",
    flags: || {
        let to =
            option("to", "N", help::TableTo).value_parser(value_parser!(u64)).default_value("30");
        (
            help::Table.into(),
            vec![game(), to, option("map", "X,Y", help::TableMap).value_delimiter(',')],
        )
    },
    read: |given| {
        let axes = many::<String>(given, "map").iter().map(|axis| axis.trim().into()).collect();
        request(Request::Table(Table { target: target(given), to: sure(given, "to"), axes }))
    },
};

const SCORE: Entry = Entry {
    name: "score",
    flags: || (help::Score.into(), vec![game()]),
    read: |given| {
        let words = many::<String>(given, "GAME");
        let (game, codes) =
            words.split_last_chunk().ok_or_else(|| super::help::miswritten("score"))?;
        request(Request::Score(Target::from_words(game), codes.clone()))
    },
};

const VERIFY: Entry = Entry {
    name: "verify",
    flags: || {
        let tree = option("tree", "FILE", help::VerifyTree).value_parser(path()).required(true);
        (help::Verify.into(), vec![game(), tree, repeated("after", "CLUE", help::VerifyAfter)])
    },
    read: |given| {
        let (tree, after) = (sure(given, "tree"), many(given, "after"));
        request(Request::Verify(Verify { target: target(given), tree, after }))
    },
};

const NEW: Entry = Entry {
    name: "new",
    flags: || {
        let file = word("FILE", help::NewFile).value_parser(path());
        (help::New.into(), vec![file, option("from", "GAME", help::NewFrom)])
    },
    read: |given| request(Request::New(sure(given, "FILE"), one(given, "from"))),
};

const CHECK: Entry = Entry {
    name: "check",
    flags: || {
        let games = option("games", "N", help::CheckGames).value_parser(value_parser!(u32));
        (help::Check.into(), vec![words("GAME", help::CheckTargets), games.default_value("200")])
    },
    read: |given| {
        let words = many::<String>(given, "GAME");
        let targets =
            words.chunk_by(|_, next| override_key(next).is_some()).map(Target::from_words);
        Ok(Command::Check(targets.collect(), sure(given, "games")))
    },
};

const RUN: Entry = Entry {
    name: "run",
    flags: || {
        let scripts = words("SCRIPT", help::RunScripts).value_parser(path());
        let quiet = switch("quiet", help::RunQuiet).short('q');
        (help::Run.into(), vec![scripts, quiet, switch("trust", help::RunTrust)])
    },
    read: |given| {
        let scripts: Vec<PathBuf> = many(given, "SCRIPT");
        Ok(Command::Run(Run { scripts, quiet: sure(given, "quiet"), trust: sure(given, "trust") }))
    },
};

const MATCH: Entry = Entry {
    name: "match",
    flags: || {
        let flags = vec![
            game(),
            option("players", "A,B[,…]", help::MatchPlayers).required(true),
            option("games", "N", help::MatchGames)
                .value_parser(value_parser!(u64).range(1..=1_000_000_000_000)),
            option("log", "FILE", help::MatchLog).value_parser(path()),
            switch("fixed-seats", help::MatchFixedSeats),
            repeated("start", "POSITION", help::MatchStart).allow_hyphen_values(true),
            option("random-start", "MOVES", help::MatchRandomStart)
                .value_parser(value_parser!(u32)),
            repeated("secret", "CODE", help::MatchSecret),
            option("secrets", "FILE", help::MatchSecrets).value_parser(path()),
            option("max-moves", "N", help::MatchMaxMoves).value_parser(value_parser!(u32)),
            option("repetition", "N", help::MatchRepetition)
                .value_parser(value_parser!(u32).range(2..)),
            option("move-time", "DURATION", help::MatchMoveTime)
                .value_parser(duration)
                .default_value("5s"),
            switch("csv", help::MatchCsv).conflicts_with("json"),
        ];
        (help::Match.into(), flags)
    },
    read: |given| {
        request(Request::Match(Match {
            target: target(given),
            players: Player::list(&sure::<String>(given, "players"))?,
            games: one(given, "games"),
            log: one(given, "log"),
            fixed_seats: sure(given, "fixed-seats"),
            starts: many(given, "start"),
            random_start: sure(given, "random-start"),
            secrets: many(given, "secret"),
            secrets_file: one(given, "secrets"),
            max_moves: one(given, "max-moves"),
            repetition: one(given, "repetition"),
            move_time: sure(given, "move-time"),
        }))
    },
};

const RESUME: Entry = Entry {
    name: "resume",
    flags: || {
        let file = word("FILE", help::ResumeFile).value_parser(path());
        (help::Resume.into(), vec![file, switch("trust", help::TrustFile)])
    },
    read: |given| request(Request::Resume(stored(given, "FILE"))),
};

const REPLAY: Entry = Entry {
    name: "replay",
    flags: || {
        let log = word("LOG", help::ReplayLog).value_parser(path());
        let number = word("GAME", help::ReplayGame).value_parser(value_parser!(u64));
        (help::Replay.into(), vec![log, number, switch("trust", help::TrustFile)])
    },
    read: |given| request(Request::Replay(stored(given, "LOG"), sure(given, "GAME"))),
};

const RECORDS: Entry = Entry {
    name: "records",
    flags: || (help::Records.into(), vec![game()]),
    read: |given| request(Request::Records(target(given))),
};

const SCHEMA: Entry = Entry {
    name: "schema",
    flags: || (help::Schema.into(), vec![]),
    read: |_| Ok(Command::Print(format!("{:#}", hunsu_rulesets::load::schema()))),
};
