//! `solve` for a deduction game.

use hunsu_engine::deduction::{self, Clue, Plan, Reply, candidates, conflict, split};
use hunsu_engine::{Error, Result, Watcher};
use hunsu_rulesets::DeductionRules;

use crate::desk::Desk;
use crate::failure::{Failure, Mistake, Outcome, Status};
use crate::player::MethodName;
use crate::report::deduction::{
    ClueRow, Conflict, DeductionSolution, FEW, Remaining, Split, Totals,
};
use crate::request::Solve;
use crate::tree::{self, Format};

/// A smallest set of these clues that no secret fits.
pub fn conflict_among(
    game: &dyn DeductionRules,
    clues: &[Clue],
    watcher: &Watcher,
) -> Result<Option<Conflict>> {
    let row = |at: usize| ClueRow::new(game, at + 1, &clues[at]);
    Ok(conflict(game, clues, watcher)?
        .map(|places| Conflict { conflict: places.into_iter().map(row).collect() }))
}

/// Adds the clues given with `--after`. If no secret fits them all, shows those that conflict and fails.
pub fn read_clues(
    game: &dyn DeductionRules,
    mut clues: Vec<Clue>,
    after: &[String],
    desk: &mut Desk,
) -> Outcome<Vec<Clue>> {
    for text in after {
        clues.push(game.read_clue(text).map_err(Failure::refused(text))?);
    }
    if let Some(conflict) = conflict_among(game, &clues, &desk.watcher())? {
        desk.console.show(&conflict)?;
        return Err(Failure::Shown(Status::Failed));
    }
    if clues.iter().any(|clue| clue.reply == Reply::FOUND) {
        Err(Mistake::GameOver.into())
    } else {
        Ok(clues)
    }
}

pub fn solve(
    game: &dyn DeductionRules,
    clues: Vec<Clue>,
    request: &Solve,
    rules: String,
    desk: &mut Desk,
) -> Outcome {
    let name = match request.method {
        None | Some(MethodName::Auto) => MethodName::Minimax,
        Some(MethodName::Backward) => MethodName::Optimal,
        Some(name) => name,
    };
    let method = name.deduction()?;
    let path = request.tree.as_ref().map(|path| desk.path(path));
    let format = path.as_deref().map(Format::of).transpose()?;
    let first = request
        .first
        .as_deref()
        .map(|text| game.read_guess(text).map_err(Failure::refused(text)))
        .transpose()?;
    let watcher = desk.watcher();
    let clues = read_clues(game, clues, &request.after, desk)?;
    first.as_ref().map(|guess| super::check_guess(game, &clues, guess)).transpose()?;

    let fixed_first = first.is_some();
    let solution = deduction::solve(game, &clues, Plan { method, first }, &watcher)?;
    // What the search found is shown even when a limit or Ctrl-C ended it.
    let unhurried = Watcher::default();
    let opening = solution.tree.as_ref().map(|tree| {
        split(game, &clues, &tree.guess, &unhurried)
            .map(|parts| Split::new(game, &tree.guess, &parts))
    });
    let opening = opening.transpose()?;
    desk.console.show(&DeductionSolution {
        rules,
        method: name,
        remaining: Remaining::new(game, &candidates(game, &clues, &unhurried)?, FEW),
        best: opening.as_ref().map(|opening| opening.guess.clone()),
        split: opening.map(|opening| opening.split).unwrap_or_default(),
        totals: Totals::new(solution.tally),
        proven: solution.proven,
        lower_bound: solution.lower_bound,
        max_guesses: game.max_guesses(),
        fixed_first,
    })?;
    if let Some(((path, format), tree)) = path.zip(format).zip(solution.tree.as_ref()) {
        tree::write(game, tree, format, &path)?;
        desk.wrote(&path)?;
    }
    solution.stopped.map_or(Ok(()), |error: Error| Err(error.into()))
}
