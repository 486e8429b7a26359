//! Which amounts `when` allows in one pile, without trying each of a long stretch that it treats alike.

use hunsu_engine::open::MOVE_LIMIT;
use hunsu_engine::{Error, Meter, Result, Unit};

use super::{Heaps, Pile, Position};

/// After this many equal answers in a row, the end of the stretch is sought. Fewer would skip
/// sooner, and waste more on a condition whose stretches are short or cannot be seen.
const STREAK: u64 = 16;
/// An evaluation counts as this many moves. Most cost far less, but one with a loop costs far more,
/// and a higher count only reads the clock more often.
const EVALUATION_MOVES: usize = 512;

/// Answers for ascending amounts.
pub struct Sieve<'a> {
    game: &'a Heaps,
    position: &'a Position,
    pile: Pile,
    /// The last answer, which holds for every amount from there to below `unknown`.
    allows: bool,
    unknown: u64,
    streak: u64,
    tried: u64,
}

impl<'a> Sieve<'a> {
    #[inline]
    pub fn new(game: &'a Heaps, position: &'a Position, pile: Pile) -> Self {
        let unknown = if game.condition.is_some() { 0 } else { u64::MAX };
        Sieve { game, position, pile, allows: true, unknown, streak: 0, tried: 0 }
    }

    /// Whether `when` lets `take` go, and the next amount for which the answer may differ.
    #[inline]
    pub fn judge(&mut self, take: u64, meter: &mut Meter) -> Result<(bool, u64)> {
        if take >= self.unknown {
            self.evaluate(take, meter)?;
        }
        Ok((self.allows, self.unknown))
    }

    fn evaluate(&mut self, take: u64, meter: &mut Meter) -> Result<()> {
        let Sieve { game, position, pile, .. } = *self;
        if self.tried == MOVE_LIMIT {
            return Err(Error::TooLarge { unit: Unit::Amounts, size: None, limit: MOVE_LIMIT });
        }
        self.tried += 1;
        meter.spend(EVALUATION_MOVES)?;
        let allows = game.allows(position, pile, take)?;
        self.streak = if allows == self.allows { self.streak + 1 } else { 1 };
        (self.allows, self.unknown) = (allows, take + 1);
        if self.streak == STREAK
            && let Some(condition) = &game.condition
        {
            let inputs = condition.inputs(position, pile, take).map(|input| input..=input);
            self.unknown =
                condition.last_amount_with(allows, inputs, position.size(pile), STREAK) + 1;
            self.streak = 0;
        }
        Ok(())
    }
}
