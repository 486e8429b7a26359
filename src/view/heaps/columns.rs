//! Several piles, written in binary and balanced column by column.

use hunsu_rulesets::heaps::lesson::{Choice, Columns, Lesson, Line, Mirror, Tally, Worth};
use itertools::Itertools;

use super::words::{Counters, open_list, strip, wrap};
use crate::view::layout::listed;

/// The most piles that a table shows.
const ROWS: usize = 30;
/// The most columns that are headed by what they are worth.
const HEADED: usize = 10;

struct Telling<'a> {
    lesson: &'a Lesson,
    columns: &'a Columns,
    /// What a column's count must be, and must not be: `even` and `odd`.
    good: String,
    bad: String,
}

pub fn paragraphs(lesson: &Lesson, columns: &Columns) -> Vec<String> {
    let (good, bad) = match columns.modulus {
        2 => ("even".into(), "odd".into()),
        modulus => (format!("a multiple of {modulus}"), format!("not a multiple of {modulus}")),
    };
    let telling = Telling { lesson, columns, good, bad };
    let mut paragraphs = vec![wrap(&telling.verdict())];
    paragraphs.extend(columns.worth.iter().flat_map(|worth| telling.worth(worth)));
    let large = columns.now.lines.iter().filter(|line| line.value > 1).count();
    if lesson.misere && large < columns.modulus {
        paragraphs.extend(telling.misere_ending(large));
    } else {
        paragraphs.extend(telling.balancing());
    }
    paragraphs
}

impl Telling<'_> {
    fn verdict(&self) -> String {
        let Lesson { winning, more_winning, .. } = self.lesson;
        let moves = winning.iter().map(|choice| format!("`{}`", choice.text));
        match (&winning[..], more_winning) {
            ([], _) => "The player to move loses against best play.".into(),
            (_, false) => format!("The player to move wins, with {}.", listed(moves, "or")),
            (_, true) => format!("The player to move wins, with {}", open_list(moves, "or", false)),
        }
    }

    fn worth(&self, worth: &Worth) -> Vec<String> {
        let copy =
            "copy each of the opponent's moves in the matching pile, and you always have a move";
        let pairs = if self.columns.now.lines.len() > 2 || worth.splits { " in pairs" } else { "" };
        let mirror = worth.mirror.as_ref().map(|mirror| match mirror {
            Mirror::Already => {
                format!("The simple rule: the piles are equal{pairs}, so go second; {copy}.")
            }
            Mirror::After(text) => {
                format!("The simple rule: make the piles equal{pairs} with `{text}`; then {copy}.")
            }
        });
        let splits = if worth.splits {
            " Two parts together are worth their binary sum without carrying."
        } else {
            ""
        };
        let remainder = worth.divisor.map_or(String::new(), |divisor| {
            format!(
                " Here that is its remainder on dividing by {divisor}, since a take and its answer can always add up to {divisor}."
            )
        });
        let meaning = format!(
            "Each pile plays like a Nim pile whose size is its Grundy value: the least number that is not the value \
             of something it can become in one move.{splits}{remainder}"
        );
        let cells = worth
            .values
            .iter()
            .zip(0u64..)
            .map(|(value, size)| [size.to_string(), value.to_string()])
            .collect_vec();
        let many = Counters::new(&self.lesson.noun).many;
        mirror
            .iter()
            .chain([&meaning])
            .map(|text| wrap(text))
            .chain([strip([&many, "value"], &cells)])
            .collect()
    }

    fn is_off(&self, count: usize) -> bool {
        !count.is_multiple_of(self.columns.modulus)
    }

    fn table(&self, tally: &Tally) -> String {
        let label = |line: &Line| match self.columns.worth {
            Some(_) => {
                [format!("{}  ", line.pile), format!("{} is worth {}", line.size, line.value)]
            }
            None => [format!("{}  ", line.pile), line.size.to_string()],
        };
        let labels = tally.lines.iter().take(ROWS).map(label).collect_vec();
        let widths = [0, 1].map(|at| labels.iter().map(|label| label[at].len()).max().unwrap_or(0));
        let (columns, margin) = (tally.counts.len(), (widths[0] + widths[1]).max(4));
        let widest = tally.counts.iter().max().map_or(1, |count| count.to_string().len());
        let width = match columns {
            ..=HEADED => widest.max((1u64 << (columns - 1)).to_string().len()) + 1,
            _ => widest + usize::from(widest > 1 || columns <= 24),
        };
        let row = |label: &str, cell: &dyn Fn(usize) -> String| {
            let cells =
                (0..columns).rev().map(|column| format!("{:>width$}", cell(column))).join("");
            format!("  {label:margin$}  {cells}")
        };
        let mut rows = Vec::new();
        rows.extend((columns <= HEADED).then(|| row("", &|column| (1u64 << column).to_string())));
        for (line, [letter, size]) in tally.lines.iter().zip(&labels) {
            let label = format!("{letter:0$}{size:>1$}", widths[0], margin - widths[0]);
            rows.push(row(&label, &|column| (line.value >> column & 1).to_string()));
        }
        rows.extend(
            (tally.lines.len() > ROWS)
                .then(|| format!("  … and {} more", tally.lines.len() - ROWS)),
        );
        rows.push(row("ones", &|column| tally.counts[column].to_string()));
        if tally.counts.iter().any(|&count| self.is_off(count)) {
            let mark = |column: usize| {
                if self.is_off(tally.counts[column]) { "^" } else { "" }.to_string()
            };
            rows.push(format!("{}  {}", row("", &mark), self.bad));
        }
        rows.join("\n")
    }

    fn balancing(&self) -> Vec<String> {
        let Columns { now, after, worth, .. } = self.columns;
        let what = if worth.is_some() { "values" } else { "sizes" };
        let lead = format!(
            "Write the piles' {what} in binary and count the ones in each column. Call a position balanced when every \
             count is {}.",
            self.good
        );
        let mut paragraphs = vec![wrap(&lead), self.table(now)];
        if let Some((first, after)) = self.lesson.winning.first().zip(after.as_ref()) {
            paragraphs.push(format!("{}\n{}", wrap(&self.how_to_balance()), self.choices()));
            paragraphs.push(match after.lines[..] {
                [] => format!("After `{}` nothing is left, which is balanced too.", first.text),
                _ => format!(
                    "After `{}` the position is balanced:\n\n{}",
                    first.text,
                    self.table(after)
                ),
            });
        }
        paragraphs.push(wrap(&self.why_balance_wins()));
        paragraphs
    }

    fn how_to_balance(&self) -> String {
        let Columns { now, modulus, worth, .. } = self.columns;
        let column = now.counts.iter().rposition(|&count| self.is_off(count)).unwrap_or(0);
        let holders = now
            .lines
            .iter()
            .filter(|line| line.value >> column & 1 == 1)
            .map(|line| line.pile)
            .collect_vec();
        let holders = open_list(holders.iter().take(ROWS), "or", holders.len() <= ROWS);
        let leftmost = format!("The leftmost marked column is that of the {}s.", 1u64 << column);
        match (modulus, worth) {
            (2, None) => format!(
                "{leftmost} Choose a pile with a 1 there ({holders}) and flip its digit in every odd column. That makes \
                 the pile smaller, so it is a move, and it makes every count even:"
            ),
            (2, Some(_)) => format!(
                "{leftmost} A pile with a 1 there ({holders}) can always reach the smaller value that makes every count \
                 even. These moves balance the position:"
            ),
            _ => format!(
                "{leftmost} Work from there to the right: a pile that has given up a 1 may have any digits after it, and \
                 {} piles are enough to set every column right:",
                modulus - 1
            ),
        }
    }

    fn choices(&self) -> String {
        let Lesson { winning, more_winning, .. } = self.lesson;
        let width = winning.iter().map(|choice| choice.text.len()).max().unwrap_or(0);
        let choice = |Choice { text, leaves, .. }: &Choice| {
            let sizes = listed(leaves.iter().map(|line| line.size), "and");
            let values = listed(leaves.iter().map(|line| line.value), "and");
            let worth = if self.columns.worth.is_some() {
                format!(", worth {values}")
            } else {
                String::new()
            };
            format!("  {text:width$}  leaves {sizes}{worth}")
        };
        winning.iter().map(choice).chain(more_winning.then(|| "  …".into())).join("\n")
    }

    fn why_balance_wins(&self) -> String {
        let Columns { modulus, worth, spoiler, after, .. } = self.columns;
        let lead = if after.is_some() {
            "Every move from a balanced position"
        } else {
            "This position is balanced, and every move"
        };
        let cause = match (modulus, worth) {
            (2, None) => {
                "it changes one row only, so each column in which a digit changes turns odd".into()
            }
            (2, Some(_)) => {
                "it changes what one pile is worth and nothing else, so some column turns odd"
                    .into()
            }
            _ => format!(
                "the leftmost column that it changes gains no ones, and loses at least 1 and at most {}",
                modulus - 1
            ),
        };
        let example = spoiler.as_ref().filter(|(_, tally)| tally.counts.len() <= HEADED).map_or(
            String::new(),
            |(text, tally)| {
                format!(
                    " For example, `{text}` would make the counts {}.",
                    tally.counts.iter().rev().join(" ")
                )
            },
        );
        let end = if self.lesson.misere {
            format!(
                "Here the last move loses, but that changes only the ending. Keep balancing until you face {} above 1; \
                 then leave no pile above 1, and {}.",
                self.few_piles(),
                self.ones_to_leave()
            )
        } else {
            "A position with no move is balanced, so whoever keeps balancing makes the last move and wins.".into()
        };
        format!(
            "{lead} unbalances it: {cause}.{example} An unbalanced position can always be balanced again. {end}"
        )
    }

    fn few_piles(&self) -> String {
        match (self.columns.modulus, &self.columns.worth) {
            (2, None) => "just one pile".into(),
            (2, Some(_)) => "just one pile with a value".into(),
            (modulus, _) => format!("fewer than {modulus} piles"),
        }
    }

    fn ones_to_leave(&self) -> String {
        match (self.columns.modulus, &self.columns.worth) {
            (2, None) => "an odd number of piles of 1".into(),
            (2, Some(_)) => "an odd number of piles worth 1".into(),
            (modulus, _) => {
                format!("a number of piles of 1 that is one more than a multiple of {modulus}")
            }
        }
    }

    fn misere_ending(&self, large: usize) -> Vec<String> {
        let Columns { now, modulus, worth, .. } = self.columns;
        let ones = now.lines.iter().filter(|line| line.value == 1).count();
        let mut paragraphs = Vec::new();
        if worth.is_some() {
            let values = now
                .lines
                .iter()
                .take(ROWS)
                .map(|line| format!("{} is worth {}", line.pile, line.value));
            paragraphs
                .push(wrap(&format!("So {}.", open_list(values, "and", now.lines.len() <= ROWS))));
        }
        let reason = match (modulus, worth) {
            (2, None) => "each move takes one whole pile, so the last falls to that player".into(),
            (2, Some(_)) => "every move spoils that, and the opponent can restore it until only the last move is left".into(),
            _ => format!("the opponent makes each pair of turns take {modulus} piles, until one is left"),
        };
        let above = if worth.is_some() { "worth more than 1" } else { "larger than 1" };
        let state = match large {
            0 => format!("No pile is {above} now, and the count of ones is {ones}."),
            1 => format!("Only one pile is {above} now, so one move can bring that about."),
            _ => format!("Only {large} piles are {above} now, so one move can bring that about."),
        };
        let ending = format!(
            "The last move loses, and this is the ending, where that matters. Once no pile is {above}, the player who \
             faces {} loses: {reason}. {state}",
            self.ones_to_leave()
        );
        let raises =
            self.lesson.winning.iter().flat_map(|choice| &choice.leaves).any(|line| line.value > 1);
        let also = if raises {
            " It also wins to leave two piles above 1 with values that balance in binary."
        } else {
            ""
        };
        paragraphs.push(wrap(&(ending + also)));
        paragraphs.extend(
            (!self.lesson.winning.is_empty())
                .then(|| format!("The winning moves:\n{}", self.choices())),
        );
        paragraphs
    }
}
