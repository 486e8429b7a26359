//! A small open game as a Graphviz graph.

use std::collections::HashMap;
use std::path::Path;

use hunsu_engine::open::Solver;
use hunsu_engine::{Value, Watcher};
use hunsu_rulesets::OpenRules;

use crate::failure::{Mistake, Outcome};
use crate::files::write_whole;
use crate::tree::dot_text;
use crate::view::Say;

/// The most positions, and the most moves from one, that are drawn.
const POSITION_LIMIT: usize = 10_000;

pub fn write<G: OpenRules>(
    game: &G,
    solver: &dyn Solver<G>,
    root: G::Position,
    path: &Path,
    watcher: &Watcher,
) -> Outcome {
    let mut numbers = HashMap::from([(root.clone(), 0)]);
    let mut positions = vec![root];
    let mut dot =
        String::from("digraph game {\n  node [shape=box, style=filled, fontname=monospace];\n");
    let mut at = 0;
    while let Some(position) = positions.get(at).cloned() {
        watcher.check()?;
        let value = solver.verdict(&position, watcher)?.value;
        let look = match value {
            Value::Win => "fillcolor=palegreen",
            Value::Draw => "fillcolor=white",
            Value::Loss => "fillcolor=lightpink, peripheries=2",
        };
        dot += &format!(
            "  n{at} [label={}, {look}];\n",
            dot_text(&format!("{}\n{}", game.position_text(&position), value.say()))
        );
        let mut moves = Vec::new();
        game.moves(&position, &mut moves)?;
        for chosen in &moves {
            let next = game.play(&position, chosen, &())?;
            let weight = if solver.verdict(&next, watcher)?.value == Value::Loss {
                ", penwidth=3"
            } else {
                ""
            };
            let to = *numbers.entry(next).or_insert_with_key(|next| {
                positions.push(next.clone());
                positions.len() - 1
            });
            if positions.len() > POSITION_LIMIT {
                return Err(Mistake::GraphTooLarge(POSITION_LIMIT).into());
            }
            dot += &format!(
                "  n{at} -> n{to} [label={}{weight}];\n",
                dot_text(&game.move_text(&position, chosen))
            );
        }
        at += 1;
    }
    write_whole(path, |out| writeln!(out, "{dot}}}"))
}
