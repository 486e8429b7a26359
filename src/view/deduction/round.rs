//! The course of a round.

use crate::report::Who;
use crate::report::deduction::*;
use crate::view::Say;
use crate::view::layout::{counted, indented, lines, listed, ordinal, paragraph, table};
use crate::view::style::{bold, faint, good};

impl Say for Mode {
    fn say(&self) -> String {
        paragraph(match self {
            Mode::Unseated => {
                "Nobody is seated: type guesses with their feedback, or `solve`, or `play`."
            }
            Mode::Assist => "Type each guess that you make, and the feedback that it gets.",
            Mode::YouGuess => {
                "I have a secret. Type a guess, or `hint`, `memo`, `giveup` or `help`."
            }
            Mode::Adversary => {
                "I have not settled on a secret, and will put that off as long as I honestly can. Type a guess."
            }
            Mode::TwoPeople => {
                "Player 2 keeps the secret and player 1 guesses. I give the feedback."
            }
            Mode::ComputerGuesses => "Think of a secret, and keep it to yourself.",
            Mode::Watching => "",
            Mode::Duel { person_answers: true } => {
                "A duel: think of a secret, and keep it to yourself. We take turns, and fewer guesses win."
            }
            Mode::Duel { person_answers: false } => {
                "A duel: each side has a secret. They take turns, and fewer guesses win."
            }
        })
    }
}

impl Say for Conflict {
    fn say(&self) -> String {
        let lead = if self.conflict.len() == 1 {
            "No secret gives this feedback:"
        } else {
            "No secret fits. At least one of these answers is wrong:"
        };
        lines([lead.into(), table("><", self.conflict.iter().map(ClueRow::cells))])
    }
}

impl Say for Event {
    fn say(&self) -> String {
        match self {
            Event::Answered { by, row } => by
                .map(|by| format!("{:<4}", by.label()))
                .into_iter()
                .chain(row.cells())
                .collect::<Vec<_>>()
                .join("  "),
            Event::Conflict(conflict) => {
                let advice = "Tell me the secret with `secret CODE` and I will show which. Fix it with `correct N FEEDBACK`, or `undo`.";
                lines([conflict.say(), paragraph(advice)])
            }
            Event::Unproven => faint(
                "The game is too large to weigh every guess in time, so mine is not proven best.",
            ),
            Event::TookBack => "Taken back.".into(),
        }
    }
}

impl Say for Awaited {
    fn say(&self) -> String {
        match self {
            Awaited::Guess { by: Some(by), by_program: true, .. } => {
                format!("{} next; type `continue`.", by.does("guess"))
            }
            Awaited::Guess { by, left, to_draw, .. } => {
                let turn = by.map(|by| {
                    if by == Who::You {
                        "Your guess.".into()
                    } else {
                        format!("{} next.", by.does("guess"))
                    }
                });
                let last = to_draw.then(|| "Find it now to draw.".into());
                let left = left
                    .filter(|_| !to_draw)
                    .map(|left| faint(format!("{} left.", counted(left, "guess"))));
                [turn, last, left].into_iter().flatten().collect::<Vec<String>>().join(" ")
            }
            Awaited::Reply { by, guess, remaining, example } => {
                let like = example
                    .as_ref()
                    .map(|example| faint(format!(" (like {example})")))
                    .unwrap_or_default();
                let asked = match remaining {
                    None if *by == Who::You => format!("What did {} get?{like}", bold(guess)),
                    _ => format!("{} {}. Your feedback?{like}", by.does("guess"), bold(guess)),
                };
                lines([
                    remaining
                        .as_ref()
                        .filter(|left| left.candidates.is_some() || example.is_some())
                        .map(Remaining::sentence)
                        .unwrap_or_default(),
                    asked,
                ])
            }
        }
    }
}

impl Say for Finish {
    fn say(&self) -> String {
        let end = |board: &BoardEnd| {
            let count = counted(board.guesses as u64, "guess");
            let secret = board
                .secret
                .as_ref()
                .map(|secret| format!(" The secret was {}.", bold(secret)))
                .unwrap_or_default();
            match (board.found, board.by) {
                (true, Who::You) => good(format!("You found it in {count}!")),
                (true, by) => format!("{} found it in {count}.", by.subject()),
                (false, by) => format!("{} did not find it in {count}.{secret}", by.subject()),
            }
        };
        let result =
            (self.boards.len() > 1).then(|| self.winner.map_or(bold("It is a draw."), Who::wins));
        let last = lines(self.boards.iter().map(end).chain(result));
        format!("{last} {}", faint("(`review`, `why` or `restart`)"))
    }
}

impl Say for Round {
    fn say(&self) -> String {
        let mut parts = Vec::from_iter(self.introduction.as_ref().map(Say::say));
        parts.extend(self.events.iter().map(Say::say));
        parts.extend(self.advice.as_ref().map(Advice::sentences));
        parts.extend(self.awaited.as_ref().map(Say::say));
        parts.extend(self.finish.as_ref().map(Say::say));
        indented(&lines(parts))
    }
}

impl MemoSheet {
    fn sheet(&self) -> String {
        let marked = |present| {
            self.memo
                .iter()
                .filter(|row| row.present == Some(present))
                .map(|row| row.symbol.as_str())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let barred = |row: &MemoRow| {
            format!(
                "{} not {}",
                row.symbol,
                listed(row.not_at.iter().map(|&place| ordinal(place)), "or")
            )
        };
        let places = self
            .memo
            .iter()
            .filter(|row| !row.not_at.is_empty())
            .map(barred)
            .collect::<Vec<_>>()
            .join("; ");
        let rows = [("○ present", marked(true)), ("× absent", marked(false)), ("  places", places)];
        table(
            "<",
            rows.into_iter()
                .filter(|(_, text)| !text.is_empty())
                .map(|(title, text)| vec![title.into(), text]),
        )
    }
}

impl Say for MemoSheet {
    fn say(&self) -> String {
        if self.memo.is_empty() {
            "  The memo is empty. Try `memo 4 absent`, `memo 7 present` or `memo 7 not 1`.".into()
        } else {
            self.sheet()
        }
    }
}

impl Say for HistoryTable {
    fn say(&self) -> String {
        let board = |board: &BoardHistory| {
            let title = if self.boards.len() > 1 {
                format!("  Guesses by {}:", board.by.label())
            } else {
                String::new()
            };
            lines([
                title,
                if board.clues.is_empty() {
                    "  No guesses yet.".into()
                } else {
                    table("><<>", board.clues.iter().map(ClueRow::cells))
                },
            ])
        };
        lines(self.boards.iter().map(board).chain([self.memo.sheet()]))
    }
}

impl Say for Audit {
    fn say(&self) -> String {
        let wrong = |WrongAnswer { given, right }: &WrongAnswer| {
            let ClueRow { number, guess, feedback, .. } = given;
            let lead = format!(
                "Answer {number} was wrong: {guess} gets {}, not {feedback}.",
                bold(&right.feedback)
            );
            lines([
                lead,
                right.peg_by_peg(),
                format!("Type `correct {number} {}` to go on.", right.feedback),
            ])
        };
        indented(&if self.wrong.is_empty() {
            "Every answer is right for that secret.".into()
        } else {
            lines(self.wrong.iter().map(wrong))
        })
    }
}
