//! Refereeing an open game.

use std::collections::HashSet;
use std::sync::Arc;

use hunsu_engine::open::Method;
use hunsu_engine::players::{Adviser, Mover, Style};
use hunsu_engine::{Chance, Seat, Value, Watcher};
use hunsu_rulesets::OpenRules;
use rand::Rng;
use serde_json::json;

use super::outsider::{Forfeit, Outsider, Turn, accepted};
use super::{Arena, Fixture, Played, Prepare, Referee, Transcript};
use crate::failure::{Failure, Mistake, Outcome};
use crate::player::Player;
use crate::report::matches::Reason;
use crate::report::within_limits;

const DEFAULT_MOVE_CAP: u32 = 1_000_000;
/// Positions are remembered from this move on. Most games are over by then, and pay nothing.
const WATCH_FROM: u32 = 50;
/// The most moves that a program is sent as a list.
const SENT_MOVES: usize = 10_000;

enum Entrant<G: OpenRules> {
    /// With an adviser for each start.
    Engine(Mover<G>, Vec<Adviser<G>>),
    Outsider(Outsider),
}

impl<G: OpenRules> Clone for Entrant<G> {
    fn clone(&self) -> Self {
        match self {
            Entrant::Engine(mover, advisers) => Entrant::Engine(mover.clone(), advisers.clone()),
            Entrant::Outsider(outsider) => Entrant::Outsider(outsider.clone()),
        }
    }
}

pub struct OpenArena<G: OpenRules> {
    game: Arc<G>,
    starts: Vec<G::Position>,
    listed: bool,
    entrants: Vec<Entrant<G>>,
    random_start: u32,
    move_cap: u32,
    /// Whether anyone needs the moves as text.
    writes: bool,
}

impl<G: OpenRules> OpenArena<G> {
    pub fn new(game: Arc<G>, prepare: &Prepare) -> Outcome<Self> {
        let request = prepare.request;
        if !request.secret.is_empty() || request.secrets.is_some() {
            return Err(Mistake::DeductionOnly("--secret").into());
        } else if request.players.0.len() < 2 {
            return Err(Mistake::TwoPlayers.into());
        }
        let read = |text: &String| game.read_position(text).map_err(Failure::refused(text));
        let mut starts: Vec<G::Position> =
            request.start.iter().map(read).collect::<Outcome<_>>()?;
        starts.extend(request.start.is_empty().then(|| game.start()));

        let mut solved: Vec<(Method, Vec<Adviser<G>>)> = Vec::new();
        let mut entrants = Vec::new();
        for named in &request.players.0 {
            let (style, method) = match named.player {
                Player::Computer { error } => (Style::Exact { error }, Method::Auto),
                Player::Perfect => (Style::Exact { error: 0.0 }, Method::Auto),
                Player::Method(method) => (Style::Exact { error: 0.0 }, method.open()?),
                Player::Random => (Style::Exact { error: 1.0 }, Method::Auto),
                Player::Depth(depth) => (Style::Depth(depth), Method::Auto),
                ref other => {
                    let outsider = Outsider::of(other, prepare)
                        .ok_or_else(|| Mistake::UnsuitedPlayer(named.name.clone()))?;
                    entrants.push(Entrant::Outsider(outsider));
                    continue;
                }
            };
            let earlier = solved
                .iter()
                .find(|(other, _)| *other == method)
                .map(|(_, advisers)| advisers.clone());
            let mut advisers =
                earlier.unwrap_or_else(|| vec![Adviser::new(game.clone(), method); starts.len()]);
            if matches!(style, Style::Exact { error } if error < 1.0) {
                for (adviser, start) in advisers.iter_mut().zip(&starts) {
                    adviser.solver(start, prepare.watcher)?;
                }
                solved.push((method, advisers.clone()));
            }
            entrants.push(Entrant::Engine(Mover::new(style), advisers));
        }
        Ok(OpenArena {
            writes: request.log.is_some()
                || entrants.iter().any(|entrant| matches!(entrant, Entrant::Outsider(_))),
            listed: !request.start.is_empty(),
            random_start: request.random_start,
            move_cap: request.max_moves.unwrap_or(DEFAULT_MOVE_CAP),
            game,
            starts,
            entrants,
        })
    }

    /// Makes the random first moves, stopping short of any that would end the game.
    fn open_at_random(
        &self,
        position: &mut G::Position,
        transcript: &mut Option<Box<Transcript>>,
        chance: &mut Chance,
    ) -> Outcome {
        for _ in 0..self.random_start {
            let Some(chosen) = self.game.random_move(position, chance)? else { break };
            let next = self.game.play(position, &chosen, &())?;
            if self.game.ending(&next)?.is_some() {
                break;
            }
            transcript.iter_mut().for_each(|transcript| {
                transcript.opening.push(self.game.move_text(position, &chosen))
            });
            *position = next;
        }
        Ok(())
    }

    /// What an external player sees.
    fn view(
        &self,
        position: &G::Position,
        transcript: Option<&Transcript>,
    ) -> Outcome<serde_json::Value> {
        let mut moves = Vec::new();
        let listed = within_limits(self.game.moves(position, &mut moves))?.is_some()
            && moves.len() <= SENT_MOVES;
        let moves: Option<Vec<String>> = listed
            .then(|| moves.iter().map(|legal| self.game.move_text(position, legal)).collect());
        Ok(
            json!({ "position": self.game.position_text(position), "history": transcript.map(|transcript| &transcript.moves), "moves": moves }),
        )
    }
}

impl<G: OpenRules> Arena for OpenArena<G> {
    fn setups(&self) -> Vec<String> {
        self.starts
            .iter()
            .filter(|_| self.listed)
            .map(|start| self.game.position_text(start))
            .collect()
    }

    fn referee(&self) -> Box<dyn Referee + '_> {
        Box::new(OpenReferee { arena: self, entrants: self.entrants.clone() })
    }
}

struct OpenReferee<'a, G: OpenRules> {
    arena: &'a OpenArena<G>,
    entrants: Vec<Entrant<G>>,
}

impl<G: OpenRules> Referee for OpenReferee<'_, G> {
    fn play(
        &mut self,
        fixture: Fixture,
        chance: &mut Chance,
        watcher: &Watcher,
    ) -> Outcome<Played> {
        let (arena, game) = (self.arena, &*self.arena.game);
        let start = (fixture.setup % arena.starts.len() as u64) as usize;
        let mut position = arena.starts[start].clone();
        let mut transcript = arena.writes.then(|| {
            Box::new(Transcript {
                start: arena.listed.then(|| game.position_text(&position)),
                ..Transcript::default()
            })
        });
        arena.open_at_random(&mut position, &mut transcript, chance)?;

        let (mut length, mut said, mut seen) = (0u32, String::new(), None);
        let (winner, reason) = loop {
            let seat = Seat::after(length as usize);
            match game.ending(&position)?.map(|ending| ending.value) {
                Some(Value::Win) => break (Some(seat), Reason::End),
                Some(Value::Loss) => break (Some(!seat), Reason::End),
                Some(Value::Draw) => break (None, Reason::End),
                None if length == arena.move_cap => break (None, Reason::MoveCap),
                None if length < WATCH_FROM => {}
                None if seen.get_or_insert_with(HashSet::new).insert((position.clone(), seat)) => {
                    watcher.check()?
                }
                None => break (None, Reason::Repetition),
            }
            let chosen = match &mut self.entrants[fixture.players[seat.index()]] {
                Entrant::Engine(mover, advisers) => {
                    let pick = mover.choose(&mut advisers[start], &position, chance, watcher)?;
                    if pick.as_ref().is_some_and(|pick| pick.unproven) {
                        watcher.check()?;
                    }
                    pick.map(|pick| pick.chosen)
                        .ok_or(Forfeit { reason: Reason::OutOfMoves, said: String::new() })
                }
                Entrant::Outsider(outsider) => {
                    let turn =
                        Turn { fixture, seat, made: length as usize / 2, seed: chance.next_u32() };
                    let view = || arena.view(&position, transcript.as_deref());
                    outsider.ask(
                        turn,
                        view,
                        |text| accepted(game.read_move(&position, text)),
                        watcher,
                    )?
                }
            };
            match chosen {
                Ok(chosen) => {
                    transcript.iter_mut().for_each(|transcript| {
                        transcript.moves.push(game.move_text(&position, &chosen))
                    });
                    position = game.play(&position, &chosen, &())?;
                    length += 1;
                }
                Err(forfeit) => {
                    said = forfeit.said;
                    break (Some(!seat), forfeit.reason);
                }
            }
        };
        Ok(Played { winner, reason, length, guesses: [None; 2], said, transcript })
    }
}
