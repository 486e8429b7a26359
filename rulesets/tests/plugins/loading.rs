//! When native code may run, and which code it is.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hunsu_engine::Game;
use hunsu_rulesets::load::{Library, Loaded, Reference, Setting};
use hunsu_rulesets::plugin::Plugin;
use hunsu_rulesets::problem::{LoadProblem, Problem};
use hunsu_rulesets::{Files, Rules};

use crate::{c_plugin, rust_plugin};

/// The real file system, for paths that are absolute already.
struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(fs::File::open(path)?))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        path.into()
    }
}

fn library(plugins: Option<&Path>) -> Library {
    let plugins = plugins.map(PathBuf::from);
    Library { files: Arc::new(Disk), games: None, plugins, open_plugin: Some(Plugin::open) }
}

fn load(
    library: &Library,
    folder: &Path,
    words: &str,
    trusted: bool,
) -> Result<Loaded, LoadProblem> {
    let mut words = words.split(' ').map(String::from);
    let (game, overrides) = (words.next().unwrap(), words.collect());
    let reference = Reference { game, overrides, folder: folder.into(), trusted };
    library.load(&reference).map_err(|error| match *error.problem {
        Problem::Load(problem) => problem,
        other => panic!("{other:?}"),
    })
}

/// A folder with the treasure hunt in it under the name `dig-up`, and the library's file name.
fn folder_with_plugin() -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let file = format!("{DLL_PREFIX}hunsu_dig_up{DLL_SUFFIX}");
    fs::copy(rust_plugin("hunsu_treasure_hunt"), folder.path().join(&file)).unwrap();
    (folder, file)
}

#[test]
fn an_installed_plugin_is_listed_loaded_by_name_and_extended() {
    let (folder, _) = folder_with_plugin();
    let library = library(Some(folder.path()));
    assert!(library.list().iter().any(|listed| listed.name == "dig-up"));
    let load = |words| load(&library, folder.path(), words, false);

    let plain = load("dig-up").unwrap();
    assert_eq!(plain.name, "dig-up");
    assert_eq!(plain.keys, ["width", "height", "steps"]);
    assert!(plain.about.unwrap().contains("treasure"));

    fs::write(folder.path().join("small.yaml"), "extends: dig-up\nwidth: 3\nheight: 9").unwrap();
    let small = load("small.yaml height=2").unwrap();
    assert_eq!(small.name, "small");
    assert_eq!(small.identity, load("dig-up height=2 width=3").unwrap().identity);
    assert_ne!(small.identity, plain.identity);

    fs::write(folder.path().join("mixed.yaml"), "extends: dig-up\nkind: code").unwrap();
    assert_eq!(load("mixed.yaml").err(), Some(LoadProblem::OtherKind));
}

#[test]
fn any_other_library_runs_only_when_a_trusted_user_names_it() {
    let (folder, file) = folder_with_plugin();
    let load = |words: &str, trusted| load(&library(None), folder.path(), words, trusted);
    let refusal = |words: &str, trusted| load(words, trusted).err().expect("it loaded");

    let named = load(&file, true).unwrap();
    assert_eq!(named.name, "treasure-hunt");
    assert!(named.as_rule_file(folder.path()).is_err());
    assert!(matches!(refusal(&file, false), LoadProblem::Untrusted { .. }));
    assert!(matches!(refusal("dig-up", true), LoadProblem::UnknownGame { .. }));

    let extending = |base: &str| {
        fs::write(folder.path().join("heir.yaml"), format!("extends: {base}")).unwrap();
        refusal("heir.yaml", true)
    };
    assert_eq!(extending(&file), LoadProblem::PluginPath);
    assert_eq!(extending(&format!("./{file}")), LoadProblem::PluginPath);
    assert!(matches!(extending("dig-up"), LoadProblem::UnknownGame { .. }));
}

/// The count that the game of `faulty.c` starts from, as its code gives it now.
fn first_count(loaded: &Loaded) -> u64 {
    let Rules::Plugin(game) = &loaded.rules else { panic!("not open") };
    assert_eq!(game.ending(&game.start()), Ok(None));
    game.start()[0]
}

#[test]
fn a_library_may_be_written_over_while_it_is_loaded() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let path = folder.path().join(format!("count{DLL_SUFFIX}"));
    let library = library(Some(folder.path()));
    let install = |flags: &[&str]| {
        let code = fs::read(c_plugin("tests/plugins/faulty.c", flags)).unwrap();
        fs::write(&path, &code).unwrap();
        let loaded = load(&library, folder.path(), "count", false).unwrap();
        assert!(loaded.identity.contains(&format!(" {:08x} ", crc32fast::hash(&code))));
        loaded
    };
    let (old, new) = (install(&[]), install(&["-DFIRST_COUNT=7"]));
    assert_eq!((first_count(&old), first_count(&new)), (9, 7));

    fs::write(&path, "").unwrap();
    let varied = library.vary(&old, &[("words".into(), Setting::Number(2))]).unwrap();
    assert_eq!((first_count(&varied), first_count(&new)), (9, 7));
    assert_eq!(Disk.list(folder.path()).unwrap(), [path], "a copy was left behind");
}

#[test]
#[cfg(target_os = "linux")]
fn a_plugin_finds_the_libraries_beside_it() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let source = folder.path().join("first.c");
    fs::write(&source, "unsigned long long first_count(void) { return 4; }").unwrap();
    fs::copy(c_plugin(source.to_str().unwrap(), &[]), folder.path().join("libfirst.so")).unwrap();
    let search = format!("-L{}", folder.path().display());
    let flags = ["-DNEIGHBOUR", &search, "-lfirst", "-Wl,-rpath,$ORIGIN"];
    fs::copy(c_plugin("tests/plugins/faulty.c", &flags), folder.path().join("count.so")).unwrap();
    assert_eq!(first_count(&load(&library(None), folder.path(), "count.so", true).unwrap()), 4);
}
