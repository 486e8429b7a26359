//! The keys of a code game.

use super::feedback::Feedback;
use super::{Guesses, Notation};
use crate::document::{List, Text, keys, keywords};

keys! {
    /// A deduction game: one side holds a row of symbols and answers guesses.
    pub struct CodeKeys {
        /// How many symbols make a code.
        length: u32,
        /// A range (0-9, A-H), a list of names, or a count (6 is 1-6).
        symbols: List<Text>,
        /// Whether a symbol may occur twice in a code. The default is false.
        repeats: bool,
        /// Whether a code may start with 0. The default is true.
        leading_zero: bool,
        /// What may be guessed: codes like the secrets (same), any row of symbols, or only secrets still possible.
        guesses: Guesses,
        /// How a guess is answered. The default is counts.
        feedback: Feedback,
        /// How the two counts are written. The default is strikes-balls.
        notation: Notation,
        /// How many guesses the guesser has.
        max_guesses: u32,
        /// A condition on `code` that every secret meets.
        r#where: Text,
        /// A file of secrets, one word a line, in place of length, symbols and repeats.
        words: Text,
        /// A file of further words that may be guessed.
        guess_words: Text,
    }
}

keywords!(Guesses { Same = "same", Any = "any", Consistent = "consistent" });
keywords!(Notation { StrikesBalls = "strikes-balls", BullsCows = "bulls-cows", BlackWhite = "black-white", Ab = "ab" });
keywords!(Feedback {
    Counts = "counts",
    Exact = "exact",
    Shared = "shared",
    PerSlot = "per-slot",
    Positions = "positions",
    HigherLower = "higher-lower",
});
