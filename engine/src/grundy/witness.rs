//! Finds a split of a given value for a whole block of sizes at once.
//!
//! Keep a row of bits for each value, set at the sizes that have it. Fix one part of a split, of size
//! i and value a. The row of value b, moved along by i, then says which sizes split into that part
//! and one worth b, for an option worth a ^ b. Trying the most frequent b first, a few hundred such
//! *probes* cover a block. Every bit stands for a legal split, so nothing here can be wrong.

use crate::{Result, Watcher};

const WORDS: usize = 16;
const BLOCK: usize = 64 * WORDS;
/// The largest fixed part.
const REACH: usize = 1 << 17;
/// With more values than this, the rows cost more than they save.
const VALUE_LIMIT: usize = 1 << 12;
/// Probes between two looks at the result.
const BATCH: usize = 32;
/// Probes spent on covering the whole block; beyond that only the size asked about matters.
const EAGER: usize = 512;
const EVEN_BITS: u64 = u64::MAX / 3;

/// How far the search for one value has come in this block.
#[derive(Clone, Copy, Default)]
struct Search {
    found: [u64; WORDS],
    /// The next probe: a place in `by_frequency`, and one among the parts that go with it.
    partner: usize,
    part: usize,
    probes: usize,
}

pub struct Witnesses {
    take: usize,
    /// The size that the first bit of a row stands for.
    base: usize,
    row_words: usize,
    rows: Vec<u64>,
    /// For each value, the sizes that have it and can serve as the fixed part.
    parts: Vec<Vec<usize>>,
    by_frequency: Vec<usize>,
    block: usize,
    searches: Vec<Search>,
    /// For even and for odd places in the block, the values found at every one of them.
    covered: [Vec<bool>; 2],
}

impl Witnesses {
    /// For the sizes from `values.len()` to `end`, and splits that take `take`; `None` if it cannot pay.
    pub fn new(
        values: &[u32],
        take: usize,
        bound: usize,
        end: usize,
        watcher: &Watcher,
    ) -> Result<Option<Witnesses>> {
        let size = values.len();
        // The fixed part is strictly the smaller one, so the parts are never equal.
        let reach = REACH.min(size.saturating_sub(take) / 2);
        if reach < 2 * BLOCK || bound > VALUE_LIMIT {
            return Ok(None);
        }
        let base = size - take - reach;
        let row_words = (end - base).div_ceil(64) + WORDS + 1;
        watcher.fits((8 * (bound * row_words + reach) + size_of_val(values)) as u64)?;
        let mut parts = vec![Vec::new(); bound];
        // A part of a block's length or more leaves the other among the sizes already valued.
        for part in BLOCK..reach {
            parts[values[part] as usize].push(part);
        }
        let mut witnesses = Witnesses {
            take,
            base,
            row_words,
            rows: vec![0; bound * row_words],
            parts,
            by_frequency: (0..bound).collect(),
            block: size,
            searches: vec![Search::default(); bound],
            covered: [vec![false; bound], vec![false; bound]],
        };
        let mut counts = vec![0; bound];
        for (size, &value) in values.iter().enumerate().skip(base) {
            counts[value as usize] += 1;
            witnesses.record(size, value as usize);
        }
        witnesses.by_frequency.retain(|&value| counts[value] > 0);
        witnesses.by_frequency.sort_by_key(|&value| std::cmp::Reverse(counts[value]));
        Ok(Some(witnesses))
    }

    pub fn record(&mut self, size: usize, value: usize) {
        let bit = size - self.base;
        self.rows[value * self.row_words + bit / 64] |= 1 << (bit % 64);
    }

    /// For each value, whether it is already known to be an option of `size`. Sizes must come in
    /// order, and a block may begin only once every size before it is recorded.
    pub fn known_options(&mut self, size: usize) -> &[bool] {
        if size >= self.block + BLOCK {
            self.block = size;
            self.searches.fill(Search::default());
            self.covered.iter_mut().for_each(|covered| covered.fill(false));
        }
        &self.covered[(size - self.block) % 2]
    }

    /// Whether a split of `size` that is worth `value` could be found.
    pub fn shows(&mut self, size: usize, value: usize) -> bool {
        let place = size - self.block;
        loop {
            let Search { found, probes, partner, .. } = &self.searches[value];
            let shown = found[place / 64] >> (place % 64) & 1 == 1;
            let enough = self.covered[place % 2][value] || *probes >= EAGER;
            if shown && enough || *partner == self.by_frequency.len() {
                return shown;
            }
            self.probe(value);
        }
    }

    fn probe(&mut self, value: usize) {
        let search = &mut self.searches[value];
        let partner = self.by_frequency[search.partner];
        let row = &self.rows[partner * self.row_words..][..self.row_words];
        let parts = &self.parts[value ^ partner][search.part..];
        let mut found = search.found;
        for part in parts.iter().take(BATCH) {
            let bit = self.block - self.take - part - self.base;
            let (words, shift) = (&row[bit / 64..][..=WORDS], bit % 64);
            for (at, found) in found.iter_mut().enumerate() {
                *found |= words[at] >> shift | words[at + 1] << 1 << (63 - shift);
            }
        }
        search.found = found;
        search.probes += parts.len().min(BATCH);
        (search.partner, search.part) = if parts.len() > BATCH {
            (search.partner, search.part + BATCH)
        } else {
            (search.partner + 1, 0)
        };
        let everywhere = found.iter().fold(u64::MAX, |all, word| all & word);
        for (parity, covered) in self.covered.iter_mut().enumerate() {
            covered[value] = everywhere >> parity & EVEN_BITS == EVEN_BITS;
        }
    }
}
