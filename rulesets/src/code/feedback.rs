//! The feedback rules, each written in the plainest way.

use hunsu_engine::deduction::{Reply, Symbol};

pub use crate::outline::code::Feedback;

/// What one peg of a guess earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The secret has no peg left for it.
    Miss,
    /// It matches a peg in another place.
    Misplaced,
    /// It matches the peg in its own place.
    Exact,
}

/// The longest code; its marks still fit a reply as a number in base 3.
pub const LENGTH_LIMIT: usize = 32;

/// The secret comes before the guess.
pub const LOWER: Reply = Reply(0);
/// The secret comes after the guess.
pub const HIGHER: Reply = Reply(1);

/// Two counts as a reply.
pub fn counts_reply(exact: usize, misplaced: usize) -> Reply {
    Reply((exact as u64) << 8 | misplaced as u64)
}

/// The exact and misplaced counts that a reply stands for.
pub fn reply_counts(reply: Reply) -> (usize, usize) {
    ((reply.0 >> 8) as usize, (reply.0 & 0xff) as usize)
}

/// A mark for each place, as a reply.
pub fn marks_reply(marks: &[Mark]) -> Reply {
    Reply(marks.iter().fold(0, |number, &mark| number * 3 + mark as u64))
}

/// The marks that a reply stands for.
pub fn reply_marks(reply: Reply, length: usize) -> Vec<Mark> {
    let mark = |power| {
        [Mark::Miss, Mark::Misplaced, Mark::Exact][(reply.0 / 3u64.pow(power) % 3) as usize]
    };
    (0..length as u32).rev().map(mark).collect()
}

impl Feedback {
    /// Each guessed peg's mark. Exact pegs are matched first, then the others from the left.
    pub fn marks(
        self,
        secret: &[Symbol],
        guess: &[Symbol],
    ) -> smallvec::SmallVec<[Mark; LENGTH_LIMIT]> {
        let places = 0..secret.len();
        let mut matched =
            places.clone().fold(0u32, |bits, at| bits | u32::from(secret[at] == guess[at]) << at);
        let mark = |at: usize| {
            if secret[at] == guess[at] {
                return Mark::Exact;
            }
            let free = |other: usize| self == Feedback::PerSlot || matched >> other & 1 == 0;
            match (0..secret.len()).find(|&other| secret[other] == guess[at] && free(other)) {
                Some(other) => {
                    matched |= 1 << other;
                    Mark::Misplaced
                }
                None => Mark::Miss,
            }
        };
        places.map(mark).collect()
    }

    /// The answer to a guess.
    pub fn reply(self, secret: &[Symbol], guess: &[Symbol]) -> Reply {
        if secret == guess {
            return Reply::FOUND;
        }
        let marks = self.marks(secret, guess);
        let count = |wanted| marks.iter().filter(|&&mark| mark == wanted).count();
        match self {
            Feedback::Counts | Feedback::PerSlot => {
                counts_reply(count(Mark::Exact), count(Mark::Misplaced))
            }
            Feedback::Exact => Reply(count(Mark::Exact) as u64),
            Feedback::Shared => Reply((count(Mark::Exact) + count(Mark::Misplaced)) as u64),
            Feedback::Positions => marks_reply(&marks),
            Feedback::HigherLower if secret > guess => HIGHER,
            Feedback::HigherLower => LOWER,
        }
    }
}
