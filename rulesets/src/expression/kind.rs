//! What a value stands for. Every value is a number when rules run, so kinds exist only to catch
//! mistakes and to write values down.

use std::sync::Arc;

use itertools::Itertools;

use super::board::{Board, Shapes, direction_text};
use crate::problem::ExpressionProblem;

/// The kind of a value, or of a list's items.
#[derive(Clone, Debug)]
pub enum Kind {
    /// A whole number.
    Number,
    /// A place on this board.
    Place(Arc<Board>),
    /// A step across a board.
    Direction,
    /// The index of one of these. Rules see it as the list of its places.
    Shape(Arc<Shapes>),
}

impl Kind {
    /// Whether arithmetic may use it.
    pub fn is_number(&self) -> bool {
        match self {
            Kind::Number => true,
            Kind::Place(board) => board.is_numbered(),
            Kind::Direction | Kind::Shape(_) => false,
        }
    }

    /// The kind that covers both, or what is wrong with `found` where this one is wanted.
    pub fn shared_with(&self, found: &Kind) -> Result<Kind, fn(String) -> ExpressionProblem> {
        let same = match (self, found) {
            (Kind::Place(one), Kind::Place(other)) => {
                Arc::ptr_eq(one, other) || (&one.shape, &one.names) == (&other.shape, &other.names)
            }
            (Kind::Shape(one), Kind::Shape(other)) => one.places == other.places,
            (Kind::Direction, Kind::Direction) => true,
            _ => false,
        };
        match (self, found) {
            _ if same => Ok(self.clone()),
            _ if self.is_number() && found.is_number() => Ok(Kind::Number),
            (Kind::Shape(_), _) | (_, Kind::Shape(_)) => {
                Err(|text| ExpressionProblem::OtherShapes { text })
            }
            (Kind::Place(_), Kind::Place(_)) => Err(|text| ExpressionProblem::OtherBoard { text }),
            (Kind::Place(_), _) => Err(|text| ExpressionProblem::NotAPlace { text }),
            (Kind::Direction, _) => Err(|text| ExpressionProblem::NotADirection { text }),
            (_, Kind::Direction) => Err(|text| ExpressionProblem::DirectionForNumber { text }),
            _ => Err(|text| ExpressionProblem::PlaceForNumber { text }),
        }
    }

    /// A value of this kind, as people write it.
    pub fn text(&self, value: i64) -> String {
        match self {
            Kind::Number => value.to_string(),
            Kind::Place(board) => board.names[value as usize].clone(),
            Kind::Direction => direction_text(value),
            Kind::Shape(shapes) => {
                shapes.places[value as usize].iter().map(|&at| &shapes.board.names[at]).join(" ")
            }
        }
    }
}
