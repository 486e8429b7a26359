//! A search's answers about keys, turned into answers about a game's positions and moves.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::graph::{Basis, Census, Graph, KeySolver, Rank, Verdict};
use super::outward::{Need, Outward};
use super::{Coverage, Open, Solution, Solver};
use crate::{Meter, Next, Result, Value, Watcher};

/// Where the answers come from.
pub(super) enum Answers<R: Graph> {
    /// One search for every position.
    Whole(Box<dyn KeySolver<R::Key>>),
    /// A search of its own for each position asked about.
    Outward(Outward<R>),
}

pub(super) struct Searched<G, R: Graph, Pack> {
    pub game: Arc<G>,
    pub pack: Pack,
    pub extra_turns: bool,
    pub answers: Answers<R>,
}

impl<G: Open, R: Graph, Pack: Fn(&G::Position) -> R::Key> Searched<G, R, Pack> {
    /// Gives `ask` a search that meets this need for `position`.
    fn with_search<T>(
        &self,
        position: &G::Position,
        need: Need,
        watcher: &Watcher,
        ask: impl FnOnce(&dyn KeySolver<R::Key>) -> Result<T>,
    ) -> Result<T> {
        match &self.answers {
            Answers::Whole(search) => ask(&**search),
            Answers::Outward(outward) => {
                outward.with_search(&(self.pack)(position), need, watcher, ask)
            }
        }
    }

    /// Shows `visit` each move with the key that it leads to.
    fn visit_children(
        &self,
        position: &G::Position,
        watcher: &Watcher,
        mut visit: impl FnMut(G::Move, (R::Key, Next), &mut Meter) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut width = 0;
        self.game.visit_moves(position, &mut Meter::new(watcher), |chosen, meter| {
            width += 1;
            meter.spend_played(width)?;
            let (child, next) = if self.extra_turns {
                self.game.child(position, &chosen)?
            } else {
                (self.game.play(position, &chosen, &())?, Next::Opponent)
            };
            visit(chosen, ((self.pack)(&child), next), meter)
        })
    }

    /// Appends the moves of the highest rank, up to `most` of them.
    fn best(
        &self,
        search: &dyn KeySolver<R::Key>,
        position: &G::Position,
        (into, most): (&mut Vec<G::Move>, usize),
        watcher: &Watcher,
    ) -> Result<()> {
        let (parent, first) = ((self.pack)(position), into.len());
        let mut best = Rank::LOWEST;
        self.visit_children(position, watcher, |chosen, child, meter| {
            let rank = search.rank(&parent, child, watcher)?;
            if rank > best {
                best = rank;
                into.truncate(first);
            }
            if rank == best && into.len() - first < most {
                meter.push(into, chosen)?;
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// One best move. Unless it is to `compare` them, the first that keeps the margin will do.
    fn one_best(
        &self,
        search: &dyn KeySolver<R::Key>,
        position: &G::Position,
        compare: bool,
        watcher: &Watcher,
    ) -> Result<Option<G::Move>> {
        let mut found = Vec::new();
        if !compare && let Some(proving) = search.proving_move((self.pack)(position), watcher)? {
            self.visit_children(position, watcher, |chosen, (child, next), _| {
                if (search.canonical(child)?, next) != proving {
                    return Ok(ControlFlow::Continue(()));
                }
                found.push(chosen);
                Ok(ControlFlow::Break(()))
            })?;
        }
        if found.is_empty() {
            self.best(search, position, (&mut found, 1), watcher)?;
        }
        Ok(found.pop())
    }
}

impl<G: Open, R: Graph, Pack> Solver<G> for Searched<G, R, Pack>
where
    Pack: Fn(&G::Position) -> R::Key + Send + Sync,
{
    fn basis(&self) -> Basis {
        match &self.answers {
            Answers::Whole(search) => search.basis(),
            Answers::Outward(_) => Basis::Minimax,
        }
    }

    fn census(&self) -> Option<Census> {
        match &self.answers {
            Answers::Whole(search) => search.census(),
            Answers::Outward(_) => None,
        }
    }

    fn verdict(&self, position: &G::Position, watcher: &Watcher) -> Result<Verdict> {
        self.with_search(position, Need::Value, watcher, |search| {
            search.verdict((self.pack)(position), watcher)
        })
    }

    fn solve(&self, position: &G::Position, watcher: &Watcher) -> Result<Solution<G::Move>> {
        let (verdict, best) = self.with_search(position, Need::Value, watcher, |search| {
            let verdict = search.verdict((self.pack)(position), watcher)?;
            Ok((verdict, self.one_best(search, position, verdict.value != Value::Draw, watcher)?))
        })?;
        let (mut winning_moves, mut coverage) = (Vec::new(), Coverage::All);
        if verdict.value == Value::Win {
            self.with_search(position, Need::WinningMoves, watcher, |search| {
                self.visit_children(position, watcher, |chosen, child, meter| {
                    match search.wins(child, watcher)? {
                        Some(true) => meter.push(&mut winning_moves, chosen)?,
                        Some(false) => {}
                        None => coverage = Coverage::Proved,
                    }
                    Ok(ControlFlow::Continue(()))
                })
            })?;
        }
        Ok(Solution { verdict, best, winning_moves, coverage })
    }

    fn solve_value(&self, position: &G::Position, watcher: &Watcher) -> Result<Solution<G::Move>> {
        self.with_search(position, Need::Value, watcher, |search| {
            let verdict = search.verdict((self.pack)(position), watcher)?;
            Ok(Solution::value_only(verdict, self.one_best(search, position, false, watcher)?))
        })
    }

    fn best_moves(
        &self,
        position: &G::Position,
        into: &mut Vec<G::Move>,
        watcher: &Watcher,
    ) -> Result<()> {
        self.with_search(position, Need::Value, watcher, |search| {
            self.best(search, position, (into, usize::MAX), watcher)
        })
    }
}
