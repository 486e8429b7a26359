use std::collections::HashMap;
use std::sync::Arc;

use hunsu_engine::deduction::{self, Plan, Reply};
use hunsu_engine::open::{Census, Method, Open, Reference};
use hunsu_engine::{Game, Value, Watcher};
use hunsu_rulesets::load::{self, Library};
use hunsu_rulesets::plugin::{OpenGame, Plugin};
use hunsu_rulesets::{OpenRules, Outline, Rules};

use crate::{c_plugin, deduction, open, rust_plugin};

fn assert_agrees_with_reference(game: &Arc<OpenGame>, root: &<OpenGame as Game>::Position) {
    let watcher = &Watcher::default();
    let reference = Reference::new(&**game, root).unwrap();
    let [backward, minimax] = [Method::Backward, Method::Minimax]
        .map(|method| game.clone().solver(root, method, watcher).unwrap());
    assert_eq!(backward.census(), Some(reference.census()));
    for position in reference.positions() {
        let expected = reference.verdict(position);
        assert_eq!(backward.verdict(position, watcher).unwrap(), expected);
        assert_eq!(minimax.verdict(position, watcher).unwrap().value, expected.value);
    }
}

#[test]
fn connect_four_has_the_published_values() {
    let (library, watcher) = (rust_plugin("hunsu_connect_four"), &Watcher::default());
    let solved = |size, method| {
        let game = open(&library, size);
        let solver = game.clone().solver(&game.start(), method, watcher).unwrap();
        (solver.verdict(&game.start(), watcher).unwrap().value, solver.census())
    };
    let census = |win, loss, draw| (Value::Draw, Some(Census { win, loss, draw }));
    assert_eq!(solved("width: 4, height: 4", Method::Backward), census(38675, 32234, 90120));
    assert_eq!(solved("", Method::Auto), census(1390516, 1251559, 1303636));
    assert_eq!(solved("width: 6, height: 4", Method::Minimax), (Value::Loss, None));
    assert_eq!(solved("width: 6, height: 5", Method::Minimax), (Value::Draw, None));
}

#[test]
fn connect_four_shortcuts_are_sound_on_any_board_and_from_any_root() {
    let library = rust_plugin("hunsu_connect_four");
    for (size, moves) in [
        ("width: 4, height: 3", ""),
        ("width: 2, height: 7", ""),
        ("width: 8, height: 1", "1"),
        ("width: 5, height: 4", "3323114"),
        ("width: 4, height: 7", "11223444112233"),
    ] {
        let game = open(&library, size);
        let root = moves.chars().fold(game.start(), |position, typed| {
            let chosen = game.read_move(&position, &typed.to_string()).unwrap();
            game.play(&position, &chosen, &()).unwrap()
        });
        assert_agrees_with_reference(&game, &root);
    }
}

#[test]
fn connect_four_agrees_with_the_bundled_rules_position_for_position() {
    let four = load::Reference {
        game: "connect-four".into(),
        overrides: vec!["width=4".into()],
        ..Default::default()
    };
    let Rules::Custom(written) = Library::default().load(&four).unwrap().rules else {
        panic!("not custom")
    };
    let native = open(&rust_plugin("hunsu_connect_four"), "width: 4, height: 4");
    let watcher = &Watcher::default();
    let written_solver =
        written.clone().solver(&written.start(), Method::Backward, watcher).unwrap();
    let native_solver = native.clone().solver(&native.start(), Method::Backward, watcher).unwrap();

    let mut twins = HashMap::from([(native.start(), written.start())]);
    let mut waiting = vec![native.start()];
    while let Some(position) = waiting.pop() {
        let twin = twins[&position].clone();
        assert_eq!(native.ending(&position), written.ending(&twin));
        assert_eq!(
            native_solver.verdict(&position, watcher),
            written_solver.verdict(&twin, watcher)
        );
        let (mut moves, mut twin_moves) = (Vec::new(), Vec::new());
        native.moves(&position, &mut moves).unwrap();
        written.moves(&twin, &mut twin_moves).unwrap();
        assert_eq!(moves.len(), twin_moves.len());
        for (chosen, twin_move) in moves.iter().zip(&twin_moves) {
            assert_eq!(native.move_text(&position, chosen), written.move_text(&twin, twin_move));
            let child = native.play(&position, chosen, &()).unwrap();
            let twin_child = written.play(&twin, twin_move, &()).unwrap();
            match twins.insert(child.clone(), twin_child.clone()) {
                Some(known) => assert_eq!(known, twin_child),
                None => waiting.push(child),
            }
        }
    }
    assert_eq!(twins.len(), 161029);
}

#[test]
fn a_plugin_describes_and_draws_itself() {
    let library = rust_plugin("hunsu_connect_four");
    let plugin = Plugin::open(&library).unwrap();
    assert_eq!(plugin.name, "connect-four");
    assert!(plugin.about.contains("four in a line"));
    let game = open(&library, "Width: 3, height: 2");
    let Outline::Authored { parameters } = game.outline() else { panic!("not authored") };
    assert_eq!(parameters, [("width".into(), "3".into()), ("height".into(), "2".into())]);
    let after = game.play(&game.start(), &game.read_move(&game.start(), "2").unwrap(), &());
    assert_eq!(game.draw(&after.unwrap()), ". . .\n. X .\n1 2 3");
}

#[test]
fn turning_turtles_in_c_is_nim() {
    let strict = ["-std=c11", "-Wall", "-Wextra", "-pedantic", "-Werror"];
    let library = c_plugin("plugins/turtles/turtles.c", &strict);
    let watcher = &Watcher::default();
    for coins in 1..=9 {
        let game = open(&library, &format!("coins: {coins}"));
        let solver = game.clone().solver(&game.start(), Method::Auto, watcher).unwrap();
        let solution = solver.solve(&game.start(), watcher).unwrap();
        let balanced = (1..=coins).fold(0, |sum, pile| sum ^ pile) == 0;
        assert_eq!(solution.verdict.value, if balanced { Value::Loss } else { Value::Win });
        if coins == 2 {
            assert_eq!(game.move_text(&game.start(), &solution.best.unwrap()), "1 2");
        }
    }
    let misere = open(&library, "coins: 7, play: misère");
    assert_agrees_with_reference(&misere, &misere.start());
}

#[test]
fn treasure_hunt_is_played_and_solved() {
    let game = deduction(&rust_plugin("hunsu_treasure_hunt"), "");
    let (secret, guess) = (game.read_secret("C4").unwrap(), game.read_guess("a 1").unwrap());
    let reply = game.reply(&secret, &guess).unwrap();
    assert_eq!(game.reply_text(reply), "5");
    assert_eq!(game.read_reply("5").unwrap(), reply);
    assert_eq!(game.reply(&secret, &secret).unwrap(), Reply::FOUND);
    assert_eq!(game.read_reply("correct").unwrap(), Reply::FOUND);
    assert!(game.read_reply("15").is_err() && game.read_guess("i1").is_err());

    // A corner leaves a diagonal, and one end of that tells its squares apart.
    let plan = Plan { method: deduction::Method::Knuth, first: None };
    let solution = deduction::solve(&*game, &[], plan, &Watcher::default()).unwrap();
    assert_eq!(solution.tally.histogram, [1, 14, 49]);
}
