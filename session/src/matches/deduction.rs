//! Refereeing duels, and one guesser alone.
//!
//! Each board is played to its own end, so that each player's distribution of guesses is whole.

use std::sync::Arc;

use hunsu_engine::deduction::{Code, Plan, candidates, solve};
use hunsu_engine::players::{Guesser, Strategy};
use hunsu_engine::{Chance, Seat};
use hunsu_rulesets::DeductionRules;
use serde_json::json;

use super::external::{self, Externals, Turn};
use super::{Arena, Fixture, Game, Referee, Terms};
use crate::catalogue::mistake;
use crate::failure::{Failure, Result};
use crate::play::{DeductionState, check_guess, found_in, players};
use crate::report::deduction::ClueRow;
use crate::report::matches::{Forfeit, Reason};
use crate::request::text::{numbered_lines, uncommented, unquoted};
use crate::request::{Player, PlayerKind};
use crate::store::log::GUESS_LIMIT;

const DEFAULT_GUESS_CAP: u32 = 1000;

pub struct DeductionArena<'a> {
    game: Arc<dyn DeductionRules>,
    terms: Terms<'a>,
    /// Taken in turn; with none, secrets are drawn.
    secrets: Vec<Code>,
    listed: bool,
    /// For each player that is the engine's.
    strategies: Vec<Option<Strategy>>,
}

fn listed_secrets(game: &dyn DeductionRules, terms: Terms) -> Result<Vec<Code>> {
    let read = |text: &str| game.read_secret(text).map_err(Failure::refused(text));
    let mut secrets =
        terms.request.secrets.iter().map(|text| read(text)).collect::<Result<Vec<_>>>()?;
    if let Some(path) = terms.request.secrets_file.as_ref().map(|path| terms.context.path(path)) {
        for (number, line) in numbered_lines(&terms.context.read(&path)?) {
            let text = unquoted(uncommented(line));
            if !text.is_empty() {
                secrets.push(read(text).map_err(|failure| failure.at(&path, number))?);
            }
        }
        if secrets.is_empty() {
            return Err(mistake::NoSecrets { path }.into());
        }
    }
    Ok(secrets)
}

impl<'a> DeductionArena<'a> {
    pub fn new(game: Arc<dyn DeductionRules>, terms: Terms<'a>) -> Result<Self> {
        let request = terms.request;
        let flags = [
            ("--start", !request.starts.is_empty()),
            ("--random-start", request.random_start > 0),
            ("--repetition", request.repetition.is_some()),
        ];
        if let Some((what, _)) = flags.into_iter().find(|&(_, given)| given) {
            return Err(mistake::OpenOnly { what }.into());
        }
        let mut secrets = listed_secrets(&*game, terms)?;
        let listed = !secrets.is_empty();
        if !listed && request.players.len() == 1 && request.games.is_none() {
            secrets = candidates(&*game, &[], terms.watcher)?;
        }
        let mut arena = DeductionArena { game, terms, secrets, listed, strategies: Vec::new() };
        for player in &request.players {
            let strategy = arena.strategy(player)?;
            arena.strategies.push(strategy);
        }
        Ok(arena)
    }

    /// How a player guesses, with its whole tree built.
    fn strategy(&self, player: &Player) -> Result<Option<Strategy>> {
        let Terms { request, context, watcher, .. } = self.terms;
        let strategy = players::guesser(&*self.game, player, context)?;
        let Some(mut strategy) = strategy.filter(|_| player.kind != PlayerKind::Adversary) else {
            return external::check(player).map(|()| None);
        };
        // Alone against given secrets, a method must give the very totals that `solve` does.
        strategy.varied &= request.players.len() > 1;
        if strategy.tree.is_some() || strategy.error >= 1.0 {
            return Ok(Some(strategy));
        }
        let earlier = self.strategies.iter().flatten().filter(|earlier| earlier.varied);
        strategy.tree = earlier
            .filter(|earlier| earlier.method == strategy.method)
            .find_map(|earlier| earlier.tree.clone());
        if strategy.tree.is_none() {
            let solution =
                solve(&*self.game, &[], Plan { method: strategy.method, first: None }, watcher)?;
            if let Some(error) = solution.stopped {
                return Err(error.into());
            }
            strategy.tree =
                Some(Arc::new(solution.tree.ok_or(mistake::NoStrategy { name: &player.name })?));
        }
        Ok(Some(strategy))
    }
}

impl Arena for DeductionArena<'_> {
    fn natural_games(&self) -> Option<u64> {
        (!self.secrets.is_empty()).then_some(self.secrets.len() as u64)
    }

    fn setups(&self) -> Vec<String> {
        if !self.listed && !self.secrets.is_empty() {
            return vec!["every secret".into()];
        }
        self.secrets.iter().map(|secret| self.game.code_text(secret)).collect()
    }

    fn referee(&self) -> Referee<'_> {
        let mut referee = DuelReferee {
            arena: self,
            guessers: self
                .strategies
                .iter()
                .map(|strategy| strategy.clone().map(Guesser::new))
                .collect(),
            externals: Externals::new(self.terms),
            state: DeductionState::new(self.strategies.len().min(2)),
        };
        Box::new(move |fixture, chance| referee.play(fixture, chance))
    }
}

struct DuelReferee<'a> {
    arena: &'a DeductionArena<'a>,
    guessers: Vec<Option<Guesser>>,
    externals: Externals<'a>,
    state: DeductionState,
}

impl DuelReferee<'_> {
    /// Plays one board to its end, or until its guesser forfeits.
    fn search(
        &mut self,
        secret: &Code,
        fixture: Fixture,
        seat: Seat,
        chance: &mut Chance,
    ) -> Result<Option<Forfeit>> {
        let (game, Terms { request, watcher, .. }) = (&*self.arena.game, self.arena.terms);
        let (board, cap) =
            (seat.index(), request.max_moves.unwrap_or(DEFAULT_GUESS_CAP).min(GUESS_LIMIT));
        while !self.state.has_ended(game, board) && self.state.clues(board).len() < cap as usize {
            let clues = self.state.clues(board);
            let guess = match &mut self.guessers[fixture.players[board]] {
                Some(guesser) => guesser.choose(game, clues, chance, watcher)?.chosen,
                None => {
                    let view = || Ok(json!({ "clues": ClueRow::all(game, clues) }));
                    let read = |text: &str| {
                        let guess = game.read_guess(text).map_err(Failure::refused(text))?;
                        check_guess(game, clues, &guess).map(|()| guess)
                    };
                    match self.externals.ask(
                        Turn { fixture, seat, made: clues.len(), chance },
                        view,
                        read,
                    )? {
                        Ok(guess) => guess,
                        Err(forfeit) => return Ok(Some(forfeit)),
                    }
                }
            };
            // A guess that the match's time limit cut short must not count.
            watcher.check()?;
            self.state.play(game, board, &guess, game.reply(secret, &guess)?)?;
        }
        Ok(None)
    }

    fn play(&mut self, fixture: Fixture, chance: &mut Chance) -> Result<Game> {
        let (arena, game) = (self.arena, &*self.arena.game);
        let mut played = fixture.begin(arena.terms.request.log.is_some());
        let (mut shortest, mut forfeits) = (usize::MAX, Vec::new());
        self.state.restart();
        for seat in [Seat::First, Seat::Second].into_iter().take(arena.strategies.len()) {
            let secret = match fixture.setup.checked_rem(arena.secrets.len() as u64) {
                Some(next) => arena.secrets[next as usize].clone(),
                None => game.random_secret(chance)?,
            };
            if let Some(forfeit) = self.search(&secret, fixture, seat, chance)? {
                forfeits.push((seat, forfeit));
            }
            let clues = self.state.clues(seat.index());
            shortest = shortest.min(clues.len());
            played.guesses[seat.index()] = found_in(clues);
            if let Some(transcript) = &mut played.transcript {
                let guesses = clues.iter().map(|clue| game.code_text(&clue.guess)).collect();
                transcript.boards.push((game.code_text(&secret), guesses));
            }
        }
        played.length = shortest as u32;
        played.winner = self.state.winner().map(Seat::index);
        // A forfeit counts if it came before the duel was decided.
        forfeits.retain(|(seat, _)| self.state.clues(seat.index()).len() == shortest);
        if played.guesses.contains(&Some(played.length)) {
            return Ok(played);
        } else if let Some((seat, Forfeit { reason, said })) = forfeits.into_iter().next() {
            (played.winner, played.reason, played.said) = (Some((!seat).index()), reason, said);
        } else if Some(played.length) != game.max_guesses() {
            played.reason = Reason::MoveCap;
        }
        Ok(played)
    }
}
