use hunsu_engine::grundy::{Amounts, Parts};
use hunsu_rulesets::heaps::{Misplay, Mistake, Pile};

use super::words::amounts;
use crate::view::layout::listed;

/// What is wrong with a typed move, and what would be right.
pub fn refusal(Misplay { mistake, examples }: &Misplay) -> String {
    let such_as = match &examples[..] {
        [] => String::new(),
        _ => {
            format!(" Try {}.", listed(examples.iter().map(|example| format!("`{example}`")), "or"))
        }
    };
    let from = |pile: &Option<Pile>| pile.map_or(String::new(), |pile| format!(" from {pile}"));
    let breaks = |when: &Option<String>| {
        when.as_ref().map_or(String::new(), |when| format!(": it breaks `{when}`"))
    };
    let instead = |verb: &str, allowed: &Option<Amounts>| match allowed {
        Some(allowed) if !allowed.is_empty() => format!(" You can {verb} {}.", amounts(allowed)),
        _ => such_as.clone(),
    };
    match mistake {
        Mistake::GameOver => "The game is over.".into(),
        Mistake::Unreadable => format!("That is not a move.{such_as}"),
        Mistake::WhichPile => format!("Name the pile as well.{such_as}"),
        Mistake::NoSuchPile { typed, last: Pile(0) } => {
            format!("There is no pile {typed}, just the one.{such_as}")
        }
        Mistake::NoSuchPile { typed, last } => {
            format!("There is no pile {typed}: they run from A to {last}.{such_as}")
        }
        Mistake::EmptyPile(pile) => format!("Pile {pile} is empty.{such_as}"),
        Mistake::SamePileTwice(pile) => {
            format!("Pile {pile} is named twice. Give each pile one amount.")
        }
        Mistake::TooManyPiles { most: 1 } => format!("A move takes from one pile only.{such_as}"),
        Mistake::TooManyPiles { most } => {
            format!("A move takes from at most {most} piles.{such_as}")
        }
        Mistake::MoreThanThereIs { pile: Some(pile), size } => {
            format!("Pile {pile} has only {size}.{such_as}")
        }
        Mistake::MoreThanThereIs { pile: None, size } => {
            format!("The pile has only {size}.{such_as}")
        }
        Mistake::Amount { pile, take, when, allowed } => {
            format!(
                "You cannot take {take}{}{}.{}",
                from(pile),
                breaks(when),
                instead("take", allowed)
            )
        }
        Mistake::MustSplit { take: 0 } => {
            format!("Split a pile, and say the sizes of both parts.{such_as}")
        }
        Mistake::MustSplit { take } => {
            format!(
                "Taking {take} must leave two piles here. Add their sizes, as `{take} leave X+Y`.{such_as}"
            )
        }
        Mistake::CannotSplit { take: 0 } => {
            format!("A pile cannot be split without taking from it.{such_as}")
        }
        Mistake::CannotSplit { take } => format!("Taking {take} cannot split the pile.{such_as}"),
        Mistake::WrongSum { rest } => {
            format!("That take leaves {rest}, so the parts must add up to {rest}.")
        }
        Mistake::WrongParts(Parts::Equal) => format!("The two parts must be equal.{such_as}"),
        Mistake::WrongParts(_) => format!("The two parts must differ in size.{such_as}"),
        Mistake::OutOfOrder { next } => {
            format!(
                "The count goes on from {next}. Give your numbers in order, or just the last.{such_as}"
            )
        }
        Mistake::CannotStopAt { number, when, allowed } => {
            format!("You cannot stop at {number}{}.{}", breaks(when), instead("stop at", allowed))
        }
    }
}
