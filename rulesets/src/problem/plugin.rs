use std::path::PathBuf;

use super::Flaw;

/// Why a plugin gave no game.
#[derive(Debug)]
pub enum PluginProblem {
    /// `cause` is the system's own text.
    NotALibrary {
        path: PathBuf,
        cause: String,
        suffix: &'static str,
    },
    NoCopy {
        path: PathBuf,
        cause: std::io::Error,
    },
    NoEntry {
        path: PathBuf,
        entry: &'static str,
    },
    Version {
        path: PathBuf,
        found: u32,
        expected: u32,
    },
    Faulty {
        path: PathBuf,
        flaw: Flaw,
    },
    Refused {
        name: String,
        reason: String,
    },
    NoParameters {
        key: String,
        name: String,
    },
}
