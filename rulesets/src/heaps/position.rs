use hunsu_engine::Seat;
use smallvec::SmallVec;

use super::Pile;

/// The piles, and whatever else the rules make matter.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// In the order of their letters. An emptied pile stays, and a part that splits off goes last.
    pub piles: SmallVec<[u64; 8]>,
    /// What the last move took. It stays 0 unless `when` reads it.
    pub previous: u64,
    /// It stays `First` unless the players' moves differ.
    pub turn: Seat,
}

/// Copies the piles at once, where the derived form would go one by one.
impl Clone for Position {
    #[inline]
    fn clone(&self) -> Self {
        Position { piles: SmallVec::from_slice(&self.piles), ..*self }
    }
}

impl Position {
    /// These piles, before any move.
    #[inline]
    pub fn new(piles: &[u64]) -> Position {
        Position { piles: SmallVec::from_slice(piles), previous: 0, turn: Seat::First }
    }

    /// The piles that are not empty, with their sizes.
    #[inline]
    pub fn filled(&self) -> impl Iterator<Item = (Pile, u64)> + Clone {
        (0..).map(Pile).zip(self.piles.iter().copied()).filter(|&(_, size)| size > 0)
    }

    /// The counters in all piles, or `u64::MAX` if they are more.
    pub fn total(&self) -> u64 {
        self.piles.iter().fold(0, |total, size| size.saturating_add(total))
    }

    /// The size of the largest pile.
    pub fn largest(&self) -> u64 {
        self.piles.iter().copied().max().unwrap_or(0)
    }

    /// The counters in one pile.
    #[inline]
    pub fn size(&self, pile: Pile) -> u64 {
        self.piles[pile.0]
    }
}

impl Pile {
    /// The pile with these lower-case letters.
    pub(super) fn named(letters: &str) -> Option<Pile> {
        let next = |number: usize, letter: u8| {
            letter.is_ascii_lowercase().then(|| number * 26 + usize::from(letter - b'a') + 1)
        };
        let short = (1..=4).contains(&letters.len());
        letters.bytes().take(4).try_fold(0, next).filter(|_| short).map(|number| Pile(number - 1))
    }
}

/// What a move does to one pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    /// Which pile it is.
    pub pile: Pile,
    /// How many counters leave the game.
    pub take: u64,
    /// How many of the rest become a new pile: at most half of them, and 0 for no split.
    pub part: u64,
}

/// One cut or more, in the order of their piles. Moves are listed in this type's order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move(pub SmallVec<[Cut; 1]>);

impl From<Cut> for Move {
    #[inline]
    fn from(cut: Cut) -> Move {
        Move(SmallVec::from_buf([cut]))
    }
}

impl Move {
    /// How many counters it takes in all.
    #[inline]
    pub fn taken(&self) -> u64 {
        self.0.iter().fold(0, |taken, cut| cut.take.saturating_add(taken))
    }
}
