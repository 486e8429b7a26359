//! Compiled rules against the plain walk, and what they declare against plain exhaustive search.

use std::sync::Arc;

use hunsu_engine::open::{Expansion, Graph, Method, Open, Outlook, Reference};
use hunsu_engine::{Chance, Ending, Game, Next, Result, Watcher};
use rand::{RngExt, SeedableRng};

use super::{build, bundled, random};
use crate::custom::Custom;
use crate::custom::compile::{Packed, Words};

type Position = Box<[i64]>;

/// The children with who moves in each, or else the ending.
type Outcome<K> = (Vec<(K, Next)>, Option<Ending>);

fn walked<K: Words>(game: &Custom, graph: &Packed<K>, position: &Position) -> Result<Outcome<K>> {
    let mut moves = Vec::new();
    game.moves(position, &mut moves)?;
    let children = moves.iter().map(|chosen| {
        let (child, next) = game.child(position, chosen)?;
        Ok((graph.pack(&child), next))
    });
    Ok((children.collect::<Result<_>>()?, game.ending(position)?))
}

/// Expands positions one at a time and all together. Returns how many did not fail.
fn expands_as_walked<K: Words>(game: &Arc<Custom>, positions: &[Position], rules: &str) -> usize {
    let graph = Packed::<K>::new(game.clone(), game.compiled().clone());
    let expand = |keys: &[K]| {
        let mut expansion = Expansion::default();
        graph.expand(keys, &mut expansion)?;
        let mut turns = expansion.turns();
        let outlooks = expansion.outlooks().map(|outlook| match outlook {
            Outlook::Children(children) => {
                (children.iter().cloned().zip(&mut turns).collect(), None)
            }
            Outlook::Ended(ending) => (Vec::new(), Some(*ending)),
        });
        Ok::<Vec<_>, hunsu_engine::Error>(outlooks.collect())
    };
    let (mut keys, mut all) = (Vec::new(), Vec::new());
    for position in positions {
        let (key, expected) = (graph.pack(position), walked(game, &graph, position).ok());
        let found = expand(std::slice::from_ref(&key)).ok();
        assert_eq!(
            found.as_ref().map(|found| &found[0]),
            expected.as_ref(),
            "{position:?} under\n{rules}"
        );
        keys.extend(expected.is_some().then_some(key));
        all.extend(expected);
    }
    assert_eq!(expand(&keys).unwrap(), all, "{rules}");
    all.len()
}

pub fn expands_alike(game: &Arc<Custom>, positions: &[Position], rules: &str) -> usize {
    match game.compiled().layout.words {
        1 => expands_as_walked::<u64>(game, positions, rules),
        2 => expands_as_walked::<[u64; 2]>(game, positions, rules),
        4 => expands_as_walked::<[u64; 4]>(game, positions, rules),
        _ => expands_as_walked::<Box<[u64]>>(game, positions, rules),
    }
}

pub fn solves_alike(game: &Arc<Custom>, rules: &str) {
    let (reference, watcher) =
        (Reference::new(&**game, &game.start()).unwrap(), Watcher::default());
    expands_alike(game, reference.positions(), rules);
    let shape = game.compiled().shape;
    assert!(
        !(reference.has_cycles() && (shape.acyclic || shape.layered || shape.dense)),
        "{rules}"
    );
    if reference.has_cycles() && shape.scored {
        return;
    }
    let backward = game.clone().solver(&game.start(), Method::Backward, &watcher).unwrap();
    assert_eq!(backward.census(), Some(reference.census()), "{rules}");
    let minimax = game.clone().solver(&game.start(), Method::Minimax, &watcher).unwrap();
    for position in reference.positions() {
        let verdict = reference.verdict(position);
        assert_eq!(
            backward.verdict(position, &watcher).unwrap(),
            verdict,
            "{position:?} under\n{rules}"
        );
        if !reference.has_cycles() {
            assert_eq!(
                minimax.verdict(position, &watcher).unwrap().value,
                verdict.value,
                "{rules}"
            );
        }
    }
}

#[test]
fn random_rules_compile_to_what_they_mean() {
    const GAMES: usize = 1500;
    let chance = &mut Chance::seed_from_u64(4);
    let (mut compiled, mut sound, mut runs) = (0, 0, 0);
    for _ in 0..GAMES {
        let rules = random::wild(chance);
        let game = build(&rules, &[]).unwrap_or_else(|error| panic!("{error} in\n{rules}"));
        let bounds = game.state.bounds();
        let mut position =
            || bounds.iter().map(|&[least, most]| chance.random_range(least..=most)).collect();
        let positions: Vec<Position> = (0..40).map(|_| position()).collect();
        sound += expands_alike(&game, &positions, &rules);
        let programs = &game.compiled().programs;
        compiled += usize::from(!programs.is_empty());
        runs += usize::from(programs.iter().any(|program| !program.runs.is_empty()));
    }
    assert!(
        compiled > GAMES * 3 / 4 && sound > GAMES * 15 && runs > GAMES / 10,
        "{compiled} {sound} {runs}"
    );
}

#[test]
fn what_random_games_declare_is_true() {
    let chance = &mut Chance::seed_from_u64(8);
    let (mut claims, mut features) = ([0; 4], [0; 4]);
    for _ in 0..600 {
        let rules = random::tame(chance);
        let game = build(&rules, &[]).unwrap_or_else(|error| panic!("{error} in\n{rules}"));
        solves_alike(&game, &rules);
        let shape = game.compiled().shape;
        let declared = [shape.acyclic, shape.layered, shape.dense, shape.symmetric];
        claims.iter_mut().zip(declared).for_each(|(count, claim)| *count += usize::from(claim));

        let reference = Reference::new(&*game, &game.start()).unwrap();
        let excused = |slot: usize| reference.positions().iter().any(|cells| cells[slot] == 1);
        let used = [
            game.extra_turns && reference.has_cycles(),
            game.extra_turns && shape.scored && shape.acyclic,
            game.state.again.is_some_and(excused),
            !game.state.sorted.is_empty() && shape.acyclic,
        ];
        features.iter_mut().zip(used).for_each(|(count, used)| *count += usize::from(used));
    }
    assert!(claims.iter().all(|count| (20..570).contains(count)), "{claims:?}");
    assert!(features.iter().all(|&count| count >= 3), "{features:?}");
}

#[test]
fn bundled_games_compile_and_are_solved_as_by_plain_search() {
    for (name, parameters, symmetries, layered, acyclic) in [
        ("tic-tac-toe", &[][..], 7, true, true),
        ("connect-four", &[("width", "3"), ("line", "3")], 1, true, true),
        ("chomp", &[], 0, false, true),
        ("chomp", &[("columns", "4")], 1, false, true),
        ("chomp", &[("rows", "2"), ("columns", "40")], 0, false, true),
        ("wythoff", &[], 0, false, true),
        ("coin-row", &[], 0, false, true),
        ("mu-torere", &[], 15, false, false),
        ("hex", &[("size", "3")], 1, true, true),
        ("othello", &[("size", "2")], 7, false, true),
        ("breakthrough", &[("rows", "4"), ("columns", "2")], 1, false, true),
        ("domineering", &[("rows", "3"), ("columns", "4")], 3, true, true),
        ("cram", &[("rows", "3"), ("columns", "3")], 7, true, true),
        ("kalah", &[("pits", "2"), ("seeds", "3")], 0, false, false),
        ("dots-and-boxes", &[("rows", "1"), ("columns", "2")], 3, false, true),
    ] {
        let game = bundled(name, parameters);
        let compiled = game.compiled();
        let found = (compiled.symmetries.len(), compiled.shape.layered, compiled.shape.acyclic);
        assert_eq!(found, (symmetries, layered, acyclic), "{name}");
        solves_alike(&game, name);
    }
}

#[test]
fn the_examples_compile_and_are_solved_as_by_plain_search() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/variants");
    let files = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let examples: Vec<_> = files
        .chain([include_str!("../../../templates/custom.yaml").into()])
        .filter(|text| text.contains("kind: custom"))
        .collect();
    assert!(examples.len() >= 8);
    for rules in examples {
        let game = build(&rules, &[]).unwrap_or_else(|error| panic!("{error} in\n{rules}"));
        assert!(!game.compiled().programs.is_empty(), "{rules}");
        solves_alike(&game, &rules);
    }
}

#[test]
fn rules_that_cannot_be_written_out_are_walked() {
    let rules = "
state: {pile: {start: 30, range: 0..1000000000}}
moves: {for: n in 1..pile, when: pile % n == 0 and n < pile, do: pile -= n}";
    let game = build(rules, &[]).unwrap();
    assert!(game.compiled().programs.is_empty());
    solves_alike(&game, rules);
}
