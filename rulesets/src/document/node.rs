//! YAML as a tree of texts.

use std::ops::Range;
use std::sync::Arc;

use granit_parser::{Event, Marker, Parser, ScalarStyle, ScanError, Span};
use itertools::Itertools;
use serde_json::Value;

use super::{Diagnostic, Place, Source, Text, find_key, same_name};
use crate::problem::DocumentProblem;

/// How deeply lists and maps may nest.
const NESTING_LIMIT: usize = 32;

/// What clears a key, unless it is in quotes.
pub(super) const UNSET: [&str; 4] = ["", "~", "none", "null"];

/// A value in a rule file.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it holds.
    pub content: Content,
    /// Where it stands.
    pub place: Place,
    /// Whether it is text in quotes or in a block, which is never taken for anything else.
    pub quoted: bool,
}

/// The three shapes of YAML.
#[derive(Clone, Debug)]
pub enum Content {
    /// One value, whatever it looks like.
    Text(String),
    /// Values in a row.
    List(Vec<Node>),
    /// In the order written, with no key twice.
    Map(Vec<(Text, Node)>),
}

impl From<Text> for Node {
    fn from(Text { text, place }: Text) -> Node {
        Node::new(Content::Text(text), place)
    }
}

impl Node {
    /// A value that is not in quotes.
    pub fn new(content: Content, place: Place) -> Node {
        Node { content, place, quoted: false }
    }

    /// Parses the YAML that stands at `place`.
    pub fn parse(place: &Place) -> Result<Node, Diagnostic> {
        let mut reader = Reader {
            events: Parser::new_from_str(&place.source.text[place.bytes.clone()]),
            whole: place,
        };
        let mut root = None;
        while let Some((event, place)) = reader.next()? {
            match event {
                Event::StreamStart { .. } | Event::StreamEnd { .. } => {}
                Event::DocumentStart { .. } | Event::DocumentEnd { .. } => {}
                event => {
                    let node = reader.node(event, place.clone(), 0)?;
                    if !node.is_unset() && root.replace(node).is_some() {
                        return Err(place.error(DocumentProblem::SecondDocument));
                    }
                }
            }
        }
        Ok(root.unwrap_or(Node::new(Content::Map(Vec::new()), place.clone())))
    }

    /// Whether the value is a bare `none`, or was left empty.
    pub fn is_unset(&self) -> bool {
        !self.quoted && matches!(&self.content, Content::Text(text) if looks_unset(text))
    }

    /// The keys and values of a map.
    pub fn entries(&self) -> Result<&[(Text, Node)], Diagnostic> {
        match &self.content {
            Content::Map(entries) => Ok(entries),
            _ => Err(self.place.error(DocumentProblem::ExpectedMap)),
        }
    }

    /// What a map gives to each of the `known` keys, unless it leaves that unset. It may have no others.
    pub fn values_of(&self, known: &[&str]) -> Result<Vec<Option<&Node>>, Diagnostic> {
        let mut values = vec![None; known.len()];
        for (key, value) in self.entries()? {
            if values[find_key(key, known)?].replace(value).is_some() {
                return Err(key
                    .place
                    .error(DocumentProblem::DuplicateKey { key: key.text.clone() }));
            }
        }
        Ok(values.into_iter().map(|value| value.filter(|value| !value.is_unset())).collect())
    }

    /// The value as one line of YAML, which reads back as the same.
    pub fn to_yaml(&self) -> String {
        self.line(&|node, text| if node.is_unset() { text.into() } else { yaml_text(text) })
    }

    /// The value on one line, the same however it was laid out or quoted. Stored files hold this.
    pub fn fingerprint(&self) -> String {
        self.line(&|_, text| word_or_string(text))
    }

    fn line(&self, scalar: &impl Fn(&Node, &str) -> String) -> String {
        match &self.content {
            Content::Text(text) => scalar(self, text),
            Content::List(items) => {
                format!("[{}]", items.iter().map(|item| item.line(scalar)).join(", "))
            }
            Content::Map(entries) => {
                let entry = |(key, value): &(Text, Node)| {
                    format!("{}: {}", word_or_string(&key.text), value.line(scalar))
                };
                format!("{{{}}}", entries.iter().map(entry).join(", "))
            }
        }
    }
}

fn looks_unset(text: &str) -> bool {
    UNSET.iter().any(|word| same_name(text, word))
}

/// Text as a YAML value, in quotes if it needs them to be read as that text.
pub fn yaml_text(text: &str) -> String {
    if looks_unset(text) { Value::from(text).to_string() } else { word_or_string(text) }
}

fn word_or_string(text: &str) -> String {
    let is_word = text.starts_with(char::is_alphanumeric)
        && text.chars().all(|letter| letter.is_alphanumeric() || "-_./".contains(letter));
    if is_word { text.into() } else { Value::from(text).to_string() }
}

struct Reader<'a, Events> {
    events: Events,
    whole: &'a Place,
}

impl<'a, Events: Iterator<Item = Result<(Event<'a>, Span), ScanError>>> Reader<'a, Events> {
    fn place(&self, start: &Marker, end: &Marker) -> Place {
        let Range { start: base, end: limit } = self.whole.bytes;
        let offset = |marker: &Marker| {
            marker.byte_offset().map_or(base, |offset| (base + offset).min(limit))
        };
        let source: Arc<Source> = self.whole.source.clone();
        Place { source, bytes: offset(start)..offset(end).max(offset(start)) }
    }

    fn next(&mut self) -> Result<Option<(Event<'a>, Place)>, Diagnostic> {
        match self.events.next() {
            None => Ok(None),
            Some(Ok((event, span))) => Ok(Some((event, self.place(&span.start, &span.end)))),
            Some(Err(error)) => Err(self
                .place(error.marker(), error.marker())
                .error(DocumentProblem::Yaml { cause: error.info() })),
        }
    }

    fn node(&mut self, event: Event, mut place: Place, depth: usize) -> Result<Node, Diagnostic> {
        if depth > NESTING_LIMIT {
            return Err(place.error(DocumentProblem::TooDeep { limit: NESTING_LIMIT }));
        }
        let quoted = matches!(&event, Event::Scalar { style, .. } if !matches!(style, ScalarStyle::Plain { .. }));
        let content = match event {
            // The parser spells a value that was left out as `~`.
            Event::Scalar { value, tag: None, anchor_id: 0, .. } if value == "~" && !quoted => {
                Content::Text(place.source.text[place.bytes.clone()].matches('~').collect())
            }
            Event::Scalar { value, tag: None, anchor_id: 0, .. } => {
                Content::Text(value.into_owned())
            }
            Event::SequenceStart { tag: None, anchor_id: 0, .. } => {
                Content::List(self.children(&mut place, depth)?)
            }
            Event::MappingStart { tag: None, anchor_id: 0, .. } => {
                Content::Map(pairs(self.children(&mut place, depth)?)?)
            }
            _ => return Err(place.error(DocumentProblem::YamlSigil)),
        };
        Ok(Node { content, place, quoted })
    }

    /// The nodes up to the end of a list or map, whose place grows to cover them.
    fn children(&mut self, parent: &mut Place, depth: usize) -> Result<Vec<Node>, Diagnostic> {
        let mut children = Vec::new();
        while let Some((event, place)) = self.next()? {
            if matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
                if !place.bytes.is_empty() {
                    parent.bytes.end = parent.bytes.end.max(place.bytes.end);
                }
                break;
            }
            let child = self.node(event, place, depth + 1)?;
            parent.bytes.end = parent.bytes.end.max(child.place.bytes.end);
            children.push(child);
        }
        Ok(children)
    }
}

fn pairs(nodes: Vec<Node>) -> Result<Vec<(Text, Node)>, Diagnostic> {
    let mut seen = hashbrown::HashSet::new();
    let mut entries = Vec::new();
    let mut nodes = nodes.into_iter();
    while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
        let Content::Text(text) = key.content else {
            return Err(key.place.error(DocumentProblem::ExpectedKey));
        };
        if !seen.insert(text.clone()) {
            return Err(key.place.error(DocumentProblem::DuplicateKey { key: text }));
        }
        entries.push((Text { text, place: key.place }, value));
    }
    Ok(entries)
}
