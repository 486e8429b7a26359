//! Positions on one line: `board=X../.O./... turn=first`, or `left=6 right=10`.

use super::state::{State, Variable};
use crate::plain;

/// Whether each value is one character that needs nothing between it and the next.
fn is_compact(variable: &Variable) -> bool {
    let mut symbols: Vec<String> = variable.looks.iter().map(|look| plain(&look.symbol)).collect();
    symbols.retain(|symbol| symbol.chars().count() == 1 && !"/,=#'\"".contains(symbol.as_str()));
    symbols.sort();
    symbols.dedup();
    !symbols.is_empty() && symbols.len() == variable.looks.len()
}

pub fn write(state: &State, cells: &[i64]) -> String {
    let entry = |variable: &Variable| {
        let compact = is_compact(variable);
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
    state.variables.iter().map(entry).collect::<Vec<_>>().join(" ")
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
        let values =
            values(variable, written).filter(|values| values.len() == variable.slots.len())?;
        cells[variable.slots.clone()].copy_from_slice(&values);
        if std::mem::replace(&mut given[at], true) {
            return None;
        }
    }
    (given.contains(&true) && (state.turn.is_none() || given.ends_with(&[true]))).then_some(cells)
}

/// Letter case matters only where the choices differ in it.
fn find<'a>(typed: &str, mut choices: impl Iterator<Item = &'a String> + Clone) -> Option<usize> {
    (choices.clone().position(|choice| choice == typed))
        .or_else(|| choices.position(|choice| plain(choice) == plain(typed)))
}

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
    let letters = written.chars().filter(|&letter| letter != '/');
    let compact = letters.map(|letter| symbol(&letter.to_string())).collect::<Option<Vec<_>>>();
    compact.filter(|values| is_compact(variable) && values.len() == variable.slots.len()).or_else(
        || {
            written
                .split([',', '/'])
                .map(|item| name(item).or_else(|| symbol(item)).or_else(|| number(item)))
                .collect()
        },
    )
}
