//! Draws values and arrays in plain text.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::state::{State, Variable};
use crate::expression::board::{Board, Links, letter};

/// A value as its variable draws it.
pub fn symbol(variable: Option<&Variable>, value: i64) -> String {
    variable
        .and_then(|variable| variable.look(value))
        .map_or_else(|| value.to_string(), |look| look.symbol.clone())
}

/// Cells in aligned columns, and hexagons as a rhombus. Labels are letters or the names of a
/// graph's places across the top and, for a grid, numbers down the side.
pub fn grid(cells: &[String], board: &Board, labelled: bool) -> String {
    let [rows, columns] = board.extent();
    let heading: Vec<String> = match labelled {
        false => Vec::new(),
        true if board.has_directions() => (0..columns as i64).map(letter).collect(),
        true => board.names.clone(),
    };
    let width = cells.iter().chain(&heading).map(|cell| cell.width()).max().unwrap_or(0);
    let slant = if board.links == Links::Hex { width.div_ceil(2) } else { 0 };
    let line = |row: usize, cells: &[String]| {
        let mut margin = " ".repeat(slant * row.saturating_sub(1));
        if labelled && board.shape.len() == 2 {
            let label = if row == 0 { String::new() } else { row.to_string() };
            margin += &padded(&label, rows.to_string().len());
            margin.push(' ');
        }
        margin + &cells.iter().map(|cell| padded(cell, width)).join(" ")
    };
    let mut lines = Vec::new();
    if labelled {
        lines.push(line(0, &heading));
    }
    for (cells, row) in cells.chunks(columns).zip(1..) {
        lines.push(line(row, cells));
    }
    lines.join("\n")
}

/// Text with spaces before it, so that it is at least this wide.
pub fn padded(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width())) + text
}

/// The picture of a game that has none of its own: each variable beside its name.
pub fn listing(state: &State, cells: &[i64]) -> String {
    let margin = state.shown(cells).map(|variable| variable.name.width() + 2).max().unwrap_or(0);
    let entry = |variable: &Variable| {
        let symbols: Vec<_> = cells[variable.slots.clone()]
            .iter()
            .map(|&value| symbol(Some(variable), value))
            .collect();
        let drawn = grid(&symbols, &Board::plain(&variable.shape), false)
            .replace('\n', &format!("\n{:margin$}", ""));
        format!("{}{}{drawn}", variable.name, " ".repeat(margin - variable.name.width()))
    };
    state.shown(cells).map(entry).collect::<Vec<_>>().join("\n")
}
