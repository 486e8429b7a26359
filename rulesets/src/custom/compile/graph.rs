//! A compiled game as the solvers see it.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use hunsu_engine::open::{Estimate, Expansion, Graph, Shape};
use hunsu_engine::{Ending, Next, Result, Value};

use super::layout::Layout;
use super::lower::{GROUP, Program};
use super::symmetry::Shift;
use super::{Compiled, Words, machine};
use crate::custom::Custom;

/// How many positions share one run of a program.
const LANES: usize = 32;

/// The same for the children of one position, which are often few.
const FEW: usize = 8;

/// How many choices of one position are walked between two looks at the watcher.
const WALKED_STRETCH: usize = 1 << 12;

thread_local! {
    static REGISTERS: RefCell<Vec<i64>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone)]
pub struct Packed<K> {
    game: Arc<Custom>,
    compiled: Arc<Compiled>,
    level: Level,
    key: PhantomData<K>,
}

impl<K: Words> Packed<K> {
    pub fn new(game: Arc<Custom>, compiled: Arc<Compiled>) -> Self {
        Packed { game, compiled, level: Level::new(), key: PhantomData }
    }

    pub fn pack(&self, cells: &[i64]) -> K {
        let mut key = K::zero(self.compiled.layout.words);
        self.compiled.layout.pack(cells, key.words_mut());
        key
    }

    /// Expands a position by walking the rules, which also names any rule that fails.
    #[cold]
    fn walk(&self, key: &K, into: &mut Expansion<K>) -> Result<()> {
        let cells = self.compiled.layout.unpack(key.words());
        let fault = |failure| self.game.fault(failure, &cells);
        let (mut child, mut walked) = (cells.clone(), 0usize);
        let mut add = |tried| {
            walked += 1;
            if walked.is_multiple_of(WALKED_STRETCH) {
                into.check()?;
            }
            if let Some(chosen) = tried {
                child.copy_from_slice(&cells);
                let next = self.game.make(&mut child, &chosen).map_err(fault)?;
                into.push_then(self.pack(&child), next);
            }
            Ok(())
        };
        let mut added = Ok(());
        let ending = self.game.each_move(&cells, &mut |tried| {
            added = add(tried);
            added.is_ok()
        });
        let ending = added.and(ending.map_err(fault))?;
        into.close(|| ending.expect("a position without moves has ended"));
        Ok(())
    }

    /// Runs the programs on `N` positions at a time, and shows `visit` each position's registers.
    #[inline(always)]
    fn evaluate<const N: usize>(
        &self,
        positions: &[K],
        mut visit: impl FnMut(&K, Lane<N>) -> Result<()>,
    ) -> Result<()> {
        let Compiled { layout, programs, .. } = &*self.compiled;
        let turn = self.game.state.turn.map(|slot| layout.fields[slot]);
        let player = |key: &K| turn.map_or(0, |turn| (turn.read(key.words()) - 1) as usize);
        let size = layout.words
            + programs.iter().map(|program| program.operations.len()).max().unwrap_or(0);
        REGISTERS.with_borrow_mut(|store| {
            // Registers start on a cache line, so that no vector straddles two.
            const LINE: usize = 8;
            store.resize(store.len().max(programs.len() * size * N + LINE), 0);
            let skipped = store.as_ptr().align_offset(LINE * size_of::<i64>()).min(LINE);
            let registers = store[skipped..].as_chunks_mut::<N>().0;
            for batch in positions.chunks(N) {
                for (at, (program, registers)) in
                    programs.iter().zip(registers.chunks_mut(size)).enumerate()
                {
                    if batch.iter().any(|key| player(key) == at) {
                        for (lane, key) in batch.iter().enumerate() {
                            registers
                                .iter_mut()
                                .zip(key.words())
                                .for_each(|(register, &word)| register[lane] = word as i64);
                        }
                        machine::run(self.level, &program.operations, layout.words, registers);
                    }
                }
                for (lane, key) in batch.iter().enumerate() {
                    let at = player(key);
                    visit(
                        key,
                        Lane { program: &programs[at], registers: &registers[at * size..], lane },
                    )?;
                }
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn expand_by<const N: usize>(&self, positions: &[K], into: &mut Expansion<K>) -> Result<()> {
        self.evaluate::<N>(positions, |key, lane| {
            if lane.get(lane.program.fault) != 0 {
                return self.walk(key, into);
            }
            lane.push_children(key, &self.compiled.layout, into);
            into.close(|| lane.ending(self.compiled.shape.scored));
            Ok(())
        })
    }

    /// A position that has ended is known exactly. In any other, more moves promise more.
    fn estimate_by<const N: usize>(
        &self,
        positions: &[K],
        estimates: &mut [Estimate],
    ) -> Result<()> {
        let mut estimates = estimates.iter_mut();
        self.evaluate::<N>(positions, |_, lane| {
            let estimate = estimates.next().expect("there is one for each position");
            estimate.promise = lane.count_moves();
            if estimate.promise == 0 && lane.get(lane.program.fault) == 0 {
                let margin = lane.ending(self.compiled.shape.scored).margin();
                (estimate.least, estimate.most) = (margin, margin);
            }
            Ok(())
        })
    }

    /// Shows `visit` each position's index and image, for every symmetry but doing nothing.
    #[inline(always)]
    fn images(&self, batch: &[K], mut visit: impl FnMut(usize, K)) {
        for symmetry in &self.compiled.symmetries {
            let mut images: [K; LANES] =
                std::array::from_fn(|_| K::zero(self.compiled.layout.words));
            for &Shift { from, to, bits, rotation } in symmetry {
                for (image, key) in images.iter_mut().zip(batch) {
                    image.words_mut()[to] |= (key.words()[from] & bits).rotate_left(rotation);
                }
            }
            (0..batch.len()).zip(images).for_each(|(at, image)| visit(at, image));
        }
    }
}

impl<K: Words> Graph for Packed<K> {
    type Key = K;

    fn shape(&self) -> Shape {
        self.compiled.shape
    }

    fn extra_turns(&self) -> bool {
        self.game.extra_turns
    }

    fn expand(&self, positions: &[K], into: &mut Expansion<K>) -> Result<()> {
        match positions.len() {
            _ if self.compiled.programs.is_empty() => {
                positions.iter().try_for_each(|key| self.walk(key, into))
            }
            ..=2 => self.expand_by::<1>(positions, into),
            _ => self.expand_by::<LANES>(positions, into),
        }
    }

    fn estimate(&self, positions: &[K], estimates: &mut [Estimate]) -> Result<()> {
        match positions.len() {
            _ if self.compiled.programs.is_empty() => Ok(()),
            ..=FEW => self.estimate_by::<FEW>(positions, estimates),
            _ => self.estimate_by::<LANES>(positions, estimates),
        }
    }

    fn canonize(&self, positions: &mut [K]) -> Result<()> {
        dispatch!(self.level, _ => {
            for batch in positions.chunks_mut(LANES) {
                let originals: smallvec::SmallVec<[K; LANES]> = batch.iter().cloned().collect();
                self.images(&originals, |at, image| batch[at] = image.min(batch[at].clone()));
            }
        });
        Ok(())
    }

    fn count_images(&self, positions: &[K], counts: &mut [u64]) -> Result<()> {
        // A position has as many images as the group has members for each one that leaves it alone.
        let members = self.compiled.symmetries.len() as u64 + 1;
        for (batch, counts) in positions.chunks(LANES).zip(counts.chunks_mut(LANES)) {
            counts.fill(1);
            self.images(batch, |at, image| counts[at] += u64::from(image == batch[at]));
            counts
                .iter_mut()
                .for_each(|count| *count = if *count == 1 { members } else { members / *count });
        }
        Ok(())
    }
}

/// What a program computed for one position.
struct Lane<'a, const N: usize> {
    program: &'a Program,
    registers: &'a [[i64; N]],
    lane: usize,
}

impl<const N: usize> Lane<'_, N> {
    #[inline(always)]
    fn get(&self, register: machine::Register) -> i64 {
        self.registers[register][self.lane]
    }

    #[inline(always)]
    fn push_children<K: Words>(&self, key: &K, layout: &Layout, into: &mut Expansion<K>) {
        let Program { legal, recipes, lengths, turns, .. } = self.program;
        let count = key.words().len();
        let sorted = |mut child: K| {
            if !layout.sorted.is_empty() {
                layout.sort(child.words_mut());
            }
            child
        };
        for (group, &register) in legal.iter().enumerate() {
            let mut bits = self.get(register) as u64;
            while bits != 0 {
                let at = group * GROUP + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let (recipes, mut child) = (&recipes[at * count..][..count], key.clone());
                for (word, recipe) in child.words_mut().iter_mut().zip(recipes) {
                    *word = (*word & recipe.keep)
                        .wrapping_add(recipe.add)
                        .wrapping_add(self.get(recipe.extra) as u64);
                }
                let Some(length) = lengths[at] else {
                    into.push_then(sorted(child), turns[at]);
                    continue;
                };
                let first = into.children().len();
                let run = (0..self.get(length) as u64).map(|step| {
                    let mut later = child.clone();
                    for (word, recipe) in later.words_mut().iter_mut().zip(recipes) {
                        *word = word.wrapping_add(recipe.stride.wrapping_mul(step));
                    }
                    later
                });
                // A test inside the loop would keep it from being vectorised.
                if layout.sorted.is_empty() {
                    into.extend(run);
                } else {
                    into.extend(run.map(sorted));
                }
                if turns[at] == Next::Again {
                    for place in first..into.children().len() {
                        into.mark_again(place);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> i64 {
        let Program { legal, runs, .. } = self.program;
        let bits = |group: usize| self.get(legal[group]);
        let taken = runs.iter().filter(|(at, _)| bits(at / GROUP) >> (at % GROUP) & 1 == 1);
        let further: i64 =
            taken.map(|&(_, length)| self.get(length).wrapping_sub(1)).fold(0, i64::wrapping_add);
        further
            .wrapping_add((0..legal.len()).map(|group| i64::from(bits(group).count_ones())).sum())
    }

    #[inline(always)]
    fn ending(&self, has_score: bool) -> Ending {
        let outcome = self.program.outcome.map(|register| self.get(register));
        if has_score {
            Ending::scored(outcome)
        } else {
            [Value::Loss, Value::Draw, Value::Win][outcome[0] as usize].into()
        }
    }
}
