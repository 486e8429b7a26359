//! `check`: random games that try everything a player could meet, and a test of what the
//! game declares to searches.

use std::collections::HashSet;
use std::sync::Arc;

use hunsu_engine::deduction::Reply;
use hunsu_engine::open::FalseClaim;
use hunsu_engine::{Chance, Error, Result, Watcher};
use hunsu_rulesets::load::Loaded;
use hunsu_rulesets::{DeductionRules, OpenRules, Visitor};
use rand::SeedableRng;

use crate::context::Context;
use crate::failure::within_limits;
use crate::play::OpenState;
use crate::report::{CheckFault, Checked, Defect};
use crate::request::text::uncommented;

/// A random game is cut off after this many moves, which keeps an endless one quick to check.
const MOVE_CAP: u32 = 500;
/// How many of a position's moves are played and compared. Few boards have more.
const TRIED_MOVES: usize = 256;

pub fn check(loaded: &Loaded, games: u32, context: &Context) -> Result<Checked> {
    let seed = context.options.seed.unwrap_or(0);
    loaded.rules.visit(Checker {
        chance: Chance::seed_from_u64(seed),
        watcher: context.watcher(),
        games,
        moves: Vec::new(),
        position: String::new(),
        report: Checked { game: loaded.name.clone(), ok: true, seed, ..Checked::default() },
    })
}

struct Checker {
    chance: Chance,
    watcher: Watcher,
    games: u32,
    /// The moves of the game in hand, and where they have led.
    moves: Vec<String>,
    position: String,
    report: Checked,
}

impl Checker {
    fn run(
        &mut self,
        mut play: impl FnMut(&mut Checker) -> Result<Option<Defect>>,
    ) -> Result<Option<Defect>> {
        while self.report.games < self.games {
            self.moves.clear();
            self.report.games += 1;
            if let Some(defect) = play(self)? {
                return Ok(Some(defect));
            }
            self.report.longest = self.report.longest.max(self.moves.len() as u32);
        }
        Ok(None)
    }

    fn conclude(self, found: Result<Option<Defect>>) -> Result<Checked> {
        let defect = match found {
            Ok(None) => return Ok(self.report),
            Ok(Some(defect)) => defect,
            Err(fault @ Error::Rule(_)) => Defect::Failed(fault.into()),
            Err(error) => return Err(error),
        };
        let fault = CheckFault { defect, moves: self.moves, position: self.position };
        Ok(Checked { ok: false, fault: Some(fault), ..self.report })
    }

    fn claims<G: OpenRules>(&mut self, game: &Arc<G>) -> Result<Option<Defect>> {
        self.moves.clear();
        self.position.clear();
        let found = game.clone().false_claim(&game.start(), &mut self.chance, &self.watcher)?;
        let Some(FalseClaim { claim, position }) = found else { return Ok(None) };
        self.position = game.position_text(&position);
        Ok(Some(Defect::FalseClaim(claim)))
    }

    fn open_game<G: OpenRules>(&mut self, game: &G) -> Result<Option<Defect>> {
        let mut state = OpenState::new(game.start());
        for _ in 0..MOVE_CAP {
            self.watcher.check()?;
            let position = &state.position;
            self.position = game.position_text(position);
            game.try_texts(position, None)?;
            if game.ending(position)?.is_some() {
                return Ok(self.moves.is_empty().then_some(Defect::OverAtStart));
            }
            let Some(chosen) = game.random_move(position, &mut self.chance, &self.watcher)? else {
                return Ok(Some(Defect::DeadEnd));
            };
            let mut texts = HashSet::new();
            let moves = within_limits(state.first_moves(game, TRIED_MOVES, &self.watcher))?;
            for legal in moves.iter().flatten() {
                state.clone().play(game, legal)?;
                game.try_texts(position, Some(legal))?;
                if let Some(shared) = texts.replace(game.move_text(position, legal)) {
                    return Ok(Some(Defect::SharedText(shared)));
                }
            }
            let text = game.move_text(position, &chosen);
            if state.read_move(game, uncommented(&text)).ok().as_ref() != Some(&chosen) {
                return Ok(Some(Defect::Unreadable(text)));
            }
            state.play(game, &chosen)?;
            self.moves.push(text);
        }
        self.report.unfinished += 1;
        Ok(None)
    }

    fn deduction_game(&mut self, game: &dyn DeductionRules) -> Result<Option<Defect>> {
        self.watcher.check()?;
        let secret = game.random_secret(&mut self.chance)?;
        self.position = game.code_text(&secret);
        for guess in [game.random_secret(&mut self.chance)?, secret.clone()] {
            let reply = game.reply(&secret, &guess)?;
            let (guess_text, reply_text) = (game.code_text(&guess), game.reply_text(reply));
            if (reply == Reply::FOUND) != (guess == secret) {
                return Ok(Some(Defect::WrongWin(guess_text)));
            } else if game.read_guess(&guess_text).ok() != Some(guess) {
                return Ok(Some(Defect::Unreadable(guess_text)));
            } else if game.read_reply(&reply_text).ok() != Some(reply) {
                return Ok(Some(Defect::Unreadable(reply_text)));
            }
        }
        // Listing the secrets tries `where` on every code.
        within_limits(game.space(&self.watcher)).map(|_| None)
    }
}

impl Visitor for Checker {
    type Output = Result<Checked>;

    fn open<G: OpenRules>(mut self, game: Arc<G>) -> Result<Checked> {
        let found = match self.run(|checker| checker.open_game(&*game)) {
            Ok(None) => self.claims(&game),
            found => found,
        };
        self.conclude(found)
    }

    fn deduction(mut self, game: Arc<dyn DeductionRules>) -> Result<Checked> {
        let found = self.run(|checker| checker.deduction_game(&*game));
        self.conclude(found)
    }
}
