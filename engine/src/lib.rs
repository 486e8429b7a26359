//! Traits, exact solvers and players for two-player games.
//!
//! The engine knows no files, terminal or particular game. A game is a [`Game`]; one that hides
//! nothing is also [`open::Open`], and one in which a side keeps a secret is a
//! [`deduction::Deduction`]. Long work takes a [`Watcher`], and every failure is an [`Error`].

pub mod deduction;
pub mod grundy;
pub mod open;
pub mod players;

mod error;
mod game;
mod meter;
mod watcher;

pub use error::{Error, Origin, Result, RuleFault};
pub use game::{Ending, Game, Next, Seat, Value};
pub use meter::Meter;
pub use watcher::{Progress, Unit, Watcher};

/// The source of all chance. It is a named algorithm so that a seed means the same in every release.
pub type Chance = rand::rngs::ChaCha8Rng;
