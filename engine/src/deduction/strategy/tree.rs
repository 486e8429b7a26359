//! Whole strategies: growing one from a rule for the next guess, counting it, and checking it.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::clues::{fitting, replies_to};
use crate::deduction::rules::space::{open_parts, parts_by};
use crate::deduction::rules::{Clue, Code, Deduction, Id, Reply, Space};
use crate::{Error, Progress, Result, Unit, Watcher};

/// The most guesses on one line of a tree that a solver returns, so that callers may recurse.
pub const DEPTH_LIMIT: usize = 1000;

/// The memory for each secret: about two nodes of the tree, and as much for the levels behind it.
const SECRET_BYTES: u64 = 4 * size_of::<(Reply, Tree)>() as u64;

/// The most sets in a task for one thread. More would leave one thread with all the large ones.
const TASK_SETS: usize = 16;

/// A strategy: a guess, and how to go on after each reply but the winning one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    /// The guess to make.
    pub guess: Code,
    /// Solvers list these in reply order.
    pub replies: Vec<(Reply, Tree)>,
}

impl Tree {
    /// The rest of the strategy once the guess has got `reply`.
    pub fn after(&self, reply: Reply) -> Option<&Tree> {
        self.replies.iter().find(|(listed, _)| *listed == reply).map(|(_, tree)| tree)
    }
}

/// How a strategy does against every candidate.
///
/// One-step methods take no notice of `max_guesses`. The secrets that they find too late are
/// counted in `unsolved`, and in the other fields as well.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many secrets are found with 1, 2, … more guesses.
    pub histogram: Vec<u64>,
    /// The guesses for all secrets together.
    pub total: u64,
    /// The most guesses for one secret.
    pub worst: u32,
    /// How many secrets are not found within `max_guesses`.
    pub unsolved: u64,
}

impl Tally {
    pub(crate) fn new(histogram: Vec<u64>, guesses_left: Option<u32>) -> Tally {
        Tally {
            total: (1..).zip(&histogram).map(|(guesses, count)| guesses * count).sum(),
            worst: histogram.len() as u32,
            unsolved: guesses_left.map_or(0, |left| histogram.iter().skip(left as usize).sum()),
            histogram,
        }
    }
}

pub(crate) fn guesses_left(game: &dyn Deduction, clues: &[Clue]) -> Option<u32> {
    game.max_guesses().map(|most| most.saturating_sub(clues.len() as u32))
}

pub(crate) fn too_deep() -> Error {
    Error::TooLarge { unit: Unit::Moves, size: None, limit: DEPTH_LIMIT as u64 }
}

/// A first guess and the parts that it leaves open.
pub(crate) struct Opening {
    pub guess: Code,
    pub finds: bool,
    pub parts: Vec<(Reply, Vec<Id>)>,
}

impl Opening {
    pub fn new(
        game: &dyn Deduction,
        space: &dyn Space,
        secrets: &[Id],
        guess: Code,
        watcher: &Watcher,
    ) -> Result<Opening> {
        let replies = replies_to(game, space.codes(), secrets, &guess, watcher)?;
        let mut parts = parts_by(secrets, &replies);
        let finds = parts.pop_if(|(reply, _)| *reply == Reply::FOUND).is_some();
        Ok(Opening { guess, finds, parts })
    }
}

/// The tree and histogram of following `choose` after an opening.
///
/// `choose` is given the candidates and how many guesses the tree has made. The tree grows a level
/// at a time, so that deep ones need no stack and the threads have many sets to share.
pub(crate) fn grow(
    space: &dyn Space,
    opening: &Opening,
    choose: impl Fn(&[Id], u32) -> Result<Id> + Sync,
    watcher: &Watcher,
) -> Result<(Tree, Vec<u64>)> {
    let mut sets = opening.parts.clone();
    let total = sets.iter().map(|(_, set)| set.len() as u64).sum();
    watcher.fits(total * SECRET_BYTES)?;
    let mut histogram = vec![u64::from(opening.finds)];
    // For each node of each level: the reply that leads to it, its guess, and how many follow it.
    let mut levels: Vec<Vec<(Reply, Id, usize)>> = Vec::new();
    let done = AtomicU64::new(0);
    while !sets.is_empty() {
        if histogram.len() == DEPTH_LIMIT {
            return Err(too_deep());
        }
        let expand = |(reply, set): (Reply, Vec<Id>)| {
            if let [only] = set[..] {
                done.fetch_add(1, Ordering::Relaxed);
                return Ok(((reply, only, 0), true, Vec::new()));
            }
            watcher.check()?;
            let guess = choose(&set, histogram.len() as u32)?;
            let parts = open_parts(space, &set, guess)?;
            let finds = set.binary_search(&guess).is_ok();
            let done = done.fetch_add(finds.into(), Ordering::Relaxed);
            watcher.report(Progress::Count { unit: Unit::Secrets, done, total: Some(total) });
            Ok(((reply, guess, parts.len()), finds, parts))
        };
        let nodes = sets.into_par_iter().with_max_len(TASK_SETS).map(expand);
        let nodes = nodes.collect::<Result<Vec<_>>>()?;
        histogram.push(nodes.iter().filter(|(_, finds, _)| *finds).count() as u64);
        levels.push(nodes.iter().map(|(node, ..)| *node).collect());
        sets = nodes.into_iter().flat_map(|(.., parts)| parts).collect();
    }
    let replies = levels.into_iter().rev().fold(Vec::new(), |below, level| {
        let mut below = below.into_iter();
        let subtree = |(reply, guess, count)| {
            let guess = space.codes().code(guess).clone();
            (reply, Tree { guess, replies: below.by_ref().take(count).collect() })
        };
        level.into_iter().map(subtree).collect()
    });
    Ok((Tree { guess: opening.guess.clone(), replies }, histogram))
}

/// Where a strategy fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The lowest secret that leads there.
    pub secret: Code,
    /// The tree's guesses up to that point, with the replies that they got.
    pub path: Vec<Clue>,
    /// What is wrong there.
    pub flaw: Flaw,
}

/// How a strategy fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The tree does not go on after the last reply of the path.
    MissingReply,
    /// The next guess is not one that the rules list.
    NotAllowed(Code),
    /// The rules want a guess that may be the secret, and the next one cannot be.
    Inconsistent(Code),
    /// The path uses up the guesses.
    TooManyGuesses,
}

/// Plays a tree against every candidate with the plain scorer: its tally, or its first fault.
pub fn verify(
    game: &dyn Deduction,
    clues: &[Clue],
    tree: &Tree,
    watcher: &Watcher,
) -> Result<Result<Tally, Fault>> {
    let space = game.space(watcher)?;
    let codes = space.codes();
    let secrets = fitting(game, codes, clues, watcher)?;
    if secrets.is_empty() {
        return Err(Error::Contradiction);
    }
    let left = guesses_left(game, clues);
    let mut histogram = Vec::new();
    let mut path = Vec::new();
    let mut pending = vec![(0, None, Some(tree), secrets)];
    while let Some((depth, clue, tree, secrets)) = pending.pop() {
        path.truncate(usize::saturating_sub(depth, 1));
        path.extend(clue);
        let fault = |flaw| {
            Ok(Err(Fault { secret: codes.code(secrets[0]).clone(), path: path.clone(), flaw }))
        };
        if left.is_some_and(|left| depth >= left as usize) {
            return fault(Flaw::TooManyGuesses);
        }
        let Some(tree) = tree else { return fault(Flaw::MissingReply) };
        let Some(guess) = codes.id(&tree.guess) else {
            return fault(Flaw::NotAllowed(tree.guess.clone()));
        };
        if game.consistent_guesses() && secrets.binary_search(&guess).is_err() {
            return fault(Flaw::Inconsistent(tree.guess.clone()));
        }
        let step = Opening::new(game, &*space, &secrets, tree.guess.clone(), watcher)?;
        histogram.resize(histogram.len().max(depth + 1), 0);
        histogram[depth] += u64::from(step.finds);
        pending.extend(step.parts.into_iter().rev().map(|(reply, part)| {
            (depth + 1, Some(Clue { guess: tree.guess.clone(), reply }), tree.after(reply), part)
        }));
    }
    Ok(Ok(Tally::new(histogram, left)))
}
