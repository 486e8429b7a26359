//! What a deduction game tells the solvers: its scorer, its lists of codes and their symmetries.

mod canonical;
mod game;
pub(super) mod group;
mod listed;
mod relabelling;
pub(super) mod space;
mod stabiliser;
mod symmetry;

pub use game::{Clue, Code, Deduction, Reply, Symbol};
pub use listed::Listed;
pub use relabelling::{Relabelling, relabelling};
pub use space::{Codes, Id, LANES, Labeller, Lanes, Space};
pub use symmetry::{Places, Symmetry};
