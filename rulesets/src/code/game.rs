//! A code game behind the engine's traits.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use hunsu_engine::deduction::{Code, Deduction, Reply, Space, Symbol};
use hunsu_engine::{Chance, Error, Result, Unit, Watcher};

use super::codes::Codes;
use super::condition::Condition;
use super::space::{self, Listing};
use super::{Alphabet, CodeOutline, CodeRefusal, Guesses, Replies, Secrets};
use crate::outline::Outline;
use crate::refusal::Refusal;
use crate::traits::DeductionRules;

/// The most secrets or guesses that are listed for solving. Larger games can still be played.
pub const LIST_LIMIT: u32 = 1 << 22;
/// How many codes are listed between looks at the watcher. Each look reads the clock.
const CHECK_EVERY: u32 = 1 << 12;

/// A game of `kind: code`.
pub struct CodeGame {
    pub(super) alphabet: Alphabet,
    pub(super) replies: Replies,
    /// The secrets before `condition` thins them.
    pub(super) secrets: Codes,
    pub(super) condition: Option<Condition>,
    pub(super) guesses: Codes,
    /// The words of `guess_words` that are not secrets, in order, whether or not `guessing` allows them.
    pub(super) guess_words: Vec<Code>,
    pub(super) guessing: Guesses,
    pub(super) max_guesses: Option<u32>,
    pub(super) space: OnceLock<Arc<dyn Space>>,
}

impl CodeGame {
    /// The rules on one line. Records are filed under it, so its form never changes.
    pub fn identity(&self) -> String {
        let symbols = match &self.alphabet {
            Alphabet::Numbers { low, high } => format!("{low}-{high}"),
            Alphabet::Names(names) => names.join(","),
        };
        let codes = |codes: &Codes| match codes {
            Codes::Rows(rows) => {
                format!("repeats:{},zero:{}", rows.repeats, rows.barred_first.is_none())
            }
            Codes::Words(words) => {
                let bytes: Vec<u8> = words
                    .iter()
                    .flat_map(|word| &word.0)
                    .flat_map(|symbol| symbol.to_le_bytes())
                    .collect();
                format!("words:{},{:08x}", words.len(), crc32fast::hash(&bytes))
            }
        };
        let guesses =
            if self.consistent_guesses() { "consistent".into() } else { codes(&self.guesses) };
        let Replies { feedback, length, .. } = self.replies;
        let mut text = format!(
            "code length={length} symbols={symbols} secrets={} guesses={guesses}",
            codes(&self.secrets)
        );
        text += &format!(" feedback={}", feedback.word());
        if let Some(most) = self.max_guesses {
            text += &format!(" max_guesses={most}");
        }
        if let Some(condition) = &self.condition {
            text += &format!(" where={}", condition.text);
        }
        text
    }

    fn is_secret(&self, code: &Code) -> Result<bool> {
        self.condition.as_ref().map_or(Ok(true), |condition| condition.holds(code))
    }

    /// The code that `text` names, if it is one of `codes`.
    fn read(&self, text: &str, codes: &Codes) -> Result<Code, CodeRefusal> {
        // A word is spelled out: the order of its letters is no part of the game.
        let code = if matches!(self.secrets, Codes::Rows(_)) && self.alphabet.is_numbered(text) {
            self.alphabet.read_numbered(text, self.replies.length)
        } else {
            self.alphabet.read_code(text, self.replies.length)
        };
        let code = match (code, codes) {
            (Err(CodeRefusal::UnknownSymbol { .. }), Codes::Words(_)) => {
                return Err(CodeRefusal::NotListed);
            }
            (code, _) => code?,
        };
        match codes.admit(&code, &self.alphabet) {
            Ok(()) => Ok(code),
            Err(_) if self.guess_words.binary_search(&code).is_ok() => {
                Err(CodeRefusal::NeverSecret { consistent: self.consistent_guesses() })
            }
            Err(refusal) => Err(refusal),
        }
    }
}

fn listable(codes: &Codes, unit: Unit) -> Result<u64> {
    match codes.count() {
        Some(count) if count <= LIST_LIMIT.into() => Ok(count as u64),
        size => Err(Error::TooLarge { unit, size, limit: LIST_LIMIT.into() }),
    }
}

fn list(
    codes: &Codes,
    keep: impl Fn(&Code) -> Result<bool>,
    watcher: &Watcher,
) -> Result<Vec<Code>> {
    let mut listed = Vec::new();
    let mut seen = 0u32;
    let mut visit = |code: &Code| {
        seen += 1;
        if seen.is_multiple_of(CHECK_EVERY) {
            watcher.check()?;
        }
        if keep(code)? {
            listed.push(code.clone());
        }
        Ok(())
    };
    let failure =
        codes.each(|code| visit(code).map_or_else(ControlFlow::Break, ControlFlow::Continue));
    failure.break_value().map_or(Ok(listed), Err)
}

impl Deduction for CodeGame {
    fn reply(&self, secret: &Code, guess: &Code) -> Result<Reply> {
        Ok(self.replies.feedback.reply(&secret.0, &guess.0))
    }

    fn random_secret(&self, chance: &mut Chance) -> Result<Code> {
        loop {
            let code = self.secrets.draw(chance);
            if self.is_secret(&code)? {
                return Ok(code);
            }
        }
    }

    fn max_guesses(&self) -> Option<u32> {
        self.max_guesses
    }

    fn consistent_guesses(&self) -> bool {
        self.guessing == Guesses::Consistent
    }

    fn code_text(&self, code: &Code) -> String {
        self.alphabet.code_text(code)
    }

    fn reply_text(&self, reply: Reply) -> String {
        self.replies.text(reply)
    }

    fn space(&self, watcher: &Watcher) -> Result<Arc<dyn Space>> {
        if let Some(space) = self.space.get() {
            return Ok(space.clone());
        }
        let Replies { feedback, length, .. } = self.replies;
        let codes =
            listable(&self.secrets, Unit::Secrets)? + listable(&self.guesses, Unit::Guesses)?;
        watcher.fits(codes * (size_of::<Code>() + size_of::<Symbol>() * length) as u64)?;
        let secrets = list(&self.secrets, |code| self.is_secret(code), watcher)?;
        let guesses = if self.consistent_guesses() {
            secrets.clone()
        } else {
            list(&self.guesses, |_| Ok(true), watcher)?
        };
        let listing =
            Listing { feedback, length, symbols: self.alphabet.size() as usize, secrets, guesses };
        let space = space::build(listing, watcher)?;
        Ok(self.space.get_or_init(|| space).clone())
    }
}

impl DeductionRules for CodeGame {
    fn outline(&self) -> Outline {
        let secrets = match &self.secrets {
            Codes::Words(words) => {
                Secrets::Words { secrets: words.len(), guesses: self.guesses.count() }
            }
            Codes::Rows(rows) => Secrets::Rows {
                repeats: rows.repeats,
                leading_zero: rows.barred_first.is_none(),
                choices: rows.choices(),
                count: self.secrets.count(),
            },
        };
        Outline::Code(CodeOutline {
            alphabet: self.alphabet.clone(),
            replies: self.replies,
            secrets,
            condition: self.condition.as_ref().map(|condition| condition.text.clone()),
            guesses: self.guessing,
            max_guesses: self.max_guesses,
        })
    }

    fn read_guess(&self, text: &str) -> Result<Code, Refusal> {
        if self.consistent_guesses() {
            self.read_secret(text)
        } else {
            self.read(text, &self.guesses).map_err(Refusal::Code)
        }
    }

    fn read_secret(&self, text: &str) -> Result<Code, Refusal> {
        let code = self.read(text, &self.secrets).map_err(Refusal::Code)?;
        match &self.condition {
            Some(condition) if !condition.holds(&code)? => {
                Err(Refusal::Code(CodeRefusal::Condition { condition: condition.text.clone() }))
            }
            _ => Ok(code),
        }
    }

    fn read_reply(&self, text: &str) -> Result<Reply, Refusal> {
        self.replies.read(text).map_err(Refusal::Code)
    }
}
