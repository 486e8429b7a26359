//! What a user can ask for. The shell and the prompt both parse into these values.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand, ValueEnum};

use crate::player::{MethodName, Players};

/// Options that every command takes.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Print results as JSON, one line each
    #[arg(long, global = true)]
    pub json: bool,
    /// Make chance repeatable
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Use this many threads [default: all]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Stop before using more memory than this, like 500MB [default: most of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    pub max_memory: Option<u64>,
    /// Stop after this long, like 30s or 10min; in play, the computer's time for a move
    #[arg(long, global = true, value_name = "DURATION", value_parser = duration)]
    pub max_time: Option<Duration>,
}

fn size(text: &str) -> Result<u64, &'static str> {
    let has_unit = text.ends_with(char::is_alphabetic);
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes
        .filter(|&bytes| has_unit || bytes >= 1 << 20)
        .ok_or("write a size with its unit, like 500MB or 4GB")
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or("write a duration like 500ms, 30s or 10min")
}

impl Options {
    /// These options, with `outer` filling the gaps. A seed is used once, so it is not inherited.
    pub fn within(self, outer: &Options) -> Options {
        Options {
            json: self.json || outer.json,
            seed: self.seed,
            threads: self.threads.or(outer.threads),
            max_memory: self.max_memory.or(outer.max_memory),
            max_time: self.max_time.or(outer.max_time),
        }
    }
}

/// The game that a command is about.
#[derive(Args, Clone, Debug, Default)]
pub struct Target {
    /// A game's name, rule file or plugin library, then any KEY=VALUE overrides
    #[arg(value_name = "GAME")]
    pub words: Vec<String>,
}

/// The key of a word like `piles=5`.
pub fn override_key(word: &str) -> Option<&str> {
    let (key, value) = word.split_once('=')?;
    let is_name =
        key.trim_end().chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    (is_name && !key.is_empty() && !value.starts_with('=')).then_some(key.trim_end())
}

impl Target {
    /// The game, if one is named, and the overrides. A value runs on to the next key, so
    /// `piles=5, 8, 7` needs no quotes.
    pub fn parts(&self) -> (Option<&str>, Vec<String>) {
        let game = self.words.first().filter(|word| override_key(word).is_none());
        let mut overrides: Vec<String> = Vec::new();
        for word in &self.words[usize::from(game.is_some())..] {
            match overrides.last_mut() {
                Some(last) if override_key(word).is_none() => *last += &format!(" {word}"),
                _ => overrides.push(word.clone()),
            }
        }
        (game.map(String::as_str), overrides)
    }
}

/// The commands of both the shell and the prompt.
#[derive(Subcommand, Clone, Debug)]
pub enum Command {
    /// Begin a game at the prompt
    Play(Play),
    /// List the bundled and installed games
    Games,
    /// Find the exact value of a position, or a strategy that finds every secret
    Solve(Solve),
    /// Show which sizes of a pile are lost, or map two piles or parameters
    Table(Table),
    /// Referee one guess: score GAME [KEY=VALUE…] SECRET GUESS
    Score(Target),
    /// Replay a strategy tree against every secret
    Verify(Verify),
    /// Write a commented rule file to edit
    New(New),
    /// Validate rules, then play random games to find faults
    Check(Check),
    /// Run scripts, or standard input
    Run(Run),
    /// Play many games between programs
    Match(Match),
    /// Go on with a saved session at the prompt
    Resume(Resume),
    /// Open a game from a match log at the prompt
    Replay(Replay),
    /// Show your results as a guesser
    Records(Target),
    /// Print the JSON Schema of rule files
    Schema,
}

#[derive(Args, Clone, Debug)]
pub struct Play {
    #[command(flatten)]
    pub target: Target,
    /// Who plays; A moves or guesses first. Try you, computer, easy, medium, hard, random, adversary
    #[arg(long, value_name = "A,B", default_value = "you,computer")]
    pub players: Players,
    /// Give both players a secret
    #[arg(long)]
    pub duel: bool,
    /// Help with a game played elsewhere
    #[arg(long, conflicts_with_all = ["duel", "players", "secret"])]
    pub assist: bool,
    /// Make the computer keep this secret, as for a lesson
    #[arg(long, value_name = "CODE")]
    pub secret: Option<String>,
}

#[derive(Args, Clone, Debug)]
pub struct Solve {
    #[command(flatten)]
    pub target: Target,
    /// Play this first: a move, or a guess and its feedback
    #[arg(long, value_name = "MOVE", allow_negative_numbers = true)]
    pub after: Vec<String>,
    /// How to solve [default: auto, or minimax for a deduction game]
    #[arg(long, value_name = "M", ignore_case = true)]
    pub method: Option<MethodName>,
    /// Fix the next guess
    #[arg(long, value_name = "GUESS")]
    pub first: Option<String>,
    /// Write the strategy as .json, .txt or .dot; for an open game, its graph as .dot
    #[arg(long, value_name = "FILE")]
    pub tree: Option<PathBuf>,
}

#[derive(Args, Clone, Debug)]
pub struct Table {
    #[command(flatten)]
    pub target: Target,
    /// The largest size
    #[arg(long, value_name = "N", default_value = "30")]
    pub to: u64,
    /// Map won and lost positions over two parameters, like a,b; or over two piles, with `piles`
    #[arg(long, value_name = "X,Y")]
    pub map: Option<String>,
}

#[derive(Args, Clone, Debug)]
pub struct Verify {
    #[command(flatten)]
    pub target: Target,
    /// The tree, as written by solve --tree FILE.json
    #[arg(long, value_name = "FILE")]
    pub tree: PathBuf,
    /// A guess and its feedback that came before the tree
    #[arg(long, value_name = "CLUE")]
    pub after: Vec<String>,
}

#[derive(Args, Clone, Debug)]
pub struct New {
    pub file: PathBuf,
    /// Start from a copy of this game, or from the template of a kind: code, heaps or custom
    #[arg(long, value_name = "GAME")]
    pub from: Option<String>,
}

#[derive(Args, Clone, Debug)]
pub struct Check {
    /// Games, each followed by any KEY=VALUE overrides
    #[arg(value_name = "GAME")]
    pub words: Vec<String>,
    /// How many random games to play
    #[arg(long, value_name = "N", default_value = "200")]
    pub games: u32,
}

#[derive(Args, Clone, Debug)]
pub struct Run {
    /// Script files; none, or -, is standard input
    #[arg(value_name = "SCRIPT")]
    pub scripts: Vec<PathBuf>,
    /// Print only failures and the summary
    #[arg(long, short)]
    pub quiet: bool,
    /// Let the scripts load libraries by path and start programs
    #[arg(long)]
    pub trust: bool,
}

#[derive(Args, Clone, Debug)]
pub struct Match {
    #[command(flatten)]
    pub target: Target,
    /// perfect, perfect:ERROR, random, depth:N, a method, moves:A;B, tree:FILE or exec:COMMAND
    #[arg(long, value_name = "A,B[,…]")]
    pub players: Players,
    /// Games for each pair [default: 100; for one player alone, every secret]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    pub games: Option<u64>,
    /// Append each game to this file, and resume from it
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Let the player named first always move first
    #[arg(long)]
    pub fixed_seats: bool,
    /// Start from this position; give several to take them in turn
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    pub start: Vec<String>,
    /// Start from wherever this many random moves lead
    #[arg(long, value_name = "MOVES", default_value = "0")]
    pub random_start: u32,
    /// Use this secret; give several to take them in turn
    #[arg(long, value_name = "CODE")]
    pub secret: Vec<String>,
    /// Use the secrets in this file, one a line
    #[arg(long, value_name = "FILE")]
    pub secrets: Option<PathBuf>,
    /// Call a game drawn after this many moves [default: 1000000, or 1000 guesses]
    #[arg(long, value_name = "N")]
    pub max_moves: Option<u32>,
    /// An external player's time for each move
    #[arg(long, value_name = "DURATION", default_value = "5s", value_parser = duration)]
    pub move_time: Duration,
    /// Print the results as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

#[derive(Args, Clone, Debug)]
pub struct Resume {
    pub file: PathBuf,
    /// Let the session load a library by path
    #[arg(long)]
    pub trust: bool,
}

#[derive(Args, Clone, Debug)]
pub struct Replay {
    pub log: PathBuf,
    /// The game's number, from 1
    pub game: u64,
    /// Let the log load a library by path
    #[arg(long)]
    pub trust: bool,
}

/// One line at the prompt or in a script.
#[derive(Clone, Debug)]
pub enum Request {
    Command(Box<Command>, Options),
    Load(Target),
    Reload,
    Save(PathBuf),
    Seed(u64),
    Rules,
    Pause,
    Continue,
    Expect(crate::script::Expectation),
    Help(Option<String>),
    Quit,
    Act(Act),
    /// No command: a move, or the answer to a question.
    Other(String),
}

/// What can be done within a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    Move(String),
    Moves,
    Hint {
        full: bool,
    },
    Why(Option<String>),
    Undo,
    Redo,
    History,
    Restart,
    Review,
    Board,
    Position(String),
    GiveUp,
    Remaining(Option<Switch>),
    Candidates,
    Memo(Option<Memo>),
    /// The person tells the secret that they kept.
    Secret(String),
    /// Replaces the reply to the guess with this number.
    Correct(usize, String),
    /// Restores the secrets of a saved session.
    Sealed(String),
    /// Lets the computer move, if it is its turn.
    Wake,
}

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    On,
    Off,
}

/// A change to the memo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Memo {
    pub symbols: Vec<String>,
    pub note: Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    Absent,
    Present,
    /// Ruled out of this place, counted from 1.
    NotAt(usize),
    Clear,
}
