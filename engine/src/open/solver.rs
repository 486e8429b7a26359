use std::iter::Sum;

use super::Open;
use crate::{Next, Result, Value, Watcher};

/// How to solve an open game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The cheapest exact method that the rules allow.
    Auto,
    /// Backward induction over every reachable position.
    Backward,
    /// Exact alpha-beta from the position asked about.
    Minimax,
    /// Sprague–Grundy values.
    Grundy,
}

/// What an answer rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Backward,
    Minimax,
    /// Grundy values, computed for each size up to the largest pile.
    Grundy,
    /// Grundy values or outcomes that are proved to repeat.
    Period {
        preperiod: u64,
        period: u64,
    },
    /// Bouton's theorem for Nim.
    Bouton,
    /// Bouton's theorem for misère Nim.
    MisereBouton,
    /// Moore's theorem for taking from several piles at once.
    Moore,
}

/// Why a method does not apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A position can recur.
    Cycles,
    /// The player who cannot move wins.
    Misere,
    /// The players have different moves.
    Partisan,
    /// The moves depend on the move before.
    Previous,
    /// The moves in one pile depend on the other piles.
    Total,
    /// A move may touch several piles.
    Across,
    /// The game does not fall into independent parts.
    NotASum,
}

/// What is known of one position, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub value: Value,
    /// Moves to the end when the winner hurries and the loser stalls, if the method gives it.
    pub remoteness: Option<u64>,
    pub grundy: Option<u64>,
    /// The final totals of the mover and the opponent, when each plays for the widest margin.
    pub score: Option<[i64; 2]>,
}

impl Verdict {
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
    pub win: u64,
    pub loss: u64,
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

/// A position's verdict with the moves that matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<M> {
    pub verdict: Verdict,
    /// One of the best moves; `None` once the game has ended.
    pub best: Option<M>,
    /// Every move that wins, in the order of [`Open::moves`].
    pub winning_moves: Vec<M>,
    /// Set where a theory finds more winning moves than are worth listing, as huge piles can have.
    /// `winning_moves` then holds some thousands of them.
    pub more_winning_moves: bool,
}

/// Exact answers about the positions reachable from the root that it was built for.
/// One solver serves many threads, and a call that was stopped may be made again.
pub trait Solver<G: Open>: Send + Sync {
    fn basis(&self) -> Basis;

    /// The count of positions by value, if the method visited them all.
    fn census(&self) -> Option<Census> {
        None
    }

    fn verdict(&self, position: &G::Position, watcher: &Watcher) -> Result<Verdict>;

    fn solve(&self, position: &G::Position, watcher: &Watcher) -> Result<Solution<G::Move>>;

    /// Appends equally good best moves, at least one unless the game has ended. A winner makes
    /// progress (by the widest margin, then soonest) and a loser stalls, as far as the method knows.
    fn best_moves(
        &self,
        position: &G::Position,
        into: &mut Vec<G::Move>,
        watcher: &Watcher,
    ) -> Result<()>;
}
