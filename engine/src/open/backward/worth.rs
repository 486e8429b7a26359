use crate::open::graph::Verdict;
use crate::{Ending, Next, Value};

/// What a position is worth to the player who is *not* to move in it. It is a verdict in a form
/// that makes induction one comparison a move: the greater, the better it is to move there.
pub(super) trait Worth: Copy + Ord + Send + Sync + 'static {
    /// Below every real worth.
    const UNSET: Self;
    /// Endless play.
    const ENDLESS: Self;
    /// The greatest remoteness that fits.
    const LONGEST: u64;

    /// The worth of a position whose best move is worth `self`.
    fn parent(self) -> Self;

    /// The worth to the player to move, which is what counts after an extra turn.
    fn swapped(self) -> Self;

    /// The worth of a move to this position, for its maker.
    #[inline]
    fn of_move(self, next: Next) -> Self {
        match next {
            Next::Opponent => self,
            Next::Again => self.swapped(),
        }
    }

    /// An imagined only child of a finished game, so that endings need no case of their own.
    fn beyond(ending: &Ending) -> Self;

    /// The [`Ending::margin`] that the player to move ends with.
    fn margin(self) -> i64;

    fn verdict(self) -> Verdict;

    #[inline]
    fn value(self) -> Value {
        Value::of_margin(self.margin())
    }
}

/// A lost position is positive, a won one negative, and each move from the end is a step toward 0.
macro_rules! worth {
    ($($integer:ty),*) => {$(
        impl Worth for $integer {
            const UNSET: Self = Self::MIN;
            const ENDLESS: Self = 0;
            const LONGEST: u64 = Self::MAX as u64 - 2;

            #[inline]
            fn parent(self) -> Self {
                self.signum().wrapping_sub(self)
            }

            #[inline]
            fn swapped(self) -> Self {
                self.wrapping_neg()
            }

            #[inline]
            fn beyond(ending: &Ending) -> Self {
                (ending.value as Self - Value::Draw as Self) * Self::MAX
            }

            #[inline]
            fn margin(self) -> i64 {
                -i64::from(self.signum())
            }

            #[inline]
            fn verdict(self) -> Verdict {
                let remoteness = (self != 0).then(|| (Self::MAX - 1 - self.abs()) as u64);
                Verdict { remoteness, ..self.value().into() }
            }
        }
    )*};
}
worth!(i8, i16, i32);

/// A worth in a game with scores. Its fields are for the player who is not to move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Scored {
    lead: i64,
    length: i32,
    totals: Option<[i64; 2]>,
}

impl Worth for Scored {
    const UNSET: Self = Scored { lead: i64::MIN, length: 0, totals: None };
    const ENDLESS: Self = Scored { lead: 0, length: 0, totals: None };
    const LONGEST: u64 = i32::LONGEST;

    #[inline]
    fn parent(self) -> Self {
        Scored { length: self.length.parent(), ..self.swapped() }
    }

    #[inline]
    fn swapped(self) -> Self {
        let totals = self.totals.map(|[own, other]| [other, own]);
        Scored { lead: self.lead.wrapping_neg(), length: self.length.swapped(), totals }
    }

    fn beyond(ending: &Ending) -> Self {
        Scored { lead: ending.margin(), length: i32::beyond(ending), totals: ending.score }
    }

    fn margin(self) -> i64 {
        -self.lead
    }

    fn verdict(self) -> Verdict {
        Verdict { score: self.parent().totals, ..self.length.verdict() }
    }
}
