//! Each claim that a view makes from a lesson, checked by exhaustive search.

use hunsu_engine::open::{Open, Reference};
use hunsu_engine::{Game, Seat, Value, Watcher};
use itertools::Itertools;

use super::{game, random_games};
use crate::OpenRules;
use crate::heaps::lesson::{Columns, Mirror, Pattern, Reason, Row, Tally};
use crate::heaps::{Heaps, Position};

fn is_lost(game: &Heaps, position: &Position) -> bool {
    Reference::new(game, position).unwrap().verdict(position).value == Value::Loss
}

fn after(game: &Heaps, position: &Position, text: &str) -> Position {
    game.play(position, &game.read_move(position, text).unwrap(), &()).unwrap()
}

fn children(game: &Heaps, position: &Position) -> Vec<Position> {
    let mut moves = Vec::new();
    game.moves(position, &mut moves).unwrap();
    moves.iter().map(|chosen| game.after(position, &chosen.0)).collect()
}

fn check_row(game: &Heaps, position: &Position, row: &Row) {
    let lost = |turn: Seat| {
        (0..=row.size)
            .filter(|&size| is_lost(game, &Position { turn, ..Position::new(&[size]) }))
            .collect_vec()
    };
    assert_eq!((&row.lost, row.complete), (&lost(position.turn), true));
    match &row.pattern {
        &Pattern::Partners { least, most } => {
            let block = if game.misere { least..2 * least } else { 0..least };
            assert_eq!(
                row.lost,
                (0..=row.size)
                    .filter(|size| block.contains(&(size % (least + most))))
                    .collect_vec()
            );
        }
        Pattern::Sizes(Some(cycle)) => {
            let repeats =
                |size| row.lost.contains(&size) == row.lost.contains(&(size + cycle.period));
            assert!((cycle.preperiod..=row.size - cycle.period).all(repeats));
        }
        Pattern::Sides { mover, lost_for_other } => assert_eq!(*lost_for_other, lost(!*mover)),
        Pattern::Sizes(None) | Pattern::Previous => {}
    }
    for (tried, answer) in &row.answers {
        let next = after(game, position, tried);
        match answer {
            Some(answer) => assert!(is_lost(game, &after(game, &next, answer))),
            None => assert!(game.misere && children(game, &next).is_empty()),
        }
    }
}

fn check_columns(game: &Heaps, position: &Position, columns: &Columns, lost: bool) {
    let balanced =
        |tally: &Tally| tally.counts.iter().all(|count| count.is_multiple_of(columns.modulus));
    let count = |tally: &Tally, values: std::ops::Range<u64>| {
        tally.lines.iter().filter(|line| values.contains(&line.value)).count()
    };
    let large = count(&columns.now, 2..u64::MAX);
    if !game.misere || large >= columns.modulus {
        assert_eq!(balanced(&columns.now), lost);
        assert!(columns.after.iter().all(balanced));
        assert!(columns.spoiler.iter().all(|(_, tally)| !balanced(tally)));
    } else {
        assert_eq!(large == 0 && count(&columns.now, 1..2) % columns.modulus == 1, lost);
    }
    let Some(worth) = &columns.worth else { return };
    for (&value, size) in worth.values.iter().zip(0..) {
        let sum = |child: &Position| {
            child.piles.iter().fold(0, |sum, &size| sum ^ worth.values[size as usize])
        };
        let options = children(game, &Position::new(&[size])).iter().map(sum).collect_vec();
        assert_eq!(Some(value), (0..).find(|value| !options.contains(value)));
        assert!(worth.divisor.is_none_or(|divisor| value == size % divisor));
    }
    let paired = worth.mirror.as_ref().map(|mirror| match mirror {
        Mirror::Already => position.clone(),
        Mirror::After(text) => after(game, position, text),
    });
    if let Some(paired) = paired {
        assert!(
            paired.filled().map(|(_, size)| size).counts().values().all(|count| count % 2 == 0)
        );
        assert!(is_lost(game, &paired));
    }
}

#[test]
fn lessons_are_true() {
    let mut taught = 0;
    for (keys, game) in random_games(8, 700) {
        for position in children(&game, &game.start()).into_iter().take(2).chain([game.start()]) {
            let Some(lesson) = game.explain(&position, &Watcher::default()).unwrap() else {
                continue;
            };
            println!("{keys} at {position:?}");
            taught += 1;
            assert_eq!(lesson.winning.is_empty(), is_lost(&game, &position));
            assert!(
                lesson
                    .winning
                    .iter()
                    .all(|choice| is_lost(&game, &after(&game, &position, &choice.text)))
            );
            match &lesson.reason {
                Reason::Row(row) => check_row(&game, &position, row),
                Reason::Columns(columns) => {
                    check_columns(&game, &position, columns, lesson.winning.is_empty())
                }
            }
        }
    }
    assert!(taught > 1000);
}

#[test]
fn huge_piles_have_lessons() {
    for rules in ["take: any", "take: 1-1000000000", "take: [1, 3, 4]", "octal: 0.77", "across: 2"]
    {
        for piles in ["1e18", "[1e18, 3e17, 5]"] {
            let game = game(&format!("piles: {piles}; {rules}"));
            assert!(game.explain(&game.start(), &Watcher::default()).unwrap().is_some());
        }
    }
}
