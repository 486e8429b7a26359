//! Small pieces of English that the other pages share.

use std::fmt::Display;

use hunsu_engine::grundy::Amounts;
use hunsu_rulesets::heaps::Noun;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::view::layout::{folded, listed};

/// The longest line of a strip.
const LINE: usize = 76;
/// The most runs of amounts that a sentence names.
const RUNS_SHOWN: usize = 12;

/// What the counters are called.
pub struct Counters {
    pub one: String,
    pub many: String,
}

impl Counters {
    pub fn new(noun: &Option<Noun>) -> Counters {
        let many = noun.as_ref().map_or("counters", |noun| &noun.plural);
        let hissing = ["ches", "shes", "sses", "xes"].iter().any(|ending| many.ends_with(ending));
        let guess = many.strip_suffix(if hissing { "es" } else { "s" }).unwrap_or(many);
        let one = noun.as_ref().and_then(|noun| noun.singular.as_deref()).unwrap_or(guess);
        Counters { one: one.into(), many: many.into() }
    }

    pub fn count(&self, count: u64) -> String {
        format!("{count} {}", if count == 1 { &self.one } else { &self.many })
    }
}

/// A list that trails off unless it is `complete`.
pub fn open_list(
    items: impl IntoIterator<Item = impl Display>,
    last_word: &str,
    complete: bool,
) -> String {
    if complete { listed(items, last_word) } else { items.into_iter().join(", ") + ", …" }
}

/// `any number`, `1 to 3`, `1, 3 or 4`, `2 or more`.
pub fn amounts(amounts: &Amounts) -> String {
    let run = |&(low, high): &(u64, u64)| match high - low {
        _ if (low, high) == (1, u64::MAX) => vec!["any number".into()],
        _ if high == u64::MAX => vec![format!("{low} or more")],
        0 | 1 => (low..=high).map(|amount| amount.to_string()).collect(),
        _ => vec![format!("{low} to {high}")],
    };
    let runs = amounts.runs();
    open_list(runs.iter().take(RUNS_SHOWN).flat_map(run), "or", runs.len() <= RUNS_SHOWN)
}

/// Prose broken into short lines, but never inside a quoted move.
pub fn wrap(text: &str) -> String {
    let mut quoted = false;
    let breaks = |letter: char| {
        quoted ^= letter == '`';
        letter == ' ' && !quoted
    };
    folded(text.split(breaks).filter(|word| !word.is_empty()), " ")
}

/// Two labelled rows, one above the other, folded to the width of a line.
pub fn strip(labels: [&str; 2], cells: &[[String; 2]]) -> String {
    let label_width = labels[0].width().max(labels[1].width());
    let width = cells.iter().flatten().map(|cell| cell.len()).max().unwrap_or(0) + 1;
    let per_line = (LINE.saturating_sub(label_width + 3) / width).max(1);
    let fold = |cells: &[[String; 2]]| {
        let row = |at: usize| {
            let padding = " ".repeat(label_width - labels[at].width());
            let cells = cells.iter().map(|cell| format!("{:>width$}", cell[at])).join("");
            format!("  {}{padding} {}", labels[at], cells.trim_end())
        };
        format!("{}\n{}", row(0), row(1))
    };
    cells.chunks(per_line).map(fold).join("\n\n")
}
