//! The one state of each family of games, and the one table of players.
//!
//! Rounds at the prompt, matches, replay, `solve --after` and `check` all drive these.

mod deduction;
mod open;
pub mod players;

pub use deduction::{DeductionState, check_guess, conflict_among, found_in};
pub use open::OpenState;
