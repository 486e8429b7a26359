//! Games that hide nothing, and their exact solvers.
//!
//! A game that implements [`crate::Game`] and [`Open::moves`] can be solved as it is. One that
//! wants speed also describes itself as a [`Graph`] of packed positions, declares what its rules
//! prove, and has [`Open::solver`] call [`search`].

mod backward;
mod claims;
mod game;
mod graph;
mod lookahead;
mod minimax;
mod outward;
mod plain;
mod reference;
mod search;
mod searched;
mod solver;

pub use claims::{Claim, FalseClaim, false_claim};
pub use game::{Open, draw_by_counting};
pub use graph::{
    Axis, Basis, Census, Estimate, Expansion, Graph, Grid, Key, MOVE_LIMIT, Obstacle, Outlook,
    Shape, Verdict,
};
pub(crate) use lookahead::look_until;
pub use lookahead::{Foresight, LOOKAHEAD_LIMIT, lookahead};
pub use reference::Reference;
pub use search::search;
pub use solver::{Method, Solution, Solver};
