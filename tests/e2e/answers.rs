//! Known answers. A line of `tests/answers/*.txt` is `ARGUMENTS => JSON`, and each field given must match.

use rayon::prelude::*;
use serde_json::Value;

use crate::sandbox::{Sandbox, files};

#[test]
fn known_answers_hold() {
    let sandbox = Sandbox::new();
    let text: String = files("tests/answers", "txt")
        .iter()
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    text.par_lines().filter(|line| !line.is_empty() && !line.starts_with('#')).for_each(|line| {
        let (arguments, wanted) = line.split_once(" => ").unwrap();
        let answer = sandbox.json(arguments);
        for (field, value) in serde_json::from_str::<Value>(wanted).unwrap().as_object().unwrap() {
            assert_eq!(answer.get(field), Some(value), "{field} of hunsu {arguments}");
        }
    });
}

/// Epstein's game, in which a number may grow for ever.
const PUT_OR_TAKE: &str = "kind: custom
parameters: {n: 5}
state: {x: {start: n, range: 0..1e18}}
moves:
  - {say: take, when: x > 0, do: x -= sqrt(x) * sqrt(x)}
  - {say: put, when: x > 0, do: x += sqrt(x) * sqrt(x)}
";

#[test]
fn a_game_without_bounds_is_solved_from_nearby_positions() {
    let sandbox = Sandbox::new();
    sandbox.write("endless.yaml", PUT_OR_TAKE);
    let won = sandbox.json("solve endless.yaml n=4");
    assert_eq!([&won["value"], &won["best"]], ["win", "take"]);
    assert_eq!(sandbox.json("solve endless.yaml n=5")["value"], "loss");

    sandbox.write("capped.yaml", &format!("{PUT_OR_TAKE}draw: x > 1e6"));
    let table = sandbox.json("table capped.yaml --to 100");
    assert_eq!(table["losing"], serde_json::json!([0, 5, 20, 29, 45, 80]));
}
