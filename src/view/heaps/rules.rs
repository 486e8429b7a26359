use hunsu_engine::grundy::{Amounts, Parts, TakeBreak};
use hunsu_rulesets::heaps::Outline;
use itertools::Itertools;

use super::words::{Counters, amounts, open_list};
use crate::view::layout::listed;

/// The most piles whose sizes are said.
const PILES_SHOWN: usize = 12;

/// The rules in a few sentences, on one line.
pub fn rules(outline: &Outline) -> String {
    let sentences =
        [Some(start(outline)), Some(moves(outline)), condition(outline), Some(end(outline))];
    sentences.into_iter().flatten().join(" ")
}

fn start(outline: &Outline) -> String {
    let counters = Counters::new(&outline.noun);
    match outline.piles[..] {
        [goal] if outline.counts_up => format!("Count up to {goal} in turns."),
        [size] => format!("{}.", counters.count(size)),
        ref piles if piles.len() <= PILES_SHOWN => {
            format!("Piles of {} {}.", listed(piles, "and"), counters.many)
        }
        ref piles => {
            format!(
                "{} piles of {}: {}",
                piles.len(),
                counters.many,
                open_list(&piles[..PILES_SHOWN], "", false)
            )
        }
    }
}

fn moves(outline: &Outline) -> String {
    let code = outline.octal.as_ref().map_or(String::new(), |code| format!(" (octal {code})"));
    match &outline.moves {
        (both, None) => {
            let order = options(outline, both);
            format!("{}{}{code}.", order[..1].to_uppercase(), &order[1..])
        }
        (first, Some(second)) => {
            format!(
                "The first player may {}; the second may {}.",
                options(outline, first),
                options(outline, second)
            )
        }
    }
}

/// What one player may do, beginning with a verb.
fn options(outline: &Outline, rule: &TakeBreak) -> String {
    let several = outline.piles.len() > 1;
    let source = match outline.across.min(outline.piles.len()) {
        1 if several || !rule.middle.is_empty() => " from one pile".into(),
        1 => String::new(),
        across => format!(" from each of up to {across} piles"),
    };
    let two = match rule.parts {
        Parts::Any => "two piles",
        Parts::Unequal => "two unequal piles",
        Parts::Equal => "two equal piles",
    };
    let middle: Amounts = rule.middle.runs().iter().map(|&(low, high)| low.max(1)..=high).collect();
    let take = |some: &Amounts, rest: &str| {
        (!some.is_empty()).then(|| format!("take {}{rest}", amounts(some)))
    };
    let takes = match rule.as_subtraction() {
        Some(any) if outline.counts_up && *any == Amounts::any() => {
            vec![Some("say as many numbers as you like".into())]
        }
        Some(one) if outline.counts_up && one.greatest() == Some(1) => {
            vec![Some("say 1 number".into())]
        }
        Some(some) if outline.counts_up => vec![Some(format!("say {} numbers", amounts(some)))],
        _ if rule.whole == rule.end && rule.end == middle => {
            vec![take(&middle, &format!("{source}, and leave the rest as one pile or {two}"))]
        }
        _ if rule.whole == rule.end => {
            vec![
                take(&rule.end, &source),
                take(&middle, &format!(" and leave the rest of that pile as {two}")),
            ]
        }
        _ => vec![
            (!rule.whole.is_empty())
                .then(|| format!("take a whole pile of {}", amounts(&rule.whole))),
            take(&rule.end, " from a larger pile"),
            take(&middle, &format!(" and leave the rest of that pile as {two}")),
            (outline.across > 1 && several)
                .then(|| format!("do so in up to {} piles at once", outline.across)),
        ],
    };
    let split = rule.middle.contains(0).then(|| format!("split a pile into {two}"));
    takes.into_iter().chain([split]).flatten().join(", or ")
}

fn condition(outline: &Outline) -> Option<String> {
    let reads = outline.reads;
    let glosses = [
        (reads.pile, "`pile` is the size before the move"),
        (reads.total, "`total` is all that is left before the move"),
        (reads.previous, "`previous` is the last take, or 0 at first"),
    ];
    let glosses = glosses.iter().filter(|(read, _)| *read).map(|(_, gloss)| gloss).join("; ");
    let glosses = if glosses.is_empty() { glosses } else { format!(" ({glosses})") };
    Some(format!("Each move must also meet `{}`{glosses}.", outline.when.as_ref()?))
}

fn end(outline: &Outline) -> String {
    let (first, second) = &outline.moves;
    // Only then is there a move for as long as there is a counter.
    let to_the_last = outline.when.is_none()
        && second.iter().chain([first]).all(|rule| rule.whole.contains(1) && rule.end.contains(1));
    let [last_mover, stuck] = if outline.misere { ["loses", "wins"] } else { ["wins", "loses"] };
    match outline.piles[..] {
        _ if !to_the_last => format!("Whoever cannot move {stuck}."),
        [goal] if outline.counts_up => format!("Whoever says {goal} {last_mover}."),
        _ => format!("Whoever takes the last one {last_mover}."),
    }
}
