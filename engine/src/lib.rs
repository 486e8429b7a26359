//! Traits, exact solvers and players for two-player games.
//!
//! The engine knows no files, terminal or particular game. A game is a [`Game`]; one that hides
//! nothing is also [`open::Open`], and one in which a side keeps a secret is a
//! [`deduction::Deduction`]. Long work takes a [`Watcher`], and every failure is an [`Error`].
//!
//! ```
//! use std::sync::Arc;
//!
//! use hunsu_engine::open::{Method, Open};
//! use hunsu_engine::{Ending, Game, Result, Value, Watcher};
//!
//! /// Take one or two from ten. Whoever takes the last one wins.
//! struct Countdown;
//!
//! impl Game for Countdown {
//!     type Position = u32;
//!     type Move = u32;
//!     type Feedback = ();
//!
//!     fn start(&self) -> u32 {
//!         10
//!     }
//!     fn ending(&self, left: &u32) -> Result<Option<Ending>> {
//!         Ok(if *left == 0 { Some(Value::Loss.into()) } else { None })
//!     }
//!     fn play(&self, left: &u32, take: &u32, _: &()) -> Result<u32> {
//!         Ok(left - take)
//!     }
//!     fn move_text(&self, _: &u32, take: &u32) -> String {
//!         take.to_string()
//!     }
//! }
//!
//! impl Open for Countdown {
//!     fn moves(&self, left: &u32, into: &mut Vec<u32>) -> Result<()> {
//!         into.extend(1..=2.min(*left));
//!         Ok(())
//!     }
//! }
//!
//! let (start, watcher) = (Countdown.start(), Watcher::default());
//! let solver = Arc::new(Countdown).solver(&start, Method::Auto, &watcher)?;
//! let solution = solver.solve(&start, &watcher)?;
//! assert_eq!((solution.verdict.value, solution.best), (Value::Win, Some(1)));
//! # Ok::<(), hunsu_engine::Error>(())
//! ```

#![warn(missing_docs)]

pub mod deduction;
pub mod grundy;
pub mod open;
pub mod players;

mod error;
mod game;
mod meter;
mod watcher;

pub use error::{BrokenPromise, Error, FaultCause, FaultData, Obstacle, Origin, Result, RuleFault};
pub use game::{Ending, Game, Next, Seat, Value};
pub use meter::Meter;
pub use watcher::{Progress, Unit, Watcher};

/// The source of all chance. It is a named algorithm so that a seed means the same in every release.
pub type Chance = rand::rngs::ChaCha8Rng;
