use crate::meter::{Countdown, reserve};
use crate::{Meter, Progress, Result, Unit, Watcher};

/// From size `preperiod` on, every size is worth the same as the one `period` larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Period {
    /// The first size that repeats.
    pub preperiod: u64,
    /// The distance between repeats.
    pub period: u64,
}

/// A term for each size from 0: listed as far as needed, or until they provably repeat.
#[derive(Clone, Debug)]
pub struct Sequence<T> {
    terms: Vec<T>,
    period: Option<Period>,
}

/// A period is sought this far even if fewer sizes are wanted, since that takes no time.
const LOOK_AHEAD: u64 = 1 << 11;
/// Where only a period could make the list fit in memory, one is sought this far.
const SEARCH_LIMIT: u64 = 1 << 21;
/// Or as far as this many of the shortest proofs, if that is further.
const SEARCH_PROOFS: u64 = 8;
/// Between searches for a period the list grows by its length over this, and by some terms more.
/// Slower growth lists fewer terms past a proof, and searches more often.
const GROWTH_DIVISOR: u64 = 4;
const LEAST_GROWTH: u64 = 32;
/// A term counts as this many moves. One that can take far longer checks the watcher itself.
const TERM_MOVES: usize = 64;

impl<T: Copy + Eq> Sequence<T> {
    /// Lists the terms for sizes up to `last`. `next` gives the term that follows those so far.
    ///
    /// `proof` says how many terms must be known to prove that a repetition goes on for ever; it
    /// must not fall as the preperiod or the period rises. Without one, no period is sought.
    pub fn grow(
        last: u64,
        proof: Option<impl Fn(Period) -> u64>,
        watcher: &Watcher,
        mut next: impl FnMut(&[T]) -> Result<T>,
    ) -> Result<Self> {
        // A list that must run to its end is refused at once. A period search needs a word a term.
        let bytes = |terms: u64| terms.saturating_mul((size_of::<T>() + size_of::<usize>()) as u64);
        let shortest =
            proof.as_ref().map_or(u64::MAX, |proof| proof(Period { preperiod: 0, period: 1 }));
        watcher.fits(bytes(shortest.min(last)))?;
        let wanted = last.max(if shortest < LOOK_AHEAD { LOOK_AHEAD } else { 0 }).saturating_add(1);
        let (mut terms, mut countdown) = (Vec::new(), Countdown::default());
        while (terms.len() as u64) < wanted {
            let stop =
                wanted.min(terms.len() as u64 + terms.len() as u64 / GROWTH_DIVISOR + LEAST_GROWTH);
            let hopeless = stop > SEARCH_LIMIT.max(shortest.saturating_mul(SEARCH_PROOFS));
            watcher.fits(bytes(if hopeless { last } else { stop }))?;
            let more = stop as usize - terms.len();
            reserve(&mut terms, more)?;
            for done in terms.len() as u64..stop {
                if countdown.is_due_after(TERM_MOVES) {
                    watcher.check()?;
                    watcher.report(Progress::Count {
                        unit: Unit::Piles,
                        done,
                        total: Some(wanted),
                    });
                }
                terms.push(next(&terms)?);
            }
            if let Some(proof) = &proof
                && let Some(period) = least_period(&terms, proof, watcher)?
            {
                terms.truncate((period.preperiod + period.period) as usize);
                return Ok(Sequence { terms, period: Some(period) });
            }
        }
        Ok(Sequence { terms, period: None })
    }

    /// The term for a size that is listed, or for any size if there is a period.
    #[inline]
    pub fn get(&self, size: u64) -> T {
        self.terms[match self.period {
            Some(Period { preperiod, period }) if size >= self.terms.len() as u64 => {
                preperiod + (size - preperiod) % period
            }
            _ => size,
        } as usize]
    }

    /// The least period and its least preperiod, if they are proved.
    pub fn period(&self) -> Option<Period> {
        self.period
    }
}

impl Period {
    /// The least period of `term`, given that it has this one.
    pub fn reduced<T: Eq>(self, term: impl Fn(u64) -> T) -> Period {
        let repeats = |size: u64, period: u64| term(size) == term(size + period);
        let cycle = self.preperiod..self.preperiod + self.period;
        let period = (1..self.period)
            .filter(|&shorter| self.period.is_multiple_of(shorter))
            .find(|&shorter| cycle.clone().all(|size| repeats(size, shorter)))
            .unwrap_or(self.period);
        let last_odd = (0..self.preperiod).rfind(|&size| !repeats(size, period));
        Period { preperiod: last_odd.map_or(0, |size| size + 1), period }
    }
}

/// Tries every period in linear time: the Z-algorithm, run from the last term backward, gives for
/// each shift the length of the tail that it leaves unchanged.
fn least_period<T: Eq>(
    terms: &[T],
    proof: impl Fn(Period) -> u64,
    watcher: &Watcher,
) -> Result<Option<Period>> {
    let count = terms.len();
    let back = |steps: usize| &terms[count - 1 - steps];
    let mut tails = vec![count];
    let (mut from, mut to) = (0, 0);
    let mut meter = Meter::new(watcher);
    for shift in 1..count {
        if proof(Period { preperiod: 0, period: shift as u64 }) > count as u64 {
            break;
        }
        meter.spend(1)?;
        let mut tail = if shift < to { tails[shift - from].min(to - shift) } else { 0 };
        while shift + tail < count && back(tail) == back(shift + tail) {
            tail += 1;
        }
        if shift + tail > to {
            (from, to) = (shift, shift + tail);
        }
        tails.push(tail);
        let period = Period { preperiod: (count - shift - tail) as u64, period: shift as u64 };
        if proof(period) <= count as u64 {
            return Ok(Some(period));
        }
    }
    Ok(None)
}
