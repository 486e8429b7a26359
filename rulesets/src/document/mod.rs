//! Rule text as a tree in which every value keeps its spelling and its place.
//!
//! YAML's own typing is never used: `012`, `0.770` and `no` are text until a key asks for a number
//! or a truth value. A kind of rules declares its keys with [`keys!`], which also gives the schema.

mod keys;
mod node;
mod problem;
mod source;
mod values;

pub use keys::{Entry, FromNode, Keys, find_key, nearest, same_name};
pub(crate) use keys::{keys, keywords};
pub use node::{Content, Node};
pub use problem::Problem;
pub use source::{Diagnostic, FILE_LIMIT, Place, Source, Text, decode, read_from, read_text};
pub use values::{List, Named, Stretch};
