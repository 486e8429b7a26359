//! Write a game for hunsu as a library that it loads.
//!
//! Implement the engine's traits and [`Plugin`], and end with one [`export!`] line. The crate's
//! `crate-type` is `cdylib`, and it must not set `panic = "abort"`: a panic is caught here and
//! becomes an error in hunsu. Plugins in C use `include/hunsu.h` from this package.
//!
//! ```
//! use std::ffi::CStr;
//!
//! use hunsu_plugin::engine::open::Open;
//! use hunsu_plugin::engine::{Ending, Game, Result, Value};
//! use hunsu_plugin::{OpenPlugin, Parameter, Plugin};
//!
//! struct Countdown(u64);
//!
//! impl Game for Countdown {
//!     type Position = u64;
//!     type Move = u64;
//!     type Feedback = ();
//!
//!     fn start(&self) -> u64 {
//!         self.0
//!     }
//!     fn ending(&self, left: &u64) -> Result<Option<Ending>> {
//!         Ok((*left == 0).then(|| Value::Loss.into()))
//!     }
//!     fn play(&self, left: &u64, take: &u64, _: &()) -> Result<u64> {
//!         Ok(left - take)
//!     }
//!     fn move_text(&self, _: &u64, take: &u64) -> String {
//!         take.to_string()
//!     }
//! }
//!
//! impl Open for Countdown {
//!     fn moves(&self, left: &u64, into: &mut Vec<u64>) -> Result<()> {
//!         into.extend(1..=2.min(*left));
//!         Ok(())
//!     }
//! }
//!
//! impl Plugin for Countdown {
//!     const NAME: &CStr = c"countdown";
//!     const ABOUT: &CStr = c"Take one or two; the last one wins.";
//!     const PARAMETERS: &[Parameter] = &[Parameter::number(c"from", 10, 0..=1000)];
//!
//!     fn new(values: &[i64]) -> Result<Self, String> {
//!         Ok(Countdown(values[0] as u64))
//!     }
//! }
//!
//! impl OpenPlugin for Countdown {
//!     fn most_moves(&self) -> u32 {
//!         2
//!     }
//! }
//!
//! hunsu_plugin::export!(open: Countdown);
//! ```

#![allow(unsafe_code)]
#![warn(missing_docs)]

pub mod abi;

mod boundary;
mod deduction;
mod open;

use std::ffi::CStr;
use std::ops::RangeInclusive;

pub use deduction::DeductionPlugin;
pub use hunsu_engine as engine;
pub use open::{OpenPlugin, PositionReader, Words};

/// What a game of either family says of itself.
pub trait Plugin: Sized + Send + Sync + 'static {
    /// As typed at the prompt.
    const NAME: &CStr;
    /// One line.
    const ABOUT: &CStr;
    /// The `KEY=VALUE`s that it takes.
    const PARAMETERS: &[Parameter] = &[];

    /// The game for these values, one for each parameter and each within its range. An error says
    /// why they do not go together.
    fn new(values: &[i64]) -> Result<Self, String>;
}

/// A `KEY=VALUE` that a game takes.
#[repr(transparent)]
pub struct Parameter(abi::Parameter);

impl Parameter {
    /// A whole number.
    pub const fn number(name: &'static CStr, initial: i64, range: RangeInclusive<i64>) -> Self {
        let (least, most) = (*range.start(), *range.end());
        let choices = std::ptr::null();
        Parameter(abi::Parameter { name: name.as_ptr(), initial, least, most, choices })
    }

    /// One of some words, parted by spaces, that stand for 0, 1 and so on. It starts as the first.
    pub const fn choice(name: &'static CStr, words: &'static CStr) -> Self {
        let choices = words.as_ptr();
        Parameter(abi::Parameter { name: name.as_ptr(), initial: 0, least: 0, most: 0, choices })
    }
}

/// Makes this library a plugin for one game.
///
/// - `export!(open: MyGame)` for an [`OpenPlugin`].
/// - `export!(graph: MyGame)` for one that is also an [`engine::open::Graph`] of its own positions.
/// - `export!(deduction: MyGame)` for a [`DeductionPlugin`].
#[macro_export]
macro_rules! export {
    ($form:ident: $game:ty) => {
        #[unsafe(no_mangle)]
        extern "C" fn hunsu_entry() -> *const $crate::abi::Plugin {
            const PLUGIN: &$crate::abi::Plugin = &$crate::tables::$form::<$game>();
            PLUGIN
        }
    };
}

/// What [`export!`] expands to.
#[doc(hidden)]
pub mod tables {
    use hunsu_engine::open::Graph;

    use crate::{DeductionPlugin, OpenPlugin, Plugin, abi};

    pub const fn open<G: OpenPlugin>() -> abi::Plugin {
        abi::Plugin { create_open: Some(crate::open::create::<G>), ..described::<G>() }
    }

    pub const fn graph<G: OpenPlugin + Graph<Key = G::Position>>() -> abi::Plugin {
        abi::Plugin { create_open: Some(crate::open::create_graph::<G>), ..described::<G>() }
    }

    pub const fn deduction<G: DeductionPlugin>() -> abi::Plugin {
        abi::Plugin { create_deduction: Some(crate::deduction::create::<G>), ..described::<G>() }
    }

    const fn described<G: Plugin>() -> abi::Plugin {
        abi::Plugin {
            version: abi::INTERFACE,
            name: G::NAME.as_ptr(),
            about: G::ABOUT.as_ptr(),
            parameters: G::PARAMETERS.as_ptr().cast(),
            parameter_count: G::PARAMETERS.len(),
            create_open: None,
            create_deduction: None,
        }
    }
}
