//! The symbols of a code, and codes as text.

use hunsu_engine::deduction::{Code, Symbol};
use unicode_normalization::UnicodeNormalization;

use super::{Alphabet, CodeRefusal};
use crate::document::{Diagnostic, Entry, FromNode, List, Stretch, Text};
use crate::problem::CodeProblem;
use crate::text::plain;

/// The most symbols that are named one by one. A single range of numbers may be longer.
const NAME_LIMIT: u64 = 4096;

fn number(text: &Text) -> Option<Result<u32, Diagnostic>> {
    let numeric =
        plain(&text.text).starts_with(|letter: char| letter.is_ascii_digit() || letter == '-');
    numeric.then(|| u32::from_node(&text.clone().into()))
}

impl Alphabet {
    pub(super) fn build(symbols: &Entry<List<Text>>) -> Result<Alphabet, Diagnostic> {
        let mut names = Vec::new();
        let alone = symbols.value.0.len() == 1;
        for item in &symbols.value.0 {
            let range = match Stretch::of(item) {
                Some(Stretch(low, high)) => match (number(&low), number(&high)) {
                    (Some(low), Some(high)) => Some((low?, high?, true)),
                    _ => (low.text.parse::<char>().ok().zip(high.text.parse::<char>().ok()))
                        .map(|(low, high)| (low.into(), high.into(), false)),
                },
                None if alone && item.text.len() > 1 && item.text.starts_with('0') => None,
                None if alone && item.text.len() > 2 && "1234567890".starts_with(&item.text) => {
                    return Err(item
                        .place
                        .error(CodeProblem::CountOrDigits { text: item.text.clone() }));
                }
                None if alone => number(item).transpose()?.map(|count| (1, count, true)),
                None => None,
            };
            match range {
                Some((low, high, _)) if low > high => {
                    return Err(item.place.error(CodeProblem::EmptyRange));
                }
                Some((low, high, true)) if alone && high - low < u32::MAX => {
                    return Ok(Alphabet::Numbers { low, high });
                }
                Some((low, high, _))
                    if names.len() as u64 + u64::from(high - low) >= NAME_LIMIT =>
                {
                    return Err(item
                        .place
                        .error(CodeProblem::TooManySymbols { limit: NAME_LIMIT }));
                }
                Some((low, high, true)) => {
                    names.extend((low..=high).map(|number| number.to_string()))
                }
                Some((low, high, false)) => {
                    let letters: Vec<char> = (low..=high).filter_map(char::from_u32).collect();
                    if letters[0].is_ascii() && !letters.iter().all(char::is_ascii_alphabetic) {
                        return Err(item.place.error(CodeProblem::MixedRange));
                    }
                    names.extend(letters.iter().map(char::to_string));
                }
                None if alone => {
                    return Err(item
                        .place
                        .error(CodeProblem::OneSymbol { text: item.text.clone() }));
                }
                None if item.text.is_empty()
                    || item.text.contains(|letter: char| is_gap(letter) || letter.is_control()) =>
                {
                    return Err(item.place.error(CodeProblem::SymbolName));
                }
                None if names.len() as u64 >= NAME_LIMIT => {
                    return Err(item
                        .place
                        .error(CodeProblem::TooManySymbols { limit: NAME_LIMIT }));
                }
                None => names.push(item.text.clone()),
            }
        }
        let mut seen = std::collections::HashSet::new();
        match names.iter().find(|name| !seen.insert(name.to_string())) {
            Some(name) => {
                Err(symbols.place.error(CodeProblem::RepeatedSymbol { name: name.clone() }))
            }
            None if names.is_empty() => Err(symbols.place.error(CodeProblem::EmptyRange)),
            None => Ok(Alphabet::Names(names)),
        }
    }

    pub fn size(&self) -> u32 {
        match self {
            Alphabet::Numbers { low, high } => high - low + 1,
            Alphabet::Names(names) => names.len() as u32,
        }
    }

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
