//! What it means for a solver to agree with the reference.

use std::collections::HashSet;

use hunsu_engine::open::{Basis, Open, Reference, Solver};
use hunsu_engine::{Error, Next, Obstacle, Result, Value, Watcher};

pub fn assert_agrees<G: Open>(game: &G, solver: &dyn Solver<G>, reference: &Reference<G>) {
    let exhaustive = solver.basis() == Basis::Backward;
    assert_eq!(solver.census(), exhaustive.then(|| reference.census()));
    for position in reference.positions() {
        match check(game, solver, reference, position) {
            Err(Error::Unsuited(Obstacle::Cycles)) if !exhaustive && reference.has_cycles() => {}
            checked => checked.unwrap(),
        }
    }
}

fn check<G: Open>(
    game: &G,
    solver: &dyn Solver<G>,
    reference: &Reference<G>,
    position: &G::Position,
) -> Result<()> {
    let watcher = Watcher::default();
    let expected = reference.verdict(position);
    let solution = solver.solve(position, &watcher)?;
    let mut best = Vec::new();
    solver.best_moves(position, &mut best, &watcher)?;
    assert_eq!(solution.winning_moves, reference.winning_moves(position), "{position:?}");
    assert!(solution.best.as_ref().map_or(best.is_empty(), |chosen| best.contains(chosen)));
    let bare = solver.solve_value(position, &watcher)?;
    assert_eq!((bare.verdict, bare.best.is_none()), (solution.verdict, best.is_empty()));
    if let Some(chosen) = &bare.best {
        let (child, next) = game.child(position, chosen)?;
        assert_eq!(reference.verdict(&child).before(next).margin(), expected.margin());
    }
    if solver.basis() == Basis::Backward {
        assert_eq!(solution.best.as_ref(), best.first());
        assert_eq!(solution.verdict, expected, "{position:?}");
        assert_eq!(best, reference.best_moves(position), "{position:?}");
        return Ok(());
    }
    assert_eq!(solution.verdict.margin(), expected.margin(), "{position:?}");
    assert_eq!(best.is_empty(), game.ending(position)?.is_some());
    for chosen in &best {
        let (child, next) = game.child(position, chosen)?;
        assert_eq!(
            reference.verdict(&child).before(next).margin(),
            expected.margin(),
            "{position:?}"
        );
    }
    if expected.value == Value::Win && reference.has_cycles() {
        assert_wins(game, solver, position, true, &mut Vec::new(), &mut HashSet::new())?;
    }
    Ok(())
}

/// Follows every best move of the winner against every reply, and finds no way to go round.
pub fn assert_wins<G: Open>(
    game: &G,
    solver: &dyn Solver<G>,
    position: &G::Position,
    winner_moves: bool,
    line: &mut Vec<G::Position>,
    checked: &mut HashSet<G::Position>,
) -> Result<()> {
    assert!(!line.contains(position), "the winner goes round: {line:?}");
    if !checked.insert(position.clone()) {
        return Ok(());
    }
    let mut moves = Vec::new();
    if winner_moves {
        solver.best_moves(position, &mut moves, &Watcher::default())?;
    } else {
        game.moves(position, &mut moves)?;
    }
    line.push(position.clone());
    for chosen in moves {
        let (child, next) = game.child(position, &chosen)?;
        assert_wins(game, solver, &child, winner_moves == (next == Next::Again), line, checked)?;
    }
    line.pop();
    Ok(())
}
