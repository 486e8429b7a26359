//! One call into a plugin, and the state that calls share.

use std::ffi::{c_char, c_void};

use crate::problem::Flaw;
use hunsu_plugin::abi;

/// The most bytes that one call may write.
const TEXT_LIMIT: usize = 1 << 16;

/// Runs the plugin's function `name`, and gives the bytes that it wrote.
#[inline]
pub(super) fn call(
    name: &'static str,
    function: impl FnOnce(*const abi::Text) -> abi::Status,
) -> Result<Vec<u8>, Flaw> {
    let mut written = Vec::new();
    let status = function(&abi::Text { context: (&raw mut written).cast(), write });
    if status == abi::OK { Ok(written) } else { Err(failed(name, &written)) }
}

#[cold]
fn failed(function: &'static str, written: &[u8]) -> Flaw {
    Flaw::Failed { function, reason: line(written) }
}

/// What stands in the place of a text that the plugin failed to write: its own reason, if it gave one.
pub(super) fn stand_in(flaw: Flaw) -> String {
    match flaw {
        Flaw::Failed { function, reason } if !reason.is_empty() => {
            format!("<{function}: {reason}>")
        }
        _ => "<?>".into(),
    }
}

unsafe extern "C" fn write(context: *mut c_void, bytes: *const c_char, length: usize) {
    if !bytes.is_null() {
        // SAFETY: `context` is the vector of `call`, and the plugin passes `length` readable bytes.
        unsafe {
            let written = &mut *context.cast::<Vec<u8>>();
            let length = length.min(TEXT_LIMIT - written.len());
            written.extend_from_slice(std::slice::from_raw_parts(bytes.cast(), length));
        }
    }
}

/// A plugin's text, with nothing in it that a terminal would obey.
pub(super) fn lines(written: &[u8]) -> String {
    let tame = |line: &str| line.replace(char::is_control, " ").trim_end().to_string();
    String::from_utf8_lossy(written).trim_end().lines().map(tame).collect::<Vec<_>>().join("\n")
}

/// The same on one line.
pub(super) fn line(written: &[u8]) -> String {
    lines(written).trim_start().replace('\n', " ")
}

/// What a plugin made of its parameters.
pub(super) struct Instance {
    pub name: String,
    pub parameters: Vec<(String, String)>,
    pub state: *mut c_void,
    pub destroy: Option<abi::Destroy>,
}

// SAFETY: `hunsu.h` requires that calls from any threads may share the state.
unsafe impl Send for Instance {}
// SAFETY: likewise.
unsafe impl Sync for Instance {}

impl Drop for Instance {
    fn drop(&mut self) {
        if let Some(destroy) = self.destroy {
            // SAFETY: this is the last use of the state, and the library is never unloaded.
            unsafe { destroy(self.state) }
        }
    }
}
