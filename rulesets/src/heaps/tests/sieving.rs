use hunsu_engine::open::{Method, Open};
use hunsu_engine::{Chance, Game, Value, Watcher};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::game;
use crate::heaps::{Move, Pile, Position};

fn random_number(depth: u32, chance: &mut Chance) -> String {
    if depth == 0 || chance.random_bool(0.3) {
        let leaves = ["take", "take", "take", "pile", "total", "previous", "2", "-3", "40", "170"];
        return leaves.choose(chance).unwrap().to_string();
    }
    let [one, other] = [(); 2].map(|()| random_number(depth - 1, chance));
    match chance.random_range(0..10) {
        0 => format!("min({one}, {other})"),
        1 => format!("max({one}, {other})"),
        2 => format!("sqrt({one})"),
        4 => format!("pow({one}, {other})"),
        3 => format!("(if {} then {one} else {other})", random_condition(0, chance)),
        _ => format!("(({one}) {} ({other}))", ["+", "-", "*", "/", "%"].choose(chance).unwrap()),
    }
}

fn random_condition(depth: u32, chance: &mut Chance) -> String {
    if depth > 0 && chance.random_bool(0.6) {
        let [one, other] = [(); 2].map(|()| random_condition(depth - 1, chance));
        return format!("({one}) {} ({other})", ["and", "or", "and not"].choose(chance).unwrap());
    }
    let [one, other, third] = [(); 3].map(|()| random_number(depth, chance));
    match chance.random_range(0..10) {
        0 => format!("is_square({one})"),
        1 => format!("is_power({one}, {other})"),
        2 => format!("{one} < {other} <= {third}"),
        _ => {
            format!("{one} {} {other}", ["==", "!=", "<", "<=", ">", ">="].choose(chance).unwrap())
        }
    }
}

#[test]
fn skipping_amounts_loses_no_move_and_hides_no_fault() {
    let chance = &mut Chance::seed_from_u64(1);
    let (mut mixed, mut faults) = (0, 0);
    for _ in 0..4000 {
        let when = random_condition(2, chance);
        let game = game(&format!("piles: 400; when: {when}"));
        let position = Position { previous: chance.random_range(0..200), ..Position::new(&[400]) };
        let mut expected = Vec::new();
        let tried = (1..=400).try_for_each(|take| {
            if game.allows(&position, Pile(0), take)? {
                expected.push(take);
            }
            Ok(())
        });
        let mut moves = Vec::new();
        assert_eq!(game.moves(&position, &mut moves), tried, "{when}");
        assert_eq!(Vec::from_iter(moves.iter().map(Move::taken)), expected, "{when}");
        mixed += usize::from((1..380).contains(&expected.len()));
        faults += usize::from(tried.is_err());
    }
    assert!(mixed > 400 && faults > 100, "{mixed} mixed, {faults} faults");
}

#[test]
fn a_huge_pile_with_few_moves_lists_them() {
    for (keys, count) in [
        ("piles: 1e9; when: is_square(take)", 31_622),
        ("piles: 1e18; when: is_power(take, 2)", 60),
        ("piles: 1e18; when: take % 1000000000000000 == 7", 1000),
        ("piles: 1e18; when: 3 * take >= pile and take < pile / 3 + 10", 9),
    ] {
        let (game, mut moves) = (game(keys), Vec::new());
        game.moves(&game.start(), &mut moves).unwrap();
        assert_eq!(moves.len(), count, "{keys}");
    }
}

#[test]
fn a_condition_that_leaves_one_range_is_solved_at_any_size() {
    let (game, watcher) = (game("piles: 1e18; when: take <= 6"), &Watcher::default());
    let solver = game.clone().solver(&game.start(), Method::Auto, watcher).unwrap();
    let solution = solver.solve(&game.start(), watcher).unwrap();
    assert_eq!(solution.verdict.value, Value::Win);
    assert_eq!(Vec::from_iter(solution.winning_moves.iter().map(Move::taken)), [10u64.pow(18) % 7]);
}
