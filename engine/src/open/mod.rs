//! Games that hide nothing, and their exact solvers.
//!
//! A game that implements [`crate::Game`] and [`Open::moves`] can be solved as it is. One that
//! wants speed also describes itself as a [`Graph`] of packed positions, declares what its rules
//! prove, and has [`Open::solver`] call [`search`].

mod backward;
mod expansion;
mod game;
mod graph;
mod grid;
mod key;
mod lookahead;
mod minimax;
mod plain;
mod reference;
mod search;
mod solver;

pub use expansion::{Expansion, Outlook};
pub use game::{MOVE_LIMIT, Open};
pub use graph::{Estimate, Graph, Shape};
pub use grid::{Axis, Grid};
pub use key::Key;
pub use lookahead::{Foresight, LOOKAHEAD_LIMIT, lookahead};
pub use reference::Reference;
pub use search::search;
pub use solver::{Basis, Census, Method, Obstacle, Solution, Solver, Verdict};
