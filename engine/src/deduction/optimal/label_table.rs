//! A table of labels for one set of secrets and the guesses that still matter to it.
//!
//! The search spends its time going over subsets of a label table's rows. It makes a smaller table when
//! a set promises much work, so that the labels it reads stay in the processor's caches.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use hashbrown::HashMap;

use crate::deduction::rules::{Id, LANES, Lanes, Space};
use crate::deduction::strategy::kernel::{self, LABEL_LIMIT, ROW_LIMIT, Rows, Sizes};
use crate::{Result, Watcher};

/// A secret, by its place in a label table.
pub type Row = u32;

/// A guess, by its place in a label table.
pub type Column = u32;

pub struct LabelTable {
    pub secrets: Vec<Id>,
    pub guesses: Vec<Id>,
    /// Where each secret stands among the guesses.
    pub own_columns: Vec<Column>,
    pub labels: usize,
    /// For each block of guesses, a row for each secret.
    tiles: Vec<Lanes>,
    level: Level,
}

/// Upper bounds on the parts that guesses make of a set, the winning part included.
pub struct Spread {
    /// Exactly the most for a guess that may be the secret.
    pub by_candidate: usize,
    pub by_any: usize,
}

impl LabelTable {
    pub fn bytes(secrets: usize, guesses: usize) -> u64 {
        (secrets as u64 + 8) * guesses.next_multiple_of(LANES) as u64
    }

    /// `None` if some guess makes more parts than bytes can count. Every secret must be a guess.
    pub fn new(
        space: &dyn Space,
        secrets: Vec<Id>,
        guesses: Vec<Id>,
        own_columns: Vec<Column>,
        watcher: &Watcher,
    ) -> Result<Option<LabelTable>> {
        let mut tiles = vec![Lanes::ZERO; secrets.len() * guesses.len().div_ceil(LANES)];
        let blocks = guesses.chunks(LANES).zip(tiles.chunks_mut(secrets.len()));
        let mut labels = 0;
        if let Some(labeller) = space.labeller() {
            labels = labeller.labels();
            for (guesses, tile) in blocks {
                labeller.label(&secrets, guesses, tile);
            }
        } else {
            let (mut replies, mut names) = (Vec::new(), HashMap::new());
            for (guesses, tile) in blocks {
                watcher.check()?;
                for (lane, &guess) in guesses.iter().enumerate() {
                    space.replies(&secrets, guess, &mut replies)?;
                    names.clear();
                    for (row, reply) in tile.iter_mut().zip(replies.drain(..)) {
                        let unused = names.len() as u8;
                        row.0[lane] = *names.entry(reply).or_insert(unused);
                    }
                    labels = labels.max(names.len());
                    if labels > LABEL_LIMIT {
                        return Ok(None);
                    }
                }
            }
        }
        Ok(Some(LabelTable { secrets, guesses, own_columns, labels, tiles, level: Level::new() }))
    }

    pub fn blocks(&self) -> usize {
        self.guesses.len().div_ceil(LANES)
    }

    pub fn ids(&self, rows: &[Row]) -> Vec<Id> {
        rows.iter().map(|&row| self.secrets[row as usize]).collect()
    }

    #[inline(always)]
    fn tile<'a>(&'a self, block: usize, rows: &'a [Row]) -> impl Rows<'a> {
        let tile = &self.tiles[block * self.secrets.len()..][..self.secrets.len()];
        rows.iter().map(move |&row| &tile[row as usize])
    }

    /// The label that each of `rows` gives one guess.
    pub fn column<'a>(&'a self, rows: &'a [Row], column: Column) -> impl Iterator<Item = u8> {
        let column = column as usize;
        self.tile(column / LANES, rows).map(move |row| row.0[column % LANES])
    }

    /// How many parts every guess makes of `rows`, and the most in each block.
    pub fn parts(&self, rows: &[Row]) -> (Vec<u8>, Vec<u8>) {
        let mut parts = vec![0; self.blocks() * LANES];
        let mut ceilings = vec![0; self.blocks()];
        dispatch!(self.level, simd => for (block, parts) in parts.chunks_mut(LANES).enumerate() {
            let counts = kernel::count_parts(simd, self.tile(block, rows), self.labels);
            counts.store_slice(parts);
            ceilings[block] = counts.reduce_max();
        });
        parts.truncate(self.guesses.len());
        (parts, ceilings)
    }

    /// The sizes of the parts that a block of guesses makes of `rows`.
    pub fn sizes(&self, block: usize, rows: &[Row], sizes: &mut Vec<Sizes>) {
        sizes.clear();
        sizes.resize(rows.len().min(self.labels), [0; LANES]);
        dispatch!(self.level, simd => for batch in rows.chunks(ROW_LIMIT) {
            let whole = batch.len() == rows.len();
            kernel::add_sizes(simd, self.tile(block, batch), self.labels, whole, sizes);
        });
    }

    /// How finely `rows` can be split. `ceilings` bounds each block's parts; it comes from a superset.
    pub fn spread(&self, rows: &[Row], ceilings: &[u8], only_candidates: bool) -> Spread {
        dispatch!(self.level, simd => self.spread_with(simd, rows, ceilings, only_candidates))
    }

    #[inline(always)]
    fn spread_with<S: Simd>(
        &self,
        simd: S,
        rows: &[Row],
        ceilings: &[u8],
        only_candidates: bool,
    ) -> Spread {
        let most = rows.len().min(self.labels) as u8;
        let mut by_candidate = 0;
        let (mut counted, mut parts) = (usize::MAX, [0; LANES]);
        for &row in rows {
            let column = self.own_columns[row as usize] as usize;
            let block = column / LANES;
            if ceilings[block].min(most) > by_candidate {
                if block != counted {
                    parts =
                        kernel::count_parts(simd, self.tile(block, rows), self.labels).to_array();
                    counted = block;
                }
                by_candidate = by_candidate.max(parts[column % LANES]);
            }
        }
        // Winning is worth about one part, so it is of little use to know of one part more.
        let mut by_any = by_candidate.saturating_add((!only_candidates).into()).min(most);
        if !only_candidates && by_any < most {
            let mut bar = u8x64::splat(simd, by_any);
            for (block, &ceiling) in ceilings.iter().enumerate() {
                if ceiling > by_any {
                    let parts = kernel::count_parts(simd, self.tile(block, rows), self.labels);
                    if parts.simd_gt(bar).any_true() {
                        by_any = parts.reduce_max();
                        bar = u8x64::splat(simd, by_any);
                        if by_any == most {
                            break;
                        }
                    }
                }
            }
        }
        Spread { by_candidate: by_candidate.into(), by_any: by_any.into() }
    }
}
