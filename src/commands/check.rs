//! `check`: random games that try everything a player could meet.

use std::collections::HashSet;
use std::sync::Arc;

use hunsu_engine::deduction::Reply;
use hunsu_engine::{Chance, Error, Result, Watcher};
use hunsu_rulesets::{DeductionRules, OpenRules, Visitor};
use rand::SeedableRng;

use crate::app::App;
use crate::failure::{Failure, Outcome, Status};
use crate::prompt::grammar::uncommented;
use crate::report::{CheckFault, Checked, Flaw, within_limits};
use crate::request::{Check, Target, override_key};

/// A random game is cut off after this many moves.
const MOVE_CAP: u32 = 500;
/// How many of a position's moves are played and compared.
const TRIED_MOVES: usize = 256;

pub fn check(app: &mut App, request: &Check) -> Outcome {
    let mut targets: Vec<Target> = request
        .words
        .chunk_by(|_, next| override_key(next).is_some())
        .map(|words| Target { words: words.into() })
        .collect();
    if targets.is_empty() {
        targets.push(Target::default());
    }
    let mut status = Status::Done;
    for target in &targets {
        let loaded = match app.target(target) {
            Err(failure) if targets.len() > 1 => {
                app.desk.console.complain(&failure);
                status = status.max(failure.status());
                continue;
            }
            loaded => loaded?,
        };
        let seed = app.desk.seed.unwrap_or(0);
        let report = Checked {
            game: loaded.name.clone(),
            ok: true,
            games: 0,
            longest: 0,
            unfinished: 0,
            seed,
            fault: None,
        };
        let trial = Trial {
            chance: Chance::seed_from_u64(seed),
            watcher: app.desk.watcher(),
            games: request.games,
            moves: Vec::new(),
            position: String::new(),
            report,
        };
        let report = loaded.rules.visit(trial)?;
        status = status.max(if report.ok { Status::Done } else { Status::Failed });
        app.desk.console.show(&report)?;
    }
    if status == Status::Done { Ok(()) } else { Err(Failure::Shown(status)) }
}

struct Trial {
    chance: Chance,
    watcher: Watcher,
    games: u32,
    /// The moves of the game in hand, and where they have led.
    moves: Vec<String>,
    position: String,
    report: Checked,
}

impl Trial {
    fn run(mut self, mut play: impl FnMut(&mut Trial) -> Result<Option<Flaw>>) -> Outcome<Checked> {
        while self.report.games < self.games {
            self.moves.clear();
            self.report.games += 1;
            let flaw = match play(&mut self) {
                Err(fault @ Error::Rule(_)) => Some(Flaw::Failed(Failure::from(fault).reason())),
                flaw => flaw?,
            };
            if let Some(flaw) = flaw {
                return Ok(Checked {
                    ok: false,
                    fault: Some(CheckFault { flaw, moves: self.moves, position: self.position }),
                    ..self.report
                });
            }
            self.report.longest = self.report.longest.max(self.moves.len() as u32);
        }
        Ok(self.report)
    }

    fn open_game<G: OpenRules>(&mut self, game: &G) -> Result<Option<Flaw>> {
        let mut position = game.start();
        for _ in 0..MOVE_CAP {
            self.watcher.check()?;
            self.position = game.position_text(&position);
            game.try_texts(&position, None)?;
            if game.ending(&position)?.is_some() {
                return Ok(self.moves.is_empty().then_some(Flaw::OverAtStart));
            }
            let Some(chosen) = game.random_move(&position, &mut self.chance)? else {
                return Ok(Some(Flaw::DeadEnd));
            };
            let mut moves = Vec::new();
            within_limits(game.moves(&position, &mut moves))?;
            let mut texts = HashSet::new();
            for legal in moves.iter().take(TRIED_MOVES) {
                game.play(&position, legal, &())?;
                game.try_texts(&position, Some(legal))?;
                if let Some(shared) = texts.replace(game.move_text(&position, legal)) {
                    return Ok(Some(Flaw::SharedText(shared)));
                }
            }
            let text = game.move_text(&position, &chosen);
            if game.read_move(&position, uncommented(&text)).ok().as_ref() != Some(&chosen) {
                return Ok(Some(Flaw::Unreadable(text)));
            }
            position = game.play(&position, &chosen, &())?;
            self.moves.push(text);
        }
        self.report.unfinished += 1;
        Ok(None)
    }

    fn deduction_game(&mut self, game: &dyn DeductionRules) -> Result<Option<Flaw>> {
        self.watcher.check()?;
        let secret = game.random_secret(&mut self.chance)?;
        self.position = game.code_text(&secret);
        for guess in [game.random_secret(&mut self.chance)?, secret.clone()] {
            let reply = game.reply(&secret, &guess)?;
            let (guess_text, reply_text) = (game.code_text(&guess), game.reply_text(reply));
            if (reply == Reply::FOUND) != (guess == secret) {
                return Ok(Some(Flaw::WrongWin(guess_text)));
            } else if game.read_guess(&guess_text).ok() != Some(guess) {
                return Ok(Some(Flaw::Unreadable(guess_text)));
            } else if game.read_reply(&reply_text).ok() != Some(reply) {
                return Ok(Some(Flaw::Unreadable(reply_text)));
            }
        }
        // Listing the secrets tries `where` on every code.
        within_limits(game.space(&self.watcher)).map(|_| None)
    }
}

impl Visitor for Trial {
    type Output = Outcome<Checked>;

    fn open<G: OpenRules>(self, game: Arc<G>) -> Outcome<Checked> {
        self.run(|trial| trial.open_game(&*game))
    }

    fn deduction(self, game: Arc<dyn DeductionRules>) -> Outcome<Checked> {
        self.run(|trial| trial.deduction_game(&*game))
    }
}
