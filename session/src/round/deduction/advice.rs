//! `hint`, `why`, `moves` and `review` for a game with a secret. All of it works from the clues alone.

use hunsu_engine::deduction::{Among, Clue, Code, Method, candidates, next_guess, split};
use hunsu_engine::players::Guesser;
use hunsu_engine::{Error, Watcher};

use super::DeductionRound;
use super::boards::Keeping;
use crate::catalogue::{mistake, notice};
use crate::context::Context;
use crate::failure::{Failure, Result, within_limits};
use crate::play::players::USUAL_GUESSER;
use crate::report::deduction::*;
use crate::report::{Notice, Report};

/// The most candidates that are rated as guesses: one screen.
const RATED_GUESSES: usize = 24;
/// Guesses whose information differs by less than this many bits are equally good.
const SAME_BITS: f64 = 1e-9;

impl DeductionRound {
    fn split(
        &self,
        clues: &[Clue],
        guess: &Code,
        watcher: &Watcher,
    ) -> hunsu_engine::Result<Split> {
        let parts = split(&*self.game, clues, guess, watcher)?;
        if parts.is_empty() {
            return Err(Error::Contradiction);
        }
        Ok(Split::new(&*self.game, guess, &parts))
    }

    /// Counts a hint in a round that is still being played.
    fn count_hint(&mut self) -> Result {
        if self.is_over() {
            return Err(Failure::GameOver);
        }
        self.entry.hints += 1;
        Ok(())
    }

    pub(super) fn advise(&self, context: &Context) -> hunsu_engine::Result<Advice> {
        let (clues, chance) = (self.clues(), &mut context.chance());
        let pick =
            Guesser::new(USUAL_GUESSER).choose(&*self.game, clues, chance, &context.hurried())?;
        let watcher = context.watcher();
        Ok(Advice {
            best: self.game.code_text(&pick.chosen),
            proven: !pick.unproven,
            largest: within_limits(self.split(clues, &pick.chosen, &watcher))?
                .map(|split| split.largest),
            remaining: within_limits(self.remaining(clues, FEW, &watcher))?,
        })
    }

    /// One deduction first; asked again before the next guess, a guess.
    pub(super) fn hint(&mut self, full: bool, context: &Context) -> Result<Report> {
        self.count_hint()?;
        let again = self.hinted_at.replace(self.history.len()) == Some(self.history.len());
        if !full
            && !again
            && let Some(Some(fact)) = within_limits(self.deduce(&context.watcher()))?
        {
            return Ok(fact.into());
        }
        let mut advice = self.advise(context)?;
        // A person who asked for a guess did not ask to see the last few secrets.
        if let Some(remaining) = &mut advice.remaining {
            remaining.candidates = None;
        }
        Ok(advice.into())
    }

    pub(super) fn why(&mut self, about: Option<&str>, context: &Context) -> Result<Report> {
        if let Some((secret, guess)) = about.and_then(|text| self.two_codes(text)) {
            return Ok(Score::new(&*self.game, &secret, &guess)?.into());
        } else if about.is_none() && self.is_over() {
            return Ok(self.explain_replies(context)?.into());
        }
        self.count_hint()?;
        let (game, hurried) = (&*self.game, context.hurried());
        let (clues, guess) = match (about, self.pending()) {
            (Some(text), _) => {
                (self.clues(), game.read_guess(text).map_err(Failure::refused(text))?)
            }
            (None, Some(pending)) => (self.state.clues(self.state.turn()), pending.clone()),
            (None, None) if self.boards[self.focus()].is_puzzle() => {
                return self.explain_last(context);
            }
            (None, None) => {
                let best = next_guess(game, self.clues(), Method::Minimax, Among::All, &hurried)?;
                (self.clues(), best.guess)
            }
        };
        let split = self.split(clues, &guess, &context.watcher())?;
        // Beside a guess that may be the secret stands the best of all; beside one that cannot, the best that may.
        let among = if split.possible { Among::All } else { Among::Candidates };
        let rival = next_guess(game, clues, Method::Minimax, among, &hurried)?;
        let other = self.split(clues, &rival.guess, &context.watcher())?;
        let other = (!split.possible || other.largest < split.largest).then_some(other);
        Ok(Comparison { split, other, proven: rival.exact, feedback: None }.into())
    }

    /// What the last guess has told. It names no other guess, since that could be the secret.
    fn explain_last(&self, context: &Context) -> Result<Report> {
        let Some((last, earlier)) = self.clues().split_last() else {
            return Ok(Notice::in_round(notice::NothingToExplain));
        };
        let split = self.split(earlier, &last.guess, &context.watcher())?;
        let feedback = Some(self.game.reply_text(last.reply));
        Ok(Comparison { split, other: None, proven: true, feedback }.into())
    }

    fn two_codes(&self, text: &str) -> Option<(Code, Code)> {
        let read = |(at, _)| {
            self.game.read_secret(&text[..at]).ok().zip(self.game.read_guess(&text[at..]).ok())
        };
        text.match_indices(char::is_whitespace).take(100).find_map(read)
    }

    /// Each reply of a finished round, peg by peg.
    fn explain_replies(&self, context: &Context) -> hunsu_engine::Result<Scores> {
        let (game, clues) = (&*self.game, self.clues());
        let secret = match self.boards[self.focus()].secret() {
            Some(secret) => Some(secret.clone()),
            None => candidates(game, clues, &context.watcher())?.into_iter().next(),
        };
        let secret = secret.ok_or(Error::Contradiction)?;
        let scores = clues.iter().map(|clue| Score::new(game, &secret, &clue.guess));
        Ok(Scores { scores: scores.collect::<hunsu_engine::Result<_>>()? })
    }

    pub(super) fn rate_guesses(&mut self, context: &Context) -> Result<RatedGuesses> {
        self.count_hint()?;
        let (game, clues) = (&*self.game, self.clues());
        let best = next_guess(game, clues, Method::Minimax, Among::All, &context.hurried())?.guess;
        let watcher = context.watcher();
        let mut moves = vec![self.split(clues, &best, &watcher)?];
        let left = candidates(game, clues, &watcher)?;
        for guess in left.iter().filter(|&code| *code != best).take(RATED_GUESSES) {
            let Some(split) = within_limits(self.split(clues, guess, &watcher))? else { break };
            moves.push(split);
        }
        moves.sort_by(|one, other| {
            one.largest.cmp(&other.largest).then(one.expected.total_cmp(&other.expected))
        });
        Ok(RatedGuesses { secrets: left.len() as u64, moves })
    }

    pub(super) fn review(&self, context: &Context) -> Result<GuessReview> {
        // The best guesses of a round in play would give its secret away.
        if !self.is_over() && self.boards[self.focus()].keeper != Keeping::Person {
            return Err(mistake::NotOverYet.into());
        }
        let (game, clues, mut guesses) = (&*self.game, self.clues(), Vec::new());
        // The last guesses are the quickest to weigh, so they go first and the first get what time is left.
        let patient = context.patient();
        for (at, row) in ClueRow::all(game, clues).into_iter().enumerate().rev() {
            let choice = next_guess(game, &clues[..at], Method::Entropy, Among::All, &patient)?;
            let watcher = context.watcher();
            let made = self.split(&clues[..at], &clues[at].guess, &watcher)?;
            let best = self.split(&clues[..at], &choice.guess, &watcher)?;
            let part = made.split.iter().find(|(feedback, _)| *feedback == row.feedback);
            let (before, after) = (made.secrets(), part.ok_or(Error::Contradiction)?.1);
            let is_beaten = best.bits > made.bits + SAME_BITS || (before == 1 && !made.possible);
            guesses.push(ReviewedGuess {
                row: ClueRow { remaining: Some(after), ..row },
                gained: (before as f64 / after as f64).log2(),
                expected: made.bits,
                best: if is_beaten { best.guess } else { made.guess },
                best_expected: best.bits.max(made.bits),
                proven: choice.exact,
            });
        }
        guesses.reverse();
        Ok(GuessReview { guesses })
    }
}
