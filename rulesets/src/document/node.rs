use std::ops::Range;
use std::sync::Arc;

use granit_parser::{Event, Marker, Parser, ScanError, Span};

use super::{Diagnostic, Place, Problem, Source, Text, same_name};

/// How deeply lists and maps may nest.
const NESTING_LIMIT: usize = 32;

/// A value in a rule file.
#[derive(Clone, Debug)]
pub struct Node {
    pub content: Content,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Content {
    Text(String),
    List(Vec<Node>),
    /// In the order written, with no key twice.
    Map(Vec<(Text, Node)>),
}

impl From<Text> for Node {
    fn from(Text { text, place }: Text) -> Node {
        Node { content: Content::Text(text), place }
    }
}

impl Node {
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
                        return Err(place.error(Problem::SecondDocument));
                    }
                }
            }
        }
        Ok(root.unwrap_or(Node { content: Content::Map(Vec::new()), place: place.clone() }))
    }

    /// Whether the value is `none`, or was left empty.
    pub fn is_unset(&self) -> bool {
        matches!(&self.content, Content::Text(text) if ["", "~", "none", "null"].iter().any(|word| same_name(text, word)))
    }

    /// The keys and values of a map.
    pub fn entries(&self) -> Result<&[(Text, Node)], Diagnostic> {
        match &self.content {
            Content::Map(entries) => Ok(entries),
            _ => Err(self.place.error(Problem::ExpectedMap)),
        }
    }

    /// The value as one line of YAML, the same however it was laid out.
    pub fn to_yaml(&self) -> String {
        match &self.content {
            Content::Text(text) => quoted(text),
            Content::List(items) => {
                format!("[{}]", items.iter().map(Node::to_yaml).collect::<Vec<_>>().join(", "))
            }
            Content::Map(entries) => {
                let entry = |(key, value): &(Text, Node)| {
                    format!("{}: {}", quoted(&key.text), value.to_yaml())
                };
                format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

fn quoted(text: &str) -> String {
    let plain = text.starts_with(char::is_alphanumeric)
        && text.chars().all(|letter| letter.is_alphanumeric() || "-_./".contains(letter));
    if plain { text.into() } else { serde_json::Value::from(text).to_string() }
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
            Some(Err(error)) => {
                Err(self.place(error.marker(), error.marker()).error(Problem::Yaml(error.info())))
            }
        }
    }

    fn node(&mut self, event: Event, mut place: Place, depth: usize) -> Result<Node, Diagnostic> {
        if depth > NESTING_LIMIT {
            return Err(place.error(Problem::TooDeep(NESTING_LIMIT)));
        }
        let content = match event {
            // The parser spells a value that was left out as `~`.
            Event::Scalar { value, tag: None, anchor_id: 0, .. } if value == "~" => {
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
            _ => return Err(place.error(Problem::YamlSigil)),
        };
        Ok(Node { content, place })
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
            return Err(key.place.error(Problem::ExpectedKey));
        };
        if !seen.insert(text.clone()) {
            return Err(key.place.error(Problem::DuplicateKey(text)));
        }
        entries.push((Text { text, place: key.place }, value));
    }
    Ok(entries)
}
