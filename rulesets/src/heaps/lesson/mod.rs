//! The facts that explain a position, where a theory decides it.
//!
//! A lesson holds everything that its sentences claim, so that tests can hold each claim against
//! search. The *winner* is the player to move if they have a winning move, and else the opponent.

mod columns;
mod row;

use hunsu_engine::{Result, Value, Watcher};
use serde::Serialize;

pub use self::columns::{
    Binary, Columns, Effect, Mirror, Plan, Raise, Repair, Spoiler, Valuation, ValuedPile,
};
pub use self::row::{Answer, LostSizes, Notation, Partners, Pattern, Row, Slip};
use super::solve::{Approach, Moore, OnePile, Sums, Theory};
use super::{Heaps, Move, Noun, Position};

/// The most moves that a lesson names.
const MOVES_SHOWN: usize = 8;
/// The most winning moves among which one that pairs off the piles is sought.
const MOVES_TRIED: usize = 1000;
/// The most sizes that a lesson lists.
const SIZES_SHOWN: usize = 41;

/// Why a position is won or lost for the player to move, and what to do about it.
#[derive(Clone, Debug, Serialize)]
pub struct Lesson {
    /// What the rule file calls the counters.
    #[serde(skip)]
    pub noun: Option<Noun>,
    /// Whether a player with no move wins.
    pub misere: bool,
    /// The first few winning moves; none if the player to move is lost.
    pub winning_moves: Vec<String>,
    /// Whether there are others.
    pub more_winning_moves: bool,
    /// The argument.
    pub reason: Reason,
}

/// The kinds of argument.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Reason {
    /// For a pile that stands alone.
    Row(Row),
    /// For several piles, or one that may split.
    Columns(Columns),
}

impl Lesson {
    /// Whether the player to move wins.
    pub fn is_won(&self) -> bool {
        !self.winning_moves.is_empty()
    }
}

impl Heaps {
    pub(super) fn explain(&self, position: &Position, watcher: &Watcher) -> Result<Option<Lesson>> {
        if !self.can_move(position)? {
            return Ok(None);
        }
        let largest = position.largest();
        let teach =
            |theory: &dyn Theory| Teacher { game: self, theory, position, watcher }.lesson();
        Ok(Some(match self.approach(position) {
            Approach::Sums => teach(&Sums::new(self, largest, watcher)?)?,
            Approach::OnePile => teach(&OnePile::new(self, largest, watcher)?)?,
            Approach::Moore => teach(&Moore)?,
            Approach::Search => return Ok(None),
        }))
    }
}

/// Makes the lesson for one position out of the theory that decides it.
struct Teacher<'a> {
    game: &'a Heaps,
    theory: &'a dyn Theory,
    position: &'a Position,
    watcher: &'a Watcher,
}

impl Teacher<'_> {
    fn lesson(&self) -> Result<Lesson> {
        let Teacher { game, position, .. } = *self;
        let winning = self.winning_moves(position, MOVES_TRIED)?;
        let shown = winning.iter().take(MOVES_SHOWN);
        Ok(Lesson {
            noun: game.noun.clone(),
            misere: game.misere,
            winning_moves: shown.map(|chosen| game.write_move(position, chosen)).collect(),
            more_winning_moves: winning.len() > MOVES_SHOWN,
            reason: if game.is_alone(position) {
                Reason::Row(self.row(winning.first())?)
            } else {
                Reason::Columns(self.columns(&winning)?)
            },
        })
    }

    fn winning_moves(&self, position: &Position, limit: usize) -> Result<Vec<Move>> {
        self.watcher.check()?;
        let mut moves = Vec::new();
        self.theory.winning_moves(self.game, position, &mut moves, limit, self.watcher)?;
        Ok(moves)
    }

    fn is_lost(&self, position: &Position) -> Result<bool> {
        self.watcher.check()?;
        Ok(self.theory.verdict(self.game, position)?.value == Value::Loss)
    }
}
