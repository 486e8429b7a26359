use hunsu_engine::open::{Basis, Coverage, Method, Open, Reference, Solution};
use hunsu_engine::{Chance, Error, Game, Obstacle, Seat, Value, Watcher};
use itertools::Itertools;
use rand::{RngExt, SeedableRng};

use super::{game, random_games};
use crate::heaps::{Cut, Move, Pile, Position};

fn solve(keys: &str, method: Method) -> Result<(Basis, Solution<Move>), Error> {
    let (game, watcher) = (game(keys), Watcher::default().limited_to(1 << 23));
    let solver = game.clone().solver(&game.start(), method, &watcher)?;
    Ok((solver.basis(), solver.solve(&game.start(), &watcher)?))
}

fn winning(keys: &str) -> String {
    let game = game(keys);
    let (_, solution) = solve(keys, Method::Auto).unwrap();
    solution.winning_moves.iter().map(|chosen| game.move_text(&game.start(), chosen)).join(", ")
}

#[test]
fn every_method_agrees_with_the_reference_at_every_position() {
    let watcher = Watcher::default();
    let mut bases = Vec::new();
    for (keys, game) in random_games(1, 1500) {
        let reference = Reference::new(&*game, &game.start()).unwrap();
        for method in [Method::Auto, Method::Backward, Method::Minimax, Method::Grundy] {
            let solver = match game.clone().solver(&game.start(), method, &watcher) {
                Err(Error::Unsuited(_)) if method == Method::Grundy => continue,
                solver => solver.unwrap(),
            };
            bases.push(match solver.basis() {
                Basis::Period { .. } => "period".into(),
                basis => format!("{basis:?}"),
            });
            // The reference tells apart orders of the same split piles.
            if !game.splits && (method == Method::Backward || solver.census().is_some()) {
                assert_eq!(solver.census(), Some(reference.census()), "{keys}");
            }
            for position in reference.positions() {
                let context = || format!("{keys} by {method:?} at {position:?}");
                let (found, truth) =
                    (solver.solve(position, &watcher).unwrap(), reference.verdict(position));
                assert_eq!(found.verdict.value, truth.value, "{}", context());
                assert_eq!(found.winning_moves, reference.winning_moves(position), "{}", context());
                let (mut best, mut acceptable) = (Vec::new(), found.winning_moves);
                solver.best_moves(position, &mut best, &watcher).unwrap();
                if found.verdict.remoteness.is_some() {
                    assert_eq!(found.verdict.remoteness, truth.remoteness, "{}", context());
                    acceptable = reference.best_moves(position);
                } else if acceptable.is_empty() {
                    game.moves(position, &mut acceptable).unwrap();
                }
                assert_eq!(
                    (best.first(), best.is_empty()),
                    (found.best.as_ref(), acceptable.is_empty())
                );
                assert!(best.iter().all(|chosen| acceptable.contains(chosen)), "{}", context());
            }
        }
    }
    assert_eq!(bases.iter().unique().count(), 7, "every basis is tried");
}

#[test]
fn a_theory_plays_well_with_no_search_to_help_it() {
    let watcher = &Watcher::default();
    for (keys, game) in random_games(9, 500) {
        let theorem = game.by_theorem(&game.start(), watcher).unwrap();
        let Some(solver) = theorem.or_else(|| game.by_parts(&game.start(), watcher).ok()?) else {
            continue;
        };
        let reference = Reference::new(&*game, &game.start()).unwrap();
        for position in reference.positions() {
            let (mut best, mut acceptable) = (Vec::new(), reference.winning_moves(position));
            if acceptable.is_empty() {
                game.moves(position, &mut acceptable).unwrap();
            }
            solver.best_moves(position, &mut best, watcher).unwrap();
            assert_eq!(best.is_empty(), acceptable.is_empty(), "{keys}");
            assert!(best.iter().all(|chosen| acceptable.contains(chosen)), "{keys}");
        }
    }
}

#[test]
fn keys_of_every_width_agree() {
    let wide = [
        ("piles: [70]; octal: 0.0000000000000000000000000077; play: misere", 28),
        ("piles: [150]; take: 65-66; split: may; play: misere; when: take != previous", 50),
        ("piles: [300, 2]; take: {first: [280], second: [2, 285]}; split: may", 2),
        (
            "piles: [5e9, 6e9, 7]; take: {first: [2e9, 3], second: [3e9, 2]}; when: take > 3 or pile < 9",
            2,
        ),
        ("piles: [5e17, 4e17, 3e17, 2e17, 1e17]; take: [2e17, 1e17]; when: take != previous", 1),
    ];
    for (keys, least_positions) in wide {
        let game = game(keys);
        let reference = Reference::new(&*game, &game.start()).unwrap();
        assert!(reference.positions().len() >= least_positions);
        for method in [Method::Backward, Method::Minimax] {
            assert_eq!(
                solve(keys, method).unwrap().1.winning_moves,
                reference.winning_moves(&game.start()),
                "{keys}"
            );
        }
    }
}

#[test]
fn tables_agree_with_the_reference_and_periods_hold() {
    let watcher = Watcher::default();
    for (keys, game) in random_games(2, 400) {
        let to = if game.splits { 8 } else { 40 };
        let table = game.table(to, &watcher).unwrap();
        let losing = |turn: Seat| {
            let is_lost = |&size: &u64| {
                let root = Position { turn, ..Position::new(&[size]) };
                Reference::new(&*game, &root).unwrap().verdict(&root).value == Value::Loss
            };
            (0..=to).filter(is_lost).collect_vec()
        };
        assert_eq!(table.losing, losing(Seat::First), "{keys}");
        assert_eq!(table.losing_second, game.partisan.then(|| losing(Seat::Second)), "{keys}");
        assert!(table.period.is_none() || game.condition.is_none());
    }
}

#[test]
fn a_period_of_outcomes_holds_far_past_its_proof() {
    let watcher = Watcher::default();
    let alone = random_games(3, 600).filter(|(_, game)| !game.splits && game.condition.is_none());
    for (keys, game) in alone {
        let (root, table) = (Position::new(&[3000]), game.table(3000, &watcher).unwrap());
        if table.period.is_some_and(|period| period < 1000) {
            let search = game.clone().solver(&root, Method::Minimax, &watcher).unwrap();
            let lost = search.verdict(&root, &watcher).unwrap().value == Value::Loss;
            assert_eq!(table.losing.last() == Some(&3000), lost, "{keys}");
        }
    }
}

#[test]
fn huge_piles_are_answered_by_theory() {
    let cases = [
        ("piles: [1e18, 999999999999999999]", "A 1"),
        ("piles: [1e18, 1, 1]; play: misere", "A 999999999999999999"),
        ("piles: 1e18; take: 1-3; play: misere", "3"),
        ("piles: 1e18; take: 1-1000000000", "1"),
        ("piles: 1000000000000000002; take: [1, 3, 4]", "1, 3"),
        ("piles: [1e18, 7]; take: [2, 4]; play: misere", "A 2, B 2"),
        ("piles: 999999999999999999; take: {first: [2, 4], second: [1, 3]}", "4"),
        ("piles: [1e18, 1e18, 1e18]; across: 2", ""),
        ("piles: [1e18, 1e18, 5]; across: 2", "A 999999999999999995 and B 999999999999999995"),
    ];
    for (keys, moves) in cases {
        assert_eq!(winning(keys), moves, "{keys}");
    }
    let (basis, kayles) = solve("piles: 1e18; octal: 0.77", Method::Auto).unwrap();
    assert_eq!(basis, Basis::Period { preperiod: 71, period: 12 });
    assert!(kayles.coverage == Coverage::First && kayles.verdict.grundy == Some(1));
    assert_eq!(winning("piles: [1e18, 1e18]; octal: 0.77"), "");
}

#[test]
fn huge_piles_without_a_theory_are_refused() {
    let cases = [
        "piles: 1e18; when: is_square(take)",
        "piles: 1e18; when: take != previous",
        "piles: 1e18; split: only; parts: unequal",
        "piles: 1e18; octal: 0.77; play: misere",
        "piles: [1e18, 1e18]; when: 2 * take <= total",
    ];
    for keys in cases {
        let refused = solve(keys, Method::Auto);
        assert!(
            matches!(refused, Err(Error::TooLarge { .. } | Error::OutOfMemory { .. })),
            "{keys}"
        );
    }
}

#[test]
fn grundy_is_refused_with_the_reason() {
    let cases = [
        ("play: misere", "misere"),
        ("take: {first: [1], second: [2]}", "partisan"),
        ("when: take != previous", "previous"),
        ("when: 2 * take <= total", "total"),
        ("across: 2", "across"),
    ];
    for (keys, obstacle) in cases {
        assert_eq!(
            solve(&format!("piles: [2, 2]; {keys}"), Method::Grundy),
            Err(Error::Unsuited(Obstacle::Rule(obstacle)))
        );
    }
}

#[test]
fn a_failing_condition_names_the_position_and_gives_no_value() {
    for method in [Method::Auto, Method::Backward, Method::Grundy] {
        let Err(Error::Rule(fault)) = solve("piles: 9; when: take <= 12 / (pile - 4)", method)
        else {
            panic!()
        };
        assert_eq!(fault.position, "4");
    }
}

#[test]
fn the_turn_and_the_sign_are_not_lost() {
    for method in [Method::Auto, Method::Backward, Method::Minimax, Method::Grundy] {
        assert_eq!(solve("piles: 100", method).unwrap().1.verdict.value, Value::Win);
        let takes = solve("piles: 15; take: 1-3", method).unwrap().1.winning_moves;
        assert_eq!(takes.iter().map(Move::taken).collect_vec(), [3]);
    }
}

#[test]
fn a_limit_that_follows_the_previous_move_agrees_with_plain_search() {
    let (chance, watcher) = (&mut Chance::seed_from_u64(5), &Watcher::default());
    for _ in 0..300 {
        let [times, over, plus] = [1..6, 1..4, -2..4].map(|range| chance.random_range(range));
        let rising = format!("{times} * previous / {over} + ({plus})");
        // The last three only look like such a rule.
        let limits = [
            rising.clone(),
            format!("min({rising}, 7)"),
            "previous * previous".into(),
            format!("({rising}) % 11"),
            format!("{rising} and take != 4"),
            format!("{rising} + pile / 20"),
        ];
        let limit = &limits[chance.random_range(..limits.len())];
        let first = ["take < total", "take % 2 == 0", "take <= 3"][chance.random_range(..3usize)];
        let take = ["any", "any", "1-9"][chance.random_range(..3usize)];
        let when = format!("if previous == 0 then {first} else take <= {limit}");
        let game =
            game(&format!("piles: {}; take: {take}; when: {when}", chance.random_range(1..45)));
        let solver = game.by_theorem(&game.start(), watcher).unwrap().unwrap();
        let reference = Reference::new(&*game, &game.start()).unwrap();
        for position in reference.positions() {
            let found = solver.solve(position, watcher).unwrap();
            assert_eq!(found.verdict.value, reference.verdict(position).value, "{when}");
            assert_eq!(found.winning_moves, reference.winning_moves(position), "{when}");
        }
    }
    let fibonacci =
        "piles: 1e6; when: if previous == 0 then take < total else take <= 2 * previous";
    let game = game(fibonacci);
    let solver = game.clone().solver(&game.start(), Method::Auto, watcher).unwrap();
    let winning = solver.solve(&game.start(), watcher).unwrap().winning_moves;
    assert_eq!(winning.iter().map(Move::taken).collect_vec(), [55, 199, 46567, 167960]);
}

#[test]
fn a_hundred_thousand_piles_are_solved_and_each_can_be_named() {
    let (chance, watcher) = (&mut Chance::seed_from_u64(6), &Watcher::default());
    let sizes = (0..100_000).map(|_| chance.random_range(1..1_000_000_000u64)).collect_vec();
    let game = game(&format!("piles: [{}]; take: [1, 3, 4]", sizes.iter().join(",")));
    let start = game.start();
    // The published values of this subtraction game, which repeat.
    let sum = sizes.iter().fold(0, |sum, &size| sum ^ [0, 1, 0, 1, 2, 3, 2][size as usize % 7]);
    let solver = game.clone().solver(&start, Method::Auto, watcher).unwrap();
    let solution = solver.solve(&start, watcher).unwrap();
    assert_eq!(solution.verdict.grundy, Some(sum));
    let after = game.play(&start, &solution.best.unwrap(), &()).unwrap();
    assert_eq!(solver.verdict(&after, watcher).unwrap().value == Value::Loss, sum != 0);
    for pile in (0..sizes.len()).map(Pile) {
        let chosen = Move::from(Cut { pile, take: 1, part: 0 });
        assert_eq!(game.parse_move(&start, &game.move_text(&start, &chosen)).ok(), Some(chosen));
    }
}
