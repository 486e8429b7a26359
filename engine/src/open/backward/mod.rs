//! Backward induction: the value of every reachable position, from the endings back to the root.
//!
//! There are three ways to it, by what the graph declares. A [`super::Grid`] is solved row by row
//! (`rows`), and a dense index in one ascending sweep (`dense`). Any other graph is first numbered
//! (`explore`), and then its values are filled in (`settle`). None of them recurses on the game.

mod dense;
mod explore;
mod positions;
mod rows;
mod settle;
mod worth;

use std::sync::Arc;

use self::positions::Positions;
use self::settle::Links;
use self::worth::{Scored, Worth};
use super::graph::{Basis, Census, Graph, Key, KeySolver, Verdict, fault};
use crate::{BrokenPromise, Error, Result, Watcher};

/// How large a game backward induction takes on. It is fixed beforehand, so that the machine has
/// no say in which method answers.
#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    /// The work, in moves of an explored graph. More is [`Error::TooLarge`].
    pub moves: u64,
    /// The most memory that is spent on a dense index, or on exploring.
    pub bytes: u64,
    /// Asked once when exploring passes the budget. If it says `true`, the budget is lifted.
    pub goes_on: &'a (dyn Fn(&Watcher) -> Result<bool> + Sync),
}

impl Budget<'_> {
    pub const UNLIMITED: Budget<'static> =
        Budget { moves: u64::MAX, bytes: u64::MAX, goes_on: &|_| Ok(true) };
}

/// Solves every position reachable from `root`.
pub(super) fn solve<R: Graph>(
    graph: &Arc<R>,
    root: R::Key,
    budget: Budget,
    watcher: &Watcher,
) -> Result<Box<dyn KeySolver<R::Key>>> {
    let shape = graph.shape();
    if let Some(root) = root.number() {
        // A grid has no way to say that a move gives an extra turn.
        if let Some(grid) = graph.grid().filter(|_| !graph.extra_turns()) {
            return Ok(match rows::longest_game(grid, root) {
                moves if moves <= i8::LONGEST => {
                    Box::new(rows::solve::<i8>(grid, root, budget.moves, watcher)?)
                }
                moves if moves <= i16::LONGEST => {
                    Box::new(rows::solve::<i16>(grid, root, budget.moves, watcher)?)
                }
                _ => Box::new(rows::solve::<i32>(grid, root, budget.moves, watcher)?),
            });
        }
        // An index too long for the budget may still have few positions in it.
        let bytes = if shape.scored { size_of::<Scored>() } else { size_of::<i32>() } as u64 + 1;
        if shape.dense
            && root < i32::LONGEST
            && root * bytes <= budget.bytes
            // With no budget to run out, exploring gives the same answers.
            && (budget.moves < u64::MAX || watcher.fits(root * bytes).is_ok())
            && let Some(solved) = dense::solve(&**graph, root, budget.moves, watcher)?
        {
            return Ok(solved);
        }
    }

    // The images of a reachable position are all reachable only if the root is its own only image.
    let mut images = [1];
    if shape.symmetric {
        graph.count_images(std::slice::from_ref(&root), &mut images)?;
    }
    let symmetric = shape.symmetric && images == [1];
    let (positions, links) = explore::explore(graph.clone(), root, symmetric, budget, watcher)?;
    if shape.scored {
        Explored::<R, Scored>::solve(positions, links, watcher)
    } else if links.layers.is_some() {
        Explored::<R, i16>::solve(positions, links, watcher)
    } else {
        Explored::<R, i32>::solve(positions, links, watcher)
    }
}

fn unreached(position: &impl Key) -> Error {
    fault(BrokenPromise::ReachableFromRoot, position)
}

/// Worths by the numbers that exploring gave to positions.
struct Explored<R: Graph, S> {
    positions: Positions<R>,
    worths: Vec<S>,
    census: Census,
}

impl<R: Graph, S: Worth> Explored<R, S> {
    fn solve(
        positions: Positions<R>,
        links: Links,
        watcher: &Watcher,
    ) -> Result<Box<dyn KeySolver<R::Key>>> {
        let worths = links.settle::<S>(positions.bytes(), watcher)?;
        let census = positions.census(&worths, watcher)?;
        Ok(Box::new(Explored { positions, worths, census }))
    }
}

impl<R: Graph, S: Worth> KeySolver<R::Key> for Explored<R, S> {
    fn basis(&self) -> Basis {
        Basis::Backward
    }

    fn census(&self) -> Option<Census> {
        Some(self.census)
    }

    fn verdict(&self, position: R::Key, _: &Watcher) -> Result<Verdict> {
        Ok(self.worths[self.positions.find(position)?].verdict())
    }
}

/// Worths by dense index, with [`Worth::UNSET`] for positions that were not solved.
struct Indexed<S> {
    worths: Vec<S>,
    census: Census,
}

impl<K: Key, S: Worth> KeySolver<K> for Indexed<S> {
    fn basis(&self) -> Basis {
        Basis::Backward
    }

    fn census(&self) -> Option<Census> {
        Some(self.census)
    }

    fn verdict(&self, position: K, _: &Watcher) -> Result<Verdict> {
        let found = position.number().and_then(|index| self.worths.get(index as usize));
        let solved = found.filter(|&&worth| worth != S::UNSET);
        solved.map(|worth| worth.verdict()).ok_or_else(|| unreached(&position))
    }
}
