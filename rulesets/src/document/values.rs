//! The kinds of value that keys share, read as people really type them.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use unicode_normalization::UnicodeNormalization;

use super::{Content, Diagnostic, FromNode, Node, Problem, Text, same_name};

const DASHES: [char; 7] = ['-', '~', '–', '—', '−', '～', '〜'];
const COMMAS: [char; 4] = [',', ';', '，', '、'];

impl FromNode for Node {
    fn from_node(node: &Node) -> Result<Node, Diagnostic> {
        Ok(node.clone())
    }
}

impl FromNode for Text {
    fn from_node(node: &Node) -> Result<Text, Diagnostic> {
        match &node.content {
            Content::Text(text) => Ok(Text { text: text.clone(), place: node.place.clone() }),
            _ => Err(node.place.error(Problem::ExpectedText)),
        }
    }
}

impl FromNode for bool {
    fn from_node(node: &Node) -> Result<bool, Diagnostic> {
        let Text { text, place } = Text::from_node(node)?;
        let among = |words: [&str; 3]| words.iter().any(|word| same_name(word, &text));
        match (among(["true", "yes", "on"]), among(["false", "no", "off"])) {
            (false, false) => Err(place.error(Problem::ExpectedTruth(text))),
            (truth, _) => Ok(truth),
        }
    }
}

/// Whether commas in this text could be thousands separators.
fn looks_grouped(text: &str) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    text.trim().split_once(',').is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && digits(first)
            && !first.starts_with('0')
            && rest.split(',').all(|group| group.len() == 3 && digits(group))
    })
}

fn whole_number(text: &str) -> Option<i128> {
    let text: String = text.trim().nfkc().filter(|&letter| letter != '_').collect();
    let power =
        |base: &str, exponent: &str| base.parse::<i128>().ok()?.checked_pow(exponent.parse().ok()?);
    match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) if !base.starts_with('-') => power(base, exponent),
        (_, Some((factor, exponent))) => {
            factor.parse::<i128>().ok()?.checked_mul(power("10", exponent)?)
        }
        _ => text.replace('−', "-").parse().ok(),
    }
}

macro_rules! whole_numbers {
    ($($kind:ty),*) => {$(
        impl FromNode for $kind {
            fn from_node(node: &Node) -> Result<$kind, Diagnostic> {
                let Text { text, place } = Text::from_node(node)?;
                let number = whole_number(&text).ok_or_else(|| place.error(Problem::ExpectedNumber(text.clone())))?;
                let (least, most) = (<$kind>::MIN.into(), <$kind>::MAX.into());
                number.try_into().map_err(|_| place.error(Problem::NumberOutOfRange { text, least, most }))
            }
        }
    )*};
}
whole_numbers!(u32, u64, i64);

/// A list, with or without brackets: `[5, 8]`, `5, 8`, `5 8`, or one item alone.
#[derive(Clone, Debug)]
pub struct List<T>(pub Vec<T>);

impl<T: FromNode> FromNode for List<T> {
    fn from_node(node: &Node) -> Result<Self, Diagnostic> {
        let written = &node.place.source.text[node.place.bytes.clone()];
        let bare = written.trim_matches(['[', ']', '"', '\'']);
        if looks_grouped(bare) && (!written.starts_with('[') || bare.contains(",0")) {
            return Err(node.place.error(Problem::GroupedNumber(bare.trim().into())));
        }
        let items: Result<_, _> = match &node.content {
            Content::List(items) => items.iter().map(T::from_node).collect(),
            Content::Map(_) => Err(node.place.error(Problem::ExpectedList)),
            Content::Text(_) => {
                let whole = Text::from_node(node)?;
                let parts = items(&whole.text);
                // Finding a part's place takes time in proportion to the whole.
                let placed = |part: &str| match parts.len() {
                    ..=256 => whole.part(part),
                    _ => Text { text: part.into(), place: whole.place.clone() },
                };
                parts.iter().map(|part| T::from_node(&placed(part).into())).collect()
            }
        };
        items.map(List)
    }
}

/// Commas part items if there are any, and otherwise spaces do, but not those around a range's dash.
fn items(text: &str) -> Vec<&str> {
    if text.contains(COMMAS) {
        return text.split(COMMAS).map(str::trim).filter(|item| !item.is_empty()).collect();
    }
    let mut items: Vec<&str> = Vec::new();
    let joins =
        |word: &str| word.trim_matches(DASHES).is_empty() || word == ".." || same_name(word, "to");
    let mut open = false;
    for word in text.split_whitespace() {
        let offset = |part: &str| nom::Offset::offset(text, part);
        match items.last_mut() {
            Some(last) if open || joins(word) => {
                *last = &text[offset(last)..offset(word) + word.len()]
            }
            _ => items.push(word),
        }
        open = joins(word) || word.ends_with(DASHES);
    }
    items
}

/// The two ends of a range such as `1-3`, `1~3`, `1 – 3`, `1..3` or `A to H`.
#[derive(Clone, Debug)]
pub struct Stretch(pub Text, pub Text);

impl Stretch {
    /// The ends, if the text is written as a range. The first may be negative.
    pub fn of(whole: &Text) -> Option<Stretch> {
        let text = whole.text.trim();
        let skipped = text.chars().next()?.len_utf8();
        let rest = &text[skipped..];
        let (low, high) = (rest.split_once("..").or_else(|| rest.split_once(" to ")))
            .or_else(|| rest.split_once(DASHES))
            .filter(|(_, high)| !high.trim().is_empty())?;
        Some(Stretch(whole.part(text[..skipped + low.len()].trim()), whole.part(high.trim())))
    }
}

/// A map whose keys the author chooses, in the order written.
#[derive(Clone, Debug)]
pub struct Named<T>(pub Vec<(Text, T)>);

impl<T: FromNode> FromNode for Named<T> {
    fn from_node(node: &Node) -> Result<Self, Diagnostic> {
        let read = |(key, value): &(Text, Node)| Ok((key.clone(), T::from_node(value)?));
        node.entries()?.iter().map(read).collect::<Result<_, _>>().map(Named)
    }
}

macro_rules! schema {
    ($(impl$(<$item:ident>)? for $kind:ty = |$generator:pat_param| $schema:tt;)*) => {$(
        impl$(<$item: JsonSchema>)? JsonSchema for $kind {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($kind).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

schema! {
    impl for Node = |_| {};
    impl for Text = |_| { "type": ["string", "number", "boolean"] };
    impl<T> for Named<T> = |generator| { "type": "object", "additionalProperties": generator.subschema_for::<T>() };
    impl<T> for List<T> = |generator| {
        "anyOf": [{ "type": "array", "items": generator.subschema_for::<T>() }, { "type": ["string", "number"] }]
    };
}
