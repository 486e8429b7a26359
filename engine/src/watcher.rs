use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// What is being counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Unit {
    /// Positions of an open game.
    Positions,
    /// Moves, of one position or of a whole search.
    Moves,
    /// Sizes of a pile.
    Piles,
    /// Amounts that are tried against a condition, to find the moves in one pile.
    Amounts,
    /// Codes that a keeper may hold.
    Secrets,
    /// Codes that may be guessed.
    Guesses,
    /// Different replies to a guess.
    Replies,
    /// Games of a match.
    Games,
}

/// How far long work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// So many things are done.
    Count {
        /// What they are.
        unit: Unit,
        /// How many are done.
        done: u64,
        /// How many there are, if that is known.
        total: Option<u64>,
    },
    /// The optimum lies between these, both included.
    Bounds {
        /// What no strategy beats.
        lower: u64,
        /// What the best strategy so far reaches.
        upper: u64,
    },
}

/// The one value that long work takes: it carries the interrupt, the limits and progress.
///
/// The default never stops anything. Solvers call [`Watcher::check`] every few milliseconds.
#[derive(Clone, Default)]
pub struct Watcher {
    interrupt: Option<Arc<AtomicBool>>,
    clock: Option<Arc<dyn Fn() -> Duration + Send + Sync>>,
    /// A reading of the clock.
    deadline: Option<Duration>,
    memory_limit: Option<u64>,
    /// The bytes that the caller holds while the work runs.
    held: u64,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Watcher {
    /// Stops work once `flag` is raised.
    pub fn interrupted_by(self, flag: Arc<AtomicBool>) -> Self {
        Watcher { interrupt: Some(flag), ..self }
    }

    /// Reads the time from `clock`, which must never go back, in place of the system's clock.
    /// A deadline already set keeps the time that it has left.
    pub fn timed_by(self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        let deadline = self.time_left().and_then(|left| clock().checked_add(left));
        Watcher { clock: Some(Arc::new(clock)), deadline, ..self }
    }

    /// Stops work after `time` from now, or at an earlier deadline already set.
    pub fn within(self, time: Duration) -> Self {
        let deadline = self.now().checked_add(time).into_iter().chain(self.deadline).min();
        Watcher { deadline, ..self }
    }

    /// Lifts the deadline, for the part of a job that no answer can do without.
    pub fn without_deadline(self) -> Self {
        Watcher { deadline: None, ..self }
    }

    /// Refuses work that needs more than `bytes`, or than a lower limit already set.
    pub fn limited_to(self, bytes: u64) -> Self {
        let limit = bytes.min(self.memory_limit()).saturating_add(self.held);
        Watcher { memory_limit: Some(limit), ..self }
    }

    /// Counts `bytes` that the caller holds against the limit, beside whatever the work needs.
    pub fn holding(self, bytes: u64) -> Self {
        Watcher { held: self.held.saturating_add(bytes), ..self }
    }

    /// Sends progress to `listener`, from any thread.
    pub fn reporting_to(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Watcher { listener: Some(Arc::new(listener)), ..self }
    }

    /// Fails if the work should stop now. It reads the clock, so keep it out of innermost loops.
    pub fn check(&self) -> Result<()> {
        if self.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(Error::Interrupted)
        } else if self.deadline.is_some_and(|deadline| self.now() >= deadline) {
            Err(Error::OutOfTime)
        } else {
            Ok(())
        }
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.now()))
    }

    /// Fails unless the work may hold `needed` bytes in all. Ask before allocating.
    pub fn fits(&self, needed: u64) -> Result<()> {
        let needed = needed.saturating_add(self.held);
        let limit = self.memory_limit.unwrap_or(u64::MAX);
        if needed > limit { Err(Error::OutOfMemory { needed, limit }) } else { Ok(()) }
    }

    /// The most bytes that the work may hold.
    pub fn memory_limit(&self) -> u64 {
        self.memory_limit.map_or(u64::MAX, |limit| limit.saturating_sub(self.held))
    }

    /// Whether `error` came from this watcher's refusal of more than `bytes` for the work itself.
    pub(crate) fn needed_more_than(&self, bytes: u64, error: &Error) -> bool {
        matches!(error, Error::OutOfMemory { needed, .. } if needed.saturating_sub(self.held) > bytes)
    }

    /// Tells the listener, if there is one.
    pub fn report(&self, progress: Progress) {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
    }

    pub(crate) fn now(&self) -> Duration {
        static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
        match &self.clock {
            Some(clock) => clock(),
            None => FIRST_READING.elapsed(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;

    #[test]
    fn deadlines_follow_the_callers_clock() {
        let seconds = Arc::new(AtomicU64::new(100));
        let read = seconds.clone();
        let watcher = Watcher::default()
            .timed_by(move || Duration::from_secs(read.load(Ordering::Relaxed)))
            .within(Duration::from_secs(5));
        seconds.store(104, Ordering::Relaxed);
        assert_eq!((watcher.check(), watcher.time_left()), (Ok(()), Some(Duration::from_secs(1))));
        let moved = watcher.clone().timed_by(|| Duration::from_secs(9000));
        seconds.store(105, Ordering::Relaxed);
        assert_eq!(watcher.check(), Err(Error::OutOfTime));
        assert_eq!(moved.time_left(), Some(Duration::from_secs(1)));
    }
}
