//! Values of rules that never split. The options of a long run of amounts are a window that slides
//! one size at a time, so only the value that enters and the one that leaves need be looked at.

use super::TakeBreak;

/// A shorter run is cheaper to read afresh for each size.
const LONG_RUN: u64 = 8;

pub struct Taking<'a> {
    rule: &'a TakeBreak,
    long_runs: Vec<(u64, u64)>,
    other_amounts: Vec<usize>,
    /// For each value, how often it stands in the windows.
    counts: Vec<u32>,
    /// One bit for each value whose count is not 0.
    counted: Vec<u64>,
    /// For each value, the last size that had it as an option outside the windows.
    stamps: Vec<usize>,
}

impl<'a> Taking<'a> {
    pub fn new(rule: &'a TakeBreak) -> Self {
        let (long_runs, short): (Vec<_>, Vec<_>) =
            rule.end.runs().iter().partition(|(low, high)| high - low >= LONG_RUN);
        let other_amounts =
            short.iter().flat_map(|&(low, high)| low as usize..=high as usize).collect();
        Taking { rule, long_runs, other_amounts, counts: vec![], counted: vec![], stamps: vec![] }
    }

    /// The value of the next size. It must be called for each size in turn.
    pub fn next(&mut self, values: &[u32]) -> u32 {
        let size = values.len();
        // Keep room for one more value than any so far.
        if values.last().map_or(0, |&last| last as usize + 1) >= self.counts.len() {
            self.counted.push(0);
            self.counts.resize(self.counted.len() * 64, 0);
            self.stamps.resize(self.counts.len(), usize::MAX);
        }
        let left = |take: u64| values[size - take as usize] as usize;
        for &(low, high) in self.long_runs.iter().take_while(|run| run.0 < size as u64) {
            let enters = left(low);
            self.counts[enters] += 1;
            self.counted[enters / 64] |= 1 << (enters % 64);
            if high < size as u64 - 1 {
                let leaves = left(high + 1);
                self.counts[leaves] -= 1;
                self.counted[leaves / 64] ^= u64::from(self.counts[leaves] == 0) << (leaves % 64);
            }
        }
        let reached = self.other_amounts.partition_point(|&take| take < size);
        for &take in &self.other_amounts[..reached] {
            self.stamps[values[size - take] as usize] = size;
        }
        if self.rule.whole.contains(size as u64) {
            self.stamps[0] = size;
        }
        let uncounted = self.counted.iter().enumerate().filter(|(_, word)| **word != u64::MAX);
        let mut free = uncounted.flat_map(|(at, word)| {
            (word.trailing_ones() as usize..64)
                .filter(move |bit| word >> bit & 1 == 0)
                .map(move |bit| at * 64 + bit)
        });
        free.find(|&value| self.stamps[value] != size).expect("one value is above all so far")
            as u32
    }
}
