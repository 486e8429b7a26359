//! When native code may run.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::Path;

use hunsu_rulesets::load::{Library, Loaded, Reference};

use crate::rust_plugin;

fn load(library: &Library, folder: &Path, words: &str, trusted: bool) -> Result<Loaded, String> {
    let mut words = words.split(' ').map(String::from);
    let (game, overrides) = (words.next().unwrap(), words.collect());
    let reference = Reference { game, overrides, folder: folder.into(), trusted };
    library.load(&reference).map_err(|error| error.to_string())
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
    let library = Library { plugins: Some(folder.path().into()), games: None };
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
    assert!(load("mixed.yaml").err().unwrap().contains("not the kind"));
}

#[test]
fn any_other_library_runs_only_when_a_trusted_user_names_it() {
    let (folder, file) = folder_with_plugin();
    let load = |words: &str, trusted| load(&Library::default(), folder.path(), words, trusted);
    let refusal = |words: &str, trusted| load(words, trusted).err().expect("it loaded");

    let named = load(&file, true).unwrap();
    assert_eq!(named.name, "treasure-hunt");
    assert!(named.as_rule_file(folder.path()).is_err());
    assert!(refusal(&file, false).contains("--trust"));
    assert!(refusal("dig-up", true).contains("there is no game called"));

    for (base, expected) in [
        (file.clone(), "cannot name a plugin library by its path"),
        (format!("./{file}"), "cannot name a plugin library by its path"),
        ("dig-up".into(), "there is no game called"),
    ] {
        fs::write(folder.path().join("heir.yaml"), format!("extends: {base}")).unwrap();
        assert!(refusal("heir.yaml", true).contains(expected), "{base}");
    }
}
