//! Plays a custom game by walking its rules. This is their meaning, which the compiled form must match.

use std::cmp::Ordering;

use hunsu_engine::{Ending, Value};
use smallvec::SmallVec;

use super::Custom;
use super::keys::NoMove;
use crate::expression::{Failure, Walk};

/// A move of a custom game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    /// One of the rules' kinds of move, with the values chosen for its loops.
    Chosen { rule: usize, values: SmallVec<[i64; 3]> },
    /// The only move of a player who has no other, under `no_move: pass`.
    Pass,
}

/// The ending in which the player to move has the first of these totals.
pub fn scored(score: [i64; 2]) -> Ending {
    let value = match score[0].cmp(&score[1]) {
        Ordering::Less => Value::Loss,
        Ordering::Equal => Value::Draw,
        Ordering::Greater => Value::Win,
    };
    Ending { value, score: Some(score) }
}

impl NoMove {
    /// The value of a position in which nobody moves, if there is no score.
    pub(super) fn value(self) -> Value {
        match self {
            NoMove::Lose => Value::Loss,
            NoMove::Win => Value::Win,
            NoMove::Draw | NoMove::Pass => Value::Draw,
        }
    }
}

impl Custom {
    fn flipped(&self, cells: &[i64]) -> SmallVec<[i64; 64]> {
        let mut flipped = SmallVec::from_slice(cells);
        self.state.flip(&mut flipped);
        flipped
    }

    /// Visits the legal moves until `visit` says to stop. If there are none, says how the game ended.
    pub(super) fn each_move(
        &self,
        cells: &[i64],
        visit: &mut dyn FnMut(Move) -> bool,
    ) -> Result<Option<Ending>, Failure> {
        let flipped = self.flipped(cells);
        let finish = |value: Value| match &self.score {
            Some(score) => Ok(Some(scored([
                Walk::new(cells).value(score)?,
                Walk::new(&flipped[..]).value(score)?,
            ]))),
            None => Ok(Some(value.into())),
        };
        for (condition, value) in &self.endings {
            if Walk::new(&flipped[..]).holds(condition)? {
                return finish(*value);
            }
        }
        if self.offers(cells, visit)? {
            Ok(None)
        } else if self.no_move == NoMove::Pass && self.offers(&flipped, &mut |_| false)? {
            visit(Move::Pass);
            Ok(None)
        } else {
            finish(self.no_move.value())
        }
    }

    /// Visits the moves that the rules offer, and says whether there was one.
    fn offers(&self, cells: &[i64], visit: &mut dyn FnMut(Move) -> bool) -> Result<bool, Failure> {
        let (mut walk, mut found) = (Walk::new(cells), false);
        for (index, rule) in self.rules.iter().enumerate() {
            let more = walk.turns(&rule.clauses, &mut |walk| {
                found = true;
                let values = rule.choices.iter().map(|&local| walk.locals[local]).collect();
                Ok(visit(Move::Chosen { rule: index, values }))
            })?;
            if !more {
                break;
            }
        }
        Ok(found)
    }

    /// A walk over `cells` in which the loops of a rule have these values.
    pub(super) fn choosing<Slots: AsRef<[i64]>>(
        &self,
        cells: Slots,
        rule: usize,
        values: &[i64],
    ) -> Walk<Slots> {
        let mut walk = Walk::new(cells);
        for (&local, &value) in self.rules[rule].choices.iter().zip(values) {
            walk.locals[local] = value;
        }
        walk
    }

    /// Makes a move, and hands the position to the other player.
    pub(super) fn advance(&self, cells: &mut [i64], chosen: &Move) -> Result<(), Failure> {
        if let Move::Chosen { rule, values } = chosen {
            self.choosing(&mut *cells, *rule, values).apply(&self.rules[*rule].effects)?;
        }
        self.state.flip(cells);
        Ok(())
    }
}
