use hunsu_engine::grundy::Parts;
use hunsu_engine::open::{Open, Reference};
use hunsu_engine::{Chance, Error, Game, Watcher};
use itertools::Itertools;
use rand::SeedableRng;

use super::{game, random_games};
use crate::heaps::{MoveError, Pile};
use crate::{OpenRules, Refusal};

fn read(keys: &str, text: &str) -> Result<String, MoveError> {
    let game = game(keys);
    match game.read_move(&game.start(), text) {
        Ok(chosen) => Ok(game.move_text(&game.start(), &chosen)),
        Err(Refusal::Heaps(refused)) => Err(refused.error),
        Err(other) => panic!("{other:?}"),
    }
}

#[test]
fn moves_and_positions_read_back() {
    for (keys, game) in random_games(4, 400) {
        for position in Reference::new(&*game, &game.start()).unwrap().positions() {
            assert_eq!(
                game.read_position(&game.position_text(position)).ok().as_ref(),
                Some(position),
                "{keys}"
            );
            let mut moves = Vec::new();
            game.moves(position, &mut moves).unwrap();
            assert!(moves.is_sorted_by(|one, next| one < next), "{keys}");
            for chosen in moves {
                let text = game.move_text(position, &chosen);
                assert_eq!(game.read_move(position, &text).ok(), Some(chosen), "{keys}: {text}");
            }
        }
    }
}

#[test]
fn only_legal_moves_are_read_and_examples_are_legal() {
    let numbers = || (0..5).map(|number| number.to_string());
    let bodies =
        numbers().chain(numbers().cartesian_product(numbers()).flat_map(|(one, other)| {
            [
                format!("{one}+{other}"),
                format!("{one} leave {other}+1"),
                format!("{one} B {other}"),
                format!("{one} {other}"),
            ]
        }));
    let texts = ["", "A ", "C "]
        .iter()
        .cartesian_product(bodies.collect_vec())
        .map(|(pile, body)| format!("{pile}{body}"))
        .collect_vec();
    for (keys, game) in random_games(5, 200) {
        let (start, mut legal) = (game.start(), Vec::new());
        game.moves(&start, &mut legal).unwrap();
        for text in &texts {
            match game.read_move(&start, text) {
                Ok(chosen) => assert!(legal.contains(&chosen), "{keys}: {text}"),
                Err(Refusal::Heaps(refused)) => {
                    assert!(
                        refused
                            .examples
                            .iter()
                            .all(|example| game.read_move(&start, example).is_ok())
                    )
                }
                Err(other) => panic!("{other:?}"),
            }
        }
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    let cases: [(&str, &str, &[&str]); 7] = [
        (
            "piles: 9; counters: matches",
            "2",
            &["take 2", " ２ ", "A2", "Take 2 matches", "leave 7"],
        ),
        ("piles: [3, 4]", "B 2", &["b2", "take 2 from B", "2 b", "pile B, 2", "Ｂ２"]),
        ("piles: [0, 4]", "B 2", &["2"]),
        ("piles: 31; count: up; take: 1-3", "3", &["1 2 3", "1,2,3", "1-3", "say 3"]),
        (
            "piles: [3, 4, 5]; across: 2",
            "A 1 and C 2",
            &["c2 a1", "A 1, C 2", "a1+c2", "take 1 from A and 2 from C"],
        ),
        ("piles: 8; split: only", "7+1", &["1+7", "split 7 1", "split 8 into 7 and 1", "A 7 + 1"]),
        (
            "piles: [1, 8]; octal: 0.77",
            "B 2 leave 5+1",
            &["b 1+5", "take 2 from B, leaving 1 and 5", "B 2 5+1"],
        ),
    ];
    for (keys, printed, typed) in cases {
        for text in typed {
            assert_eq!(read(keys, text), Ok(printed.into()), "{text}");
        }
    }
}

#[test]
fn a_refusal_says_what_is_wrong() {
    let allowed = |low, high| Some((low..=high).into());
    let cases = [
        ("piles: 0", "1", MoveError::GameOver),
        ("piles: 5", "-1", MoveError::Unreadable),
        ("piles: 5", "1.5", MoveError::Unreadable),
        ("piles: [3, 4]", "2", MoveError::WhichPile),
        ("piles: [3, 4]", "D 1", MoveError::NoSuchPile { typed: Pile(3), last: Pile(1) }),
        ("piles: [0, 4]", "A 1", MoveError::EmptyPile(Pile(0))),
        ("piles: [3, 4]", "A 1 B 1", MoveError::TooManyPiles { most: 1 }),
        ("piles: [3, 4]; across: 2", "A 1 A 1", MoveError::SamePileTwice(Pile(0))),
        ("piles: 5", "99999999999999999999999", MoveError::MoreThanThereIs { pile: None, size: 5 }),
        (
            "piles: 5; take: 1-3",
            "0",
            MoveError::Amount { pile: None, take: 0, when: None, allowed: allowed(1, 3) },
        ),
        (
            "piles: 5; when: take < 3",
            "4",
            MoveError::Amount {
                pile: None,
                take: 4,
                when: Some("take < 3".into()),
                allowed: allowed(1, 2),
            },
        ),
        ("piles: 5; octal: 0.4", "1", MoveError::MustSplit { take: 1 }),
        ("piles: 5; octal: 0.137", "2 leave 2+1", MoveError::CannotSplit { take: 2 }),
        ("piles: 8; octal: 0.77", "1 leave 2+2", MoveError::WrongSum { rest: 7 }),
        ("piles: 8; split: only; parts: unequal", "4+4", MoveError::WrongParts(Parts::Unequal)),
        ("piles: 9; count: up", "1 3", MoveError::OutOfOrder { next: 1 }),
        (
            "piles: 9; count: up; take: 1-3",
            "4",
            MoveError::CannotStopAt { number: 4, when: None, allowed: allowed(1, 3) },
        ),
    ];
    for (keys, text, error) in cases {
        assert_eq!(read(keys, text), Err(error), "{text}");
    }
}

#[test]
fn piles_keep_their_letters() {
    let kayles = game("piles: [1, 8, 3]; octal: 0.77");
    let play = |position, text| {
        kayles.play(&position, &kayles.read_move(&position, text).unwrap(), &()).unwrap()
    };
    let position = ["A 1", "B 1 leave 5+2"].into_iter().fold(kayles.start(), play);
    assert_eq!(kayles.draw(&position), "B  ●●●●●  5\nC  ●●●    3\nD  ●●     2");
    let many = format!("piles: [{}]", ["2"; 1000].join(", "));
    for name in ["Z", "AA", "OF", "TO", "ZZ", "ALL"] {
        assert_eq!(read(&many, &format!("{}1", name.to_lowercase())), Ok(format!("{name} 1")));
    }
}

#[test]
fn pictures_stay_short() {
    let draw = |keys| game(keys).draw(&game(keys).start());
    assert_eq!(draw("piles: 5"), "●●●●●  5");
    assert_eq!(draw("piles: 31; count: up"), "1 2 3 4 5 6 7 8 9 10 … 31");
    assert!(draw("piles: [1e18, 3]").lines().all(|line| line.chars().count() < 70));
}

#[test]
fn random_moves_are_legal_and_uniform() {
    let mut chance = Chance::seed_from_u64(6);
    for (keys, game) in random_games(6, 300) {
        let (start, mut legal) = (game.start(), Vec::new());
        game.moves(&start, &mut legal).unwrap();
        let mut counts = vec![0; legal.len()];
        for _ in 0..200 * legal.len() {
            let drawn =
                game.random_move(&start, &mut chance, &Watcher::default()).unwrap().unwrap();
            counts[legal.binary_search(&drawn).expect(&keys)] += 1;
        }
        assert!(counts.iter().all(|count| (130..=270).contains(count)), "{keys}: {counts:?}");
        assert_eq!(
            game.random_move(&start, &mut chance, &Watcher::default()).unwrap().is_none(),
            legal.is_empty()
        );
    }
}

#[test]
fn huge_piles_are_played_without_listing_their_moves() {
    let mut chance = Chance::seed_from_u64(7);
    for rules in ["take: any", "across: 2", "octal: 0.77", "split: may", "when: 2 * take <= pile"] {
        let game = game(&format!("piles: [1e18, 1e18]; {rules}"));
        let drawn =
            game.random_move(&game.start(), &mut chance, &Watcher::default()).unwrap().unwrap();
        assert_eq!(
            game.read_move(&game.start(), &game.move_text(&game.start(), &drawn)).ok(),
            Some(drawn)
        );
        assert!(matches!(game.moves(&game.start(), &mut Vec::new()), Err(Error::TooLarge { .. })));
    }
}
