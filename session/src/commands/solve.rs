//! `solve` for each family, and `verify`.

use std::path::PathBuf;
use std::sync::Arc;

use hunsu_engine::Watcher;
use hunsu_engine::deduction::{self, Clue, Fault, Flaw, Plan, candidates, split};
use hunsu_engine::open::{self, Basis, Coverage, Method};
use hunsu_rulesets::load::Loaded;
use hunsu_rulesets::{DeductionRules, OpenRules};

use crate::catalogue::{mistake, notice};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::play::{OpenState, check_guess, conflict_among, found_in};
use crate::report::deduction::*;
use crate::report::open::OpenSolution;
use crate::report::{Detail, Notice, Report, Role, RulesReport};
use crate::request::{MethodName, Solve, Verify};
use crate::store::tree::{self, Format};
use crate::store::{Subject, graph};

/// Where and how the tree is to be written. Whatever would refuse it does so before the work.
fn destination(
    request: &Solve,
    loaded: &Loaded,
    is_open: bool,
    context: &Context,
) -> Result<Option<(PathBuf, Format)>> {
    let Some(path) = request.tree.as_ref().map(|path| context.path(path)) else { return Ok(None) };
    context.check_place(&path)?;
    if loaded.reads(&path) {
        return Err(mistake::OwnInput { path }.into());
    }
    let format = match Format::of(&path) {
        Some(format) if !is_open || format == Format::Dot => format,
        _ if is_open => return Err(mistake::GraphFormat { path }.into()),
        _ => return Err(mistake::TreeFormat { path }.into()),
    };
    let untrusted = context.origin.untrusted;
    if context.is_taken(&path, Some(format.opening())) && (untrusted || !request.force) {
        return Err(mistake::NotOurs { path, untrusted }.into());
    }
    Ok(Some((path, format)))
}

/// The note that a file was written. A failure goes to `stopped`, so that the solution is still shown.
fn note_writing(written: Result, path: PathBuf, stopped: &mut Option<Failure>) -> Option<Report> {
    match written {
        Ok(()) => Some(Notice::report(Role::Aside, notice::Wrote { path })),
        Err(failure) => {
            *stopped = Some(failure);
            None
        }
    }
}

fn basis_word(basis: Basis) -> &'static str {
    match basis {
        Basis::Backward => "backward",
        Basis::Minimax => "minimax",
        Basis::Grundy => "grundy",
        Basis::Period { .. } => "period",
        Basis::Theorem(name) => name,
    }
}

pub fn open<G: OpenRules>(
    game: &Arc<G>,
    mut state: OpenState<G::Position>,
    request: &Solve,
    loaded: &Loaded,
    context: &Context,
) -> Result<Vec<Report>> {
    if request.first.is_some() {
        return Err(mistake::DeductionOnly { what: "--first" }.into());
    }
    let (method, watcher) = (request.method.open()?, context.watcher());
    let destination = destination(request, loaded, true, context)?;
    if let Some(text) = &request.start {
        state = OpenState::read(&**game, text)?;
    }
    for text in &request.after {
        state.play(&**game, &state.read_move(&**game, text)?)?;
    }
    let position = state.position;

    let (value_only, chosen_memory) = (request.value_only, context.options.max_memory.is_some());
    let asked = open::Request { method, value_only, chosen_memory };
    let (solver, solution) = open::solve(game, &position, asked, &watcher)?;
    let text = |chosen: &G::Move| game.move_text(&position, chosen);
    let winning_moves = solution.winning_moves.iter().map(text).collect();
    let (basis, census) = (basis_word(solver.basis()), solver.census());
    let mut report = OpenSolution {
        rules: RulesReport::new(loaded, Detail::Brief),
        position: game.position_text(&position),
        picture: game.draw(&position),
        method: if method == Method::Auto { basis } else { request.method.word() },
        basis,
        grounds: solver.basis(),
        worth: solution.verdict.into(),
        best: solution.best.as_ref().map(text),
        winning_moves: if value_only { None } else { Some(winning_moves) },
        more_winning_moves: matches!(solution.coverage, Coverage::First | Coverage::Proved),
        coverage: solution.coverage,
        grundy: solution.verdict.grundy,
        positions: census.map(|census| census.win + census.loss + census.draw),
        census,
        stopped: None,
    };
    let Some((path, _)) = destination else { return Ok(vec![report.into()]) };
    let graph = graph::text(&**game, &*solver, position, &Subject::of(loaded), &watcher);
    let written =
        graph.and_then(|graph| context.write(&path, &mut |out| out.write_all(graph.as_bytes())));
    let note = note_writing(written, path, &mut report.stopped);
    Ok([report.into()].into_iter().chain(note).collect())
}

/// Adds the clues given with `--after`, and gives those that conflict if no secret fits them all.
fn add_clues(
    game: &dyn DeductionRules,
    clues: &mut Vec<Clue>,
    after: &[String],
    watcher: &Watcher,
) -> Result<Option<Conflict>> {
    for text in after {
        clues.push(game.read_clue(text).map_err(Failure::refused(text))?);
    }
    let conflict = conflict_among(game, clues, watcher)?;
    if conflict.is_none() && (1..=clues.len()).any(|count| found_in(&clues[..count]).is_some()) {
        return Err(Failure::GameOver);
    }
    Ok(conflict)
}

pub fn deduction(
    game: &dyn DeductionRules,
    mut clues: Vec<Clue>,
    request: &Solve,
    loaded: &Loaded,
    context: &Context,
) -> Result<Vec<Report>> {
    if request.start.is_some() {
        return Err(mistake::OpenOnly { what: "--start" }.into());
    }
    if request.value_only {
        return Err(mistake::OpenOnly { what: "--value-only" }.into());
    }
    let name = match request.method {
        MethodName::Auto => MethodName::Minimax,
        MethodName::Backward => MethodName::Optimal,
        name => name,
    };
    let (method, watcher) = (name.deduction()?, context.watcher());
    let destination = destination(request, loaded, false, context)?;
    let read = |text| game.read_guess(text).map_err(Failure::refused(text));
    let first = request.first.as_deref().map(read).transpose()?;
    if let Some(conflict) = add_clues(game, &mut clues, &request.after, &watcher)? {
        return Ok(vec![conflict.into()]);
    }
    if let Some(guess) = &first {
        check_guess(game, &clues, guess)?;
    }
    let remaining = Remaining::new(game, &candidates(game, &clues, &watcher)?, FEW);
    let solution = deduction::solve(game, &clues, Plan { method, first }, &watcher)?;

    // What the search found is reported even when a limit or Ctrl-C ended it.
    let mut report = DeductionSolution {
        rules: RulesReport::new(loaded, Detail::Brief),
        method: name.word(),
        remaining,
        best: None,
        split: Vec::new(),
        totals: solution.tally.into(),
        proven: solution.proven,
        lower_bound: solution.lower_bound,
        max_guesses: game.max_guesses(),
        fixed_first: request.first.is_some(),
        stopped: solution.stopped.map(Failure::Engine),
    };
    let Some(tree) = solution.tree else { return Ok(vec![report.into()]) };
    let opening =
        Split::new(game, &tree.guess, &split(game, &clues, &tree.guess, &Watcher::default())?);
    (report.best, report.split) = (Some(opening.guess), opening.split);
    let Some((path, format)) = destination else { return Ok(vec![report.into()]) };
    let subject = Subject::of(loaded);
    let written =
        context.write(&path, &mut |out| tree::Writer { game, out }.write(&tree, format, &subject));
    let note = note_writing(written, path, &mut report.stopped);
    Ok([report.into()].into_iter().chain(note).collect())
}

pub fn verify(loaded: &Loaded, request: &Verify, context: &Context) -> Result<Report> {
    let (game, watcher) = (super::deduction(loaded, "verify")?, context.watcher());
    let tree = tree::read(game, &context.path(&request.tree), context)?;
    let mut clues = Vec::new();
    if let Some(conflict) = add_clues(game, &mut clues, &request.after, &watcher)? {
        return Ok(conflict.into());
    }
    let verified = match deduction::verify(game, &clues, &tree, &watcher)? {
        Ok(tally) => {
            let secrets = Some(tally.histogram.iter().sum());
            Verified { valid: true, totals: Some(tally.into()), secrets, fault: None }
        }
        Err(Fault { secret, path, flaw }) => {
            let flaw = match flaw {
                Flaw::MissingReply => TreeFlaw::MissingReply,
                Flaw::NotAllowed(guess) => TreeFlaw::NotAllowed(game.code_text(&guess)),
                Flaw::Inconsistent(guess) => TreeFlaw::Inconsistent(game.code_text(&guess)),
                Flaw::TooManyGuesses => TreeFlaw::TooManyGuesses,
            };
            let fault = TreeFault {
                flaw,
                secret: game.code_text(&secret),
                path: ClueRow::all(game, &path),
            };
            Verified { valid: false, totals: None, secrets: None, fault: Some(fault) }
        }
    };
    Ok(verified.into())
}
