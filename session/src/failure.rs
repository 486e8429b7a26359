//! Why a request was not carried out.

use std::io;
use std::path::{Path, PathBuf};

use hunsu_engine::Error;
use hunsu_rulesets::Refusal;
use hunsu_rulesets::document::Diagnostic;

use crate::catalogue::Message;

/// The result of carrying out a request, or a part of one.
pub type Result<T = ()> = std::result::Result<T, Failure>;

/// How badly something went. The number is the program's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It was done.
    Done = 0,
    /// A check or an expectation failed, or the clues contradict.
    Failed = 1,
    /// The request or a file is wrong.
    BadInput = 2,
    /// A limit was reached.
    Limit = 3,
    /// The user stopped it.
    Interrupted = 130,
}

/// Why a request was not carried out.
#[derive(Debug)]
pub enum Failure {
    /// It needs a game, and none is loaded.
    NoGame,
    /// It needs a round that has not ended.
    GameOver,
    /// It makes no sense as it stands, with the words that may have been meant.
    Mistake(Message, Option<String>),
    /// It asks for more than a stated limit.
    Limit(Message),
    /// The rules cannot be loaded.
    Rules(Box<Diagnostic>),
    /// The engine gave no answer.
    Engine(Error),
    /// This text is not a move, a reply or a position.
    Refused(String, Box<Refusal>),
    /// This file cannot be used.
    File(PathBuf, io::Error),
    /// The caller cannot show a report.
    Output(io::Error),
    /// This line of this file failed.
    At(String, usize, Box<Failure>),
    /// What this file holds is not a strategy for the game.
    NotATree(PathBuf, Box<Failure>),
    /// A line is no move, and is like this command.
    NearCommand(Box<Failure>, String),
    /// The report has been given, and is not of a success.
    Reported(Status),
}

impl Failure {
    /// The exit status that it calls for.
    pub fn status(&self) -> Status {
        match self {
            Failure::Reported(status) => *status,
            Failure::At(.., failure) | Failure::NearCommand(failure, _) => failure.status(),
            Failure::Engine(Error::Interrupted) => Status::Interrupted,
            Failure::Engine(Error::Contradiction) => Status::Failed,
            Failure::Engine(error) if error.is_limit() => Status::Limit,
            Failure::File(_, cause) | Failure::Output(cause)
                if cause.kind() == io::ErrorKind::StorageFull =>
            {
                Status::Limit
            }
            Failure::Limit(_) => Status::Limit,
            _ => Status::BadInput,
        }
    }

    /// The same mistake, with the words that may have been meant.
    pub fn suggesting(self, meant: Option<&str>) -> Failure {
        match self {
            Failure::Mistake(cause, _) => Failure::Mistake(cause, meant.map(String::from)),
            other => other,
        }
    }

    /// The same failure, at a line of a file.
    pub fn at(self, file: &Path, line: usize) -> Failure {
        Failure::At(file.display().to_string(), line, Box::new(self))
    }

    /// For `map_err`: this file could not be used.
    pub fn file(path: &Path) -> impl Fn(io::Error) -> Failure {
        move |cause| Failure::File(path.into(), cause)
    }

    /// For `map_err`: this text was refused.
    pub(crate) fn refused(typed: &str) -> impl Fn(Refusal) -> Failure {
        move |refusal| match refusal {
            Refusal::Failed(error) => Failure::Engine(error),
            refusal => Failure::Refused(typed.trim().into(), Box::new(refusal)),
        }
    }
}

impl<M: Into<Message>> From<M> for Failure {
    fn from(cause: M) -> Failure {
        Failure::Mistake(cause.into(), None)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        Failure::Rules(Box::new(diagnostic))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Engine(error)
    }
}

/// The answer, or `None` where the game is too large to give one within the limits.
pub(crate) fn within_limits<T>(answer: hunsu_engine::Result<T>) -> hunsu_engine::Result<Option<T>> {
    match answer {
        Err(error) if error.is_limit() => Ok(None),
        answer => answer.map(Some),
    }
}
