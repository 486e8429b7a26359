//! Games that hide nothing, and their exact solvers.
//!
//! A game that implements [`crate::Game`] and [`Open::moves`] can be solved as it is. One that
//! wants speed also describes itself as a [`Graph`] of packed positions, declares what its rules
//! prove, and has [`Open::by_search`] call [`search`]. One that has a theorem or falls into
//! independent parts says so too. [`Open::solver`] chooses among what a game offers.

mod backward;
mod claims;
mod game;
mod graph;
mod grundy;
mod lookahead;
mod minimax;
mod outward;
mod plain;
mod planner;
mod reference;
mod searched;
mod solver;
mod sweep;
mod with_remoteness;

pub use claims::{Claim, FalseClaim, false_claim};
pub use game::{Open, draw_by_counting};
pub use graph::{
    Axis, Basis, Census, Estimate, Expansion, Graph, Grid, Key, MOVE_LIMIT, Outlook, Shape, Verdict,
};
pub(crate) use lookahead::look_until;
pub use lookahead::{Foresight, LOOKAHEAD_LIMIT, lookahead};
pub use planner::{Request, search, solve};
pub use reference::Reference;
pub use solver::{Coverage, Method, Solution, Solver};
pub use sweep::{Sweep, sweep};
