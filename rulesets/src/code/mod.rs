//! `kind: code`: games of guessing a row of symbols.

pub mod feedback;
pub mod space;

mod alphabet;
mod build;
mod codes;
mod condition;
mod game;
mod keys;
mod problem;
mod replies;
mod words;

pub use alphabet::Alphabet;
pub use game::{CodeGame, CodeOutline, LIST_LIMIT, Secrets};
pub use keys::{CodeKeys, Guesses, Notation};
pub use problem::{CodeRefusal, Problem};
pub use replies::Replies;
