//! The facts of a code game.

use serde::Serialize;

/// The rules of a code game.
#[derive(Clone, Debug, Serialize)]
pub struct CodeOutline {
    /// What codes are made of.
    pub alphabet: Alphabet,
    /// How long a code is, and how a guess is answered.
    #[serde(flatten)]
    pub replies: Replies,
    /// What the secrets are, before the condition.
    pub secrets: Secrets,
    /// The `where` that every secret meets, as written.
    pub condition: Option<String>,
    /// What may be guessed.
    pub guesses: Guesses,
    /// How many guesses the guesser has, if they are limited.
    pub max_guesses: Option<u32>,
}

/// The symbols, in their listed order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Alphabet {
    /// Consecutive numbers, both ends included.
    Numbers { low: u32, high: u32 },
    /// Any others, one by one.
    Names(Vec<String>),
}

/// What the secrets are, before any condition. A count is `None` if it does not fit 128 bits.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "form", rename_all = "kebab-case")]
pub enum Secrets {
    /// Every row of symbols that these allow. `choices` has one factor for each place.
    Rows {
        repeats: bool,
        leading_zero: bool,
        choices: Vec<u32>,
        #[serde(serialize_with = "within_json")]
        count: Option<u128>,
    },
    /// This many listed words, and this many guesses.
    Words {
        secrets: usize,
        #[serde(serialize_with = "within_json")]
        guesses: Option<u128>,
    },
}

/// A JSON value holds 64 bits at most, so a larger count is null there.
fn within_json<S: serde::Serializer>(count: &Option<u128>, to: S) -> Result<S::Ok, S::Error> {
    count.and_then(|count| u64::try_from(count).ok()).serialize(to)
}

/// What may be guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Guesses {
    /// Codes that are made like the secrets.
    Same,
    /// Every row of symbols.
    Any,
    /// Only secrets that are still possible.
    Consistent,
}

/// How a game answers a guess, and writes that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Replies {
    /// What the answer tells.
    pub feedback: Feedback,
    /// How it is written, if it is two counts.
    pub notation: Notation,
    /// How many symbols make a code.
    pub length: usize,
}

/// How a guess is compared with the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feedback {
    /// Exact and misplaced, each peg matched once.
    Counts,
    /// The exact count alone.
    Exact,
    /// The sum of exact and misplaced.
    Shared,
    /// Exact, and every other guessed peg whose symbol occurs in the secret, however often.
    PerSlot,
    /// A mark for each place.
    Positions,
    /// Whether the secret comes before or after the guess.
    HigherLower,
}

/// How exact and misplaced counts are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notation {
    /// `1S 2B`
    StrikesBalls,
    /// `1B 2C`
    BullsCows,
    /// `1B 2W`
    BlackWhite,
    /// `1A2B`
    Ab,
}
