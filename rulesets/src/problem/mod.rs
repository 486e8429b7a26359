//! Whatever can be wrong with rules, as data for a front end to put into words.
//!
//! Each variant is named as the message that words it, and its fields are what that message needs.
//! A `nearest` is the name that was most likely meant, and `known` has all that would have done.

mod code;
mod custom;
mod document;
mod expression;
mod fault;
mod heaps;
mod load;
mod place;
mod plugin;

use std::fmt;

pub use code::CodeProblem;
pub use custom::CustomProblem;
pub use document::DocumentProblem;
pub use expression::ExpressionProblem;
pub use fault::{Cause, FailedRule, Fault, Flaw};
pub use heaps::HeapsProblem;
pub use load::LoadProblem;
pub use place::{Place, Source};
pub use plugin::PluginProblem;

/// Why rules could not be loaded.
#[derive(Debug)]
pub struct Diagnostic {
    /// What is wrong.
    pub problem: Box<Problem>,
    /// Where it is written, if that is any one place.
    pub place: Option<Place>,
}

impl Diagnostic {
    /// An error that belongs to no one place.
    pub fn unplaced(problem: impl Into<Problem>) -> Diagnostic {
        Diagnostic { problem: Box::new(problem.into()), place: None }
    }

    /// The same problem, pointing at `place`.
    pub fn at(self, place: &Place) -> Diagnostic {
        Diagnostic { place: Some(place.clone()), ..self }
    }
}

/// The problem's own name and fields, for programmers.
impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?}", self.problem)
    }
}

impl std::error::Error for Diagnostic {}

macro_rules! problems {
    ($($(#[$doc:meta])* $variant:ident($kind:ty),)*) => {
        /// Everything that can be wrong with rules as they are loaded.
        #[derive(Debug)]
        pub enum Problem {
            $($(#[$doc])* $variant($kind),)*
        }

        $(impl From<$kind> for Problem {
            fn from(problem: $kind) -> Problem {
                Problem::$variant(problem)
            }
        })*
    };
}

problems! {
    /// With a file, its YAML or a plain value.
    Document(DocumentProblem),
    /// With a game's name, its overrides or what it extends.
    Load(LoadProblem),
    /// With the keys of `kind: code`.
    Code(CodeProblem),
    /// With the keys of `kind: heaps`.
    Heaps(HeapsProblem),
    /// With the keys of `kind: custom`.
    Custom(CustomProblem),
    /// With the syntax, names or types of an expression.
    Expression(ExpressionProblem),
    /// With the value of an expression that is worked out at once.
    Rule(FailedRule),
    /// With a plugin's library.
    Plugin(PluginProblem),
}
