//! Piles as independent games: the player to move loses when their Grundy values XOR to 0. In Nim a
//! pile's value is its size, which is Bouton's theorem.
//!
//! Under misère play the same holds while some pile is worth 2 or more; once none is, the mover loses
//! when the XOR is 1. Bouton proved that for Nim. It needs only that a pile worth 0 which has a move
//! has one to a pile worth 1, and Ferguson proved this of every fixed set of amounts without splits.

use hunsu_engine::grundy::{Amounts, Period, TakeBreak, Values};
use hunsu_engine::open::{Basis, Verdict};
use hunsu_engine::{Meter, Result, Value, Watcher};

use super::theory::{Theory, least_takes};
use crate::heaps::sieve::Sieve;
use crate::heaps::{Cut, Heaps, Move, Pile, Position};

/// From this many runs of amounts on, sifting asks now and then if their values could fit. Until
/// then it goes on, since a refusal after the last run can say all the memory that is needed.
const MANY_RUNS: usize = 1 << 10;

pub struct Sums {
    pub values: Values,
    /// The game's rule, less the amounts that `when` never allows.
    rule: TakeBreak,
    basis: Basis,
    /// Any amount may be taken, so a pile is worth its size.
    is_nim: bool,
}

impl Sums {
    pub fn new(game: &Heaps, largest: u64, watcher: &Watcher) -> Result<Sums> {
        let mut rule = game.seats[0].rule.clone();
        if game.condition.is_some() && !game.reads_size() {
            rule = sifted(game, largest, watcher)?;
        }
        let values = if game.reads_size() {
            let allows = |size, take| game.allows(&Position::new(&[size]), Pile(0), take);
            Values::restricted(&rule, largest, watcher, allows)?
        } else {
            Values::of(&rule, largest, watcher)?
        };
        // Sifting stops at the largest pile, so a period under `when` would not be the game's own.
        let basis = match values.period().filter(|_| game.condition.is_none()) {
            _ if game.takes_any() && game.misere => Basis::Theorem("misere-bouton"),
            _ if game.takes_any() => Basis::Theorem("bouton"),
            Some(Period { preperiod, period }) => Basis::Period { preperiod, period },
            None => Basis::Grundy,
        };
        Ok(Sums { values, rule, basis, is_nim: game.takes_any() })
    }

    /// The XOR of the piles' values, and how many of them are 2 or more.
    #[inline]
    fn xor_and_large(&self, position: &Position) -> (u64, usize) {
        let values = position.piles.iter().map(|&size| self.values.get(size));
        values.fold((0, 0), |(sum, large), value| (sum ^ value, large + usize::from(value > 1)))
    }

    /// Appends the cuts that leave `pile` worth `target`.
    fn cuts_to(
        &self,
        (game, position, pile): (&Heaps, &Position, Pile),
        target: u64,
        into: &mut Vec<Move>,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let (rule, size) = (&self.rule, position.size(pile));
        let start = into.len();
        let offer = |into: &mut Vec<Move>, take: u64, part: u64| -> Result<bool> {
            if game.allows(position, pile, take)? {
                into.push(Cut { pile, take, part }.into());
            }
            Ok(into.len() < limit)
        };
        for (low, high) in rule.end.runs_to(size - 1) {
            for rest in self.values.sizes_worth(target, size - high..size - low + 1) {
                meter.spend(1)?;
                if !offer(into, size - rest, 0)? {
                    return Ok(());
                }
            }
        }
        if target == 0 && rule.whole.contains(size) && !offer(into, size, 0)? || !game.splits {
            return Ok(());
        }
        // Past the preperiod the splits' values repeat, so a stretch this long with none has none after it.
        let patience =
            self.values.period().map_or(u64::MAX, |cycle| cycle.preperiod + cycle.period);
        'takes: for take in rule.middle.up_to(size - 1) {
            meter.spend(1)?;
            let parts = rule.splits(size, take);
            let mut last_found = parts.start;
            for part in parts {
                if self.values.get(part) ^ self.values.get(size - take - part) == target {
                    last_found = part;
                    if !game.allows(position, pile, take)? {
                        break;
                    } else if !offer(into, take, part)? {
                        break 'takes;
                    }
                } else if part - last_found > patience {
                    break;
                }
                meter.spend(1)?;
            }
        }
        into[start..].sort();
        Ok(())
    }

    /// In Nim the loser can make both players take one at a time: see `stalling_moves`.
    fn nim_remoteness(position: &Position, sum: u64) -> Option<u64> {
        let total = position.piles.iter().try_fold(0u64, |total, &size| total.checked_add(size))?;
        let most = position.piles.iter().map(|&size| size.saturating_sub(size ^ sum)).max()?;
        Some(total - most + u64::from(sum != 0))
    }
}

/// The rule with only the amounts up to `largest` that pass a condition on the amount alone.
fn sifted(game: &Heaps, largest: u64, watcher: &Watcher) -> Result<TakeBreak> {
    let (rule, position) = (&game.seats[0].rule, Position::new(&[largest]));
    let mut meter = Meter::new(watcher);
    let mut sift = |amounts: &Amounts| -> Result<Amounts> {
        let mut sieve = Sieve::new(game, &position, Pile(0));
        let mut runs: Vec<(u64, u64)> = Vec::new();
        for (mut take, last) in amounts.runs_to(largest) {
            while take <= last {
                let (allowed, next) = sieve.judge(take, &mut meter)?;
                let run = (take, last.min(next - 1));
                take = next;
                match runs.last_mut() {
                    _ if !allowed => continue,
                    Some(before) if before.1 + 1 == run.0 => before.1 = run.1,
                    _ => meter.push(&mut runs, run)?,
                }
                if runs.len() >= MANY_RUNS && runs.len().is_power_of_two() {
                    // Every size up to this amount will need a value.
                    watcher.fits(run.0.saturating_mul(size_of::<u32>() as u64))?;
                }
            }
        }
        Ok(runs.into_iter().map(|(low, high)| low..=high).collect())
    };
    let end = sift(&rule.end)?;
    let whole = if rule.whole == rule.end { end.clone() } else { sift(&rule.whole)? };
    Ok(TakeBreak { whole, end, middle: sift(&rule.middle)?, parts: rule.parts })
}

impl Theory for Sums {
    fn basis(&self) -> Basis {
        self.basis
    }

    fn worth(&self, size: u64) -> u64 {
        self.values.get(size)
    }

    fn verdict(&self, game: &Heaps, position: &Position) -> Result<Verdict> {
        let (sum, large) = self.xor_and_large(position);
        let lost = sum == u64::from(game.misere && large == 0);
        Ok(Verdict {
            grundy: (!game.misere).then_some(sum),
            remoteness: Sums::nim_remoteness(position, sum).filter(|_| self.is_nim && !game.misere),
            ..Verdict::from(if lost { Value::Loss } else { Value::Win })
        })
    }

    fn winning_moves(
        &self,
        game: &Heaps,
        position: &Position,
        into: &mut Vec<Move>,
        limit: usize,
        watcher: &Watcher,
    ) -> Result<()> {
        let (sum, large) = self.xor_and_large(position);
        let meter = &mut Meter::new(watcher);
        for (pile, size) in position.filled() {
            let value = self.values.get(size);
            let target = sum ^ value ^ u64::from(game.misere && large == usize::from(value > 1));
            if into.len() >= limit {
                break;
            } else if self.is_nim && target < size {
                into.push(Cut { pile, take: size - target, part: 0 }.into());
            } else if !self.is_nim && target != value {
                self.cuts_to((game, position, pile), target, into, limit, meter)?;
            }
        }
        Ok(())
    }

    /// In Nim, taking 1 from a pile with the fewest trailing zeros in binary forces a reply of 1.
    fn stalling_moves(
        &self,
        game: &Heaps,
        position: &Position,
        into: &mut Vec<Move>,
    ) -> Result<()> {
        if !self.is_nim {
            return least_takes(game, position, into);
        }
        let zeros = position.piles.iter().fold(0, |any, size| any | size).trailing_zeros();
        let piles = position.filled().filter(|(_, size)| size.trailing_zeros() == zeros);
        into.extend(piles.map(|(pile, _)| Move::from(Cut { pile, take: 1, part: 0 })));
        Ok(())
    }
}
