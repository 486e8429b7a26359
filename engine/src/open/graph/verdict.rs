use std::iter::Sum;

use crate::{Ending, Next, Value};

/// What an answer rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Backward induction over every reachable position.
    Backward,
    /// A search forward from the position, which stopped once it had a proof.
    Minimax,
    /// Grundy values, computed for each position or each part of one.
    Grundy,
    /// Grundy values or outcomes that are proved to repeat.
    Period {
        /// The first size that repeats.
        preperiod: u64,
        /// The distance between repeats.
        period: u64,
    },
    /// A theorem about the game, under the game's own name for it.
    Theorem(&'static str),
}

/// What is known of one position, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Who wins under best play.
    pub value: Value,
    /// Moves to the end when the winner hurries and the loser stalls, if the method gives it.
    pub remoteness: Option<u64>,
    /// The Sprague–Grundy value, if the method gives it.
    pub grundy: Option<u64>,
    /// The final totals of the mover and the opponent, when each plays for the widest margin.
    pub score: Option<[i64; 2]>,
}

impl Verdict {
    /// The [`Ending::margin`] that best play comes to.
    #[inline]
    pub fn margin(self) -> i64 {
        Ending { value: self.value, score: self.score }.margin()
    }

    /// What a move is worth to its maker, given this verdict on the position that it leads to and
    /// who moves there. A move has no Grundy value.
    #[inline]
    pub fn before(self, next: Next) -> Verdict {
        let (value, score) = match next {
            Next::Opponent => (!self.value, self.score.map(|[own, other]| [other, own])),
            Next::Again => (self.value, self.score),
        };
        let remoteness = self.remoteness.map(|moves| moves.saturating_add(1));
        Verdict { value, remoteness, grundy: None, score }
    }
}

impl From<Value> for Verdict {
    fn from(value: Value) -> Self {
        Verdict { value, remoteness: None, grundy: None, score: None }
    }
}

/// All reachable positions by value, ends included and not reduced by symmetry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Census {
    /// Those that the player to move wins.
    pub win: u64,
    /// Those that the player to move loses.
    pub loss: u64,
    /// Those that neither player can win.
    pub draw: u64,
}

impl Census {
    /// Counts `positions` more of this value.
    #[inline]
    pub fn add(&mut self, value: Value, positions: u64) {
        self.win += positions * u64::from(value == Value::Win);
        self.loss += positions * u64::from(value == Value::Loss);
        self.draw += positions * u64::from(value == Value::Draw);
    }
}

impl Sum for Census {
    fn sum<Parts: Iterator<Item = Census>>(parts: Parts) -> Census {
        parts.fold(Census::default(), |all, part| Census {
            win: all.win + part.win,
            loss: all.loss + part.loss,
            draw: all.draw + part.draw,
        })
    }
}
