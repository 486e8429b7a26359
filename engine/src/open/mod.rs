//! Games that hide nothing, and their exact solvers.

mod game;
mod graph;
mod solver;

pub use game::{MOVE_LIMIT, Open};
pub use graph::{Expansion, Graph, Key, Shape};
pub use solver::{Basis, Census, Method, Obstacle, Solution, Solver, Verdict};
