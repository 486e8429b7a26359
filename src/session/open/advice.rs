//! `moves`, `hint`, `why` and `review` for an open game.

use hunsu_engine::open::{Solver, Verdict};
use hunsu_engine::players::{Mover, Style};
use hunsu_engine::{Result, Value, Watcher};
use hunsu_rulesets::OpenRules;

use super::OpenSession;
use crate::desk::Desk;
use crate::failure::{Failure, Outcome};
use crate::report::open::{BestLine, Hint, RatedMove, RatedMoves, Review, ReviewedMove, Worth};
use crate::report::{Explanation, Notice, within_limits};

/// The most moves that are listed with their values.
const LISTED_MOVES: usize = 200;
/// The most moves of a line of best play that are shown.
const LINE_LENGTH: usize = 60;

/// A move's worth to its maker, from the verdict on the position that it leads to.
fn seen_from_before(after: Verdict) -> Worth {
    Worth {
        value: Some(!after.value),
        remoteness: after.remoteness.map(|moves| moves + 1),
        score: after.score.map(|[mover, other]| [other, mover]),
    }
}

impl<G: OpenRules> OpenSession<G> {
    /// What the solver for the current position says, or `None` if the game is too large to say in time.
    fn ask<T>(
        &mut self,
        watcher: &Watcher,
        ask: impl FnOnce(&dyn Solver<G>) -> Result<T>,
    ) -> Result<Option<T>> {
        let position = self.position().clone();
        within_limits(self.adviser().solver(&position, watcher).and_then(ask))
    }

    pub(super) fn rate_moves(&mut self, desk: &mut Desk) -> Outcome {
        self.in_play()?;
        let (game, position, watcher) =
            (self.game.clone(), self.position().clone(), desk.patient());
        let mut legal = Vec::new();
        let total = within_limits(game.moves(&position, &mut legal))?.map(|()| legal.len());
        if total.is_none_or(|total| total > LISTED_MOVES) {
            // Among so many, the winning ones are those worth seeing.
            let solution = self.ask(&watcher, |solver| solver.solve(&position, &watcher))?;
            legal = solution
                .map(|solution| solution.winning_moves)
                .filter(|moves| !moves.is_empty())
                .unwrap_or(legal);
        }
        let mut moves = Vec::new();
        for chosen in legal.iter().take(LISTED_MOVES) {
            let next = game.play(&position, chosen, &())?;
            let verdict = self.ask(&watcher, |solver| solver.verdict(&next, &watcher))?;
            moves.push(RatedMove {
                text: game.move_text(&position, chosen),
                worth: verdict.map(seen_from_before).unwrap_or_default(),
            });
        }
        desk.console.show(&RatedMoves { moves, total })
    }

    pub(super) fn hint(&mut self, desk: &mut Desk) -> Outcome {
        self.in_play()?;
        let (position, watcher) = (self.position().clone(), desk.hurried());
        let pick = Mover::new(Style::Timely { error: 0.0 }).choose(
            self.adviser(),
            &position,
            &mut desk.chance,
            &watcher,
        )?;
        let proven = pick.as_ref().is_some_and(|pick| !pick.unproven);
        let verdict = if proven {
            self.ask(&watcher, |solver| solver.verdict(&position, &watcher))?
        } else {
            None
        };
        let best =
            pick.map(|pick| self.game.move_text(&position, &pick.chosen)).unwrap_or_default();
        desk.console.show(&Hint {
            best,
            worth: verdict.map(Worth::from).unwrap_or_default(),
            proven,
        })
    }

    /// Explains the current position, or the one after a move.
    pub(super) fn why(&mut self, about: Option<&str>, desk: &mut Desk) -> Outcome {
        if self.ending()?.is_some() {
            return self.review(desk);
        }
        match self.explain(about, desk) {
            Err(Failure::Engine(error)) if error.is_limit() => {
                desk.console.tell(&Notice::TooLargeToExplain)
            }
            explained => explained,
        }
    }

    fn explain(&mut self, about: Option<&str>, desk: &mut Desk) -> Outcome {
        let (game, current, watcher) = (self.game.clone(), self.position().clone(), desk.patient());
        let mut position = current.clone();
        let mut after = None;
        if let Some(text) = about {
            let chosen = game.read_move(&current, text).map_err(Failure::refused(text))?;
            position = game.play(&current, &chosen, &())?;
            after = Some(game.move_text(&current, &chosen));
        }
        if let Some(lesson) = game.lesson(&position, &watcher)? {
            return desk.console.tell(&Explanation { after, body: *lesson });
        }
        let solver = self.adviser().solver(&current, &watcher)?;
        let worth = Worth::from(solver.verdict(&position, &watcher)?);
        let mut seen = vec![position.clone()];
        let mut line = Vec::new();
        let mut repeats = false;
        while line.len() < LINE_LENGTH && !repeats {
            let mut best = Vec::new();
            solver.best_moves(&position, &mut best, &watcher)?;
            let Some(chosen) = best.first() else { break };
            line.push(game.move_text(&position, chosen));
            position = game.play(&position, chosen, &())?;
            repeats = seen.iter().rev().skip(1).step_by(2).any(|earlier| *earlier == position);
            seen.push(position.clone());
        }
        let body = BestLine {
            worth,
            line,
            repeats,
            ends: game.ending(&position)?.is_some(),
            picture: game.draw(&position),
        };
        desk.console.show(&Explanation { after, body })
    }

    pub(super) fn review(&mut self, desk: &mut Desk) -> Outcome {
        let positions: Vec<G::Position> = self.positions().cloned().collect();
        let game = self.game.clone();
        let mut judge = |at: usize, watcher: &Watcher| {
            self.adviser.follow(positions[..=at].iter());
            within_limits(
                self.adviser
                    .solver(&positions[at], watcher)
                    .and_then(|solver| solver.solve(&positions[at], watcher)),
            )
        };
        // One solver serves the whole game if it can. If not, the end is the part that can be solved.
        let mut solutions = vec![None; positions.len()];
        solutions[0] = judge(0, &desk.patient())?;
        let watcher = desk.patient();
        for at in (1..positions.len()).rev() {
            solutions[at] = judge(at, &watcher)?;
        }
        let reviewed = |(at, moved)| {
            let before = solutions.get(at).and_then(Option::as_ref);
            let worth = |at: usize| {
                solutions[at]
                    .as_ref()
                    .map(|solution: &hunsu_engine::open::Solution<_>| solution.verdict)
            };
            let after: Option<Value> = worth(at + 1).map(|verdict| !verdict.value);
            let slipped = worth(at).zip(after).is_some_and(|(before, after)| after < before.value);
            let better = before.and_then(|solution| solution.best.as_ref()).filter(|_| slipped);
            ReviewedMove {
                moved,
                before: worth(at).map(|verdict| verdict.value),
                after,
                better: better.map(|better| game.move_text(&positions[at], better)),
            }
        };
        desk.console.show(&Review {
            moves: self.moves_from(0).into_iter().enumerate().map(reviewed).collect(),
        })
    }
}
