use hunsu_engine::open::{Method, Open};
use hunsu_engine::{Game, Next, Value, Watcher};
use hunsu_rulesets::OpenRules;

use crate::{c_plugin, open};

/// Whether the player to move wins each position of `pair.c` with extra turns.
fn wins<const SIZE: usize>() -> [[bool; SIZE]; SIZE] {
    let mut wins = [[false; SIZE]; SIZE];
    for a in 0..SIZE {
        for b in 0..SIZE {
            let firsts = (a.saturating_sub(2)..a).map(|a| (a, b));
            let seconds = (b.saturating_sub(2)..b).map(|b| (a, b));
            wins[a][b] = firsts.chain(seconds).any(|(a, b)| wins[a][b] == (a == b));
        }
    }
    wins
}

#[test]
fn extra_turns_count_in_play_and_in_every_search() {
    let (library, watcher) = (c_plugin("tests/plugins/pair.c", &[]), &Watcher::default());
    let game = open(&library, "size: 20, again: 1");
    let mut position = game.read_position("4 / 3").unwrap();
    assert_eq!(game.advance(&mut position, &0, &()), Ok(Next::Again));
    assert_eq!(game.advance(&mut position, &0, &()), Ok(Next::Opponent));
    assert_eq!(game.position_text(&position), "2 / 3");

    for method in [Method::Auto, Method::Backward, Method::Minimax] {
        let solver = game.clone().solver(&game.start(), method, watcher).unwrap();
        for (a, row) in wins::<21>().iter().enumerate() {
            for (b, &wins) in row.iter().enumerate() {
                let position = game.read_position(&format!("{a} / {b}")).unwrap();
                let value = solver.verdict(&position, watcher).unwrap().value;
                assert_eq!(value == Value::Win, wins, "{method:?} at {a}, {b}");
            }
        }
    }
}
