//! Moore's theorem, for taking any amounts from up to k piles: write the piles in binary, and the
//! player to move loses when every column holds a multiple of k + 1 ones. Under misère play, once no
//! pile is above 1, the last column must instead hold one more than such a multiple.
//!
//! Winning moves are built a column at a time from the left. A pile that has given up a 1 is smaller
//! whatever follows, so its later digits are free. Moore's proof shows that each column can be set
//! right whatever was chosen before, so the work is in proportion to the moves found.

use hunsu_engine::open::{Basis, Verdict};
use hunsu_engine::{Result, Value, Watcher};
use itertools::Itertools;

use super::theory::Theory;
use crate::heaps::{Cut, Heaps, Move, Position};

pub struct Moore;

/// How many ones the column must hold, beyond a multiple of k + 1, given the digits to its left.
fn remainder(game: &Heaps, piles: &[u64], column: u32) -> usize {
    usize::from(game.misere && column == 0 && piles.iter().all(|&size| size <= 1))
}

impl Theory for Moore {
    fn basis(&self) -> Basis {
        Basis::Theorem("moore")
    }

    fn verdict(&self, game: &Heaps, position: &Position) -> Result<Verdict> {
        let lost = (0..u64::BITS).all(|column| {
            let ones = position.piles.iter().filter(|&size| size >> column & 1 == 1).count();
            ones % (game.across + 1) == remainder(game, &position.piles, column)
        });
        Ok(if lost { Value::Loss } else { Value::Win }.into())
    }

    fn winning_moves(
        &self,
        game: &Heaps,
        position: &Position,
        into: &mut Vec<Move>,
        limit: usize,
        watcher: &Watcher,
    ) -> Result<()> {
        let start = into.len();
        let columns = u64::BITS - position.largest().leading_zeros();
        Balancing { game, position, into, limit, watcher }.columns(
            columns,
            &position.piles,
            &[],
        )?;
        into[start..].sort();
        Ok(())
    }
}

struct Balancing<'a> {
    game: &'a Heaps,
    position: &'a Position,
    into: &'a mut Vec<Move>,
    limit: usize,
    watcher: &'a Watcher,
}

impl Balancing<'_> {
    /// Sets the last `columns` digits of `piles` in every way that balances them. In the piles that
    /// are `free`, those digits are still 0.
    fn columns(&mut self, columns: u32, piles: &[u64], free: &[usize]) -> Result<()> {
        let Some(column) = columns.checked_sub(1) else {
            let cuts = self.position.filled().map(|(pile, size)| Cut {
                pile,
                take: size - piles[pile.0],
                part: 0,
            });
            let balancing = Move(cuts.filter(|cut| cut.take > 0).collect());
            if !free.is_empty() {
                self.into.push(balancing);
            }
            return self.watcher.check();
        };
        let (bit, modulus) = (1 << column, self.game.across + 1);
        let ones: Vec<usize> = piles.iter().positions(|size| size & bit != 0).collect();
        let wanted = remainder(self.game, piles, column);
        for dropping in 0..=ones.len().min(self.game.across - free.len()) {
            let raising = (wanted + modulus - (ones.len() - dropping) % modulus) % modulus;
            if raising > free.len() {
                continue;
            }
            for dropped in ones.iter().copied().combinations(dropping) {
                for raised in free.iter().combinations(raising) {
                    if self.into.len() >= self.limit {
                        return Ok(());
                    }
                    let mut next = piles.to_vec();
                    for &pile in &dropped {
                        next[pile] &= !(bit | (bit - 1));
                    }
                    for &pile in raised {
                        next[pile] |= bit;
                    }
                    self.columns(column, &next, &[free, &dropped].concat())?;
                }
            }
        }
        Ok(())
    }
}
