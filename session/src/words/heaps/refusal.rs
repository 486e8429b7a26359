//! Why a typed move is refused.

use hunsu_engine::grundy::Parts;
use hunsu_rulesets::heaps::{Misplay, Mistake, Pile};

use super::names::{amounts, typed};
use crate::catalogue::{Message, heaps_refusal as say};
use crate::words::complaint::Complaint;

/// What is wrong with a typed move, and what would be right.
pub fn refusal(Misplay { mistake, examples }: &Misplay) -> Complaint {
    let complaint = Complaint::from(cause(mistake));
    match mistake {
        Mistake::GameOver | Mistake::SamePileTwice(_) | Mistake::WrongSum { .. } => complaint,
        Mistake::Amount { allowed: Some(allowed), .. } if !allowed.is_empty() => {
            complaint.advising(say::CanTake { amounts: amounts(allowed) })
        }
        Mistake::CannotStopAt { allowed: Some(allowed), .. } if !allowed.is_empty() => {
            complaint.advising(say::CanStopAt { numbers: amounts(allowed) })
        }
        _ if examples.is_empty() => complaint,
        _ => complaint.advising(say::Examples { moves: typed(examples) }),
    }
}

fn cause(mistake: &Mistake) -> Message {
    let letter = |pile: &Option<Pile>| pile.map_or("none".into(), |pile| pile.to_string());
    match mistake {
        Mistake::GameOver => say::GameOver.into(),
        Mistake::Unreadable => say::Unreadable.into(),
        Mistake::WhichPile => say::WhichPile.into(),
        Mistake::NoSuchPile { typed, last } => {
            say::NoSuchPile { typed: typed.to_string(), last: last.to_string() }.into()
        }
        Mistake::EmptyPile(pile) => say::EmptyPile { pile: pile.to_string() }.into(),
        Mistake::SamePileTwice(pile) => say::SamePileTwice { pile: pile.to_string() }.into(),
        Mistake::TooManyPiles { most } => say::TooManyPiles { most }.into(),
        Mistake::MoreThanThereIs { pile, size } => {
            say::MoreThanThereIs { pile: letter(pile), size }.into()
        }
        Mistake::Amount { pile, take, when: None, .. } => {
            say::CannotTake { pile: letter(pile), take }.into()
        }
        Mistake::Amount { pile, take, when: Some(when), .. } => {
            say::TakeBreaksCondition { pile: letter(pile), take, when }.into()
        }
        Mistake::MustSplit { take } => say::MustSplit { take }.into(),
        Mistake::CannotSplit { take } => say::CannotSplit { take }.into(),
        Mistake::WrongSum { rest } => say::WrongSum { rest }.into(),
        Mistake::WrongParts(Parts::Equal) => say::PartsMustBeEqual.into(),
        Mistake::WrongParts(_) => say::PartsMustDiffer.into(),
        Mistake::OutOfOrder { next } => say::OutOfOrder { next }.into(),
        Mistake::CannotStopAt { number, when: None, .. } => say::CannotStopAt { number }.into(),
        Mistake::CannotStopAt { number, when: Some(when), .. } => {
            say::StopBreaksCondition { number, when }.into()
        }
    }
}
