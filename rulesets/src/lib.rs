//! Games from rule files and plugins.
//!
//! A [`Library`](load::Library) finds a game by name or path and builds its [`Rules`]. It reads
//! through the [`Files`] that it is given, and whatever goes wrong comes back as data.
//!
//! ```
//! use std::sync::Arc;
//!
//! use hunsu_rulesets::load::{Library, Reference};
//! use hunsu_rulesets::problem::{HeapsProblem, Problem};
//! use hunsu_rulesets::{MemoryFiles, Outline};
//!
//! let files = MemoryFiles::new([("pebbles.yaml", "extends: nim\npiles: [7, 10]")]);
//! let library = Library { files: Arc::new(files), ..Library::default() };
//! let pebbles = |word: &str| Reference {
//!     game: "pebbles.yaml".into(),
//!     overrides: vec![word.into()],
//!     ..Reference::default()
//! };
//!
//! let loaded = library.load(&pebbles("take=1-3"))?;
//! assert!(matches!(loaded.outline(), Outline::Heaps(heaps) if heaps.piles == [7, 10]));
//!
//! let refused = library.load(&pebbles("take=3-1")).err().unwrap();
//! assert!(matches!(*refused.problem, Problem::Heaps(HeapsProblem::Backward { low: 3, high: 1 })));
//! # Ok::<(), hunsu_rulesets::problem::Diagnostic>(())
//! ```

// Each group uses only those above it.

mod files;
mod lesson;
mod outline;
pub mod problem;
mod refusal;
mod text;

pub mod document;
pub mod expression;
mod traits;

pub mod code;
pub mod custom;
pub mod heaps;
pub mod plugin;

pub mod load;
mod rules;

pub use files::{Files, MemoryFiles};
pub use lesson::Lesson;
pub use outline::{Manner, Outline};
pub use refusal::Refusal;
pub use rules::{Rules, Visitor};
pub use text::plain;
pub use traits::{DeductionRules, OpenRules};
