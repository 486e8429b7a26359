//! Sprague–Grundy values of single piles.
//!
//! Where both players have the same moves, a move touches one pile, and who cannot move loses, a
//! pile is worth the least number that none of its options is worth (the *mex*), and several piles
//! are worth the XOR of theirs. The player to move loses exactly when that is 0. [`Values`] holds
//! the worth of every size under a [`TakeBreak`] rule, and stops computing once a [`Period`] is proved.

mod amounts;
mod breaking;
mod period;
mod rule;
mod taking;
mod values;
mod witness;

#[cfg(test)]
mod tests;

pub use amounts::Amounts;
pub use period::{Period, Sequence};
pub use rule::{Parts, TakeBreak};
pub use values::Values;
