//! What `auto` proves of games whose rules fail in some positions.

use std::collections::HashSet;
use std::sync::Arc;

use hunsu_engine::open::{Coverage, Method, Open, Reference, Solver};
use hunsu_engine::{Game, Value, Watcher};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::agreement::assert_wins;
use crate::drawn::{Drawn, extra_turns, forms};
use crate::{fault, seeded};

/// Whether the position was proved. The reference sees through the faults, which only the graph has.
fn check(
    game: &Drawn,
    solver: &dyn Solver<Drawn>,
    reference: &Reference<Drawn>,
    position: &u64,
) -> bool {
    let watcher = &Watcher::default();
    let solution = match solver.solve(position, watcher) {
        Ok(solution) => solution,
        Err(error) => {
            assert_eq!(error, fault());
            return false;
        }
    };
    let (verdict, expected) = (solution.verdict, reference.verdict(position));
    assert_eq!(verdict.margin(), expected.margin());
    assert!(verdict.remoteness.is_none() || verdict.remoteness == expected.remoteness);
    let winning = reference.winning_moves(position);
    assert!(solution.winning_moves.iter().all(|chosen| winning.contains(chosen)));
    assert!(solution.coverage == Coverage::Proved || solution.winning_moves == winning);
    assert_eq!(solution.winning_moves.is_empty(), winning.is_empty());
    let mut best = Vec::new();
    solver.best_moves(position, &mut best, watcher).unwrap();
    assert_eq!(best.is_empty(), game.ending(position).unwrap().is_some());
    for chosen in best.iter().chain(&solution.best) {
        let (child, next) = game.child(position, chosen).unwrap();
        assert_eq!(reference.verdict(&child).before(next).margin(), expected.margin());
    }
    if verdict.value == Value::Win && !game.scored() {
        assert_wins(game, solver, position, true, &mut Vec::new(), &mut HashSet::new()).unwrap();
    }
    true
}

#[test]
fn whatever_is_proved_around_faults_is_true() {
    let games = (any::<u64>(), 4..14u64, forms(), any::<bool>(), extra_turns());
    let proved = std::cell::RefCell::new([0; 3]);
    let mut runner = TestRunner::new(seeded(400));
    let run = runner.run(&games, |(seed, pairs, form, scored, tenths)| {
        let mut game = Drawn::new(seed, pairs, form, scored).with_extra_turns(seed, tenths);
        let reference = Reference::new(&game, &game.start()).unwrap();
        let far = &reference.positions()[reference.positions().len() / 2..];
        game.faulty = vec![far[seed as usize % far.len()]];
        let game = Arc::new(game);
        assert_eq!(game.searched(Method::Backward).err(), Some(fault()));
        match game.searched(Method::Auto) {
            Err(error) => assert_eq!(error, fault()),
            Ok(solver) => {
                assert!(check(&game, &*solver, &reference, &game.start()));
                proved.borrow_mut()[reference.verdict(&game.start()).value as usize] += 1;
                for position in reference.positions() {
                    check(&game, &*solver, &reference, position);
                }
            }
        }
        Ok(())
    });
    run.unwrap();
    assert!(proved.borrow().iter().all(|&roots| roots >= 5), "{proved:?}");
}
