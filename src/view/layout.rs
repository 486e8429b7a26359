//! Numbers, lists, tables and bars.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use super::style;

/// The width that running text is folded to.
const LINE_WIDTH: usize = 78;
const BAR_WIDTH: u64 = 36;

/// A count, with commas once it is long.
pub fn number(count: impl Into<u128>) -> String {
    let digits = count.into().to_string();
    let groups = digits.as_bytes().rchunks(if digits.len() > 4 { 3 } else { 4 }).rev();
    groups.map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}

/// A count and its noun.
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    let ending = if count == 1 {
        ""
    } else if noun.ends_with('s') {
        "es"
    } else {
        "s"
    };
    format!("{} {noun}{ending}", number(count))
}

/// `a`, `a and b`, or `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub fn ordinal(place: usize) -> String {
    let words =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    words.get(place.wrapping_sub(1)).map_or(format!("in place {place}"), |&word| word.into())
}

pub fn width(text: &str) -> usize {
    style::strip(text).width()
}

/// Each line moved to the right.
pub fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("  {line}").trim_end().to_string())
        .collect::<Vec<_>>()
        .join("\n")
}

/// Pieces set side by side with `gap` between them, on as many lines as it takes.
pub fn folded(pieces: impl IntoIterator<Item = impl AsRef<str>>, gap: &str) -> String {
    folded_within(LINE_WIDTH, pieces, gap)
}

/// A label, and beside it sentences whose further lines start under their first.
pub fn beside(label: &str, text: &str) -> String {
    let room = LINE_WIDTH.saturating_sub(width(label)).max(LINE_WIDTH / 2);
    let margin = format!("\n{}", " ".repeat(width(label)));
    let text = folded_within(room, text.split_whitespace(), " ").replace('\n', &margin);
    format!("{label}{text}").trim_end().into()
}

fn folded_within(
    room: usize,
    pieces: impl IntoIterator<Item = impl AsRef<str>>,
    gap: &str,
) -> String {
    let (mut text, mut used) = (String::new(), 0);
    for piece in pieces {
        let (piece, needed) = (piece.as_ref(), width(piece.as_ref()));
        if used > 0 {
            let fits = used + gap.len() + needed <= room;
            text += if fits { gap } else { "\n" };
            used = if fits { used + gap.len() } else { 0 };
        }
        text += piece;
        used += needed;
    }
    text
}

/// Sentences folded to the width of a screen.
pub fn paragraph(text: &str) -> String {
    text.lines().map(|line| folded(line.split(' '), " ")).collect::<Vec<_>>().join("\n")
}

/// The parts that are not empty, each on lines of its own.
pub fn lines(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Rows in columns. `sides` has `<` or `>` for each column; the last stands for any more.
pub fn table(sides: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> = rows.into_iter().collect();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in &rows {
        widths.iter_mut().zip(row).for_each(|(widest, cell)| *widest = width(cell).max(*widest));
    }
    let cell = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - width(cell));
        if sides.as_bytes()[column.min(sides.len() - 1)] == b'>' {
            padding + cell
        } else {
            format!("{cell}{padding}")
        }
    };
    indented(
        &rows
            .iter()
            .map(|row| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  "))
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

pub fn heading<const N: usize>(titles: [&str; N]) -> Vec<String> {
    titles.map(style::faint).to_vec()
}

/// A table of counts, each with a bar.
pub fn bars(titles: [&str; 2], counts: impl IntoIterator<Item = (impl Display, u64)>) -> String {
    let counts: Vec<(String, u64)> =
        counts.into_iter().map(|(label, count)| (label.to_string(), count)).collect();
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
    let row = |(label, count): (String, u64)| {
        vec![label, number(count), "█".repeat((count * BAR_WIDTH).div_ceil(most) as usize)]
    };
    table(">><", std::iter::once(heading(titles)).chain(counts.into_iter().map(row)))
}
