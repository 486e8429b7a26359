use hunsu_rulesets::heaps::Table;
use itertools::Itertools;

use super::words::{open_list, wrap};

/// The most lost sizes and Grundy values that are printed.
const SHOWN: usize = 200;

/// The lost sizes, the Grundy values and the period of a single pile.
pub fn table(table: &Table) -> String {
    let mut paragraphs = match &table.losing_second {
        None => vec![lost("the player to move", &table.losing, table.to)],
        Some(second) => vec![
            lost("the first player, when it is their turn", &table.losing, table.to),
            lost("the second player, when it is their turn", second, table.to),
        ],
    };
    paragraphs.extend(table.grundy.as_ref().map(|values| grid(values, table.period)));
    let what = if table.grundy.is_some() { "values" } else { "outcomes" };
    paragraphs.push(match table.period.zip(table.preperiod) {
        Some((period, 0)) => {
            format!("The {what} repeat with period {period} from the start (proved).")
        }
        Some((period, from)) => {
            format!("The {what} repeat with period {period} from size {from} on (proved).")
        }
        None => "No period is proved.".into(),
    });
    paragraphs.join("\n\n")
}

fn lost(whom: &str, sizes: &[u64], to: u64) -> String {
    let shown = open_list(sizes.iter().take(SHOWN), "and", sizes.len() <= SHOWN);
    match sizes {
        [] => format!("No size up to {to} is lost for {whom}."),
        [.., last] if sizes.len() > SHOWN => {
            format!(
                "Lost for {whom}:\n{}",
                wrap(&format!("{shown} {last} ({} sizes up to {to})", sizes.len()))
            )
        }
        _ => format!("Lost for {whom}:\n{}", wrap(&shown)),
    }
}

/// Rows of ten, or of a short period so that the repeats line up.
fn grid(values: &[u64], period: Option<u64>) -> String {
    let shown = &values[..values.len().min(SHOWN)];
    let columns =
        period.filter(|period| (5..=20).contains(period)).map_or(10, |period| period as usize);
    let digits = |number: u64| number.to_string().len();
    let width =
        digits(shown.iter().copied().max().unwrap_or(0)).max(digits(columns as u64 - 1) + 1) + 1;
    let row = |label: String, cells: Vec<String>| {
        format!("  {label:>4} {}", cells.iter().map(|cell| format!("{cell:>width$}")).join(""))
    };
    let heading = row(
        "size".into(),
        (0..columns.min(shown.len())).map(|offset| format!("+{offset}")).collect(),
    );
    let rows = shown.chunks(columns).enumerate();
    let rows = rows.map(|(at, values)| {
        row((at * columns).to_string(), values.iter().map(u64::to_string).collect())
    });
    let mut text = format!("Grundy values:\n{heading}\n{}", rows.format("\n"));
    if let (true, Some(last), Some(greatest)) =
        (values.len() > SHOWN, values.last(), values.iter().max())
    {
        let at = values.iter().position(|value| value == greatest).unwrap_or(0);
        let to = values.len() - 1;
        text += &format!(
            "\n     …\nSize {to} is worth {last}. The greatest value is {greatest}, first at size {at}."
        );
        text += "\n--json lists them all.";
    }
    text
}
