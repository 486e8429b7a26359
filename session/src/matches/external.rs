//! Players that give their moves as text, and so can forfeit: fixed lists and programs.

use std::path::Path;

use hunsu_engine::{Chance, Seat};
use rand::Rng;
use serde_json::{Value, json};

use super::{Fixture, Terms};
use crate::failure::{Failure, Result};
use crate::host::Program;
use crate::play::players::unsuited;
use crate::report::matches::{Forfeit, Reason};
use crate::request::{Player, PlayerKind};

/// The version of the requests that programs are sent.
const PROTOCOL: u32 = 1;

/// Fails for a player whose moves neither the engine nor this module can get.
pub fn check(player: &Player) -> Result {
    match player.kind {
        PlayerKind::Moves(_) | PlayerKind::Program(_) => Ok(()),
        _ => Err(unsuited(player)),
    }
}

/// The external players of one thread, which starts its own copy of each program.
pub struct Externals<'a> {
    terms: Terms<'a>,
    running: Vec<Option<Box<dyn Program>>>,
}

/// Whose turn it is, and in which game.
pub struct Turn<'a> {
    pub fixture: Fixture,
    pub seat: Seat,
    /// How many moves this player has made in the game.
    pub made: usize,
    pub chance: &'a mut Chance,
}

impl<'a> Externals<'a> {
    pub fn new(terms: Terms<'a>) -> Self {
        Externals { terms, running: terms.request.players.iter().map(|_| None).collect() }
    }

    /// The player's move, as `read` understands it. `view` is what its seat may see.
    pub fn ask<M>(
        &mut self,
        turn: Turn,
        view: impl FnOnce() -> Result<Value>,
        read: impl FnOnce(&str) -> Result<M>,
    ) -> Result<std::result::Result<M, Forfeit>> {
        let Terms { name, request, context, watcher } = self.terms;
        let (player, seed) = (turn.fixture.players[turn.seat.index()], turn.chance.next_u32());
        let answer = match &request.players[player].kind {
            PlayerKind::Moves(moves) => {
                let none_left = Forfeit { reason: Reason::OutOfMoves, said: String::new() };
                moves.get(turn.made).cloned().ok_or(none_left)
            }
            PlayerKind::Program(command) => {
                let (number, seat) = (turn.fixture.number + 1, turn.seat);
                let mut line = json!({ "protocol": PROTOCOL, "game": name, "number": number, "seat": seat, "seed": seed });
                if let (Value::Object(line), Value::Object(view)) = (&mut line, view()?) {
                    line.extend(view);
                }
                let program = match &mut self.running[player] {
                    Some(program) => program,
                    stopped => {
                        let started = context.host.start(command, &context.origin.folder);
                        stopped.insert(started.map_err(Failure::file(Path::new(&command[0])))?)
                    }
                };
                program.ask(line.to_string(), request.move_time, watcher)?
            }
            _ => return Err(unsuited(&request.players[player])),
        };
        let forfeit = match answer.map(|said| (read(&said), said)) {
            Ok((Ok(chosen), _)) => return Ok(Ok(chosen)),
            Ok((Err(failure @ Failure::Engine(_)), _)) => return Err(failure),
            Ok((Err(_), said)) => Forfeit { reason: Reason::IllegalMove, said },
            Err(forfeit) => forfeit,
        };
        // A program that has gone wrong once may be out of step, so the next game gets a new one.
        self.running[player] = None;
        Ok(Err(forfeit))
    }
}
