//! The sizes of the parts into which a block of guesses splits a set, by the fastest means at hand.

use fearless_simd::{Level, dispatch};
use hashbrown::HashMap;

use super::kernel::{self, ROW_LIMIT, Sizes};
use crate::deduction::rules::{Id, LANES, Labeller, Lanes, Reply, Space};
use crate::meter::STRETCH;
use crate::{Meter, Result, Watcher};

/// Buffers for measuring, kept from block to block.
#[derive(Default)]
pub struct PartSizes {
    /// A block whose guesses all have a part of this size may be given up, with no sizes.
    pub too_large: Option<u32>,
    sizes: Vec<Sizes>,
    rows: Vec<Lanes>,
    replies: Vec<Reply>,
    counts: HashMap<Reply, u32>,
}

impl PartSizes {
    /// Every part, the winning one included, for up to [`LANES`] guesses.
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
        let labels = labeller.labels();
        for batch in secrets.chunks(ROW_LIMIT) {
            self.rows.resize(batch.len(), Lanes::ZERO);
            labeller.label(batch, guesses, &mut self.rows);
            let (rows, whole) = (self.rows.iter(), batch.len() == secrets.len());
            let too_large = self.too_large.and_then(|size| u8::try_from(size).ok());
            dispatch!(Level::new(), simd => {
                let hopeless = match too_large {
                    Some(size) if whole => kernel::all_reach(simd, rows.clone(), size),
                    _ => false,
                };
                if !hopeless {
                    self.sizes.resize(secrets.len().min(labels), [0; LANES]);
                    kernel::add_sizes(simd, rows, labels, whole, &mut self.sizes);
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
        let mut meter = Meter::new(watcher);
        for (lane, &guess) in guesses.iter().enumerate() {
            for batch in secrets.chunks(STRETCH as usize) {
                meter.spend(batch.len())?;
                self.replies.clear();
                space.replies(batch, guess, &mut self.replies)?;
                for &reply in &self.replies {
                    *self.counts.entry(reply).or_default() += 1;
                }
            }
            self.sizes.resize(self.sizes.len().max(self.counts.len()), [0; LANES]);
            for (sizes, (_, count)) in self.sizes.iter_mut().zip(self.counts.drain()) {
                sizes[lane] = count;
            }
        }
        Ok(())
    }
}

/// No guess leaves more parts open, the winning one aside, of a set of this size.
pub fn most_open(space: &dyn Space, secrets: usize) -> usize {
    secrets.min(space.most_replies().saturating_sub(1)).max(1)
}
