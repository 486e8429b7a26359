//! Moves, positions and pictures as text.

use std::fmt::Write;

use hunsu_engine::Seat;
use itertools::Itertools;

use super::build::sizes;
use super::{Cut, Heaps, Move, Pile, Position};
use crate::document::{Entry, FromNode, Text};
use crate::text::plain;

/// The most counters that a picture shows of one pile.
const DRAWN: u64 = 40;
/// The most piles that it shows.
const PILES_DRAWN: usize = 1000;
/// The most numbers still to say that it shows: half a line.
const NUMBERS_DRAWN: usize = 12;

impl Heaps {
    /// `2`, `B 2`, `A 1 and B 2`, `B 7+1` (a split), `B 2 leave 5+1`, or the last number said.
    pub(super) fn write_move(&self, position: &Position, chosen: &Move) -> String {
        let write = |&Cut { pile, take, part }: &Cut| {
            let size = position.size(pile);
            let letter = if position.piles.len() > 1 { format!("{pile} ") } else { String::new() };
            let kept = size - take - part;
            match (self.goal, take, part) {
                (Some(goal), ..) => goal.saturating_sub(kept).to_string(),
                (_, _, 0) => format!("{letter}{take}"),
                (_, 0, _) => format!("{letter}{kept}+{part}"),
                _ => format!("{letter}{take} leave {kept}+{part}"),
            }
        };
        chosen.0.iter().map(write).join(" and ")
    }

    /// The sizes, or the last number said; then `previous N` and `second` where they matter.
    pub(super) fn write_position(&self, position: &Position) -> String {
        let mut text = match self.goal {
            Some(goal) => goal.saturating_sub(position.piles[0]).to_string(),
            None => position.piles.iter().join(" "),
        };
        if position.previous > 0 {
            let _ = write!(text, " previous {}", position.previous);
        }
        if position.turn == Seat::Second {
            text += " second";
        }
        text
    }

    pub(super) fn parse_position(&self, text: &str) -> Option<Position> {
        let text = plain(text);
        let (text, turn) = match (text.strip_suffix("second"), text.strip_suffix("first")) {
            (Some(rest), _) if self.partisan => (rest, Seat::Second),
            (_, Some(rest)) if self.partisan => (rest, Seat::First),
            _ => (text.as_str(), Seat::First),
        };
        let (piles, previous) = match text.split_once("previous") {
            Some((piles, previous)) if self.reads().previous => {
                (piles, previous.trim().parse().ok()?)
            }
            _ => (text, 0),
        };
        let piles = Text::detached("", piles.trim_matches(['[', ']', '(', ')', ' ', ',']));
        let mut sizes = sizes(&Entry::from_node(&piles.into()).ok()?).ok()?;
        if sizes.len() > self.pile_limit() {
            return None;
        }
        if let Some(goal) = self.goal {
            sizes = vec![goal.checked_sub(sizes.into_iter().exactly_one().ok()?)?];
        }
        Some(Position { previous, turn, ..Position::new(&sizes) })
    }

    pub(super) fn picture(&self, position: &Position) -> String {
        let mut lines = match self.goal {
            Some(goal) => vec![numbers_left(goal, position.piles[0])],
            None => self.rows(position),
        };
        if position.previous > 0 {
            lines.push(format!("previous: {}", position.previous));
        }
        if self.partisan {
            lines.push(format!("turn: {}", ["first", "second"][position.turn.index()]));
        }
        lines.join("\n")
    }

    fn rows(&self, position: &Position) -> Vec<String> {
        let counters = |size: u64| match size {
            ..=DRAWN => "●".repeat(size as usize),
            _ => "●".repeat(DRAWN as usize - 1) + "…",
        };
        if let [size] = position.piles[..] {
            return vec![format!("{}  {size}", counters(size)).trim_start().into()];
        }
        let letters = Pile(position.piles.len() - 1).to_string().len();
        let width = position.largest().min(DRAWN) as usize;
        // Splits leave many emptied piles behind, which would crowd out the rest.
        let mut shown = (0..)
            .map(Pile)
            .zip(&position.piles)
            .filter(|&(pile, &size)| size > 0 || !self.splits || width == 0 && pile.0 == 0);
        let row = |(pile, &size)| format!("{pile:letters$}  {:width$}  {size}", counters(size));
        let mut rows: Vec<String> = shown.by_ref().take(PILES_DRAWN).map(row).collect();
        if shown.next().is_some() {
            rows.push("…".into());
        }
        rows
    }
}

/// The last number said, in brackets, and those still to say.
fn numbers_left(goal: u64, left: u64) -> String {
    let said = goal.saturating_sub(left);
    let mut numbers: Vec<String> =
        (said + 1..=goal).take(NUMBERS_DRAWN).map(|number| number.to_string()).collect();
    if left > NUMBERS_DRAWN as u64 {
        numbers.splice(NUMBERS_DRAWN - 2.., ["…".into(), goal.to_string()]);
    }
    if said > 0 || left == 0 {
        numbers.insert(0, format!("({said})"));
    }
    numbers.join(" ")
}
