//! Positions as keys.
//!
//! Piles that never split are the digits of a number, each in the base that its size at the root
//! allows. Piles that split are a row of one bit a counter, set where a pile ends; their order is
//! forgotten. Whose turn it is and the previous move take the lowest places in both.

use hunsu_engine::Seat;
use hunsu_engine::open::Key;
use smallvec::SmallVec;

use crate::heaps::{Heaps, Position};

/// Piles below this size are tested for having no move. More would merge a few more positions.
const DEAD_SIZES_TRIED: u64 = 64;

#[derive(Clone)]
pub struct Packing {
    /// Whether positions that differ only in the order of their piles, or in piles too small to move
    /// in, share a key. No rule can tell them apart.
    pub merged: bool,
    /// Smaller piles count as empty.
    least_pile: u64,
    seats: u64,
    /// How many values the turn and the previous move have together.
    states: u128,
    layout: Layout,
}

#[derive(Clone)]
enum Layout {
    /// One for the turn and the previous move, then one for each pile.
    Digits(Vec<Digit>),
    Row {
        counters: u64,
    },
}

#[derive(Clone, Copy)]
struct Digit {
    word: usize,
    stride: u64,
    base: u64,
}

impl Packing {
    pub fn new(game: &Heaps, root: &Position, merged: bool) -> Packing {
        let counters = root.total();
        let greatest = |seat: usize| game.seats[seat].rule.amounts().greatest().unwrap_or(u64::MAX);
        let greatest_move =
            greatest(0).max(greatest(1)).min(root.largest()).saturating_mul(game.across as u64);
        let previous =
            if game.reads().previous { greatest_move.min(counters).max(root.previous) } else { 0 };
        let seats = 1 + u64::from(game.partisan);
        let states = (u128::from(previous) + 1) * u128::from(seats);
        let is_dead = |&size: &u64| {
            game.seats.iter().all(|seat| {
                seat.amounts(size).all(|take| seat.rule.ways(size, take).next().is_none())
            })
        };
        let dead = if merged && !game.reads().total {
            (1..DEAD_SIZES_TRIED).take_while(is_dead).count()
        } else {
            0
        };
        let mut sizes = root.piles.clone();
        if merged {
            sizes.sort_unstable();
        }
        let layout = if game.splits {
            Layout::Row { counters }
        } else {
            Layout::Digits(digits(
                [states as u64].into_iter().chain(sizes.iter().map(|size| size + 1)),
            ))
        };
        Packing { merged, least_pile: dead as u64 + 1, seats, states, layout }
    }

    /// How many words a key needs, if that can be counted.
    pub fn words(&self) -> Option<u64> {
        u32::try_from(self.states).ok()?;
        match &self.layout {
            Layout::Digits(digits) => digits.last().map(|digit| digit.word as u64 + 1),
            Layout::Row { counters } => {
                Some(counters.checked_add(self.state_bits())?.div_ceil(64).max(1))
            }
        }
    }

    /// Every move lowers a pile's digit, and those outweigh the state's.
    pub fn is_dense(&self) -> bool {
        !self.merged && matches!(self.layout, Layout::Digits(_)) && self.words() == Some(1)
    }

    fn state_bits(&self) -> u64 {
        self.states.next_power_of_two().ilog2().into()
    }

    #[inline]
    fn tidy(&self, piles: &mut SmallVec<[u64; 8]>) {
        if self.least_pile > 1 {
            for size in piles.iter_mut().filter(|size| **size < self.least_pile) {
                *size = 0;
            }
        }
        let splits = matches!(self.layout, Layout::Row { .. });
        if splits {
            piles.retain(|size| *size > 0);
        }
        if splits || self.merged {
            piles.sort_unstable();
        }
    }
}

fn digits(bases: impl Iterator<Item = u64>) -> Vec<Digit> {
    let (mut word, mut filled) = (0, 1u64);
    let place = |base: u64| {
        if filled.checked_mul(base).is_none() {
            (word, filled) = (word + 1, 1);
        }
        let stride = filled;
        filled *= base;
        Digit { word, stride, base }
    };
    bases.map(place).collect()
}

fn position(piles: SmallVec<[u64; 8]>, previous: u64, turn: u64) -> Position {
    Position { piles, previous, turn: Seat::after(turn as usize) }
}

pub trait Packed: Key + Ord {
    fn pack(packing: &Packing, position: Position) -> Self;

    fn unpack(&self, packing: &Packing) -> Position;
}

impl<const WORDS: usize> Packed for [u64; WORDS] {
    #[inline]
    fn pack(packing: &Packing, mut position: Position) -> Self {
        packing.tidy(&mut position.piles);
        let mut words = [0; WORDS];
        words[0] = position.previous * packing.seats + position.turn.index() as u64;
        match &packing.layout {
            Layout::Digits(digits) => {
                for (digit, size) in digits[1..].iter().zip(&position.piles) {
                    words[digit.word] += size * digit.stride;
                }
            }
            Layout::Row { .. } => {
                let mut filled = packing.state_bits();
                for size in &position.piles {
                    filled += size;
                    words[(filled - 1) as usize / 64] |= 1 << ((filled - 1) % 64);
                }
            }
        }
        words
    }

    #[inline]
    fn unpack(&self, packing: &Packing) -> Position {
        let (state, piles) = match &packing.layout {
            Layout::Digits(digits) => {
                let read = |digit: &Digit| self[digit.word] / digit.stride % digit.base;
                (read(&digits[0]), digits[1..].iter().map(read).collect())
            }
            Layout::Row { .. } => {
                let mut filled = packing.state_bits();
                let (mut words, mut piles) = (*self, SmallVec::new());
                let state = words[0] % (1 << filled);
                words[0] -= state;
                for (mut word, base) in words.into_iter().zip((0..).step_by(64)) {
                    while word != 0 {
                        let end = base + u64::from(word.trailing_zeros()) + 1;
                        piles.push(end - filled);
                        (filled, word) = (end, word & (word - 1));
                    }
                }
                (state, piles)
            }
        };
        position(piles, state / packing.seats, state % packing.seats)
    }
}

/// Anything larger is simply listed.
impl Packed for Box<[u64]> {
    fn pack(packing: &Packing, mut position: Position) -> Self {
        packing.tidy(&mut position.piles);
        [position.previous, position.turn.index() as u64]
            .into_iter()
            .chain(position.piles)
            .collect()
    }

    fn unpack(&self, _: &Packing) -> Position {
        position(SmallVec::from_slice(&self[2..]), self[0], self[1])
    }
}
