//! Rules that fail while they run.

use hunsu_engine::{BrokenPromise, FaultCause, RuleFault};
use hunsu_rulesets::problem::{Cause, FailedRule, Fault, Flaw};

use crate::catalogue::{List, Message, rule_faults as say};
use crate::words::complaint::Complaint;

/// Which rule failed, how, and in which position.
pub fn fault(fault: &RuleFault) -> Complaint {
    let position = &fault.position;
    let message: Message = match (fault.cause.downcast(), &fault.cause) {
        (Some(Fault::Rule(failed)), _) => say::InPosition { cause: rule(failed), position }.into(),
        (Some(Fault::Plugin { name, flaw: found }), _) => {
            say::InPlugin { name, flaw: flaw(found), position }.into()
        }
        (Some(Fault::PluginReply { name, flaw: found, secret }), _) => {
            let (flaw, guess) = (flaw(found), position);
            match secret {
                Some(secret) => say::InReplyForSecret { name, flaw, guess, secret }.into(),
                None => say::InReply { name, flaw, guess }.into(),
            }
        }
        (None, FaultCause::Promise(broken)) => {
            say::InPosition { cause: promise(broken), position }.into()
        }
        (None, own) => say::InPosition { cause: own.to_string(), position }.into(),
    };
    Complaint { place: fault.origin.clone(), ..message.into() }
}

pub(super) fn rule(FailedRule { rule, cause }: &FailedRule) -> Message {
    match *cause {
        Cause::Overflow => say::Overflow { rule }.into(),
        Cause::TotalOverflow => say::TotalOverflow { rule }.into(),
        Cause::DivisionByZero => say::DivisionByZero { rule }.into(),
        Cause::Negative { number } => say::Negative { rule, number }.into(),
        Cause::Index { index, length } => {
            say::Index { rule, index, last: length as i64 - 1 }.into()
        }
        Cause::Empty => say::Empty { rule }.into(),
        Cause::TooLong { limit } => say::TooLong { rule, limit }.into(),
        Cause::OutOfRange { value, least, most } => {
            say::LeavesRange { rule, value, least, most }.into()
        }
    }
}

fn promise(broken: &BrokenPromise) -> Message {
    worded! { broken: BrokenPromise => say;
        EitherMovesOrEnding,
        ScoresJustWhenScored,
        ReachableFromRoot,
        DenseIndexFalls,
        BoundsAreAchieved,
        EachPositionClosed,
        ExtraTurnsDeclared,
        ExtraTurnsInOrder,
        GraphHasEveryMove,
    }
}

pub(super) fn flaw(flaw: &Flaw) -> Message {
    worded! { flaw: Flaw => say;
        NoTable,
        Missing { field },
        OutOfRange { field, found, least, most },
        NoOneFamily,
        ;
        Flaw::Failed { function, reason } => {
            say::Failed { function, silent: reason.is_empty(), reason }.into()
        },
        Flaw::Twice { code } => say::Twice { code: List::plain(code) }.into(),
        Flaw::Unlisted { code } => say::Unlisted { code: List::plain(code) }.into(),
    }
}
