use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::plain::{Plain, Unpacked};
use super::{Method, Solver, search};
use crate::{Chance, Game, Result, Watcher};

/// The most moves that one position may list.
pub const MOVE_LIMIT: u64 = 1 << 24;

/// A game that hides nothing.
pub trait Open: Game<Feedback = ()> + Sized {
    /// Appends the legal moves, in a fixed order; none once the game has ended.
    /// More than [`MOVE_LIMIT`] is [`crate::Error::TooLarge`].
    fn moves(&self, position: &Self::Position, into: &mut Vec<Self::Move>) -> Result<()>;

    /// A legal move drawn uniformly. Games with too many moves to list draw one directly.
    fn random_move(
        &self,
        position: &Self::Position,
        chance: &mut Chance,
    ) -> Result<Option<Self::Move>> {
        let mut moves = Vec::new();
        self.moves(position, &mut moves)?;
        Ok(moves.choose(chance).cloned())
    }

    /// A picture of the position in plain text.
    fn draw(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }

    /// Whether endings carry scores.
    fn scored(&self) -> bool {
        false
    }

    /// A solver for `root` and every position that can be reached from it. By default it searches
    /// the game's own positions; a game that has a [`super::Graph`] calls [`super::search`].
    fn solver(
        self: Arc<Self>,
        root: &Self::Position,
        method: Method,
        watcher: &Watcher,
    ) -> Result<Box<dyn Solver<Self>>> {
        let pack = |position: &Self::Position| Unpacked(position.clone());
        search(self.clone(), Plain(self), pack, root, method, watcher)
    }
}
