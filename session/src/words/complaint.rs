//! An error as messages: what is wrong, what would be right, and where.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use hunsu_engine::Origin;
use serde::Serialize;

use super::Words;
use crate::catalogue::{Message, style};

/// Why something was refused.
#[derive(Clone, Serialize)]
pub struct Complaint {
    /// What is wrong. Its own `.help`, if it has one, is said after `advice`.
    #[serde(flatten)]
    pub cause: Message,
    /// What to do about it.
    pub advice: Vec<Message>,
    /// The stretch of a rule file that it is about.
    #[serde(skip)]
    pub place: Option<Origin>,
}

impl<M: Into<Message>> From<M> for Complaint {
    fn from(cause: M) -> Complaint {
        Complaint { cause: cause.into(), advice: Vec::new(), place: None }
    }
}

impl Complaint {
    /// The same, with one more piece of advice.
    pub fn advising(mut self, advice: impl Into<Message>) -> Complaint {
        self.advice.push(advice.into());
        self
    }

    /// The cause under the line that it is about, or else with `gap` before each piece of advice.
    pub fn say(&self, words: &Words, gap: &str) -> String {
        let mut parts = vec![self.cause.text()];
        parts.extend(self.advice.iter().map(Message::text).chain(self.cause.help()));
        let Some(Origin { name, text, bytes }) = &self.place else { return parts.join(gap) };
        let bytes = text.floor_char_boundary(bytes.start)..text.ceil_char_boundary(bytes.end);
        let line = Snippet::source(text).path(name).annotation(AnnotationKind::Primary.span(bytes));
        let advice = parts[1..].iter().map(|advice| Level::HELP.message(style::strip(advice)));
        let title = Level::ERROR.no_name().primary_title(style::strip(&parts[0]));
        let renderer = match words.columns {
            Some(columns) => Renderer::plain().term_width(columns),
            None => Renderer::plain(),
        };
        renderer.render(&[title.element(line).elements(advice)])
    }
}
