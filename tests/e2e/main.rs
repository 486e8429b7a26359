//! The built program, driven as its users drive it.

mod answers;
mod plugins;
mod sandbox;
mod transcripts;
