//! The integer expression language of `when`, `where` and custom games.
//!
//! Text is parsed into [`syntax`], checked against a [`Scope`] into a typed [`tree`], and evaluated
//! by a [`Walk`] over a row of numbers. Nothing recurses and every loop spends from a fixed budget,
//! so an evaluation always ends. [`Formula`] is all of that for one condition.

pub mod arithmetic;
pub mod board;
mod calls;
mod check;
mod definitions;
mod effects;
mod failure;
mod formula;
mod kind;
mod lists;
pub mod parse;
mod places;
mod scope;
pub mod syntax;
#[cfg(test)]
mod tests;
pub mod tree;
mod walk;

pub use check::{Checker, Typed};
pub use failure::{Failure, Site};
pub use formula::{Formula, Input};
pub use kind::Kind;
pub use scope::{Binding, Definition, Scope};
pub use walk::{STEP_LIMIT, Walk};
