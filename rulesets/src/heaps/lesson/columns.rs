//! Several piles, written in binary and balanced column by column.

use hunsu_engine::Result;
use itertools::Itertools;

use super::{MOVES_SHOWN, SIZES_SHOWN, Teacher};
use crate::heaps::{Move, Pile, Position};
use crate::lesson::{
    Binary, Columns, Effect, Mirror, Plan, Raise, Repair, Spoiler, Valuation, ValuedPile,
};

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
    // Pairs cancel, so this spares nearly every sort.
    if position.piles.iter().fold(0, |sum, size| sum ^ size) != 0 {
        return false;
    }
    let sizes = position.filled().map(|(_, size)| size).sorted().collect_vec();
    !sizes.is_empty() && sizes.chunks(2).all(|pair| pair.len() == 2 && pair[0] == pair[1])
}
