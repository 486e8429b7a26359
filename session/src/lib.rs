//! Plays, solves and explains hunsu's games: requests in, reports out.
//!
//! The library has no terminal, files or processes of its own. Its caller supplies a [`Host`] for
//! the clock and chance, and a library of games. A [`Session`] carries out each
//! [request](request::Request) and gives [reports](report::Report), which are plain data until
//! [`Words`](words::Words) puts them into sentences or JSON.
//!
//! ```
//! use std::sync::Arc;
//!
//! use hunsu_engine::{Chance, Value, Watcher};
//! use hunsu_rulesets::load::Library;
//! use hunsu_session::report::Report;
//! use hunsu_session::request::{Options, Request, Solve, Target};
//! use hunsu_session::{Context, Host, Session};
//!
//! struct Plain;
//!
//! impl Host for Plain {
//!     fn watcher(&self) -> Watcher {
//!         Watcher::default()
//!     }
//!
//!     fn chance(&self) -> Chance {
//!         rand::SeedableRng::seed_from_u64(1)
//!     }
//! }
//!
//! let mut session = Session::new(Context::new(Arc::new(Plain), Library::default()));
//! let target = Target::from_words(&["nim", "piles=1,2,3"]);
//! let mut reports = Vec::new();
//! let solve = Request::Solve(Solve { target, ..Solve::default() });
//! session.carry_out(solve, Options::default(), |report| reports.push(report)).unwrap();
//! let Some(Report::OpenSolution(solution)) = reports.last() else { panic!() };
//! assert_eq!(solution.worth.value, Some(Value::Loss));
//! ```
#![warn(missing_docs)]

pub mod catalogue;
pub mod failure;
pub mod host;
pub mod report;
pub mod request;
pub mod words;

mod commands;
mod context;
mod matches;
mod play;
mod round;
mod session;
mod store;

pub use context::{Context, Origin};
pub use host::Host;
pub use session::{Confirmation, Session};
