//! What a user can ask for, as values.

mod act;
mod player;
pub mod text;

use std::path::PathBuf;
use std::time::Duration;

pub use act::{Act, Memo, Note};
pub use player::{MethodName, Player, PlayerKind};

/// One thing to do.
#[derive(Clone, Debug)]
pub enum Request {
    /// Seats players and begins a round.
    Play(Play),
    /// Sets up a game with nobody seated.
    Load(Target),
    /// Reads the current game's rules again, and begins a new round.
    Reload,
    /// Does something within the current round.
    Act(Act),
    /// Says the current game's rules.
    Rules,
    /// Holds the computer, so that the moves of both sides can be typed.
    Pause,
    /// Lets the computer move again.
    Continue,
    /// Makes chance repeatable from here on.
    Seed(u64),
    /// Saves the round, or to a YAML file the rules.
    Save(PathBuf),
    /// Goes on with a saved round.
    Resume(Stored),
    /// Opens the game of a match log that has this number, from 1.
    Replay(Stored, u64),
    /// Lists the games that have a name.
    Games,
    /// Finds an exact value, or a strategy for every secret.
    Solve(Solve),
    /// Values the start for a range of sizes.
    Table(Table),
    /// Referees one guess: first the secret, then the guess.
    Score(Target, [String; 2]),
    /// Replays a strategy against every secret.
    Verify(Verify),
    /// Writes a rule file to edit, as a copy of a game or from a kind's template.
    New(PathBuf, Option<String>),
    /// Looks for faults in rules, with this many random games.
    Check(Target, u32),
    /// Plays many games between programs.
    Match(Match),
    /// Shows the user's results as a guesser.
    Records(Target),
}

/// The seed and the limits of one request.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Makes chance repeatable.
    pub seed: Option<u64>,
    /// The most bytes that the work may hold.
    pub max_memory: Option<u64>,
    /// The most time for the work, or in play for one move or hint.
    pub max_time: Option<Duration>,
}

impl Options {
    /// These options, with `outer` filling the gaps.
    pub fn within(self, outer: Options) -> Options {
        Options {
            seed: self.seed.or(outer.seed),
            max_memory: self.max_memory.or(outer.max_memory),
            max_time: self.max_time.or(outer.max_time),
        }
    }
}

/// The game that a request is about. The default is the current game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Target {
    /// A name, or the path of a rule file or plugin.
    pub game: Option<String>,
    /// Each is `KEY=VALUE`.
    pub overrides: Vec<String>,
}

impl Target {
    /// A game and overrides as they are typed. A value runs on to the next key, so `piles=5, 8, 7`
    /// needs no quotes.
    pub fn from_words(words: &[impl AsRef<str>]) -> Target {
        let mut target = Target::default();
        for (index, word) in words.iter().map(AsRef::as_ref).enumerate() {
            match (text::override_key(word), target.overrides.last_mut()) {
                (None, _) if index == 0 => target.game = Some(word.into()),
                (None, Some(last)) => *last += &format!(" {word}"),
                _ => target.overrides.push(word.into()),
            }
        }
        target
    }

    /// Whether this is the current game as it stands.
    pub fn is_current(&self) -> bool {
        *self == Target::default()
    }
}

/// A round to begin.
#[derive(Clone, Debug, Default)]
pub struct Play {
    /// The game.
    pub target: Target,
    /// Who plays, and how.
    pub seating: Seating,
    /// The position to begin from, in an open game.
    pub start: Option<String>,
}

/// Who plays a round. The default is a person against the computer.
#[derive(Clone, Debug)]
pub struct Seating {
    /// The first moves first, or is the guesser.
    pub players: [Player; 2],
    /// Both players have a secret.
    pub duel: bool,
    /// The game is played elsewhere, and the computer only advises.
    pub assist: bool,
    /// The secret that the computer must keep.
    pub secret: Option<String>,
}

impl Default for Seating {
    fn default() -> Seating {
        let players = [Player::person(), Player::computer()];
        Seating { players, duel: false, assist: false, secret: None }
    }
}

/// A file to open.
#[derive(Clone, Debug)]
pub struct Stored {
    /// Where it is.
    pub path: PathBuf,
    /// It may load a plugin by its path.
    pub trust: bool,
}

/// A position or a set of clues to solve.
#[derive(Clone, Debug, Default)]
pub struct Solve {
    /// The game.
    pub target: Target,
    /// The position to begin from, in an open game.
    pub start: Option<String>,
    /// Moves to play first, or guesses with their feedback.
    pub after: Vec<String>,
    /// How to solve it.
    pub method: MethodName,
    /// The value and one best move will do, in an open game.
    pub value_only: bool,
    /// The next guess, if it is fixed.
    pub first: Option<String>,
    /// Where to write the strategy, or an open game's graph.
    pub tree: Option<PathBuf>,
    /// That file may replace one that hunsu did not write.
    pub force: bool,
}

/// A range of starts to value.
#[derive(Clone, Debug)]
pub struct Table {
    /// The game.
    pub target: Target,
    /// The largest size.
    pub to: u64,
    /// The parameters to vary, or `piles`. With none, the game's own are taken.
    pub axes: Vec<String>,
}

/// A strategy to check.
#[derive(Clone, Debug)]
pub struct Verify {
    /// The game.
    pub target: Target,
    /// The strategy's file.
    pub tree: PathBuf,
    /// The guesses, with their feedback, that came before it.
    pub after: Vec<String>,
}

/// Many games between programs.
#[derive(Clone, Debug)]
pub struct Match {
    /// The game.
    pub target: Target,
    /// More than two make a round robin.
    pub players: Vec<Player>,
    /// How many games each pair plays.
    pub games: Option<u64>,
    /// The file that each game is added to, and that the match resumes from.
    pub log: Option<PathBuf>,
    /// The player named first always moves first.
    pub fixed_seats: bool,
    /// Positions to start from, in turn.
    pub starts: Vec<String>,
    /// How many random moves come before the players'.
    pub random_start: u32,
    /// Secrets to use, in turn.
    pub secrets: Vec<String>,
    /// A file of further secrets, one a line.
    pub secrets_file: Option<PathBuf>,
    /// A game is stopped as a draw after this many moves or guesses.
    pub max_moves: Option<u32>,
    /// A game is a draw once a position has occurred this often.
    pub repetition: Option<u32>,
    /// An external player's time for a move.
    pub move_time: Duration,
}
