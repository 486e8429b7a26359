//! Plays a custom game by walking its rules. This is their meaning, which the compiled form must match.

use hunsu_engine::{Ending, Next, Value};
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

/// Is shown a legal move or a rejected choice, and says whether to go on.
type Visit<'a> = &'a mut dyn FnMut(Option<Move>) -> bool;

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

    /// The value for the other player, if an end condition holds for the one who sees `cells`.
    fn decided(&self, cells: &[i64]) -> Result<Option<Value>, Failure> {
        for (condition, value) in &self.endings {
            if Walk::new(cells).holds(condition)? {
                return Ok(Some(*value));
            }
        }
        Ok(None)
    }

    /// Visits the legal moves until `visit` says to stop. If there are none, says how the game
    /// ended. A choice that the rules reject is visited as `None`, so that the work can be counted.
    pub(super) fn each_move(&self, cells: &[i64], visit: Visit) -> Result<Option<Ending>, Failure> {
        let flipped = self.flipped(cells);
        let finish = |value: Value| match &self.score {
            Some(score) => Ok(Some(Ending::scored([
                Walk::new(cells).value(score)?,
                Walk::new(&flipped[..]).value(score)?,
            ]))),
            None => Ok(Some(value.into())),
        };
        if self.state.again.is_none_or(|slot| cells[slot] == 0)
            && let Some(value) = self.decided(&flipped)?
        {
            return finish(value);
        }
        if self.offers(cells, visit)? {
            return Ok(None);
        }
        if self.no_move == NoMove::Pass {
            let mut stopped = false;
            let replies = self.offers(&flipped, &mut |reply| {
                stopped = reply.is_none() && !visit(None);
                reply.is_none() && !stopped
            })?;
            if replies {
                if !stopped {
                    visit(Some(Move::Pass));
                }
                return Ok(None);
            }
        }
        finish(self.no_move.value())
    }

    /// Visits the moves that the rules offer. Says whether there was one, or may yet have been.
    fn offers(&self, cells: &[i64], visit: Visit) -> Result<bool, Failure> {
        let (mut walk, mut found) = (Walk::new(cells), false);
        for (index, rule) in self.rules.iter().enumerate() {
            let more = walk.trials(&rule.clauses, &mut |walk, passed| {
                let legal = match &rule.ensure {
                    Some(condition) if passed => walk.would_hold(&rule.effects, condition)?,
                    _ => passed,
                };
                if !legal {
                    return Ok(visit(None));
                }
                found = true;
                let values = rule.choices.iter().map(|&local| walk.locals[local]).collect();
                Ok(visit(Some(Move::Chosen { rule: index, values })))
            })?;
            if !more {
                return Ok(true);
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

    /// Makes a move, and hands the position to whoever moves next.
    pub(super) fn make(&self, cells: &mut [i64], chosen: &Move) -> Result<Next, Failure> {
        let mut again = false;
        if let Move::Chosen { rule, values } = chosen {
            let mut walk = self.choosing(&mut *cells, *rule, values);
            walk.apply(&self.rules[*rule].effects)?;
            again = walk.again;
        }
        self.state.sort(cells);
        if let Some(slot) = self.state.again {
            // A position's end conditions speak of the player who is not to move. So a move that
            // meets one gives no extra turn, and after one that does give it they must not count.
            again = again && self.decided(cells)?.is_none();
            cells[slot] = (again && self.decided(&self.flipped(cells))?.is_some()).into();
        }
        if again {
            return Ok(Next::Again);
        }
        self.state.flip(cells);
        Ok(Next::Opponent)
    }
}
