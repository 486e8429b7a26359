//! What the operators and the functions of numbers compute. Truth is 1 and falsehood 0.

use crate::problem::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    #[inline]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::Unequal => left != right,
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Greater => left > right,
            Comparison::AtLeast => left >= right,
        }
    }
}

/// A function of two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Takes the sign of the divisor, so that `(i - 1) % 8` goes round a ring.
    Remainder,
    Power,
    Min,
    Max,
    Xor,
    Gcd,
    Lcm,
    /// Ten times the left, plus the right.
    AppendDigit,
    IsPower,
}

impl Operator {
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> Result<i64, Cause> {
        let rounds_up = |rest: i64| rest != 0 && (rest < 0) != (right < 0);
        match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide | Operator::Remainder if right == 0 => {
                return Err(Cause::DivisionByZero);
            }
            Operator::Divide => {
                left.checked_div(right).map(|whole| whole - i64::from(rounds_up(left % right)))
            }
            Operator::Remainder => {
                let rest = left.wrapping_rem(right);
                Some(if rounds_up(rest) { rest + right } else { rest })
            }
            Operator::Power if right < 0 => return Err(Cause::Negative { number: right }),
            // Past 64, only an exponent's parity matters to the bases that do not overflow.
            Operator::Power => left.checked_pow(right.min(64 + right % 2) as u32),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
            Operator::Xor => Some(left ^ right),
            Operator::Gcd => gcd(left, right).try_into().ok(),
            Operator::Lcm => (left.unsigned_abs() / gcd(left, right).max(1))
                .checked_mul(right.unsigned_abs())
                .and_then(|multiple| multiple.try_into().ok()),
            Operator::AppendDigit => left.checked_mul(10).and_then(|tens| tens.checked_add(right)),
            Operator::IsPower => {
                let powers = std::iter::successors(Some(1i64), |power| power.checked_mul(right));
                Some(powers.take(64).any(|power| power == left).into())
            }
        }
        .ok_or(Cause::Overflow)
    }
}

/// A function of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Abs,
    Sqrt,
    DigitSum,
    IsSquare,
    IsPrime,
}

impl Function {
    pub fn apply(self, number: i64) -> Result<i64, Cause> {
        Ok(match self {
            Function::Abs => number.checked_abs().ok_or(Cause::Overflow)?,
            Function::Sqrt => number.checked_isqrt().ok_or(Cause::Negative { number })?,
            Function::DigitSum => {
                let shorter = |&rest: &i64| Some(rest / 10).filter(|&rest| rest != 0);
                std::iter::successors(Some(number), shorter).map(|rest| (rest % 10).abs()).sum()
            }
            Function::IsSquare => {
                number.checked_isqrt().is_some_and(|root| root * root == number).into()
            }
            Function::IsPrime => u64::try_from(number).is_ok_and(is_prime).into(),
        })
    }
}

fn gcd(one: i64, other: i64) -> u64 {
    let (mut one, mut other) = (one.unsigned_abs(), other.unsigned_abs());
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}

/// Miller and Rabin's test. The first twelve primes are witnesses enough for any 64-bit number,
/// and the first four below 3,215,031,751.
fn is_prime(number: u64) -> bool {
    const PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if let Some(&factor) = PRIMES.iter().find(|&&prime| number.is_multiple_of(prime)) {
        return number == factor;
    }
    if number < 41 * 41 {
        return number > 1;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    let witnesses = if number < 3_215_031_751 { &PRIMES[..4] } else { &PRIMES };
    witnesses.iter().all(|&witness| {
        let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            let square = times(power, power);
            if odd >> bit & 1 == 1 { times(square, witness) } else { square }
        });
        let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
        power == 1 || squares.take(twos as usize).any(|power| power == number - 1)
    })
}
