use std::sync::Arc;

use super::syntax::Syntax;
use super::tree::Array;
use crate::document::Text;

/// What a name stands for.
#[derive(Clone, Debug)]
pub enum Binding {
    Constant(i64),
    Slot(usize),
    Array(Array),
    Definition(Arc<Definition>),
}

/// A named expression. It sees only the names before its own, so it cannot call itself.
#[derive(Debug)]
pub struct Definition {
    pub parameters: Vec<String>,
    pub rule: Arc<Text>,
    pub body: Syntax,
}

/// The names that rules may use, in the order in which they were given.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub names: Vec<(String, Binding)>,
    /// The least and the most that an effect may put in each slot; `None` if it may not change it.
    pub bounds: Vec<Option<[i64; 2]>>,
}

impl Scope {
    pub fn add(&mut self, name: &str, binding: Binding) {
        self.names.push((name.into(), binding));
    }

    /// Which of the first `visible` names this is. Letter case matters only where names differ in it.
    pub fn find(&self, name: &str, visible: usize) -> Option<usize> {
        let names = || self.names[..visible].iter().map(|(name, _)| name);
        (names().position(|known| known == name))
            .or_else(|| names().position(|known| known.eq_ignore_ascii_case(name)))
    }
}
