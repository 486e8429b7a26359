use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::process::Command;

use crate::sandbox::{Sandbox, repository};

#[test]
fn the_c_plugin_of_the_guide_is_built_installed_and_extended() {
    let sandbox = Sandbox::new();
    let guide = fs::read_to_string(repository("docs/plugins.md")).unwrap();
    let block = |language| guide.split("```").find_map(|part| part.strip_prefix(language)).unwrap();
    fs::write(sandbox.path("euclid.c"), block("c\n")).unwrap();
    fs::write(sandbox.path("golden.yaml"), block("yaml\n")).unwrap();
    let library = format!("{DLL_PREFIX}euclid{DLL_SUFFIX}");
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "euclid.c", "-o", &library, "-I"]);
    compile.arg(repository("rulesets/plugins/kit/include")).current_dir(sandbox.path(""));
    assert!(compile.status().unwrap().success());

    assert_eq!(sandbox.json(&format!("solve {library} a=7 b=25"))["best"], "14");
    assert_eq!(sandbox.run("solve golden.yaml", "").status, 2);
    fs::write(sandbox.path("load.hunsu"), format!("load {library}\n")).unwrap();
    assert_eq!(sandbox.run("run load.hunsu", "").status, 2);
    assert_eq!(sandbox.run("run --trust load.hunsu", "").status, 0);

    fs::create_dir_all(sandbox.path("home/plugins")).unwrap();
    fs::rename(sandbox.path(&library), sandbox.path("home/plugins").join(&library)).unwrap();
    assert!(sandbox.run("games", "").output.contains("Take a multiple of the smaller number"));
    assert_eq!(sandbox.json("solve golden.yaml")["value"], "loss");
}

#[test]
fn the_prompt_survives_faulty_plugins() {
    let sandbox = Sandbox::new();
    let library = format!("{DLL_PREFIX}hunsu_faulty{DLL_SUFFIX}");
    let built = std::env::current_exe().unwrap().with_file_name(&library);
    fs::copy(built, sandbox.path(&library)).unwrap();
    fs::write(sandbox.path("text.so"), "kind: heaps").unwrap();
    let lines = format!(
        "load text.so\nload {library} fault=panic-in-new\nload {library} fault=panic-in-moves\n\
         solve\nload {library} fault=too-many-moves\nsolve\nload {library}\nsolve\n"
    );
    let output = sandbox.run("", &lines).output;
    let mut rest = output.as_str();
    for part in ["as a library", "no game today", "five is unlucky", "most_moves", "a loss"] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in\n{output}")).1;
    }
}
