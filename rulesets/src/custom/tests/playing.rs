//! What players see of custom games, and their known answers.

use std::sync::Arc;

use hunsu_engine::open::{Census, Method, Open, Reference, Verdict};
use hunsu_engine::{Error, Game, Value, Watcher};

use super::{build, bundled};
use crate::custom::Custom;
use crate::problem::{Cause, Fault};
use crate::{OpenRules, Refusal};

fn after(game: &Custom, moves: &[&str]) -> Box<[i64]> {
    moves.iter().fold(game.start(), |position, text| {
        game.play(&position, &game.read_move(&position, text).unwrap(), &()).unwrap()
    })
}

fn solved(game: Arc<Custom>) -> (Verdict, Census) {
    let (root, watcher) = (game.start(), Watcher::default());
    let solver = game.solver(&root, Method::Backward, &watcher).unwrap();
    (solver.verdict(&root, &watcher).unwrap(), solver.census().unwrap())
}

#[test]
fn known_answers() {
    assert_eq!(solved(bundled("tic-tac-toe", &[])).1, Census { win: 2836, loss: 1574, draw: 1068 });
    assert_eq!(
        solved(bundled("connect-four", &[("width", "4")])).1,
        Census { win: 38675, loss: 32234, draw: 90120 }
    );
    assert_eq!(
        solved(bundled("chomp", &[("rows", "8"), ("columns", "10")])).0.remoteness,
        Some(45)
    );
    assert_eq!(solved(bundled("wythoff", &[("a", "6"), ("b", "10")])).0.value, Value::Loss);
    assert_eq!(solved(bundled("coin-row", &[])).0.score, Some([64, 43]));
    assert_eq!(solved(bundled("coin-row", &[("coins", "-1, 5, 2")])).0.score, Some([1, 5]));
    assert_eq!(solved(bundled("mu-torere", &[])).0.value, Value::Draw);
}

#[test]
fn whose_turn_it_is_counts_only_where_the_rules_ask() {
    let positions = |when| {
        let rules = format!(
            "state: {{pile: 4}}\nmoves: {{for: n in 1..pile, when: {when}, do: pile -= n}}"
        );
        let Census { win, loss, draw } = solved(build(&rules, &[]).unwrap()).1;
        win + loss + draw
    };
    assert_eq!((positions("true"), positions("me != opponent")), (5, 8));
}

#[test]
fn pictures() {
    for (name, moves, picture) in [
        ("tic-tac-toe", &["b2", "C1"][..], "  a b c\n1 . . O\n2 . X .\n3 . . ."),
        ("connect-four", &["2", "2"], ". . . . .\n. . . . .\n. O . . .\n. X . . .\n1 2 3 4 5"),
        (
            "chomp",
            &["c2", "e1"],
            "  a b c d e f g\n1 x o o o . . .\n2 o o . . . . .\n3 o o . . . . .\n4 o o . . . . .",
        ),
        ("wythoff", &["both 7", "b4"], "A  ●●  2\nB  ●●●  3"),
        ("coin-row", &["right"], "18 20 15 30 10\nThe player to move has 0, the other 14."),
    ] {
        let game = bundled(name, &[]);
        assert_eq!(game.draw(&after(&game, moves)), picture);
    }
    let rules = "state: {n: 2, grid: [[1, 10], [3, 4]]}\nmoves: {say: pass}\n";
    let drawn = |picture: &str| {
        let game = build(&format!("{rules}{picture}"), &[]).unwrap();
        game.draw(&game.start())
    };
    assert_eq!(drawn(""), "n     2\ngrid   1 10\n       3  4");
    assert_eq!(
        drawn("picture: '{{{pick(n, 0, 1, letter(27))}}} {grid}'"),
        "{ab}  1 10\n      3  4"
    );
    assert_eq!(drawn("picture: a {1 / (n - 2)}"), "a [1 / (n - 2)?]");
}

#[test]
fn moves_and_positions_are_read_back() {
    for name in ["tic-tac-toe", "chomp", "wythoff", "coin-row", "mu-torere"] {
        let game = bundled(name, &[]);
        for position in Reference::new(&*game, &game.start()).unwrap().positions() {
            assert_eq!(&game.read_position(&game.position_text(position)).unwrap(), position);
            let mut moves = Vec::new();
            game.moves(position, &mut moves).unwrap();
            for chosen in moves {
                assert_eq!(
                    game.read_move(position, &game.move_text(position, &chosen)).unwrap(),
                    chosen
                );
            }
        }
    }
}

#[test]
fn positions_are_read_as_people_type_them() {
    let game = bundled("tic-tac-toe", &[]);
    for text in [
        "board=X../.../... turn=second",
        "x........ 2",
        "TURN = Second board = 1,0,0 / empty,.,0 / 0,0,0",
    ] {
        assert_eq!(game.read_position(text).unwrap(), after(&game, &["a1"]), "{text}");
    }
    for text in [
        "",
        "board=X../.../...",
        "board=X. turn=1",
        "board=Z../.../... turn=1",
        "turn=3",
        "turn=1 turn=2",
        "bored=1",
    ] {
        let refusal = game.read_position(text).unwrap_err();
        assert!(matches!(refusal, Refusal::NotAPosition { example: Some(_) }), "{text}");
    }
    let game = bundled("wythoff", &[]);
    assert_eq!(*game.read_position("6 10").unwrap(), [6, 10]);
    assert_eq!(*game.read_position("b=3").unwrap(), [9, 3]);
    assert!(game.read_position("10 6").is_err());
}

#[test]
fn cells_run_together_whatever_sign_draws_them() {
    for sign in ["#", "=", "'", "\\\""] {
        let rules = format!(
            "state:\n  board:\n    size: [2, 2]\n    values: {{open: ., wall: \"{sign}\"}}\nmoves: {{say: pass}}"
        );
        let game = build(&rules, &[]).unwrap();
        let position = game.read_position(&format!("board=../.{}", &sign[sign.len() - 1..]));
        assert_eq!(position.as_deref().ok(), Some(&[0, 0, 0, 1][..]), "{sign}");
        assert_eq!(game.position_text(&position.unwrap()), "board=open,open/open,wall");
    }
}

#[test]
fn quoted_text_is_text() {
    let written =
        [("\"none\"", "none"), ("'Null'", "Null"), (r#""\x7e""#, "~"), (">-\n    none", "none")];
    for (say, text) in written {
        let game = build(&format!("state: {{pile: 1}}\nmoves:\n  say: {say}"), &[]).unwrap();
        let chosen = game.read_move(&game.start(), text).unwrap();
        assert_eq!(game.move_text(&game.start(), &chosen), text);
    }
    assert!(build("state: {pile: 1}\nmoves: {say: none}", &[]).is_err());
}

#[test]
fn a_rule_that_fails_stops_the_solve_and_names_the_position() {
    for (rule, cause, position) in [
        (
            "moves: {say: two, do: pile -= 2}",
            Cause::OutOfRange { value: -1, least: 0, most: 5 },
            "pile=1",
        ),
        (
            "moves: {say: one, when: 6 / (pile - 2) > 0, do: pile -= 1}",
            Cause::DivisionByZero,
            "pile=2",
        ),
        (
            "moves: {say: one, do: pile -= 1}\nwin: '[0, 0, 0][5 - pile] == 1'",
            Cause::Index { index: 3, length: 3 },
            "pile=2",
        ),
        (
            "moves: {say: one, when: pile > 0, do: pile -= 1}\nscore: 1 / pile",
            Cause::DivisionByZero,
            "pile=0",
        ),
        (
            "moves: {say: one, do: pile -= 1}\nwin: pow(10, 23 - pile) < 0",
            Cause::Overflow,
            "pile=4",
        ),
    ] {
        for method in [Method::Auto, Method::Backward, Method::Minimax] {
            let game = build(&format!("state: {{pile: 5}}\n{rule}"), &[]).unwrap();
            let (root, watcher) = (game.start(), Watcher::default());
            let result = game
                .solver(&root, method, &watcher)
                .and_then(|solver| solver.solve(&root, &watcher));
            let Err(Error::Rule(fault)) = result else { panic!("{rule}: {result:?}") };
            let Some(Fault::Rule(failed)) = fault.cause.downcast() else { panic!("{fault:?}") };
            assert!(failed.cause == cause && fault.origin.is_some(), "{rule}: {failed:?}");
            assert_eq!(fault.position, position, "{rule}");
        }
    }
}

#[test]
fn end_conditions_speak_of_the_mover_after_an_extra_turn() {
    let value = |ending: &str| {
        let moves = "moves: {say: take, when: pile > 0, do: pile -= 1; their.x += 1; again}";
        let state = "state: {pile: 3, x: {range: 0..3, each_player: true}}";
        let (verdict, _) = solved(build(&format!("{state}\n{moves}\n{ending}"), &[]).unwrap());
        (verdict.value, verdict.remoteness)
    };
    assert_eq!(value(""), (Value::Loss, Some(3)));
    assert_eq!(value("win: pile == 1"), (Value::Win, Some(2)));
    assert_eq!(value("lose: their.x == 1"), (Value::Loss, Some(1)));
    // It holds only for the opponent, who never moves.
    assert_eq!(value("win: my.x == 1\nno_move: win"), (Value::Win, Some(3)));
}

#[test]
fn sorted_piles_are_one_position_in_any_order() {
    let rules = "
state: {piles: {start: [3, 1, 3], sorted: true}}
moves: {for: 'i in indices(piles), n in 1..piles[i]', do: 'piles[i] -= n'}";
    let game = build(rules, &[]).unwrap();
    assert_eq!(*after(&game, &["2 3"]), [0, 1, 3]);
    assert_eq!(*game.read_position("2,0,1").unwrap(), [0, 1, 2]);
    assert!(game.compiled().shape.acyclic);
    // The lost ones are 0 0 0, 0 1 1, 0 2 2, 0 3 3 and 1 2 3.
    assert_eq!(solved(game).1, Census { win: 11, loss: 5, draw: 0 });
}

#[test]
fn any_of_very_many_moves_is_read() {
    let game = bundled("wythoff", &[("a", "10000"), ("b", "20000")]);
    assert_eq!(*after(&game, &["A 1", "BOTH9000", "b, 10999"]), [999, 1]);
    let refusal = game.read_move(&game.start(), "both 10001").unwrap_err();
    assert!(matches!(refusal, Refusal::NotAMove { .. }));
}
