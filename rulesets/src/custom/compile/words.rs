use hunsu_engine::open::Key;

/// A key that is a row of words.
pub trait Words: Key + Ord {
    /// `count` words of zero. A key of fixed size is asked only for its own.
    fn zero(count: usize) -> Self;

    fn words(&self) -> &[u64];

    fn words_mut(&mut self) -> &mut [u64];
}

impl Words for u64 {
    fn zero(_: usize) -> Self {
        0
    }

    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    fn words_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }
}

impl<const COUNT: usize> Words for [u64; COUNT] {
    fn zero(_: usize) -> Self {
        [0; COUNT]
    }

    fn words(&self) -> &[u64] {
        self
    }

    fn words_mut(&mut self) -> &mut [u64] {
        self
    }
}

impl Words for Box<[u64]> {
    fn zero(count: usize) -> Self {
        vec![0; count].into()
    }

    fn words(&self) -> &[u64] {
        self
    }

    fn words_mut(&mut self) -> &mut [u64] {
        self
    }
}
