use std::ops::RangeInclusive;

/// A set of whole numbers, kept as runs so that `1..=1_000_000_000` costs no more than `1..=3`.
/// A run that ends at `u64::MAX` has no end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Amounts {
    /// Ascending, with a gap between neighbours.
    runs: Vec<(u64, u64)>,
}

impl FromIterator<RangeInclusive<u64>> for Amounts {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<u64>>>(ranges: I) -> Self {
        let filled = ranges.into_iter().filter(|range| !range.is_empty());
        let mut runs: Vec<_> = filled.map(RangeInclusive::into_inner).collect();
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let joins = next.0 <= kept.1.saturating_add(1);
            if joins {
                kept.1 = kept.1.max(next.1);
            }
            joins
        });
        Amounts { runs }
    }
}

impl From<RangeInclusive<u64>> for Amounts {
    fn from(range: RangeInclusive<u64>) -> Self {
        Amounts::from_iter([range])
    }
}

impl Amounts {
    /// Every amount from 1 up.
    pub fn any() -> Amounts {
        (1..=u64::MAX).into()
    }

    /// The first and last amount of each run, ascending.
    pub fn runs(&self) -> &[(u64, u64)] {
        &self.runs
    }

    /// The runs, cut off after `most`.
    #[inline]
    pub fn runs_to(&self, most: u64) -> impl DoubleEndedIterator<Item = (u64, u64)> + Clone {
        let reached = self.runs.partition_point(|run| run.0 <= most);
        self.runs[..reached].iter().map(move |&(low, high)| (low, high.min(most)))
    }

    /// Each amount up to `most`, ascending.
    #[inline]
    pub fn up_to(&self, most: u64) -> impl DoubleEndedIterator<Item = u64> + Clone {
        self.runs_to(most).flat_map(|(low, high)| low..=high)
    }

    /// How many amounts are at most `most`, which must be below `u64::MAX`.
    #[inline]
    pub fn count_to(&self, most: u64) -> u64 {
        self.runs_to(most).map(|(low, high)| high - low + 1).sum()
    }

    /// The amount that has `index` smaller ones.
    #[inline]
    pub fn nth(&self, mut index: u64) -> Option<u64> {
        for &(low, high) in &self.runs {
            if index <= high - low {
                return Some(low + index);
            }
            index -= high - low + 1;
        }
        None
    }

    #[inline]
    /// Whether this amount is one of them.
    pub fn contains(&self, amount: u64) -> bool {
        let run = self.runs.partition_point(|run| run.1 < amount);
        self.runs.get(run).is_some_and(|run| run.0 <= amount)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The greatest amount: 0 if there is none, and `None` if they have no end.
    pub fn greatest(&self) -> Option<u64> {
        Some(self.runs.last().map_or(0, |run| run.1)).filter(|&most| most != u64::MAX)
    }

    /// The amounts that are in either set.
    pub fn union(&self, other: &Amounts) -> Amounts {
        self.runs.iter().chain(&other.runs).map(|&(low, high)| low..=high).collect()
    }
}
