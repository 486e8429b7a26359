//! A guesser's notes on the symbols, and the gentle hints that follow from the clues.

use std::collections::{BTreeMap, BTreeSet};

use hunsu_engine::Result;
use hunsu_engine::deduction::{Clue, Code, Symbol, candidates};
use hunsu_rulesets::code::{Alphabet, CodeOutline};
use hunsu_rulesets::{Outline, Refusal};
use serde::{Deserialize, Serialize};

use super::DeductionSession;
use crate::desk::Desk;
use crate::failure::{Failure, Mistake, Outcome};
use crate::report::deduction::{Deduction, MemoRow, MemoSheet};
use crate::request::{Memo, Note};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    marks: BTreeMap<Symbol, Marks>,
    /// The gentle hints given, which are not given again.
    #[serde(skip)]
    told: BTreeSet<Fact>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Marks {
    present: Option<bool>,
    /// Places, counted from 1.
    not_at: BTreeSet<usize>,
}

/// What all of a set of codes have in common, from the most telling kind to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    At(Symbol, usize),
    Present(Symbol),
    Absent(Symbol),
    NotAt(Symbol, usize),
}

fn facts(codes: &[Code], symbols: u32, length: usize) -> BTreeSet<Fact> {
    let mut holding = vec![0; symbols as usize];
    let mut placed = vec![0; symbols as usize * length];
    for Code(code) in codes {
        for (place, &symbol) in code.iter().enumerate() {
            placed[symbol as usize * length + place] += 1;
            holding[symbol as usize] += usize::from(!code[..place].contains(&symbol));
        }
    }
    let mut facts = BTreeSet::new();
    for symbol in 0..symbols {
        let held = holding[symbol as usize];
        facts.extend(
            [
                (held == 0).then_some(Fact::Absent(symbol)),
                (held == codes.len()).then_some(Fact::Present(symbol)),
            ]
            .into_iter()
            .flatten(),
        );
        for place in (1..=length).filter(|_| held > 0) {
            let count = placed[symbol as usize * length + place - 1];
            facts.extend(
                [
                    (count == 0).then_some(Fact::NotAt(symbol, place)),
                    (count == codes.len()).then_some(Fact::At(symbol, place)),
                ]
                .into_iter()
                .flatten(),
            );
        }
    }
    facts
}

impl Notes {
    fn knows(&self, fact: Fact) -> bool {
        let marks = |symbol| self.marks.get(&symbol).cloned().unwrap_or_default();
        self.told.contains(&fact)
            || match fact {
                Fact::Present(symbol) => {
                    marks(symbol).present == Some(true)
                        || self
                            .told
                            .iter()
                            .any(|told| matches!(told, Fact::At(at, _) if *at == symbol))
                }
                Fact::Absent(symbol) => marks(symbol).present == Some(false),
                Fact::NotAt(symbol, place) => marks(symbol).not_at.contains(&place),
                Fact::At(..) => false,
            }
    }
}

impl DeductionSession {
    /// The symbols and the length of a code, in a game whose codes are rows of symbols.
    pub(super) fn pegs(&self) -> Option<(Alphabet, usize)> {
        match self.game.outline() {
            Outline::Code(CodeOutline { alphabet, replies, .. }) => {
                Some((alphabet, replies.length))
            }
            _ => None,
        }
    }

    /// Something that the clues prove, and that the guesser has neither noted nor been told.
    pub(super) fn deduce(&mut self, clues: &[Clue], desk: &Desk) -> Result<Option<Deduction>> {
        let Some((alphabet, length)) = self.pegs().filter(|_| !clues.is_empty()) else {
            return Ok(None);
        };
        let watcher = desk.watcher();
        let left = candidates(&*self.game, clues, &watcher)?;
        let (Some(lowest), Some(highest)) = (left.first(), left.last()) else {
            return Err(hunsu_engine::Error::Contradiction);
        };
        if length == 1 {
            return Ok((left.len() > 1).then(|| {
                Deduction::Between(self.game.code_text(lowest), self.game.code_text(highest))
            }));
        }
        let facts_after = |count| {
            candidates(&*self.game, &clues[..count], &watcher)
                .map(|codes| facts(&codes, alphabet.size(), length))
        };
        let (given, earlier) = (facts_after(0)?, facts_after(clues.len() - 1)?);
        let board = self.focus();
        let notes = &mut self.boards[board].notes;
        let unknown = facts(&left, alphabet.size(), length)
            .into_iter()
            .filter(|&fact| !given.contains(&fact) && !notes.knows(fact));
        // What the last clue has just shown is the most useful.
        let fact = unknown.min_by_key(|fact| earlier.contains(fact));
        notes.told.extend(fact);
        Ok(fact.map(|fact| match fact {
            Fact::At(symbol, place) => Deduction::At(alphabet.name(symbol), place),
            Fact::Present(symbol) => Deduction::Present(alphabet.name(symbol)),
            Fact::Absent(symbol) => Deduction::Absent(alphabet.name(symbol)),
            Fact::NotAt(symbol, place) => Deduction::NotAt(alphabet.name(symbol), place),
        }))
    }

    pub(super) fn memo_sheet(&self) -> MemoSheet {
        let alphabet = self.pegs().map(|(alphabet, _)| alphabet);
        let row = |(&symbol, marks): (&Symbol, &Marks)| {
            let alphabet = alphabet.as_ref().filter(|alphabet| symbol < alphabet.size())?;
            Some(MemoRow {
                symbol: alphabet.name(symbol),
                present: marks.present,
                not_at: marks.not_at.iter().copied().collect(),
            })
        };
        MemoSheet { memo: self.boards[self.focus()].notes.marks.iter().filter_map(row).collect() }
    }

    pub(super) fn memo(&mut self, change: Option<Memo>, desk: &mut Desk) -> Outcome {
        let (alphabet, length) = self.pegs().ok_or(Mistake::NoSymbols)?;
        if let Some(Memo { symbols: words, note }) = change {
            if matches!(note, Note::NotAt(place) if !(1..=length).contains(&place)) {
                return Err(Mistake::NoSuchPlace { length }.into());
            }
            let mut symbols = Vec::new();
            for word in &words {
                let several =
                    alphabet.read_code(word, word.chars().count()).map(|code| code.0.to_vec());
                let read = alphabet
                    .read_symbol(word)
                    .map(|symbol| vec![symbol])
                    .or_else(|refusal| several.map_err(|_| refusal));
                symbols.extend(read.map_err(Refusal::Code).map_err(Failure::refused(word))?);
            }
            let board = self.focus();
            let marks = &mut self.boards[board].notes.marks;
            if words.is_empty() {
                marks.clear();
            }
            for symbol in symbols {
                match note {
                    Note::Absent | Note::Present => {
                        marks.entry(symbol).or_default().present = Some(note == Note::Present)
                    }
                    Note::NotAt(place) => _ = marks.entry(symbol).or_default().not_at.insert(place),
                    Note::Clear => _ = marks.remove(&symbol),
                }
            }
        }
        desk.console.show(&self.memo_sheet())
    }
}
