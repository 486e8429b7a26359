//! Reports as a person reads them. Every sentence is a whole message of the catalogue.

pub mod complaint;
pub mod heaps;
pub mod layout;
pub mod rules;

use crate::catalogue::Message;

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
