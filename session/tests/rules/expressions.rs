//! Each mistake in an expression, and each way to fail, is placed and explained.

use hunsu_engine::Error;
use hunsu_rulesets::document::{Diagnostic, Text};
use hunsu_rulesets::expression::{Formula, Input};
use hunsu_session::words::rules::fault;

use crate::{parts, refusal};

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
fn mistakes_are_placed_and_say_what_to_write() {
    for (text, culprit, advice) in [
        ("take = 3", "=", "`==`"),
        ("take > 1 && pile > 1", "&&", "`and`"),
        ("(take > 1 || pile > 1)", "||", "`or`"),
        ("take & 1 == 1", "&", "`x % 2` for the lowest bit"),
        ("take | 1 == 1", "|", "separate bits"),
        ("take >> 1 == 1", ">>", "`pow(2, n)`"),
        ("1 << take == 8", "<<", "`pow(2, n)`"),
        ("take < 1e250", "1", "too large"),
        ("count(code, take > 1) > 0", "take > 1", "a number is needed"),
        ("count(code, 1, 2) > 0", "count(code, 1, 2)", "`count(list, value)`"),
        ("!is_prime(take)", "!", "`not`"),
        ("take <> 2", "<>", "`!=`"),
        ("take ** 2 < pile", "**", "pow("),
        ("take > 1 ? 1 : 0", "?", "if condition then"),
        ("2take < pile", "take", "multiply with `*`"),
        ("take <= 0.5 * pile", "0", "whole numbers"),
        ("take < 99999999999999999999", "9", "too large"),
        ("take <", "", "expected a number"),
        ("", "", "expected a number"),
        ("min(take, 2 > 1", "", "expected `)`"),
        ("if take > 1 then true", "", "expected `else`"),
        ("all(x > 0 for x code)", "x", "take in 1..3"),
        ("x > 0 for x in code", "x > 0 for x in code", "`any` or `all`"),
        ("tkae < pile", "tkae", "did you mean `take`?"),
        ("is_prme(take)", "is_prme", "did you mean `is_prime`?"),
        ("abs(take, pile) > 1", "abs(take, pile)", "`abs(n)`"),
        ("pile % take", "pile % take", "`pile % take != 0`"),
        ("(take > 1) + 1 == 2", "(take > 1)", "then 1 else 0"),
        ("code > 3", "code", "is a list"),
        ("take in 3", "3", "`1..3`"),
        ("all(code)", "code", "conditions are needed"),
        ("sum(x > 1 for x in code) > 1", "x > 1 for x in code", "count("),
        ("pile[0] == 1", "pile", "not an array"),
        ("code[0][1] == 1", "1", "one index"),
        ("any(take > 1 for take in code)", "take", "already the name"),
        ("code[0] == 'red'", "'red'", "without quotes"),
    ] {
        let (marked, said) = refusal(compile(text));
        assert!(marked == culprit && said.contains(advice), "{text}: `{marked}`: {said}");
    }
}

#[test]
fn huge_rules_are_refused() {
    for piece in ["(", "-", "not ", "1+", "[", "abs(", "if true then ", "code["] {
        for times in [300, 1000, 2000, 100_000] {
            let (_, error) = refusal(compile(&format!("{}1 == 1", piece.repeat(times))));
            assert!(
                error.contains("too deeply") || error.contains("longer than"),
                "{piece}: {error}"
            );
        }
    }
}

#[test]
fn failures_name_the_rule_and_the_position() {
    for (text, culprit, cause) in [
        ("pile / (take - 3) > 1", "pile / (take - 3)", "divides by zero"),
        ("code[take + 1] > 1", "code[take + 1]", "index 4, which is outside 0..3"),
        ("pow(pile, 19) > 1", "pow(pile, 19)", "overflows"),
        ("sqrt(-take) > 1", "sqrt(-take)", "negative number -3"),
        ("min(pile..take) > 1", "min(pile..take)", "empty"),
        ("all(i > 0 for i in 1..pow(pile, 18))", "1..pow(pile, 18)", "steps"),
    ] {
        let error = compile(text).unwrap().holds(&SLOTS).unwrap_err().at("here".into());
        let Error::Rule(failed) = error else { panic!("{error}") };
        let (marked, said) = parts(fault(&failed));
        assert_eq!(marked, culprit);
        assert!(said.starts_with(&format!("`{culprit}` ")) && said.contains(cause), "{said}");
        assert!(said.ends_with(", in the position here"), "{said}");
    }
}
