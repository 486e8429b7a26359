//! What a loaded game offers beyond the engine's traits: reading what people type, and describing itself.

use std::sync::Arc;

use hunsu_engine::deduction::{Clue, Code, Deduction, Reply};
use hunsu_engine::open::Open;
use hunsu_engine::{Result, Watcher};
use unicode_normalization::UnicodeNormalization;

use crate::code::feedback::LENGTH_LIMIT;
use crate::code::{CodeOutline, CodeRefusal};
use crate::custom::Custom;
use crate::document::nearest;
use crate::heaps;

/// A game of either family, with its kind's own types.
#[derive(Clone)]
pub enum Rules {
    Deduction(Arc<dyn DeductionRules>),
    Heaps(Arc<heaps::Heaps>),
    Custom(Arc<Custom>),
    Plugin(Arc<crate::plugin::OpenGame>),
}

/// Work that is written once for every game. [`Rules::visit`] is the one place that knows the kinds.
pub trait Visitor {
    type Output;

    fn open<G: OpenRules>(self, game: Arc<G>) -> Self::Output;

    fn deduction(self, game: Arc<dyn DeductionRules>) -> Self::Output;
}

impl Rules {
    pub fn visit<V: Visitor>(&self, visitor: V) -> V::Output {
        match self {
            Rules::Deduction(game) => visitor.deduction(game.clone()),
            Rules::Heaps(game) => visitor.open(game.clone()),
            Rules::Custom(game) => visitor.open(game.clone()),
            Rules::Plugin(game) => visitor.open(game.clone()),
        }
    }
}

/// The facts from which a view says the rules in sentences.
#[derive(Clone, Debug)]
pub enum Outline {
    Heaps(Box<heaps::Outline>),
    Code(CodeOutline),
    /// Rules that only their author can put into words: the parameters and their values.
    Authored {
        parameters: Vec<(String, String)>,
    },
}

/// The facts from which a view explains a position, where a theory does better than a line of play.
#[derive(Clone, Debug)]
pub enum Lesson {
    Heaps(Box<heaps::lesson::Lesson>),
}

/// Why typed text is not a move, a reply or a position.
#[derive(Clone, Debug)]
pub enum Refusal {
    Heaps(Box<heaps::Misplay>),
    /// It is none of the legal moves, of which these are the first few.
    NotAMove {
        nearest: Option<String>,
        examples: Vec<String>,
    },
    Code(CodeRefusal),
    /// A guess stands where a guess and its reply are needed.
    NoReply,
    /// It is none of the codes or replies that a plugin lists, of which these are the first few.
    NotListed {
        list: crate::plugin::List,
        nearest: Option<String>,
        examples: Vec<String>,
    },
    /// It fits each of these moves.
    Ambiguous(Vec<String>),
    /// It is not a position; this is how one is written, if the game can read any.
    NotAPosition {
        example: Option<String>,
    },
    /// The rules failed while the text was checked.
    Failed(hunsu_engine::Error),
}

impl From<hunsu_engine::Error> for Refusal {
    fn from(error: hunsu_engine::Error) -> Self {
        Refusal::Failed(error)
    }
}

/// Typed text in lower case, with full-width letters and digits made plain.
pub fn plain(text: &str) -> String {
    text.trim().nfkc().flat_map(char::to_lowercase).collect()
}

/// Which of `texts` differs from what was typed at most in letter case and spacing.
pub(crate) fn find_text(texts: &[String], text: &str) -> Result<usize, Refusal> {
    let spaced =
        |text: &str| plain(text).replace(',', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let forms: [&dyn Fn(&str) -> String; 3] =
        [&|text| text.trim().into(), &spaced, &|text| spaced(text).replace(' ', "")];
    for form in forms {
        let typed = form(text);
        match (0..texts.len()).filter(|&at| form(&texts[at]) == typed).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Ok(only),
            ref several => {
                return Err(Refusal::Ambiguous(
                    several.iter().map(|&at| texts[at].clone()).collect(),
                ));
            }
        }
    }
    let nearest = nearest(text, texts.iter().map(String::as_str)).map(String::from);
    Err(Refusal::NotAMove { nearest, examples: texts.iter().take(9).cloned().collect() })
}

pub trait OpenRules: Open {
    fn outline(&self) -> Outline;

    /// The legal move that `text` names. By default, it is the one whose text differs at most in
    /// letter case and spacing.
    fn read_move(&self, position: &Self::Position, text: &str) -> Result<Self::Move, Refusal> {
        let mut moves = Vec::new();
        self.moves(position, &mut moves)?;
        let texts: Vec<String> =
            moves.iter().map(|legal| self.move_text(position, legal)).collect();
        Ok(moves.swap_remove(find_text(&texts, text)?))
    }

    /// A position on one line, which [`OpenRules::read_position`] reads back if the game reads any.
    fn position_text(&self, position: &Self::Position) -> String;

    fn read_position(&self, _text: &str) -> Result<Self::Position, Refusal> {
        Err(Refusal::NotAPosition { example: None })
    }

    /// Fails if a rule for drawing this position or writing this move does, which the text itself only shows.
    fn try_texts(&self, _position: &Self::Position, _chosen: Option<&Self::Move>) -> Result<()> {
        Ok(())
    }

    fn lesson(&self, _position: &Self::Position, _watcher: &Watcher) -> Result<Option<Lesson>> {
        Ok(None)
    }
}

pub trait DeductionRules: Deduction {
    fn outline(&self) -> Outline;

    /// A guess that the rules allow, whatever the clues so far.
    fn read_guess(&self, text: &str) -> Result<Code, Refusal>;

    /// A code that the keeper may hold.
    fn read_secret(&self, text: &str) -> Result<Code, Refusal>;

    /// A reply as the game writes them. One that no guess could ever get is refused.
    fn read_reply(&self, text: &str) -> Result<Reply, Refusal>;

    /// A guess followed by its reply, such as `123 1S 2B`.
    fn read_clue(&self, text: &str) -> Result<Clue, Refusal> {
        let text = text.trim();
        let is_gap = |letter: char| letter.is_whitespace() || [':', '=', '→'].contains(&letter);
        // A refusal of the reply says more than one of the guess, and that more than one of the whole.
        let mut refusals = [None, None];
        for (at, _) in text.match_indices(is_gap).take(2 * LENGTH_LIMIT) {
            match (
                self.read_guess(&text[..at]),
                self.read_reply(text[at..].trim_start_matches(is_gap)),
            ) {
                (Ok(guess), Ok(reply)) => return Ok(Clue { guess, reply }),
                (Ok(_), Err(refusal)) => _ = refusals[0].get_or_insert(refusal),
                (Err(refusal), Ok(_)) => _ = refusals[1].get_or_insert(refusal),
                (Err(_), Err(_)) => {}
            }
        }
        let refusal = refusals.into_iter().flatten().next();
        Err(refusal.unwrap_or_else(|| self.read_guess(text).err().unwrap_or(Refusal::NoReply)))
    }
}
