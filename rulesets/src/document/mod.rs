//! Rule text as a tree in which every value keeps its spelling and its place.
//!
//! YAML's own typing is never used: `012`, `0.770` and `no` are text until a key asks for a number
//! or a truth value. A kind of rules declares its keys with `keys!`, which also gives the schema.

mod keys;
mod node;
mod reading;
pub(crate) mod schema;
mod text;
mod values;

pub use keys::{Entry, FromNode, Key, Keys, find_key};
pub(crate) use keys::{choose_word, keys, keywords};
pub use node::{Content, Node, yaml_text};
pub use reading::{FILE_LIMIT, Texts, decode, read_from, read_text};
pub use text::Text;
pub use values::{List, Named, Stretch, whole_number};

pub use crate::problem::{Diagnostic, Place, Source};
pub use crate::text::{nearest, same_name};
