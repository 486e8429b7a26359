//! Players that give their moves as text, and so can forfeit: fixed lists and external programs.

use std::path::PathBuf;
use std::time::Duration;

use hunsu_engine::{Seat, Watcher};
use serde_json::{Value, json};

use super::program::Program;
use super::{Fixture, Prepare};
use crate::failure::Outcome;
use crate::player::Player;
use crate::report::matches::Reason;

/// The version of the requests that programs are sent.
const PROTOCOL: u32 = 1;

pub struct Forfeit {
    pub reason: Reason,
    pub said: String,
}

/// A clone shares nothing: each thread starts its own copy of a program.
pub enum Outsider {
    List(Vec<String>),
    Program { launch: Launch, running: Option<Program> },
}

#[derive(Clone)]
pub struct Launch {
    pub words: Vec<String>,
    pub folder: PathBuf,
    pub move_time: Duration,
    game: String,
}

impl Clone for Outsider {
    fn clone(&self) -> Self {
        match self {
            Outsider::List(moves) => Outsider::List(moves.clone()),
            Outsider::Program { launch, .. } => {
                Outsider::Program { launch: launch.clone(), running: None }
            }
        }
    }
}

/// Whose turn it is, and in which game.
pub struct Turn {
    pub fixture: Fixture,
    pub seat: Seat,
    /// How many moves this player has made in the game.
    pub made: usize,
    /// For the player's own chance.
    pub seed: u32,
}

impl Outsider {
    pub fn of(player: &Player, prepare: &Prepare) -> Option<Outsider> {
        match player {
            Player::Moves(moves) => Some(Outsider::List(moves.clone())),
            Player::Program(words) => {
                let folder = prepare.desk.origin.folder.clone();
                let launch = Launch {
                    words: words.clone(),
                    folder,
                    move_time: prepare.request.move_time,
                    game: prepare.name.into(),
                };
                Some(Outsider::Program { launch, running: None })
            }
            _ => None,
        }
    }

    /// The player's move, as `read` understands it. `view` is what its seat may see.
    pub fn ask<M>(
        &mut self,
        turn: Turn,
        view: impl FnOnce() -> Outcome<Value>,
        read: impl FnOnce(&str) -> Outcome<Option<M>>,
        watcher: &Watcher,
    ) -> Outcome<Result<M, Forfeit>> {
        let answer = match self {
            Outsider::List(moves) => moves
                .get(turn.made)
                .cloned()
                .ok_or(Forfeit { reason: Reason::OutOfMoves, said: String::new() }),
            Outsider::Program { launch, running } => {
                let mut request = json!({
                    "protocol": PROTOCOL,
                    "game": launch.game,
                    "number": turn.fixture.number + 1,
                    "seat": (["first", "second"][turn.seat.index()]),
                    "seed": turn.seed,
                });
                if let (Value::Object(request), Value::Object(view)) = (&mut request, view()?) {
                    request.extend(view);
                }
                let program = match running {
                    Some(program) => program,
                    stopped => stopped.insert(Program::start(launch)?),
                };
                program.ask(request.to_string(), launch.move_time, watcher)?
            }
        };
        let chosen = match answer {
            Ok(text) => read(&text)?.ok_or(Forfeit { reason: Reason::IllegalMove, said: text }),
            Err(forfeit) => Err(forfeit),
        };
        // A program that has gone wrong once may be out of step, so the next game gets a new one.
        if let (Err(_), Outsider::Program { running, .. }) = (&chosen, self) {
            *running = None;
        }
        Ok(chosen)
    }
}

/// A move that was read, `None` if it was refused, or the failure of the rules themselves.
pub fn accepted<M>(read: Result<M, hunsu_rulesets::Refusal>) -> Outcome<Option<M>> {
    match read {
        Err(hunsu_rulesets::Refusal::Failed(error)) => Err(error.into()),
        read => Ok(read.ok()),
    }
}
