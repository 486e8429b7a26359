//! What every strategy is made of: the candidates, the parts that a guess leaves, and trees.

pub(super) mod clues;
pub(super) mod kernel;
pub(super) mod one_step;
pub(super) mod part_sizes;
mod solution;
pub(super) mod tree;

pub use clues::{candidates, conflict, split};
pub use one_step::Among;
pub use solution::Solution;
pub use tree::{DEPTH_LIMIT, Fault, Flaw, Tally, Tree, verify};
