//! Packs a position's cells into words.

use std::ops::Range;

use smallvec::SmallVec;

use crate::custom::state::State;

/// Where one cell is kept: its distance from `least`, in some bits of one word.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    /// The field's bits, before they are shifted.
    pub mask: u64,
    pub least: i64,
}

impl Field {
    /// The field's bits in their word.
    pub fn bits(self) -> u64 {
        self.mask << self.shift
    }

    /// A value as it stands in the word.
    pub fn place(self, value: i64) -> u64 {
        (value.wrapping_sub(self.least) as u64) << self.shift
    }

    pub fn read(self, words: &[u64]) -> i64 {
        (words[self.word] >> self.shift & self.mask) as i64 + self.least
    }
}

pub struct Layout {
    pub fields: Vec<Field>,
    /// One, two, or four or more.
    pub words: usize,
    /// The slots of each row that is kept in order.
    pub sorted: Vec<Range<usize>>,
}

impl Layout {
    pub fn new(state: &State) -> Layout {
        let (mut word, mut used) = (0, 0);
        let field = |[least, most]: [i64; 2]| {
            let width = u64::BITS - (most - least).leading_zeros();
            if used + width > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += width;
            Field { word, shift: (used - width) % u64::BITS, mask: (1 << width) - 1, least }
        };
        let fields = state.bounds().into_iter().map(field).collect();
        Layout { fields, words: if word == 2 { 4 } else { word + 1 }, sorted: state.sorted.clone() }
    }

    /// Puts the rows that are kept in order back in it.
    pub fn sort(&self, words: &mut [u64]) {
        for slots in &self.sorted {
            let fields = &self.fields[slots.clone()];
            let mut values: SmallVec<[i64; 16]> =
                fields.iter().map(|field| field.read(words)).collect();
            values.sort_unstable();
            for (field, value) in fields.iter().zip(values) {
                words[field.word] = words[field.word] & !field.bits() | field.place(value);
            }
        }
    }

    /// Adds the cells to words that are zero.
    pub fn pack(&self, cells: &[i64], words: &mut [u64]) {
        self.fields
            .iter()
            .zip(cells)
            .for_each(|(field, &value)| words[field.word] |= field.place(value));
    }

    pub fn unpack(&self, words: &[u64]) -> Vec<i64> {
        self.fields.iter().map(|field| field.read(words)).collect()
    }
}
