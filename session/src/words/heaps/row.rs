//! The lesson of one pile, reasoned backward from its end.

use hunsu_engine::Seat;
use hunsu_rulesets::heaps::lesson::{
    Answer, Lesson, LostSizes, Notation, Partners, Pattern, Row, Slip,
};
use itertools::Itertools;

use super::names::{SEVERAL, counters};
use super::{prose, strip};
use crate::catalogue::{List, Message, heaps_row as say};
use crate::words::Words;

/// The most sizes that a list names when it cannot name them all.
const SAMPLE: usize = 8;

pub fn paragraphs(lesson: &Lesson, row: &Row, words: &Words) -> Vec<String> {
    let mut paragraphs = vec![prose(words, [verdict(lesson, row)])];
    if let (Some(aims), Some(last)) = (&row.aims, row.last_number) {
        paragraphs.extend(picture(lesson, row, aims, last, words));
    }
    let (argument, mut advice) = match &row.pattern {
        Pattern::Partners(partners) => {
            (backward(lesson, row, partners), vec![rule(lesson, row, partners)])
        }
        _ => (vec![say::Induction { misere: lesson.misere }.into()], vec![advice(lesson, row)]),
    };
    if let Some(Slip { tried, reply, punishment }) = &row.slip {
        advice.push(say::Slip { tried, reply, punishment }.into());
    }
    paragraphs.extend([argument, pattern(row), advice].map(|part| prose(words, part)));
    paragraphs
}

fn notation(row: &Row) -> &'static str {
    match row.notation {
        Notation::Amount => "amount",
        Notation::PileAndAmount => "pile",
        Notation::LastNumber => "number",
    }
}

fn noun(lesson: &Lesson, row: &Row, count: u64) -> Message {
    match row.notation {
        Notation::LastNumber => say::Numbers { count }.into(),
        _ => counters(&lesson.noun, count),
    }
}

fn verdict(lesson: &Lesson, row: &Row) -> Message {
    let (size, noun, more) = (row.size, noun(lesson, row, row.size), lesson.more_winning_moves);
    if !lesson.is_won() {
        return say::Lost { size, noun }.into();
    }
    let moves = List::or(&lesson.winning_moves).trailing_off(more);
    say::Won { size, noun, notation: notation(row), moves, more }.into()
}

/// The counters by number, with the winner's aims in brackets.
fn picture(lesson: &Lesson, row: &Row, aims: &[u64], last: u64, words: &Words) -> [String; 2] {
    let (gone, [one, many]) = (last - row.size, [1, SEVERAL].map(|count| noun(lesson, row, count)));
    let numbering = say::Numbering { notation: notation(row), next: gone + 1, one: &one, many };
    let aim = match aims {
        [] => say::NoAim.into(),
        _ => say::Aims { won: lesson.is_won(), aims: List::or(aims) }.into(),
    };
    let cell = |number: u64| {
        let shown =
            if aims.contains(&number) { format!("[{number}]") } else { format!("{number} ") };
        [shown, format!("{} ", last - number)]
    };
    let cells = (gone + 1..=last).map(cell).collect_vec();
    [prose(words, [numbering.into(), aim]), strip(words, [one, say::ThenLeft.into()], &cells)]
}

/// From the end of the game back, one pair of turns at a time.
fn backward(lesson: &Lesson, row: &Row, partners: &Partners) -> Vec<Message> {
    let (won, misere, notation) = (lesson.is_won(), lesson.misere, notation(row));
    let (sum, (low, high), noun) = (partners.sum, partners.ending, noun(lesson, row, 1));
    let end = match row.last_number {
        _ if low < high && misere => say::EveryMoveIsLast { low, high }.into(),
        _ if low < high => say::TooFewToMove { least: high + 1 }.into(),
        Some(last) if misere => say::LastLoses { notation, won, noun, last, aim: last - 1 }.into(),
        Some(last) => say::LastWins { notation, won, noun, last }.into(),
        None => say::LastUnnumbered { misere, won }.into(),
    };
    let chain = match row.aims.as_deref() {
        Some(aims @ [.., _, last]) if low == high => {
            let [second, third, fourth] =
                [1, 2, 3].map(|back| aims.iter().nth_back(back).unwrap_or(last));
            say::Chain { aims: aims.len(), last, second, third, fourth }.into()
        }
        _ => say::LostAgain { sum }.into(),
    };
    vec![say::WorkBackward.into(), end, say::TurnsAddUp { notation, won, sum }.into(), chain]
}

fn rule(lesson: &Lesson, row: &Row, Partners { sum, pairs, .. }: &Partners) -> Message {
    let (notation, listed) = (notation(row), !pairs.is_empty());
    let pair = |&(take, partner): &(u64, u64)| Message::from(say::Pair { take, partner });
    let pairs = List::plain(pairs.iter().map(pair));
    match lesson.winning_moves.first() {
        Some(first) => say::YourRule { notation, first, listed, pairs, sum }.into(),
        None => say::TheirRule { notation, listed, pairs, sum }.into(),
    }
}

/// The lost sizes, and what they have in common.
fn pattern(row: &Row) -> Vec<Message> {
    let lost = |player: &str, LostSizes { sizes, up_to }: &LostSizes| -> Message {
        let (extent, sizes) = match sizes.len() {
            0 => return say::NoneLost { player, up_to }.into(),
            _ if *up_to == row.size => ("all", &sizes[..]),
            1..=SAMPLE => ("small", &sizes[..]),
            _ => ("some", &sizes[..SAMPLE]),
        };
        if player != "both" {
            return say::LostFor { player, extent, up_to, sizes: List::and(sizes) }.into();
        }
        say::LostSizes { drawn: row.aims.is_some(), extent, up_to, sizes: List::or(sizes) }.into()
    };
    match &row.pattern {
        &Pattern::Partners(Partners { sum, remainder, .. }) if row.aims.is_none() => {
            vec![lost("both", &row.lost), say::Remainder { sum, size: row.size, remainder }.into()]
        }
        Pattern::Sizes { period: Some(cycle) } => {
            let repeats = say::Repeats { from: cycle.preperiod, period: cycle.period };
            vec![lost("both", &row.lost), repeats.into()]
        }
        Pattern::Partners(_) | Pattern::Sizes { period: None } => vec![lost("both", &row.lost)],
        Pattern::Sides { mover, lost_for_other } => {
            let [mover, other] = match mover {
                Seat::First => ["first-now", "second"],
                Seat::Second => ["second-now", "first"],
            };
            vec![say::MovesDiffer.into(), lost(mover, &row.lost), lost(other, lost_for_other)]
        }
        Pattern::Previous => vec![say::PreviousMatters.into(), lost("starter", &row.lost)],
    }
}

/// Where the first winning move leads, or how each move fails.
fn advice(lesson: &Lesson, row: &Row) -> Message {
    if let Some(take) = row.winning_take {
        let (noun, left) = (noun(lesson, row, take), row.size - take);
        let previous = row.pattern == Pattern::Previous;
        return say::Leaves { notation: notation(row), take, noun, left, previous }.into();
    }
    let answer = |Answer { tried, reply }: &Answer| -> Message {
        match reply {
            Some(reply) => say::Answered { tried, reply }.into(),
            None => say::EndsTheGame { tried }.into(),
        }
    };
    let answers = List::plain(row.answers.iter().map(answer));
    say::EveryMoveFails { answers, more: row.more_answers }.into()
}
