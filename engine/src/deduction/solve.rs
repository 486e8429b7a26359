//! The two questions that callers ask: a whole strategy, or just the next guess.

use super::optimal::{self, Goal, Task};
use super::rules::{Clue, Code, Deduction, Id, Space};
use super::strategy::clues::fitting;
use super::strategy::one_step::{self, Contenders, Rule};
use super::strategy::tree::{Opening, grow, guesses_left};
use super::strategy::{Among, Solution, Tally};
use crate::{Error, Result, Watcher};

/// The secrets in the first sample, which gives a fair guess before any deadline.
const FIRST_SAMPLE: usize = 256;
/// How much larger each sample is than the last. Less gives a better guess at a deadline, and
/// spends more on samples where there is none.
const SAMPLE_GROWTH: usize = 4;

/// How guesses are chosen. Remaining ties go to a guess that may be the secret, then the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    /// The smallest largest part, then the smallest sum of squared parts.
    Minimax,
    /// The smallest largest part.
    Knuth,
    /// The most parts.
    MostParts,
    /// The smallest sum of squared parts.
    ExpectedSize,
    /// The greatest entropy; those within 1e-9 bits of it tie.
    Entropy,
    /// The lowest secret still possible.
    FirstPossible,
    /// The least total of guesses, within `max_guesses`.
    Optimal,
    /// The least worst case, within `max_guesses`.
    OptimalWorst,
}

impl Method {
    /// The one-step rule. For an optimal method, it is the one that stands in when time is short.
    fn rule(self) -> Option<Rule> {
        match self {
            Method::Minimax => Some(Rule::Minimax),
            Method::Knuth => Some(Rule::Knuth),
            Method::MostParts => Some(Rule::MostParts),
            Method::ExpectedSize => Some(Rule::ExpectedSize),
            Method::Entropy | Method::Optimal | Method::OptimalWorst => Some(Rule::Entropy),
            Method::FirstPossible => None,
        }
    }

    fn goal(self) -> Option<Goal> {
        match self {
            Method::Optimal => Some(Goal::Total),
            Method::OptimalWorst => Some(Goal::Worst),
            _ => None,
        }
    }
}

/// What to solve for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// How to choose guesses.
    pub method: Method,
    /// Fixes the next guess. Whether the rules allow it is the caller's to check.
    pub first: Option<Code>,
}

/// A whole strategy for the secrets that fit the clues.
///
/// It fails with [`Error::Contradiction`] if there are none, and with [`Error::TooLarge`] if a
/// line of the tree would be longer than [`DEPTH_LIMIT`](super::DEPTH_LIMIT).
pub fn solve(
    game: &dyn Deduction,
    clues: &[Clue],
    plan: Plan,
    watcher: &Watcher,
) -> Result<Solution> {
    let space = &*game.space(watcher)?;
    let secrets = possible(game, space, clues, watcher)?;
    if let Some(goal) = plan.method.goal() {
        let only_candidates = game.consistent_guesses();
        let left = guesses_left(game, clues);
        let opening = plan.first.map(|first| Opening::new(game, space, &secrets, first, watcher));
        let opening = opening.transpose()?;
        return optimal::solve(
            &Task { space, secrets, opening, left, only_candidates, goal },
            watcher,
        );
    }
    let choose = |set: &[Id], _| match plan.method.rule() {
        Some(rule) => one_step::choose(space, set, rule, game.consistent_guesses(), watcher),
        None => Ok(set[0]),
    };
    let first = match plan.first {
        Some(first) => first,
        None => space.codes().code(choose(&secrets, 0)?).clone(),
    };
    let opening = Opening::new(game, space, &secrets, first, watcher)?;
    let (tree, histogram) = grow(space, &opening, choose, watcher)?;
    Ok(Solution {
        secrets: secrets.len() as u64,
        tree: Some(tree),
        tally: Tally::new(histogram, guesses_left(game, clues)),
        proven: false,
        lower_bound: None,
        stopped: None,
    })
}

/// One guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The guess to make.
    pub guess: Code,
    /// Whether it is the method's own choice, and not the best that the time allowed.
    pub exact: bool,
}

/// The next guess alone. At the watcher's deadline it settles for the best seen so far.
///
/// Where no strategy fits `max_guesses`, an optimal method chooses by entropy.
pub fn next_guess(
    game: &dyn Deduction,
    clues: &[Clue],
    method: Method,
    among: Among,
    watcher: &Watcher,
) -> Result<Choice> {
    let patient = watcher.clone().without_deadline();
    let space = &*game.space(&patient)?;
    let secrets = possible(game, space, clues, &patient)?;
    let only_candidates = among == Among::Candidates || game.consistent_guesses();
    let mut guess = secrets[0];
    let outcome = match method.rule() {
        Some(rule) if secrets.len() > 2 => {
            refine(space, &secrets, rule, only_candidates, &mut guess, watcher)
        }
        _ => Ok(()),
    };
    let outcome = outcome.and_then(|()| {
        let Some(goal) = method.goal() else { return Ok(()) };
        let left = guesses_left(game, clues);
        let task = Task {
            space,
            secrets,
            opening: None,
            left,
            only_candidates: game.consistent_guesses(),
            goal,
        };
        guess = optimal::next_guess(&task, among, watcher)?.unwrap_or(guess);
        Ok(())
    });
    match outcome {
        Ok(()) | Err(Error::OutOfTime) => {
            Ok(Choice { guess: space.codes().code(guess).clone(), exact: outcome.is_ok() })
        }
        Err(error) => Err(error),
    }
}

/// Improves `guess` on ever larger samples, and at last on everything.
fn refine(
    space: &dyn Space,
    secrets: &[Id],
    rule: Rule,
    only_candidates: bool,
    guess: &mut Id,
    watcher: &Watcher,
) -> Result<()> {
    let on_sample = |guesses: &[Id], size| {
        let lists = Contenders { candidates: sample(guesses, size), others: Some(Vec::new()) };
        lists.best(space, &sample(secrets, size), rule, watcher)
    };
    let mut size = FIRST_SAMPLE;
    if secrets.len() > size {
        *guess = on_sample(secrets, size)?;
    }
    let lists = Contenders::new(space, secrets, only_candidates, watcher)?;
    while SAMPLE_GROWTH.pow(2) * size < secrets.len() {
        size *= SAMPLE_GROWTH;
        *guess = on_sample(&lists.candidates, size)?;
    }
    *guess = lists.best(space, secrets, rule, watcher)?;
    Ok(())
}

/// At most `size` of `ids`, one from each stretch, placed so as not to fall in step with a symbol.
fn sample(ids: &[Id], size: usize) -> Vec<Id> {
    let stretches = ids.chunks(ids.len().div_ceil(size)).zip(1u64..);
    let pick = |(stretch, index): (&[Id], u64)| {
        stretch[(index.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % stretch.len()]
    };
    stretches.map(pick).collect()
}

fn possible(
    game: &dyn Deduction,
    space: &dyn Space,
    clues: &[Clue],
    watcher: &Watcher,
) -> Result<Vec<Id>> {
    let secrets = fitting(game, space.codes(), clues, watcher)?;
    if secrets.is_empty() { Err(Error::Contradiction) } else { Ok(secrets) }
}
