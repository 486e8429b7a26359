//! The symbols of a code, and codes as text.

use std::collections::HashSet;

use hunsu_engine::deduction::{Code, Symbol};
use unicode_normalization::UnicodeNormalization;

use super::{Alphabet, CodeRefusal};
use crate::document::{Diagnostic, Entry, FromNode, List, Stretch, Text};
use crate::problem::CodeProblem;
use crate::text::plain;

/// The most symbols that are named one by one. A single range of numbers may be longer.
const NAME_LIMIT: u64 = 4096;

/// What one item of `symbols` stands for. Ranges include both ends.
enum Item {
    Numbers(u32, u32),
    Letters(char, char),
    Name,
}

impl Item {
    /// Reads an item. One number that stands `alone` is a count.
    fn read(item: &Text, alone: bool) -> Result<Item, Diagnostic> {
        let is_numeric = |text: &Text| {
            plain(&text.text).starts_with(|letter: char| letter.is_ascii_digit() || letter == '-')
        };
        let number = |text: &Text| u32::from_node(&text.clone().into());
        if let Some(Stretch(low, high)) = Stretch::of(item) {
            if is_numeric(&low) && is_numeric(&high) {
                return Ok(Item::Numbers(number(&low)?, number(&high)?));
            }
            return Ok(match (low.text.parse(), high.text.parse()) {
                (Ok(low), Ok(high)) => Item::Letters(low, high),
                _ => Item::Name,
            });
        }
        let text = &item.text;
        if !alone || !is_numeric(item) || (text.len() > 1 && text.starts_with('0')) {
            return Ok(Item::Name);
        }
        if text.len() > 2 && "1234567890".starts_with(text) {
            return Err(item.place.error(CodeProblem::CountOrDigits { text: text.clone() }));
        }
        Ok(Item::Numbers(1, number(item)?))
    }

    /// The names of its symbols, if there is `room` for that many. It is written as `text`.
    fn names(self, text: &str, room: u64) -> Result<Vec<String>, CodeProblem> {
        let fit = |low: u32, high: u32| match high.checked_sub(low) {
            None => Err(CodeProblem::EmptyRange),
            Some(span) if u64::from(span) >= room => {
                Err(CodeProblem::TooManySymbols { limit: NAME_LIMIT })
            }
            Some(_) => Ok(()),
        };
        match self {
            Item::Numbers(low, high) => {
                fit(low, high)?;
                Ok((low..=high).map(|number| number.to_string()).collect())
            }
            Item::Letters(low, high) => {
                fit(low.into(), high.into())?;
                if low.is_ascii() && !(low..=high).all(|letter| letter.is_ascii_alphabetic()) {
                    return Err(CodeProblem::MixedRange);
                }
                Ok((low..=high).map(String::from).collect())
            }
            Item::Name => {
                if text.is_empty() || text.contains(|letter| is_gap(letter) || letter.is_control())
                {
                    return Err(CodeProblem::SymbolName);
                }
                if room == 0 {
                    return Err(CodeProblem::TooManySymbols { limit: NAME_LIMIT });
                }
                Ok(vec![text.into()])
            }
        }
    }
}

impl Alphabet {
    pub(super) fn build(symbols: &Entry<List<Text>>) -> Result<Alphabet, Diagnostic> {
        let mut names = Vec::new();
        let alone = symbols.value.0.len() == 1;
        for written in &symbols.value.0 {
            match Item::read(written, alone)? {
                Item::Numbers(low, high) if alone && low <= high && high - low < u32::MAX => {
                    return Ok(Alphabet::Numbers { low, high });
                }
                Item::Name if alone => {
                    let text = written.text.clone();
                    return Err(written.place.error(CodeProblem::OneSymbol { text }));
                }
                item => {
                    let more = item.names(&written.text, NAME_LIMIT - names.len() as u64);
                    names.extend(more.map_err(|problem| written.place.error(problem))?);
                }
            }
        }
        let mut seen = HashSet::new();
        match names.iter().find(|name| !seen.insert(name.as_str())) {
            Some(name) => {
                Err(symbols.place.error(CodeProblem::RepeatedSymbol { name: name.clone() }))
            }
            None if names.is_empty() => Err(symbols.place.error(CodeProblem::EmptyRange)),
            None => Ok(Alphabet::Names(names)),
        }
    }

    /// How many symbols there are.
    pub fn size(&self) -> u32 {
        match self {
            Alphabet::Numbers { low, high } => high - low + 1,
            Alphabet::Names(names) => names.len() as u32,
        }
    }

    /// How a symbol is written.
    pub fn name(&self, symbol: Symbol) -> String {
        match self {
            Alphabet::Numbers { low, .. } => (low + symbol).to_string(),
            Alphabet::Names(names) => names[symbol as usize].clone(),
        }
    }

    /// Whether every symbol is a number, and so has a face value.
    pub fn is_numeric(&self) -> bool {
        match self {
            Alphabet::Numbers { .. } => true,
            Alphabet::Names(names) => names.iter().all(|name| name.parse::<i64>().is_ok()),
        }
    }

    /// Whether every symbol is one character, so that codes are written without spaces.
    pub fn is_compact(&self) -> bool {
        match self {
            Alphabet::Numbers { high, .. } => *high < 10,
            Alphabet::Names(names) => names.iter().all(|name| name.chars().count() == 1),
        }
    }

    /// The symbol written `0`.
    pub(super) fn zero(&self) -> Option<Symbol> {
        self.read_symbol("0").ok().filter(|&symbol| self.name(symbol) == "0")
    }

    /// How a code is written.
    pub fn code_text(&self, code: &Code) -> String {
        let names: Vec<String> = code.0.iter().map(|&symbol| self.name(symbol)).collect();
        names.join(if self.is_compact() { "" } else { " " })
    }

    /// A symbol by its name, in any letter case, or by a beginning that only it has.
    pub fn read_symbol(&self, typed: &str) -> Result<Symbol, CodeRefusal> {
        let lower = plain(typed);
        let unknown = || CodeRefusal::UnknownSymbol { typed: typed.into(), alphabet: self.clone() };
        let names = match self {
            Alphabet::Numbers { low, high } => {
                let number = lower.parse().ok().filter(|number| (low..=high).contains(&number));
                return number.map(|number: u32| number - low).ok_or_else(unknown);
            }
            Alphabet::Names(names) => names,
        };
        let begins = |name: &str| !self.is_numeric() && plain(name).starts_with(&lower);
        let tests: [&dyn Fn(&str) -> bool; 3] =
            [&|name| name == typed, &|name| plain(name) == lower, &begins];
        for fits in tests {
            match (0..self.size())
                .filter(|&symbol| fits(&names[symbol as usize]))
                .collect::<Vec<_>>()[..]
            {
                [] => {}
                [symbol] => return Ok(symbol),
                ref several => {
                    let names = several.iter().map(|&symbol| self.name(symbol)).collect();
                    return Err(CodeRefusal::AmbiguousSymbol { typed: typed.into(), names });
                }
            }
        }
        Err(unknown())
    }

    /// Whether `text` can only mean symbols by their places in the list, as `1122` does in Mastermind.
    pub(super) fn is_numbered(&self, text: &str) -> bool {
        let Alphabet::Names(names) = self else { return false };
        let begins_with_digit = |name: &String| plain(name).starts_with(char::is_numeric);
        plain(text).chars().all(|letter| letter.is_ascii_digit() || is_gap(letter))
            && !self.is_numeric()
            && !names.iter().any(begins_with_digit)
    }

    /// Symbols by their names, parted by spaces or commas, or run together as one character each.
    pub fn read_code(&self, text: &str, length: usize) -> Result<Code, CodeRefusal> {
        self.read_with(text, length, |typed| self.read_symbol(typed))
    }

    /// The same, with each symbol given by its place in the list, from 1.
    pub(super) fn read_numbered(&self, text: &str, length: usize) -> Result<Code, CodeRefusal> {
        self.read_with(text, length, |typed| match plain(typed).parse::<Symbol>() {
            Ok(place) if (1..=self.size()).contains(&place) => Ok(place - 1),
            _ => Err(CodeRefusal::UnknownSymbol { typed: typed.into(), alphabet: self.clone() }),
        })
    }

    fn read_with(
        &self,
        text: &str,
        length: usize,
        read: impl Fn(&str) -> Result<Symbol, CodeRefusal>,
    ) -> Result<Code, CodeRefusal> {
        let text: String = text.nfc().collect();
        let words: Vec<String> =
            text.split(is_gap).filter(|word| !word.is_empty()).map(String::from).collect();
        let letters: Vec<String> =
            words.iter().flat_map(|word| word.chars()).map(String::from).collect();
        let whole_words = length == 1 || words.iter().all(|word| read(word).is_ok());
        let run_together =
            self.is_compact() || (words.len() == 1 && (letters.len() == length || !whole_words));
        let parts = if words.len() != length && run_together { letters } else { words };
        let symbols: smallvec::SmallVec<_> =
            parts.iter().map(|part| read(part)).collect::<Result<_, _>>()?;
        if symbols.len() != length {
            return Err(CodeRefusal::WrongLength { found: symbols.len(), length });
        }
        Ok(Code(symbols))
    }
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || [',', '，'].contains(&letter)
}
