//! Refereeing an open game.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use hunsu_engine::{Chance, Watcher};
use hunsu_rulesets::OpenRules;
use itertools::Itertools;
use serde_json::json;

use super::external::{self, Externals, Turn};
use super::{Arena, Fixture, Game, Referee, Terms};
use crate::catalogue::mistake;
use crate::failure::{Result, within_limits};
use crate::play::OpenState;
use crate::play::players::{Movers, Waiting};
use crate::report::matches::{Forfeit, Reason};

const DEFAULT_MOVE_CAP: u32 = 1_000_000;
/// Unerring players are watched for endless play from this move on. Most games are over by then,
/// and pay nothing for it.
const WATCH_FROM: u32 = 50;
/// The most moves that a program is sent as a list.
const SENT_MOVES: usize = 10_000;
/// About what a move takes in a transcript, or its position among those seen, room to grow included.
const BYTES_PER_MOVE: u64 = 128;

pub struct OpenArena<'a, G: OpenRules> {
    game: Arc<G>,
    terms: Terms<'a>,
    /// Each start, with the players prepared for it.
    starts: Vec<(OpenState<G::Position>, Movers<G>)>,
    /// Whether anyone needs the moves as text.
    transcribed: bool,
}

/// How often each state of a game has occurred. A state is known by 128 bits, whatever its size.
#[derive(Default)]
struct Occurrences(HashMap<[u64; 2], u32>);

impl Occurrences {
    fn add(&mut self, state: &impl Hash) -> u32 {
        let mut hasher = DefaultHasher::new();
        let fingerprint = [(); 2].map(|()| {
            state.hash(&mut hasher);
            hasher.finish()
        });
        *self.0.entry(fingerprint).and_modify(|count| *count += 1).or_insert(1)
    }
}

impl<'a, G: OpenRules> OpenArena<'a, G> {
    pub fn new(game: Arc<G>, terms: Terms<'a>) -> Result<Self> {
        let request = terms.request;
        if !request.secrets.is_empty() || request.secrets_file.is_some() {
            return Err(mistake::DeductionOnly { what: "--secret" }.into());
        } else if request.players.len() < 2 {
            return Err(mistake::TwoPlayers.into());
        }
        let movers = Movers::new(&game, &request.players, Waiting::Nobody)?;
        let mut transcribed = request.log.is_some();
        for (_, player) in request.players.iter().enumerate().filter(|&(at, _)| !movers.has(at)) {
            external::check(player)?;
            transcribed = true;
        }
        let mut starts = Vec::new();
        for text in &request.starts {
            starts.push((OpenState::read(&*game, text)?, movers.clone()));
        }
        if starts.is_empty() {
            starts.push((OpenState::new(game.start()), movers));
        }
        for (start, movers) in &mut starts {
            movers.prepare(&start.position, terms.watcher)?;
        }
        Ok(OpenArena { game, terms, starts, transcribed })
    }

    /// Makes the random first moves, stopping short of any that would end the game.
    fn open_at_random(
        &self,
        state: &mut OpenState<G::Position>,
        played: &mut Game,
        chance: &mut Chance,
    ) -> Result {
        let game = &*self.game;
        for _ in 0..self.terms.request.random_start {
            let Some(chosen) = game.random_move(&state.position, chance, self.terms.watcher)?
            else {
                break;
            };
            let mut after = state.clone();
            after.play(game, &chosen)?;
            if game.ending(&after.position)?.is_some() {
                break;
            }
            self.terms.watcher.check()?;
            if let Some(transcript) = &mut played.transcript {
                transcript.opening.push(game.move_text(&state.position, &chosen));
                fits(transcript.opening.len(), self.terms.watcher)?;
            }
            *state = OpenState::new(after.position);
        }
        Ok(())
    }

    /// What an external player sees.
    fn view(&self, state: &OpenState<G::Position>, played: &Game) -> Result<serde_json::Value> {
        let (position, moves) =
            (&state.position, state.first_moves(&*self.game, SENT_MOVES + 1, self.terms.watcher));
        let moves = within_limits(moves)?.filter(|moves| moves.len() <= SENT_MOVES);
        let moves = moves.map(|moves| {
            moves.iter().map(|legal| self.game.move_text(position, legal)).collect_vec()
        });
        let history = played.transcript.as_ref().map(|transcript| &transcript.moves);
        Ok(
            json!({ "position": self.game.position_text(position), "history": history, "moves": moves }),
        )
    }

    fn play(
        &self,
        fixture: Fixture,
        movers: &mut Movers<G>,
        externals: &mut Externals,
        mut state: OpenState<G::Position>,
        chance: &mut Chance,
    ) -> Result<Game> {
        let (game, Terms { request, watcher, .. }) = (&*self.game, self.terms);
        let mut played = fixture.begin(self.transcribed);
        if let Some(transcript) = played.transcript.as_mut().filter(|_| !request.starts.is_empty())
        {
            transcript.start = Some(game.position_text(&state.position));
        }
        self.open_at_random(&mut state, &mut played, chance)?;
        // An unerring winner always makes progress, so between two of them a repeat proves a draw.
        let unerring = fixture.players.iter().all(|&player| movers.never_errs(player));
        let (watch_from, repeats) = match request.repetition {
            Some(repeats) => (0, repeats),
            None if unerring => (WATCH_FROM, 2),
            None => (u32::MAX, 0),
        };
        let (mut seen, mut made) = (None::<Occurrences>, [0; 2]);
        played.reason = loop {
            watcher.check()?;
            if let Some(ending) = game.ending(&state.position)? {
                played.winner = state.winner(ending).map(|seat| seat.index());
                break Reason::End;
            } else if played.length == request.max_moves.unwrap_or(DEFAULT_MOVE_CAP) {
                break Reason::MoveCap;
            } else if played.length >= watch_from
                && seen.get_or_insert_default().add(&state) >= repeats
            {
                break Reason::Repetition;
            }
            let (seat, player) = (state.mover, fixture.players[state.mover.index()]);
            let chosen = if movers.has(player) {
                let none_left = Forfeit { reason: Reason::OutOfMoves, said: String::new() };
                let pick = movers.choose(player, &state.position, chance, watcher)?;
                // A look ahead that the match's time limit cut short must not count.
                if pick.as_ref().is_some_and(|pick| pick.unproven) {
                    watcher.check()?;
                }
                pick.map(|pick| pick.chosen).ok_or(none_left)
            } else {
                let turn = Turn { fixture, seat, made: made[seat.index()], chance };
                let view = || self.view(&state, &played);
                externals.ask(turn, view, |text| state.read_move(game, text))?
            };
            let chosen = match chosen {
                Ok(chosen) => chosen,
                Err(Forfeit { reason, said }) => {
                    (played.winner, played.said) = (Some((!seat).index()), said);
                    break reason;
                }
            };
            if let Some(transcript) = &mut played.transcript {
                transcript.moves.push(game.move_text(&state.position, &chosen));
            }
            if played.transcript.is_some() || seen.is_some() {
                fits(played.length as usize, watcher)?;
            }
            state.play(game, &chosen)?;
            made[seat.index()] += 1;
            played.length += 1;
        };
        Ok(played)
    }
}

/// Fails unless every thread may remember a game of this many moves.
fn fits(moves: usize, watcher: &Watcher) -> hunsu_engine::Result<()> {
    watcher.fits((moves * rayon::current_num_threads()) as u64 * BYTES_PER_MOVE)
}

impl<G: OpenRules> Arena for OpenArena<'_, G> {
    fn setups(&self) -> Vec<String> {
        let listed = &self.starts[..self.terms.request.starts.len()];
        listed.iter().map(|(start, _)| self.game.position_text(&start.position)).collect()
    }

    fn referee(&self) -> Referee<'_> {
        let (mut starts, mut externals) = (self.starts.clone(), Externals::new(self.terms));
        Box::new(move |fixture, chance| {
            let (start, movers) = &mut starts[(fixture.setup % self.starts.len() as u64) as usize];
            self.play(fixture, movers, &mut externals, start.clone(), chance)
        })
    }
}
