//! One pile under "take at most f(previous)", where f never falls, as in Fibonacci Nim.
//!
//! A player who may take some amount may take any less, so a size is described by the least amount
//! that would win there. Say that it is k for what a take of t leaves. Then t + j loses for each j
//! below k: the reply that refutes j there is still allowed after the larger take. So the next amount
//! worth trying is t + k, and few are ever tried.

use hunsu_engine::{Meter, Result, Watcher};

use crate::heaps::Heaps;

/// Stands for the least winning amount of a size that has none.
const NONE: u32 = u32::MAX;
/// Finding one value of f costs about as much as generating this many moves.
const LIMIT_MOVES: usize = 32;

pub struct LeastTakes {
    /// f of each amount that can be taken. That of 0 is not used.
    limits: Vec<u32>,
    /// The least winning amount of each size so far.
    least: Vec<u32>,
}

impl LeastTakes {
    /// `None` unless the rules are seen to have this form for every size up to `largest`.
    pub fn new(game: &Heaps, largest: u64, watcher: &Watcher) -> Result<Option<LeastTakes>> {
        let runs = game.seats[0].rule.as_subtraction().map(|amounts| amounts.runs());
        let (Some(condition), Some(&[(1, most)])) = (&game.condition, runs) else {
            return Ok(None);
        };
        if game.partisan || game.misere || largest >= u64::from(NONE) {
            return Ok(None);
        }
        let (most, mut meter) = (most.min(largest), Meter::new(watcher));
        meter.hold(largest as usize * size_of::<u32>())?;
        let (mut limits, mut limit) = (vec![0], 0);
        for previous in 1..=most {
            meter.spend(LIMIT_MOVES)?;
            let taking = |takes| [takes, 1..=largest, 1..=largest, previous..=previous];
            limit = condition.last_amount_with(true, taking(limit..=limit), most, 1);
            let allows_less = limit == 0 || condition.throughout(&taking(1..=limit)) == Some(true);
            let refuses_more =
                limit == most || condition.throughout(&taking(limit + 1..=most)) == Some(false);
            if !(allows_less && refuses_more) {
                return Ok(None);
            }
            meter.push(&mut limits, limit as u32)?;
        }
        Ok(Some(LeastTakes { limits, least: Vec::with_capacity(largest as usize + 1) }))
    }

    pub fn bytes(&self) -> u64 {
        ((self.limits.capacity() + self.least.capacity()) * size_of::<u32>()) as u64
    }

    /// Works out the next size, from 0 on.
    pub fn add_size(&mut self) {
        let least = self.threats(self.least.len() as u64).next();
        self.least.push(least.map_or(NONE, |take| take as u32));
    }

    /// The amounts that leave the opponent lost, ascending, whether or not `when` allows them.
    pub fn threats(&self, size: u64) -> impl Iterator<Item = u64> {
        let most = size.min(self.limits.len() as u64 - 1);
        let mut next = 1;
        std::iter::from_fn(move || {
            while next <= most {
                let take = next;
                let reply = self.least[(size - take) as usize];
                next += u64::from(reply);
                if self.limits[take as usize] < reply {
                    return Some(take);
                }
            }
            None
        })
    }
}
