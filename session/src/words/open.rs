//! Reports about open games.

use std::cmp::Reverse;

use hunsu_engine::Value;
use hunsu_engine::open::{Basis, Coverage};
use hunsu_rulesets::Manner;

use super::general::result;
use super::layout::{indented, lines};
use super::{Say, Words, heaps};
use crate::catalogue::open as text;
use crate::catalogue::style::{bold, faint};
use crate::catalogue::{Count, List, Message};
use crate::report::Who;
use crate::report::open::*;

/// The most winning moves that are spelled out for a person: a few lines.
const SHOWN_MOVES: usize = 40;

/// A message about a worth, if that is known.
macro_rules! about_worth {
    ($message:ident, $worth:expr) => {
        $worth.value.map(|value| {
            let Worth { remoteness, score, .. } = $worth;
            let ([own, other], moves) = (score.unwrap_or_default(), Count(remoteness.unwrap_or(0)));
            Message::from(text::$message { value, moves, scored: score.is_some(), own, other })
        })
    };
}

impl OpenSolution {
    fn winning_text(&self, winning: &[String], words: &Words) -> String {
        let moves = List::plain(winning.iter().take(SHOWN_MOVES).map(bold));
        let uncounted = self.coverage == Coverage::First;
        let moves = match winning.len().saturating_sub(SHOWN_MOVES) {
            0 => words.say(text::WinningMoves { count: winning.len(), moves }),
            more => words.say(text::ManyWinningMoves { moves, more: Count(more), uncounted }),
        };
        match self.coverage {
            Coverage::Proved => words.say(text::ProvedWinningMoves { moves }),
            _ => moves,
        }
    }
}

impl Say for OpenSolution {
    fn say(&self, words: &Words) -> String {
        let mut rows = Vec::new();
        let mut row = |title: Message, text: String| rows.push(vec![words.say(title), text]);
        let verdict = match self.best {
            Some(_) => about_worth!(Verdict, self.worth),
            None => about_worth!(FinalVerdict, self.worth),
        };
        row(text::ValueTitle.into(), words.sentences(verdict));

        let count = self.winning_moves.as_ref().map_or(0, Vec::len);
        if let Some(winning) = &self.winning_moves {
            row(text::WinningTitle { count }.into(), self.winning_text(winning, words));
        }
        if let Some(best) = self.best.clone().filter(|_| count != 1) {
            row(text::BestTitle.into(), best);
        }
        if let Some(grundy) = self.grundy {
            row(text::GrundyTitle.into(), grundy.to_string());
        }
        let basis = match self.grounds {
            Basis::Period { preperiod, period } => {
                words.say(text::PeriodBasis { period: Count(period), preperiod: Count(preperiod) })
            }
            _ => words.say(text::Basis { basis: self.basis }),
        };
        row(text::BasisTitle.into(), basis);
        if let Some((all, census)) = self.positions.zip(self.census) {
            let [all, won, lost, drawn] = [all, census.win, census.loss, census.draw].map(Count);
            row(text::CensusTitle.into(), words.say(text::Census { all, won, lost, drawn }));
        }
        lines([indented(&self.picture), words.table("<", rows)])
    }
}

impl Say for Moved {
    fn say(&self, words: &Words) -> String {
        let Moved { by, text, .. } = self;
        let mut sentences = vec![match self.manner {
            Manner::Taking => text::Takes { by, text }.into(),
            Manner::Saying => text::Says { by, text }.into(),
            Manner::Playing => text::Plays { by, text }.into(),
        }];
        if self.unproven {
            sentences.push(text::UnprovenMove.into());
        }
        lines([
            self.picture.as_deref().unwrap_or_default().trim_end().into(),
            words.sentences(sentences),
        ])
    }
}

impl Say for OpenScene {
    fn say(&self, words: &Words) -> String {
        let mut parts = Vec::new();
        if self.taken_back > 0 {
            parts.push(words.say(text::TookBack { count: self.taken_back }));
        }
        parts.extend(self.moves.iter().map(|moved| moved.say(words)));
        parts.push(self.picture.trim_end().into());
        if self.cue == Cue::Written {
            parts.push(faint(format!("position {}", self.position)));
        }
        if let Some(finish) = &self.finish {
            let mut sentences = vec![result(finish.winner)];
            if let Some([(one, own), (other, theirs)]) = finish.score {
                sentences.push(
                    text::Score { one: one.label(), own, other: other.label(), theirs }.into(),
                );
            }
            sentences.push(text::AfterTheEnd.into());
            parts.push(words.sentences(sentences));
        }
        match (self.to_move, self.cue) {
            (Some(seat), Cue::ComputerWaits) => parts.push(words.say(text::Waits { seat })),
            (Some(seat), Cue::Again) => parts.push(words.say(text::MovesAgain { seat })),
            (Some(Who::You), Cue::Opening) => parts.push(words.say(text::YourMove)),
            (Some(Who::You) | None, _) => {}
            (Some(seat), _) => parts.push(words.say(text::MovesNext { seat })),
        }
        indented(&lines(parts))
    }
}

impl Moved {
    fn cells(&self, words: &Words) -> Vec<String> {
        vec![format!("{}.", self.number), words.say(self.by.label()), self.text.clone()]
    }
}

impl Say for MoveList {
    fn say(&self, words: &Words) -> String {
        if self.moves.is_empty() {
            return indented(&words.say(text::NoMoves));
        }
        words.table("><", self.moves.iter().map(|moved| moved.cells(words)))
    }
}

impl Say for RatedMoves {
    fn say(&self, words: &Words) -> String {
        // Moves of equal worth share a line, from the best to the worst.
        let mut moves: Vec<&RatedMove> = self.moves.iter().collect();
        moves.sort_by_key(|RatedMove { worth, .. }| {
            let margin = worth.score.map(|[own, other]| i128::from(own) - i128::from(other));
            let length = i128::from(worth.remoteness.unwrap_or(0));
            (
                Reverse((worth.value, margin)),
                if worth.value == Some(Value::Win) { length } else { -length },
            )
        });
        let mut parts = Vec::new();
        for group in moves.chunk_by(|one, other| one.worth == other.worth) {
            let title = about_worth!(Worth, group[0].worth).unwrap_or(text::UnprovenWorth.into());
            let texts = group.iter().map(|rated| format!("{},", rated.text));
            let folded = words.folded([words.say(title)].into_iter().chain(texts), " ");
            parts.push(folded.trim_end_matches(',').replace('\n', "\n  "));
        }
        match self.total {
            Some(total) if total == moves.len() => {}
            Some(total) => {
                parts.push(words.say(text::SomeMoves { shown: moves.len(), total: Count(total) }))
            }
            None => parts.push(words.say(text::CountlessMoves)),
        }
        indented(&lines(parts))
    }
}

impl Say for Hint {
    fn say(&self, words: &Words) -> String {
        let (best, outlook) = (&self.best, about_worth!(Outlook, self.worth));
        let sentences = match self.worth.value {
            _ if !self.proven => [Some(text::UnprovenHint { best }.into()), None],
            Some(Value::Loss) => [outlook, Some(text::LosingHint { best }.into())],
            _ => [Some(text::Hint { best }.into()), outlook],
        };
        indented(&words.sentences(sentences.into_iter().flatten()))
    }
}

impl Say for Explanation {
    fn say(&self, words: &Words) -> String {
        let lead =
            self.after.as_ref().map(|text| text::AfterMove { text, again: self.again }.into());
        let body = match &self.grounds {
            Grounds::Lesson { lesson } => heaps::lesson(lesson, words),
            Grounds::Line(line) => line.say(words),
        };
        indented(&lines([words.sentences(lead), body]))
    }
}

impl Say for BestLine {
    fn say(&self, words: &Words) -> String {
        let mut lead = Vec::from_iter(about_worth!(Outlook, self.worth));
        if !self.line.is_empty() {
            lead.push(text::BestLine.into());
        }
        let turns = self
            .line
            .iter()
            .zip(&self.by_mover)
            .map(|(text, own)| words.say(text::LineMove { own, text }));
        let close = match (self.ends, self.repeats) {
            (true, _) => words.say(text::LineEnds),
            (_, true) => words.say(text::LineRepeats),
            _ => words.say(text::LineGoesOn),
        };
        let lead = words.paragraph(&words.sentences(lead));
        lines([lead, indented(&words.folded(turns, "  ")), close, self.picture.clone()])
    }
}

impl Say for Review {
    fn say(&self, words: &Words) -> String {
        if self.moves.is_empty() {
            return indented(&words.say(text::NoMoves));
        }
        let titles = [
            text::ByTitle.into(),
            text::MoveTitle.into(),
            text::BeforeTitle.into(),
            text::AfterTitle.into(),
        ];
        let mut rows = vec![[vec![String::new()], words.heading(titles)].concat()];
        let all_solved = self.moves.iter().all(|reviewed| reviewed.before.is_some());
        let mut verdict =
            if all_solved { words.say(text::NoSlip) } else { words.say(text::NoSlipSeen) };
        for ReviewedMove { moved, before, after, better } in &self.moves {
            let mut row = moved.cells(words);
            row.extend(
                [before, after].map(|value| {
                    value.map_or("?".into(), |value| words.say(text::Value { value }))
                }),
            );
            if let (Some(value), Some(better)) = (before, better) {
                row.push(words.say(text::Slip { better, value }));
                // The last slip is the one that was never made good.
                verdict = words.say(text::Slipped {
                    value,
                    seat: moved.by.label(),
                    number: moved.number,
                });
            }
            rows.push(row);
        }
        lines([words.table("><", rows), indented(&verdict)])
    }
}

impl Say for PileTable {
    fn say(&self, words: &Words) -> String {
        heaps::table(self, words)
    }
}
