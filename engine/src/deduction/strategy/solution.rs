use super::{Tally, Tree};
use crate::Error;

/// A strategy and what is known of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// How many secrets fit the clues.
    pub secrets: u64,
    /// `None` when an optimal method has no strategy that fits `max_guesses`.
    pub tree: Option<Tree>,
    /// How the tree does. Without a tree, every secret is unsolved.
    pub tally: Tally,
    /// Whether no strategy does better or, without a tree, whether none fits.
    pub proven: bool,
    /// No strategy has a lower total or, under `OptimalWorst`, a lower worst case.
    pub lower_bound: Option<u64>,
    /// Why an optimal search ended early with the best tree that it had.
    pub stopped: Option<Error>,
}
