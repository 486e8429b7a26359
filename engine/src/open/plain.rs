//! The graph that every open game has: its own positions, moved one at a time.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use super::{Expansion, Graph, Key, Open, Shape};
use crate::{Result, RuleFault};

pub(super) struct Plain<G>(pub Arc<G>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Unpacked<Position>(pub Position);

impl<Position: Clone + Eq + Hash + Debug + Send + Sync + 'static> Key for Unpacked<Position> {}

impl<G: Open> Graph for Plain<G> {
    type Key = Unpacked<G::Position>;

    fn shape(&self) -> Shape {
        Shape { scored: self.0.scored(), ..Shape::default() }
    }

    fn expand(&self, positions: &[Self::Key], into: &mut Expansion<Self::Key>) -> Result<()> {
        let moves = &mut Vec::new();
        positions.iter().try_for_each(|Unpacked(at)| into.follow(&*self.0, at, moves, Unpacked))
    }
}

/// A broken promise of a game or graph.
pub(super) fn fault(cause: &str, position: &impl Debug) -> crate::Error {
    RuleFault { cause: cause.into(), position: format!("{position:?}"), origin: None }.into()
}
