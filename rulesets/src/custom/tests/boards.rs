//! Places, against plain geometry and under the compiler.

use std::collections::BTreeSet;

use hunsu_engine::open::Open;
use hunsu_engine::{Chance, Game, Watcher};
use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::agreement::{expands_alike, solves_alike};
use super::{build, bundled, random};
use crate::custom::Custom;

type Cell = (i64, i64);

/// The moves of a position, as they are written.
fn texts(game: &Custom, cells: &[i64]) -> Vec<String> {
    let (position, mut moves) = (cells.into(), Vec::new());
    game.moves(&position, &mut moves).unwrap();
    moves.iter().map(|chosen| game.move_text(&position, chosen)).collect()
}

fn name(&(row, column): &Cell) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

/// Whether two cells touch, by the distance between their centres.
fn touch(tiling: &str, one: Cell, other: Cell) -> bool {
    let (down, across) = (one.0 - other.0, one.1 - other.1);
    match tiling {
        "4" => down * down + across * across == 1,
        "8" => down.abs().max(across.abs()) == 1,
        _ => 3 * down * down + (2 * across + down).pow(2) == 4,
    }
}

/// Adds cells that some member leads to, until there are no more.
fn closure(
    mut set: BTreeSet<Cell>,
    all: &[Cell],
    leads: impl Fn(Cell, Cell) -> bool,
) -> BTreeSet<Cell> {
    while let Some(&next) =
        all.iter().find(|&&to| !set.contains(&to) && set.iter().any(|&from| leads(from, to)))
    {
        set.insert(next);
    }
    set
}

#[test]
fn the_walker_agrees_with_plain_geometry() {
    let chance = &mut Chance::seed_from_u64(1);
    let mut joined = [0; 2];
    for _ in 0..300 {
        let (rows, columns) = (chance.random_range(1..6), chance.random_range(1..6));
        let tiling = *["4", "8", "hex"].choose(chance).unwrap();
        let all: Vec<Cell> = iproduct!(0..rows, 0..columns).collect();
        let cells: Vec<i64> = all.iter().map(|_| chance.random_range(0..2)).collect();
        let value = |(row, column): Cell| cells[(row * columns + column) as usize];
        let from = *all.choose(chance).unwrap();
        let (down, across) = *[(-1, 0), (0, 1), (1, 1), (1, -1), (-2, 1)].choose(chance).unwrap();
        let listed = |list: &str| {
            let rules = format!(
                "state:\n  b: {{size: [{rows}, {columns}], neighbours: {tiling}, range: 0..1}}
define:\n  p: {}\n  way: {down} * down + {across} * right
  rising(r): s for s in neighbours(r) if b[s] >= b[r]
moves:\n  for: q in {list}",
                name(&from)
            );
            texts(&build(&rules, &[]).unwrap_or_else(|error| panic!("{error}")), &cells)
        };
        let same = |list: &str, expected: Vec<Cell>| {
            let expected: Vec<_> = expected.iter().map(name).collect();
            assert_eq!(listed(list), expected, "{list} from {from:?} on {tiling} {rows} {cells:?}");
        };
        let those =
            |test: &dyn Fn(Cell) -> bool| all.iter().copied().filter(|&at| test(at)).collect();
        let alike = |one, other| touch(tiling, one, other) && value(one) == value(other);

        let group = closure([from].into(), &all, alike);
        same("neighbours(p)", those(&|at| touch(tiling, from, at)));
        same("group(p)", those(&|at| group.contains(&at)));
        let borders = |at| !group.contains(&at) && group.iter().any(|&own| touch(tiling, own, at));
        same("neighbours(group(p))", those(&borders));
        let rising = |one, other| touch(tiling, one, other) && value(other) >= value(one);
        same("reachable(p, rising)", closure([from].into(), &all, rising).into_iter().collect());

        let ray = (1..6).map(|far| (from.0 + far * down, from.1 + far * across));
        let ray: Vec<Cell> = ray.filter(|at| all.contains(at)).collect();
        same(
            "ray(p, way) while b[q] == 1",
            ray.iter().copied().take_while(|&at| value(at) == 1).collect(),
        );
        same("ray(p, way)", ray);
        same("side(b, way)", those(&|at| !all.contains(&(at.0 + down, at.1 + across))));

        let ones: Vec<Cell> = those(&|at| value(at) == 1);
        let top = closure(ones.iter().copied().filter(|at| at.0 == 0).collect(), &all, alike);
        let spans = top.iter().any(|at| at.0 == rows - 1);
        let found = listed("[p] if connected(places(b, 1), side(b, up), side(b, down))");
        assert_eq!(!found.is_empty(), spans, "{tiling} {rows} {cells:?}");
        let whole =
            closure(ones.iter().copied().take(1).collect(), &all, alike).len() == ones.len();
        assert_eq!(!listed("[p] if connected(places(b, 1))").is_empty(), whole);
        joined[usize::from(spans)] += 1;
    }
    assert!(joined.iter().all(|&count| count > 50), "{joined:?}");
}

#[test]
fn placements_are_the_sets_of_cells_with_the_same_distances() {
    for (tiling, drawing, cells, count) in [
        ("4", "XX", &[(0, 0), (0, 1)][..], 24),
        ("4", "XXX/X..", &[(0, 0), (0, 1), (0, 2), (1, 0)], 48),
        ("8", ".XX/XX", &[(0, 1), (0, 2), (1, 0), (1, 1)], 24),
        ("hex", "XX/X", &[(0, 0), (0, 1), (1, 0)], 18),
        ("hex", "XXX/X", &[(0, 0), (0, 1), (0, 2), (1, 0)], 64),
    ] {
        let distances = |cells: &[Cell]| {
            let squared = |pair: Vec<&Cell>| {
                let (down, across) = (pair[0].0 - pair[1].0, pair[0].1 - pair[1].1);
                down * down + across * across + if tiling == "hex" { down * across } else { 0 }
            };
            cells.iter().combinations(2).map(squared).collect::<Vec<_>>()
        };
        let congruent = |set: &Vec<Cell>| {
            let mut orders = set.iter().copied().permutations(set.len());
            orders.any(|order| distances(&order) == distances(cells))
        };
        let sets = iproduct!(0..4, 0..4).combinations(cells.len()).filter(congruent);
        let expected: Vec<_> = sets.map(|set| set.iter().map(name).join(" ")).collect();
        let rules = format!(
            "state: {{b: {{size: [4, 4], neighbours: {tiling}, range: 0..1}}}}
moves:\n  for: piece in placements(b, '{drawing}')"
        );
        assert_eq!(texts(&build(&rules, &[]).unwrap(), &[0; 16]), expected, "{drawing}");
        assert_eq!(expected.len(), count, "{drawing}");
    }
}

#[test]
fn a_graph_is_the_same_however_it_is_written() {
    for (graph, moves) in [
        ("neighbours: [[1], [0, 2, 3], [1], [1]]", "0 1, 1 0, 1 2, 1 3, 2 1, 3 1"),
        ("edges: [[0, 1], [2, 1, 3]]", "0 1, 1 0, 1 2, 1 3, 2 1, 3 1"),
        ("edges: links", "0 1, 1 0, 1 2, 1 3, 2 1, 3 1"),
        ("edges: w-x, y-x-z", "w x, x w, x y, x z, y x, z x"),
        ("neighbours: {w: x, x: [y, z], y: []}", "w x, x y, x z"),
        ("size: [2, 2]\n    edges: [a1-b2]", "a1 b2, b2 a1"),
    ] {
        let rules = format!(
            "parameters: {{links: [[0, 1], [1, 2], [1, 3]]}}
state:\n  g:\n    range: 0..1\n    {graph}\nmoves:\n  for: p in places(g), q in neighbours(p)"
        );
        let game = build(&rules, &[]).unwrap_or_else(|error| panic!("{graph}: {error}"));
        assert_eq!(texts(&game, &game.start()).join(", "), moves, "{graph}");
    }
}

#[test]
fn a_files_own_names_hide_the_built_in_ones() {
    let rules = "
state: {b: {size: [2, 2], range: 0..1}, again: 1, up: 2, a1: 3}
define: {group(n): n + 1, join(n): 2 * n}
moves: {for: while in 1..1, say: '{join(group(up))} {a1}', do: again -= while}";
    let game = build(rules, &[]).unwrap();
    assert_eq!(texts(&game, &game.start()), ["6 3"]);
    assert!(!game.extra_turns());
}

#[test]
fn a_list_may_be_looped_over_within_its_own_loop() {
    let rules = "
state: {n: 1}
define: {pairs(list): 'sum(a * b for a in list, b in list)'}
moves: {say: '{pairs(i * j for i in 1..2, j in 1..2 if j in [n, 2])}'}";
    assert_eq!(texts(&build(rules, &[]).unwrap(), &[1]), ["81"]);
}

#[test]
fn random_rules_of_boards_compile_to_what_they_mean() {
    const GAMES: usize = 500;
    const FEATURES: [&str; 12] = [
        "neighbours(",
        "ray(",
        "side(",
        "group(",
        "connected(",
        "reachable(",
        "placements(",
        " while ",
        "fewer(",
        "token = ",
        "edges:",
        "[9, 9]",
    ];
    let chance = &mut Chance::seed_from_u64(5);
    let (mut compiled, mut exercised) = (0, [0; FEATURES.len()]);
    for _ in 0..GAMES {
        let rules = random::wild_board(chance);
        let game = build(&rules, &[]).unwrap_or_else(|error| panic!("{error} in\n{rules}"));
        if game.compiled().programs.is_empty() {
            continue;
        }
        compiled += 1;
        let bounds = game.state.bounds();
        let mut position =
            || bounds.iter().map(|&[least, most]| chance.random_range(least..=most)).collect();
        let positions: Vec<_> = (0..12).map(|_| position()).collect();
        let sound = expands_alike(&game, &positions, &rules);
        let state = rules.split("define:").next().unwrap();
        let moves = rules.split("moves:").nth(1).unwrap();
        for (count, feature) in exercised.iter_mut().zip(FEATURES) {
            *count +=
                usize::from(sound > 0 && (state.contains(feature) || moves.contains(feature)));
        }
    }
    assert!(compiled > GAMES * 9 / 10, "{compiled}");
    assert!(exercised.iter().all(|&count| count >= 15), "{exercised:?}");
}

#[test]
fn what_random_board_games_declare_is_true() {
    let chance = &mut Chance::seed_from_u64(6);
    let mut counts = [0; 3];
    for _ in 0..200 {
        let rules = random::tame_board(chance);
        let game = build(&rules, &[]).unwrap_or_else(|error| panic!("{error} in\n{rules}"));
        assert!(!game.compiled().programs.is_empty(), "{rules}");
        solves_alike(&game, &rules);
        let floods = ["group(", "connected("].iter().any(|word| rules.contains(word));
        let shape = game.compiled().shape;
        let found = [floods && shape.symmetric, floods && !shape.symmetric, !shape.acyclic];
        for (count, found) in counts.iter_mut().zip(found) {
            *count += usize::from(found);
        }
    }
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn the_bundled_boards_are_compiled_at_full_size() {
    let chance = &mut Chance::seed_from_u64(7);
    let watcher = Watcher::default();
    for name in [
        "hex",
        "othello",
        "breakthrough",
        "domineering",
        "cram",
        "kalah",
        "dots-and-boxes",
        "l-game",
    ] {
        let game = bundled(name, &[]);
        assert!(!game.compiled().programs.is_empty(), "{name}");
        let mut positions = vec![game.start()];
        while let [.., position] = &positions[..]
            && positions.len() < 130
            && let Some(chosen) = game.random_move(position, chance, &watcher).unwrap()
        {
            positions.push(game.play(position, &chosen, &()).unwrap());
        }
        assert_eq!(expands_alike(&game, &positions, name), positions.len());
    }
}
