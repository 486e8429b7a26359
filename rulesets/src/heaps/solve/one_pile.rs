//! Backward induction on a pile that stands alone and never splits, whatever else the rules say.
//!
//! A size is won if some move leaves the opponent a lost one, so only the lost sizes within reach are
//! tried, and they are usually few. Where the moves depend on the previous one, a position after a
//! move is fixed by the size before it and the amount. So each size keeps the amounts that would win
//! there if allowed, and no table over sizes and previous amounts is needed.

use hunsu_engine::grundy::{Period, Sequence};
use hunsu_engine::open::{Basis, Verdict};
use hunsu_engine::{Meter, Result, Seat, Value, Watcher};
use itertools::Either;

use super::least_takes::LeastTakes;
use super::theory::Theory;
use crate::heaps::{Cut, Heaps, Move, Pile, Position};

/// Sizes between looks at the watcher, with a condition to evaluate and without. Fewer would stop
/// sooner, and read the clock more.
const SIZES_PER_CHECK: (u64, u64) = (1 << 2, 1 << 12);
/// The memory of an entry in a list that grows by doubling.
const ENTRY_BYTES: u64 = 2 * size_of::<u64>() as u64;
/// The memory of a size: its outcomes, and a word for the search for a period.
const SIZE_BYTES: u64 = (size_of::<[bool; 2]>() + size_of::<usize>()) as u64;

pub struct OnePile {
    /// For each size, whether it is lost for each seat when no move came before.
    pub lost: Sequence<[bool; 2]>,
    /// Empty unless `when` reads the previous move.
    threats: [Threats; 2],
    /// Takes the place of `threats` where the rules allow.
    least_takes: Option<LeastTakes>,
}

/// For each size, the amounts that leave the opponent lost, whether or not `when` allows them.
#[derive(Default)]
struct Threats {
    amounts: Vec<u64>,
    stops: Vec<usize>,
}

impl Threats {
    fn at(&self, size: u64) -> &[u64] {
        let start = (size as usize).checked_sub(1).map_or(0, |before| self.stops[before]);
        &self.amounts[start..self.stops[size as usize]]
    }
}

/// Whether the mover is lost, given the amounts that would leave the opponent lost.
#[inline]
fn is_lost(
    game: &Heaps,
    position: &Position,
    threats: impl IntoIterator<Item = u64>,
) -> Result<bool> {
    let pile = lone_pile(position);
    for take in threats {
        if game.allows(position, pile, take)? {
            return Ok(false);
        }
    }
    Ok(!game.misere || game.can_move(position)?)
}

#[inline]
fn lone_pile(position: &Position) -> Pile {
    position.filled().next().map_or(Pile(0), |(pile, _)| pile)
}

impl OnePile {
    pub fn new(game: &Heaps, largest: u64, watcher: &Watcher) -> Result<OnePile> {
        let seats = if game.partisan { &[Seat::First, Seat::Second][..] } else { &[Seat::First] };
        let [first, second] = game.seats.each_ref().map(|seat| seat.rule.amounts().greatest());
        // Past the greatest take, an outcome depends only on those within one take of it.
        let proof =
            first.zip(second).filter(|_| game.condition.is_none()).map(|(first, second)| {
                move |cycle: Period| {
                    (cycle.preperiod.max(1) + cycle.period).saturating_add(first.max(second))
                }
            });
        let (mut least_takes, mut watcher) = (None, watcher.clone());
        if game.reads().previous {
            watcher.fits(largest.saturating_mul(SIZE_BYTES))?;
            least_takes = LeastTakes::new(game, largest, &watcher)?;
            watcher = watcher.holding(least_takes.as_ref().map_or(0, LeastTakes::bytes));
        }
        let per_check =
            if game.condition.is_some() { SIZES_PER_CHECK.0 } else { SIZES_PER_CHECK.1 };
        let mut threats: [Threats; 2] = Default::default();
        let mut lost_sizes: [Vec<u64>; 2] = Default::default();
        let lost = Sequence::grow(largest, proof, &watcher, |earlier| {
            let size = earlier.len() as u64;
            let mut lost = [false; 2];
            for &turn in seats {
                let position = Position { turn, ..Position::new(&[size]) };
                let seat = turn.index();
                lost[seat] = if let Some(least_takes) = &mut least_takes {
                    least_takes.add_size();
                    is_lost(game, &position, least_takes.threats(size))?
                } else if game.reads().previous {
                    add_threats(game, &position, &mut threats)?;
                    is_lost(game, &position, threats[seat].at(size).iter().copied())?
                } else {
                    let theirs = &lost_sizes[usize::from(game.partisan) - seat];
                    is_lost(game, &position, takes_to(game, &position, theirs))?
                };
            }
            for seat in (0..2).filter(|&seat| lost[seat]) {
                lost_sizes[seat].push(size);
            }
            if size.is_multiple_of(per_check) {
                let words = |seat: usize| {
                    lost_sizes[seat].len() + threats[seat].amounts.len() + threats[seat].stops.len()
                };
                watcher.fits(ENTRY_BYTES * (words(0) + words(1)) as u64 + SIZE_BYTES * size)?;
                watcher.check()?;
            }
            Ok(lost)
        })?;
        Ok(OnePile { lost, threats, least_takes })
    }

    /// The amounts that would leave the opponent lost, where `when` reads the previous move.
    fn threats(&self, position: &Position) -> impl Iterator<Item = u64> {
        let size = position.largest();
        match &self.least_takes {
            Some(least_takes) => Either::Left(least_takes.threats(size)),
            None => Either::Right(self.threats[position.turn.index()].at(size).iter().copied()),
        }
    }

    fn is_lost(&self, game: &Heaps, position: &Position) -> Result<bool> {
        let (size, seat) = (position.largest(), position.turn.index());
        if game.reads().previous {
            is_lost(game, position, self.threats(position))
        } else {
            Ok(self.lost.get(size)[seat])
        }
    }
}

/// The amounts that bring the pile to one of the ascending `sizes`, all of which are below it.
fn takes_to(game: &Heaps, position: &Position, sizes: &[u64]) -> impl Iterator<Item = u64> {
    let (rule, size) = (&game.player_moves(position).rule, position.piles[0]);
    let rests = rule.end.runs_to(size.saturating_sub(1)).flat_map(move |(low, high)| {
        let reached = &sizes[..sizes.partition_point(|&rest| rest <= size - low)];
        reached.iter().rev().take_while(move |&&rest| rest >= size - high)
    });
    let none_left = sizes.first().filter(|&&rest| rest == 0 && rule.whole.contains(size));
    rests.chain(none_left).map(move |rest| size - rest)
}

fn add_threats(game: &Heaps, position: &Position, threats: &mut [Threats; 2]) -> Result<()> {
    let (size, seat) = (position.piles[0], position.turn.index());
    let mut next = game.after(position, &[]);
    for take in game.player_moves(position).amounts(size) {
        (next.piles[0], next.previous) = (size - take, take);
        if is_lost(game, &next, threats[next.turn.index()].at(size - take).iter().copied())? {
            threats[seat].amounts.push(take);
        }
    }
    threats[seat].stops.push(threats[seat].amounts.len());
    Ok(())
}

impl Theory for OnePile {
    fn basis(&self) -> Basis {
        match self.lost.period() {
            Some(Period { preperiod, period }) => Basis::Period { preperiod, period },
            None => Basis::Backward,
        }
    }

    fn verdict(&self, game: &Heaps, position: &Position) -> Result<Verdict> {
        Ok(if self.is_lost(game, position)? { Value::Loss } else { Value::Win }.into())
    }

    fn winning_moves(
        &self,
        game: &Heaps,
        position: &Position,
        into: &mut Vec<Move>,
        limit: usize,
        watcher: &Watcher,
    ) -> Result<()> {
        let (pile, mut meter) = (lone_pile(position), Meter::new(watcher));
        let worth_trying = if game.reads().previous {
            Either::Left(self.threats(position))
        } else {
            Either::Right(game.player_moves(position).amounts(position.size(pile)))
        };
        for take in worth_trying {
            meter.spend(1)?;
            let cut = Cut { pile, take, part: 0 };
            if into.len() >= limit {
                break;
            } else if self.is_lost(game, &game.after(position, &[cut]))?
                && game.allows(position, pile, take)?
            {
                into.push(cut.into());
            }
        }
        Ok(())
    }
}
