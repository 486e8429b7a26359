//! `kind: code`: games of guessing a row of symbols.

pub mod feedback;
pub mod keys;
pub mod space;
