//! No folder of any package uses, however indirectly, something that uses it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::sandbox::{files, repository};

type Module = Vec<String>;
/// What each module uses among its siblings.
type Uses = BTreeMap<Module, BTreeSet<Module>>;

/// The paths that a tree such as `a::{b, c::d}` at the start of `text` spells, and the text after it.
fn paths(text: &str) -> (Vec<Module>, &str) {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        let mut all = Vec::new();
        while !rest.trim_start().starts_with('}') {
            let (found, after) = paths(rest);
            all.extend(found);
            rest = &after[after.find([',', '}']).unwrap()..];
            rest = rest.strip_prefix(',').unwrap_or(rest);
        }
        return (all, &rest.trim_start()[1..]);
    }
    let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    let (tails, rest) = rest.strip_prefix("::").map_or((vec![Vec::new()], rest), paths);
    (tails.into_iter().map(|tail| [vec![name.to_string()], tail].concat()).collect(), rest)
}

/// The paths in some source that begin at `start`, from just after it.
fn paths_after<'a>(source: &'a str, start: &'a str) -> impl Iterator<Item = Module> {
    source.match_indices(start).flat_map(move |(at, _)| {
        let is_whole = !source[..at].ends_with([':', '_']);
        if is_whole { paths(&source[at + start.len()..]).0 } else { Vec::new() }
    })
}

fn uses(sources: &BTreeMap<Module, String>) -> Uses {
    let mut uses = Uses::new();
    for (module, source) in sources {
        let parent = &module[..module.len().saturating_sub(1)];
        let relative = paths_after(source, "super::").map(|path| {
            let climbs = path.iter().take_while(|name| *name == "super").count();
            [&parent[..parent.len().saturating_sub(climbs)], &path[climbs..]].concat()
        });
        for target in paths_after(source, "crate::").chain(relative) {
            let shared = module.iter().zip(&target).take_while(|(one, other)| one == other).count();
            let (Some(own), Some(name)) = (module.get(..=shared), target.get(shared)) else {
                continue;
            };
            // A name that their parent passes on counts as the module that it comes from.
            let passed_on = paths_after(&sources[&module[..shared]], "use ")
                .find(|path| path.last() == Some(name));
            let origin = passed_on.and_then(|path| path.into_iter().find(|name| name != "self"));
            let sibling = |name: &String| [&module[..shared], std::slice::from_ref(name)].concat();
            let used = [Some(name), origin.as_ref()]
                .into_iter()
                .flatten()
                .map(sibling)
                .find(|used| sources.contains_key(used));
            uses.entry(own.into()).or_default().extend(used.filter(|used| used != own));
        }
    }
    uses
}

/// The folders that are part of a circle.
fn in_circles(sources: &BTreeMap<Module, String>) -> Vec<String> {
    let uses = uses(sources);
    let reaches_itself = |folder: &&Module| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![*folder]);
        while let Some(module) = pending.pop() {
            pending
                .extend(uses.get(module).into_iter().flatten().filter(|&used| seen.insert(used)));
        }
        seen.contains(folder)
    };
    let is_folder = |module: &&Module| {
        sources.keys().any(|other| other.len() > module.len() && other.starts_with(module))
    };
    uses.keys().filter(is_folder).filter(reaches_itself).map(|folder| folder.join("::")).collect()
}

/// A package's modules, without their comments and tests.
fn sources(package: &str) -> BTreeMap<Module, String> {
    let read = |path: &Path| {
        let relative = path.strip_prefix(repository(package)).unwrap().with_extension("");
        let mut module: Module =
            relative.iter().map(|name| name.to_string_lossy().into()).collect();
        module.pop_if(|name| ["mod", "lib", "main"].contains(&name.as_str()));
        let text = fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        (
            module,
            code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
        )
    };
    let modules = files(package, "rs").into_iter().map(|path| read(&path));
    modules.filter(|(module, _)| !module.iter().any(|name| name == "tests")).collect()
}

#[test]
fn no_folder_is_in_a_circle() {
    for package in ["engine/src", "rulesets/src", "rulesets/plugins/kit/src", "session/src", "src"]
    {
        assert_eq!(in_circles(&sources(package)), [""; 0], "{package}");
    }
}

#[test]
fn a_circle_is_found_through_files_and_names_that_are_passed_on() {
    let package = |c: &str| {
        let files = [
            ("", "pub use a::{Thing};"),
            ("a", ""),
            ("a/x", "use crate::{b::Y, z};"),
            ("b", "use super::c;"),
            ("c", c),
        ];
        let module = |path: &str| {
            path.split('/').filter(|name| !name.is_empty()).map(String::from).collect()
        };
        files.map(|(path, source)| (module(path), source.to_string())).into()
    };
    assert_eq!(in_circles(&package("fn f() -> crate::Thing {}")), ["a"]);
    assert_eq!(in_circles(&package("")), [""; 0]);
}
