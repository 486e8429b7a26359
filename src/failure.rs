//! Why a request was not carried out. The sentences are in the view.

use std::io;
use std::path::{Path, PathBuf};

use hunsu_engine::Error;
use hunsu_rulesets::Refusal;
use hunsu_rulesets::problem::{Diagnostic, DocumentProblem};

use crate::player::MethodName;

pub type Outcome<T = ()> = Result<T, Failure>;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// A check or an expectation failed, or the clues contradict.
    Failed = 1,
    BadInput = 2,
    Limit = 3,
    Interrupted = 130,
}

#[derive(Debug)]
pub enum Failure {
    Rules(Diagnostic),
    Engine(Error),
    Refused {
        typed: String,
        refusal: Refusal,
    },
    Mistake(Mistake),
    Usage(clap::Error),
    File {
        path: PathBuf,
        cause: io::Error,
    },
    /// Standard output cannot be written.
    Output(io::Error),
    /// A line of a file failed.
    At {
        file: String,
        line: usize,
        failure: Box<Failure>,
    },
    /// A line is no move, for this reason, and is like this command.
    NearCommand {
        failure: Box<Failure>,
        command: String,
    },
    /// The result has been shown, and is not a success.
    Shown(Status),
}

/// A request that makes no sense as it stands.
#[derive(Clone, Debug)]
pub enum Mistake {
    NoGame,
    UnknownCommand {
        typed: String,
        nearest: Option<String>,
    },
    /// The words after this command are not what it takes.
    Arguments(&'static str),
    OpenQuote,
    LineTooLong(usize),
    OpenMethod(MethodName),
    DeductionMethod(MethodName),
    /// This is for open games only.
    OpenOnly(&'static str),
    /// This is for deduction games only.
    DeductionOnly(&'static str),
    UnknownPlayer {
        typed: String,
        nearest: Option<String>,
    },
    /// This player cannot take this seat or play this game.
    UnsuitedPlayer(String),
    TwoPlayers,
    Untrusted,
    GameOver,
    ComputersTurn,
    NothingToUndo,
    NothingToRedo,
    NotOverYet,
    AlreadyGuessed {
        guess: String,
        reply: String,
    },
    InconsistentGuess(String),
    /// No secret at all gives this reply to this guess.
    ImpossibleReply {
        guess: String,
        reply: String,
    },
    NoSuchClue {
        number: usize,
        count: usize,
    },
    NoSuchPlace {
        length: usize,
    },
    KeptByComputer,
    KeptByPerson,
    NoSymbols,
    BrokenSeal,
    NewerFormat(PathBuf),
    FileExists(PathBuf),
    /// The game is read from the file that was to be written.
    OwnInput(PathBuf),
    TreeFormat(PathBuf),
    BadTree {
        path: PathBuf,
        cause: String,
    },
    GraphTooLarge(usize),
    NoTable {
        keys: Vec<String>,
    },
    TooManyPlayers(usize),
    NoStrategy(String),
    NoSecrets(PathBuf),
    MapTooLarge(u64),
    StrayEnd,
    OpenLoop,
    LoopTooLong(u64),
    NestedTooDeep(usize),
    UnknownVariable(String),
    NoResult,
    /// The log was written by a match that differs in this.
    OtherMatch {
        path: PathBuf,
        differs: &'static str,
    },
    BadLog {
        path: PathBuf,
        line: u64,
    },
    LogInUse(PathBuf),
    NoSuchGame {
        number: u64,
        count: u64,
    },
}

impl Failure {
    pub fn status(&self) -> Status {
        match self {
            Failure::Shown(status) => *status,
            Failure::At { failure, .. } | Failure::NearCommand { failure, .. } => failure.status(),
            Failure::Engine(error) | Failure::Refused { refusal: Refusal::Failed(error), .. } => {
                match error {
                    Error::Interrupted => Status::Interrupted,
                    Error::OutOfTime | Error::OutOfMemory { .. } | Error::TooLarge { .. } => {
                        Status::Limit
                    }
                    Error::Contradiction => Status::Failed,
                    _ => Status::BadInput,
                }
            }
            Failure::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Status::Done,
            Failure::Output(cause) | Failure::File { cause, .. }
                if cause.kind() == io::ErrorKind::StorageFull =>
            {
                Status::Limit
            }
            Failure::Mistake(Mistake::GraphTooLarge(_) | Mistake::MapTooLarge(_)) => Status::Limit,
            Failure::Usage(error) if !error.use_stderr() => Status::Done,
            _ => Status::BadInput,
        }
    }

    /// For `map_err`: this file could not be used.
    pub fn file(path: &Path) -> impl Fn(io::Error) -> Failure {
        move |cause| Failure::File { path: path.into(), cause }
    }

    /// For `map_err`: this text was refused.
    pub fn refused(typed: &str) -> impl Fn(Refusal) -> Failure {
        move |refusal| Failure::Refused { typed: typed.trim().into(), refusal }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Failure::Rules(diagnostic)
    }
}

impl From<DocumentProblem> for Failure {
    fn from(problem: DocumentProblem) -> Self {
        Failure::Rules(Diagnostic::unplaced(problem))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::Engine(error)
    }
}

impl From<Mistake> for Failure {
    fn from(mistake: Mistake) -> Self {
        Failure::Mistake(mistake)
    }
}
