//! Real plugins, built and loaded: the examples, and some that are faulty.

mod examples;
mod faults;
mod loading;
mod turns;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use hunsu_rulesets::document::{Diagnostic, Node, Text};
use hunsu_rulesets::plugin::{OpenGame, Plugin};
use hunsu_rulesets::{DeductionRules, Rules};
use tempfile::TempPath;

/// The library that Cargo built for one of this package's development dependencies.
fn rust_plugin(name: &str) -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"))
}

fn c_plugin(source: &str, flags: &[&str]) -> TempPath {
    let mut file = tempfile::Builder::new();
    let library = file.suffix(DLL_SUFFIX).tempfile_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let library = library.into_temp_path();
    let built = Command::new("cc")
        .args(["-shared", "-fPIC", "-Iplugins/kit/include", source, "-o"])
        .arg(&library)
        .args(flags)
        .output()
        .expect("these tests need a C compiler named cc");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    library
}

fn load(library: &Path, parameters: &str) -> Result<Rules, Diagnostic> {
    let map = Text::detached("parameters", &format!("{{{parameters}}}"));
    Plugin::open(library)?.game(&Node::parse(&map.place).unwrap()).map(Rules::from)
}

fn open(library: &Path, parameters: &str) -> Arc<OpenGame> {
    let Rules::Plugin(game) = load(library, parameters).unwrap() else { panic!("not open") };
    game
}

fn deduction(library: &Path, parameters: &str) -> Arc<dyn DeductionRules> {
    let Rules::Deduction(game) = load(library, parameters).unwrap() else { panic!("no secret") };
    game
}
