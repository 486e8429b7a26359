//! A code game as the solvers see it: its lists, its symmetry and its fast scorer.

mod labeller;
mod marks;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use fearless_simd::Level;
use hunsu_engine::deduction::{Code, Codes, Id, Labeller, Places, Reply, Space, Symmetry};
use hunsu_engine::{Result, Watcher};

use super::feedback::Feedback;
use labeller::PegLabeller;

/// The most symbols that the vector scorers can tell apart.
const SYMBOL_LIMIT: usize = 256;

/// Every secret and every allowed guess of a game.
pub struct Listing {
    pub feedback: Feedback,
    pub length: usize,
    pub symbols: usize,
    pub secrets: Vec<Code>,
    pub guesses: Vec<Code>,
}

/// Finds the symmetries of the codes, and lays them out for fast scoring.
pub fn build(listing: Listing, watcher: &Watcher) -> Result<Arc<dyn Space>> {
    let Listing { feedback, length, symbols, secrets, guesses } = listing;
    let each = size_of::<Code>() + PegLabeller::bytes_per_guess(feedback, length, symbols);
    watcher.fits(guesses.len() as u64 * each as u64)?;
    let codes = Codes::new(secrets, guesses)?.with_symmetry(symmetry(feedback), watcher)?;
    let labeller = PegLabeller::new(feedback, length, symbols, &codes, watcher)?;
    Ok(Arc::new(CodeSpace { feedback, length, symbols, codes, labeller }))
}

fn symmetry(feedback: Feedback) -> Symmetry {
    match feedback {
        Feedback::Counts | Feedback::Exact | Feedback::Shared | Feedback::PerSlot => {
            Symmetry { symbols: true, places: Places::KeepReplies }
        }
        // Which of two equal pegs is marked depends on their order, but the marks always tell the
        // same: which pegs are exact, and how many of each symbol are matched.
        Feedback::Positions => Symmetry { symbols: true, places: Places::KeepSplits },
        Feedback::HigherLower => Symmetry::default(),
    }
}

fn most_replies(feedback: Feedback, length: usize) -> usize {
    let pairs = (length + 1) * (length + 2) / 2;
    match feedback {
        // All pegs but one exact, and that one misplaced, cannot happen.
        Feedback::Counts => pairs - 1,
        Feedback::PerSlot => pairs,
        Feedback::Exact => length + 1,
        Feedback::Shared => length + 2,
        Feedback::Positions => 3usize.saturating_pow(length as u32),
        Feedback::HigherLower => 3,
    }
}

struct CodeSpace {
    feedback: Feedback,
    length: usize,
    symbols: usize,
    codes: Codes,
    labeller: Option<PegLabeller>,
}

impl Space for CodeSpace {
    fn codes(&self) -> &Codes {
        &self.codes
    }

    fn replies(&self, secrets: &[Id], guess: Id, replies: &mut Vec<Reply>) -> Result<()> {
        if self.feedback == Feedback::Positions && self.symbols <= SYMBOL_LIMIT {
            marks::replies(Level::new(), &self.codes, secrets, guess, replies);
        } else {
            let guess = &self.codes.code(guess).0;
            let reply = |&secret| self.feedback.reply(&self.codes.code(secret).0, guess);
            replies.extend(secrets.iter().map(reply));
        }
        Ok(())
    }

    fn most_replies(&self) -> usize {
        most_replies(self.feedback, self.length)
    }

    fn labeller(&self) -> Option<&dyn Labeller> {
        Some(self.labeller.as_ref()?)
    }

    fn is_ordered(&self) -> bool {
        self.feedback == Feedback::HigherLower
    }
}
