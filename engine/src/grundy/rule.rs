use std::ops::Range;

use super::Amounts;

/// How the two piles that a split leaves must compare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Parts {
    #[default]
    /// Any two sizes.
    Any,
    /// Two different sizes.
    Unequal,
    /// Two halves.
    Equal,
}

impl Parts {
    /// The sizes that the smaller pile may have when `rest` counters are left as two.
    #[inline]
    pub fn smaller(self, rest: u64) -> Range<u64> {
        match self {
            Parts::Any => 1..rest / 2 + 1,
            Parts::Unequal => 1..rest.div_ceil(2),
            Parts::Equal => rest.div_ceil(2).max(1)..rest / 2 + 1,
        }
    }
}

/// The moves in one pile, pictured as a row. These are the three bits of an octal code's digits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct TakeBreak {
    /// The amounts that may be taken when they are the whole pile. Never 0.
    pub whole: Amounts,
    /// Those that may be taken from the end of a longer pile, leaving one. Never 0.
    pub end: Amounts,
    /// Those that may be taken from the middle, leaving two piles. 0 is a plain split.
    pub middle: Amounts,
    /// Which two piles a break may leave.
    pub parts: Parts,
}

impl TakeBreak {
    /// Take any of `amounts`, and never split.
    pub fn subtraction(amounts: Amounts) -> TakeBreak {
        TakeBreak { whole: amounts.clone(), end: amounts, ..TakeBreak::default() }
    }

    /// The amounts of a rule that is a [`TakeBreak::subtraction`].
    pub fn as_subtraction(&self) -> Option<&Amounts> {
        (self.middle.is_empty() && self.whole == self.end).then_some(&self.end)
    }

    /// Every amount that some move takes.
    pub fn amounts(&self) -> Amounts {
        self.whole.union(&self.end).union(&self.middle)
    }

    /// Whether `take` may go from a pile of `size` without splitting it.
    #[inline]
    pub fn shrinks(&self, size: u64, take: u64) -> bool {
        if take < size {
            self.end.contains(take)
        } else {
            take == size && self.whole.contains(take)
        }
    }

    /// The sizes of the smaller pile when taking `take` splits a pile of `size`.
    #[inline]
    pub fn splits(&self, size: u64, take: u64) -> Range<u64> {
        if take < size && self.middle.contains(take) {
            self.parts.smaller(size - take)
        } else {
            1..1
        }
    }

    /// Each way to take `take`: 0 for no split, then the size of the smaller pile.
    #[inline]
    pub fn ways(&self, size: u64, take: u64) -> impl Iterator<Item = u64> + use<> {
        self.shrinks(size, take).then_some(0).into_iter().chain(self.splits(size, take))
    }
}
