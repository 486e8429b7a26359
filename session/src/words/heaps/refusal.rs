//! Why a typed move is refused.

use hunsu_engine::grundy::Parts;
use hunsu_rulesets::heaps::{MoveError, Pile, RefusedMove};

use super::names::{amounts, typed};
use crate::catalogue::{Message, heaps_refusal as say};
use crate::words::complaint::Complaint;

/// What is wrong with a typed move, and what would be right.
pub fn refusal(RefusedMove { error, examples }: &RefusedMove) -> Complaint {
    let complaint = Complaint::from(cause(error));
    match error {
        MoveError::GameOver | MoveError::SamePileTwice(_) | MoveError::WrongSum { .. } => complaint,
        MoveError::Amount { allowed: Some(allowed), .. } if !allowed.is_empty() => {
            complaint.advising(say::CanTake { amounts: amounts(allowed) })
        }
        MoveError::CannotStopAt { allowed: Some(allowed), .. } if !allowed.is_empty() => {
            complaint.advising(say::CanStopAt { numbers: amounts(allowed) })
        }
        _ if examples.is_empty() => complaint,
        _ => complaint.advising(say::Examples { moves: typed(examples) }),
    }
}

fn cause(error: &MoveError) -> Message {
    let letter = |pile: &Option<Pile>| pile.map_or("none".into(), |pile| pile.to_string());
    match error {
        MoveError::GameOver => say::GameOver.into(),
        MoveError::Unreadable => say::Unreadable.into(),
        MoveError::WhichPile => say::WhichPile.into(),
        MoveError::NoSuchPile { typed, last } => {
            say::NoSuchPile { typed: typed.to_string(), last: last.to_string() }.into()
        }
        MoveError::EmptyPile(pile) => say::EmptyPile { pile: pile.to_string() }.into(),
        MoveError::SamePileTwice(pile) => say::SamePileTwice { pile: pile.to_string() }.into(),
        MoveError::TooManyPiles { most } => say::TooManyPiles { most }.into(),
        MoveError::MoreThanThereIs { pile, size } => {
            say::MoreThanThereIs { pile: letter(pile), size }.into()
        }
        MoveError::Amount { pile, take, when: None, .. } => {
            say::CannotTake { pile: letter(pile), take }.into()
        }
        MoveError::Amount { pile, take, when: Some(when), .. } => {
            say::TakeBreaksCondition { pile: letter(pile), take, when }.into()
        }
        MoveError::MustSplit { take } => say::MustSplit { take }.into(),
        MoveError::CannotSplit { take } => say::CannotSplit { take }.into(),
        MoveError::WrongSum { rest } => say::WrongSum { rest }.into(),
        MoveError::WrongParts(Parts::Equal) => say::PartsMustBeEqual.into(),
        MoveError::WrongParts(_) => say::PartsMustDiffer.into(),
        MoveError::OutOfOrder { next } => say::OutOfOrder { next }.into(),
        MoveError::CannotStopAt { number, when: None, .. } => say::CannotStopAt { number }.into(),
        MoveError::CannotStopAt { number, when: Some(when), .. } => {
            say::StopBreaksCondition { number, when }.into()
        }
    }
}
