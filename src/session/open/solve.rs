//! `solve` for an open game.

use std::sync::Arc;

use hunsu_engine::open::Method;
use hunsu_rulesets::OpenRules;

use super::graph;
use crate::desk::Desk;
use crate::failure::{Failure, Mistake, Outcome};
use crate::player::MethodName;
use crate::report::open::{Grounds, OpenSolution};
use crate::request::Solve;
use crate::tree::Format;

pub fn solve<G: OpenRules>(
    game: &Arc<G>,
    mut position: G::Position,
    request: &Solve,
    rules: String,
    desk: &mut Desk,
) -> Outcome {
    if request.first.is_some() {
        return Err(Mistake::DeductionOnly("--first").into());
    }
    let method = request.method.map_or(Ok(Method::Auto), MethodName::open)?;
    let tree = request.tree.as_ref().map(|path| desk.path(path));
    if let Some(path) = tree.as_ref().filter(|path| Format::of(path).ok() != Some(Format::Dot)) {
        return Err(Mistake::TreeFormat(path.clone()).into());
    }
    for text in &request.after {
        if game.ending(&position)?.is_some() {
            return Err(Mistake::GameOver.into());
        }
        let chosen = game.read_move(&position, text).map_err(Failure::refused(text))?;
        position = game.play(&position, &chosen, &())?;
    }
    let watcher = desk.watcher();
    let solver = game.clone().solver(&position, method, &watcher)?;
    let solution = solver.solve(&position, &watcher)?;
    let text = |chosen: &G::Move| game.move_text(&position, chosen);
    let census = solver.census();
    desk.console.show(&OpenSolution {
        rules,
        position: game.position_text(&position),
        picture: game.draw(&position),
        method: Grounds(request.method, solver.basis()),
        worth: solution.verdict.into(),
        best: solution.best.as_ref().map(text),
        winning_moves: solution.winning_moves.iter().map(text).collect(),
        more_winning_moves: solution.more_winning_moves,
        grundy: solution.verdict.grundy,
        positions: census.map(|census| census.win + census.loss + census.draw),
        census,
    })?;
    if let Some(path) = tree {
        graph::write(&**game, &*solver, position, &path, &watcher)?;
        desk.wrote(&path)?;
    }
    Ok(())
}
