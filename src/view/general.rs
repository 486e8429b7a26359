//! Sentences that belong to neither family of game.

use hunsu_engine::{Progress, Unit};
use hunsu_rulesets::{Lesson, Outline};
use hunsu_session::words::Words;
use hunsu_session::words::rules::code_rules;

use super::layout::{
    bars, beside, counted, folded, indented, lines, listed, number, paragraph, width,
};
use super::style::{bad, bold, faint, good};
use super::{Say, heaps};
use crate::report::*;
use crate::session::Question;

impl Who {
    pub(super) fn subject(self) -> &'static str {
        match self {
            Who::You => "You",
            Who::Computer => "I",
            Who::First => "Player 1",
            Who::Second => "Player 2",
        }
    }

    /// The subject with a verb in the present.
    pub(super) fn does(self, verb: &str) -> String {
        let ending = if matches!(self, Who::You | Who::Computer) {
            ""
        } else if verb.ends_with('s') {
            "es"
        } else {
            "s"
        };
        format!("{} {verb}{ending}", self.subject())
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Who::You => "you",
            Who::Computer => "me",
            Who::First => "player 1",
            Who::Second => "player 2",
        }
    }

    pub(super) fn wins(self) -> String {
        match self {
            Who::You => good("You win!"),
            winner => bold(format!("{}.", winner.does("win"))),
        }
    }
}

impl Say for Question {
    fn say(&self) -> String {
        match self {
            Question::GiveUp => "Give up? (y/n) ".into(),
            Question::Secret(keeper) => {
                format!("{}, type your secret (it stays hidden): ", keeper.subject())
            }
        }
    }
}

impl Say for Notice {
    fn say(&self) -> String {
        match self {
            Notice::Paused => "  Paused: type the moves of both sides, then `continue`.".into(),
            Notice::PlayOn => "  Play on.".into(),
            Notice::TooLargeToExplain => "  This position is too large to solve in time. `hint` gives the best move that I can find,\n  and `solve` takes as long as it needs.".into(),
            Notice::RulesChanged => format!("{} the rules have changed since this was saved. Its moves and guesses are replayed under the new ones.", bad("warning:")),
            Notice::Wrote(path) => format!("Wrote {}.", path.display()),
            Notice::SavedSession(path, native) => {
                format!("  Saved. `resume {}{}` goes on from here.", path_word(path), if *native { " --trust" } else { "" })
            }
            Notice::SavedRules(path) => {
                format!("  Saved the rules. `play {}` plays them.", path_word(path))
            }
            Notice::Created(path) => {
                format!("Wrote {0}. Edit it, then `check {0}` and `play {0}`.", path_word(path))
            }
        }
    }
}

fn path_word(path: &std::path::Path) -> String {
    crate::prompt::quote(&path.display().to_string())
}

impl Say for RulesReport {
    fn say(&self) -> String {
        paragraph(&match &self.outline {
            Outline::Code(outline) => code_rules(outline, self.full, &Words::default()),
            Outline::Heaps(outline) => heaps::rules(outline),
            Outline::Authored { parameters } => {
                let about = self
                    .about
                    .clone()
                    .unwrap_or_else(|| format!("{}, a game whose file has no `about`.", self.name));
                let settings = listed(
                    parameters.iter().map(|(name, value)| format!("{name} is {value}")),
                    "and",
                );
                let here = if parameters.is_empty() {
                    String::new()
                } else {
                    format!(" Here {settings}.")
                };
                format!(
                    "{about}{here}{}",
                    if self.full {
                        "\n`moves` lists the moves as you would type them."
                    } else {
                        ""
                    }
                )
            }
        })
    }
}

impl Say for Lesson {
    fn say(&self) -> String {
        heaps::lesson(self)
    }
}

impl<T: Say> Say for Explanation<T> {
    fn say(&self) -> String {
        let lead = self.after.as_ref().map(|after| {
            format!("After {}, this is what I would tell your opponent:", bold(after))
        });
        indented(&lines([lead.unwrap_or_default(), self.body.say()]))
    }
}

pub(super) fn unit(unit: Unit) -> &'static str {
    match unit {
        Unit::Positions => "positions",
        Unit::Moves => "moves",
        Unit::Piles => "piles",
        Unit::Secrets => "secrets",
        Unit::Guesses => "guesses",
        Unit::Replies => "replies",
        Unit::Games => "games",
    }
}

impl Say for Progress {
    fn say(&self) -> String {
        let state = match *self {
            Progress::Count { unit: counted, done, total: None } => {
                format!("{} {}", number(done), unit(counted))
            }
            Progress::Count { unit: counted, done, total: Some(total) } => {
                format!("{} of {} {}", number(done), number(total), unit(counted))
            }
            Progress::Bounds { lower, upper } => {
                format!("at least {}, at most {}", number(lower), number(upper))
            }
        };
        format!("{state} (Ctrl-C stops)")
    }
}

impl Say for GameList {
    fn say(&self) -> String {
        let widest = self.games.iter().map(|game| width(&game.name)).max().unwrap_or(0);
        let row = |game: &GameRow| {
            let about = match &game.error {
                Some(error) => format!(
                    "{} {}",
                    bad("cannot be loaded:"),
                    error.lines().next().unwrap_or_default()
                ),
                None => game.about.as_deref().unwrap_or_default().into(),
            };
            let place =
                game.path.as_ref().map(|path| faint(format!(" ({path})"))).unwrap_or_default();
            let (padding, kind) = (widest - width(&game.name), game.kind.unwrap_or_default());
            beside(&format!("{}{:padding$}  {kind:6}  ", bold(&game.name), ""), &(about + &place))
        };
        lines(self.games.iter().map(row))
    }
}

impl Say for Checked {
    fn say(&self) -> String {
        let Some(CheckFault { flaw, moves, position }) = &self.fault else {
            let longest = if self.longest > 0 {
                format!(", the longest of {}", counted(self.longest, "move"))
            } else {
                String::new()
            };
            let unfinished = if self.unfinished > 0 {
                format!(" {} had not ended by then.", self.unfinished)
            } else {
                String::new()
            };
            return format!(
                "{}: {}. No fault in {}{longest}.{unfinished}",
                self.game,
                good("ok"),
                counted(self.games, "random game")
            );
        };
        let flaw_names_it = matches!(flaw, Flaw::Failed(_));
        let flaw = match flaw {
            Flaw::DeadEnd => {
                "There is no move, yet the game has not ended. Add an end condition or a pass."
                    .into()
            }
            Flaw::OverAtStart => {
                "The game is over before the first move. Look at the start and the end conditions."
                    .into()
            }
            Flaw::SharedText(text) => format!(
                "Two different moves are both written `{text}`. Put what tells them apart into their text."
            ),
            Flaw::Unreadable(text) => {
                format!(
                    "`{text}` is not read back as what it was written for. At the prompt, `#` starts a comment."
                )
            }
            Flaw::WrongWin(guess) => format!(
                "The reply to `{guess}` says that it wins when it does not, or the reverse."
            ),
            Flaw::Failed(error) => error.clone(),
        };
        let path = if moves.is_empty() {
            String::new()
        } else {
            format!("After: {}", folded(moves, ", "))
        };
        let details = lines([
            flaw,
            path,
            if position.is_empty() || flaw_names_it {
                String::new()
            } else {
                format!("At: {position}")
            },
        ]);
        format!(
            "{}: {} in random game {}.\n{}",
            self.game,
            bad("fault"),
            self.games,
            indented(&details)
        )
    }
}

impl Say for Records {
    fn say(&self) -> String {
        let summary = |record: &RecordSummary| {
            let mut facts = vec![counted(record.games, "game")];
            facts.extend(
                (record.found < record.games)
                    .then(|| format!("{} lost", record.games - record.found)),
            );
            facts.extend(
                (record.with_hints > 0).then(|| format!("{} with hints", record.with_hints)),
            );
            facts.extend(
                record
                    .best
                    .zip(record.average)
                    .map(|(best, average)| format!("best {best}, average {average:.2}")),
            );
            let chart = if record.found > 0 {
                bars(["guesses", "games"], record.distribution.clone())
            } else {
                String::new()
            };
            lines([format!("{}: {}.", bold(&record.game), facts.join(", ")), chart])
        };
        let none = self.records.is_empty().then(|| {
            "No records yet. Each round in which you guess the computer's secret is kept.".into()
        });
        let damaged = (self.unreadable > 0).then(|| {
            format!("{} of the records file could not be read.", counted(self.unreadable, "line"))
        });
        lines(self.records.iter().map(summary).chain(none).chain(damaged))
    }
}

impl Say for Expected {
    fn say(&self) -> String {
        let place = self
            .place
            .as_ref()
            .map(|place| format!("{}:{}: ", place.file, place.line))
            .unwrap_or_default();
        let Expected { field, expected, .. } = self;
        match &self.actual {
            _ if self.passed => format!("{place}{}", good("As expected.")),
            Some(actual) => {
                let actual: String = actual.to_string().chars().take(400).collect();
                format!("{place}{} expected {field} {expected}, but it is {actual}", bad("FAILED:"))
            }
            None if field == "error" => {
                format!("{place}{} expected an error, and there was none", bad("FAILED:"))
            }
            None => format!(
                "{place}{} the result has no field {field}; it has {}",
                bad("FAILED:"),
                self.fields.join(", ")
            ),
        }
    }
}

impl Say for ScriptFault {
    fn say(&self) -> String {
        self.error.clone()
    }
}

impl Say for ScriptSummary {
    fn say(&self) -> String {
        let stopped = if self.stopped > 0 {
            format!(", {} stopped by an error", self.stopped)
        } else {
            String::new()
        };
        let text = format!(
            "{}: {} passed, {} failed{stopped}.",
            counted(self.scripts, "script"),
            counted(self.passed, "expectation"),
            self.failed
        );
        if self.failed + self.stopped == 0 { good(text) } else { bad(text) }
    }
}
