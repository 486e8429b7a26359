//! `hint`, `why`, `moves` and `review` for a deduction game. All of it works from the clues alone.

use hunsu_engine::deduction::{Among, Clue, Code, Method, candidates, next_guess, split};
use hunsu_engine::players::{Guesser, Strategy};
use hunsu_engine::{Error, Result, Watcher};

use super::DeductionSession;
use crate::commands::score::pegs;
use crate::desk::Desk;
use crate::failure::{Failure, Mistake, Outcome};
use crate::report::deduction::{
    Advice, ClueRow, Comparison, FEW, GuessReview, RatedGuesses, Remaining, ReviewedGuess, Scores,
    Split,
};
use crate::report::within_limits;

/// The most candidates that are listed on request.
pub const LISTED_CANDIDATES: usize = 300;
/// The most candidates that are rated as guesses.
const RATED_GUESSES: usize = 24;

impl DeductionSession {
    /// How many secrets fit these clues, and which if they are at most `listed`.
    pub(super) fn remaining(
        &self,
        clues: &[Clue],
        listed: usize,
        desk: &Desk,
    ) -> Result<Remaining> {
        Ok(Remaining::new(&*self.game, &candidates(&*self.game, clues, &desk.watcher())?, listed))
    }

    fn split(&self, clues: &[Clue], guess: &Code, watcher: &Watcher) -> Result<Split> {
        let parts = split(&*self.game, clues, guess, &watcher.clone().without_deadline())?;
        if parts.is_empty() {
            Err(Error::Contradiction)
        } else {
            Ok(Split::new(&*self.game, guess, &parts))
        }
    }

    /// The clues of a round that is still being played.
    fn open_clues(&self) -> Outcome<Vec<Clue>> {
        if self.is_over() { Err(Mistake::GameOver.into()) } else { Ok(self.clues(self.focus())) }
    }

    pub(super) fn advise(&self, desk: &mut Desk) -> Result<Advice> {
        let (clues, watcher) = (self.clues(self.focus()), desk.hurried());
        let strategy = Strategy { method: Method::Minimax, tree: None, varied: false, error: 0.0 };
        let pick =
            Guesser::new(strategy).choose(&*self.game, &clues, &mut desk.chance, &watcher)?;
        Ok(Advice {
            best: self.game.code_text(&pick.chosen),
            proven: !pick.unproven,
            largest: within_limits(self.split(&clues, &pick.chosen, &watcher))?
                .map(|split| split.largest),
            remaining: within_limits(self.remaining(&clues, FEW, desk))?,
        })
    }

    /// One deduction first; asked again before the next guess, a guess.
    pub(super) fn hint(&mut self, full: bool, desk: &mut Desk) -> Outcome {
        let clues = self.open_clues()?;
        self.hints += 1;
        let again = self.hinted_at.replace(self.history.len()) == Some(self.history.len());
        if !full
            && !again
            && let Some(deduction) = within_limits(self.deduce(&clues, desk))?.flatten()
        {
            return desk.console.tell(&deduction);
        }
        let advice = self.advise(desk)?;
        // A person who asked for a guess did not ask to see the last few secrets.
        desk.console.show(&Advice {
            remaining: advice.remaining.map(|left| Remaining { candidates: None, ..left }),
            ..advice
        })
    }

    pub(super) fn why(&mut self, about: Option<&str>, desk: &mut Desk) -> Outcome {
        if let Some((secret, guess)) = about.and_then(|text| self.two_codes(text)) {
            return desk.console.show(&pegs(&*self.game, &secret, &guess)?);
        }
        if self.is_over() && about.is_none() {
            return self.explain_replies(desk);
        }
        let (mut clues, watcher) = (self.open_clues()?, desk.hurried());
        if about.is_none() && self.pending().is_some() {
            clues = self.clues(self.turn());
        }
        self.hints += 1;
        let best = |among| next_guess(&*self.game, &clues, Method::Minimax, among, &watcher);
        let guess = match (about, self.pending()) {
            (Some(text), _) => self.game.read_guess(text).map_err(Failure::refused(text))?,
            (None, Some(pending)) => pending.clone(),
            (None, None) => best(Among::All)?.guess,
        };
        let split = self.split(&clues, &guess, &watcher)?;
        // Beside a guess that may be the secret stands the best of all; beside one that cannot, the best that may.
        let rival = best(if split.possible { Among::All } else { Among::Candidates })?;
        let other = Some(self.split(&clues, &rival.guess, &watcher)?)
            .filter(|other| !split.possible || other.largest < split.largest);
        desk.console.show(&Comparison { split, other, proven: rival.exact })
    }

    fn two_codes(&self, text: &str) -> Option<(Code, Code)> {
        let read = |(at, _)| {
            self.game.read_secret(&text[..at]).ok().zip(self.game.read_guess(&text[at..]).ok())
        };
        text.match_indices(char::is_whitespace).take(100).find_map(read)
    }

    /// Each reply of a finished round, peg by peg.
    fn explain_replies(&self, desk: &mut Desk) -> Outcome {
        let clues = self.clues(self.focus());
        let secret = match self.boards[self.focus()].secret() {
            Some(secret) => secret.clone(),
            None => candidates(&*self.game, &clues, &desk.watcher())?
                .into_iter()
                .next()
                .ok_or(Error::Contradiction)?,
        };
        let scores = clues
            .iter()
            .map(|clue| pegs(&*self.game, &secret, &clue.guess))
            .collect::<Result<_>>()?;
        desk.console.show(&Scores { scores })
    }

    pub(super) fn rate_guesses(&mut self, desk: &mut Desk) -> Outcome {
        let (clues, watcher) = (self.open_clues()?, desk.hurried());
        self.hints += 1;
        let left = candidates(&*self.game, &clues, &desk.watcher())?;
        let mut guesses =
            vec![next_guess(&*self.game, &clues, Method::Minimax, Among::All, &watcher)?.guess];
        guesses.extend(
            left.iter()
                .filter(|&code| *code != guesses[0])
                .take(RATED_GUESSES)
                .cloned()
                .collect::<Vec<_>>(),
        );
        let mut moves: Vec<Split> = guesses
            .iter()
            .map(|guess| self.split(&clues, guess, &watcher))
            .collect::<Result<_>>()?;
        moves.sort_by(|one, other| {
            (one.largest, one.expected)
                .partial_cmp(&(other.largest, other.expected))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        desk.console.show(&RatedGuesses { secrets: left.len() as u64, moves })
    }

    pub(super) fn review(&self, desk: &mut Desk) -> Outcome {
        // The best guesses of a round in play would give its secret away.
        if !self.is_over() && self.boards[self.focus()].keeper != super::Keeping::Person {
            return Err(Mistake::NotOverYet.into());
        }
        let clues = self.clues(self.focus());
        let mut guesses = Vec::new();
        for (at, clue) in clues.iter().enumerate() {
            let (earlier, watcher) = (&clues[..at], desk.hurried());
            let made = self.split(earlier, &clue.guess, &watcher)?;
            let choice = next_guess(&*self.game, earlier, Method::Entropy, Among::All, &watcher)?;
            let best = self.split(earlier, &choice.guess, &watcher)?;
            let before: u64 = made.split.iter().map(|(_, count)| count).sum();
            let after = candidates(&*self.game, &clues[..=at], &desk.watcher())?.len() as u64;
            if after == 0 {
                return Err(Error::Contradiction.into());
            }
            guesses.push(ReviewedGuess {
                row: ClueRow { remaining: Some(after), ..ClueRow::new(&*self.game, at + 1, clue) },
                gained: (before as f64 / after as f64).log2(),
                expected: made.bits,
                best: if best.bits > made.bits + 1e-9 || (before == 1 && !made.possible) {
                    best.guess
                } else {
                    made.guess
                },
                best_expected: best.bits.max(made.bits),
                proven: choice.exact,
            });
        }
        desk.console.show(&GuessReview { guesses })
    }
}
