//! Vector routines that measure how [`LANES`] guesses at once split a set, from rows of labels.
//!
//! With few labels, a table look-up turns each label into a bit or a count. With few rows, the rows
//! are compared in pairs. Everything here is inlined into a caller that has chosen the instructions.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use crate::deduction::rules::{LANES, Lanes};

/// The size of one part for each guess of a block, or 0 where a guess has no more parts.
pub type Sizes = [u32; LANES];

/// The most rows that can be counted in bytes.
pub const ROW_LIMIT: usize = 255;

/// How many labels one sweep over the rows deals with. A table's last entry is for all the others.
const SWEEP: usize = 14;

/// The most labels: as many whole sweeps as a byte has room for.
pub const LABEL_LIMIT: usize = 256 / SWEEP * SWEEP;

/// Rows of labels that can be gone through again and again.
pub trait Rows<'a>: ExactSizeIterator<Item = &'a Lanes> + Clone {}

impl<'a, T: ExactSizeIterator<Item = &'a Lanes> + Clone> Rows<'a> for T {}

#[inline(always)]
pub fn load<S: Simd>(simd: S, lanes: &Lanes) -> u8x64<S> {
    u8x64::load_array_ref(simd, &lanes.0)
}

/// For each lane, the byte of `table` that `index` names.
#[inline(always)]
fn look_up<S: Simd>(simd: S, table: u128, index: u8x64<S>) -> u8x64<S> {
    let table = u8x64::block_splat(u8x16::load_array(simd, table.to_le_bytes()));
    table.swizzle_dyn_within_blocks(index)
}

/// How many different labels each lane holds.
#[inline(always)]
pub fn count_parts<'a, S: Simd>(simd: S, rows: impl Rows<'a>, labels: usize) -> u8x64<S> {
    const BITS: u128 = 0x8040_2010_0804_0201;
    let zero = u8x64::splat(simd, 0);
    let mut parts = zero;
    if labels <= 16 {
        let (mut low, mut high) = (zero, zero);
        for row in rows {
            low |= look_up(simd, BITS, load(simd, row));
            high |= look_up(simd, BITS << 64, load(simd, row));
        }
        parts = low.count_ones() + high.count_ones();
    } else if labels <= 32 {
        let mut seen = [zero; 4];
        for row in rows {
            let label = load(simd, row);
            let bit = look_up(simd, BITS << 64 | BITS, label & 15);
            for (byte, seen) in seen.iter_mut().enumerate() {
                *seen = (label & 24).simd_eq(8 * byte as u8).select(*seen | bit, *seen);
            }
        }
        for seen in seen {
            parts += seen.count_ones();
        }
    } else if rows.len() < labels {
        let mut later = rows;
        while let Some(own) = later.next() {
            let mut distance = zero + 1;
            for other in later.clone() {
                distance = distance.min(load(simd, own) ^ load(simd, other));
            }
            parts += distance;
        }
    } else {
        for first in (0..labels).step_by(SWEEP) {
            let (mut low, mut high) = (zero, zero);
            for row in rows.clone() {
                let label = (load(simd, row) - first as u8).min(SWEEP as u8);
                low |= look_up(simd, BITS, label);
                high |= look_up(simd, BITS << 80 >> 16, label);
            }
            parts += low.count_ones() + high.count_ones();
        }
    }
    parts
}

/// Adds the parts of up to [`ROW_LIMIT`] rows to `sizes`.
///
/// If the rows are the `whole` set, `sizes` needs an entry for each row or for each label,
/// whichever are fewer. Otherwise it needs one for each label.
#[inline(always)]
pub fn add_sizes<'a, S: Simd>(
    simd: S,
    rows: impl Rows<'a>,
    labels: usize,
    whole: bool,
    sizes: &mut [Sizes],
) {
    if whole && rows.len() < labels {
        let zero = u8x64::splat(simd, 0);
        let mut later = rows.clone();
        for (at, sizes) in sizes.iter_mut().enumerate() {
            // A part is counted at its first row.
            let Some(own) = later.next() else { break };
            let mut size = zero + 1;
            for other in later.clone() {
                size = load(simd, own).simd_eq(load(simd, other)).select(size + 1, size);
            }
            for other in rows.clone().take(at) {
                size = load(simd, own).simd_eq(load(simd, other)).select(zero, size);
            }
            accumulate(sizes, size);
        }
    } else {
        for (sweep, sizes) in sizes.chunks_mut(SWEEP).enumerate() {
            let counts = count_labels(simd, rows.clone(), (sweep * SWEEP) as u8);
            for (sizes, count) in sizes.iter_mut().zip(counts) {
                accumulate(sizes, count);
            }
        }
    }
}

/// Whether every lane surely has a part of at least `size`. It looks at the first labels only.
#[inline(always)]
pub fn all_reach<'a, S: Simd>(simd: S, rows: impl Rows<'a>, size: u8) -> bool {
    let mut largest = u8x64::splat(simd, 0);
    for count in count_labels(simd, rows, 0) {
        largest = largest.max(count);
    }
    largest.simd_ge(size).all_true()
}

/// How often each lane holds the label `first` and each of the following ones.
#[inline(always)]
fn count_labels<'a, S: Simd>(simd: S, mut rows: impl Rows<'a>, first: u8) -> [u8x64<S>; SWEEP] {
    let zero = u8x64::splat(simd, 0);
    let mut counts = [zero; SWEEP];
    while rows.len() > 0 {
        // Two labels share a byte, and half a byte counts to 15.
        let mut pairs = [zero; SWEEP / 2];
        for row in rows.by_ref().take(15) {
            let label = (load(simd, row) - first).min(SWEEP as u8);
            for (index, pair) in pairs.iter_mut().enumerate() {
                *pair += look_up(simd, 0x1001 << (16 * index), label);
            }
        }
        for (index, &pair) in pairs.iter().enumerate() {
            counts[2 * index] += pair & 15;
            counts[2 * index + 1] += pair >> 4;
        }
    }
    counts
}

#[inline(always)]
fn accumulate<S: Simd>(sums: &mut Sizes, bytes: u8x64<S>) {
    for (sum, byte) in sums.iter_mut().zip(bytes.to_array()) {
        *sum += u32::from(byte);
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Chance;

    fn levels() -> Vec<Level> {
        let best = Level::new();
        let mut levels = vec![Some(Level::baseline()), Some(best)];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend([best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]);
        levels.drain(..).flatten().collect()
    }

    #[test]
    fn a_block_is_hopeless_only_if_every_lane_is() {
        let mut rows = [Lanes::ZERO; 3];
        rows[0].0[LANES - 1] = 1;
        for level in levels() {
            let reach =
                [2, 3].map(|size| dispatch!(level, simd => all_reach(simd, rows.iter(), size)));
            assert_eq!(reach, [true, false]);
        }
    }

    #[test]
    fn every_instruction_level_counts_as_a_plain_loop_does() {
        let mut chance = Chance::seed_from_u64(1);
        for labels in [2, 14, 15, 16, 17, 29, 32, 33, 81, 243, LABEL_LIMIT] {
            for size in [1, 2, 13, 16, 31, 90, 244, ROW_LIMIT] {
                // The first lane is constant, to fill a counter.
                let mut label =
                    |lane: usize| chance.random_range(0..labels.min(1 + 9 * lane)) as u8;
                let rows: Vec<_> =
                    (0..size).map(|_| Lanes(std::array::from_fn(&mut label))).collect();
                for level in levels() {
                    let mut sizes = vec![[0; LANES]; size.min(labels)];
                    let parts = dispatch!(level, simd => {
                        add_sizes(simd, rows.iter(), labels, true, &mut sizes);
                        count_parts(simd, rows.iter(), labels).to_array()
                    });
                    for lane in 0..LANES {
                        let mut plain = vec![0; labels];
                        rows.iter().for_each(|row| plain[usize::from(row.0[lane])] += 1);
                        let mut found: Vec<u32> = sizes.iter().map(|sizes| sizes[lane]).collect();
                        for sizes in [&mut plain, &mut found] {
                            sizes.retain(|&size| size > 0);
                            sizes.sort_unstable();
                        }
                        assert_eq!(found, plain, "{labels} labels, {size} rows, {level:?}");
                        assert_eq!(usize::from(parts[lane]), plain.len());
                    }
                }
            }
        }
    }
}
