//! What can be done within a round, and how it is typed.

use hunsu_rulesets::plain;
use nom::branch::alt;
use nom::character::complete::usize as number;
use nom::combinator::{all_consuming, opt, rest, value};
use nom::multi::many_till;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::text::{gap, keyword, unquoted, word};

/// What can be done within a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    /// Makes a move or a guess, or gives feedback.
    Move(String),
    /// Lists the moves with their values.
    Moves,
    /// Suggests a move. With a secret, it gives one deduction first.
    Hint,
    /// Suggests a move or a guess outright.
    FullHint,
    /// Explains the position, or the one after a move.
    Why(Option<String>),
    /// Takes back the person's last move.
    Undo,
    /// Makes it again.
    Redo,
    /// Shows the moves so far.
    History,
    /// Begins another round with the same players.
    Restart,
    /// Shows where the game turned.
    Review,
    /// Shows the position.
    Board,
    /// Sets up a position.
    Position(String),
    /// Ends the round.
    GiveUp,
    /// Counts the possible secrets, or turns the column of such counts on or off.
    Remaining(Option<bool>),
    /// Lists the possible secrets.
    Candidates,
    /// Shows the guesser's notes, after any change.
    Memo(Option<Memo>),
    /// Tells the secret that the person keeps.
    Secret(String),
    /// Replaces the reply to the guess with this number.
    Correct(usize, String),
    /// Restores the secrets of a saved round.
    Sealed(String),
}

/// A change to the guesser's notes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Memo {
    /// The symbols as typed; none means all.
    pub symbols: Vec<String>,
    /// What to note of each.
    pub note: Note,
}

/// What a guesser notes of a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// Whether it is in the secret.
    Present(bool),
    /// It is ruled out of this place, counted from 1.
    NotAt(usize),
    /// Nothing any more.
    Clear,
}

fn note(input: &str) -> IResult<&str, Note> {
    let place = alt((
        number,
        value(1, keyword("first")),
        value(2, keyword("second")),
        value(3, keyword("third")),
        value(4, keyword("fourth")),
        value(5, keyword("fifth")),
    ));
    let absent = alt((keyword("absent"), keyword("out"), keyword("x"), keyword("×")));
    let present = alt((keyword("present"), keyword("in"), keyword("o"), keyword("○")));
    let not = (keyword("not"), opt(alt((keyword("at"), keyword("in")))));
    all_consuming(alt((
        value(Note::Present(false), absent),
        value(Note::Present(true), present),
        value(Note::Clear, keyword("clear")),
        preceded(not, place).map(Note::NotAt),
    )))
    .parse(input)
}

fn memo(text: &str) -> Option<Memo> {
    let text = text.replace(',', " ");
    let (_, (symbols, note)) = many_till(word, note).parse(text.trim()).ok()?;
    (!symbols.is_empty() || note == Note::Clear).then_some(Memo { symbols, note })
}

impl Act {
    /// The act that a line's [verb](super::text::verb) and the rest of it make, if they make one.
    pub fn parse(verb: &str, text: &str) -> Option<Act> {
        let given = || unquoted(text).to_string();
        Some(match (verb, plain(text).as_str()) {
            ("moves", "") => Act::Moves,
            ("hint", "") => Act::Hint,
            ("hint", "full") => Act::FullHint,
            ("why", "") => Act::Why(None),
            ("undo", "") => Act::Undo,
            ("redo", "") => Act::Redo,
            ("history", "") => Act::History,
            ("restart" | "new", "") | ("new", "game") => Act::Restart,
            ("review", "") => Act::Review,
            ("board" | "position", "") => Act::Board,
            ("giveup" | "give-up" | "resign", "") | ("give", "up") => Act::GiveUp,
            ("remaining", "") => Act::Remaining(None),
            ("remaining", "on") => Act::Remaining(Some(true)),
            ("remaining", "off") => Act::Remaining(Some(false)),
            ("candidates", "") => Act::Candidates,
            ("memo", "") => Act::Memo(None),
            (_, "") => return None,
            ("move" | "guess" | "answer", _) => Act::Move(given()),
            ("why", _) => Act::Why(Some(given())),
            ("position", _) => Act::Position(given()),
            ("memo", _) => Act::Memo(Some(memo(text)?)),
            ("secret", _) => Act::Secret(given()),
            ("sealed", _) => Act::Sealed(given()),
            ("correct", _) => {
                let (_, (number, reply)) = (terminated(number, gap), rest).parse(text).ok()?;
                Act::Correct(number, unquoted(reply).into())
            }
            _ => return None,
        })
    }
}
