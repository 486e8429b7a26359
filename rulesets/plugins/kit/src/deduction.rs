//! A deduction game behind the C interface.
//!
//! Every `extern` function here is called only by the host, with the state that [`create`] made
//! and with arrays of the sizes that `hunsu.h` states. That is what each `unsafe` block relies on.

use std::slice::{from_raw_parts, from_raw_parts_mut};

use hunsu_engine::Watcher;
use hunsu_engine::deduction::{Code, Deduction, Reply, Symbol};

use crate::Plugin;
use crate::abi::{self, State, Status, Text};
use crate::boundary::{Failure, answer, destroy, guard, new_game};

/// A game in which a keeper holds a secret. Its [`Deduction::space`] lists its codes, which are
/// all equally long.
pub trait DeductionPlugin: Plugin + Deduction {
    /// Wrong guesses get replies from 0 up to, but not including, this.
    fn replies(&self) -> u32;
}

struct Hosted<G> {
    game: G,
    length: usize,
    codes: Vec<Symbol>,
}

pub(crate) unsafe extern "C" fn create<G: DeductionPlugin>(
    values: *const i64,
    table: *mut abi::Deduction,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe { guard(text, || table_of(new_game::<G>(values)?).map(|made| table.write(made))) }
}

fn table_of<G: DeductionPlugin>(game: G) -> Result<abi::Deduction, Failure> {
    let space = game.space(&Watcher::default())?;
    let (guesses, secrets) = (space.codes().guesses(), space.codes().secrets());
    let length = guesses.first().map_or(0, |code| code.0.len());
    if guesses.iter().any(|code| code.0.len() != length) {
        return Err(Failure("its codes differ in length".into()));
    }
    let others = (0..guesses.len() as u32).filter(|id| secrets.binary_search(id).is_err());
    let ids = secrets.iter().copied().chain(others);
    let codes = ids.flat_map(|id| guesses[id as usize].0.iter().copied()).collect();
    // A count too large for the interface is past the host's limits as well.
    let count = |count: usize| count.try_into().unwrap_or(u32::MAX);
    Ok(abi::Deduction {
        length: count(length),
        secrets: count(secrets.len()),
        other_guesses: count(guesses.len() - secrets.len()),
        replies: game.replies(),
        max_guesses: game.max_guesses().unwrap_or(0),
        consistent_guesses: game.consistent_guesses().into(),
        state: Box::into_raw(Box::new(Hosted { game, length, codes })).cast(),
        destroy: Some(destroy::<Hosted<G>>),
        list: Some(list::<G>),
        reply: Some(reply::<G>),
        code_text: Some(code_text::<G>),
        reply_text: Some(reply_text::<G>),
    })
}

unsafe extern "C" fn list<G>(state: State, into: *mut u32, _: *const Text) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        let Hosted::<G> { codes, .. } = &*state.cast();
        into.copy_from_nonoverlapping(codes.as_ptr(), codes.len());
    }
    abi::OK
}

unsafe extern "C" fn reply<G: Deduction>(
    state: State,
    secrets: *const u32,
    count: usize,
    guess: *const u32,
    replies: *mut u32,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        let Hosted::<G> { game, length, .. } = &*state.cast();
        let guess = Code(from_raw_parts(guess, *length).into());
        let secrets = from_raw_parts(secrets, count * length).chunks_exact(*length);
        guard(text, || {
            let mut secret = guess.clone();
            for (symbols, reply) in secrets.zip(from_raw_parts_mut(replies, count)) {
                secret.0.copy_from_slice(symbols);
                *reply = game.reply(&secret, &guess)?.0.try_into().unwrap_or(u32::MAX);
            }
            Ok(())
        })
    }
}

unsafe extern "C" fn code_text<G: Deduction>(
    state: State,
    code: *const u32,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        let Hosted::<G> { game, length, .. } = &*state.cast();
        answer(text, || Ok(game.code_text(&Code(from_raw_parts(code, *length).into()))))
    }
}

unsafe extern "C" fn reply_text<G: Deduction>(
    state: State,
    reply: u32,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        let Hosted::<G> { game, .. } = &*state.cast();
        answer(text, || Ok(game.reply_text(Reply(reply.into()))))
    }
}
