//! Games in which one side keeps a secret and answers guesses, and their solvers.

mod clues;
mod game;
mod kernel;
mod listed;
mod one_step;
mod optimal;
mod solve;
mod space;
mod survey;
mod symmetry;
mod tree;

pub use clues::{candidates, conflict, split};
pub use game::{Clue, Code, Deduction, Reply, Symbol};
pub use listed::Listed;
pub use solve::{Among, Choice, Method, Plan, Solution, next_guess, solve};
pub use space::{Codes, Id, LANES, Labeller, Lanes, Space};
pub use symmetry::{Places, Relabelling, Symmetry, relabelling};
pub use tree::{DEPTH_LIMIT, Fault, Flaw, Tally, Tree, verify};
