use std::path::PathBuf;

/// What can go wrong in finding a game and stacking its layers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoadProblem {
    UnknownGame {
        name: String,
        nearest: Option<String>,
    },
    NotAnOverride {
        word: String,
    },
    FixedKey {
        key: String,
    },
    NoKind,
    OtherKind,
    /// Each game extends the next, and the last is one of those before it.
    Cycle {
        games: Vec<String>,
    },
    ChainTooLong {
        limit: usize,
    },
    PluginPath,
    Untrusted {
        path: PathBuf,
    },
    /// The library was given no way to open a plugin.
    NoPlugins {
        path: PathBuf,
    },
}
