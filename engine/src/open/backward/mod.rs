//! Backward induction: the value of every reachable position, from the endings back to the root.
//!
//! There are three ways to it, by what the graph declares. A [`super::Grid`] is solved row by row
//! (`rows`), and a dense index in one ascending sweep (`dense`). Any other graph is first numbered
//! (`explore`), and then its values are filled in (`settle`). None of them recurses on the game.

mod atlas;
mod dense;
mod explore;
mod rows;
mod settle;
mod standing;

use std::sync::Arc;

use self::atlas::Atlas;
use self::settle::Links;
use self::standing::{Scored, Standing};
use super::plain::fault;
use super::search::Oracle;
use super::{Basis, Census, Graph, Key, Verdict};
use crate::{Error, Result, Unit, Watcher};

/// Solves every position reachable from `root`, or gives [`Error::TooLarge`] if that is more work
/// than following `budget` moves.
pub(super) fn solve<R: Graph>(
    graph: &Arc<R>,
    root: R::Key,
    budget: u64,
    watcher: &Watcher,
) -> Result<Box<dyn Oracle<R::Key>>> {
    let shape = graph.shape();
    if let Some(root) = root.number() {
        if let Some(grid) = graph.grid() {
            return Ok(match rows::longest_game(grid, root) {
                moves if moves <= i8::LONGEST => {
                    Box::new(rows::solve::<i8>(grid, root, budget, watcher)?)
                }
                moves if moves <= i16::LONGEST => {
                    Box::new(rows::solve::<i16>(grid, root, budget, watcher)?)
                }
                _ => Box::new(rows::solve::<i32>(grid, root, budget, watcher)?),
            });
        }
        // An index too long for memory may still have few positions in it.
        let bytes = if shape.scored { size_of::<Scored>() } else { size_of::<i32>() } as u64 + 1;
        if shape.dense
            && root < i32::LONGEST
            && watcher.fits(root * bytes).is_ok()
            && let Some(solved) = dense::solve(&**graph, root, budget, watcher)?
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
    let (atlas, links) = explore::explore(graph.clone(), root, symmetric, budget, watcher)?;
    if shape.scored {
        Explored::<R, Scored>::solve(atlas, links, watcher)
    } else if links.layers.is_some() {
        Explored::<R, i16>::solve(atlas, links, watcher)
    } else {
        Explored::<R, i32>::solve(atlas, links, watcher)
    }
}

fn too_large(unit: Unit, limit: u64) -> Error {
    Error::TooLarge { unit, size: None, limit }
}

fn unreached(position: &impl Key) -> Error {
    fault("the solver's root does not lead to this position", position)
}

/// Standings by the numbers that exploring gave to positions.
struct Explored<R: Graph, S> {
    atlas: Atlas<R>,
    standings: Vec<S>,
    census: Census,
}

impl<R: Graph, S: Standing> Explored<R, S> {
    fn solve(atlas: Atlas<R>, links: Links, watcher: &Watcher) -> Result<Box<dyn Oracle<R::Key>>> {
        let standings = links.settle::<S>(atlas.bytes(), watcher)?;
        let census = atlas.census(&standings, watcher)?;
        Ok(Box::new(Explored { atlas, standings, census }))
    }
}

impl<R: Graph, S: Standing> Oracle<R::Key> for Explored<R, S> {
    fn basis(&self) -> Basis {
        Basis::Backward
    }

    fn census(&self) -> Option<Census> {
        Some(self.census)
    }

    fn verdict(&self, position: R::Key, _: &Watcher) -> Result<Verdict> {
        Ok(self.standings[self.atlas.find(position)?].verdict())
    }
}

/// Standings by dense index, with [`Standing::UNSET`] for positions that were not solved.
struct Indexed<S> {
    standings: Vec<S>,
    census: Census,
}

impl<K: Key, S: Standing> Oracle<K> for Indexed<S> {
    fn basis(&self) -> Basis {
        Basis::Backward
    }

    fn census(&self) -> Option<Census> {
        Some(self.census)
    }

    fn verdict(&self, position: K, _: &Watcher) -> Result<Verdict> {
        let found = position.number().and_then(|index| self.standings.get(index as usize));
        let solved = found.filter(|&&standing| standing != S::UNSET);
        solved.map(|standing| standing.verdict()).ok_or_else(|| unreached(&position))
    }
}
