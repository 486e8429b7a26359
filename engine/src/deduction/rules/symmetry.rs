//! Symmetries: renaming the symbols and reordering the places.
//!
//! A game says only what its scorer is blind to. The rest is worked out from the lists: the
//! group is what also keeps the allowed guesses, and the stabiliser of a set of candidates is
//! what keeps that set too. So word lists, conditions on the secret and past guesses need no cases
//! of their own, and a symmetry is used only where it has been seen to hold.

/// What may be done to the secret and the guess alike without the scorer noticing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    /// Whether every renaming of the symbols leaves every reply unchanged.
    pub symbols: bool,
    /// What reordering the places does.
    pub places: Places,
}

/// What reordering the places does to replies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Places {
    /// Anything.
    #[default]
    Matter,
    /// Replies may change, but secrets that gave a guess the same reply still do.
    KeepSplits,
    /// Nothing.
    KeepReplies,
}
