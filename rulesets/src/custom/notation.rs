//! Positions on one line: `board=X../.O./... turn=first`, or `left=6 right=10`.

use itertools::Itertools;

use super::state::{Look, State, Variable};
use crate::text::plain;

/// What parts cells and rows, and so cannot be read as a cell among others.
const SEPARATORS: [&str; 2] = [",", "/"];
/// What is read as a cell but never written as one, since a script or a shell may take it for more.
const AWKWARD: [&str; 4] = ["=", "#", "'", "\""];

/// Whether each value is one character that needs nothing between it and the next.
fn reads_compact(variable: &Variable) -> bool {
    let symbols = || variable.looks.iter().map(|look| plain(&look.symbol));
    let stands_alone =
        |symbol: String| symbol.chars().count() == 1 && !SEPARATORS.contains(&&*symbol);
    !variable.looks.is_empty() && symbols().all(stands_alone) && symbols().all_unique()
}

fn writes_compact(variable: &Variable) -> bool {
    let is_awkward = |look: &Look| AWKWARD.contains(&&*plain(&look.symbol));
    reads_compact(variable) && !variable.looks.iter().any(is_awkward)
}

/// A position on one line, which [`read`] reads back.
pub fn write(state: &State, cells: &[i64]) -> String {
    let entry = |variable: &Variable| {
        let compact = writes_compact(variable);
        let cell = |&value: &i64| match variable.look(value) {
            Some(look) if compact => look.symbol.trim().into(),
            Some(look) => look.name.clone(),
            None => value.to_string(),
        };
        let row = |row: &[i64]| {
            row.iter().map(cell).collect::<Vec<_>>().join(if compact { "" } else { "," })
        };
        let rows =
            cells[variable.slots.clone()].chunks(variable.shape.last().copied().unwrap_or(1));
        format!("{}={}", variable.name, rows.map(row).collect::<Vec<_>>().join("/"))
    };
    state.shown(cells).map(entry).collect::<Vec<_>>().join(" ")
}

/// Reads `name=value` pairs, or the values alone in order. A variable that is left out has its
/// start, but whose turn it is must be said, since a guess would change the answer.
pub fn read(state: &State, text: &str) -> Option<Vec<i64>> {
    let tight = |text: String, sign| text.split(sign).map(str::trim).collect::<Vec<_>>().join(sign);
    let text = ["=", ",", "/"].into_iter().fold(text.to_string(), tight);
    let mut cells = state.start.clone();
    let mut given = vec![false; state.variables.len()];
    for (place, word) in text.split_whitespace().enumerate() {
        let (at, written) = match word.split_once('=') {
            Some((name, written)) => {
                (find(name, state.variables.iter().map(|variable| &variable.name))?, written)
            }
            None => (place, word),
        };
        let variable = state.variables.get(at)?;
        let values = values(variable, written)?;
        cells[variable.slots.clone()].copy_from_slice(&values);
        if std::mem::replace(&mut given[at], true) {
            return None;
        }
    }
    state.sort(&mut cells);
    let says_turn = (state.variables.iter().zip(&given))
        .all(|(variable, &given)| given || state.turn != Some(variable.slots.start));
    if given.contains(&true) && says_turn { Some(cells) } else { None }
}

/// Letter case matters only where the choices differ in it.
fn find<'a>(typed: &str, mut choices: impl Iterator<Item = &'a String> + Clone) -> Option<usize> {
    (choices.clone().position(|choice| choice == typed))
        .or_else(|| choices.position(|choice| plain(choice) == plain(typed)))
}

/// A value for each of a variable's cells.
fn values(variable: &Variable, written: &str) -> Option<Vec<i64>> {
    let [least, most] = variable.bounds;
    let symbol = |typed: &str| {
        Some(least + find(typed, variable.looks.iter().map(|look| &look.symbol))? as i64)
    };
    let name = |typed: &str| {
        Some(least + find(typed, variable.looks.iter().map(|look| &look.name))? as i64)
    };
    let number =
        |typed: &str| plain(typed).parse().ok().filter(|number| (least..=most).contains(number));
    let whole = |values: &Vec<i64>| values.len() == variable.slots.len();

    let letters = written.chars().filter(|&letter| letter != '/');
    let compact: Option<Vec<i64>> = letters.map(|letter| symbol(&letter.to_string())).collect();
    let compact = compact.filter(whole).filter(|_| reads_compact(variable));
    let items = written.split([',', '/']);
    let parted: Option<Vec<i64>> =
        items.map(|item| name(item).or_else(|| symbol(item)).or_else(|| number(item))).collect();
    let parted = parted.filter(whole);
    // Where both readings fit, the one that `write` uses is meant.
    if writes_compact(variable) { compact.or(parted) } else { parted.or(compact) }
}
