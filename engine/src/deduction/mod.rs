//! Games in which one side keeps a secret and answers guesses, and their solvers.

mod game;

pub use game::{Clue, Code, Deduction, Reply, Symbol};
