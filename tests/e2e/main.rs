//! The built program, driven as its users drive it.

mod answers;
mod docs;
mod examples;
mod faults;
mod files;
#[cfg(target_os = "linux")]
mod limits;
mod matches;
mod parsers;
mod plugins;
mod sandbox;
mod stored;
#[cfg(unix)]
mod terminal;
mod transcripts;
