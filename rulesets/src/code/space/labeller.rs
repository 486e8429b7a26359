//! The feedback rules across 64 guesses at once.
//!
//! Guesses are stored on their side: one vector holds the first peg of 64 guesses, the next their
//! second, and one more for each symbol holds how often they use it. A secret's pegs are then
//! compared with a whole block in a few instructions each.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64};
use hunsu_engine::deduction::{Codes, Id, LANES, Labeller, Lanes, Symbol};
use hunsu_engine::{Result, Watcher};

use super::marks::{MARKS_IN_BYTE, marks};
use super::{SYMBOL_LIMIT, most_replies};
use crate::code::feedback::Feedback;

/// 0, 1, 3, 6, …: where the labels for each number of shared pegs begin.
const TRIANGLES: [u8; 16] = [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105, 120];

/// A peg of a secret.
#[derive(Clone, Copy)]
struct Peg {
    symbol: u8,
    /// How many pegs of a guess its symbol can match; 0 where an earlier peg has the same symbol.
    matches: u8,
}

pub struct PegLabeller {
    feedback: Feedback,
    length: usize,
    labels: usize,
    /// The pegs of every code, one code after another.
    pegs: Vec<Peg>,
    /// For each block of guesses, `planes` vectors: the pegs, then the counts of each symbol.
    blocks: Vec<Lanes>,
    planes: usize,
    pub(super) level: Level,
}

/// How many labels a rule needs, or `None` where bytes cannot hold its symbols or its replies.
fn labels(feedback: Feedback, length: usize, symbols: usize) -> Option<usize> {
    let fits = match feedback {
        Feedback::Counts | Feedback::PerSlot => length < TRIANGLES.len(),
        Feedback::Exact | Feedback::Shared => true,
        Feedback::Positions => length <= MARKS_IN_BYTE,
        Feedback::HigherLower => false,
    };
    (fits && symbols <= SYMBOL_LIMIT).then(|| most_replies(feedback, length))
}

impl PegLabeller {
    pub fn bytes_per_guess(feedback: Feedback, length: usize, symbols: usize) -> usize {
        labels(feedback, length, symbols).map_or(0, |_| (size_of::<Peg>() + 1) * length + symbols)
    }

    pub fn new(
        feedback: Feedback,
        length: usize,
        symbols: usize,
        codes: &Codes,
        watcher: &Watcher,
    ) -> Result<Option<Self>> {
        let Some(labels) = labels(feedback, length, symbols) else { return Ok(None) };
        let (planes, level, count) = (length + symbols, Level::new(), codes.guesses().len());
        let pegs = Vec::with_capacity(count * length);
        let blocks = Vec::with_capacity(count.div_ceil(LANES) * planes);
        let mut labeller = PegLabeller { feedback, length, labels, pegs, blocks, planes, level };
        for guesses in (0..count as Id).collect::<Vec<_>>().chunks(LANES) {
            watcher.check()?;
            for &guess in guesses {
                labeller.push_pegs(&codes.code(guess).0);
            }
            labeller.blocks.extend(labeller.block(guesses));
        }
        Ok(Some(labeller))
    }

    fn push_pegs(&mut self, code: &[Symbol]) {
        self.pegs.extend(code.iter().enumerate().map(|(place, symbol)| {
            let matches = match self.feedback {
                _ if code[..place].contains(symbol) => 0,
                Feedback::PerSlot => self.length,
                _ => code.iter().filter(|&other| other == symbol).count(),
            };
            Peg { symbol: *symbol as u8, matches: matches as u8 }
        }));
    }

    #[inline(always)]
    fn pegs(&self, id: Id, length: usize) -> &[Peg] {
        &self.pegs[id as usize * length..][..length]
    }

    fn block(&self, guesses: &[Id]) -> Vec<Lanes> {
        let mut planes = vec![Lanes::ZERO; self.planes];
        for lane in 0..LANES {
            let guess = guesses[lane.min(guesses.len() - 1)];
            for (place, peg) in self.pegs(guess, self.length).iter().enumerate() {
                planes[place].0[lane] = peg.symbol;
                planes[self.length + usize::from(peg.symbol)].0[lane] += 1;
            }
        }
        planes
    }

    /// A constant `length` lets the compiler unroll the pegs and keep them in registers.
    #[inline(always)]
    fn fill<S: Simd>(
        &self,
        simd: S,
        length: usize,
        block: &[Lanes],
        secrets: &[Id],
        rows: &mut [Lanes],
    ) {
        let (guess, counts) = block.split_at(length);
        for (row, &secret) in rows.iter_mut().zip(secrets) {
            let secret = self.pegs(secret, length);
            let label = if self.feedback == Feedback::Positions {
                let secret = |place: usize| u8x64::splat(simd, secret[place].symbol);
                marks(simd, length, 0..length, secret, |place| load(simd, &guess[place]))
            } else {
                let (exact, shared) = matched(simd, secret, guess, counts);
                match self.feedback {
                    Feedback::Exact => exact,
                    Feedback::Shared => exact.simd_eq(length as u8).select(shared + 1, shared),
                    _ => {
                        let firsts = u8x64::block_splat(u8x16::load_array(simd, TRIANGLES));
                        let label = firsts.swizzle_dyn_within_blocks(shared) + exact;
                        label.min((self.labels - 1) as u8)
                    }
                }
            };
            label.store_array(&mut row.0);
        }
    }
}

impl Labeller for PegLabeller {
    fn labels(&self) -> usize {
        self.labels
    }

    fn label(&self, secrets: &[Id], guesses: &[Id], rows: &mut [Lanes]) {
        let first = guesses[0] as usize;
        let gathered;
        let block = if first.is_multiple_of(LANES)
            && let Ok(guesses) = <&[Id; LANES]>::try_from(guesses)
            && (guesses[0]..).zip(guesses).fold(true, |run, (next, &guess)| run & (next == guess))
        {
            &self.blocks[first / LANES * self.planes..][..self.planes]
        } else {
            gathered = self.block(guesses);
            &gathered
        };
        dispatch!(self.level, simd => match self.length {
            4 => self.fill(simd, 4, block, secrets, rows),
            5 => self.fill(simd, 5, block, secrets, rows),
            6 => self.fill(simd, 6, block, secrets, rows),
            length => self.fill(simd, length, block, secrets, rows),
        })
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> u8x64<S> {
    u8x64::load_array_ref(simd, &lanes.0)
}

/// How many pegs are exact, and how many are matched, exact or not.
#[inline(always)]
fn matched<S: Simd>(
    simd: S,
    secret: &[Peg],
    guess: &[Lanes],
    counts: &[Lanes],
) -> (u8x64<S>, u8x64<S>) {
    let (mut exact, mut shared) = (u8x64::splat(simd, 0), u8x64::splat(simd, 0));
    for (peg, guessed) in secret.iter().zip(guess) {
        exact = load(simd, guessed).simd_eq(peg.symbol).select(exact + 1, exact);
        shared += load(simd, &counts[usize::from(peg.symbol)]).min(peg.matches);
    }
    (exact, shared)
}
