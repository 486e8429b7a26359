use std::ops::Range;
use std::sync::Arc;

use super::Kind;
use super::board::Board;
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
    /// The board of each array in the slots, by its first slot.
    pub boards: Vec<(usize, Arc<Board>)>,
    /// The slots that hold places, and of which board.
    pub places: Vec<(Range<usize>, Arc<Board>)>,
}

impl Scope {
    pub fn add(&mut self, name: &str, binding: Binding) {
        self.names.push((name.into(), binding));
    }

    /// What the number in a slot stands for.
    pub fn kind(&self, slot: usize) -> Kind {
        let holder = self.places.iter().find(|(slots, _)| slots.contains(&slot));
        holder.map_or(Kind::Number, |(_, board)| Kind::Place(board.clone()))
    }

    /// The board of the array that begins at a slot.
    pub fn board(&self, slot: usize) -> Option<&Arc<Board>> {
        self.boards.iter().find(|(first, _)| *first == slot).map(|(_, board)| board)
    }

    /// The place of this name, on the first board that has one.
    pub fn place(&self, name: &str) -> Option<(&Arc<Board>, usize)> {
        let mut named = self.boards.iter().filter(|(_, board)| !board.is_numbered());
        named.find_map(|(_, board)| Some((board, board.find(name)?)))
    }

    /// Which of the first `visible` names this is. Letter case matters only where names differ in it.
    pub fn find(&self, name: &str, visible: usize) -> Option<usize> {
        let names = || self.names[..visible].iter().map(|(name, _)| name);
        (names().position(|known| known == name))
            .or_else(|| names().position(|known| known.eq_ignore_ascii_case(name)))
    }
}
