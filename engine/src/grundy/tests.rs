use rand::{RngExt, SeedableRng};

use super::*;
use crate::{Chance, Error, Watcher};

fn octal(code: &str, parts: Parts) -> TakeBreak {
    let amounts = |bit: u8| {
        let digits = code.bytes().filter(u8::is_ascii_digit).zip(0..);
        digits.filter(|(digit, _)| digit & bit != 0).map(|(_, take)| take..=take).collect()
    };
    TakeBreak { whole: amounts(1), end: amounts(2), middle: amounts(4), parts }
}

fn values(rule: &TakeBreak, last: u64) -> Values {
    Values::of(rule, last, &Watcher::default()).unwrap()
}

/// The definition, with no shortcut.
fn plain(rule: &TakeBreak, last: u64) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    let amounts = rule.amounts();
    for size in 0..=last {
        let mut seen = vec![false; 2 * size as usize + 2];
        for take in amounts.up_to(size) {
            rule.ways(size, take).for_each(|part| {
                let value = |size: u64| if size == 0 { 0 } else { values[size as usize] };
                seen[(value(part) ^ value(size - take - part)) as usize] = true;
            });
        }
        values.push(seen.iter().take_while(|&&seen| seen).count() as u64);
    }
    values
}

fn agrees(rule: &TakeBreak, last: u64) {
    let found = values(rule, last);
    let wrong =
        plain(rule, last).into_iter().zip(0..).find(|&(value, size)| found.get(size) != value);
    assert_eq!(wrong, None, "{rule:?}");
}

#[test]
fn every_short_octal_code_agrees_with_the_definition() {
    for parts in [Parts::Any, Parts::Unequal, Parts::Equal] {
        for code in (0..0o1000).map(|digits| format!("0.{digits:03o}")) {
            agrees(&octal(&code, parts), 300);
        }
        for code in (0..0o100).map(|digits| format!("4.{digits:02o}")) {
            agrees(&octal(&code, parts), 300);
        }
    }
}

#[test]
fn witnesses_agree_with_the_definition() {
    for code in ["0.6", "0.16", "0.106", "0.56", "0.127", "0.376", "0.354", "0.04"] {
        agrees(&octal(code, Parts::Any), 12_000);
    }
    agrees(&octal("4.", Parts::Unequal), 20_000);
}

#[test]
fn random_runs_of_amounts_agree_with_the_definition() {
    let mut chance = Chance::seed_from_u64(1);
    for round in 0..400 {
        let mut amounts = || -> Amounts {
            let run = |_| {
                let low = chance.random_range(1..30);
                low..=[low, low + chance.random_range(0..90), u64::MAX]
                    [chance.random_range(0..9) / 4]
            };
            (0..1 + round % 3).map(run).collect()
        };
        let mut rule = TakeBreak::subtraction(amounts());
        if round % 4 == 0 {
            rule.whole = amounts();
        }
        agrees(&rule, 700);
        let found = values(&rule, 700);
        let (value, among) =
            (chance.random_range(0..6), chance.random_range(0..99)..chance.random_range(0..700));
        let expected = among.clone().rev().filter(|&size| found.get(size) == value);
        assert!(found.sizes_worth(value, among).eq(expected), "{rule:?}");
    }
}

#[test]
fn published_periods_are_proved() {
    let known = [
        ("0.77", 71, 12),
        ("0.137", 52, 34),
        ("0.4", 54, 34),
        ("0.156", 3479, 349),
        ("0.356", 7315, 142),
        ("0.16", 105_351, 149_459),
    ];
    for (code, preperiod, period) in known {
        let found = values(&octal(code, Parts::Any), u64::MAX).period();
        assert_eq!(found, Some(Period { preperiod, period }), "{code}");
    }
}

#[test]
fn a_period_is_reduced_to_the_least() {
    let term = |size: u64| size == 2 || size.is_multiple_of(3);
    assert_eq!(
        Period { preperiod: 7, period: 12 }.reduced(term),
        Period { preperiod: 3, period: 3 }
    );
}

#[test]
fn a_list_that_cannot_fit_is_refused_at_once() {
    let rule = TakeBreak::subtraction([1..=1, 5..=1 << 40].into_iter().collect());
    let refused = Values::of(&rule, 1 << 50, &Watcher::default().limited_to(1 << 30));
    assert!(matches!(refused, Err(Error::OutOfMemory { .. })));
}
