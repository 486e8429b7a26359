//! Maps of won and lost starts.

use itertools::Itertools;

use super::layout::{indented, lines};
use super::{Say, Words};
use crate::catalogue::map as text;
use crate::catalogue::style::{bad, bold, faint};
use crate::catalogue::{Count, List, Message};
use crate::report::open::{Cell, Map};

/// The most cells that are listed for a person, and the longest side that is drawn: a few screens.
const SHOWN: usize = 201;
/// Every so many columns are numbered.
const RULER_STEP: usize = 5;
/// What the numbers of the rows take.
const MARGIN: usize = 7;
/// Grundy values are drawn for two axes if they are this short, and then fit the usual screen.
const GRUNDY_SIDE: usize = 16;

/// The first of these items, folded under a title.
fn listed(title: Message, items: impl ExactSizeIterator<Item = String>, words: &Words) -> String {
    let rest = match items.len() {
        0 => words.say(text::NoCells),
        1..=SHOWN => String::new(),
        count => words.say(text::More { count: Count(count - SHOWN) }),
    };
    let items = words.folded(items.take(SHOWN).map(|item| item + ","), " ");
    lines([
        words.paragraph(&words.say(title)),
        indented(&lines([items.trim_end_matches(',').into(), rest])),
    ])
}

impl Cell {
    fn text(&self) -> String {
        match self {
            Cell::One(size) => size.to_string(),
            Cell::Two(sizes) => format!("({})", sizes.iter().join(", ")),
            Cell::Three(sizes) => format!("({})", sizes.iter().join(", ")),
        }
    }
}

impl Map {
    fn mark(&self, cell: Cell) -> String {
        let kinds = [&self.losing, &self.drawn, &self.unplayable];
        match kinds.iter().position(|cells| cells.binary_search(&cell).is_ok()) {
            Some(0) => bad("L"),
            Some(1) => bold("="),
            Some(_) => " ".into(),
            None => faint("·"),
        }
    }

    /// The marks of two axes, in as many blocks as the screen's width calls for.
    fn grid(&self, words: &Words) -> String {
        let sizes = (0..=self.to as i64).take(SHOWN).collect_vec();
        let block = |columns: &[i64]| {
            let ruler =
                columns.iter().step_by(RULER_STEP).map(|x| format!("{x:<0$}", 2 * RULER_STEP));
            let mut rows = vec![vec![String::new(), ruler.collect::<String>().trim_end().into()]];
            for &y in &sizes {
                rows.push(vec![
                    y.to_string(),
                    columns.iter().map(|&x| self.mark(Cell::Two([x, y]))).join(" "),
                ]);
            }
            words.table("><", rows)
        };
        let fitting =
            words.columns.map_or(usize::MAX, |columns| columns.saturating_sub(MARGIN) / 2);
        sizes.chunks((fitting / RULER_STEP).max(1) * RULER_STEP).map(block).join("\n\n")
    }

    fn grundy(&self, words: &Words) -> Option<String> {
        let (values, side) = (self.grundy.as_ref()?, self.to as usize + 1);
        let shown = |value: &Option<u32>| value.map_or("-".into(), |value| value.to_string());
        Some(match self.axes.len() {
            1 => listed(text::GrundyInOrder.into(), values.iter().map(shown), words),
            2 if side <= GRUNDY_SIDE => {
                let mut rows =
                    vec![[String::new()].into_iter().chain((0..side).map(faint)).collect_vec()];
                for y in 0..side {
                    rows.push(
                        [faint(y)]
                            .into_iter()
                            .chain(values[y..].iter().step_by(side).map(shown))
                            .collect(),
                    );
                }
                lines([words.say(text::Grundy), words.table(">", rows)])
            }
            _ => words.say(text::GrundyInJson),
        })
    }
}

impl Say for Map {
    fn say(&self, words: &Words) -> String {
        let mut legend: Vec<Message> = vec![match &self.axes[..] {
            [across, down] => text::Axes { across, down }.into(),
            axes => text::Ranges { count: axes.len(), axes: List::and(axes), to: self.to }.into(),
        }];
        legend.extend(self.held.iter().map(|(name, value)| text::Held { name, value }.into()));
        let mut parts = Vec::new();
        if self.axes.len() == 2 {
            legend.push(text::Marks.into());
            if self.to as usize >= SHOWN {
                legend.push(text::Corner { to: SHOWN - 1 }.into());
            }
            parts.push(self.grid(words));
        } else {
            parts.push(listed(text::Lost.into(), self.losing.iter().map(Cell::text), words));
            for (title, cells) in
                [(text::Drawn.into(), &self.drawn), (text::Unplayable.into(), &self.unplayable)]
            {
                if !cells.is_empty() {
                    parts.push(listed(title, cells.iter().map(Cell::text), words));
                }
            }
        }
        lines([
            words.paragraph(&words.sentences(legend)),
            lines(parts),
            self.grundy(words).unwrap_or_default(),
        ])
    }
}
