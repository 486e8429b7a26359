//! Hints, explanations and reviews.

use itertools::Itertools;

use super::prominent;
use crate::catalogue::deduction as text;
use crate::catalogue::style::{bold, coloured, faint};
use crate::catalogue::{Count, Message};
use crate::report::deduction::*;
use crate::words::layout::{indented, lines};
use crate::words::{Say, Words};

impl Say for Fact {
    fn say(&self, words: &Words) -> String {
        let fact = match self {
            Fact::At { symbol, place } => text::IsAt { symbol: coloured(symbol), place }.into(),
            Fact::Present { symbol } => text::IsPresent { symbol: coloured(symbol) }.into(),
            Fact::Absent { symbol } => text::IsAbsent { symbol: coloured(symbol) }.into(),
            Fact::NotAt { symbol, place } => {
                text::IsNotAt { symbol: coloured(symbol), place }.into()
            }
            Fact::Between { lowest, highest } => text::IsBetween { lowest, highest }.into(),
        };
        indented(&words.sentences([fact, text::HintAgain.into()]))
    }
}

impl Advice {
    pub(super) fn sentences(&self, words: &Words) -> String {
        let mut advice = vec![text::TryGuess { guess: prominent(&self.best) }.into()];
        if self.remaining.as_ref().is_some_and(|left| left.secrets == 1) {
            advice.push(text::NothingElseFits.into());
        } else if let Some(largest) = self.largest {
            advice.push(text::AtMostRemain { count: Count(largest) }.into());
        }
        if !self.proven {
            advice.push(text::UnprovenAdvice.into());
        }
        let remaining = self.remaining.as_ref().map(|left| left.sentence(words));
        lines([remaining.unwrap_or_default(), words.paragraph(&words.sentences(advice))])
    }
}

impl Say for Advice {
    fn say(&self, words: &Words) -> String {
        indented(&self.sentences(words))
    }
}

impl Split {
    fn part(&self, feedback: &str) -> Option<Count<u64>> {
        self.split.iter().find(|(own, _)| own == feedback).map(|&(_, count)| Count(count))
    }
}

impl Comparison {
    fn table(&self, words: &Words) -> String {
        let splits = [&self.split].into_iter().chain(&self.other).collect_vec();
        let row = |title: String, cell: &dyn Fn(&Split) -> String| {
            [title].into_iter().chain(splits.iter().map(|split| cell(split))).collect_vec()
        };
        let mut rows =
            vec![row(faint(words.say(text::FeedbackTitle)), &|split| prominent(&split.guess))];
        for reply in splits.iter().flat_map(|split| &split.split).map(|(reply, _)| reply).unique() {
            rows.push(row(reply.clone(), &|split| {
                split.part(reply).map_or("-".into(), |count| count.to_string())
            }));
        }
        rows.push(row(faint(words.say(text::WorstTitle)), &|split| bold(Count(split.largest))));
        rows.push(row(faint(words.say(text::AverageTitle)), &|split| {
            format!("{:.1}", split.expected)
        }));
        words.table("<>", rows)
    }

    fn rival(&self) -> Message {
        let Some(other) = self.other.as_ref().filter(|_| self.proven) else {
            return if self.proven {
                text::NoBetterGuess.into()
            } else {
                text::NotAllWeighed.into()
            };
        };
        let (guess, count) = (coloured(&other.guess), Count(other.largest));
        if self.split.possible {
            text::BetterGuess { guess, count }.into()
        } else {
            text::BestPossibleGuess { guess, count }.into()
        }
    }
}

impl Say for Comparison {
    fn say(&self, words: &Words) -> String {
        let Split { largest, possible, .. } = self.split;
        let (guess, secrets) = (&coloured(&self.split.guess), Count(self.split.secrets()));
        let (lead, verdict) = match &self.feedback {
            Some(feedback) => {
                let count = self.split.part(feedback).unwrap_or(Count(0));
                (
                    words.say(text::Parted { guess, secrets }),
                    words.say(text::GotPart { feedback, count }),
                )
            }
            None => {
                let leaves = text::GuessLeaves { guess, possible, count: Count(largest) };
                (
                    words.say(text::WouldPart { secrets }),
                    words.sentences([leaves.into(), self.rival()]),
                )
            }
        };
        indented(&lines([lead, self.table(words), words.paragraph(&verdict)]))
    }
}

impl Score {
    pub(super) fn peg_by_peg(&self, words: &Words) -> String {
        if let Some(higher) = self.secret_is_higher {
            return indented(&words.say(text::SecretOrder {
                higher,
                secret: &self.secret,
                guess: &self.guess,
            }));
        } else if self.pegs.is_empty() {
            return String::new();
        }
        let titles = [
            text::PlaceTitle.into(),
            text::SecretTitle.into(),
            text::GuessTitle.into(),
            text::EarnsTitle.into(),
        ];
        let mut rows = vec![words.heading(titles)];
        for (place, Peg { secret, guess, earns }) in (1..).zip(&self.pegs) {
            let reason = words.say(text::Earns { earns, symbol: guess });
            rows.push(vec![format!("{place}"), coloured(secret), coloured(guess), reason]);
        }
        words.table("><", rows)
    }
}

impl Say for Score {
    fn say(&self, words: &Words) -> String {
        lines([bold(&self.feedback), self.peg_by_peg(words)])
    }
}

impl Say for Scores {
    fn say(&self, words: &Words) -> String {
        let mut parts = Vec::new();
        for score in self.scores.iter().filter(|score| !score.found || self.scores.len() == 1) {
            parts.push(
                words.say(text::Got { guess: coloured(&score.guess), feedback: &score.feedback }),
            );
            parts.push(score.peg_by_peg(words));
        }
        indented(&lines(parts))
    }
}

impl Say for RatedGuesses {
    fn say(&self, words: &Words) -> String {
        let mut rows = vec![words.heading([
            text::GuessTitle.into(),
            text::LeftAtWorstTitle.into(),
            text::AverageTitle.into(),
            text::MayWinTitle.into(),
        ])];
        for Split { guess, largest, expected, possible, .. } in &self.moves {
            let may_win = words.say(text::MayWin { possible });
            rows.push(vec![
                coloured(guess),
                Count(largest).to_string(),
                format!("{expected:.1}"),
                may_win,
            ]);
        }
        let shown = self.moves.iter().filter(|split| split.possible).count();
        let note = words.say(text::Rated { shown, secrets: Count(self.secrets) });
        lines([words.table("<>><", rows), indented(&note)])
    }
}

impl Say for GuessReview {
    fn say(&self, words: &Words) -> String {
        if self.guesses.is_empty() {
            return indented(&words.say(text::NoGuesses));
        }
        let mut titles = words.heading([
            text::GuessTitle.into(),
            text::GotTitle.into(),
            text::GainedTitle.into(),
            text::ExpectedTitle.into(),
            text::BestExpectedTitle.into(),
        ]);
        // The numbers and the counts left need no title.
        titles.insert(0, String::new());
        titles.insert(3, String::new());
        let mut rows = vec![titles];
        for ReviewedGuess { row, gained, expected, best, best_expected, proven } in &self.guesses {
            let (own, best, bits) =
                (*best == row.guess, coloured(best), format!("{best_expected:.2}"));
            let best = words.say(text::BestExpected { own, bits, best, proven });
            rows.push(
                [row.cells(words), vec![format!("{gained:.2}"), format!("{expected:.2}"), best]]
                    .concat(),
            );
        }
        lines([words.table("><<>>><", rows), indented(&words.paragraph(&words.say(text::Bits)))])
    }
}
