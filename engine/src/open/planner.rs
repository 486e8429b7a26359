//! The choice of a method, from what a game declares.
//!
//! [`Method::Auto`] takes the first of these that applies:
//!
//! 1. The game's theorem.
//! 2. Grundy values, if the position splits into independent parts.
//! 3. Backward induction, within a fixed budget.
//! 4. Past the budget, minimax if the game always ends.
//! 5. Past the budget or at a rule fault, a proof among the positions near the root.
//!
//! Without such a proof, backward induction goes on. The watcher's limits can make any of these
//! fail, but change the choice only where a [`Request`] says that they may.

use std::sync::Arc;

use super::backward::{self, Budget};
use super::graph::{Graph, Key};
use super::grundy::{GrundyValues, Reach};
use super::minimax::Minimax;
use super::outward::{self, Need, Outward};
use super::searched::{Answers, Searched};
use super::with_remoteness::WithRemoteness;
use super::{Method, Open, Solution, Solver};
use crate::{Error, Game, Obstacle, Result, Watcher};

/// How many moves `auto` lets backward induction follow before it tries another search. Up to here
/// it takes a moment, and its remoteness makes for better play.
const AUTO_MOVES: u64 = 1 << 24;
/// The same in memory. Only long keys and long indices come to this before they come to that.
const AUTO_BYTES: u64 = 1 << 30;
/// Where batches are cheap, a dense index up to this length is swept however many moves it holds.
/// Minimax would visit much of it too, and pay several times as much for each move.
const SHORT_INDEX: u64 = 1 << 22;

/// What is asked of [`solve`].
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// How to solve.
    pub method: Method,
    /// The value and one best move will do, and the other moves need not be settled.
    pub value_only: bool,
    /// The memory limit was chosen for this request, and does not vary with the machine. So
    /// [`Method::Auto`] may turn to minimax when its first choice does not fit.
    pub chosen_memory: bool,
}

/// The solution of one position, with the solver that gave it.
pub fn solve<G: Open>(
    game: &Arc<G>,
    root: &G::Position,
    request: Request,
    watcher: &Watcher,
) -> Result<Solved<G>> {
    let by = |method| {
        let solver = game.clone().solver(root, method, watcher)?;
        let solution = if request.value_only {
            solver.solve_value(root, watcher)?
        } else {
            solver.solve(root, watcher)?
        };
        Ok((solver, solution))
    };
    let may_turn = request.method == Method::Auto && request.chosen_memory;
    match by(request.method) {
        Err(error @ Error::OutOfMemory { .. }) if may_turn => match by(Method::Minimax) {
            Err(Error::Unsuited(_)) => Err(error),
            solved => solved,
        },
        solved => solved,
    }
}

type Solved<G> = (Box<dyn Solver<G>>, Solution<<G as Game>::Move>);

/// See [`Open::solver`].
pub(super) fn solver<G: Open>(
    game: Arc<G>,
    root: &G::Position,
    method: Method,
    watcher: &Watcher,
) -> Result<Box<dyn Solver<G>>> {
    let theory = match method {
        Method::Auto => best_theory(&game, root, watcher)?,
        Method::Grundy => game.by_parts(root, watcher)?,
        Method::Backward | Method::Minimax => None,
    };
    let Some(theory) = theory else { return game.by_search(root, method, watcher) };
    if method == Method::Auto
        && game.is_small(root)
        && theory.verdict(root, watcher)?.remoteness.is_none()
    {
        return Ok(Box::new(WithRemoteness::new(theory, game, root.clone())));
    }
    Ok(theory)
}

fn best_theory<G: Open>(
    game: &Arc<G>,
    root: &G::Position,
    watcher: &Watcher,
) -> Result<Option<Box<dyn Solver<G>>>> {
    if let Some(solver) = game.by_theorem(root, watcher)? {
        return Ok(Some(solver));
    }
    match game.by_parts(root, watcher) {
        Err(Error::Unsuited(_)) => Ok(None),
        solver => solver,
    }
}

/// A solver that searches `graph` from `root`. `pack` gives the key of any position that can be
/// reached from there, and `graph` must have the moves and endings that `game` has.
pub fn search<G: Open, R: Graph>(
    game: Arc<G>,
    graph: R,
    pack: impl Fn(&G::Position) -> R::Key + Send + Sync + 'static,
    root: &G::Position,
    method: Method,
    watcher: &Watcher,
) -> Result<Box<dyn Solver<G>>> {
    let extra_turns = graph.extra_turns();
    let (graph, root) = (Arc::new(graph), pack(root));
    let is_short = graph.shape().dense && root.number().is_some_and(|index| index <= SHORT_INDEX);
    let sweeps = method == Method::Auto && is_short && game.has_cheap_batches();
    let answers = match if sweeps { Method::Backward } else { method } {
        Method::Grundy if !game.is_impartial() || extra_turns || graph.shape().scored => {
            return Err(Error::Unsuited(Obstacle::NotImpartial));
        }
        Method::Grundy => {
            let reach = Reach { moves: u64::MAX, misere: false };
            Answers::Whole(Box::new(GrundyValues::new(graph, &[root], reach, watcher)?))
        }
        Method::Minimax => Answers::Whole(Box::new(Minimax::new(graph))),
        Method::Backward => {
            Answers::Whole(backward::solve(&graph, root, Budget::UNLIMITED, watcher)?)
        }
        Method::Auto => auto(graph, root, watcher)?,
    };
    Ok(Box::new(Searched { game, pack, extra_turns, answers }))
}

fn auto<R: Graph>(graph: Arc<R>, root: R::Key, watcher: &Watcher) -> Result<Answers<R>> {
    let always_ends = graph.shape().always_ends();
    let is_proved_nearby = |watcher: &Watcher| {
        outward::prove(&*graph, &root, Need::Value, watcher).map(|proof| proof.is_some())
    };
    // With no other method to turn to, backward induction goes on for as long as the watcher lets it.
    let goes_on = |watcher: &Watcher| Ok(!always_ends && !is_proved_nearby(watcher)?);
    let budget = Budget { moves: AUTO_MOVES, bytes: AUTO_BYTES, goes_on: &goes_on };
    let trial = watcher.clone().limited_to(if always_ends { AUTO_BYTES } else { u64::MAX });
    let error = match backward::solve(&graph, root.clone(), budget, &trial) {
        Ok(solved) => return Ok(Answers::Whole(solved)),
        Err(error) => error,
    };
    let too_large = matches!(error, Error::TooLarge { .. });
    if always_ends && (too_large || trial.needed_more_than(AUTO_BYTES, &error)) {
        Ok(Answers::Whole(Box::new(Minimax::new(graph))))
    } else if (too_large || matches!(error, Error::Rule(_))) && is_proved_nearby(watcher)? {
        Ok(Answers::Outward(Outward::new(graph, root)))
    } else {
        Err(error)
    }
}
