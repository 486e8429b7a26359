//! Hints, explanations and reviews.

use hunsu_rulesets::code::feedback::{Feedback, Mark};

use crate::report::deduction::*;
use crate::view::Say;
use crate::view::layout::{counted, heading, indented, lines, number, ordinal, paragraph, table};
use crate::view::style::{bold, faint};

const NOT_PROVEN: &str =
    "It is not proven best: the game is too large to weigh every guess in time.";

impl Say for Deduction {
    fn say(&self) -> String {
        let fact = match self {
            Deduction::At(symbol, place) => format!("{symbol} must be {}.", ordinal(*place)),
            Deduction::Present(symbol) => format!("{symbol} must be in the secret."),
            Deduction::Absent(symbol) => format!("{symbol} cannot be in the secret."),
            Deduction::NotAt(symbol, place) => format!("{symbol} cannot be {}.", ordinal(*place)),
            Deduction::Between(lowest, highest) => {
                format!("The secret is from {lowest} to {highest}.")
            }
        };
        format!("  {fact} {}", faint("(`hint` again gives a guess)"))
    }
}

impl Advice {
    pub(super) fn sentences(&self) -> String {
        let outlook = match (self.largest, self.remaining.as_ref().map(|left| left.secrets)) {
            (_, Some(1)) => " Nothing else fits.".into(),
            (Some(largest), _) => {
                format!(" Whatever the feedback, at most {} will remain.", number(largest))
            }
            _ => String::new(),
        };
        let advice = format!(
            "Try {}.{outlook} {}",
            bold(&self.best),
            if self.proven { "" } else { NOT_PROVEN }
        );
        lines([
            self.remaining.as_ref().map(Remaining::sentence).unwrap_or_default(),
            paragraph(advice.trim_end()),
        ])
    }
}

impl Say for Advice {
    fn say(&self) -> String {
        indented(&self.sentences())
    }
}

impl Say for Comparison {
    fn say(&self) -> String {
        let splits: Vec<&Split> = std::iter::once(&self.split).chain(&self.other).collect();
        let mut replies: Vec<&String> = Vec::new();
        for (reply, _) in splits.iter().flat_map(|split| &split.split) {
            if !replies.contains(&reply) {
                replies.push(reply);
            }
        }
        let row = |title: String, cell: &dyn Fn(&Split) -> String| {
            std::iter::once(title).chain(splits.iter().map(|split| cell(split))).collect::<Vec<_>>()
        };
        let count = |split: &Split, reply: &String| {
            split
                .split
                .iter()
                .find(|(own, _)| own == reply)
                .map_or("-".into(), |&(_, count)| number(count))
        };
        let mut rows = vec![row(faint("feedback"), &|split| bold(&split.guess))];
        rows.extend(replies.iter().map(|&reply| row(reply.clone(), &|split| count(split, reply))));
        rows.push(row(faint("at worst"), &|split| bold(number(split.largest))));
        rows.push(row(faint("on average"), &|split| format!("{:.1}", split.expected)));

        let Split { guess, largest, possible, .. } = &self.split;
        let total: u64 = self.split.split.iter().map(|(_, count)| count).sum();
        let chance = if *possible { "may be the secret" } else { "cannot be the secret" };
        let rival = match &self.other {
            None => "No guess leaves fewer at worst.".into(),
            Some(other) if *possible => {
                format!("After {}, at most {} would.", other.guess, number(other.largest))
            }
            Some(other) => format!(
                "After {}, the best guess that could be the secret, at most {} would.",
                other.guess,
                number(other.largest)
            ),
        };
        let rival = if self.proven {
            rival
        } else {
            "Not every other guess could be weighed in time.".into()
        };
        let verdict = format!(
            "{guess} {chance}, and at most {} {} after it. {rival}",
            number(*largest),
            if *largest == 1 { "remains" } else { "remain" }
        );
        indented(&lines([
            format!("How the feedback would part the {}:", counted(total, "possible secret")),
            table("<>", rows),
            paragraph(&verdict),
        ]))
    }
}

impl Score {
    pub(super) fn peg_by_peg(&self) -> String {
        let Some((replies, pegs)) = &self.pegs else {
            let order =
                |word| format!("  The secret, {}, is {word} than {}.", self.secret, self.guess);
            return self
                .secret_is_higher
                .map(|higher| order(if higher { "higher" } else { "lower" }))
                .unwrap_or_default();
        };
        let row = |(place, peg): (usize, &Peg)| {
            let reason = match peg.mark {
                Mark::Exact => "exact".into(),
                _ if replies.feedback == Feedback::Exact => "not in its place".into(),
                Mark::Misplaced => format!("misplaced: the secret has {} elsewhere", peg.guess),
                Mark::Miss if peg.occurs => {
                    format!("nothing: every {} of the secret is already matched", peg.guess)
                }
                Mark::Miss => format!("nothing: the secret has no {}", peg.guess),
            };
            vec![place.to_string(), peg.secret.clone(), peg.guess.clone(), reason]
        };
        table(
            "><",
            std::iter::once(heading(["place", "secret", "guess", "earns"]))
                .chain((1..).zip(pegs).map(row)),
        )
    }
}

impl Say for Score {
    fn say(&self) -> String {
        lines([bold(&self.feedback), self.peg_by_peg()])
    }
}

impl Say for Scores {
    fn say(&self) -> String {
        let score = |score: &Score| {
            lines([format!("{} got {}:", score.guess, bold(&score.feedback)), score.peg_by_peg()])
        };
        indented(&lines(
            self.scores.iter().filter(|score| !score.found || self.scores.len() == 1).map(score),
        ))
    }
}

impl Say for RatedGuesses {
    fn say(&self) -> String {
        let row = |split: &Split| {
            vec![
                split.guess.clone(),
                number(split.largest),
                format!("{:.1}", split.expected),
                (if split.possible { "yes" } else { "no" }).into(),
            ]
        };
        let rows = std::iter::once(heading(["guess", "left at worst", "on average", "may win"]))
            .chain(self.moves.iter().map(row));
        let shown = self.moves.iter().filter(|split| split.possible).count();
        lines([
            table("<>><", rows),
            format!(
                "  That is the best guess, with {shown} of the {}. `why GUESS` rates any other.",
                counted(self.secrets, "possible secret")
            ),
        ])
    }
}

impl Say for GuessReview {
    fn say(&self) -> String {
        if self.guesses.is_empty() {
            return "  No guesses yet.".into();
        }
        let row = |reviewed: &ReviewedGuess| {
            let best = match reviewed.best == reviewed.row.guess {
                true => "this one".into(),
                false => format!("{:.2} with {}", reviewed.best_expected, reviewed.best),
            };
            let doubt = if reviewed.proven { "" } else { " (not proven)" };
            [
                reviewed.row.cells(),
                vec![
                    format!("{:.2}", reviewed.gained),
                    format!("{:.2}", reviewed.expected),
                    best + doubt,
                ],
            ]
            .concat()
        };
        let rows = std::iter::once(heading([
            "",
            "guess",
            "got",
            "",
            "gained",
            "expected",
            "best expected",
        ]))
        .chain(self.guesses.iter().map(row));
        let note = "Information is in bits: one bit halves the possible secrets. Gaining more than was expected is luck.";
        lines([table("><<>>><", rows), indented(&paragraph(note))])
    }
}
