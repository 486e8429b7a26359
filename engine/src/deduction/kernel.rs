//! Vector routines that measure how [`LANES`] guesses at once split a set, from rows of labels.
//!
//! All of them are inlined into a caller that has chosen the instruction level.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::{LANES, Lanes};

/// The most rows that can be counted in bytes.
pub const ROW_LIMIT: usize = 255;

/// How many labels one sweep counts: two to a byte, and one table entry kept for all the others.
const SWEEP: usize = 14;

#[inline(always)]
pub fn load<S: Simd>(simd: S, lanes: &Lanes) -> u8x64<S> {
    u8x64::load_array_ref(simd, &lanes.0)
}

#[inline(always)]
fn table<S: Simd>(simd: S, entries: u128) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array(simd, entries.to_le_bytes()))
}

/// Calls `each` with the size of one part in every lane, or 0, until every part has had its turn.
///
/// It takes up to [`ROW_LIMIT`] rows. With no fewer rows than labels, the turns follow the labels.
#[inline(always)]
pub fn part_sizes<S: Simd>(
    simd: S,
    rows: usize,
    row: impl Fn(usize) -> u8x64<S>,
    labels: usize,
    mut each: impl FnMut(u8x64<S>),
) {
    if rows < labels {
        let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
        for at in 0..rows {
            // A part is counted at its first row.
            let own = row(at);
            let mut size = one;
            for later in at + 1..rows {
                size = own.simd_eq(row(later)).select(size + one, size);
            }
            for earlier in 0..at {
                size = own.simd_eq(row(earlier)).select(zero, size);
            }
            each(size);
        }
    } else {
        label_counts(simd, rows, row, labels, each);
    }
}

/// Calls `each` with how often label 0, 1, … occurs in every lane of up to [`ROW_LIMIT`] rows.
#[inline(always)]
pub fn label_counts<S: Simd>(
    simd: S,
    rows: usize,
    row: impl Fn(usize) -> u8x64<S>,
    labels: usize,
    mut each: impl FnMut(u8x64<S>),
) {
    let zero = u8x64::splat(simd, 0);
    for first in (0..labels).step_by(SWEEP) {
        let mut counts = [zero; SWEEP];
        // Half a byte counts to 15.
        for start in (0..rows).step_by(15) {
            let mut pairs = [zero; SWEEP / 2];
            for at in start..rows.min(start + 15) {
                let label = (row(at) - first as u8).min(u8x64::splat(simd, 15));
                for (index, pair) in pairs.iter_mut().enumerate() {
                    *pair += table(simd, 0x1001 << (16 * index)).swizzle_dyn_within_blocks(label);
                }
            }
            for (index, &pair) in pairs.iter().enumerate() {
                counts[2 * index] += pair & 15;
                counts[2 * index + 1] += pair >> 4;
            }
        }
        for &count in &counts[..SWEEP.min(labels - first)] {
            each(count);
        }
    }
}

/// Adds bytes to wider counts.
#[inline(always)]
pub fn accumulate<S: Simd>(sums: &mut [u32; LANES], bytes: u8x64<S>) {
    for (sum, byte) in sums.iter_mut().zip(bytes.to_array()) {
        *sum += u32::from(byte);
    }
}
