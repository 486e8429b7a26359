//! `moves`, `hint`, `why` and `review` for an open game.

use std::ops::ControlFlow;

use hunsu_engine::open::{Solution, Solver};
use hunsu_engine::players::{Adviser, Mover, Style};
use hunsu_engine::{Meter, Next, Watcher};
use hunsu_rulesets::OpenRules;

use super::OpenRound;
use crate::catalogue::notice;
use crate::context::Context;
use crate::failure::{Failure, Result, within_limits};
use crate::play::OpenState;
use crate::report::open::*;
use crate::report::{Notice, Report};

/// The most moves that are listed with their values: a few screens.
const LISTED_MOVES: usize = 200;
/// The most moves of a line of best play that are shown.
const LINE_LENGTH: usize = 60;

impl<G: OpenRules> OpenRound<G> {
    /// The computer's solver if it has one, or else the one that is kept for questions.
    fn adviser(&mut self) -> &mut Adviser<G> {
        self.follow();
        let computers = self.movers.default_adviser();
        if computers.has_solver() {
            self.adviser = computers.clone();
        }
        &mut self.adviser
    }

    /// What the solver for the current position says, or `None` if it cannot say in time.
    fn ask<T>(
        &mut self,
        watcher: &Watcher,
        ask: impl FnOnce(&dyn Solver<G>) -> hunsu_engine::Result<T>,
    ) -> hunsu_engine::Result<Option<T>> {
        let position = self.state().position.clone();
        within_limits(self.adviser().solver(&position, watcher).and_then(ask))
    }

    pub(super) fn rate_moves(&mut self, context: &Context) -> Result<RatedMoves> {
        self.check_in_play()?;
        let (game, state, watcher) = (self.game.clone(), self.state().clone(), context.patient());
        let (mut legal, mut count) = (Vec::new(), 0);
        let counted =
            game.visit_moves(&state.position, &mut Meter::new(&watcher), |chosen, meter| {
                count += 1;
                if count <= LISTED_MOVES {
                    legal.push(chosen);
                }
                meter.spend(1).map(ControlFlow::Continue)
            });
        let total = within_limits(counted)?.map(|()| count);
        if total.is_none_or(|total| total > LISTED_MOVES) {
            // Among so many, the winning ones are those worth seeing.
            match self.ask(&watcher, |solver| solver.solve(&state.position, &watcher))? {
                Some(Solution { winning_moves, .. }) if !winning_moves.is_empty() => {
                    legal = winning_moves
                }
                _ => {}
            }
        }
        let (mut moves, mut in_reach) = (Vec::new(), true);
        for chosen in legal.iter().take(LISTED_MOVES) {
            let (mut after, mut worth) = (state.clone(), Worth::default());
            let next = after.play(&*game, chosen)?;
            if in_reach {
                let verdict =
                    self.ask(&watcher, |solver| solver.verdict(&after.position, &watcher))?;
                worth = verdict.map(|verdict| verdict.before(next).into()).unwrap_or_default();
                in_reach = self.adviser.has_solver();
            }
            moves.push(RatedMove { text: game.move_text(&state.position, chosen), worth });
        }
        Ok(RatedMoves { moves, total })
    }

    pub(super) fn hint(&mut self, context: &Context) -> Result<Hint> {
        self.check_in_play()?;
        let (position, watcher) = (self.state().position.clone(), context.hurried());
        let (mut mover, chance) = (Mover::new(Style::Timely { error: 0.0 }), &mut context.chance());
        let pick =
            mover.choose(self.adviser(), &position, chance, &watcher)?.ok_or(Failure::GameOver)?;
        let mut worth = Worth::default();
        if !pick.unproven && self.adviser.has_solver() {
            let verdict = self.ask(&watcher, |solver| solver.verdict(&position, &watcher))?;
            worth = verdict.map(Worth::from).unwrap_or_default();
        }
        Ok(Hint {
            best: self.game.move_text(&position, &pick.chosen),
            worth,
            proven: !pick.unproven,
        })
    }

    /// Explains the current position, or the one after a move.
    pub(super) fn why(&mut self, about: Option<&str>, context: &Context) -> Result<Report> {
        if self.ending()?.is_some() {
            return Ok(self.review(context)?.into());
        }
        let (game, mut state) = (self.game.clone(), self.state().clone());
        let (mut after, mut again) = (None, false);
        if let Some(text) = about {
            let chosen = state.read_move(&*game, text)?;
            after = Some(game.move_text(&state.position, &chosen));
            again = state.play(&*game, &chosen)? == Next::Again;
        }
        Ok(match within_limits(self.grounds(state, &context.patient()))? {
            Some(grounds) => Explanation { after, again, grounds }.into(),
            None => Notice::in_round(notice::TooLargeToExplain),
        })
    }

    fn grounds(
        &mut self,
        mut state: OpenState<G::Position>,
        watcher: &Watcher,
    ) -> hunsu_engine::Result<Grounds> {
        let (game, current) = (self.game.clone(), self.state().position.clone());
        if let Some(lesson) = game.lesson(&state.position, watcher)? {
            return Ok(Grounds::Lesson { lesson });
        }
        let solver = self.adviser().solver(&current, watcher)?;
        let worth = solver.verdict(&state.position, watcher)?.into();
        let (mut best, mut seen) = (BestLine { worth, ..BestLine::default() }, Vec::new());
        while best.line.len() < LINE_LENGTH && !best.repeats {
            let mut moves = Vec::new();
            solver.best_moves(&state.position, &mut moves, watcher)?;
            let Some(chosen) = moves.first() else { break };
            seen.push(state.clone());
            best.line.push(game.move_text(&state.position, chosen));
            best.by_mover.push(state.mover == seen[0].mover);
            state.play(&*game, chosen)?;
            best.repeats = seen.contains(&state);
        }
        best.ends = game.ending(&state.position)?.is_some();
        best.picture = game.draw(&state.position);
        Ok(Grounds::Line(best))
    }

    pub(super) fn review(&mut self, context: &Context) -> Result<Review> {
        let positions: Vec<_> = self.states().map(|state| state.position.clone()).collect();
        let mut adviser = self.adviser().clone();
        let mut solve = |at: usize, watcher: &Watcher| {
            adviser.follow(positions[..=at].iter());
            let solver = adviser.solver(&positions[at], watcher);
            within_limits(solver.and_then(|solver| solver.solve(&positions[at], watcher)))
        };
        // One solver serves the whole game if half the time builds it. If not, the rest of the
        // time goes to the end of the game, which is the part that can be solved.
        let watcher = context.patient();
        let half = watcher.clone().within(watcher.time_left().unwrap_or_default() / 2);
        let mut solutions = vec![None; positions.len()];
        solutions[0] = solve(0, &half)?;
        for at in (1..positions.len()).rev() {
            solutions[at] = solve(at, &watcher)?;
            if within_limits(watcher.check())?.is_none() {
                break;
            }
        }

        let mut moves = Vec::new();
        for (at, (moved, step)) in
            self.moves_from(0).into_iter().zip(self.history.steps()).enumerate()
        {
            let verdict = |at: usize| solutions[at].as_ref().map(|solution| solution.verdict);
            let before = verdict(at).map(|verdict| verdict.value);
            let after = verdict(at + 1).map(|verdict| verdict.before(step.next).value);
            let slipped = after.is_some() && after < before;
            let best = solutions[at].as_ref().and_then(|solution| solution.best.as_ref());
            let better =
                best.filter(|_| slipped).map(|best| self.game.move_text(&positions[at], best));
            moves.push(ReviewedMove { moved, before, after, better });
        }
        Ok(Review { moves })
    }
}
