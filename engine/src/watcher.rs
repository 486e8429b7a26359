use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// What is being counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Unit {
    Positions,
    Moves,
    Piles,
    Secrets,
    Guesses,
    Replies,
    Games,
}

/// How far long work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Count {
        unit: Unit,
        done: u64,
        total: Option<u64>,
    },
    /// The optimum lies between these, both included.
    Bounds {
        lower: u64,
        upper: u64,
    },
}

/// The one value that long work takes: it carries the interrupt, the limits and progress.
///
/// The default never stops anything. Solvers call [`Watcher::check`] every few milliseconds.
#[derive(Clone, Default)]
pub struct Watcher {
    interrupt: Option<Arc<AtomicBool>>,
    deadline: Option<Instant>,
    memory_limit: Option<u64>,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Watcher {
    /// Stops work once `flag` is raised.
    pub fn interrupted_by(self, flag: Arc<AtomicBool>) -> Self {
        Watcher { interrupt: Some(flag), ..self }
    }

    /// Stops work after `time` from now, or at an earlier deadline already set.
    pub fn within(self, time: Duration) -> Self {
        let deadline = Instant::now().checked_add(time).into_iter().chain(self.deadline).min();
        Watcher { deadline, ..self }
    }

    /// Lifts the deadline, for the part of a job that no answer can do without.
    pub fn without_deadline(self) -> Self {
        Watcher { deadline: None, ..self }
    }

    /// Refuses work that needs more than `bytes`, or than a lower limit already set.
    pub fn limited_to(self, bytes: u64) -> Self {
        Watcher { memory_limit: Some(bytes.min(self.memory_limit())), ..self }
    }

    /// Sends progress to `listener`, from any thread.
    pub fn reporting_to(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Watcher { listener: Some(Arc::new(listener)), ..self }
    }

    /// Fails if the work should stop now. It reads the clock, so keep it out of innermost loops.
    pub fn check(&self) -> Result<()> {
        if self.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(Error::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Error::OutOfTime)
        } else {
            Ok(())
        }
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Fails unless the work may hold `needed` bytes in all. Ask before allocating.
    pub fn fits(&self, needed: u64) -> Result<()> {
        let limit = self.memory_limit();
        if needed > limit { Err(Error::OutOfMemory { needed, limit }) } else { Ok(()) }
    }

    /// The most bytes that the work may hold.
    pub fn memory_limit(&self) -> u64 {
        self.memory_limit.unwrap_or(u64::MAX)
    }

    /// Tells the listener, if there is one.
    pub fn report(&self, progress: Progress) {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
    }
}
