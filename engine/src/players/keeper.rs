use crate::deduction::{Clue, Code, Deduction, Reply, split};
use crate::{Error, Result, Watcher};

/// A program that answers guesses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keeper {
    /// It holds this secret.
    Secret(Code),
    /// It holds none, and gives the reply that leaves the most secrets possible.
    Adversary,
}

impl Keeper {
    /// Its reply to the guess that follows these clues.
    pub fn reply(
        &self,
        game: &dyn Deduction,
        clues: &[Clue],
        guess: &Code,
        watcher: &Watcher,
    ) -> Result<Reply> {
        match self {
            Keeper::Secret(secret) => game.reply(secret, guess),
            Keeper::Adversary => {
                let parts = split(game, clues, guess, watcher)?.into_iter();
                // The winning reply sorts last, so it is given only when no other is true.
                let widest = parts.min_by_key(|&(reply, count)| (std::cmp::Reverse(count), reply));
                widest.map(|(reply, _)| reply).ok_or(Error::Contradiction)
            }
        }
    }
}
