//! Plays a range of games on all threads, and counts and logs them in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use hunsu_engine::{Chance, Progress, Unit, Watcher};
use rand::SeedableRng;

use super::log::Log;
use super::tally::Tally;
use super::{Arena, Played, Schedule};
use crate::failure::Outcome;

/// The most games that a thread takes at once.
const BATCH_LIMIT: u64 = 1024;
/// How many batches may wait for a slow one before them, which bounds the memory.
const WAITING_LIMIT: usize = 256;

struct Ledger<'a> {
    tally: &'a mut Tally,
    log: Option<&'a mut Log>,
    waiting: BTreeMap<u64, Vec<Played>>,
}

impl Ledger<'_> {
    fn enter(&mut self, first: u64, games: Vec<Played>, schedule: &Schedule) -> Outcome {
        self.waiting.insert(first, games);
        while let Some(games) = self.waiting.remove(&self.tally.games) {
            for played in games {
                let fixture = schedule.fixture(self.tally.games);
                self.log.as_mut().map(|log| log.append(fixture, &played)).transpose()?;
                self.tally.add(fixture.players, &played);
            }
        }
        Ok(())
    }
}

pub fn play_all(
    arena: &dyn Arena,
    schedule: &Schedule,
    games: Range<u64>,
    seed: u64,
    tally: &mut Tally,
    log: Option<&mut Log>,
    watcher: &Watcher,
) -> Outcome {
    let share = games.end.saturating_sub(games.start) / (64 * rayon::current_num_threads() as u64);
    let batch = if log.is_some() { 1 } else { share.clamp(1, BATCH_LIMIT) };
    let ledger = Mutex::new(Ledger { tally, log, waiting: BTreeMap::new() });
    let ledger = || ledger.lock().unwrap_or_else(PoisonError::into_inner);
    let (next, stopped) = (AtomicU64::new(games.start), AtomicBool::new(false));
    let key = Chance::seed_from_u64(seed).get_seed();

    let work = || -> Outcome {
        let mut referee = arena.referee();
        while !stopped.load(Ordering::Relaxed) {
            let first = next.fetch_add(batch, Ordering::Relaxed);
            if first >= games.end {
                break;
            }
            let play = |number| {
                watcher.check()?;
                let mut chance = Chance::from_seed(key);
                chance.set_stream(number);
                referee.play(schedule.fixture(number), &mut chance, watcher)
            };
            let played = (first..games.end.min(first + batch)).map(play).collect::<Outcome<_>>()?;
            ledger().enter(first, played, schedule)?;
            watcher.report(Progress::Count {
                unit: Unit::Games,
                done: first,
                total: Some(games.end),
            });
            while ledger().waiting.len() > WAITING_LIMIT && !stopped.load(Ordering::Relaxed) {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        Ok(())
    };
    rayon::broadcast(|_| work().inspect_err(|_| stopped.store(true, Ordering::Relaxed)))
        .into_iter()
        .collect()
}
