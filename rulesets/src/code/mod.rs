//! `kind: code`: games of guessing a row of symbols.

pub mod feedback;

mod alphabet;
mod build;
mod codes;
mod condition;
mod game;
mod keys;
mod replies;
mod space;
mod words;

pub use game::{CodeGame, LIST_LIMIT};
pub use keys::CodeKeys;

pub use crate::outline::code::{Alphabet, CodeOutline, Guesses, Notation, Replies, Secrets};
pub use crate::refusal::CodeRefusal;
