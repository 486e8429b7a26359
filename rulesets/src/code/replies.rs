//! Feedback as text.

use hunsu_engine::deduction::Reply;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::usize as count;
use nom::combinator::all_consuming;
use nom::multi::many1;
use nom::{IResult, Parser};

use super::feedback::{
    Feedback, HIGHER, LOWER, Mark, counts_reply, marks_reply, reply_counts, reply_marks,
};
use super::{CodeRefusal, Notation, Replies};
use crate::text::plain;

impl Notation {
    /// The words for exact and for misplaced pegs. `B` means one or the other, so no notation reads another's.
    fn words(self) -> [&'static [&'static str]; 2] {
        match self {
            Notation::StrikesBalls => {
                [&["s", "strike", "strikes", "스트라이크", "스"], &["b", "ball", "balls", "볼"]]
            }
            Notation::BullsCows => [&["b", "bull", "bulls"], &["c", "cow", "cows"]],
            Notation::BlackWhite => [&["b", "black", "blacks"], &["w", "white", "whites"]],
            Notation::Ab => [&["a"], &["b"]],
        }
    }

    fn text(self, exact: usize, misplaced: usize) -> String {
        match (self, exact, misplaced) {
            (Notation::StrikesBalls, 0, 0) => "OUT".into(),
            (Notation::StrikesBalls, _, 0) => format!("{exact}S"),
            (Notation::StrikesBalls, 0, _) => format!("{misplaced}B"),
            (Notation::StrikesBalls, ..) => format!("{exact}S {misplaced}B"),
            (Notation::BullsCows, ..) => format!("{exact}B {misplaced}C"),
            (Notation::BlackWhite, ..) => format!("{exact}B {misplaced}W"),
            (Notation::Ab, ..) => format!("{exact}A{misplaced}B"),
        }
    }

    fn read(self, text: &str) -> Option<(usize, usize)> {
        if ["out", "아웃", "none", "nothing", "0"].contains(&text) {
            return Some((0, 0));
        }
        let gap = |input| -> IResult<&str, &str> {
            take_while(|letter: char| letter.is_whitespace() || ",/".contains(letter))(input)
        };
        if let Ok((_, (exact, _, misplaced))) = all_consuming((count, gap, count)).parse(text) {
            return Some((exact, misplaced));
        }
        let (_, parts) = all_consuming(many1((count, gap, take_while1(char::is_alphabetic), gap)))
            .parse(text)
            .ok()?;
        let mut counts = [None, None];
        for (number, _, word, _) in parts {
            let which = self.words().iter().position(|words| words.contains(&word))?;
            if counts[which].replace(number).is_some() {
                return None;
            }
        }
        Some((counts[0].unwrap_or(0), counts[1].unwrap_or(0)))
    }
}

impl Replies {
    /// How a reply is written.
    pub fn text(self, reply: Reply) -> String {
        let found = reply == Reply::FOUND;
        match self.feedback {
            Feedback::Counts | Feedback::PerSlot => {
                let (exact, misplaced) = if found { (self.length, 0) } else { reply_counts(reply) };
                self.notation.text(exact, misplaced)
            }
            Feedback::Positions if found => "G".repeat(self.length),
            Feedback::Positions => reply_marks(reply, self.length)
                .iter()
                .map(|&mark| ['-', 'Y', 'G'][mark as usize])
                .collect(),
            _ if found => "CORRECT".into(),
            Feedback::Exact | Feedback::Shared => reply.0.to_string(),
            Feedback::HigherLower => (if reply == HIGHER { "UP" } else { "DOWN" }).into(),
        }
    }

    /// The reply that `text` names. One that no guess could ever get is refused.
    pub fn read(self, text: &str) -> Result<Reply, CodeRefusal> {
        let text = plain(text);
        let unreadable = CodeRefusal::NotAReply { replies: self };
        if ["correct", "found", "정답"].contains(&text.as_str()) {
            return Ok(Reply::FOUND);
        }
        match self.feedback {
            Feedback::Counts | Feedback::PerSlot => {
                let (exact, misplaced) = self.notation.read(&text).ok_or(unreadable)?;
                self.possible(exact, misplaced, counts_reply(exact, misplaced))
            }
            Feedback::Exact => {
                let exact = text.parse().map_err(|_| unreadable)?;
                self.possible(exact, 0, Reply(exact as u64))
            }
            Feedback::Shared => {
                let shared = text.parse().map_err(|_| unreadable)?;
                self.possible(0, shared, Reply(shared as u64))
            }
            Feedback::Positions => {
                let mark = |letter| match letter {
                    'g' | '🟩' => Some(Mark::Exact),
                    'y' | '🟨' => Some(Mark::Misplaced),
                    '-' | 'b' | 'x' | '.' | '_' | '⬛' | '⬜' => Some(Mark::Miss),
                    _ => None,
                };
                let letters =
                    text.chars().filter(|&letter| !letter.is_whitespace() && letter != '\u{fe0f}');
                let marks: Option<Vec<Mark>> = letters.map(mark).collect();
                let marks = marks.filter(|marks| marks.len() == self.length).ok_or(unreadable)?;
                let count = |wanted| marks.iter().filter(|&&mark| mark == wanted).count();
                self.possible(count(Mark::Exact), count(Mark::Misplaced), marks_reply(&marks))
            }
            Feedback::HigherLower => match text.as_str() {
                "up" | "u" | "higher" | "업" => Ok(HIGHER),
                "down" | "d" | "lower" | "다운" => Ok(LOWER),
                _ => Err(unreadable),
            },
        }
    }

    fn possible(self, exact: usize, misplaced: usize, reply: Reply) -> Result<Reply, CodeRefusal> {
        let each_peg_once = matches!(self.feedback, Feedback::Counts | Feedback::Positions);
        if exact.saturating_add(misplaced) > self.length {
            Err(CodeRefusal::TooManyPegs { length: self.length })
        } else if each_peg_once && exact + 1 == self.length && misplaced == 1 {
            Err(CodeRefusal::LastPegMisplaced { exact })
        } else {
            Ok(if exact == self.length { Reply::FOUND } else { reply })
        }
    }
}
