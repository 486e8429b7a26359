//! Every sentence that the program says. Another language is another copy of this folder.

pub mod help;
pub mod matches;
pub mod style;

mod deduction;
mod failure;
mod general;
mod heaps;
mod layout;
mod open;

use serde::Serialize;

/// A value as a person reads it.
pub trait Say {
    fn say(&self) -> String;
}

/// A result that is all sentences.
#[derive(Serialize)]
pub struct Prose {
    text: String,
    #[serde(skip)]
    styled: String,
}

impl From<String> for Prose {
    fn from(styled: String) -> Prose {
        Prose { text: style::strip(&styled), styled }
    }
}

impl Say for Prose {
    fn say(&self) -> String {
        self.styled.clone()
    }
}
