//! What keeps Rust's errors, panics and allocations on the plugin's side.

use std::cell::RefCell;
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use hunsu_engine::{BrokenPromise, Error, FaultCause};

use crate::{Plugin, abi};

/// The line that a failed call writes.
pub(crate) struct Failure(pub String);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            // The host names the position itself.
            Error::Rule(fault) => Failure(match fault.cause {
                // Only text crosses the interface, so the promises that are checked on this side
                // are worded here.
                FaultCause::Promise(BrokenPromise::EitherMovesOrEnding) => {
                    "a position must have either moves or an ending".into()
                }
                FaultCause::Promise(BrokenPromise::ScoresJustWhenScored) => {
                    "endings must have scores just when `Open::scored` is true".into()
                }
                cause => cause.to_string(),
            }),
            other => Failure(other.to_string()),
        }
    }
}

thread_local!(static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) });

/// Runs `work`, and turns its failure or panic into a status and a line of text.
///
/// # Safety
/// `text` is the one that the host passed to the current call.
#[inline]
pub(crate) unsafe fn guard(
    text: *const abi::Text,
    work: impl FnOnce() -> Result<(), Failure>,
) -> abi::Status {
    let line = match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return abi::OK,
        Ok(Err(Failure(line))) => line,
        Err(_) => LAST_PANIC.take(),
    };
    // SAFETY: the caller's promise.
    unsafe { write(text, &line) };
    abi::FAILED
}

/// Writes what `work` makes, under [`guard`].
///
/// # Safety
/// As for [`guard`].
pub(crate) unsafe fn answer(
    text: *const abi::Text,
    work: impl FnOnce() -> Result<String, Failure>,
) -> abi::Status {
    // SAFETY: the caller's promise.
    unsafe { guard(text, || work().map(|answer| write(text, &answer))) }
}

unsafe fn write(text: *const abi::Text, line: &str) {
    // SAFETY: the host's `text` is valid during its call, and copies the bytes.
    unsafe { ((*text).write)((*text).context, line.as_ptr().cast(), line.len()) }
}

/// Makes the game.
///
/// # Safety
/// `values` has one for each of the game's parameters.
pub(crate) unsafe fn new_game<G: Plugin>(values: *const i64) -> Result<G, Failure> {
    static QUIET_PANICS: Once = Once::new();
    // A library has its own copy of the hook, so this leaves the host's panics alone.
    QUIET_PANICS.call_once(|| {
        panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
            let message = panic.payload_as_str().unwrap_or("no message");
            let _ = LAST_PANIC.try_with(|last| last.replace(format!("a panic{place}: {message}")));
        }));
    });
    // SAFETY: the caller's promise.
    G::new(unsafe { std::slice::from_raw_parts(values, G::PARAMETERS.len()) }).map_err(Failure)
}

/// # Safety
/// `state` came from a `Box<T>`, and is not used again.
pub(crate) unsafe extern "C" fn destroy<T>(state: *mut c_void) {
    // SAFETY: the caller's promise.
    let state = unsafe { Box::from_raw(state.cast::<T>()) };
    // Nobody is left to tell of a panic.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(state)));
}
