//! When to look at the watcher: after so much work, however it falls among positions.

use std::hash::{Hash, Hasher};

use crate::{Error, Result, Watcher};

/// The work between two looks, in moves generated. Less stops sooner, and reads the clock more.
pub(crate) const STRETCH: u64 = 1 << 12;

/// Making a move through [`crate::Game`] costs about as much as generating this many packed ones.
const PLAYED_MOVE: u64 = 16;

/// Counts work down to the next look at the watcher.
pub(crate) struct Countdown {
    left: u64,
    stretch: u64,
    longest: u64,
}

impl Default for Countdown {
    fn default() -> Self {
        Countdown::of_steps(1)
    }
}

impl Countdown {
    /// For work that comes in steps so small that `per_move` of them cost as much as a move.
    pub fn of_steps(per_move: u64) -> Self {
        let stretch = STRETCH * per_move;
        Countdown { left: stretch, stretch, longest: stretch }
    }

    /// For rules whose moves may be far dearer than their number shows. The first look comes at
    /// once, and each stretch is twice the last, so none is longer than all the work before it.
    pub fn cautious() -> Self {
        Countdown { left: 0, stretch: 1, longest: STRETCH }
    }

    /// Counts `work`, and says whether it is time to look.
    #[inline]
    pub fn is_due_after(&mut self, work: usize) -> bool {
        let (left, due) = self.left.overflowing_sub(work as u64);
        self.left = left;
        if due {
            self.left = self.stretch;
            self.stretch = self.longest.min(2 * self.stretch);
        }
        due
    }
}

/// Keeps one thread's work within a [`Watcher`]'s limits, cheaply enough for an innermost loop.
pub struct Meter<'a> {
    watcher: &'a Watcher,
    countdown: Countdown,
    held: u64,
}

impl<'a> Meter<'a> {
    /// A meter that has counted nothing yet.
    pub fn new(watcher: &'a Watcher) -> Self {
        Meter { watcher, countdown: Countdown::default(), held: 0 }
    }

    /// Counts `moves` generated, or work that costs as much, and now and then checks the watcher.
    #[inline]
    pub fn spend(&mut self, moves: usize) -> Result<()> {
        if self.countdown.is_due_after(moves) { self.watcher.check() } else { Ok(()) }
    }

    /// Counts a move made in a position that has `width` of them. A game may go through them all
    /// to make one.
    #[inline]
    pub(crate) fn spend_played(&mut self, width: usize) -> Result<()> {
        self.spend(width.max(PLAYED_MOVE as usize))
    }

    /// Goes on with a [`Countdown::cautious`].
    pub(crate) fn be_cautious(&mut self) {
        self.countdown = Countdown::cautious();
    }

    /// Counts `moves`, and leaves the check to the next [`Meter::spend`].
    #[inline]
    pub(crate) fn owe(&mut self, moves: usize) {
        self.countdown.left = self.countdown.left.saturating_sub(moves as u64);
    }

    /// Counts `bytes` more as held, or fails if the watcher has no room for them.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<()> {
        let held = self.held.saturating_add(bytes as u64);
        self.watcher.fits(held)?;
        self.held = held;
        Ok(())
    }

    /// Stops counting `bytes` that were held.
    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.held = self.held.saturating_sub(bytes as u64);
    }

    /// Appends to a list, and holds what the list grows by.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<()> {
        if list.len() == list.capacity() {
            let more = growth(list.len());
            self.hold(more * size_of::<T>())?;
            reserve(list, more)?;
        }
        list.push(item);
        Ok(())
    }

    /// The bytes held.
    pub(crate) fn held(&self) -> u64 {
        self.held
    }
}

/// How much room a full list gains. Doubling would copy less, and count more that is never used.
pub(crate) fn growth(length: usize) -> usize {
    const LEAST: usize = 16;
    LEAST.max(length / 2)
}

/// Makes room for just `more` items, with an error where the system has no memory to give.
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    list.try_reserve_exact(more).map_err(|_| Error::MemoryRefused)
}

/// The same for a list that grows by doubling.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    if list.capacity() - list.len() >= more {
        return Ok(());
    }
    reserve(list, more.max(list.len()))
}

/// What the allocator adds to each block.
pub(crate) const ALLOCATOR_HEADER: usize = 16;

/// About how much memory a value owns outside itself. Its hash reads all of that, and so
/// measures it with no help from the game.
pub(crate) fn owned_bytes<T: Hash>(value: &T) -> usize {
    struct Length(usize);

    impl Hasher for Length {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut length = Length(ALLOCATOR_HEADER);
    value.hash(&mut length);
    length.0
}
