//! A uniform legal move, without listing the moves.
//!
//! Each pile has a box of *slots*, amounts by ways to split, that holds each of its cuts once. A slot
//! is drawn until it is a legal cut, which is uniform over those. Only where few slots are legal, as
//! under a strict `when`, are the moves counted after all.

use hunsu_engine::grundy::Parts;
use hunsu_engine::open::draw_by_counting;
use hunsu_engine::{Chance, Result, Watcher};
use rand::RngExt;
use smallvec::SmallVec;

use super::moves::PlayerMoves;
use super::{Cut, Heaps, Move, Pile, Position};

/// How many slots are drawn before the moves are counted. More spares a count under a stricter
/// `when`, and delays it under the strictest.
const TRIES: usize = 256;

/// The slots of one pile, but for taking it whole, which is one more.
#[derive(Clone, Copy)]
struct Slots {
    amounts: u64,
    ways: u64,
}

impl Slots {
    #[inline]
    fn of(player_moves: &PlayerMoves, size: u64) -> Slots {
        let ways = match player_moves.rule.parts {
            _ if player_moves.rule.middle.is_empty() => 1,
            Parts::Equal => 2,
            _ => size / 2 + 1,
        };
        Slots { amounts: player_moves.partial.count_to(size - 1), ways }
    }

    #[inline]
    fn count(self) -> f64 {
        self.amounts as f64 * self.ways as f64 + 1.0
    }

    #[inline]
    fn draw(self, player_moves: &PlayerMoves, pile: Pile, size: u64, chance: &mut Chance) -> Cut {
        let (index, way) = if self.ways == 1 {
            (chance.random_range(0..=self.amounts), 0)
        } else {
            let ways = u128::from(self.ways);
            let slot = chance.random_range(0..=u128::from(self.amounts) * ways);
            ((slot / ways) as u64, (slot % ways) as u64)
        };
        let take = player_moves.partial.nth(index).filter(|_| index < self.amounts).unwrap_or(size);
        // An odd rest has no equal parts, and one too many makes the cut illegal rather than unsplit.
        let halves = player_moves.rule.parts == Parts::Equal && way == 1;
        Cut { pile, take, part: if halves { (size - take).div_ceil(2) } else { way } }
    }
}

impl Heaps {
    pub(super) fn draw_move(
        &self,
        position: &Position,
        chance: &mut Chance,
        watcher: &Watcher,
    ) -> Result<Option<Move>> {
        let player_moves = self.player_moves(position);
        let piles: SmallVec<[_; 8]> =
            position.filled().map(|(pile, size)| (pile, Slots::of(player_moves, size))).collect();
        if piles.is_empty() {
            return Ok(None);
        }
        'tries: for _ in 0..TRIES {
            let touched = match self.across {
                1 => SmallVec::from_buf([one_pile(&piles, chance)]),
                across => some_piles(&piles, across, chance),
            };
            let mut drawn = Move(SmallVec::new());
            for (pile, slots) in touched {
                let cut = slots.draw(player_moves, pile, position.size(pile), chance);
                if !self.is_legal(position, cut)? {
                    continue 'tries;
                }
                drawn.0.push(cut);
            }
            if !drawn.0.is_empty() {
                return Ok(Some(drawn));
            }
        }
        draw_by_counting(self, position, chance, watcher)
    }
}

#[inline]
fn one_pile(piles: &[(Pile, Slots)], chance: &mut Chance) -> (Pile, Slots) {
    let mut point =
        chance.random::<f64>() * piles.iter().map(|(_, slots)| slots.count()).sum::<f64>();
    let reached = piles.iter().find(|(_, slots)| {
        point -= slots.count();
        point < 0.0
    });
    *reached.unwrap_or(&piles[0])
}

/// At most `across` piles, each set as likely as the product of its slots. The counts of ways would
/// overflow, so `ratios[i][j]` holds those for piles `i..` with `j - 1` touches over those with `j`.
fn some_piles(
    piles: &[(Pile, Slots)],
    across: usize,
    chance: &mut Chance,
) -> SmallVec<[(Pile, Slots); 1]> {
    let mut left = across.min(piles.len());
    let mut ratios = vec![vec![1.0; left + 1]; piles.len() + 1];
    for row in &mut ratios {
        row[0] = 0.0;
    }
    for (at, (_, slots)) in piles.iter().enumerate().rev() {
        for touches in 1..=left {
            let growth = |touches: usize| 1.0 + slots.count() * ratios[at + 1][touches];
            ratios[at][touches] = ratios[at + 1][touches] * growth(touches - 1) / growth(touches);
        }
    }
    let touched = piles.iter().zip(&ratios[1..]).filter(|((_, slots), later)| {
        let odds = slots.count() * later[left];
        let touch = chance.random::<f64>() * (1.0 + odds) < odds;
        left -= usize::from(touch);
        touch
    });
    touched.map(|(&pile, _)| pile).collect()
}
