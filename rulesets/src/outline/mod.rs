//! What a game's rules are, as plain facts from which a front end says them.

pub mod code;
pub mod heaps;

use serde::{Serialize, Serializer};

/// The facts from which the rules are said in sentences.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Outline {
    /// A take-away game.
    Heaps(Box<heaps::Outline>),
    /// A game of guessing a row of symbols.
    Code(code::CodeOutline),
    /// Rules that only their author can put into words.
    Authored {
        /// Each parameter's name, and its value as it would follow `NAME=`.
        #[serde(serialize_with = "as_map")]
        parameters: Vec<(String, String)>,
    },
}

/// What making a move amounts to, which chooses the verb for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// The move's text is how many counters are taken.
    Taking,
    /// It is the last number said.
    Saying,
    /// It is anything else.
    Playing,
}

fn as_map<S: Serializer>(pairs: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}
