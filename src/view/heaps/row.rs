//! One pile, reasoned backward from its end.

use hunsu_engine::Seat;
use hunsu_engine::grundy::Period;
use hunsu_rulesets::heaps::lesson::{Choice, Lesson, Pattern, Row};
use itertools::Itertools;

use super::words::{Counters, open_list, strip, wrap};
use crate::view::layout::listed;

/// The longest pile that is drawn counter by counter.
const DRAWN: u64 = 40;
/// The most sizes that a list names when it cannot name them all.
const SAMPLE: usize = 8;

struct Telling<'a> {
    lesson: &'a Lesson,
    row: &'a Row,
    counters: Counters,
}

pub fn paragraphs(lesson: &Lesson, row: &Row) -> Vec<String> {
    let counters = match row.said {
        Some(_) => Counters { one: "number".into(), many: "numbers".into() },
        None => Counters::new(&lesson.noun),
    };
    let telling = Telling { lesson, row, counters };
    let mut paragraphs = vec![wrap(&telling.verdict())];
    if telling.is_drawn() {
        paragraphs.extend(telling.picture());
    }
    let prose = match &row.pattern {
        &Pattern::Partners { least, most } => [
            telling.partners(least, most),
            telling.lost_in_cycle(least + most),
            telling.rule(least, most),
        ],
        Pattern::Sizes(period) => {
            [telling.induction(), telling.lost_sizes(*period), telling.advice()]
        }
        Pattern::Sides { mover, lost_for_other } => {
            [telling.induction(), telling.sides(*mover, lost_for_other), telling.advice()]
        }
        Pattern::Previous => [telling.induction(), telling.at_the_start(), telling.advice()],
    };
    paragraphs.extend(prose.iter().map(|text| wrap(text)));
    paragraphs
}

impl Telling<'_> {
    fn verb(&self) -> &'static str {
        let bare =
            |choice: &Choice| choice.text.starts_with(|letter: char| letter.is_ascii_digit());
        match self.row.said {
            Some(_) => "count to",
            None if self.lesson.winning.iter().all(bare) => "take",
            None => "play",
        }
    }

    fn verdict(&self) -> String {
        let Lesson { winning, more_winning, .. } = self.lesson;
        let left = self.counters.count(self.row.size);
        let moves = open_list(winning.iter().map(|choice| &choice.text), "or", !more_winning);
        match (&winning[..], more_winning) {
            ([], _) => format!("With {left} left, the player to move loses against best play."),
            (_, false) => {
                format!("With {left} left, the player to move wins: {} {moves}.", self.verb())
            }
            (_, true) => {
                format!("With {left} left, the player to move wins: {} {moves}", self.verb())
            }
        }
    }

    fn is_drawn(&self) -> bool {
        self.row.size <= DRAWN
            && matches!(self.row.pattern, Pattern::Partners { .. } | Pattern::Sizes(_))
    }

    /// The number of the counter after which `left` remain.
    fn number(&self, left: u64) -> u64 {
        self.row.said.unwrap_or(0) + self.row.size - left
    }

    /// A counter as a sentence names it.
    fn named(&self, left: u64) -> String {
        match self.row.said {
            Some(_) => self.number(left).to_string(),
            None => format!("{} {}", self.counters.one, self.number(left)),
        }
    }

    /// Whether to end a turn with `left` remaining: it is lost, and not nearer than the least take.
    fn is_aim(&self, left: u64) -> bool {
        let least = match self.row.pattern {
            Pattern::Partners { least, .. } => least,
            _ => 1,
        };
        self.row.lost.contains(&left) && self.row.size - left >= least
    }

    /// The numbers of the counters to stop at, from the last backward.
    fn aims(&self) -> Vec<u64> {
        self.row
            .lost
            .iter()
            .filter(|&&left| self.is_aim(left))
            .map(|&left| self.number(left))
            .collect()
    }

    fn picture(&self) -> [String; 2] {
        let cell = |left: u64| {
            let number = self.number(left);
            [
                if self.is_aim(left) { format!("[{number}]") } else { format!("{number} ") },
                format!("{left} "),
            ]
        };
        let cells = (0..self.row.size).rev().map(cell).collect_vec();
        let lead = match self.row.said {
            Some(_) => "These numbers are still to be said.".into(),
            None => format!(
                "Number the {} in the order in which they will be taken.",
                self.counters.many
            ),
        };
        let aims = match &self.aims()[..] {
            [] => "Wherever a turn stops, the opponent can win.".into(),
            aims => format!(
                "Aim to end your turn on one in brackets: {}.",
                listed(aims.iter().rev(), "or")
            ),
        };
        [wrap(&format!("{lead} {aims}")), strip([&self.counters.one, "then left"], &cells)]
    }

    fn partners(&self, least: u64, most: u64) -> String {
        let takes = if self.row.said.is_some() { "says" } else { "takes" };
        let end = match (least, self.lesson.misere) {
            (1, false) => format!("Whoever {takes} {} wins, so aim for it.", self.named(0)),
            (1, true) => format!(
                "Whoever {takes} {} loses, so aim to stop at {}.",
                self.named(0),
                self.named(1)
            ),
            (_, false) => format!(
                "With fewer than {least} left there is no move, so the player to move loses."
            ),
            (_, true) => format!(
                "With {least} to {} left, every move leaves the opponent without one, and so loses.",
                2 * least - 1
            ),
        };
        let cycle = least + most;
        let step =
            format!("Whatever the opponent {takes}, you can make the two turns add up to {cycle}.");
        let aims = self.aims();
        let links = aims
            .iter()
            .tuple_windows()
            .map(|(later, earlier)| format!("{earlier} makes sure of {later}"));
        let chain = match links.take(3).collect_vec() {
            links if least > 1 || links.is_empty() || self.row.size > DRAWN => {
                format!("So whatever is lost is lost again with {cycle} more.")
            }
            links => format!(
                "So stopping at {}{}.",
                links.join(", "),
                if aims.len() > 4 { ", and so on" } else { "" }
            ),
        };
        format!("Work backward. {end} {step} {chain}")
    }

    /// `1, 5 and 9`, or a sample if there are more than can be listed.
    fn sizes(&self, sizes: &[u64]) -> String {
        match sizes {
            [] if self.row.complete => "none".into(),
            [] => "no small size".into(),
            _ if self.row.complete => listed(sizes, "and"),
            _ => format!("{}, among others", sizes.iter().take(SAMPLE).join(", ")),
        }
    }

    fn lost_list(&self) -> String {
        let Row { lost, complete, .. } = self.row;
        let many = &self.counters.many;
        let lead = if self.is_drawn() { "Counting what is left instead, the" } else { "The" };
        match &lost[..] {
            [] if *complete => {
                format!("No number of {many} up to this one is lost for the player to move.")
            }
            [] => format!("No small number of {many} is lost for the player to move."),
            _ if *complete => {
                format!("{lead} player to move is lost with {} left.", listed(lost, "or"))
            }
            _ => format!(
                "{lead} player to move is lost with {} left, among others.",
                listed(lost.iter().take(SAMPLE), "or")
            ),
        }
    }

    fn lost_in_cycle(&self, cycle: u64) -> String {
        let size = self.row.size;
        match size {
            ..=DRAWN => self.lost_list(),
            _ => format!(
                "{} Only the remainder on dividing by {cycle} matters, and for {size} that is {}.",
                self.lost_list(),
                size % cycle
            ),
        }
    }

    fn rule(&self, least: u64, most: u64) -> String {
        let cycle = least + most;
        let answers = match self.row.said {
            Some(_) => format!("say as many numbers as make {cycle} with the opponent's"),
            None if most - least >= 5 => format!("answer each take with {cycle} minus that take"),
            None => format!(
                "answer {}",
                (least..=most).map(|take| format!("{take} with {}", cycle - take)).join(", ")
            ),
        };
        match self.lesson.winning.first() {
            Some(choice) => {
                format!("The rule: go first and {} {}; then {answers}.", self.verb(), choice.text)
            }
            None => format!("The rule: go second; {answers}."),
        }
    }

    fn induction(&self) -> String {
        let stuck = if self.lesson.misere { "wins" } else { "loses" };
        format!(
            "Work backward. A player with no move {stuck}. Any other position is won if some move leaves the \
             opponent a lost one, and lost if none does."
        )
    }

    fn lost_sizes(&self, period: Option<Period>) -> String {
        match period {
            Some(Period { preperiod: 0, period }) => {
                format!("{} The pattern repeats every {period}.", self.lost_list())
            }
            Some(Period { preperiod, period }) => {
                format!(
                    "{} From {preperiod} on, the pattern repeats every {period}.",
                    self.lost_list()
                )
            }
            None => self.lost_list(),
        }
    }

    fn sides(&self, mover: Seat, lost_for_other: &[u64]) -> String {
        let [me, other] = [mover, !mover].map(|seat| ["first", "second"][seat.index()]);
        format!(
            "The players' moves differ, so each has their own lost sizes. Lost for the {me} player, whose turn it \
             is: {}. Lost for the {other} player on their turn: {}.",
            self.sizes(&self.row.lost),
            self.sizes(lost_for_other)
        )
    }

    fn at_the_start(&self) -> String {
        format!(
            "Here a position is the number left together with the previous move. Before any move, these sizes are \
             lost for the player who starts: {}.",
            self.sizes(&self.row.lost)
        )
    }

    fn advice(&self) -> String {
        if let Some(Choice { take, .. }) = self.lesson.winning.first() {
            let doing = if self.row.said.is_some() { "Saying" } else { "Taking" };
            let given = if self.row.pattern == Pattern::Previous {
                format!(" after a move of {take}")
            } else {
                String::new()
            };
            let (taken, left) = (self.counters.count(*take), self.row.size - take);
            return format!(
                "{doing} {taken} leaves {left}, which{given} is lost for the opponent."
            );
        }
        let answer = |(tried, answer): &(String, Option<String>)| match answer {
            Some(answer) => format!("{tried} is answered with {answer}"),
            None => format!("{tried} leaves the opponent no move"),
        };
        let more = if self.row.more_answers { ", and so on" } else { "" };
        format!("Every move fails: {}{more}.", self.row.answers.iter().map(answer).join(", "))
    }
}
