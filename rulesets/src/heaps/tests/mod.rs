mod lessons;
mod loading;
mod playing;
mod sieving;
mod solving;

use std::sync::Arc;

use hunsu_engine::Chance;
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Heaps;
use crate::document::{Node, Text};

/// A game from its keys, with `;` for a new line.
fn game(keys: &str) -> Arc<Heaps> {
    let node = Node::parse(&Text::detached("test", &keys.replace("; ", "\n")).place).unwrap();
    Arc::new(Heaps::build(&node).unwrap_or_else(|problem| panic!("{keys}: {problem}")))
}

const CONDITIONS: [&str; 9] = [
    "take != previous",
    "previous == 0 or take <= 2 * previous",
    "2 * take <= pile",
    "2 * take <= total",
    "(total + take + previous) % 3 != 0",
    "pile % 3 != 0 or take == 1",
    "is_square(take)",
    "take % 3 != 1",
    "take != 2",
];

fn random_amounts(chance: &mut Chance) -> String {
    let low = chance.random_range(1..4);
    match chance.random_range(0..6) {
        0 | 1 => "any".into(),
        2 => format!("1-{}", chance.random_range(1..5)),
        3 => format!("{low}-{}", [low + 1, low + 3, 1_000_000_000].choose(chance).unwrap()),
        _ => format!("[{}]", (1..7).filter(|_| chance.random_bool(0.3)).chain([low]).join(", ")),
    }
}

/// Small rules over every key, each with its text.
fn random_games(seed: u64, count: usize) -> impl Iterator<Item = (String, Arc<Heaps>)> {
    let mut chance = Chance::seed_from_u64(seed);
    let random_keys = move || {
        let chance = &mut chance;
        let form = chance.random_range(0..12);
        let splits = form >= 8;
        let mut keys = vec![match form {
            ..=5 => format!("take: {}", random_amounts(chance)),
            6 => format!(
                "take: {{first: {}, second: {}}}",
                random_amounts(chance),
                random_amounts(chance)
            ),
            7 => format!(
                "take: {{whole: {}, end: {}}}",
                random_amounts(chance),
                random_amounts(chance)
            ),
            8 => format!(
                "octal: {}.{:02o}4",
                [0, 0, 4].choose(chance).unwrap(),
                chance.random_range(0..64)
            ),
            9 => "split: only".into(),
            _ => {
                let split = ["may", "must", "instead"].choose(chance).unwrap();
                let second = if form == 11 { random_amounts(chance) } else { "1-2".into() };
                format!("take: {{first: 1-2, second: {second}}}; split: {split}")
            }
        }];
        let piles = chance.random_range(1..if splits { 3 } else { 5 });
        let most = if splits { 9 / piles } else { [30, 9, 5, 3][piles - 1] };
        keys.push(format!(
            "piles: [{}]",
            (0..piles).map(|_| chance.random_range(0..=most)).join(", ")
        ));
        if splits {
            keys.push(format!(
                "parts: {}",
                ["any", "any", "unequal", "equal"].choose(chance).unwrap()
            ));
        } else if piles == 1 && chance.random_bool(0.3) {
            keys.push("count: up".into());
        } else if chance.random_bool(0.3) {
            keys.push(format!("across: {}", chance.random_range(2..4)));
        }
        if chance.random_bool(0.4) {
            keys.push("play: misere".into());
        }
        if chance.random_bool(0.3) {
            keys.push(format!("when: {}", CONDITIONS.choose(chance).unwrap()));
        }
        keys.join("; ")
    };
    std::iter::repeat_with(random_keys).take(count).map(|keys| (keys.clone(), game(&keys)))
}
