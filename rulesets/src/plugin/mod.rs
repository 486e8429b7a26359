//! The plugin host: games from native libraries, over the interface of `hunsu.h`.
//!
//! Opening a library runs its code, so only a library that the user named or installed gets here.
//! Nothing can guard against code that writes where it should not; all that it hands back is checked.

#![allow(unsafe_code)]

mod call;
mod deduction;
mod graph;
mod library;
mod native;
mod open;

pub use library::{Plugin, PluginGame};
pub use open::OpenGame;

pub use crate::refusal::List;
