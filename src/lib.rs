//! The `hunsu` program: shell, prompt, scripts and matches.
//!
//! Text becomes a [`request`], the [`app`] carries it out on a session or with a solver, and the
//! result is a report, of which text and JSON are two views. This library exists for the program
//! and its tests; to solve games from Rust, use `hunsu-engine`.

pub mod app;
pub mod prompt;
pub mod request;
pub mod script;
pub mod shell;
pub mod tree;

mod commands;
mod console;
mod desk;
mod failure;
mod files;
mod matches;
mod player;
mod records;
mod report;
mod session;
mod view;
