//! Draws values and arrays in plain text.

use unicode_width::UnicodeWidthStr;

use super::state::{State, Variable};

/// A value as its variable draws it.
pub fn symbol(variable: Option<&Variable>, value: i64) -> String {
    variable
        .and_then(|variable| variable.look(value))
        .map_or_else(|| value.to_string(), |look| look.symbol.clone())
}

/// `a` for 0, `b` for 1, and after `z`, `aa`.
pub fn letter(index: i64) -> String {
    match index {
        ..0 => index.to_string(),
        0..26 => char::from(b'a' + index as u8).into(),
        _ => letter(index / 26 - 1) + &letter(index % 26),
    }
}

/// Cells in aligned columns. Labels are letters across the top and, for a grid, numbers down the side.
pub fn grid(cells: &[String], shape: &[usize], labelled: bool) -> String {
    let columns = shape.last().copied().unwrap_or(1);
    let letters: Vec<String> =
        if labelled { (0..columns as i64).map(letter).collect() } else { Vec::new() };
    let width = cells.iter().chain(&letters).map(|cell| cell.width()).max().unwrap_or(0);
    let line = |label: String, cells: &[String]| {
        let padded = cells.iter().map(|cell| " ".repeat(width - cell.width()) + cell);
        let margin = match shape {
            [rows, _] if labelled => format!("{label:>0$} ", rows.to_string().len()),
            _ => String::new(),
        };
        margin + &padded.collect::<Vec<_>>().join(" ")
    };
    let mut lines = Vec::new();
    if labelled {
        lines.push(line(String::new(), &letters));
    }
    for (row, number) in cells.chunks(columns).zip(1..) {
        lines.push(line(number.to_string(), row));
    }
    lines.join("\n")
}

/// The picture of a game that has none of its own: each variable beside its name.
pub fn listing(state: &State, cells: &[i64]) -> String {
    let margin = state.shown(cells).map(|variable| variable.name.width() + 2).max().unwrap_or(0);
    let entry = |variable: &Variable| {
        let symbols: Vec<_> = cells[variable.slots.clone()]
            .iter()
            .map(|&value| symbol(Some(variable), value))
            .collect();
        let drawn =
            grid(&symbols, &variable.shape, false).replace('\n', &format!("\n{:margin$}", ""));
        format!("{}{}{drawn}", variable.name, " ".repeat(margin - variable.name.width()))
    };
    state.shown(cells).map(entry).collect::<Vec<_>>().join("\n")
}
