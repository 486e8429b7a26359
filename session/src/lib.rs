//! Plays, solves and explains hunsu's games: requests in, reports out.

pub mod catalogue;
pub mod words;
