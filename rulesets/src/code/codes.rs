//! Sets of codes: every row that a pattern allows, or a list of words.

use std::ops::ControlFlow;

use hunsu_engine::Chance;
use hunsu_engine::deduction::{Code, Symbol};
use rand::RngExt;

use super::{Alphabet, CodeRefusal};

#[derive(Clone, Debug)]
pub enum Codes {
    Rows(Rows),
    /// Sorted, with no word twice.
    Words(Vec<Code>),
}

/// Every row of a length, with or without repeats.
#[derive(Clone, Copy, Debug)]
pub struct Rows {
    pub length: usize,
    pub symbols: u32,
    pub repeats: bool,
    /// A symbol that may not come first.
    pub barred_first: Option<Symbol>,
}

impl Rows {
    /// How many choices each place has, given the places before it.
    pub fn choices(&self) -> Vec<u32> {
        let choices = |place: u32| match place {
            0 => self.symbols - u32::from(self.barred_first.is_some()),
            _ if self.repeats => self.symbols,
            _ => self.symbols.saturating_sub(place),
        };
        (0..self.length as u32).map(choices).collect()
    }

    fn may_follow(&self, before: &[Symbol], symbol: Symbol) -> bool {
        match before {
            [] => self.barred_first != Some(symbol),
            _ => self.repeats || !before.contains(&symbol),
        }
    }

    fn extend<B>(
        &self,
        code: &mut Code,
        visit: &mut impl FnMut(&Code) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if code.0.len() == self.length {
            return visit(code);
        }
        for symbol in 0..self.symbols {
            if self.may_follow(&code.0, symbol) {
                code.0.push(symbol);
                self.extend(code, visit)?;
                code.0.pop();
            }
        }
        ControlFlow::Continue(())
    }
}

impl Codes {
    /// How many there are, if that fits 128 bits.
    pub fn count(&self) -> Option<u128> {
        match self {
            Codes::Rows(rows) => {
                rows.choices().iter().try_fold(1u128, |count, &next| count.checked_mul(next.into()))
            }
            Codes::Words(words) => Some(words.len() as u128),
        }
    }

    /// Visits each in order, until told to stop.
    pub fn each<B>(&self, mut visit: impl FnMut(&Code) -> ControlFlow<B>) -> ControlFlow<B> {
        match self {
            Codes::Rows(rows) => rows.extend(&mut Code(Default::default()), &mut visit),
            Codes::Words(words) => words.iter().try_for_each(visit),
        }
    }

    /// One drawn uniformly. The set must not be empty.
    pub fn draw(&self, chance: &mut Chance) -> Code {
        match self {
            Codes::Words(words) => {
                words[chance.random_range(0..words.len() as u32) as usize].clone()
            }
            Codes::Rows(rows) => {
                let mut code = Code(Default::default());
                while code.0.len() < rows.length {
                    let symbol = chance.random_range(0..rows.symbols);
                    if rows.may_follow(&code.0, symbol) {
                        code.0.push(symbol);
                    }
                }
                code
            }
        }
    }

    /// Why a code of the right length is not in the set.
    pub fn admit(&self, code: &Code, alphabet: &Alphabet) -> Result<(), CodeRefusal> {
        match self {
            Codes::Words(words) => {
                words.binary_search(code).map(drop).map_err(|_| CodeRefusal::NotListed)
            }
            Codes::Rows(rows) => {
                match (0..rows.length).find(|&at| !rows.may_follow(&code.0[..at], code.0[at])) {
                    None => Ok(()),
                    Some(0) => Err(CodeRefusal::LeadingZero),
                    Some(at) => Err(CodeRefusal::Repeated { symbol: alphabet.name(code.0[at]) }),
                }
            }
        }
    }
}
