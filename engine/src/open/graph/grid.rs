use std::ops::RangeInclusive;

use super::{Expansion, Graph, MOVE_LIMIT, Shape, too_large};
use crate::{Result, Unit, Value};

/// One coordinate of a [`Grid`], such as a pile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// The coordinate runs from 0 to this.
    pub most: u64,
    /// The amounts by which one move may lower it, where it stays at 0 or above.
    /// `1..=u64::MAX` is any amount.
    pub steps: Vec<RangeInclusive<u64>>,
}

/// A game whose position is a point, and whose every move lowers one coordinate.
///
/// Its keys number the points with the first coordinate changing fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) axes: Vec<Axis>,
    /// The value for a player who cannot move.
    pub(crate) stuck: Value,
}

impl Grid {
    /// A grid in which a player who cannot move gets `stuck`, or `None` if a `u64` cannot number
    /// its points.
    pub fn new(mut axes: Vec<Axis>, stuck: Value) -> Option<Grid> {
        axes.iter().try_fold(1u64, |points, axis| points.checked_mul(axis.most.checked_add(1)?))?;
        for Axis { most, steps } in &mut axes {
            let possible =
                steps.iter().map(|steps| *steps.start().max(&1)..=*steps.end().min(most));
            *steps = possible.filter(|steps| !steps.is_empty()).collect();
        }
        Some(Grid { axes, stuck })
    }

    /// The key of a point. Coordinates left off the end are 0.
    #[inline]
    pub fn key(&self, coordinates: impl IntoIterator<Item = u64>) -> u64 {
        self.strides().zip(coordinates).map(|((_, stride), coordinate)| stride * coordinate).sum()
    }

    /// Each axis with the distance between the keys of neighbours along it.
    pub(crate) fn strides(&self) -> impl Iterator<Item = (&Axis, u64)> {
        self.axes.iter().scan(1, |next, axis| {
            let stride = *next;
            *next *= axis.most + 1;
            Some((axis, stride))
        })
    }
}

impl Graph for Grid {
    type Key = u64;

    fn shape(&self) -> Shape {
        Shape { dense: true, ..Shape::default() }
    }

    fn expand(&self, positions: &[u64], into: &mut Expansion<u64>) -> Result<()> {
        for &key in positions {
            let mut moves = 0;
            for (axis, stride) in self.strides() {
                let coordinate = key / stride % (axis.most + 1);
                for steps in &axis.steps {
                    let steps = *steps.start()..coordinate.min(*steps.end()) + 1;
                    moves = steps.end.saturating_sub(steps.start).saturating_add(moves);
                    if moves > MOVE_LIMIT {
                        return Err(too_large(Unit::Moves, MOVE_LIMIT));
                    }
                    // Long steps lead to small games, which minimax settles soonest.
                    into.extend(steps.rev().map(|step| key - step * stride));
                }
            }
            into.close(|| self.stuck.into());
        }
        Ok(())
    }

    fn grid(&self) -> Option<&Grid> {
        Some(self)
    }
}
