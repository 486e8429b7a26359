//! Games from rule files and plugins.

pub mod code;
pub mod custom;
pub mod document;
pub mod expression;
pub mod heaps;
pub mod load;
pub mod plugin;

mod rules;

pub use rules::{DeductionRules, Lesson, OpenRules, Outline, Refusal, Rules, Visitor, plain};
