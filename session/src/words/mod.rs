//! Reports as a person reads them. Every sentence is a whole message of the catalogue.

pub mod complaint;
pub mod heaps;
pub mod layout;

mod deduction;
mod failure;
mod general;
mod json;
mod map;
mod matches;
mod open;
pub mod rules;

use crate::catalogue::{Argument, Message, ToArgument};
use crate::report::deduction::{Earning, Mode};
use crate::report::matches::Reason;
use crate::report::{Report, Who, with_reports};

/// How words are set for one reader.
#[derive(Clone, Copy, Debug, Default)]
pub struct Words {
    /// The columns of the reader's screen, if there is one.
    pub columns: Option<usize>,
}

/// A value that can be put into words.
pub trait Say {
    /// Its text, with marks for [emphasis](crate::catalogue::style).
    fn say(&self, words: &Words) -> String;
}

/// Text that is in words already.
impl Say for String {
    fn say(&self, _: &Words) -> String {
        self.clone()
    }
}

impl Words {
    /// One message, on one line.
    pub fn say(&self, message: impl Into<Message>) -> String {
        message.into().text()
    }

    /// Messages one after another, on one line.
    pub fn sentences(&self, messages: impl IntoIterator<Item = Message>) -> String {
        messages.into_iter().map(|message| self.say(message)).collect::<Vec<_>>().join(" ")
    }
}

macro_rules! choices {
    ($($name:ty),+) => {$(
        impl ToArgument for $name {
            fn to_argument(&self) -> Argument {
                Argument::choice(self)
            }
        }
    )+};
}
choices!(Who, Mode, Earning, Reason);

macro_rules! say_each {
    ($($name:ident),+) => {
        impl Say for Report {
            fn say(&self, words: &Words) -> String {
                match self {
                    $(Report::$name(report) => report.say(words)),+
                }
            }
        }
    };
}
with_reports!(say_each);
