//! Lists the rule files under `games/`, so that bundling a game takes no code.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=games");
    let folder = env::current_dir()?.join("games");
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "yaml"));
    paths.sort_by_key(|path| path.with_extension(""));
    let row = |path: &PathBuf| {
        format!("({:?}, include_str!({path:?})),", path.file_stem().unwrap_or_default())
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("bundled.rs"), format!("&[{}]", paths.iter().map(row).collect::<String>()))
}
