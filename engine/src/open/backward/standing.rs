use crate::open::Verdict;
use crate::{Ending, Value};

/// A verdict in a form that makes induction one comparison a move: the greater a position's
/// standing, the better it is to move *to* it.
pub(super) trait Standing: Copy + Ord + Send + Sync + 'static {
    /// Below every real standing.
    const UNSET: Self;
    /// Endless play.
    const ENDLESS: Self;
    /// The greatest remoteness that fits.
    const LONGEST: u64;

    /// The standing of a position whose best child stands at `self`.
    fn parent(self) -> Self;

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
macro_rules! standing {
    ($($integer:ty),*) => {$(
        impl Standing for $integer {
            const UNSET: Self = Self::MIN;
            const ENDLESS: Self = 0;
            const LONGEST: u64 = Self::MAX as u64 - 2;

            #[inline]
            fn parent(self) -> Self {
                self.signum().wrapping_sub(self)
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
standing!(i8, i16, i32);

/// A standing in a game with scores. Its fields are for the player who moved here.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Scored {
    lead: i64,
    pace: i32,
    totals: Option<[i64; 2]>,
}

impl Standing for Scored {
    const UNSET: Self = Scored { lead: i64::MIN, pace: 0, totals: None };
    const ENDLESS: Self = Scored { lead: 0, pace: 0, totals: None };
    const LONGEST: u64 = i32::LONGEST;

    #[inline]
    fn parent(self) -> Self {
        let totals = self.totals.map(|[own, other]| [other, own]);
        Scored { lead: self.lead.wrapping_neg(), pace: self.pace.parent(), totals }
    }

    fn beyond(ending: &Ending) -> Self {
        Scored { lead: ending.margin(), pace: i32::beyond(ending), totals: ending.score }
    }

    fn margin(self) -> i64 {
        -self.lead
    }

    fn verdict(self) -> Verdict {
        Verdict { score: self.parent().totals, ..self.pace.verdict() }
    }
}
