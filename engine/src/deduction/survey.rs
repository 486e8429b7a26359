//! The sizes of the parts into which a block of guesses splits a set, by the fastest means at hand.

use fearless_simd::{Level, dispatch};
use hashbrown::HashMap;

use super::kernel::{self, ROW_LIMIT};
use super::{Id, LANES, Labeller, Lanes, Reply, Space};
use crate::{Result, Watcher};

/// The size of one part for each guess of a block, or 0 where a guess has no more parts.
pub type Sizes = [u32; LANES];

/// Buffers for surveying, kept from block to block.
#[derive(Default)]
pub struct Survey {
    sizes: Vec<Sizes>,
    rows: Vec<Lanes>,
    replies: Vec<Reply>,
    counts: HashMap<Reply, u32>,
}

impl Survey {
    /// Every part, the winning one included, for up to [`LANES`] ascending guesses.
    ///
    /// Spare lanes hold nothing of use.
    pub fn sizes(
        &mut self,
        space: &dyn Space,
        secrets: &[Id],
        guesses: &[Id],
        watcher: &Watcher,
    ) -> Result<&[Sizes]> {
        self.sizes.clear();
        if space.is_ordered() {
            self.by_order(secrets, guesses);
        } else if let Some(labeller) = space.labeller() {
            self.by_labels(labeller, secrets, guesses);
        } else {
            self.by_replies(space, secrets, guesses, watcher)?;
        }
        Ok(&self.sizes)
    }

    fn by_order(&mut self, secrets: &[Id], guesses: &[Id]) {
        self.sizes.resize(3, [0; LANES]);
        for (lane, guess) in guesses.iter().enumerate() {
            let below = secrets.partition_point(|secret| secret < guess);
            let found = usize::from(secrets.get(below) == Some(guess));
            for (part, size) in [below, found, secrets.len() - below - found].iter().enumerate() {
                self.sizes[part][lane] = *size as u32;
            }
        }
    }

    fn by_labels(&mut self, labeller: &dyn Labeller, secrets: &[Id], guesses: &[Id]) {
        /// Few enough rows to stay in the nearest cache.
        const BATCH: usize = 2 * ROW_LIMIT;
        let labels = labeller.labels();
        let whole = secrets.len() <= ROW_LIMIT;
        self.sizes.resize(secrets.len().min(labels), [0; LANES]);
        for batch in secrets.chunks(BATCH) {
            self.rows.resize(batch.len(), Lanes::ZERO);
            labeller.label(batch, guesses, &mut self.rows);
            dispatch!(Level::new(), simd => for rows in self.rows.chunks(ROW_LIMIT) {
                let mut sizes = self.sizes.iter_mut();
                let row = |at: usize| kernel::load(simd, &rows[at]);
                let add = |counts| {
                    if let Some(sizes) = sizes.next() {
                        kernel::accumulate(sizes, counts);
                    }
                };
                if whole {
                    kernel::part_sizes(simd, rows.len(), row, labels, add);
                } else {
                    kernel::label_counts(simd, rows.len(), row, labels, add);
                }
            });
        }
    }

    fn by_replies(
        &mut self,
        space: &dyn Space,
        secrets: &[Id],
        guesses: &[Id],
        watcher: &Watcher,
    ) -> Result<()> {
        for (lane, &guess) in guesses.iter().enumerate() {
            for (index, batch) in secrets.chunks(1 << 12).enumerate() {
                if index > 0 {
                    watcher.check()?;
                }
                self.replies.clear();
                space.replies(batch, guess, &mut self.replies)?;
                self.replies.iter().for_each(|&reply| *self.counts.entry(reply).or_default() += 1);
            }
            self.sizes.resize(self.sizes.len().max(self.counts.len()), [0; LANES]);
            for (sizes, (_, count)) in self.sizes.iter_mut().zip(self.counts.drain()) {
                sizes[lane] = count;
            }
        }
        Ok(())
    }
}

/// No guess splits a set of this size into more parts than this, the winning one included.
pub fn most_parts(space: &dyn Space, secrets: usize) -> usize {
    let most = if space.is_ordered() { Some(3) } else { space.labeller().map(Labeller::labels) };
    most.map_or(secrets, |most| most.min(secrets))
}
