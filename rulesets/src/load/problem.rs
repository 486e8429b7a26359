/// What can go wrong in finding a game and stacking its layers.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(
        "there is no game called `{name}`\n{}`games` lists the names; a rule file is given by its path",
        did_you_mean(nearest)
    )]
    UnknownGame { name: String, nearest: Option<String> },
    #[error(
        "`{0}` is not KEY=VALUE\nwrite it with no spaces, like piles=5,8,7, or in quotes, like 'when=take != previous'"
    )]
    NotAnOverride(String),
    #[error("`{0}` cannot be overridden\nstart from a game of the kind that you want")]
    FixedKey(String),
    #[error(
        "the file does not say what kind of game it is\nadd `kind: code`, `kind: heaps` or `kind: custom`, or `extends:` and a game's name"
    )]
    NoKind,
    #[error(
        "this is not the kind of the game that the file extends\nremove `kind`, or remove `extends`"
    )]
    OtherKind,
    #[error("these games extend each other in a circle: {}\ngive one of them a `kind` in place of `extends`", .0.join(" → "))]
    Cycle(Vec<String>),
    #[error("more than {0} files extend one another")]
    ChainTooLong(usize),
    #[error(
        "a rule file cannot name a plugin library by its path, since that would run its code\ncopy the library to your plugin folder and extend it by name"
    )]
    PluginPath,
    #[error("{} is a plugin library, which runs as native code\nif you trust it and this script, add --trust", .0.display())]
    Untrusted(std::path::PathBuf),
}

fn did_you_mean(nearest: &Option<String>) -> String {
    nearest.iter().map(|nearest| format!("did you mean `{nearest}`?\n")).collect()
}
