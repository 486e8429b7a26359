//! Plays games on all threads, and counts and logs them in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use hunsu_engine::{Chance, Progress, Unit, Watcher};
use rand::SeedableRng;

use super::totals::RunningTotals;
use super::{Arena, Game, Schedule};
use crate::failure::Result;
use crate::store::log::Log;

/// The most games that a thread takes at once. More would lock less, and lose more at a stop.
const BATCH_LIMIT: u64 = 1024;
/// Each thread takes at least this many batches, so that all finish at about the same time.
const LEAST_BATCHES: u64 = 64;
/// How many games and transcribed moves may wait for a slow game before them: some megabytes.
const WAITING_LIMIT: u64 = 1 << 16;

struct Ledger<'a> {
    totals: &'a mut RunningTotals,
    log: Option<Log>,
    /// Batches by the number of their first game.
    waiting: BTreeMap<u64, Vec<Game>>,
    waiting_size: u64,
    stopped: bool,
}

fn size(game: &Game) -> u64 {
    1 + game.transcript.as_ref().map_or(0, |_| game.length.into())
}

impl Ledger<'_> {
    fn enter(&mut self, first: u64, games: Vec<Game>) -> Result {
        self.waiting_size += games.iter().map(size).sum::<u64>();
        self.waiting.insert(first, games);
        while let Some(games) = self.waiting.remove(&self.totals.games()) {
            for game in games {
                if let Some(log) = &mut self.log {
                    log.append(&game)?;
                }
                self.totals.add(&game);
                self.waiting_size -= size(&game);
            }
        }
        Ok(())
    }
}

/// Plays on from the games that `totals` holds until it holds `games`.
pub fn play_all(
    arena: &dyn Arena,
    schedule: &Schedule,
    games: u64,
    seed: u64,
    totals: &mut RunningTotals,
    log: Option<Log>,
    watcher: &Watcher,
) -> Result {
    let share = (games - totals.games()) / (LEAST_BATCHES * rayon::current_num_threads() as u64);
    let batch = if log.is_some() { 1 } else { share.clamp(1, BATCH_LIMIT) };
    let next = AtomicU64::new(totals.games());
    let ledger = Ledger { totals, log, waiting: BTreeMap::new(), waiting_size: 0, stopped: false };
    let (ledger, entered) = (Mutex::new(ledger), Condvar::new());
    let lock = || ledger.lock().unwrap_or_else(PoisonError::into_inner);
    let key = Chance::seed_from_u64(seed).get_seed();

    let work = || -> Result {
        let mut referee = arena.referee();
        loop {
            let first = next.fetch_add(batch, Ordering::Relaxed);
            if first >= games {
                return Ok(());
            }
            let play = |number| {
                let mut chance = Chance::from_seed(key);
                chance.set_stream(number);
                referee(schedule.fixture(number), &mut chance)
            };
            let played = (first..games.min(first + batch)).map(play).collect::<Result<_>>()?;
            watcher.report(Progress::Count { unit: Unit::Games, done: first, total: Some(games) });
            let mut ledger = lock();
            let was_full = ledger.waiting_size > WAITING_LIMIT;
            ledger.enter(first, played)?;
            if was_full {
                entered.notify_all();
            }
            let is_full =
                |ledger: &mut Ledger| ledger.waiting_size > WAITING_LIMIT && !ledger.stopped;
            if entered.wait_while(ledger, is_full).unwrap_or_else(PoisonError::into_inner).stopped {
                return Ok(());
            }
        }
    };
    let stop = |_: &_| {
        lock().stopped = true;
        entered.notify_all();
    };
    rayon::broadcast(|_| work().inspect_err(stop)).into_iter().collect()
}
