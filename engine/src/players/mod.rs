//! Programs that play: they are given a position and nothing else, so none can see a secret.

mod guesser;
mod keeper;
mod mover;

pub use guesser::{Guesser, Strategy};
pub use keeper::Keeper;
pub use mover::{Adviser, Mover, Style};

/// A player's move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pick<M> {
    /// The move or guess.
    pub chosen: M,
    /// The game was too large for the player's method, so this is only the best that it found in time.
    pub unproven: bool,
}
