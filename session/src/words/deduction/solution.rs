//! Whole strategies.

use std::cmp::Reverse;

use super::{clue_table, prominent};
use crate::catalogue::deduction as text;
use crate::catalogue::{Count, general};
use crate::report::deduction::*;
use crate::request::MethodName;
use crate::words::layout::{indented, lines};
use crate::words::{Say, Words};

/// The most rows of a split that are shown to a person: a screen.
const SHOWN_REPLIES: usize = 30;

impl Say for Totals {
    fn say(&self, words: &Words) -> String {
        let (Some(total), Some(worst), Some(average)) = (self.total, self.worst, self.average)
        else {
            return String::new();
        };
        let average = format!("{average:.3}");
        let mut summary = vec![text::Totals { guesses: Count(total), average, worst }.into()];
        if self.unsolved > 0 {
            summary.push(text::Unsolved { secrets: Count(self.unsolved) }.into());
        }
        let titles = [general::GuessesTitle.into(), general::SecretsTitle.into()];
        lines([
            words.bars(titles, (1..).zip(self.histogram.iter().copied())),
            words.sentences(summary),
        ])
    }
}

impl Say for DeductionSolution {
    fn say(&self, words: &Words) -> String {
        let (fixed, mut parts) = (self.fixed_first, vec![self.remaining.sentence(words)]);
        let Some(best) = &self.best else {
            let guesses = Count(self.max_guesses.unwrap_or_default());
            let verdict = if self.proven {
                words.say(text::NoStrategy { fixed, guesses })
            } else {
                words.say(text::NoStrategyYet { guesses })
            };
            parts.push(words.paragraph(&verdict));
            return lines(parts);
        };
        parts.push(words.say(text::Opening { fixed, guess: prominent(best) }));

        let mut split = self.split.clone();
        let hidden = split.len().saturating_sub(SHOWN_REPLIES);
        if hidden > 0 {
            split.sort_by_key(|&(_, count)| Reverse(count));
        }
        let mut rows =
            vec![words.heading([text::FeedbackTitle.into(), general::SecretsTitle.into()])];
        for (reply, count) in split.into_iter().take(SHOWN_REPLIES) {
            rows.push(vec![reply, Count(count).to_string()]);
        }
        parts.push(words.table("<>", rows));
        if hidden > 0 {
            parts.push(indented(&words.say(text::SmallerParts { count: hidden })));
        }

        let worst = self.method == MethodName::OptimalWorst.word();
        let standing = match self.lower_bound {
            _ if self.proven => words.say(text::Proven { fixed, worst }),
            Some(bound) => words.say(text::NotProven { fixed, worst, bound: Count(bound) }),
            None => words.say(text::OneStep { method: self.method }),
        };
        parts.extend([
            words.say(text::PlayedAgainst),
            self.totals.say(words),
            words.paragraph(&standing),
        ]);
        lines(parts)
    }
}

impl Say for Verified {
    fn say(&self, words: &Words) -> String {
        let Some(TreeFault { flaw, secret, path }) = &self.fault else {
            let lead =
                words.say(text::TreeIsSound { secrets: Count(self.secrets.unwrap_or_default()) });
            return lines(
                [lead].into_iter().chain(self.totals.iter().map(|totals| totals.say(words))),
            );
        };
        let flaw = match flaw {
            TreeFlaw::MissingReply => words.say(text::MissingReply),
            TreeFlaw::NotAllowed(guess) => words.say(text::NotAllowed { guess }),
            TreeFlaw::Inconsistent(guess) => words.say(text::Inconsistent { guess }),
            TreeFlaw::TooManyGuesses => words.say(text::TooManyGuesses),
        };
        lines([words.say(text::TreeFails { secret }), clue_table(path, words), indented(&flaw)])
    }
}
