use std::sync::Arc;

use hunsu_engine::{Game, Watcher};
use hunsu_rulesets::OpenRules;
use hunsu_rulesets::document::{Node, Text};
use hunsu_rulesets::heaps::{Heaps, Outline};
use itertools::iproduct;

use crate::report::open::PileTable;
use crate::words::Words;
use crate::words::layout::{indented, width};

/// A game from its keys, with `;` for a new line.
fn game(keys: &str) -> (Arc<Heaps>, Outline) {
    let node = Node::parse(&Text::detached("test", &keys.replace("; ", "\n")).place).unwrap();
    let game = Heaps::build(&node).unwrap();
    let hunsu_rulesets::Outline::Heaps(outline) = game.outline() else { panic!("{keys}") };
    (Arc::new(game), *outline)
}

#[test]
fn a_table_is_headed_by_what_it_holds() {
    let heading = |keys| {
        let (game, outline) = game(keys);
        let table = game.table(20, &Watcher::default()).unwrap();
        let text = super::table(&PileTable { table, outline, in_words: None }, &Words::default());
        text.split("\n\n").next().unwrap().replace('\n', " ")
    };
    assert_eq!(
        heading("piles: [3, 4, 5]; across: 2"),
        "One pile of each size from 0 to 20. Take any number. Whoever takes the last one wins."
    );
    assert!(heading("piles: 31; count: up").ends_with("Whoever says the last number wins."));
}

#[test]
fn the_setup_shows_no_code() {
    let (_, outline) = game("piles: 50; when: is_square(take); counters: stones");
    assert_eq!(super::setup(&outline, &Words::default()), "50 stones.");
}

#[test]
fn lessons_and_tables_fit_a_narrow_screen() {
    let words = Words { columns: Some(60) };
    let piles = ["31", "1e18", "[1, 1, 5]", "[30, 41, 52]", "[1e18, 3e17, 7e17, 9e17, 5]"];
    let moves = ["take: any", "take: 1-3; play: misere", "take: 1-18", "octal: 0.77", "across: 4"];
    for (piles, moves) in iproduct!(piles, moves) {
        let (game, outline) = game(&format!("piles: {piles}; {moves}"));
        let watcher = Watcher::default();
        let lesson = game.lesson(&game.start(), &watcher).unwrap().unwrap();
        let table = game.table(1000, &watcher).unwrap();
        let table = super::table(&PileTable { table, outline, in_words: None }, &words);
        for text in [indented(&super::lesson(&lesson, &words)), table] {
            assert!(text.lines().all(|line| width(line) <= 60), "{text}");
        }
    }
}
