//! Reports that belong to neither family of games.

use hunsu_rulesets::Outline;

use super::layout::{indented, lines, width};
use super::{Say, Words, heaps, rules};
use crate::catalogue::general as text;
use crate::catalogue::style::{bold, faint, strip};
use crate::catalogue::{Count, List, Message, notice};
use crate::report::*;

impl Who {
    /// What a table calls the seat.
    pub(super) fn label(self) -> Message {
        text::Seat { seat: self }.into()
    }
}

/// The sentence that ends a round.
pub(super) fn result(winner: Option<Who>) -> Message {
    winner.map_or(text::Drawn.into(), |winner| text::Winner { winner }.into())
}

impl Say for Notice {
    fn say(&self, words: &Words) -> String {
        let text = words.say(self.message.clone());
        match self.role {
            Role::Warning => words.say(notice::Warning { text }),
            _ if self.in_round => indented(&words.paragraph(&text)),
            _ => text,
        }
    }
}

impl Words {
    /// The rules on one line.
    pub(super) fn rules(&self, report: &RulesReport) -> String {
        strip(&self.rules_text(report)).replace('\n', " ")
    }

    fn rules_text(&self, report: &RulesReport) -> String {
        let full = report.detail == Detail::Full;
        let parameters =
            match (&report.outline, report.about.as_ref().filter(|_| report.about_holds)) {
                (Outline::Code(outline), _) => return rules::code_rules(outline, full, self),
                (Outline::Heaps(outline), Some(about)) if report.in_words().is_some() => {
                    return format!("{} {about}", heaps::setup(outline, self));
                }
                (Outline::Heaps(outline), Some(about)) if report.detail != Detail::Brief => {
                    return format!("{about}\n{}", heaps::rules(outline, self));
                }
                (Outline::Heaps(outline), _) => return heaps::rules(outline, self),
                (Outline::Authored { parameters }, _) => parameters,
            };
        let mut text =
            report.about.clone().unwrap_or_else(|| self.say(text::NoAbout { name: &report.name }));
        if !parameters.is_empty() {
            let setting = |(name, value): &(_, _)| Message::from(text::Setting { name, value });
            let settings = List::and(parameters.iter().map(setting));
            text = format!("{text} {}", self.say(text::Settings { settings }));
        }
        if full { lines([text, self.say(text::HowToMove)]) } else { text }
    }
}

impl Say for RulesReport {
    fn say(&self, words: &Words) -> String {
        words.paragraph(&words.rules_text(self))
    }
}

impl Say for GameList {
    fn say(&self, words: &Words) -> String {
        let widest = self.games.iter().map(|game| width(&game.name)).max().unwrap_or(0);
        let row = |game: &GameRow| {
            let mut about = match game.error.as_ref().map(|error| words.reason(error)) {
                Some(error) => {
                    words.say(text::CannotLoad { reason: error.lines().next().unwrap_or_default() })
                }
                None => game.about.clone().unwrap_or_default(),
            };
            if let Some(path) = &game.path {
                about += &faint(format!(" ({path})"));
            }
            let (padding, kind) = (widest - width(&game.name), game.kind.unwrap_or_default());
            words.beside(&format!("{}{:padding$}  {kind:6}  ", bold(&game.name), ""), &about)
        };
        lines(self.games.iter().map(row))
    }
}

impl Say for Checked {
    fn say(&self, words: &Words) -> String {
        let Checked { game, games, longest, unfinished, .. } = self;
        let Some(CheckFault { defect, moves, position }) = &self.fault else {
            let mut sentences =
                vec![text::CheckPassed { game, games: Count(games), longest }.into()];
            if *unfinished > 0 {
                sentences.push(text::CheckUnfinished { count: unfinished }.into());
            }
            return words.sentences(sentences);
        };
        let mut details = vec![match defect {
            Defect::DeadEnd => words.say(text::DeadEnd),
            Defect::OverAtStart => words.say(text::OverAtStart),
            Defect::SharedText(text) => words.say(text::SharedText { text }),
            Defect::Unreadable(text) => words.say(text::Unreadable { text }),
            Defect::WrongWin(guess) => words.say(text::WrongWin { guess }),
            Defect::FalseClaim(claim) => words.paragraph(&words.say(text::FalseClaim { claim })),
            Defect::Failed(failure) => words.reason(failure),
        }];
        if !moves.is_empty() {
            details.push(words.say(text::CheckPath { moves: words.folded(moves, ", ") }));
        }
        // A rule that fails names its position itself.
        if !position.is_empty() && !matches!(defect, Defect::Failed(_)) {
            details.push(words.say(text::CheckPosition { position }));
        }
        let heading = match defect {
            Defect::FalseClaim(_) => words.say(text::ClaimFailed { game }),
            _ => words.say(text::CheckFailed { game, number: games }),
        };
        lines([heading, indented(&lines(details))])
    }
}

impl Say for Records {
    fn say(&self, words: &Words) -> String {
        let mut parts = Vec::new();
        for RecordSummary { game, games, found, with_hints, best, average, distribution } in
            &self.records
        {
            let (best, average) = (best.unwrap_or(0), format!("{:.2}", average.unwrap_or(0.0)));
            let (games, lost) = (Count(games), games - found);
            parts.push(words.say(text::Record { game, games, lost, with_hints, best, average }));
            if *found > 0 {
                parts.push(words.bars(
                    [text::GuessesTitle.into(), text::GamesTitle.into()],
                    distribution.clone(),
                ));
            }
        }
        if parts.is_empty() {
            parts.push(words.say(text::NoRecords));
        }
        if self.unreadable > 0 {
            parts.push(words.say(text::DamagedRecords { count: Count(self.unreadable) }));
        }
        lines(parts)
    }
}
