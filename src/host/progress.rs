//! The line on standard error that shows how far long work has come.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use hunsu_engine::{Progress, Watcher};
use hunsu_session::words::{Say, Words};
use indicatif::ProgressBar;

/// Work shorter than this shows no progress, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);

static IS_WATCHED: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
/// The spinner, and when it was last drawn.
static SPINNER: Mutex<Option<(ProgressBar, Instant)>> = Mutex::new(None);

/// The watcher with its progress shown, if a person is watching and the work turns out long.
pub fn shown(watcher: Watcher) -> Watcher {
    if !*IS_WATCHED {
        return watcher;
    }
    let began = Instant::now();
    watcher.reporting_to(move |progress: Progress| {
        let Ok(mut spinner) = SPINNER.try_lock() else { return };
        if began.elapsed() < PATIENCE {
            return;
        }
        let (bar, drawn) = spinner.get_or_insert_with(|| (ProgressBar::new_spinner(), began));
        if drawn.elapsed() >= REDRAW {
            *drawn = Instant::now();
            bar.set_message(progress.say(&Words::default()));
            bar.tick();
        }
    })
}

pub fn clear_progress() {
    if let Some((bar, _)) = SPINNER.lock().ok().and_then(|mut spinner| spinner.take()) {
        bar.finish_and_clear();
    }
}
