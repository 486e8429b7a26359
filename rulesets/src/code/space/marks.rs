//! The `positions` rule on 64 pairs of a secret and a guess at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use hunsu_engine::deduction::{Codes, Id, LANES, Lanes, Reply};

use crate::code::feedback::LENGTH_LIMIT;

/// How many marks fit a byte.
pub const MARKS_IN_BYTE: usize = 5;

/// The marks of some of the places, as a number in base 3. `secret` and `guess` give their pegs.
#[inline(always)]
pub fn marks<S: Simd>(
    simd: S,
    length: usize,
    places: std::ops::Range<usize>,
    secret: impl Fn(usize) -> u8x64<S>,
    guess: impl Fn(usize) -> u8x64<S>,
) -> u8x64<S> {
    let zero = u8x64::splat(simd, 0);
    let mut number = zero;
    for place in places {
        // A peg is misplaced if the secret has more unmatched pegs like it than earlier ones take.
        let (mut offered, mut taken) = (zero, zero);
        for other in 0..length {
            let open = (secret(other) ^ guess(other)).min(1);
            offered = guess(place).simd_eq(secret(other)).select(offered + open, offered);
            if other < place {
                taken = guess(place).simd_eq(guess(other)).select(taken + open, taken);
            }
        }
        let misplaced = offered.saturating_sub(taken).min(1);
        let mark = guess(place).simd_eq(secret(place)).select(zero + 2, misplaced);
        number = number + number + number + mark;
    }
    number
}

/// Appends the replies of many secrets to one guess, at any length. Symbols must fit a byte.
pub fn replies(level: Level, codes: &Codes, secrets: &[Id], guess: Id, replies: &mut Vec<Reply>) {
    let guessed = &codes.code(guess).0[..];
    let length = guessed.len();
    let mut planes = [Lanes::ZERO; LENGTH_LIMIT];
    dispatch!(level, simd => for secrets in secrets.chunks(LANES) {
        for (lane, &secret) in (0..LANES).zip(secrets) {
            for (plane, &symbol) in planes.iter_mut().zip(&codes.code(secret).0) {
                plane.0[lane] = symbol as u8;
            }
        }
        let mut numbers = [0u64; LANES];
        for first in (0..length).step_by(MARKS_IN_BYTE) {
            let places = first..length.min(first + MARKS_IN_BYTE);
            let shift = 3u64.pow(places.len() as u32);
            let secret = |place: usize| u8x64::load_array_ref(simd, &planes[place].0);
            let guess = |place: usize| u8x64::splat(simd, guessed[place] as u8);
            let digits = marks(simd, length, places, secret, guess).to_array();
            for lane in 0..LANES {
                numbers[lane] = numbers[lane] * shift + u64::from(digits[lane]);
            }
        }
        let reply = |(&secret, number)| if secret == guess { Reply::FOUND } else { Reply(number) };
        replies.extend(secrets.iter().zip(numbers).map(reply));
    })
}
