//! The graph that every open game has: its own positions, moved one at a time.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::Open;
use super::graph::{Expansion, Graph, Key, Shape, fault};
use crate::meter::owned_bytes;
use crate::{BrokenPromise, Meter, Result};

pub(super) struct Plain<G>(pub Arc<G>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Unpacked<Position>(pub Position);

impl<Position: Clone + Eq + Hash + Debug + Send + Sync + 'static> Key for Unpacked<Position> {
    fn bytes(&self) -> usize {
        size_of::<Self>() + owned_bytes(self)
    }
}

impl<G: Open> Graph for Plain<G> {
    type Key = Unpacked<G::Position>;

    fn shape(&self) -> Shape {
        Shape { scored: self.0.scored(), ..Shape::default() }
    }

    fn extra_turns(&self) -> bool {
        self.0.extra_turns()
    }

    fn expand(&self, positions: &[Self::Key], into: &mut Expansion<Self::Key>) -> Result<()> {
        let (game, watcher) = (&*self.0, into.own_watcher());
        let meter = &mut Meter::new(&watcher);
        for Unpacked(position) in positions {
            let mut width = 0;
            game.visit_moves(position, meter, |chosen, meter| {
                let (child, next) = game.child(position, &chosen)?;
                into.push_then(Unpacked(child), next);
                width += 1;
                into.refused()?;
                meter.spend_played(1).map(ControlFlow::Continue)
            })?;
            into.close_as(game, position, width)?;
        }
        Ok(())
    }
}

impl<K> Expansion<K> {
    /// Closes `position` with the moves or the ending that `game` gives it. `moves` is scratch space.
    pub fn follow<G: Open>(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &mut Vec<G::Move>,
        pack: impl Fn(G::Position) -> K,
    ) -> Result<()> {
        moves.clear();
        game.moves(position, moves)?;
        for chosen in &*moves {
            let (child, next) = game.child(position, chosen)?;
            self.push_then(pack(child), next);
            self.refused()?;
        }
        self.close_as(game, position, moves.len())
    }

    /// Closes a position that was given `width` children, if its ending agrees with that.
    fn close_as<G: Open>(&mut self, game: &G, position: &G::Position, width: usize) -> Result<()> {
        let ending = game.ending(position)?;
        if ending.is_some() != (width == 0) {
            return Err(fault(BrokenPromise::EitherMovesOrEnding, position));
        }
        if ending.is_some_and(|ending| ending.score.is_some() != game.scored()) {
            let cause = BrokenPromise::ScoresJustWhenScored;
            return Err(fault(cause, position));
        }
        self.close(|| ending.expect("there were no moves"));
        Ok(())
    }
}
