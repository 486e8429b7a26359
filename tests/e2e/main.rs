//! The built program, driven as its users drive it.

mod answers;
mod sandbox;
mod transcripts;
