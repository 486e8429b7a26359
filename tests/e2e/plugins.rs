use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::sandbox::{Sandbox, repository};

/// Builds a library of this name in the sandbox, and gives the name of its file.
fn compile(sandbox: &Sandbox, source: &Path, name: &str) -> String {
    let library = format!("{DLL_PREFIX}{name}{DLL_SUFFIX}");
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "-o", &library]).arg(source).arg("-I");
    compile.arg(repository("rulesets/plugins/kit/include")).current_dir(sandbox.path(""));
    assert!(compile.status().unwrap().success());
    library
}

#[test]
fn the_c_plugin_of_the_guide_is_built_installed_and_extended() {
    let sandbox = Sandbox::new();
    let guide = fs::read_to_string(repository("docs/plugins.md")).unwrap();
    let block = |language| guide.split("```").find_map(|part| part.strip_prefix(language)).unwrap();
    fs::write(sandbox.path("euclid.c"), block("c\n")).unwrap();
    fs::write(sandbox.path("golden.yaml"), block("yaml\n")).unwrap();
    let library = compile(&sandbox, &sandbox.path("euclid.c"), "euclid");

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

#[test]
fn a_plugin_of_the_first_interface_is_solved_and_reads_no_position() {
    let sandbox = Sandbox::new();
    let library = compile(&sandbox, &repository("rulesets/tests/plugins/version-1.c"), "first");
    assert_eq!(sandbox.json(&format!("solve {library}"))["best"], "1");
    assert_eq!(sandbox.json(&format!("check {library}"))["ok"], true);
    let refused = sandbox.run(&format!("solve {library} --start 4"), "");
    assert!(refused.output.contains("cannot set up a position"), "{}", refused.output);
}

#[test]
fn a_plugin_reads_the_position_that_it_shows() {
    let sandbox = Sandbox::new();
    let library = compile(&sandbox, &repository("rulesets/tests/plugins/pair.c"), "pair");
    let solved = sandbox.json(&format!("solve {library} --start '0 / 4'"));
    assert_eq!((&solved["position"], &solved["best"]), (&"0 / 4".into(), &"0 3".into()));
    let lines = format!("load {library}\nposition 2 / 3\nboard\nposition four\n");
    let output = sandbox.run("", &lines).output;
    assert!(output.contains("position 2 / 3") && output.contains("give two counts"), "{output}");
}

#[test]
fn check_names_each_false_claim_of_a_plugin() {
    let sandbox = Sandbox::new();
    let library = compile(&sandbox, &repository("rulesets/tests/plugins/pair.c"), "pair");
    // The larger game is too large to see whole, so its lies are found at the ends of random games.
    for size in [5, 99] {
        let check =
            |setting: &str| sandbox.run(&format!("check {library} size={size} {setting}"), "");
        assert_eq!((check("again=0").status, check("again=1").status), (0, 0));
        for (setting, sentence) in [
            ("lie=symmetry", "declares a symmetry"),
            ("lie=images", "wrong number of images"),
            ("lie=layers", "declares layers"),
            ("lie=bounds", "outside the bounds"),
            ("lie=dense", "declares a dense index"),
            ("lie=acyclic", "no position can recur"),
            ("lie=moves", "gives to searches"),
            ("again=2", "`again`"),
        ] {
            let run = check(setting);
            assert!(run.status == 1 && run.output.contains(sentence), "{setting}: {}", run.output);
        }
    }
}
