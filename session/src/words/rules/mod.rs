//! What is wrong with rules, and what the rules of a code game are.

/// A `match` that says each listed variant with the message of the same name and fields. After a
/// `;` come ordinary arms, for the variants whose fields need more.
macro_rules! worded {
    (
        $value:ident: $kind:ident => $topic:ident;
        $($variant:ident $({ $($field:ident),* })?,)*
        $(; $($pattern:pat => $other:expr,)*)?
    ) => {
        match $value {
            $($kind::$variant $({ $($field),* })? => $topic::$variant $({ $($field),* })?.into(),)*
            $($($pattern => $other,)*)?
        }
    };
}

mod code;
mod faults;
mod files;
mod keys;

use hunsu_rulesets::problem::{Diagnostic, Place, Problem};

pub use code::{code_refusal, code_rules};
pub use faults::fault;

use super::complaint::Complaint;
use crate::catalogue::{Message, rule_files};

/// Why rules could not be loaded.
pub fn diagnostic(diagnostic: &Diagnostic) -> Complaint {
    let complaint = match &*diagnostic.problem {
        Problem::Document(problem) => files::document(problem),
        Problem::Load(problem) => files::load(problem),
        Problem::Plugin(problem) => files::plugin(problem),
        Problem::Code(problem) => keys::code(problem),
        Problem::Heaps(problem) => keys::heaps(problem),
        Problem::Custom(problem) => keys::custom(problem),
        Problem::Expression(problem) => keys::expression(problem),
        Problem::Rule(failed) => faults::rule(failed).into(),
    };
    Complaint { place: diagnostic.place.as_ref().map(Place::origin), ..complaint }
}

/// A complaint about a name, with the one that was most likely meant.
fn suggesting(cause: impl Into<Message>, nearest: &Option<String>) -> Complaint {
    let complaint = Complaint::from(cause);
    match nearest {
        Some(nearest) => complaint.advising(rule_files::DidYouMean { nearest }),
        None => complaint,
    }
}
