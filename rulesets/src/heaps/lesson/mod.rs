//! Works out the facts that explain a position, where a theory decides it.

mod columns;
mod row;

use hunsu_engine::{Result, Value, Watcher};

use super::solve::{Moore, OnePile, Sums, Theory, TheoryKind};
use super::{Heaps, Move, Position};
pub use crate::lesson::*;

/// The most moves that a lesson names.
const MOVES_SHOWN: usize = 8;
/// The most winning moves among which one that pairs off the piles is sought.
const MOVES_TRIED: usize = 1000;
/// The most sizes that a lesson lists.
const SIZES_SHOWN: usize = 41;

impl Heaps {
    pub(super) fn explain(&self, position: &Position, watcher: &Watcher) -> Result<Option<Lesson>> {
        if !self.can_move(position)? {
            return Ok(None);
        }
        let largest = position.largest();
        let teach =
            |theory: &dyn Theory| Teacher { game: self, theory, position, watcher }.lesson();
        Ok(Some(match self.theory_kind(position) {
            Some(TheoryKind::Sums) => teach(&Sums::new(self, largest, watcher)?)?,
            Some(TheoryKind::OnePile) => teach(&OnePile::new(self, largest, watcher)?)?,
            Some(TheoryKind::Moore) => teach(&Moore)?,
            None => return Ok(None),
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
