use std::fmt::Debug;
use std::hash::Hash;
use std::ops::Not;

use crate::Result;

/// The rules of a game, as far as playing it goes.
///
/// A position holds only what both players know, and advances by a move and its feedback. The
/// feedback comes from elsewhere (a drawn secret, a person, an adversary), so nothing that is given
/// a position can see a secret. Games that hide nothing have `()` for feedback.
pub trait Game: Send + Sync + 'static {
    /// All that decides the rest of the game, as far as both players know it.
    type Position: Clone + Eq + Hash + Debug + Send + Sync + 'static;
    /// What a player chooses.
    type Move: Clone + Eq + Debug + Send + Sync + 'static;
    /// What a move is answered with.
    type Feedback: Clone + Eq + Debug + Send + Sync + 'static;

    /// The position before the first move.
    fn start(&self) -> Self::Position;

    /// How the game ended, or `None` while the player to move has a move.
    fn ending(&self, position: &Self::Position) -> Result<Option<Ending>>;

    /// The position after a legal move. Legality is the caller's to check.
    fn play(
        &self,
        position: &Self::Position,
        chosen: &Self::Move,
        feedback: &Self::Feedback,
    ) -> Result<Self::Position>;

    /// Makes a legal move in place, and says who moves next. After an error the position is
    /// not to be used.
    ///
    /// By default turns alternate. A game with extra turns overrides this, and must arrive at the
    /// position that [`Game::play`] gives. An open one also says so in `Open::extra_turns`.
    fn advance(
        &self,
        position: &mut Self::Position,
        chosen: &Self::Move,
        feedback: &Self::Feedback,
    ) -> Result<Next> {
        *position = self.play(position, chosen, feedback)?;
        Ok(Next::Opponent)
    }

    /// A move as people write it. No two legal moves of a position share a text.
    fn move_text(&self, position: &Self::Position, chosen: &Self::Move) -> String;
}

/// Who moves after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Next {
    /// The other player.
    Opponent,
    /// The player who has just moved.
    Again,
}

impl Next {
    /// A margin of the player who moves next, as the maker of the move sees it, or the reverse.
    #[inline]
    pub(crate) fn margin(self, margin: i64) -> i64 {
        match self {
            Next::Opponent => margin.saturating_neg(),
            Next::Again => margin,
        }
    }
}

/// The worth of a position to the player to move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Value {
    /// The opponent wins.
    Loss,
    /// Neither wins, or play never ends.
    Draw,
    /// That player wins.
    Win,
}

impl Value {
    /// The value to a player who ends this far ahead.
    #[inline]
    pub fn of_margin(margin: i64) -> Value {
        [Value::Loss, Value::Draw, Value::Win][(margin.signum() + 1) as usize]
    }
}

/// The same outcome, seen by the opponent.
impl Not for Value {
    type Output = Value;

    fn not(self) -> Value {
        match self {
            Value::Loss => Value::Win,
            Value::Draw => Value::Draw,
            Value::Win => Value::Loss,
        }
    }
}

/// A finished game, seen by the player whose turn it would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    /// How it went for that player.
    pub value: Value,
    /// That player's total and the opponent's, in a game with scores. The higher total wins.
    pub score: Option<[i64; 2]>,
}

impl Ending {
    /// The end of a game with scores, from the totals of the player to move and the opponent.
    #[inline]
    pub fn scored(totals: [i64; 2]) -> Ending {
        let value = Value::of_margin(totals[0].saturating_sub(totals[1]));
        Ending { value, score: Some(totals) }
    }

    /// The totals of the first seat and the second, if the game ended with `to_move` to move.
    pub(crate) fn score_of_first(&self, to_move: Seat) -> Option<[i64; 2]> {
        self.score.map(|totals| [totals[to_move.index()], totals[(!to_move).index()]])
    }

    /// How far ahead that player is: the difference of the totals, or else 1, 0 or -1.
    #[inline]
    pub fn margin(&self) -> i64 {
        let lead = self.score.map_or(0, |[own, other]| own.saturating_sub(other));
        match self.value {
            Value::Loss => lead.clamp(-i64::MAX, -1),
            Value::Draw => 0,
            Value::Win => lead.max(1),
        }
    }
}

impl From<Value> for Ending {
    fn from(value: Value) -> Self {
        Ending { value, score: None }
    }
}

/// A place at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Seat {
    /// The player who makes the first move.
    First,
    /// The other player.
    Second,
}

impl Seat {
    /// Whose turn it is once this many moves have been made, if none gave an extra turn.
    pub fn after(moves: usize) -> Seat {
        if moves.is_multiple_of(2) { Seat::First } else { Seat::Second }
    }

    /// Whose turn it is after a move from this seat.
    pub fn then(self, next: Next) -> Seat {
        match next {
            Next::Opponent => !self,
            Next::Again => self,
        }
    }

    /// 0 for the first seat and 1 for the second.
    pub fn index(self) -> usize {
        self as usize
    }
}

/// The other seat.
impl Not for Seat {
    type Output = Seat;

    fn not(self) -> Seat {
        Seat::after(self.index() + 1)
    }
}
