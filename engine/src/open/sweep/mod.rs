//! The values of many positions of one graph, found in one pass over all that they lead to.
//!
//! Where every line of play ends in a win or a loss, one depth-first pass gives Grundy values
//! (`grundy`). Any other graph is solved backward from a new root, whose children are the positions
//! (`rooted`).

mod grundy;
mod rooted;

use super::Graph;
use crate::{Result, Value, Watcher};

/// What is known of each of several positions, in their order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    /// The values to the player to move.
    pub values: Vec<Value>,
    /// The Grundy values, if play always ends, and always in a loss for whoever has no move.
    pub grundy: Option<Vec<u32>>,
}

/// Solves all of `roots`. It fails with [`crate::Error::TooLarge`] once it has followed `moves`.
pub fn sweep<R: Graph>(graph: R, roots: &[R::Key], moves: u64, watcher: &Watcher) -> Result<Sweep> {
    if let Some(sweep) = grundy::sweep(&graph, roots, moves, watcher)? {
        return Ok(sweep);
    }
    Ok(Sweep { values: rooted::values(graph, roots, moves, watcher)?, grundy: None })
}
