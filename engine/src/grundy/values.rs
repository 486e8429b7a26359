use std::ops::Range;

use super::breaking::Breaking;
use super::taking::Taking;
use super::{Parts, Period, Sequence, TakeBreak};
use crate::{Meter, Result, Watcher};

/// Asking whether an amount is allowed counts as this many moves. A caller's test may be slow, and
/// a higher count only reads the clock more often.
const CONDITION_MOVES: usize = 64;

/// The Grundy value of each size of pile.
#[derive(Clone, Debug)]
pub struct Values(Form);

#[derive(Clone, Debug)]
enum Form {
    /// Under one run of amounts from `least` to `most`, values rise by one every `least` sizes, and
    /// start again after `cycle = least + most`.
    Stairs {
        least: u64,
        cycle: Option<u64>,
    },
    Listed(Sequence<u32>),
}

impl Values {
    /// The values of the sizes up to `last`, and of all sizes if a period is proved on the way.
    pub fn of(rule: &TakeBreak, last: u64, watcher: &Watcher) -> Result<Values> {
        if let Some(&[(least, most)]) = rule.as_subtraction().map(|amounts| amounts.runs()) {
            return Ok(Values(Form::Stairs { least, cycle: least.checked_add(most) }));
        }
        let greatest = rule.amounts().greatest();
        let provable = rule.middle.is_empty() || rule.parts != Parts::Equal;
        let proof = greatest
            .filter(|_| provable)
            .map(|greatest| move |period| terms_to_prove(rule, period).saturating_add(greatest));
        let sequence = if rule.middle.is_empty() {
            let mut taking = Taking::new(rule);
            Sequence::grow(last, proof, watcher, |values| Ok(taking.next(values)))
        } else {
            let mut breaking = Breaking::new(rule, watcher);
            Sequence::grow(last, proof, watcher, |values| breaking.next(values))
        };
        Ok(Values(Form::Listed(sequence?)))
    }

    /// The values up to `last` when a move must also pass `allows(size, take)`. No period is sought.
    pub fn restricted(
        rule: &TakeBreak,
        last: u64,
        watcher: &Watcher,
        allows: impl Fn(u64, u64) -> Result<bool>,
    ) -> Result<Values> {
        let amounts = rule.amounts();
        let mut options = Vec::new();
        let mut meter = Meter::new(watcher);
        let next =
            |values: &[u32]| {
                let size = values.len() as u64;
                options.clear();
                for take in amounts.up_to(size) {
                    meter.spend(CONDITION_MOVES)?;
                    let mut ways = rule.ways(size, take).peekable();
                    if ways.peek().is_some() && allows(size, take)? {
                        let value = |size: u64| values[size as usize];
                        let rest = size - take;
                        options.extend(ways.map(|part| {
                            value(rest - part) ^ if part > 0 { value(part) } else { 0 }
                        }));
                    }
                }
                meter.spend(options.len())?;
                Ok(mex(&options))
            };
        Ok(Values(Form::Listed(Sequence::grow(last, None::<fn(Period) -> u64>, watcher, next)?)))
    }

    /// The value of a size that was asked for, or of any size if there is a period.
    #[inline]
    pub fn get(&self, size: u64) -> u64 {
        match &self.0 {
            Form::Stairs { least, cycle } => {
                let phase = cycle.map_or(size, |cycle| size % cycle);
                if *least == 1 { phase } else { phase / least }
            }
            Form::Listed(sequence) => sequence.get(size).into(),
        }
    }

    /// The least period and preperiod, if they are proved.
    pub fn period(&self) -> Option<Period> {
        match &self.0 {
            Form::Stairs { cycle, .. } => cycle.map(|period| Period { preperiod: 0, period }),
            Form::Listed(sequence) => sequence.period(),
        }
    }

    /// The sizes in `among` that are worth `value`, from the largest down.
    /// Under one run of amounts the sizes between them cost no time.
    #[inline]
    pub fn sizes_worth(&self, value: u64, mut among: Range<u64>) -> impl Iterator<Item = u64> {
        std::iter::from_fn(move || {
            let Form::Stairs { least, cycle } = self.0 else {
                return among.rfind(|&size| self.get(size) == value);
            };
            let top = among.next_back()?;
            let phase = cycle.map_or(top, |cycle| top % cycle);
            let step =
                value.checked_mul(least).filter(|&step| cycle.is_none_or(|cycle| step < cycle))?;
            let step_top = step.saturating_add(least - 1);
            let size = if phase >= step {
                top - phase + step_top.min(phase)
            } else {
                (top - phase).checked_sub(cycle?)? + step_top.min(cycle? - 1)
            };
            among.end = size;
            (size >= among.start).then_some(size)
        })
    }
}

/// How many values, beyond the greatest take, prove a period. The preperiod counts as 1 or more,
/// since an empty pile is not a part of a split, and taking a whole pile has its own amounts.
fn terms_to_prove(rule: &TakeBreak, Period { preperiod, period }: Period) -> u64 {
    let once = preperiod.max(1) + period;
    match rule.parts {
        // A value depends only on the values within one take of it.
        _ if rule.middle.is_empty() => once,
        // Guy and Smith: the larger part of any later split can shed one period and keep its value.
        Parts::Any => 2 * once,
        // Where that would make the parts equal, one more period moves from one part to the other.
        _ => 2 * once + period,
    }
}

fn mex(options: &[u32]) -> u32 {
    let mut seen = vec![false; options.len() + 1];
    for &option in options {
        if let Some(seen) = seen.get_mut(option as usize) {
            *seen = true;
        }
    }
    seen.iter().take_while(|&&seen| seen).count() as u32
}
