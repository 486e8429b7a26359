//! A guesser's notes on the symbols, and the gentle hints that follow from the clues.

use std::collections::{BTreeMap, BTreeSet};

use hunsu_engine::deduction::{Code, Symbol, candidates};
use hunsu_engine::{Error, Watcher};
use hunsu_rulesets::code::{Alphabet, CodeOutline};
use hunsu_rulesets::{Outline, Refusal};
use serde::{Deserialize, Serialize};

use super::DeductionRound;
use crate::catalogue::mistake;
use crate::failure::{Failure, Result};
use crate::report::deduction::{Fact, MemoRow, MemoSheet};
use crate::request::{Memo, Note};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    marks: BTreeMap<Symbol, Marks>,
    /// The gentle hints given, which are not given again.
    #[serde(skip)]
    told: BTreeSet<Fact<Symbol>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Marks {
    present: Option<bool>,
    /// Places, counted from 1.
    not_at: BTreeSet<usize>,
}

/// What all of these codes have in common.
fn facts(codes: &[Code], symbols: u32, length: usize) -> BTreeSet<Fact<Symbol>> {
    let mut holding = vec![0; symbols as usize];
    let mut placed = vec![0; symbols as usize * length];
    for Code(code) in codes {
        for (place, &symbol) in code.iter().enumerate() {
            placed[symbol as usize * length + place] += 1;
            holding[symbol as usize] += usize::from(!code[..place].contains(&symbol));
        }
    }
    let mut facts = BTreeSet::new();
    for (symbol, (&held, placed)) in (0..).zip(holding.iter().zip(placed.chunks(length))) {
        if held == 0 {
            facts.insert(Fact::Absent { symbol });
            continue;
        } else if held == codes.len() {
            facts.insert(Fact::Present { symbol });
        }
        for (place, &count) in (1..).zip(placed) {
            if count == 0 {
                facts.insert(Fact::NotAt { symbol, place });
            } else if count == codes.len() {
                facts.insert(Fact::At { symbol, place });
            }
        }
    }
    facts
}

impl Notes {
    fn knows(&self, fact: Fact<Symbol>) -> bool {
        let marks = |symbol| self.marks.get(&symbol).cloned().unwrap_or_default();
        let is_placed = |own| {
            self.told.iter().any(|told| matches!(told, Fact::At { symbol, .. } if *symbol == own))
        };
        match fact {
            _ if self.told.contains(&fact) => true,
            Fact::Present { symbol } => marks(symbol).present == Some(true) || is_placed(symbol),
            Fact::Absent { symbol } => marks(symbol).present == Some(false),
            Fact::NotAt { symbol, place } => marks(symbol).not_at.contains(&place),
            Fact::At { .. } | Fact::Between { .. } => false,
        }
    }
}

impl DeductionRound {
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
    pub(super) fn deduce(&mut self, watcher: &Watcher) -> hunsu_engine::Result<Option<Fact>> {
        let (clues, board) = (self.clues(), self.focus());
        let (Some((alphabet, length)), Some(last)) = (self.pegs(), clues.len().checked_sub(1))
        else {
            return Ok(None);
        };
        let left = candidates(&*self.game, clues, watcher)?;
        let fact = match left.as_slice() {
            [] => return Err(Error::Contradiction),
            [_] if length == 1 => None,
            [lowest, .., highest] if length == 1 => {
                Some(Fact::Between { lowest: lowest.0[0], highest: highest.0[0] })
            }
            _ => {
                let facts = |codes: &[Code]| facts(codes, alphabet.size(), length);
                let given = facts(&candidates(&*self.game, &[], watcher)?);
                let earlier = facts(&candidates(&*self.game, &clues[..last], watcher)?);
                let is_new =
                    |fact: &_| !given.contains(fact) && !self.boards[board].notes.knows(*fact);
                // What the last clue has just shown is the most useful.
                facts(&left).into_iter().filter(is_new).min_by_key(|fact| earlier.contains(fact))
            }
        };
        let Some(fact) = fact else { return Ok(None) };
        self.boards[board].notes.told.insert(fact);
        let name = |symbol| alphabet.name(symbol);
        Ok(Some(match fact {
            Fact::At { symbol, place } => Fact::At { symbol: name(symbol), place },
            Fact::Present { symbol } => Fact::Present { symbol: name(symbol) },
            Fact::Absent { symbol } => Fact::Absent { symbol: name(symbol) },
            Fact::NotAt { symbol, place } => Fact::NotAt { symbol: name(symbol), place },
            Fact::Between { lowest, highest } => {
                Fact::Between { lowest: name(lowest), highest: name(highest) }
            }
        }))
    }

    pub(super) fn memo_sheet(&self) -> MemoSheet {
        let Some((alphabet, _)) = self.pegs() else { return MemoSheet { memo: Vec::new() } };
        let row = |(&symbol, marks): (&Symbol, &Marks)| MemoRow {
            symbol: alphabet.name(symbol),
            present: marks.present,
            not_at: marks.not_at.iter().copied().collect(),
        };
        let marks = &self.boards[self.focus()].notes.marks;
        MemoSheet { memo: marks.range(..alphabet.size()).map(row).collect() }
    }

    pub(super) fn memo(&mut self, change: Option<Memo>) -> Result<MemoSheet> {
        let (alphabet, length) = self.pegs().ok_or(mistake::NoSymbols)?;
        let Some(Memo { symbols: words, note }) = change else { return Ok(self.memo_sheet()) };
        if matches!(note, Note::NotAt(place) if !(1..=length).contains(&place)) {
            return Err(mistake::NoSuchPlace { length }.into());
        }
        let mut symbols = Vec::new();
        for word in &words {
            match (alphabet.read_symbol(word), alphabet.read_code(word, word.chars().count())) {
                (Ok(symbol), _) => symbols.push(symbol),
                (_, Ok(several)) => symbols.extend(several.0),
                (Err(refusal), _) => return Err(Failure::refused(word)(Refusal::Code(refusal))),
            }
        }
        let board = self.focus();
        let marks = &mut self.boards[board].notes.marks;
        if words.is_empty() {
            marks.clear();
        }
        for symbol in symbols {
            match note {
                Note::Present(present) => marks.entry(symbol).or_default().present = Some(present),
                Note::NotAt(place) => _ = marks.entry(symbol).or_default().not_at.insert(place),
                Note::Clear => _ = marks.remove(&symbol),
            }
        }
        Ok(self.memo_sheet())
    }
}
