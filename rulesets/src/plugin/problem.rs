use std::path::PathBuf;

use hunsu_plugin::abi;

/// Why a plugin gave no game.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(
        "{} cannot be loaded as a library: {cause}\na plugin is a shared library built for this system, with a name that ends in {}",
        path.display(), std::env::consts::DLL_SUFFIX
    )]
    NotALibrary { path: PathBuf, cause: String },
    #[error(
        "{} is a library, but not a hunsu plugin: it has no `{}`\nin Rust, add a `hunsu_plugin::export!` line; in C, define that function",
        .0.display(), abi::ENTRY
    )]
    NoEntry(PathBuf),
    #[error(
        "{} was built for plugin interface {found}, and this hunsu has interface {}\nbuild it again with the kit or header of this version",
        path.display(), abi::INTERFACE
    )]
    Version { path: PathBuf, found: u32 },
    #[error("the plugin {} is faulty: {flaw}\nhunsu.h says what a plugin must provide", path.display())]
    Faulty { path: PathBuf, flaw: Flaw },
    #[error("`{name}` could not be set up: {reason}")]
    Refused { name: String, reason: String },
    #[error("unknown key `{key}`\n`{name}` has no parameters")]
    NoParameters { key: String, name: String },
}

/// A broken promise of the interface.
#[derive(Debug, thiserror::Error)]
#[repr(u8)] // For the same reason as the engine's error.
pub enum Flaw {
    #[error("`{0}` is missing")]
    Missing(&'static str),
    #[error("`{what}` is {found}, outside {least} to {most}")]
    OutOfRange { what: &'static str, found: i128, least: i128, most: i128 },
    #[error("it must have one of `create_open` and `create_deduction`")]
    NoOneFamily,
    #[error("`{0}` failed: {1}")]
    Failed(&'static str, String),
    #[error("`list` has the code {0:?} twice")]
    Twice(Vec<u32>),
    #[error("the code {0:?} is not in its list")]
    Unlisted(Vec<u32>),
}

impl Flaw {
    /// `found`, if it is in range.
    #[inline]
    pub(super) fn check<N: Copy + Ord + Into<i128>>(
        what: &'static str,
        found: N,
        range: std::ops::RangeInclusive<N>,
    ) -> Result<N, Flaw> {
        if range.contains(&found) {
            return Ok(found);
        }
        let [found, least, most] = [found, *range.start(), *range.end()].map(N::into);
        Err(Flaw::OutOfRange { what, found, least, most })
    }
}
