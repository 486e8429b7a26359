//! Maps with fixed keys and words with fixed choices, each declared once for reading, for
//! suggestions and for the schema.

use serde_json::Value;

use super::{Node, Text};
use crate::problem::{Diagnostic, DocumentProblem, Place};
use crate::text::{nearest, same_name};

/// A type that a value in a rule file can be read as.
pub trait FromNode: Sized {
    /// The value that `node` stands for.
    fn from_node(node: &Node) -> Result<Self, Diagnostic>;

    /// A JSON Schema that accepts whatever [`FromNode::from_node`] does, as YAML would type it.
    fn schema() -> Value;
}

/// A value that was read, and where it stood.
#[derive(Clone, Debug)]
pub struct Entry<T> {
    /// What was read.
    pub value: T,
    /// Where.
    pub place: Place,
}

impl<T: FromNode> FromNode for Entry<T> {
    fn from_node(node: &Node) -> Result<Self, Diagnostic> {
        Ok(Entry { value: T::from_node(node)?, place: node.place.clone() })
    }

    fn schema() -> Value {
        T::schema()
    }
}

/// What people write for a key, and the key or the line that they mean.
const OTHER_NAMES: [(&str, &str); 6] = [
    ("colors", "symbols"),
    ("colours", "symbols"),
    ("duplicates", "repeats"),
    ("heaps", "piles"),
    ("misere", "play: misere"),
    ("pegs", "length"),
];

fn meant_key<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let is_known = |line: &str| known.iter().any(|&key| line.split(':').next() == Some(key));
    let other = OTHER_NAMES.iter().find(|(name, line)| same_name(name, typed) && is_known(line));
    other.map(|&(_, line)| line).or_else(|| nearest(typed, known.iter().copied()))
}

/// Which of `known` a key is, or an error that points at it and suggests the nearest.
pub fn find_key(key: &Text, known: &[&str]) -> Result<usize, Diagnostic> {
    known.iter().position(|name| same_name(name, &key.text)).ok_or_else(|| {
        key.place.error(DocumentProblem::UnknownKey {
            key: key.text.clone(),
            nearest: meant_key(&key.text, known).map(String::from),
            known: known.iter().copied().map(String::from).collect(),
        })
    })
}

/// Which of `known` a value is, or an error that points at it and suggests the nearest.
pub(crate) fn choose_word(node: &Node, known: &[&str]) -> Result<usize, Diagnostic> {
    let word = Text::from_node(node)?.text;
    known.iter().position(|choice| same_name(choice, &word)).ok_or_else(|| {
        node.place.error(DocumentProblem::UnknownWord {
            nearest: nearest(&word, known.iter().copied()).map(String::from),
            known: known.iter().copied().map(String::from).collect(),
            word,
        })
    })
}

/// One key of a map.
#[derive(Clone, Copy)]
pub struct Key {
    /// How it is usually spelled.
    pub name: &'static str,
    /// What an editor shows of it.
    pub about: &'static str,
    /// The schema of its value.
    pub schema: fn() -> Value,
}

/// A map with fixed keys.
pub trait Keys {
    /// All of them, in the order of their declaration.
    fn keys() -> Vec<Key>;

    /// Their names.
    fn names() -> Vec<&'static str> {
        Self::keys().iter().map(|key| key.name).collect()
    }
}

/// Declares a map with fixed keys. Each field becomes an `Option<Entry<T>>`, which is `None` where
/// the key is absent or set to `none`. The fields' doc comments go into the JSON Schema.
macro_rules! keys {
    ($(#[$meta:meta])* $visible:vis struct $name:ident { $($(#[doc = $doc:literal])* $field:ident: $kind:ty,)* }) => {
        $(#[$meta])*
        #[derive(Default)]
        $visible struct $name {
            $($(#[doc = $doc])* pub $field: Option<$crate::document::Entry<$kind>>,)*
        }

        impl $crate::document::Keys for $name {
            fn keys() -> Vec<$crate::document::Key> {
                vec![$($crate::document::Key {
                    name: stringify!($field).trim_start_matches("r#"),
                    about: concat!($($doc),*).trim(),
                    schema: <$kind as $crate::document::FromNode>::schema,
                }),*]
            }
        }

        impl $crate::document::FromNode for $name {
            fn from_node(node: &$crate::document::Node) -> Result<Self, $crate::document::Diagnostic> {
                let known = <Self as $crate::document::Keys>::names();
                let mut values = node.values_of(&known)?.into_iter();
                $(let $field = values.next().flatten().map($crate::document::FromNode::from_node);)*
                Ok($name { $($field: $field.transpose()?,)* })
            }

            fn schema() -> serde_json::Value {
                let keys = <Self as $crate::document::Keys>::keys();
                $crate::document::schema::map(&keys, $crate::document::schema::value, false)
            }
        }
    };
}
pub(crate) use keys;

/// Makes an enum readable from fixed words: `keywords!(Play { Normal = "normal", Misere = "misere" })`.
macro_rules! keywords {
    ($name:ident { $($variant:ident = $word:literal),* $(,)? }) => {
        impl $name {
            /// The word for this in a rule file.
            pub fn word(self) -> &'static str {
                match self {
                    $($name::$variant => $word,)*
                }
            }
        }

        impl $crate::document::FromNode for $name {
            fn from_node(node: &$crate::document::Node) -> Result<Self, $crate::document::Diagnostic> {
                Ok([$($name::$variant),*][$crate::document::choose_word(node, &[$($word),*])?])
            }

            fn schema() -> serde_json::Value {
                $crate::document::schema::one_of(&[$($word),*])
            }
        }
    };
}
pub(crate) use keywords;
