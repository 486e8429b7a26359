//! The course of a round.

use itertools::Itertools;

use super::{clue_table, prominent};
use crate::catalogue::deduction as text;
use crate::catalogue::style::{coloured, faint, good};
use crate::catalogue::{Count, List, Message};
use crate::report::Who;
use crate::report::deduction::*;
use crate::words::general::result;
use crate::words::layout::{indented, lines};
use crate::words::{Say, Words};

impl Say for Conflict {
    fn say(&self, words: &Words) -> String {
        lines([
            words.say(text::Conflict { count: self.conflict.len() }),
            clue_table(&self.conflict, words),
        ])
    }
}

impl Say for Event {
    fn say(&self, words: &Words) -> String {
        match self {
            Event::Answered { by: None, row } => row.cells(words).join("  "),
            Event::Answered { by: Some(by), row } => {
                format!("{:<4}  {}", words.say(by.label()), row.cells(words).join("  "))
            }
            Event::Conflict(conflict) => {
                lines([conflict.say(words), words.paragraph(&words.say(text::ConflictHelp))])
            }
            Event::Unproven => words.say(text::UnprovenGuess),
            Event::TookBack => words.say(text::TakenBack),
        }
    }
}

impl Say for Awaited {
    fn say(&self, words: &Words) -> String {
        match self {
            Awaited::Guess { by: Some(by), by_program: true, .. } => words.say(text::Waits { by }),
            Awaited::Guess { by, left, to_draw, .. } => {
                let turn = by.map(|by| words.say(text::GuessesNext { by }));
                let left =
                    left.map(|left| faint(words.say(text::GuessesLeft { guesses: Count(left) })));
                let limit = if *to_draw { Some(words.say(text::ToDraw)) } else { left };
                [turn, limit].into_iter().flatten().join(" ")
            }
            Awaited::Reply { by, guess, remaining, example } => {
                let mut asked = words.say(text::AsksFeedback { by, guess: prominent(guess) });
                if let Some(example) = example {
                    asked = format!("{asked} {}", faint(words.say(text::FeedbackLike { example })));
                }
                match remaining {
                    Some(left) if left.candidates.is_some() || example.is_some() => {
                        lines([left.sentence(words), asked])
                    }
                    _ => asked,
                }
            }
        }
    }
}

impl Say for BoardEnd {
    fn say(&self, words: &Words) -> String {
        let (by, guesses) = (self.by, Count(self.guesses));
        match (self.found, &self.secret) {
            (true, _) if by == Who::You => good(words.say(text::Found { by, guesses })),
            (true, _) => words.say(text::Found { by, guesses }),
            (false, None) => words.say(text::NotFound { by, guesses }),
            (false, Some(secret)) => words.sentences([
                text::NotFound { by, guesses }.into(),
                text::SecretWas { secret: prominent(secret) }.into(),
            ]),
        }
    }
}

impl Say for DeductionScene {
    fn say(&self, words: &Words) -> String {
        let mut parts = Vec::new();
        if let Some(mode) = self.introduction {
            parts.push(words.paragraph(&words.say(text::Introduction { mode })));
        }
        parts.extend(self.events.iter().map(|event| event.say(words)));
        if let Some(advice) = &self.advice {
            parts.push(advice.sentences(words));
        }
        if let Some(awaited) = &self.awaited {
            parts.push(awaited.say(words));
        }
        let Some(finish) = &self.finish else { return indented(&lines(parts)) };
        parts.extend(finish.boards.iter().map(|board| board.say(words)));
        if finish.boards.len() > 1 {
            parts.push(words.say(result(finish.winner)));
        }
        indented(&format!("{} {}", lines(parts), words.say(text::AfterTheEnd)))
    }
}

impl MemoSheet {
    fn table(&self, words: &Words) -> String {
        let marked = |present| {
            let rows = self.memo.iter().filter(|row| row.present == Some(present));
            rows.map(|row| coloured(&row.symbol)).join(" ")
        };
        let barred = |row: &MemoRow| {
            let places =
                List::or(row.not_at.iter().map(|place| Message::from(text::Place { place })));
            words.say(text::Barred { symbol: coloured(&row.symbol), places })
        };
        let places = self.memo.iter().filter(|row| !row.not_at.is_empty()).map(barred).join("; ");
        let rows = [
            vec![words.say(text::PresentTitle), marked(true)],
            vec![words.say(text::AbsentTitle), marked(false)],
            vec![words.say(text::PlacesTitle), places],
        ];
        words.table("<", rows.into_iter().filter(|row| !row[1].is_empty()))
    }
}

impl Say for MemoSheet {
    fn say(&self, words: &Words) -> String {
        if self.memo.is_empty() { indented(&words.say(text::EmptyMemo)) } else { self.table(words) }
    }
}

impl Say for ClueHistory {
    fn say(&self, words: &Words) -> String {
        let mut parts = Vec::new();
        for BoardHistory { by, clues } in &self.boards {
            if self.boards.len() > 1 {
                parts.push(indented(&words.say(text::GuessesBy { seat: by.label() })));
            }
            if clues.is_empty() {
                parts.push(indented(&words.say(text::NoGuesses)));
            }
            parts.push(clue_table(clues, words));
        }
        parts.push(self.memo.table(words));
        lines(parts)
    }
}

impl Say for Audit {
    fn say(&self, words: &Words) -> String {
        let mut parts = Vec::new();
        for WrongAnswer { given: ClueRow { number, guess, feedback, .. }, right: score } in
            &self.wrong
        {
            let (guess, right) = (coloured(guess), &score.feedback);
            parts.push(words.say(text::WrongAnswer { number, guess, right, given: feedback }));
            parts.push(score.peg_by_peg(words));
            parts.push(words.say(text::TypeCorrect { number, right }));
        }
        if parts.is_empty() {
            parts.push(words.say(text::AllRight));
        }
        indented(&lines(parts))
    }
}
