//! What the clues so far say about the secret.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::space::parts_by;
use super::{Clue, Code, Codes, Deduction, Id, Reply};
use crate::{Result, Watcher};

/// How many secrets are scored between two looks at the watcher.
const BATCH: usize = 4096;

/// The secrets that fit every clue, in ascending order.
pub fn candidates(game: &dyn Deduction, clues: &[Clue], watcher: &Watcher) -> Result<Vec<Code>> {
    let space = game.space(watcher)?;
    let fitting = fitting(game, space.codes(), clues, watcher)?;
    Ok(fitting.into_iter().map(|id| space.codes().code(id).clone()).collect())
}

/// How many candidates give each reply to `guess`, in reply order, the winning reply included.
pub fn split(
    game: &dyn Deduction,
    clues: &[Clue],
    guess: &Code,
    watcher: &Watcher,
) -> Result<Vec<(Reply, u64)>> {
    let space = game.space(watcher)?;
    let secrets = fitting(game, space.codes(), clues, watcher)?;
    let parts = parts_by(&secrets, &replies_to(game, space.codes(), &secrets, guess, watcher)?);
    Ok(parts.into_iter().map(|(reply, part)| (reply, part.len() as u64)).collect())
}

/// The indices of a smallest set of clues that no secret fits, or `None` if a secret fits them all.
pub fn conflict(
    game: &dyn Deduction,
    clues: &[Clue],
    watcher: &Watcher,
) -> Result<Option<Vec<usize>>> {
    let space = game.space(watcher)?;
    let codes = space.codes();
    if !fitting(game, codes, clues, watcher)?.is_empty() {
        return Ok(None);
    }
    // A set of clues conflicts when it holds, for every secret, a clue that the secret breaks.
    let mut breaches = BTreeSet::new();
    for batch in codes.secrets().chunks(BATCH) {
        let mut broken = vec![Vec::new(); batch.len()];
        for (index, clue) in clues.iter().enumerate() {
            let replies = replies_to(game, codes, batch, &clue.guess, watcher)?;
            let wrong = broken.iter_mut().zip(replies).filter(|(_, reply)| *reply != clue.reply);
            wrong.for_each(|(broken, _)| broken.push(index));
        }
        breaches.extend(broken);
    }
    let mut breaches: Vec<&[usize]> = breaches.iter().map(Vec::as_slice).collect();
    breaches.sort_by_key(|broken| broken.len());
    for size in 0..=clues.len() {
        if let Some(mut chosen) = meeting_all(&breaches, size, watcher)? {
            chosen.sort_unstable();
            return Ok(Some(chosen));
        }
    }
    Ok(None)
}

/// At most `size` indices among which every one of `sets` has a member.
fn meeting_all(sets: &[&[usize]], size: usize, watcher: &Watcher) -> Result<Option<Vec<usize>>> {
    // Each entry is a choice so far, with the sets that it does not meet yet.
    let mut pending = vec![(Vec::new(), sets.to_vec())];
    while let Some((chosen, unmet)) = pending.pop() {
        watcher.check()?;
        let Some(&shortest) = unmet.first() else { return Ok(Some(chosen)) };
        if chosen.len() < size {
            pending.extend(shortest.iter().rev().map(|index| {
                let unmet = unmet.iter().filter(|set| set.binary_search(index).is_err());
                ([&chosen[..], &[*index]].concat(), unmet.copied().collect())
            }));
        }
    }
    Ok(None)
}

pub(super) fn fitting(
    game: &dyn Deduction,
    codes: &Codes,
    clues: &[Clue],
    watcher: &Watcher,
) -> Result<Vec<Id>> {
    let mut secrets = codes.secrets().to_vec();
    for clue in clues {
        let mut replies = replies_to(game, codes, &secrets, &clue.guess, watcher)?.into_iter();
        secrets.retain(|_| replies.next() == Some(clue.reply));
    }
    Ok(secrets)
}

/// Uses the plain scorer, since a guess made elsewhere need not be a listed one.
pub(super) fn replies_to(
    game: &dyn Deduction,
    codes: &Codes,
    secrets: &[Id],
    guess: &Code,
    watcher: &Watcher,
) -> Result<Vec<Reply>> {
    let mut replies = vec![Reply::FOUND; secrets.len()];
    replies.par_chunks_mut(BATCH).zip(secrets.par_chunks(BATCH)).try_for_each(
        |(replies, secrets)| {
            for (reply, &secret) in replies.iter_mut().zip(secrets) {
                *reply = game.reply(codes.code(secret), guess)?;
            }
            watcher.check()
        },
    )?;
    Ok(replies)
}
