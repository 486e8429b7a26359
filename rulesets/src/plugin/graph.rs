//! An open game from a plugin, as it is searched.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::sync::Arc;

use hunsu_engine::open::{
    Estimate, Expansion, FalseClaim, Graph, Key, Method, Open, Shape, Solver, false_claim, search,
};
use hunsu_engine::{Chance, Error, Game, Result, Watcher};
use itertools::Itertools;

use super::OpenGame;
use super::call::call;
use super::open::Expanded;
use crate::problem::Flaw;

/// How many words of children one call may need room for, unless one position needs more.
/// More would mean fewer calls, and a buffer that no longer fits the cache.
const ROOM: usize = 1 << 16;

type Position = <OpenGame as Game>::Position;

pub(super) fn solver<K: Words>(
    game: Arc<OpenGame>,
    root: &Position,
    method: Method,
    watcher: &Watcher,
) -> Result<Box<dyn Solver<OpenGame>>> {
    search(game.clone(), Keyed::<K>::new(game), pack, root, method, watcher)
}

/// The first of the plugin's claims that its own moves contradict.
pub(super) fn check<K: Words>(
    game: Arc<OpenGame>,
    root: &Position,
    chance: &mut Chance,
    watcher: &Watcher,
) -> Result<Option<FalseClaim<Position>>> {
    false_claim(&*game, &Keyed::<K>::new(game.clone()), pack, root, chance, watcher)
}

fn pack<K: Words>(position: &Position) -> K {
    K::split(position, position.len()).next().expect("a position is one key")
}

/// A key that is a plugin's words. Arrays cross the interface without being copied.
pub(super) trait Words: Key {
    fn split(flat: &[u64], words: usize) -> impl Iterator<Item = Self>;

    fn flat(keys: &[Self]) -> Cow<'_, [u64]>;

    fn edit<T>(keys: &mut [Self], edit: impl FnOnce(&mut [u64]) -> T) -> T;
}

impl<const N: usize> Words for [u64; N] {
    #[inline]
    fn split(flat: &[u64], _: usize) -> impl Iterator<Item = Self> {
        flat.as_chunks().0.iter().copied()
    }

    #[inline]
    fn flat(keys: &[Self]) -> Cow<'_, [u64]> {
        keys.as_flattened().into()
    }

    #[inline]
    fn edit<T>(keys: &mut [Self], edit: impl FnOnce(&mut [u64]) -> T) -> T {
        edit(keys.as_flattened_mut())
    }
}

impl Words for Box<[u64]> {
    fn split(flat: &[u64], words: usize) -> impl Iterator<Item = Self> {
        flat.chunks_exact(words).map(Box::from)
    }

    fn flat(keys: &[Self]) -> Cow<'_, [u64]> {
        keys.concat().into()
    }

    fn edit<T>(keys: &mut [Self], edit: impl FnOnce(&mut [u64]) -> T) -> T {
        let mut flat = keys.concat();
        let answer = edit(&mut flat);
        for (word, edited) in keys.iter_mut().flatten().zip(flat) {
            *word = edited;
        }
        answer
    }
}

struct Keyed<K> {
    game: Arc<OpenGame>,
    batch: usize,
    key: PhantomData<K>,
}

impl<K: Words> Keyed<K> {
    fn new(game: Arc<OpenGame>) -> Self {
        let batch = (ROOM / (game.words * game.most_moves)).max(1);
        Keyed { game, batch, key: PhantomData }
    }

    /// The fault of the first position that also fails alone, so that the right one is named.
    #[cold]
    fn blame(&self, flaw: Flaw, positions: &[K], alone: impl Fn(&[K]) -> Result<()>) -> Error {
        if positions.len() > 1
            && let Some(fault) = positions.chunks(1).find_map(|one| alone(one).err())
        {
            return fault;
        }
        self.game.fault(flaw, &K::flat(&positions[..1]))
    }
}

impl<K: Words> Graph for Keyed<K> {
    type Key = K;

    fn shape(&self) -> Shape {
        self.game.shape
    }

    #[inline]
    fn extra_turns(&self) -> bool {
        self.game.extra_turns()
    }

    #[inline]
    fn expand(&self, positions: &[K], into: &mut Expansion<K>) -> Result<()> {
        let game = &*self.game;
        for batch in positions.chunks(self.batch) {
            game.expanded(
                game.expand_for_search,
                &K::flat(batch),
                batch.len(),
                |Expanded { outlooks, children, again }| {
                    let first = into.children().len();
                    let counts = outlooks.iter().map(|outlook| outlook.moves);
                    into.append(counts, K::split(children, game.words), |at| {
                        game.ending_of(&outlooks[at])
                    });
                    for place in again.iter().positions(|&again| again == 1) {
                        into.mark_again(first + place);
                    }
                },
            )
            .map_err(|flaw| {
                self.blame(flaw, batch, |one| self.expand(one, &mut Expansion::default()))
            })?;
        }
        Ok(())
    }

    #[inline]
    fn canonize(&self, positions: &mut [K]) -> Result<()> {
        let count = positions.len();
        let Some((canonize, _)) = self.game.symmetry.filter(|_| count > 0) else { return Ok(()) };
        let state = self.game.instance.state;
        K::edit(positions, |flat| {
            // SAFETY: the state is the plugin's own, and `flat` holds `count` whole positions.
            call("canonize", |text| unsafe { canonize(state, flat.as_mut_ptr(), count, text) })
        })
        .map(drop)
        .map_err(|flaw| self.blame(flaw, positions, |one| self.canonize(&mut one.to_vec())))
    }

    fn count_images(&self, positions: &[K], counts: &mut [u64]) -> Result<()> {
        let count = positions.len().min(counts.len());
        let Some((_, count_images)) = self.game.symmetry.filter(|_| count > 0) else {
            return Ok(());
        };
        let (state, flat) = (self.game.instance.state, K::flat(positions));
        // SAFETY: the state is the plugin's own, and both arrays have `count` entries.
        call("count_images", |text| unsafe {
            count_images(state, flat.as_ptr(), count, counts.as_mut_ptr(), text)
        })
        .and_then(|_| {
            let most = u64::from(u32::MAX);
            counts.iter().try_for_each(|&images| Flaw::check("images", images, 1..=most).map(drop))
        })
        .map_err(|flaw| self.blame(flaw, positions, |one| self.count_images(one, &mut [1])))
    }

    #[inline]
    fn estimate(&self, positions: &[K], estimates: &mut [Estimate]) -> Result<()> {
        let count = positions.len().min(estimates.len());
        let Some(estimate) = self.game.estimate.filter(|_| count > 0) else { return Ok(()) };
        let (state, flat) = (self.game.instance.state, K::flat(positions));
        // SAFETY: the state is the plugin's own, and both arrays have `count` entries.
        call("estimate", |text| unsafe {
            estimate(state, flat.as_ptr(), count, estimates.as_mut_ptr(), text)
        })
        .and_then(|_| match estimates.iter().find(|bounds| bounds.least > bounds.most) {
            Some(bounds) => Flaw::check("least", bounds.least, i64::MIN..=bounds.most).map(drop),
            None => Ok(()),
        })
        .map_err(|flaw| {
            self.blame(flaw, positions, |one| self.estimate(one, &mut [Estimate::UNKNOWN]))
        })
    }
}
