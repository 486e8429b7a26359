use std::sync::Arc;

use smallvec::SmallVec;

use super::Space;
use crate::{Chance, Ending, Game, Next, Result, Value, Watcher};

/// A symbol, by its place in the game's list of symbols.
pub type Symbol = u32;

/// A secret or a guess. Codes are ordered by their symbols, first place first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(pub SmallVec<[Symbol; 8]>);

/// The feedback to a guess, numbered as the game sees fit. Tables list replies in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reply(pub u64);

impl Reply {
    /// The reply to the secret itself, and to nothing else, in every game.
    pub const FOUND: Reply = Reply(u64::MAX);
}

/// A guess with the reply that it got.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    /// What was guessed.
    pub guess: Code,
    /// What the keeper answered.
    pub reply: Reply,
}

/// A game in which a keeper holds a secret and answers guesses.
pub trait Deduction: Send + Sync + 'static {
    /// The plain scorer, against which every faster one is checked.
    fn reply(&self, secret: &Code, guess: &Code) -> Result<Reply>;

    /// The game with every secret and guess listed, as solvers need it. Build it once and keep it.
    fn space(&self, watcher: &Watcher) -> Result<Arc<dyn Space>>;

    /// A secret drawn uniformly. This works where the secrets are too many to list.
    fn random_secret(&self, chance: &mut Chance) -> Result<Code>;

    /// How many guesses the guesser has.
    fn max_guesses(&self) -> Option<u32>;

    /// Whether a guess must be a secret that is still possible.
    fn consistent_guesses(&self) -> bool;

    /// A secret or a guess as people write it.
    fn code_text(&self, code: &Code) -> String;

    /// A reply as people write it.
    fn reply_text(&self, reply: Reply) -> String;
}

/// The guesser is always the player to move: finding the secret wins, and running out of guesses loses.
impl<D: Deduction + ?Sized> Game for D {
    type Position = Vec<Clue>;
    type Move = Code;
    type Feedback = Reply;

    fn start(&self) -> Vec<Clue> {
        Vec::new()
    }

    fn ending(&self, clues: &Vec<Clue>) -> Result<Option<Ending>> {
        Ok(if clues.last().is_some_and(|clue| clue.reply == Reply::FOUND) {
            Some(Value::Win.into())
        } else {
            self.max_guesses()
                .is_some_and(|most| clues.len() >= most as usize)
                .then(|| Value::Loss.into())
        })
    }

    fn play(&self, clues: &Vec<Clue>, guess: &Code, reply: &Reply) -> Result<Vec<Clue>> {
        Ok([clues.as_slice(), &[Clue { guess: guess.clone(), reply: *reply }]].concat())
    }

    fn advance(&self, clues: &mut Vec<Clue>, guess: &Code, reply: &Reply) -> Result<Next> {
        clues.push(Clue { guess: guess.clone(), reply: *reply });
        Ok(Next::Again)
    }

    fn move_text(&self, _: &Vec<Clue>, guess: &Code) -> String {
        self.code_text(guess)
    }
}
