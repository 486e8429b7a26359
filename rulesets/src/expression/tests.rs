use super::arithmetic::Function;
use super::{Formula, Input};
use crate::document::{Diagnostic, Text};

const SLOTS: [i64; 6] = [3, 10, 4, 1, 4, 7];

/// Over `take` = 3, `pile` = 10 and `code` = 4 1 4 7.
fn compile(text: &str) -> Result<Formula, Diagnostic> {
    let inputs = [
        Input::Number("take"),
        Input::Constant("red", 4),
        Input::Number("pile"),
        Input::Array("code", 4),
    ];
    Formula::compile(&Text::detached("when", text), &inputs)
}

#[test]
fn conditions_that_hold() {
    for text in [
        "1 + 2 * 3 - 4 == 3 and 2 * (3 + 4) == 14 and 10 - 3 - 2 == 5 and -take == 0 - 3",
        "7 / 2 == 3 and -7 / 2 == -4 and 7 / -2 == -4 and -1 % 8 == 7 and 7 % -2 == -1",
        "1 <= take <= 3 and not 1 <= pile <= 3 and take ≠ 4 and 1_000 == 1000",
        "true or false and false",
        "NOT take > 3 AND Pile == 10",
        "(take > 1) == (pile > 1)",
        "take == if pile > 10 then 1 else if pile > 5 then 3 else 4",
        "take in [1, 3, 4] and take not in 4..pile and red in code and pile in 1..1000000000000",
        "take in (if pile > 5 then [1, 3] else [2, 4])",
        "sum(code) == 16 and product(code) == 112 and number(code) == 4147 and len(code) == 4",
        "min(code) == 1 and max(take, pile, 4) == 10 and first(code) == 4 and last(code) == 7",
        "count(code, red) == 2 and count(x > 3 for x in code) == 3 and count(x for x in code if x > 4) == 1",
        "not distinct(code) and distinct(code[1..3]) and count_distinct(code) == 3",
        "sum(code[[0, 3]]) == 11 and [31, 28, 31][take - 2] == 28",
        "all(code[i] < code[i + 1] for i in 1..2) and any(x == 7 for x in code)",
        "sum(i * j for i in 1..3, j in i..3 if i != j) == 11",
        "sum(x + sum(z for z in 1..x) for x in (2 * y for y in 1..2)) == 19",
        "all(false for i in 1..0) and not any(true for i in 1..0) and sum(1..0) == 0",
        "max(d for d in 1..pile - 1 if pile % d == 0) == 5 and last(indices(code)) == 3",
        "gcd(12, -18) == 6 and lcm(4, 6) == 12 and xor(5, 8, 7) == 10 and abs(-3) == 3",
        "pow(2, 62) == 4611686018427387904 and pow(-1, 1000001) == -1 and pow(0, 0) == 1",
        "sqrt(24) == 4 and is_square(49) and not is_square(-1) and digit_sum(-409) == 13",
        "is_power(1, 3) and is_power(81, 3) and not is_power(12, 2) and not is_power(2, 1)",
        "is_prime(9223372036854775783) and not is_prime(3215031751) and not is_prime(3825123056546413051)",
        "in_a_row(code, 4, 1) and not in_a_row(code, 4, 2) and not in_a_row(code, 4, 9223372036854775807)",
        "count(take > 0, pile > 0) == 2 and count(take > 5, pile > 5, red == 4, false) == 2",
        "1e3 == 1000 and 25E1 == 250",
        "take == 3 or 1 / 0 == 0",
        "not (take == 4 and code[9] == 0)",
    ] {
        let formula = compile(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert!(formula.holds(&SLOTS).unwrap(), "{text}");
    }
}

#[test]
fn primes_agree_with_trial_division() {
    for number in -5..20_000i64 {
        let prime = number > 1 && (2..=number.isqrt()).all(|factor| number % factor != 0);
        assert_eq!(Function::IsPrime.apply(number), Ok(prime.into()), "{number}");
    }
}

#[test]
fn a_formula_knows_its_inputs() {
    let formula = compile("take < sum(code)").unwrap();
    assert!(formula.uses("take") && formula.uses("code") && !formula.uses("pile"));
}
