//! The lesson of several piles, written in binary and balanced column by column.

use hunsu_rulesets::heaps::lesson::{
    Binary, Columns, Effect, Lesson, Mirror, Plan, Raise, Repair, Spoiler, Valuation, ValuedPile,
};
use itertools::Itertools;

use super::names::{SEVERAL, counters, typed};
use super::{padded, prose, strip};
use crate::catalogue::{List, Message, heaps_columns as say};
use crate::words::Words;
use crate::words::layout::width;

/// The most piles that a table shows.
const ROWS: usize = 30;
/// The most columns that are headed by what they are worth.
const HEADED: usize = 10;
/// The most columns that have a space between their digits.
const SPACED: usize = 24;

struct Explanation<'a> {
    lesson: &'a Lesson,
    columns: &'a Columns,
    words: &'a Words,
    /// The catalogue's name for the argument.
    theory: &'static str,
}

pub fn paragraphs(lesson: &Lesson, columns: &Columns, words: &Words) -> Vec<String> {
    let theory = match (columns.modulus, &columns.valuation) {
        (2, None) => "sizes",
        (2, Some(_)) => "values",
        _ => "across",
    };
    let explanation = Explanation { lesson, columns, words, theory };
    let more = lesson.more_winning_moves;
    let moves = typed(&lesson.winning_moves).trailing_off(more);
    let verdict = if lesson.is_won() { say::Won { moves, more }.into() } else { say::Lost.into() };
    let mut paragraphs = vec![prose(words, [verdict])];
    if let Some(valuation) = &columns.valuation {
        paragraphs.extend(explanation.valuation(valuation));
    }
    paragraphs.extend(match &columns.plan {
        Plan::Balance { repair, spoiler } => explanation.balance(repair, spoiler),
        &Plan::MisereEnding { large, ones } => explanation.misere_ending(large, ones),
    });
    paragraphs
}

impl Explanation<'_> {
    fn paragraph(&self, sentence: impl Into<Message>) -> String {
        prose(self.words, [sentence.into()])
    }

    fn valuation(&self, valuation: &Valuation) -> Vec<String> {
        let mut paragraphs = Vec::new();
        if let Some(Mirror { after, one_pair }) = &valuation.mirror {
            paragraphs.push(match after {
                Some(text) => self.paragraph(say::YouMirror { text, one_pair }),
                None => self.paragraph(say::TheyMirror { one_pair }),
            });
        }
        let mut meaning = vec![say::GrundyValue.into()];
        if valuation.splits {
            meaning.push(say::TwoParts.into());
        }
        if let Some(divisor) = valuation.divisor {
            meaning.push(say::Remainder { divisor }.into());
        }
        let values = valuation.values.iter().enumerate();
        let cells = values.map(|(size, value)| [size.to_string(), value.to_string()]).collect_vec();
        let labels = [counters(&self.lesson.noun, SEVERAL), say::Value.into()];
        paragraphs.extend([prose(self.words, meaning), strip(self.words, labels, &cells)]);
        paragraphs
    }

    fn balance(&self, repair: &Option<Repair>, spoiler: &Option<Spoiler>) -> Vec<String> {
        let (theory, modulus, won) = (self.theory, self.columns.modulus, self.lesson.is_won());
        let most = modulus - 1;
        let mut paragraphs = vec![
            self.paragraph(say::WriteInBinary { theory, modulus }),
            self.table(&self.columns.now),
        ];
        if let Some(Repair { column, piles, after }) = repair {
            let letters = piles.iter().take(ROWS).map(ToString::to_string);
            let piles = List::or(letters).trailing_off(piles.len() > ROWS);
            let how = self.paragraph(say::HowToBalance { theory, column, piles, most });
            paragraphs.push(format!("{how}\n{}", self.effects()));
            if let Some((text, Raise { from, to })) = self.first_raise() {
                paragraphs.push(self.paragraph(say::RaiseBalances { text, from, to }));
            }
            let (text, empty) = (&self.lesson.winning_moves[0], after.piles.is_empty());
            paragraphs.push(self.paragraph(say::After { text, empty }));
            if !empty {
                paragraphs.push(self.table(after));
            }
        }

        let mut why = vec![say::EveryMoveUnbalances { won, theory, most }.into()];
        if let Some(Spoiler { text, counts }) = spoiler
            && counts.len() <= HEADED
        {
            why.push(say::Spoiler { won, text, counts: counts.iter().rev().join(" ") }.into());
        }
        why.push(say::BalancedAgain.into());
        if self.lesson.misere {
            why.push(say::BalanceUntilTheEnding { won, theory, modulus }.into());
        } else {
            why.push(say::BalanceWins.into());
        }
        if !won {
            why.push(say::Slip.into());
        }
        paragraphs.push(prose(self.words, why));
        paragraphs
    }

    fn misere_ending(&self, large: usize, ones: usize) -> Vec<String> {
        let (theory, modulus, piles) = (self.theory, self.columns.modulus, &self.columns.now.piles);
        let mut paragraphs = Vec::new();
        if self.columns.valuation.is_some() {
            let worth = |&ValuedPile { pile, value, .. }: &ValuedPile| {
                Message::from(say::PileIsWorth { pile: pile.to_string(), value })
            };
            let (values, more) =
                (List::and(piles.iter().take(ROWS).map(worth)), piles.len() > ROWS);
            paragraphs.push(
                self.paragraph(say::PilesAreWorth { values: values.trailing_off(more), more }),
            );
        }
        let mut ending = vec![
            say::MisereEnding { theory, modulus }.into(),
            say::LargePiles { theory, large, ones }.into(),
        ];
        if large > 0 && self.first_raise().is_some() {
            ending.push(say::RaiseAlsoWins.into());
        }
        let won = self.lesson.is_won();
        if large == 0 {
            ending.push(say::WhoFacesIt { won, theory }.into());
        }
        paragraphs.push(prose(self.words, ending));
        if won {
            paragraphs.push(format!("{}\n{}", self.paragraph(say::WinningMoves), self.effects()));
        }
        paragraphs
    }

    fn first_raise(&self) -> Option<(&str, Raise)> {
        self.columns.effects.iter().find_map(|effect| Some((&*effect.text, effect.raise?)))
    }

    /// The winning moves, each beside what it leaves.
    fn effects(&self) -> String {
        let effects = &self.columns.effects;
        let margin = effects.iter().map(|effect| effect.text.len()).max().unwrap_or(0);
        let mut lines = Vec::new();
        for Effect { text, leaves, raise } in effects {
            let sizes = List::and(leaves.iter().map(|pile| pile.size));
            let values = List::and(leaves.iter().map(|pile| pile.value));
            let effect = match raise {
                Some(raise) => self.words.say(say::LeavesMore { sizes, values, from: raise.from }),
                None => self.words.say(say::Leaves { theory: self.theory, sizes, values }),
            };
            lines.push(format!("  {text:margin$}  {effect}"));
        }
        if self.lesson.more_winning_moves {
            lines.push("  …".into());
        }
        lines.join("\n")
    }

    /// The piles in binary over the count of each column, in as many blocks as the screen needs.
    fn table(&self, Binary { piles, counts }: &Binary) -> String {
        let (words, modulus, shown) = (self.words, self.columns.modulus, piles.len().min(ROWS));
        let describe = |&ValuedPile { size, value, .. }: &ValuedPile| {
            words.say(say::Row { theory: self.theory, size, value })
        };
        let letters = piles[..shown].last().map_or(0, |last| last.pile.to_string().len()) + 2;
        let (ones, off) = (words.say(say::Ones), words.say(say::WrongCount { modulus }));
        let longest = piles[..shown].iter().map(|pile| width(&describe(pile))).max().unwrap_or(0);
        let margin = width(&ones).max(letters + longest);
        let digits = counts.iter().max().map_or(1, |count| count.to_string().len());
        let each = match counts.len() {
            columns @ ..=HEADED => digits.max((1u64 << (columns - 1)).to_string().len()) + 1,
            columns => digits + usize::from(digits > 1 || columns <= SPACED),
        };
        let is_off = |column: usize| !counts[column].is_multiple_of(modulus);

        let block = |columns: &[usize]| {
            let row = |label: &str, cell: &dyn Fn(usize) -> String| {
                let cells = columns.iter().map(|&at| format!("{:>each$}", cell(at))).join("");
                format!("  {}  {cells}", padded(label, margin))
            };
            let mut rows = Vec::new();
            if counts.len() <= HEADED {
                rows.push(row("", &|column| (1u64 << column).to_string()));
            }
            for pile in &piles[..shown] {
                let size = describe(pile);
                let label = padded(&pile.pile.to_string(), margin - width(&size)) + &size;
                rows.push(row(&label, &|column| (pile.value >> column & 1).to_string()));
            }
            if piles.len() > shown {
                rows.push(format!("  {}", words.say(say::MoreRows { count: piles.len() - shown })));
            }
            rows.push(row(&ones, &|column| counts[column].to_string()));
            if columns.iter().any(|&column| is_off(column)) {
                let marks = row("", &|column| if is_off(column) { "^" } else { "" }.into());
                rows.push(format!("{marks}  {off}"));
            }
            rows.join("\n")
        };
        // A row is indented twice, and has a gap on each side of its digits.
        let room = words.columns.unwrap_or(usize::MAX).saturating_sub(margin + width(&off) + 8);
        let columns = (0..counts.len()).rev().collect_vec();
        columns.chunks((room / each).max(1)).map(block).join("\n\n")
    }
}
