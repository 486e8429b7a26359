//! What a game offers beyond the engine's traits: reading what people type, and describing itself.

use std::ops::ControlFlow;

use hunsu_engine::deduction::{Clue, Code, Deduction, Reply};
use hunsu_engine::open::Open;
use hunsu_engine::{Meter, Result, Watcher};

use crate::lesson::Lesson;
use crate::outline::{Manner, Outline};
use crate::refusal::Refusal;
use crate::text::{nearest, plain};

/// How many legal texts a refusal gives as examples: all the cells of a small board, on one line.
const EXAMPLES: usize = 9;
/// How many moves are always compared with what was typed, to suggest one and to find two that read
/// the same. Few positions have more, and each costs a measure of likeness.
const COMPARED_MOVES: usize = 1 << 12;
/// How many gaps in a clue are tried as the end of its guess. Each costs a reading of the whole,
/// and this allows two after every symbol of the longest code.
const GAPS_TRIED: usize = 64;

/// A game that hides nothing, as people play it.
pub trait OpenRules: Open {
    /// What the rules are.
    fn outline(&self) -> Outline;

    /// The legal move that `text` names. By default, it is the one whose text differs at most in
    /// letter case and spacing.
    fn read_move(&self, position: &Self::Position, text: &str) -> Result<Self::Move, Refusal> {
        let (mut moves, mut texts) = (Vec::new(), Vec::new());
        let (typed, mut found) = (squeezed(text), false);
        self.visit_moves(position, &mut Meter::new(&Watcher::default()), |legal, _| {
            let early = texts.len() < COMPARED_MOVES;
            if !early && (found || texts.len() == 2 * COMPARED_MOVES) {
                return Ok(ControlFlow::Break(()));
            }
            let written = self.move_text(position, &legal);
            if early || squeezes_to(&written, &typed) {
                found |= written.trim() == text.trim();
                moves.push(legal);
                texts.push(written);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(moves.swap_remove(find_text(&texts, text)?))
    }

    /// What making a move here amounts to.
    fn manner(&self, _position: &Self::Position) -> Manner {
        Manner::Playing
    }

    /// A position on one line, which [`OpenRules::read_position`] reads back if the game reads any.
    fn position_text(&self, position: &Self::Position) -> String;

    /// The position that `text` describes.
    fn read_position(&self, _text: &str) -> Result<Self::Position, Refusal> {
        Err(Refusal::NotAPosition { example: None })
    }

    /// Fails if a rule for drawing this position or writing this move does. The text itself only
    /// marks the spot.
    fn try_texts(&self, _position: &Self::Position, _chosen: Option<&Self::Move>) -> Result<()> {
        Ok(())
    }

    /// Why the position is won or lost, if a theory says.
    fn lesson(
        &self,
        _position: &Self::Position,
        _watcher: &Watcher,
    ) -> Result<Option<Box<Lesson>>> {
        Ok(None)
    }
}

/// A game with a secret, as people play it.
pub trait DeductionRules: Deduction {
    /// What the rules are.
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
        let (mut wrong_reply, mut wrong_guess) = (None, None);
        for (at, _) in text.match_indices(is_gap).take(GAPS_TRIED) {
            let (guess, reply) = text.split_at(at);
            match (self.read_guess(guess), self.read_reply(reply.trim_start_matches(is_gap))) {
                (Ok(guess), Ok(reply)) => return Ok(Clue { guess, reply }),
                (Ok(_), Err(refusal)) => wrong_reply = wrong_reply.or(Some(refusal)),
                (Err(refusal), Ok(_)) => wrong_guess = wrong_guess.or(Some(refusal)),
                (Err(_), Err(_)) => {}
            }
        }
        // A refusal of the reply says more than one of the guess, and that more than one of the whole.
        let refusal = wrong_reply.or(wrong_guess).or_else(|| self.read_guess(text).err());
        Err(refusal.unwrap_or(Refusal::NoReply))
    }
}

/// Text in lower case, without spaces and commas.
fn squeezed(text: &str) -> String {
    plain(text).replace(is_spacing, "")
}

fn is_spacing(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

/// Whether `squeezed(text) == wanted`. It is asked of millions, so plain text is not copied.
fn squeezes_to(text: &str, wanted: &str) -> bool {
    if !text.is_ascii() {
        return squeezed(text) == wanted;
    }
    let letters = text.bytes().filter(|&byte| !is_spacing(byte.into()));
    letters.map(|byte| byte.to_ascii_lowercase()).eq(wanted.bytes())
}

/// Which of `texts` differs from what was typed at most in letter case and spacing.
pub(crate) fn find_text(texts: &[String], text: &str) -> Result<usize, Refusal> {
    let spaced =
        |text: &str| plain(text).replace(',', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let forms: [&dyn Fn(&str) -> String; 3] = [&|text| text.trim().into(), &spaced, &squeezed];
    for form in forms {
        let typed = form(text);
        let fitting: Vec<usize> =
            (0..texts.len()).filter(|&at| form(&texts[at]) == typed).collect();
        match fitting[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                let several = fitting.iter().map(|&at| texts[at].clone());
                return Err(Refusal::Ambiguous(several.collect()));
            }
        }
    }
    let nearest = nearest(text, texts.iter().map(String::as_str)).map(String::from);
    Err(Refusal::NotAMove { nearest, examples: texts.iter().take(EXAMPLES).cloned().collect() })
}
