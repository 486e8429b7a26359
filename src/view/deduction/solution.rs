//! Whole strategies.

use crate::player::MethodName;
use crate::report::deduction::*;
use crate::view::Say;
use crate::view::layout::{bars, counted, heading, indented, lines, number, paragraph, table};
use crate::view::style::{bad, bold, good};

/// The most rows of a split that are shown to a person.
const SHOWN_REPLIES: usize = 30;

impl Say for Totals {
    fn say(&self) -> String {
        let (Some(total), Some(worst), Some(average)) = (self.total, self.worst, self.average)
        else {
            return String::new();
        };
        let late = if self.unsolved > 0 {
            format!(" {} not found within the limit.", counted(self.unsolved, "secret"))
        } else {
            String::new()
        };
        let summary = format!(
            "{} in all: {} on average, and {} at worst.{late}",
            counted(total, "guess"),
            bold(format!("{average:.3}")),
            bold(worst)
        );
        lines([bars(["guesses", "secrets"], (1..).zip(self.histogram.iter().copied())), summary])
    }
}

impl DeductionSolution {
    fn standing(&self) -> String {
        let measure = if self.method == MethodName::OptimalWorst { "worst case" } else { "total" };
        let scope = if self.fixed_first { " that starts with this guess" } else { "" };
        match self.lower_bound {
            _ if self.proven => {
                format!("{} no strategy{scope} has a lower {measure}.", good("Proven:"))
            }
            Some(bound) => format!(
                "{} this is the best found. No strategy{scope} has a {measure} below {}.",
                bad("Not proven:"),
                number(bound)
            ),
            None => format!(
                "The method {} looks at most one step ahead; --method optimal may do better.",
                self.method.word()
            ),
        }
    }
}

impl Say for DeductionSolution {
    fn say(&self) -> String {
        let Some(best) = &self.best else {
            let within = counted(self.max_guesses.unwrap_or_default(), "guess");
            let verdict = match self.proven {
                true => format!(
                    "No strategy{} finds every secret within {within}. That is proven.",
                    if self.fixed_first { " with that next guess" } else { "" }
                ),
                false => format!(
                    "No strategy within {within} has been found yet. It is not proven that there is none."
                ),
            };
            return lines([self.remaining.sentence(), paragraph(&verdict)]);
        };
        let mut split: Vec<&(String, u64)> = self.split.iter().collect();
        if split.len() > SHOWN_REPLIES {
            split.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        }
        let rows = split
            .iter()
            .take(SHOWN_REPLIES)
            .map(|(reply, count)| vec![reply.clone(), number(*count)]);
        let more = split
            .get(SHOWN_REPLIES..)
            .filter(|more| !more.is_empty())
            .map(|more| format!("  and {} smaller parts", more.len()));
        lines([
            self.remaining.sentence(),
            format!(
                "{} {}, which parts them so:",
                if self.fixed_first { "Next guess:" } else { "Best guess:" },
                bold(best)
            ),
            table("<>", std::iter::once(heading(["feedback", "secrets"])).chain(rows)),
            more.unwrap_or_default(),
            "Played against every secret:".into(),
            self.totals.say(),
            paragraph(&self.standing()),
        ])
    }
}

impl Say for Verified {
    fn say(&self) -> String {
        let Some(TreeFault { flaw, secret, path }) = &self.fault else {
            let lead = format!(
                "{} It finds all {}.",
                good("The tree is sound."),
                counted(self.secrets.unwrap_or_default(), "secret")
            );
            return lines([lead, self.totals.as_ref().map(Say::say).unwrap_or_default()]);
        };
        let flaw = match flaw {
            TreeFlaw::MissingReply => "The tree has no guess for that last feedback.".into(),
            TreeFlaw::NotAllowed(guess) => format!("The next guess, {guess}, is not allowed."),
            TreeFlaw::Inconsistent(guess) => {
                format!("The next guess, {guess}, cannot be the secret, as the rules want.")
            }
            TreeFlaw::TooManyGuesses => "That uses up the guesses.".into(),
        };
        lines([
            format!("{} when the secret is {secret}:", bad("The tree fails")),
            table("><", path.iter().map(ClueRow::cells)),
            indented(&flaw),
        ])
    }
}
