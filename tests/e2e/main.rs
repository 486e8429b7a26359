//! The built program, driven as its users drive it.

mod answers;
mod docs;
mod everyday;
mod examples;
mod faults;
mod files;
mod keeping;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
mod matches;
mod parsers;
mod plugins;
mod repeatable;
mod sandbox;
mod stored;
#[cfg(unix)]
mod terminal;
mod transcripts;
