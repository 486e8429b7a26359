//! Finds a split of a given value for a whole block of sizes at once.
//!
//! Keep a row of bits for each value, set at the sizes that have it. Fix one part of a split, of size
//! i and value a. The row of value b, moved along by i, then says which sizes split into that part
//! and one worth b, for an option worth a ^ b. A thousand or two such *probes* cover a block if
//! they take turns among the frequent b, since sizes follow patterns that no one b fits. Every bit stands for a legal split, so nothing here can be wrong.

use fearless_simd::{Level, Simd, SimdBase, dispatch, u64x8};

use crate::{Result, Watcher};

const WORDS: usize = 16;
const BLOCK: usize = 64 * WORDS;
/// The largest fixed part.
const REACH: usize = 1 << 17;
/// With more values than this, the rows cost more than they save.
const VALUE_LIMIT: usize = 1 << 12;
/// How many of the most frequent values take turns, and the probes in a turn.
const PARTNERS: usize = 64;
const BATCH: usize = 32;
/// Turns spent on covering the whole block; beyond that only the size asked about matters.
const EAGER_TURNS: usize = 64;
/// After this many, reading that size's splits one by one is quicker.
const TURN_LIMIT: usize = 128;
const EVEN_BITS: u64 = u64::MAX / 3;

/// How far the search for one value has come in this block.
#[derive(Clone, Copy, Default)]
struct Search {
    found: [u64; WORDS],
    turns: usize,
}

pub struct Witnesses {
    level: Level,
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
            level: Level::new(),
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
        witnesses.by_frequency.truncate(PARTNERS);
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
            for covered in &mut self.covered {
                covered.fill(false);
            }
        }
        &self.covered[(size - self.block) % 2]
    }

    /// Whether a split of `size` that is worth `value` could be found.
    pub fn shows(&mut self, size: usize, value: usize) -> bool {
        let place = size - self.block;
        dispatch!(self.level, simd => loop {
            let Search { found, turns } = &self.searches[value];
            let shown = found[place / 64] >> (place % 64) & 1 == 1;
            let enough = self.covered[place % 2][value] || *turns >= EAGER_TURNS;
            if shown && enough || *turns == TURN_LIMIT {
                break shown;
            }
            self.take_turn(simd, value);
        })
    }

    #[inline(always)]
    fn take_turn<S: Simd>(&mut self, simd: S, value: usize) {
        let Search { found, turns } = &mut self.searches[value];
        let partners = self.by_frequency.len();
        let (round, partner) = (*turns / partners, self.by_frequency[*turns % partners]);
        *turns += 1;
        let row = &self.rows[partner * self.row_words..][..self.row_words];
        let parts = self.parts[value ^ partner].get(round * BATCH..).unwrap_or_default();
        let origin = self.block - self.take - self.base;
        let mut everywhere = u64x8::splat(simd, u64::MAX);
        for (found, word) in found.chunks_exact_mut(8).zip((0..).step_by(8)) {
            let mut bits = u64x8::from_slice(simd, found);
            for part in &parts[..parts.len().min(BATCH)] {
                let (words, shift) =
                    (&row[(origin - part) / 64 + word..][..9], (origin - part) as u32 % 64);
                let (low, high) =
                    (u64x8::from_slice(simd, &words[..8]), u64x8::from_slice(simd, &words[1..]));
                bits |= low >> shift | high << 1 << (63 - shift);
            }
            bits.store_slice(found);
            everywhere &= bits;
        }
        let everywhere = everywhere.iter().fold(u64::MAX, |all, word| all & word);
        for (parity, covered) in self.covered.iter_mut().enumerate() {
            covered[value] = everywhere >> parity & EVEN_BITS == EVEN_BITS;
        }
    }
}
