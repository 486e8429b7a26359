//! The rules of a heaps game in a few sentences.

use hunsu_engine::grundy::{Amounts, Parts, TakeBreak};
use hunsu_rulesets::heaps::{Outline, Reads};

use super::names::{SEVERAL, amounts, counters};
use crate::catalogue::{List, Message, heaps_rules as say};
use crate::words::Words;

/// The most piles whose sizes are said.
const PILES_SHOWN: usize = 12;

/// The piles at the start, the moves and the ending, on one line.
pub fn rules(outline: &Outline, words: &Words) -> String {
    let mut sentences = vec![start(outline)];
    sentences.extend(play(outline, &outline.piles));
    words.sentences(sentences)
}

/// Only the piles at the start, to follow an `about` that gives the moves.
pub fn setup(outline: &Outline, words: &Words) -> String {
    words.say(start(outline))
}

fn start(outline: &Outline) -> Message {
    let (piles, noun) = (&outline.piles, counters(&outline.noun, SEVERAL));
    match piles[..] {
        [goal] if outline.counts_up => say::CountUp { goal }.into(),
        [size] => say::OnePile { size, noun: counters(&outline.noun, size) }.into(),
        _ if piles.len() <= PILES_SHOWN => say::Piles { sizes: List::and(piles), noun }.into(),
        _ => {
            let sizes = List::plain(&piles[..PILES_SHOWN]);
            say::ManyPiles { count: piles.len(), noun, sizes }.into()
        }
    }
}

/// The moves and the ending, as they are for a game that starts from `piles`.
pub fn play(outline: &Outline, piles: &[u64]) -> Vec<Message> {
    // How many piles a move takes from, or 0 where there is no pile to choose.
    let across = if piles.len() > 1 { outline.across.min(piles.len()) } else { 0 };
    let is_plain = |rule: &TakeBreak| rule.as_subtraction().is_some();
    let mut sentences = match &outline.moves {
        (both, None) => vec![moves(outline, both, "both", across)],
        (first, Some(second)) if is_plain(first) && is_plain(second) => {
            let (first, second) = (amounts(&first.end), amounts(&second.end));
            vec![say::TakesDiffer { counting: outline.counts_up, first, second, across }.into()]
        }
        (first, Some(second)) => {
            vec![moves(outline, first, "first", across), moves(outline, second, "second", across)]
        }
    };
    if let Some(when) = &outline.when {
        let Reads { pile, total, previous } = outline.reads;
        sentences.push(say::Condition { when, pile, total, previous }.into());
    }
    sentences.push(ending(outline, piles));
    sentences
}

fn moves(outline: &Outline, rule: &TakeBreak, player: &str, across: usize) -> Message {
    let parts = match rule.parts {
        Parts::Any => "any",
        Parts::Unequal => "unequal",
        Parts::Equal => "equal",
    };
    let two_piles = Message::from(say::TwoPiles { parts });
    let (splits, octal) = (rule.middle.contains(0), outline.octal.as_deref().unwrap_or("none"));
    let inner: Amounts = rule.middle.runs().iter().map(|&(low, high)| low.max(1)..=high).collect();
    let places = [("whole", &rule.whole), ("end", &rule.end), ("middle", &inner)];
    let Some((first, _)) = places.into_iter().find(|(_, some)| !some.is_empty()) else {
        return say::SplitOnly { player, splits, two_piles, octal }.into();
    };
    let [whole, end, middle] =
        places.map(|(_, some)| if some.is_empty() { List::or(["none"]) } else { amounts(some) });
    if outline.counts_up && player == "both" && rule.as_subtraction().is_some() {
        let (any, most) = (rule.end == Amounts::any(), rule.end.greatest().unwrap_or(u64::MAX));
        say::SayNumbers { amounts: end, any, most }.into()
    } else if rule.whole == rule.end && !rule.end.is_empty() {
        let across = across.max(usize::from(!rule.middle.is_empty()));
        let middle = if inner == rule.end { List::or(["same"]) } else { middle };
        say::Take { player, end, across, middle, splits, two_piles, octal }.into()
    } else {
        say::TakeByPlace { player, first, whole, end, middle, splits, two_piles, octal, across }
            .into()
    }
}

fn ending(outline: &Outline, piles: &[u64]) -> Message {
    let ((first, second), misere) = (&outline.moves, outline.misere);
    // Only then is there a move for as long as there is a counter.
    let to_the_last = outline.when.is_none()
        && second.iter().chain([first]).all(|rule| rule.whole.contains(1) && rule.end.contains(1));
    match piles {
        _ if !to_the_last => say::NoMove { misere }.into(),
        [goal] if outline.counts_up => say::Goal { goal, misere }.into(),
        _ => say::LastOne { counting: outline.counts_up, misere }.into(),
    }
}
