//! The rules of code games in sentences, and the reasons for refusing a guess.

use hunsu_rulesets::load::Loaded;
use hunsu_rulesets::{Outline, Refusal, Rules};
use hunsu_session::words::Words;
use hunsu_session::words::rules::{code_refusal, code_rules};

use crate::{bundled, load, said};

const WORDS: &str = "kind: code\nwords: secrets.txt\nguess_words: others.txt";

/// How the game writes the guess or secret that was typed, or why it refuses it.
fn read(loaded: &Loaded, text: &str, is_guess: bool) -> String {
    let Rules::Deduction(game) = &loaded.rules else { panic!("it has no secret") };
    match if is_guess { game.read_guess(text) } else { game.read_secret(text) } {
        Ok(code) => game.code_text(&code),
        Err(Refusal::Code(refusal)) => said(&code_refusal(&refusal)),
        Err(other) => panic!("{other:?}"),
    }
}

#[test]
fn a_word_that_is_never_the_secret_is_not_called_unlisted() {
    let consistent = load(&format!("{WORDS}\nguesses: consistent")).unwrap();
    assert!(read(&consistent, "act", true).contains("want a guess that could be"));
    assert_eq!(read(&consistent, "tac", true), "That is not in the word list.");

    let free = load(WORDS).unwrap();
    assert_eq!(read(&free, "act", true), "act");
    assert_eq!(read(&free, "act", false), "That word may be guessed, but it is never the secret.");
}

#[test]
fn digits_stand_for_symbols_in_their_order_unless_they_could_be_names() {
    let twelve = "mastermind; symbols=A-L";
    for (game, typed, expected) in [
        ("mastermind; symbols=red,green,blue", "1122", "red red green green"),
        ("mastermind; symbols=red,green,blue", "3, 1 2 ２", "blue red green green"),
        ("mastermind; symbols=red,green,blue", "1124", "`4` is not one of the symbols"),
        ("mastermind; symbols=red,green,blue", "0112", "`0` is not one of the symbols"),
        ("mastermind; symbols=red,green,blue", "112", "A code has 4 places, and this has 3."),
        (twelve, "1122", "AABB"),
        (twelve, "1 12 2 10", "ALBJ"),
        ("mastermind; symbols=[ace, 2nd, king]", "1122", "`1` is not one of the symbols"),
        ("mastermind; symbols=[5, 7, 9]", "1122", "`1` is not one of the digits"),
    ] {
        let answer = read(&bundled(game).unwrap(), typed, true);
        assert!(answer.starts_with(expected), "{game}: {typed}: {answer}");
    }
    assert_eq!(read(&load(WORDS).unwrap(), "214", true), "That is not in the word list.");
}

#[test]
fn every_shape_of_secret_is_one_sentence() {
    for (loaded, expected) in [
        (bundled("up-down"), "The secret is a number from 1 to 100."),
        (load(WORDS), "The secret is one of 2 words of 3 letters. A right letter earns a strike"),
        (
            bundled("number-baseball; symbols=0-9; leading_zero=no; where=code[0] > 4"),
            "The secret is 3 different digits from 0 to 9, not starting with 0, such that code[0] > 4.",
        ),
        (
            bundled("mastermind; symbols=A-Z"),
            "The secret is 4 symbols from A, B, … Z (26 in all), repeats allowed.",
        ),
    ] {
        let Outline::Code(outline) = loaded.unwrap().outline() else { panic!("{expected}") };
        let text = code_rules(&outline, false, &Words::default()).replace('\n', " ");
        assert!(text.starts_with(expected), "{text}");
    }
}
