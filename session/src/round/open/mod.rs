//! A round of an open game.

mod advice;

use std::sync::Arc;

use hunsu_engine::open::Method;
use hunsu_engine::players::Adviser;
use hunsu_engine::{Ending, Next, Seat, Value};
use hunsu_rulesets::OpenRules;
use hunsu_rulesets::load::Loaded;

use super::history::History;
use super::{Round, Seats};
use crate::catalogue::mistake;
use crate::commands::solve;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::play::OpenState;
use crate::play::players::{Movers, Waiting, unsuited};
use crate::report::Report;
use crate::report::open::{Cue, MoveList, Moved, OpenFinish, OpenScene};
use crate::request::text::quote;
use crate::request::{Act, Solve};
use crate::store::saved::Lines;

/// The most moves that programs make against each other before the prompt comes back.
const UNATTENDED_MOVES: usize = 200;
/// The most moves that are offered for completion.
const COMPLETED_MOVES: usize = 1000;

pub struct OpenRound<G: OpenRules> {
    game: Arc<G>,
    seats: Seats,
    movers: Movers<G>,
    /// Answers questions until the computer has a solver of its own, which no question may choose.
    adviser: Adviser<G>,
    root: OpenState<G::Position>,
    /// The lines that lead to the root. Not every game can read it as a position.
    setup: Vec<String>,
    history: History<Step<G::Position>>,
    /// The player to move has given up.
    resigned: bool,
}

/// A move's text, and where it led.
struct Step<P> {
    text: String,
    next: Next,
    state: OpenState<P>,
}

impl<G: OpenRules> OpenRound<G> {
    pub fn new(game: Arc<G>, seats: Seats) -> Result<Self> {
        Ok(OpenRound {
            seats,
            movers: Movers::new(&game, &[], Waiting::Person)?,
            adviser: Adviser::new(game.clone(), Method::Auto),
            root: OpenState::new(game.start()),
            setup: Vec::new(),
            history: History::default(),
            resigned: false,
            game,
        })
    }

    /// Every state of the round so far, from the first.
    fn states(&self) -> impl Iterator<Item = &OpenState<G::Position>> {
        std::iter::once(&self.root).chain(self.history.steps().map(|step| &step.state))
    }

    fn state(&self) -> &OpenState<G::Position> {
        self.history.steps().next_back().map_or(&self.root, |step| &step.state)
    }

    fn ending(&self) -> Result<Option<Ending>> {
        if self.resigned {
            return Ok(Some(Value::Loss.into()));
        }
        Ok(self.game.ending(&self.state().position)?)
    }

    fn check_in_play(&self) -> Result {
        self.ending()?.map_or(Ok(()), |_| Err(Failure::GameOver))
    }

    fn is_computers_turn(&self) -> bool {
        self.movers.has(self.state().mover.index()) && !self.seats.paused
    }

    /// The moves from this one on.
    fn moves_from(&self, first: usize) -> Vec<Moved> {
        let moves = (1..).zip(self.states().zip(self.history.steps())).skip(first);
        let moved = moves.map(|(number, (before, step))| Moved {
            number,
            by: self.seats.who(before.mover),
            text: step.text.clone(),
            unproven: false,
            manner: self.game.manner(&before.position),
            picture: None,
        });
        moved.collect()
    }

    /// Drops the solvers that do not cover the current position.
    fn follow(&mut self) {
        let steps = self.history.steps().rev().map(|step| &step.state.position);
        let line = steps.chain([&self.root.position]);
        self.adviser.follow(line.clone());
        self.movers.follow(line);
    }

    fn advance(&mut self, chosen: &G::Move) -> hunsu_engine::Result<()> {
        let mut state = self.state().clone();
        let text = self.game.move_text(&state.position, chosen);
        let by_person = self.seats.is_person(state.mover) || !self.seats.is_person(!state.mover);
        let next = state.play(&*self.game, chosen)?;
        self.history.push(Step { text, next, state }, by_person);
        Ok(())
    }

    fn restart(&mut self) {
        (self.history, self.resigned) = (History::default(), false);
    }

    fn set_up(&mut self, text: &str) -> Result {
        self.root = OpenState::read(&*self.game, text)?;
        self.setup = vec![format!("position {}", quote(text))];
        Ok(())
    }

    fn move_lines(&self) -> Vec<String> {
        self.history.steps().map(|step| format!("move {}", quote(&step.text))).collect()
    }

    /// Makes the computer's moves, until a person is to move or the game is over.
    fn reply(&mut self, moves: &mut Vec<Moved>, context: &Context) -> hunsu_engine::Result<()> {
        while self.is_computers_turn() && !self.resigned && moves.len() < UNATTENDED_MOVES {
            self.follow();
            let OpenState { position, mover } = self.state().clone();
            if self.game.ending(&position)?.is_some() {
                break;
            }
            let (chance, watcher) = (&mut self.seats.chance, context.hurried());
            let Some(pick) = self.movers.choose(mover.index(), &position, chance, &watcher)? else {
                break;
            };
            let picture = (self.history.len() == 0).then(|| self.game.draw(&position));
            self.advance(&pick.chosen)?;
            let moved = self.moves_from(self.history.len() - 1).remove(0);
            moves.push(Moved { unproven: pick.unproven, picture, ..moved });
        }
        Ok(())
    }

    /// The scene after the computer's reply, even if that was stopped.
    fn replied(&mut self, mut scene: OpenScene, context: &Context) -> Result<Report> {
        scene.stopped = self.reply(&mut scene.moves, context).err();
        self.scene(scene)
    }

    fn scene(&self, mut scene: OpenScene) -> Result<Report> {
        let (state, who) = (self.state(), |seat| self.seats.who(seat));
        scene.position = self.game.position_text(&state.position);
        scene.picture = self.game.draw(&state.position);
        if let Some(ending) = self.ending()? {
            let score = ending
                .score
                .map(|[own, other]| [(who(state.mover), own), (who(!state.mover), other)]);
            let winner = state.winner(ending).map(who);
            scene.finish = Some(OpenFinish { winner, score, resigned: self.resigned });
            scene.over = true;
            return Ok(scene.into());
        }
        scene.to_move = Some(who(state.mover));
        let again = self.history.steps().next_back().is_some_and(|step| step.next == Next::Again);
        if self.is_computers_turn() {
            scene.cue = Cue::ComputerWaits;
        } else if again && scene.cue == Cue::None {
            scene.cue = Cue::Again;
        }
        Ok(scene.into())
    }

    fn play(&mut self, text: &str, context: &Context) -> Result<Vec<Report>> {
        self.check_in_play()?;
        if self.is_computers_turn() {
            return Err(mistake::ComputersTurn.into());
        }
        self.advance(&self.state().read_move(&*self.game, text)?)?;
        let mut reports = vec![self.replied(OpenScene::default(), context)?];
        if self.seats.assist() && !self.seats.paused && self.ending()?.is_none() {
            reports.push(self.hint(context)?.into());
        }
        Ok(reports)
    }
}

impl<G: OpenRules> Round for OpenRound<G> {
    fn seats(&self) -> &Seats {
        &self.seats
    }

    fn seats_mut(&mut self) -> &mut Seats {
        &mut self.seats
    }

    fn seat(&mut self, seats: Seats, start: Option<&str>, _: &Context) -> Result {
        let seating = seats.seating.clone().unwrap_or_default();
        if seating.duel || seating.secret.is_some() {
            let what = if seating.duel { "--duel" } else { "--secret" };
            return Err(mistake::DeductionOnly { what }.into());
        }
        let players = if seating.assist { &[][..] } else { &seating.players };
        let movers = Movers::new(&self.game, players, Waiting::Person)?;
        for (seat, player) in [Seat::First, Seat::Second].into_iter().zip(players) {
            if !movers.has(seat.index()) && !seats.is_person(seat) {
                return Err(unsuited(player));
            }
        }
        if let Some(text) = start {
            self.set_up(text)?;
        } else if self.seats.seating.is_none() && self.ending()?.is_none() {
            // Moves typed with nobody seated were a way of setting up a position.
            self.root = OpenState::new(self.state().position.clone());
            self.setup.extend(self.move_lines());
        }
        (self.seats, self.movers) = (seats, movers);
        self.restart();
        Ok(())
    }

    fn proceed(&mut self, context: &Context) -> Result<Vec<Report>> {
        let cue = if self.history.len() == 0 { Cue::Opening } else { Cue::None };
        Ok(vec![self.replied(OpenScene { cue, ..OpenScene::default() }, context)?])
    }

    fn act(&mut self, act: Act, context: &Context) -> Result<Vec<Report>> {
        let only = |what: &str| Err(mistake::DeductionOnly { what }.into());
        let plain = OpenScene::default();
        let report = match act {
            Act::Move(text) => return self.play(&text, context),
            Act::Board => {
                let text = self.game.position_text(&self.state().position);
                let cue = self.game.read_position(&text).map_or(Cue::None, |_| Cue::Written);
                self.scene(OpenScene { cue, ..plain })?
            }
            Act::Position(text) => {
                self.set_up(&text)?;
                self.restart();
                return self.proceed(context);
            }
            Act::Restart => {
                self.restart();
                return self.proceed(context);
            }
            Act::Undo if self.resigned => {
                self.resigned = false;
                self.scene(plain)?
            }
            Act::Undo => {
                let taken_back = self.history.undo()?;
                self.scene(OpenScene { taken_back, ..plain })?
            }
            Act::Redo => {
                self.check_in_play()?;
                let from = self.history.len();
                self.history.redo()?;
                self.replied(OpenScene { moves: self.moves_from(from), ..plain }, context)?
            }
            Act::GiveUp => {
                self.check_give_up()?;
                self.resigned = true;
                self.scene(plain)?
            }
            Act::History => MoveList { moves: self.moves_from(0) }.into(),
            Act::Moves => self.rate_moves(context)?.into(),
            Act::Hint | Act::FullHint => self.hint(context)?.into(),
            Act::Why(about) => self.why(about.as_deref(), context)?,
            Act::Review => self.review(context)?.into(),
            Act::Remaining(_) => return only("remaining"),
            Act::Candidates => return only("candidates"),
            Act::Memo(_) => return only("memo"),
            Act::Secret(_) | Act::Sealed(_) => return only("secret"),
            Act::Correct(..) => return only("correct"),
        };
        Ok(vec![report])
    }

    fn solve(
        &mut self,
        request: &Solve,
        loaded: &Loaded,
        context: &Context,
    ) -> Result<Vec<Report>> {
        solve::open(&self.game, self.state().clone(), request, loaded, context)
    }

    fn is_under_way(&self) -> bool {
        self.history.has_persons_step() && self.result().is_none()
    }

    fn result(&self) -> Option<Option<Seat>> {
        Some(self.state().winner(self.ending().ok()??))
    }

    fn check_give_up(&self) -> Result {
        self.check_in_play()
    }

    fn save(&self, _: &Context) -> Lines {
        let mut lines = self.move_lines();
        if self.resigned {
            lines.extend(["giveup".into(), "yes".into()]);
        }
        Lines { setup: self.setup.clone(), play: lines }
    }

    fn completions(&self, context: Context) -> Box<dyn Fn() -> Vec<String>> {
        let (game, state) = (self.game.clone(), self.state().clone());
        Box::new(move || {
            let moves =
                state.first_moves(&*game, COMPLETED_MOVES, &context.hurried()).unwrap_or_default();
            moves.iter().map(|legal| game.move_text(&state.position, legal)).collect()
        })
    }
}
