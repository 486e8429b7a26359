//! Refereeing duels, and one guesser alone.
//!
//! The two boards of a duel do not affect each other, so each is played to its own end. Fewer
//! guesses win, just as with equal turns, and each player's distribution is whole.

use std::sync::Arc;

use hunsu_engine::deduction::{Clue, Code, Plan, Reply, candidates, solve};
use hunsu_engine::players::{Guesser, Strategy};
use hunsu_engine::{Chance, Seat, Watcher};
use hunsu_rulesets::DeductionRules;
use hunsu_rulesets::document::read_text;
use rand::Rng;
use serde_json::json;

use super::outsider::{Forfeit, Outsider, Turn, accepted};
use super::{Arena, Fixture, Played, Prepare, Referee, Transcript};
use crate::failure::{Failure, Mistake, Outcome};
use crate::files::Disk;
use crate::player::{Named, Player};
use crate::report::deduction::ClueRow;
use crate::report::matches::Reason;
use crate::session::{check_guess, strategy};

const DEFAULT_GUESS_CAP: u32 = 1000;
/// The most guesses on one board, whatever is asked for.
pub const GUESS_LIMIT: u32 = 100_000;

#[derive(Clone)]
enum Entrant {
    Engine(Guesser),
    Outsider(Outsider),
}

pub struct DeductionArena {
    game: Arc<dyn DeductionRules>,
    /// Taken in turn; with none, secrets are drawn.
    secrets: Vec<Code>,
    listed: bool,
    entrants: Vec<Entrant>,
    guess_cap: u32,
    writes: bool,
}

fn entrant(
    game: &dyn DeductionRules,
    named: &Named,
    solved: &mut Vec<Strategy>,
    prepare: &Prepare,
) -> Outcome<Entrant> {
    if let Some(outsider) = Outsider::of(&named.player, prepare) {
        return Ok(Entrant::Outsider(outsider));
    } else if named.player == Player::Adversary {
        return Err(Mistake::UnsuitedPlayer(named.name.clone()).into());
    }
    let mut strategy = strategy(game, named, prepare.desk)?;
    // Alone against given secrets, a method must give the very totals that `solve` does.
    strategy.varied &= prepare.request.players.0.len() > 1;
    if strategy.tree.is_none() && strategy.error < 1.0 {
        strategy.tree = match solved.iter().find(|earlier| earlier.method == strategy.method) {
            Some(earlier) => earlier.tree.clone(),
            None => {
                let solution = solve(
                    game,
                    &[],
                    Plan { method: strategy.method, first: None },
                    prepare.watcher,
                )?;
                solution.stopped.map_or(Ok(()), Err)?;
                Some(Arc::new(
                    solution.tree.ok_or_else(|| Mistake::NoStrategy(named.name.clone()))?,
                ))
            }
        };
        solved.push(strategy.clone());
    }
    Ok(Entrant::Engine(Guesser::new(strategy)))
}

impl DeductionArena {
    pub fn new(game: Arc<dyn DeductionRules>, prepare: &Prepare) -> Outcome<Self> {
        let request = prepare.request;
        if !request.start.is_empty() || request.random_start > 0 {
            return Err(Mistake::OpenOnly(if request.start.is_empty() {
                "--random-start"
            } else {
                "--start"
            })
            .into());
        }
        let read = |text: &str| game.read_secret(text).map_err(Failure::refused(text));
        let mut secrets: Vec<Code> =
            request.secret.iter().map(|text| read(text)).collect::<Outcome<_>>()?;
        if let Some(path) = request.secrets.as_ref().map(|path| prepare.desk.path(path)) {
            for (line, text) in
                (1..).zip(read_text(&Disk, &path)?.lines().flat_map(|line| line.split('\r')))
            {
                let text =
                    crate::prompt::grammar::unquoted(crate::prompt::grammar::uncommented(text));
                let placed = |failure| Failure::At {
                    file: path.display().to_string(),
                    line,
                    failure: Box::new(failure),
                };
                secrets.extend((!text.is_empty()).then(|| read(text).map_err(placed)).transpose()?);
            }
            if secrets.is_empty() {
                return Err(Mistake::NoSecrets(path).into());
            }
        }
        let listed = !secrets.is_empty();
        if !listed && request.players.0.len() == 1 && request.games.is_none() {
            secrets = candidates(&*game, &[], prepare.watcher)?;
        }
        let mut solved = Vec::new();
        let entrants = request
            .players
            .0
            .iter()
            .map(|named| entrant(&*game, named, &mut solved, prepare))
            .collect::<Outcome<_>>()?;
        let guess_cap = request.max_moves.unwrap_or(DEFAULT_GUESS_CAP).min(GUESS_LIMIT);
        Ok(DeductionArena {
            game,
            secrets,
            listed,
            entrants,
            guess_cap,
            writes: request.log.is_some(),
        })
    }
}

impl Arena for DeductionArena {
    fn natural_games(&self) -> Option<u64> {
        (!self.secrets.is_empty()).then_some(self.secrets.len() as u64)
    }

    fn setups(&self) -> Vec<String> {
        match (self.listed, self.secrets.is_empty()) {
            (false, false) => vec!["every secret".into()],
            _ => self.secrets.iter().map(|secret| self.game.code_text(secret)).collect(),
        }
    }

    fn referee(&self) -> Box<dyn Referee + '_> {
        Box::new(DeductionReferee {
            arena: self,
            entrants: self.entrants.clone(),
            clues: Vec::new(),
        })
    }
}

struct DeductionReferee<'a> {
    arena: &'a DeductionArena,
    entrants: Vec<Entrant>,
    /// The board in hand.
    clues: Vec<Clue>,
}

/// How one board went.
#[derive(Default)]
struct Search {
    guesses: u32,
    found: bool,
    forfeit: Option<Forfeit>,
}

impl DeductionReferee<'_> {
    fn search(
        &mut self,
        secret: &Code,
        fixture: Fixture,
        seat: Seat,
        chance: &mut Chance,
        watcher: &Watcher,
    ) -> Outcome<Search> {
        let (game, clues) = (&*self.arena.game, &mut self.clues);
        let most = game.max_guesses().unwrap_or(u32::MAX).min(self.arena.guess_cap);
        let mut search = Search::default();
        clues.clear();
        while !search.found && search.guesses < most {
            let guess = match &mut self.entrants[fixture.players[seat.index()]] {
                Entrant::Engine(guesser) => guesser.choose(game, clues, chance, watcher)?.chosen,
                Entrant::Outsider(outsider) => {
                    let turn = Turn { fixture, seat, made: clues.len(), seed: chance.next_u32() };
                    let view = || {
                        Ok(
                            json!({ "clues": (1..).zip(&*clues).map(|(number, clue)| ClueRow::new(game, number, clue)).collect::<Vec<_>>() }),
                        )
                    };
                    let read = |text: &str| {
                        Ok(accepted(game.read_guess(text))?
                            .filter(|guess| check_guess(game, clues, guess).is_ok()))
                    };
                    match outsider.ask(turn, view, read, watcher)? {
                        Ok(guess) => guess,
                        Err(forfeit) => return Ok(Search { forfeit: Some(forfeit), ..search }),
                    }
                }
            };
            let reply = game.reply(secret, &guess)?;
            clues.push(Clue { guess, reply });
            (search.guesses, search.found) = (search.guesses + 1, reply == Reply::FOUND);
        }
        Ok(search)
    }
}

impl Referee for DeductionReferee<'_> {
    fn play(
        &mut self,
        fixture: Fixture,
        chance: &mut Chance,
        watcher: &Watcher,
    ) -> Outcome<Played> {
        let (arena, game) = (self.arena, &*self.arena.game);
        let seats = &[Seat::First, Seat::Second][..arena.entrants.len().min(2)];
        let mut transcript = arena.writes.then(Box::<Transcript>::default);
        let mut searches = [Search::default(), Search::default()];
        for &seat in seats {
            let secret = match fixture.setup.checked_rem(arena.secrets.len() as u64) {
                Some(next) => arena.secrets[next as usize].clone(),
                None => game.random_secret(chance)?,
            };
            searches[seat.index()] = self.search(&secret, fixture, seat, chance, watcher)?;
            let guesses = || self.clues.iter().map(|clue| game.code_text(&clue.guess)).collect();
            transcript.iter_mut().for_each(|transcript| {
                transcript.boards.push((game.code_text(&secret), guesses()))
            });
        }
        let guesses = searches.each_ref().map(|search| search.found.then_some(search.guesses));
        let length = seats.iter().map(|seat| searches[seat.index()].guesses).min().unwrap_or(0);
        // A forfeit counts if it came before the duel was decided.
        let forfeited = seats.iter().copied().find(|seat| {
            searches[seat.index()].forfeit.is_some()
                && searches[seat.index()].guesses == length
                && !guesses.contains(&Some(length))
        });
        let (winner, reason, said) = match (
            forfeited.and_then(|seat| Some((seat, searches[seat.index()].forfeit.take()?))),
            guesses,
        ) {
            (Some((seat, Forfeit { reason, said })), _) => (Some(!seat), reason, said),
            (None, [None, None]) => {
                let reason =
                    if Some(length) == game.max_guesses() { Reason::End } else { Reason::MoveCap };
                ((seats.len() == 1).then_some(Seat::Second), reason, String::new())
            }
            (None, [first, second]) => {
                let fewer = if first.unwrap_or(u32::MAX) < second.unwrap_or(u32::MAX) {
                    Seat::First
                } else {
                    Seat::Second
                };
                ((first != second).then_some(fewer), Reason::End, String::new())
            }
        };
        Ok(Played { winner, reason, length, guesses, said, transcript })
    }
}
