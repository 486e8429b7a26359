//! Players of open games.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Pick;
use crate::open::{Method, Open, Solver, look_until, lookahead};
use crate::{Chance, Error, Result, Watcher};

/// The share of a deadline that exact solving may use before a look ahead takes over.
const EXACT_SHARE: f64 = 0.75;

/// A solver that is built when first needed and then kept. Clones share it.
pub struct Adviser<G: Open> {
    game: Arc<G>,
    method: Method,
    solved: Option<(G::Position, Arc<dyn Solver<G>>)>,
}

impl<G: Open> Clone for Adviser<G> {
    fn clone(&self) -> Self {
        Adviser { game: self.game.clone(), method: self.method, solved: self.solved.clone() }
    }
}

impl<G: Open> Adviser<G> {
    /// An adviser that has solved nothing yet.
    pub fn new(game: Arc<G>, method: Method) -> Self {
        Adviser { game, method, solved: None }
    }

    /// Drops the solver unless it was built for one of the positions that led here.
    pub fn follow<'a>(&mut self, mut line: impl Iterator<Item = &'a G::Position>) {
        self.solved.take_if(|(root, _)| !line.any(|position| position == root));
    }

    /// Whether it has built a solver.
    pub fn has_solver(&self) -> bool {
        self.solved.is_some()
    }

    /// The solver in hand, or a new one for `position` and all that follows it.
    pub fn solver(&mut self, position: &G::Position, watcher: &Watcher) -> Result<&dyn Solver<G>> {
        let (_, solver) = match &mut self.solved {
            Some(solved) => solved,
            unsolved => {
                let solver = self.game.clone().solver(position, self.method, watcher)?;
                unsolved.insert((position.clone(), solver.into()))
            }
        };
        Ok(&**solver)
    }
}

/// How a [`Mover`] chooses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// A best move, or with the chance `error` a random one. It fails where the game cannot be solved.
    Exact {
        /// The chance of a random move, from 0 to 1.
        error: f64,
    },
    /// The same, but where the game is too large or solving too slow, it looks ahead until the
    /// watcher's deadline. With a deadline, its moves depend on the machine, and running out of memory
    /// is like running out of time. Without one, that is an error.
    Timely {
        /// The chance of a random move, from 0 to 1.
        error: f64,
    },
    /// It sees forced wins and losses this many moves ahead.
    Depth(u32),
}

/// A player of an open game. Among equally good moves it chooses by chance.
pub struct Mover<G: Open> {
    style: Style,
    moves: Vec<G::Move>,
}

impl<G: Open> Clone for Mover<G> {
    fn clone(&self) -> Self {
        Mover::new(self.style)
    }
}

impl<G: Open> Mover<G> {
    /// A player of this style.
    pub fn new(style: Style) -> Self {
        Mover { style, moves: Vec::new() }
    }

    /// Its move, or `None` if there is no move.
    pub fn choose(
        &mut self,
        adviser: &mut Adviser<G>,
        position: &G::Position,
        chance: &mut Chance,
        watcher: &Watcher,
    ) -> Result<Option<Pick<G::Move>>> {
        self.moves.clear();
        let unproven = match self.style {
            Style::Exact { error } | Style::Timely { error }
                if error >= 1.0 || (error > 0.0 && chance.random_bool(error)) =>
            {
                let chosen = adviser.game.random_move(position, chance, watcher)?;
                return Ok(chosen.map(|chosen| Pick { chosen, unproven: false }));
            }
            Style::Exact { .. } => {
                self.solve(adviser, position, watcher)?;
                false
            }
            Style::Timely { .. } => self.solve_in_time(adviser, position, chance, watcher)?,
            Style::Depth(depth) => {
                let sight = lookahead(&*adviser.game, position, Some(depth), watcher)?;
                self.moves = sight.moves;
                sight.value.is_none() && sight.depth < depth
            }
        };
        Ok(self.moves.choose(chance).map(|chosen| Pick { chosen: chosen.clone(), unproven }))
    }

    fn solve(
        &mut self,
        adviser: &mut Adviser<G>,
        position: &G::Position,
        watcher: &Watcher,
    ) -> Result<()> {
        adviser.solver(position, watcher)?.best_moves(position, &mut self.moves, watcher)
    }

    /// Finds the best moves that the time allows, and says whether they are unproven.
    fn solve_in_time(
        &mut self,
        adviser: &mut Adviser<G>,
        position: &G::Position,
        chance: &mut Chance,
        watcher: &Watcher,
    ) -> Result<bool> {
        let share = match watcher.time_left() {
            Some(left) => &watcher.clone().within(left.mul_f64(EXACT_SHARE)),
            None => watcher,
        };
        let is_timed = watcher.time_left().is_some();
        let ran_out = |error: &Error| {
            is_timed
                && matches!(
                    error,
                    Error::OutOfTime | Error::OutOfMemory { .. } | Error::MemoryRefused
                )
        };
        let gives_way = |error: &Error| ran_out(error) || matches!(error, Error::TooLarge { .. });
        match self.solve(adviser, position, share) {
            Err(error) if gives_way(&error) => {}
            solved => return solved.map(|()| false),
        }
        match look_until(&*adviser.game, position, None, watcher, ran_out) {
            Ok(sight) => {
                self.moves = sight.moves;
                Ok(sight.value.is_none() || adviser.game.scored())
            }
            Err(error) if gives_way(&error) => {
                // The time is up, and yet a move must be made.
                let watcher = &watcher.clone().without_deadline();
                self.moves = Vec::from_iter(adviser.game.random_move(position, chance, watcher)?);
                Ok(true)
            }
            Err(error) => Err(error),
        }
    }
}
