//! The choice of a search for a game and its graph.

use std::sync::Arc;

use super::backward::{self, Budget};
use super::graph::{Graph, Obstacle};
use super::minimax::Minimax;
use super::outward::{self, Need, Outward};
use super::searched::{Answers, Searched};
use super::{Method, Open, Solver};
use crate::{Error, Result, Watcher};

/// How many moves `auto` lets backward induction follow before it tries another search. Up to here
/// it takes a moment, and its remoteness makes for better play.
const AUTO_MOVES: u64 = 1 << 24;
/// The same in memory. Only long keys and long indices come to this before they come to that.
const AUTO_BYTES: u64 = 1 << 30;

/// A solver that searches `graph` from `root`. `pack` gives the key of any position that can be
/// reached from there, and `graph` must have the moves and endings that `game` has.
///
/// [`Method::Auto`] is backward induction, unless the graph is large and declares that it has no
/// cycles; then it is minimax. Where backward induction meets a rule fault, or a large graph may
/// have cycles, it looks for a proof among the positions near the root. The watcher's limits can
/// make it fail, but never change its choice.
///
/// [`Method::Grundy`] is refused: a game that is a sum handles it before it comes here.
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
    let answers = match method {
        Method::Grundy => return Err(Error::Unsuited(Obstacle::NotASum)),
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
