//! Paragraphs, tables and bars that fit the reader's screen.

use std::fmt::Display;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::Words;
use crate::catalogue::{Count, Message, style};

/// Running text is folded to this on any wider screen: longer lines are hard to read.
const LINE_WIDTH: usize = 78;
/// What [`indented`] adds to a line.
const INDENT: usize = 2;
/// The longest bar, and the room that is left beside it for its labels.
const BAR_WIDTH: usize = 36;
const BAR_LABELS: usize = 24;
/// A last column is folded only if this much is left for it.
const LEAST_COLUMN: usize = 20;

/// The columns that text takes on a screen.
pub fn width(text: &str) -> usize {
    style::strip(text).width()
}

/// Each line moved to the right.
pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("{:INDENT$}{line}", "").trim_end().to_string()).join("\n")
}

/// The parts that are not empty, each on lines of its own.
pub fn lines(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).join("\n")
}

fn folded(room: usize, pieces: impl IntoIterator<Item = impl AsRef<str>>, gap: &str) -> String {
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

/// A label, and beside it text whose further lines start under its first.
fn hanging(room: usize, label: &str, text: &str) -> String {
    let margin = format!("\n{}", " ".repeat(width(label)));
    let text = folded(room, text.split(' '), " ").replace('\n', &margin);
    format!("{label}{text}").trim_end().into()
}

impl Words {
    /// The width of running text, which leaves room for one indent.
    pub fn line_width(&self) -> usize {
        self.columns.map_or(LINE_WIDTH, |columns| LINE_WIDTH.min(columns.saturating_sub(INDENT)))
    }

    /// Pieces side by side with `gap` between them, on as many lines as it takes.
    pub fn folded(&self, pieces: impl IntoIterator<Item = impl AsRef<str>>, gap: &str) -> String {
        folded(self.line_width(), pieces, gap)
    }

    /// Text folded to the width of running text.
    pub fn paragraph(&self, text: &str) -> String {
        text.lines().map(|line| self.folded(line.split(' '), " ")).join("\n")
    }

    /// A label, with text folded beside it.
    pub fn beside(&self, label: &str, text: &str) -> String {
        let room = self.line_width().saturating_sub(width(label)).max(LEAST_COLUMN);
        hanging(room, label, &text.split_whitespace().join(" "))
    }

    /// Text in which any line that is too long for the screen is folded under its own start.
    pub fn fitted(&self, text: &str) -> String {
        let fit = |line: &str| match self.columns {
            Some(columns) if width(line) > columns => {
                let (margin, rest) = line.split_at(line.len() - line.trim_start().len());
                hanging(columns.saturating_sub(margin.len()), margin, rest)
            }
            _ => line.into(),
        };
        text.lines().map(fit).join("\n")
    }

    /// The titles of a table's columns.
    pub fn heading(&self, titles: impl IntoIterator<Item = Message>) -> Vec<String> {
        titles.into_iter().map(|title| style::faint(self.say(title))).collect()
    }

    /// Rows in columns. `sides` has `<` or `>` for each column; the last stands for any more.
    ///
    /// On a narrow screen a last column of text is folded, or else the columns that do not fit go
    /// on below, beside the first one again.
    pub fn table(&self, sides: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
        let rows: Vec<Vec<String>> = rows.into_iter().collect();
        let count = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut widths = vec![0; count];
        for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
            widths[column] = widths[column].max(width(cell));
        }
        let is_right = |column: usize| sides.as_bytes()[column.min(sides.len() - 1)] == b'>';
        let screen = self.columns.unwrap_or(usize::MAX);

        let (mut blocks, mut used) = (vec![Vec::new()], 0);
        for (column, &needed) in widths.iter().enumerate() {
            let folds = column + 1 == count && !is_right(column);
            let least = if folds { needed.min(LEAST_COLUMN) } else { needed };
            if column > 1 && used + INDENT + least > screen {
                blocks.push(vec![0]);
                used = INDENT + widths[0];
            }
            let last = blocks.len() - 1;
            blocks[last].push(column);
            used += INDENT + needed;
        }

        let line = |row: &[String], columns: &[usize]| {
            let mut line = String::new();
            for &column in columns.iter().filter(|&&column| column < row.len()) {
                let (cell, padding) = (&row[column], widths[column] - width(&row[column]));
                line += &" ".repeat(INDENT + if is_right(column) { padding } else { 0 });
                let room = screen.saturating_sub(width(&line));
                if width(cell) > room {
                    return hanging(room, &line, cell);
                }
                line += cell;
                line += &" ".repeat(if is_right(column) { 0 } else { padding });
            }
            line.trim_end().to_string()
        };
        blocks
            .iter()
            .map(|columns| rows.iter().map(|row| line(row, columns)).join("\n"))
            .join("\n\n")
    }

    /// A table of counts, each with a bar.
    pub fn bars(
        &self,
        titles: [Message; 2],
        counts: impl IntoIterator<Item = (impl Display, u64)>,
    ) -> String {
        let counts = counts.into_iter().collect_vec();
        let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
        let longest = BAR_WIDTH.min(self.line_width().saturating_sub(BAR_LABELS)) as u64;
        let mut rows = vec![self.heading(titles)];
        for (label, count) in counts {
            let bar = "█".repeat((count * longest).div_ceil(most) as usize);
            rows.push(vec![label.to_string(), Count(count).to_string(), bar]);
        }
        self.table(">><", rows)
    }
}
