//! Maps of won and lost starts.

use itertools::Itertools;

use super::layout::{indented, lines};
use super::{Say, Words};
use crate::catalogue::open as text;
use crate::catalogue::style::{bad, bold, faint};
use crate::catalogue::{Count, List, Message};
use crate::report::open::{Cell, Map};

/// The most triples that are listed for a person: a screen.
const SHOWN_CELLS: usize = 100;
/// Every so many columns are numbered.
const RULER_STEP: usize = 5;
/// What the numbers of the rows take.
const MARGIN: usize = 7;

impl Map {
    fn mark(&self, cell: Cell) -> String {
        let is_in = |cells: &[Cell]| cells.binary_search(&cell).is_ok();
        match () {
            () if is_in(&self.losing) => bad("L"),
            () if is_in(&self.drawn) => bold("="),
            () if is_in(&self.unplayable) => " ".into(),
            () => faint("·"),
        }
    }

    /// The marks of one or two axes, in as many blocks as the screen's width calls for.
    fn grid(&self, words: &Words) -> String {
        let fitting =
            words.columns.map_or(usize::MAX, |columns| columns.saturating_sub(MARGIN) / 2);
        let block = |columns: &[u64]| {
            let ruler =
                columns.iter().step_by(RULER_STEP).map(|x| format!("{x:<0$}", 2 * RULER_STEP));
            let mut rows = vec![vec![String::new(), ruler.collect::<String>().trim_end().into()]];
            if self.axes.len() == 1 {
                rows.push(vec![
                    String::new(),
                    columns.iter().map(|&x| self.mark(Cell::One(x))).join(" "),
                ]);
                return words.table("><", rows);
            }
            for y in 0..=self.to {
                rows.push(vec![
                    y.to_string(),
                    columns.iter().map(|&x| self.mark(Cell::Two([x, y]))).join(" "),
                ]);
            }
            words.table("><", rows)
        };
        (0..=self.to)
            .collect_vec()
            .chunks((fitting / RULER_STEP).max(1) * RULER_STEP)
            .map(block)
            .join("\n\n")
    }
}

fn triples(cells: &[Cell], words: &Words) -> String {
    let triple = |cell: &Cell| match cell {
        Cell::Three(sizes) => format!("({})", sizes.iter().join(", ")),
        _ => String::new(),
    };
    let rest = match cells.len() {
        0 => words.say(text::MapNone),
        1..=SHOWN_CELLS => String::new(),
        count => words.say(text::MapMore { count: Count(count - SHOWN_CELLS) }),
    };
    indented(&lines([words.folded(cells.iter().take(SHOWN_CELLS).map(triple), " "), rest]))
}

impl Say for Map {
    fn say(&self, words: &Words) -> String {
        let mut legend: Vec<Message> = match &self.axes[..] {
            [across] => vec![text::MapAcross { across }.into()],
            [across, down] => vec![text::MapAxes { across, down }.into()],
            _ => Vec::new(),
        };
        legend.extend(self.held.iter().map(|(name, value)| text::MapHeld { name, value }.into()));
        if self.axes.len() < 3 {
            legend.push(text::MapMarks.into());
            return lines([words.paragraph(&words.sentences(legend)), self.grid(words)]);
        }
        legend.push(text::MapLost { axes: List::plain(&self.axes), to: self.to }.into());
        let mut parts =
            vec![words.paragraph(&words.sentences(legend)), triples(&self.losing, words)];
        if !self.drawn.is_empty() {
            parts.extend([words.say(text::MapDrawn), triples(&self.drawn, words)]);
        }
        lines(parts)
    }
}
