//! The values of a single pile, size by size.

use hunsu_rulesets::heaps::Table;
use itertools::Itertools;

use super::{prose, rules};
use crate::catalogue::{List, heaps_table as say};
use crate::report::open::PileTable;
use crate::words::Words;

/// The most lost sizes and Grundy values that are printed.
const SHOWN: usize = 200;
/// The columns of the grid that come before its values.
const MARGIN: usize = 7;

/// What is tabled, then its lost sizes, Grundy values and period.
pub fn table(PileTable { table, outline, in_words }: &PileTable, words: &Words) -> String {
    let sizes = words.say(say::Heading { counting: outline.counts_up, to: table.to });
    let rules = in_words.clone().unwrap_or_else(|| words.sentences(rules::play(outline, &[])));
    format!("{}\n\n{}", words.paragraph(&format!("{sizes} {rules}")), table_body(table, words))
}

/// The table without its heading.
fn table_body(table: &Table, words: &Words) -> String {
    let lost = |player, sizes| lost(player, sizes, table.to, words);
    let mut paragraphs = match &table.losing_second {
        None => vec![lost("both", &table.losing)],
        Some(second) => vec![lost("first", &table.losing), lost("second", second)],
    };
    if let Some(values) = &table.grundy {
        paragraphs.push(grid(values, table.period, words));
    }
    let period = match table.period.zip(table.preperiod) {
        Some((period, from)) => say::Period { values: table.grundy.is_some(), period, from }.into(),
        None => say::NoPeriod.into(),
    };
    paragraphs.push(prose(words, [period]));
    paragraphs.join("\n\n")
}

fn lost(player: &str, sizes: &[u64], to: u64, words: &Words) -> String {
    let list = match sizes {
        [] => return prose(words, [say::NoneLost { player, to }.into()]),
        [.., last] if sizes.len() > SHOWN => {
            let first = List::plain(&sizes[..SHOWN]);
            say::ManySizes { first, last, count: sizes.len(), to }.into()
        }
        _ => say::Sizes { sizes: List::and(sizes) }.into(),
    };
    [prose(words, [say::Lost { player }.into()]), prose(words, [list])].join("\n")
}

/// Rows of a short period so that the repeats line up, or else of ten, or of five to fit.
fn grid(values: &[u64], period: Option<u64>, words: &Words) -> String {
    let shown = &values[..values.len().min(SHOWN)];
    let digits = shown.iter().max().map_or(1, |value| value.to_string().len());
    let each = |columns: usize| digits.max(format!("+{}", columns - 1).len()) + 1;
    let period = period.filter(|period| (5..=20).contains(period)).map(|period| period as usize);
    let room = words.columns.unwrap_or(usize::MAX);
    let fits = |&columns: &usize| MARGIN + columns * each(columns) <= room;
    let columns = period.into_iter().chain([10]).find(fits).unwrap_or(5);
    let row = |label: String, cells: Vec<String>| {
        let cells = cells.iter().map(|cell| format!("{cell:>0$}", each(columns))).join("");
        format!("{label:>0$} {cells}", MARGIN - 1)
    };

    let offsets = (0..columns.min(shown.len())).map(|offset| format!("+{offset}")).collect();
    let mut lines = vec![words.say(say::Values), row(words.say(say::Size), offsets)];
    for (at, values) in shown.chunks(columns).enumerate() {
        lines.push(row((at * columns).to_string(), values.iter().map(u64::to_string).collect()));
    }
    if values.len() > SHOWN {
        let (to, greatest) = (values.len() - 1, values.iter().max().unwrap_or(&0));
        let at = values.iter().position(|value| value == greatest).unwrap_or(0);
        lines.push(format!("{:>1$}", "…", MARGIN - 1));
        lines.push(prose(words, [say::Beyond { to, last: values[to], greatest, at }.into()]));
        lines.push(words.say(say::JsonHasAll));
    }
    lines.join("\n")
}
