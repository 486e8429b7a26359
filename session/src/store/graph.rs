//! A small open game as a Graphviz graph.

use std::collections::HashMap;

use hunsu_engine::open::Solver;
use hunsu_engine::{Meter, Value, Watcher};
use hunsu_rulesets::OpenRules;

use super::Subject;
use super::tree::{DOT_OPENING, dot_text};
use crate::catalogue::{Count, mistake};
use crate::failure::{Failure, Result};

/// The most positions that are drawn. Graphviz takes minutes over more.
const POSITION_LIMIT: usize = 10_000;
/// About what a move takes in the text, which is held until it is whole.
const EDGE_BYTES: usize = 64;

pub fn text<G: OpenRules>(
    game: &G,
    solver: &dyn Solver<G>,
    root: G::Position,
    subject: &Subject,
    watcher: &Watcher,
) -> Result<String> {
    let mut numbers = HashMap::from([(root.clone(), 0)]);
    let mut positions = vec![root];
    let mut dot = format!("{DOT_OPENING}{}\ndigraph game {{\n", subject.title());
    dot += "  node [shape=box, style=filled, fontname=monospace];\n";
    let mut at = 0;
    while let Some(position) = positions.get(at).cloned() {
        let (value, look) = match solver.verdict(&position, watcher)?.value {
            Value::Win => ("win", "fillcolor=palegreen"),
            Value::Draw => ("draw", "fillcolor=white"),
            Value::Loss => ("loss", "fillcolor=lightpink, peripheries=2"),
        };
        let label = dot_text(&format!("{}\n{value}", game.position_text(&position)));
        dot += &format!("  n{at} [label={label}, {look}];\n");
        let mut moves = Vec::new();
        game.list_moves(&position, &mut moves, &mut Meter::new(watcher))?;
        watcher.check()?;
        watcher.fits(2 * (dot.len() + moves.len() * EDGE_BYTES) as u64)?;
        for chosen in &moves {
            let (child, next) = game.child(&position, chosen)?;
            let wins = solver.verdict(&child, watcher)?.before(next).value == Value::Win;
            let to = *numbers.entry(child).or_insert_with_key(|child| {
                positions.push(child.clone());
                positions.len() - 1
            });
            if positions.len() > POSITION_LIMIT {
                let limit = Count(POSITION_LIMIT);
                return Err(Failure::Limit(mistake::GraphTooLarge { limit }.into()));
            }
            let label = dot_text(&game.move_text(&position, chosen));
            let weight = if wins { ", penwidth=3" } else { "" };
            dot += &format!("  n{at} -> n{to} [label={label}{weight}];\n");
        }
        at += 1;
    }
    Ok(dot + "}\n")
}
