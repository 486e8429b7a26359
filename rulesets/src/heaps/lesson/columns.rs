//! Several piles, written in binary and balanced column by column.

use hunsu_engine::Result;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::{MOVES_SHOWN, SIZES_SHOWN, Teacher};
use crate::heaps::{Move, Pile, Position};

/// The argument for several piles.
#[derive(Clone, Debug, Serialize)]
pub struct Columns {
    /// A position is balanced when each column's count of ones is a multiple of this.
    pub modulus: usize,
    /// Present unless each pile is worth its size.
    pub valuation: Option<Valuation>,
    /// The position itself.
    pub now: Binary,
    /// What each of the lesson's winning moves does.
    pub effects: Vec<Effect>,
    /// How the winner plays.
    pub plan: Plan,
}

/// How piles are valued in a game other than Nim.
#[derive(Clone, Debug, Serialize)]
pub struct Valuation {
    /// The Grundy values of the first sizes, from 0.
    pub values: Vec<u64>,
    /// Set if each pile is worth its remainder on division by this.
    pub divisor: Option<u64>,
    /// Whether a move can leave a pile as two.
    pub splits: bool,
    /// A way to win that needs no values.
    pub mirror: Option<Mirror>,
}

/// Piles that pair off by size, so that the winner copies each move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mirror {
    /// The move that pairs them off, unless they are so already.
    pub after: Option<String>,
    /// Whether there are just two piles, and never will be more.
    pub one_pair: bool,
}

/// A position's values in binary.
#[derive(Clone, Debug, Serialize)]
pub struct Binary {
    /// The piles that are not empty.
    pub piles: Vec<ValuedPile>,
    /// The ones in each column, from the units up.
    pub counts: Vec<usize>,
}

/// A pile and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ValuedPile {
    /// Which pile.
    #[serde(serialize_with = "letter")]
    pub pile: Pile,
    /// Its counters.
    pub size: u64,
    /// Its Grundy value, which in Nim is its size.
    pub value: u64,
}

/// What becomes of the piles that a move touches.
#[derive(Clone, Debug, Serialize)]
pub struct Effect {
    /// The move.
    #[serde(rename = "move")]
    pub text: String,
    /// Those piles afterwards, and any part that splits off.
    pub leaves: Vec<ValuedPile>,
    /// Set if a pile is worth more for it, which cannot happen in Nim.
    pub raise: Option<Raise>,
}

/// A rise in the value of a pile, or of its two parts together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Raise {
    /// The value before the move.
    pub from: u64,
    /// The value after it.
    pub to: u64,
}

/// How the winner plays on several piles.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Plan {
    /// Leave a balanced position; under misère play, until the ending.
    Balance {
        /// How to do so now, unless the position is balanced already.
        repair: Option<Repair>,
        /// A move from the balanced position, if it has one.
        spoiler: Option<Spoiler>,
    },
    /// Leave no value above 1, and ones that number one more than a multiple of the modulus.
    MisereEnding {
        /// How many piles are worth more than 1 now. It is less than the modulus.
        large: usize,
        /// How many are worth 1.
        ones: usize,
    },
}

/// How an unbalanced position is balanced.
#[derive(Clone, Debug, Serialize)]
pub struct Repair {
    /// What a 1 is worth in the leftmost column whose count is wrong.
    pub column: u64,
    /// The piles with a 1 there.
    #[serde(serialize_with = "letters")]
    pub piles: Vec<Pile>,
    /// The position after the first winning move.
    pub after: Binary,
}

/// A move that unbalances a position.
#[derive(Clone, Debug, Serialize)]
pub struct Spoiler {
    /// The move.
    #[serde(rename = "move")]
    pub text: String,
    /// The counts after it, in as many columns as the balanced position has.
    pub counts: Vec<usize>,
}

fn letter<S: Serializer>(pile: &Pile, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(pile)
}

fn letters<S: Serializer>(piles: &[Pile], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(piles.iter().map(Pile::to_string))
}

impl Teacher<'_> {
    pub(super) fn columns(&self, winning: &[Move]) -> Result<Columns> {
        let Teacher { game, position, .. } = *self;
        let modulus = game.across + 1;
        let mut now = self.binary(position);
        let large = now.piles.iter().filter(|pile| pile.value > 1).count();
        let plan = if game.misere && large < modulus {
            let ones = now.piles.iter().filter(|pile| pile.value == 1).count();
            Plan::MisereEnding { large, ones }
        } else if let Some(chosen) = winning.first() {
            let balanced = game.after(position, &chosen.0);
            let mut after = self.binary(&balanced);
            let spoiler = self.spoiler(&balanced, &mut after)?;
            let column = 1 << now.counts.iter().rposition(|ones| ones % modulus != 0).unwrap_or(0);
            let holders = now.piles.iter().filter(|pile| pile.value & column != 0);
            let piles = holders.map(|holder| holder.pile).collect();
            Plan::Balance { repair: Some(Repair { column, piles, after }), spoiler }
        } else {
            Plan::Balance { repair: None, spoiler: self.spoiler(position, &mut now)? }
        };
        Ok(Columns {
            modulus,
            valuation: (!game.takes_any()).then(|| self.valuation(winning)),
            now,
            effects: winning.iter().take(MOVES_SHOWN).map(|chosen| self.effect(chosen)).collect(),
            plan,
        })
    }

    fn valued(&self, pile: Pile, size: u64) -> ValuedPile {
        ValuedPile { pile, size, value: self.theory.worth(size) }
    }

    fn binary(&self, position: &Position) -> Binary {
        let piles = position.filled().map(|(pile, size)| self.valued(pile, size)).collect_vec();
        let columns = piles.iter().fold(1, |any, pile| any | pile.value).ilog2() + 1;
        let ones = |column: u32| piles.iter().filter(|pile| pile.value >> column & 1 == 1).count();
        Binary { counts: (0..columns).map(ones).collect(), piles }
    }

    /// A move from `balanced`. Its table gains any column in which that move puts a 1.
    fn spoiler(&self, balanced: &Position, table: &mut Binary) -> Result<Option<Spoiler>> {
        let mut tries = Vec::new();
        self.theory.stalling_moves(self.game, balanced, &mut tries)?;
        let Some(tried) = tries.first() else { return Ok(None) };
        let mut counts = self.binary(&self.game.after(balanced, &tried.0)).counts;
        let columns = counts.len().max(table.counts.len());
        counts.resize(columns, 0);
        table.counts.resize(columns, 0);
        Ok(Some(Spoiler { text: self.game.write_move(balanced, tried), counts }))
    }

    fn effect(&self, chosen: &Move) -> Effect {
        let Teacher { game, position, theory, .. } = *self;
        let after = game.after(position, &chosen.0);
        let new_piles = (position.piles.len()..after.piles.len()).map(Pile);
        let touched = chosen.0.iter().map(|cut| cut.pile).chain(new_piles);
        let leaves = touched.map(|pile| self.valued(pile, after.size(pile))).collect_vec();
        let mut raise = None;
        if let [cut] = chosen.0[..] {
            let from = theory.worth(position.size(cut.pile));
            let to = leaves.iter().fold(0, |sum, part| sum ^ part.value);
            raise = (to > from).then_some(Raise { from, to });
        }
        Effect { text: game.write_move(position, chosen), leaves, raise }
    }

    fn valuation(&self, winning: &[Move]) -> Valuation {
        let Teacher { game, position, theory, .. } = *self;
        let sizes = (0..=position.largest()).take(SIZES_SHOWN);
        Valuation {
            values: sizes.map(|size| theory.worth(size)).collect(),
            divisor: match game.plain_amounts().map(|amounts| amounts.runs()) {
                Some(&[(1, most)]) => Some(most + 1),
                _ => None,
            },
            splits: game.splits,
            mirror: self.mirror(winning),
        }
    }

    fn mirror(&self, winning: &[Move]) -> Option<Mirror> {
        let Teacher { game, position, .. } = *self;
        if game.misere {
            return None;
        }
        let one_pair = position.filled().count() == 2 && !game.splits;
        if pairs_off(position) {
            return Some(Mirror { after: None, one_pair });
        }
        let pairing = winning.iter().find(|chosen| pairs_off(&game.after(position, &chosen.0)))?;
        Some(Mirror { after: Some(game.write_move(position, pairing)), one_pair })
    }
}

fn pairs_off(position: &Position) -> bool {
    let sizes = position.filled().map(|(_, size)| size).sorted().collect_vec();
    !sizes.is_empty() && sizes.chunks(2).all(|pair| pair.len() == 2 && pair[0] == pair[1])
}
