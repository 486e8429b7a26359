//! The kinds of value that keys share, read as people really type them.

use std::num::IntErrorKind;

use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use super::schema::pattern;
use super::{Content, Diagnostic, FromNode, Node, Text, same_name};
use crate::problem::DocumentProblem;

const DASHES: [char; 7] = ['-', '~', '–', '—', '−', '～', '〜'];
const COMMAS: [char; 4] = [',', ';', '，', '、'];
const TRUE: [&str; 3] = ["true", "yes", "on"];
const FALSE: [&str; 3] = ["false", "no", "off"];
/// The most items of a list without brackets that errors point at singly. Finding an item's place
/// takes time in proportion to the whole.
const ITEMS_PLACED: usize = 256;

impl FromNode for Node {
    fn from_node(node: &Node) -> Result<Node, Diagnostic> {
        Ok(node.clone())
    }

    fn schema() -> Value {
        json!({})
    }
}

impl FromNode for Text {
    fn from_node(node: &Node) -> Result<Text, Diagnostic> {
        match &node.content {
            Content::Text(text) => Ok(Text { text: text.clone(), place: node.place.clone() }),
            _ => Err(node.place.error(DocumentProblem::ExpectedText)),
        }
    }

    fn schema() -> Value {
        json!({ "type": ["string", "number", "boolean", "null"] })
    }
}

impl FromNode for bool {
    fn from_node(node: &Node) -> Result<bool, Diagnostic> {
        let Text { text, place } = Text::from_node(node)?;
        let among = |words: [&str; 3]| words.iter().any(|word| same_name(word, &text));
        if !among(TRUE) && !among(FALSE) {
            return Err(place.error(DocumentProblem::ExpectedTruth { text }));
        }
        Ok(among(TRUE))
    }

    fn schema() -> Value {
        json!({ "type": ["boolean", "string"], "pattern": pattern(&[TRUE, FALSE].concat()) })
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

/// The number that text stands for. One beyond 128 bits is given as the nearest that fits, which
/// is out of every key's range.
pub fn whole_number(written: &Text) -> Result<i128, Diagnostic> {
    let text: String = written.text.trim().nfkc().filter(|&letter| letter != '_').collect();
    evaluate(&text.replace('−', "-")).ok_or_else(|| {
        written.place.error(DocumentProblem::ExpectedNumber { text: written.text.clone() })
    })
}

fn evaluate(text: &str) -> Option<i128> {
    let integer = |digits: &str| match digits.parse::<i128>() {
        Ok(number) => Some(number),
        Err(error) => match error.kind() {
            IntErrorKind::PosOverflow => Some(i128::MAX),
            IntErrorKind::NegOverflow => Some(i128::MIN),
            _ => None,
        },
    };
    let power = |base: i128, exponent: &str| {
        let exponent = u32::try_from(integer(exponent)?.min(u32::MAX.into())).ok()?;
        Some(base.saturating_pow(exponent))
    };
    match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) if !base.starts_with('-') => power(integer(base)?, exponent),
        (_, Some((factor, exponent))) => {
            Some(integer(factor)?.saturating_mul(power(10, exponent)?))
        }
        _ => integer(text),
    }
}

/// What [`whole_number`] reads.
const NUMBER_PATTERN: &str = r"^\s*[-+−]?[0-9０-９_]+([eE^]\+?[0-9０-９_]+)?\s*$";

macro_rules! whole_numbers {
    ($($kind:ty),*) => {$(
        impl FromNode for $kind {
            fn from_node(node: &Node) -> Result<$kind, Diagnostic> {
                let written = Text::from_node(node)?;
                whole_number(&written)?.try_into().map_err(|_| {
                    let (text, least, most) = (written.text, <$kind>::MIN.into(), <$kind>::MAX.into());
                    node.place.error(DocumentProblem::NumberOutOfRange { text, least, most })
                })
            }

            fn schema() -> Value {
                json!({ "type": ["integer", "string"], "minimum": <$kind>::MIN, "pattern": NUMBER_PATTERN })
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
            let text = bare.trim();
            return Err(node.place.error(DocumentProblem::GroupedNumber {
                text: text.into(),
                number: text.replace(',', ""),
                list: text.split(',').flat_map(str::parse).collect(),
            }));
        }
        let items: Result<_, _> = match &node.content {
            Content::List(items) => items.iter().map(T::from_node).collect(),
            Content::Map(_) => Err(node.place.error(DocumentProblem::ExpectedList)),
            Content::Text(_) => {
                let whole = Text::from_node(node)?;
                let parts = items(&whole.text);
                let placed = |part: &str| match parts.len() {
                    ..=ITEMS_PLACED => whole.part(part),
                    _ => Text { text: part.into(), place: whole.place.clone() },
                };
                parts.iter().map(|part| T::from_node(&placed(part).into())).collect()
            }
        };
        items.map(List)
    }

    fn schema() -> Value {
        json!({ "type": ["array", "string", "number", "boolean"], "items": T::schema() })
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

    fn schema() -> Value {
        json!({ "type": "object", "additionalProperties": T::schema() })
    }
}
