//! What the clues so far say about the secret.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::deduction::rules::space::parts_by;
use crate::deduction::rules::{Clue, Code, Codes, Deduction, Id, Reply};
use crate::meter::{STRETCH, owned_bytes};
use crate::{Meter, Result, Watcher};

/// How many secrets are scored between two looks at the watcher.
const BATCH: usize = STRETCH as usize;

/// The memory for each secret while it is sorted: its number, its reply, and its place in a part.
const SECRET_BYTES: usize = 2 * size_of::<Id>() + size_of::<Reply>();

/// The secrets that fit every clue, in ascending order.
pub fn candidates(game: &dyn Deduction, clues: &[Clue], watcher: &Watcher) -> Result<Vec<Code>> {
    let space = game.space(watcher)?;
    let fitting = fitting(game, space.codes(), clues, watcher)?;
    let mut meter = Meter::new(watcher);
    meter.hold(fitting.capacity() * size_of::<Id>() + fitting.len() * size_of::<Code>())?;
    let mut candidates = Vec::with_capacity(fitting.len());
    for code in fitting.into_iter().map(|id| space.codes().code(id)) {
        if code.0.spilled() {
            meter.hold(owned_bytes(code))?;
        }
        meter.spend(1)?;
        candidates.push(code.clone());
    }
    Ok(candidates)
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
    let (mut breaches, meter) = (BTreeSet::new(), &mut Meter::new(watcher));
    for batch in codes.secrets().chunks(BATCH) {
        let mut broken = vec![Vec::new(); batch.len()];
        for (index, clue) in clues.iter().enumerate() {
            let replies = replies_to(game, codes, batch, &clue.guess, watcher)?;
            let wrong = broken.iter_mut().zip(replies).filter(|(_, reply)| *reply != clue.reply);
            for (broken, _) in wrong {
                broken.push(index);
            }
        }
        for broken in broken {
            // The set has room to spare, and a list of references to its members follows it.
            let bytes = owned_bytes(&broken) + 3 * size_of_val(&broken);
            if breaches.insert(broken) {
                meter.hold(bytes)?;
            }
        }
    }
    let mut breaches: Vec<&[usize]> = breaches.iter().map(Vec::as_slice).collect();
    breaches.sort_by_key(|broken| broken.len());
    for size in 0..=clues.len() {
        if let Some(mut chosen) = meeting_all(&breaches, size, meter)? {
            chosen.sort_unstable();
            return Ok(Some(chosen));
        }
    }
    Ok(None)
}

/// At most `size` indices among which every one of `sets` has a member.
fn meeting_all(sets: &[&[usize]], size: usize, meter: &mut Meter) -> Result<Option<Vec<usize>>> {
    let mut pending = vec![Vec::new()];
    while let Some(chosen) = pending.pop() {
        meter.spend(sets.len())?;
        let is_met = |set: &[usize]| chosen.iter().any(|index| set.binary_search(index).is_ok());
        let Some(shortest) = sets.iter().find(|set| !is_met(set)) else { return Ok(Some(chosen)) };
        if chosen.len() < size {
            pending.extend(shortest.iter().rev().map(|&index| [&chosen[..], &[index]].concat()));
        }
    }
    Ok(None)
}

pub(crate) fn fitting(
    game: &dyn Deduction,
    codes: &Codes,
    clues: &[Clue],
    watcher: &Watcher,
) -> Result<Vec<Id>> {
    watcher.fits((codes.secrets().len() * SECRET_BYTES) as u64)?;
    let mut secrets = codes.secrets().to_vec();
    for clue in clues {
        let mut replies = replies_to(game, codes, &secrets, &clue.guess, watcher)?.into_iter();
        secrets.retain(|_| replies.next() == Some(clue.reply));
    }
    Ok(secrets)
}

/// Uses the plain scorer, since a guess made elsewhere need not be a listed one.
pub(crate) fn replies_to(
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
