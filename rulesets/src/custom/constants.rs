//! The numbers that are fixed when rules are loaded: parameters, sizes and starts.

use super::state::CELL_LIMIT;
use crate::document::{self, Content, Diagnostic, FromNode, Node, Text};
use crate::expression::tree::{Array, List, Store};
use crate::expression::{Binding, Checker, Kind, Scope, Typed, Walk};
use crate::problem::CustomProblem;

/// One number, or a row or a grid of them.
pub struct Numbers {
    pub cells: Vec<i64>,
    pub shape: Vec<usize>,
}

impl Numbers {
    fn one(number: i64) -> Numbers {
        Numbers { cells: vec![number], shape: Vec::new() }
    }

    fn row(cells: Vec<i64>) -> Numbers {
        Numbers { shape: vec![cells.len()], cells }
    }

    /// Plain numbers, with or without brackets.
    pub fn plain(node: &Node) -> Result<Numbers, Diagnostic> {
        Numbers::nested(node, &|node| {
            let cells = document::List::from_node(node)?.0;
            Ok(if let [only] = cells[..] { Numbers::one(only) } else { Numbers::row(cells) })
        })
    }

    /// The value of an expression, or of a YAML list of them, over a scope that has no slots.
    pub fn evaluated(node: &Node, scope: &Scope) -> Result<Numbers, Diagnostic> {
        Numbers::nested(node, &|node| {
            let mut checker = Checker::new(scope);
            let syntax = checker.read(&Text::from_node(node)?)?;
            let mut walk = Walk::new([]);
            let Typed::Values(Kind::Number, list) = checker.typed(&syntax)? else {
                return Ok(Numbers::one(walk.value(&checker.number(&syntax)?)?));
            };
            let mut cells = Vec::new();
            walk.each(&list, &mut |_, item| {
                cells.push(item);
                Ok(cells.len() <= CELL_LIMIT)
            })?;
            Ok(match list {
                List::Array(array) => Numbers { cells, shape: array.shape },
                _ => Numbers::row(cells),
            })
        })
    }

    fn nested(
        node: &Node,
        leaf: &dyn Fn(&Node) -> Result<Numbers, Diagnostic>,
    ) -> Result<Numbers, Diagnostic> {
        let numbers = match &node.content {
            Content::List(items) => {
                let mut all = Numbers::row(Vec::new());
                for item in items.iter().take(CELL_LIMIT + 1) {
                    let Numbers { cells, mut shape } = Numbers::nested(item, leaf)?;
                    shape.insert(0, items.len());
                    if !all.cells.is_empty() && shape != all.shape {
                        return Err(item.place.error(CustomProblem::Ragged));
                    }
                    all.cells.extend(cells);
                    all.shape = shape;
                }
                all
            }
            _ => leaf(node)?,
        };
        match (numbers.cells.len(), numbers.shape.len()) {
            (0, _) => Err(node.place.error(CustomProblem::Empty)),
            (_, 3..) => Err(node.place.error(CustomProblem::Dimensions)),
            (..=CELL_LIMIT, _) => Ok(numbers),
            _ => Err(node.place.error(CustomProblem::TooManyCells { limit: CELL_LIMIT })),
        }
    }

    /// As they would follow `NAME=`.
    pub fn text(&self) -> String {
        let row = |cells: &[i64]| cells.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        match self.shape[..] {
            [] => row(&self.cells),
            [_, columns] => format!(
                "[[{}]]",
                self.cells.chunks(columns).map(row).collect::<Vec<_>>().join("], [")
            ),
            _ => format!("[{}]", row(&self.cells)),
        }
    }
}

impl From<Numbers> for Binding {
    fn from(Numbers { cells, shape }: Numbers) -> Binding {
        match shape[..] {
            [] => Binding::Constant(cells[0]),
            _ => Binding::Array(Array { store: Store::Fixed(cells.into()), shape }),
        }
    }
}
