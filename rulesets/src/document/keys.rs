use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use unicode_normalization::UnicodeNormalization;

use super::{Diagnostic, Node, Place, Problem, Text};

/// A type that a value in a rule file can be read as.
pub trait FromNode: Sized {
    fn from_node(node: &Node) -> Result<Self, Diagnostic>;
}

/// A value that was read, and where it stood.
#[derive(Clone, Debug)]
pub struct Entry<T> {
    pub value: T,
    pub place: Place,
}

impl<T: FromNode> FromNode for Entry<T> {
    fn from_node(node: &Node) -> Result<Self, Diagnostic> {
        Ok(Entry { value: T::from_node(node)?, place: node.place.clone() })
    }
}

impl<T: JsonSchema> JsonSchema for Entry<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        T::json_schema(generator)
    }
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim().nfkc().flat_map(char::to_lowercase).map(|letter| match letter {
        '_' | ' ' => '-',
        'è' => 'e',
        other => other,
    })
}

/// Whether two keys or keywords differ at most in letter case and in `-`, `_` or a space.
pub fn same_name(one: &str, other: &str) -> bool {
    folded(one).eq(folded(other))
}

/// The name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = folded(typed).take(64).collect();
    let likeness = |name: &str| {
        let name: String = folded(name).collect();
        let part = typed.len() >= 3
            && name.len() >= 3
            && (name.contains(&typed) || typed.starts_with(&name));
        strsim::normalized_damerau_levenshtein(&typed, &name).max(if part { 0.6 } else { 0.0 })
    };
    let scored = names
        .into_iter()
        .map(|name| (likeness(name), name))
        .filter(|&(likeness, _)| likeness >= 0.6);
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, name)| name)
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
        key.place.error(Problem::UnknownKey {
            key: key.text.clone(),
            nearest: meant_key(&key.text, known).map(String::from),
            known: known.join(", "),
        })
    })
}

/// A map with fixed keys.
pub trait Keys {
    fn names() -> Vec<&'static str>;
}

/// Declares a map with fixed keys. Each field becomes an `Option<Entry<T>>`, which is `None` where
/// the key is absent or set to `none`. The doc comments go into the JSON Schema.
macro_rules! keys {
    ($(#[$meta:meta])* $visible:vis struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$meta])*
        #[derive(Default, schemars::JsonSchema)]
        #[schemars(deny_unknown_fields)]
        $visible struct $name {
            $($(#[$doc])* pub $field: Option<$crate::document::Entry<$kind>>,)*
        }

        impl $crate::document::Keys for $name {
            fn names() -> Vec<&'static str> {
                vec![$(stringify!($field).trim_start_matches("r#")),*]
            }
        }

        impl $crate::document::FromNode for $name {
            fn from_node(node: &$crate::document::Node) -> Result<Self, $crate::document::Diagnostic> {
                let known = <Self as $crate::document::Keys>::names();
                let mut values = [$(stringify!($field)),*].map(|_| None);
                for (key, value) in node.entries()? {
                    if values[$crate::document::find_key(key, &known)?].replace(value).is_some() {
                        return Err(key.place.error($crate::document::Problem::DuplicateKey(key.text.clone())));
                    }
                }
                let [$($field),*] = values.map(|value| value.filter(|value| !value.is_unset()));
                Ok($name { $($field: $field.map($crate::document::FromNode::from_node).transpose()?,)* })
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
                let typed = <$crate::document::Text as $crate::document::FromNode>::from_node(node)?.text;
                $(if $crate::document::same_name(&typed, $word) {
                    return Ok($name::$variant);
                })*
                let nearest = $crate::document::nearest(&typed, [$($word),*]).map(String::from);
                let known = [$($word),*].join(", ");
                Err(node.place.error($crate::document::Problem::UnknownWord { word: typed, nearest, known }))
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "enum": [$($word),*] })
            }
        }
    };
}
pub(crate) use keywords;
