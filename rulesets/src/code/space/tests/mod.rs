//! The deduction solvers, on code games of every rule, against plain exhaustive search.

mod exhaustive;
mod known;
mod random;

use std::sync::Arc;

use hunsu_engine::deduction::*;
use hunsu_engine::{Chance, Result, Watcher};
use rand::seq::IndexedRandom;

use super::{Listing, build, symmetry};
use crate::code::feedback::Feedback;

const RULES: [Feedback; 6] = [
    Feedback::Counts,
    Feedback::Exact,
    Feedback::Shared,
    Feedback::PerSlot,
    Feedback::Positions,
    Feedback::HigherLower,
];

/// A game given by its lists.
#[derive(Clone)]
struct Listable {
    feedback: Feedback,
    secrets: Vec<Code>,
    guesses: Vec<Code>,
    max_guesses: Option<u32>,
    consistent: bool,
    space: Arc<dyn Space>,
}

impl Listable {
    fn new(feedback: Feedback, secrets: Vec<Code>, guesses: Vec<Code>) -> Self {
        let listing = Listing {
            feedback,
            length: guesses[0].0.len(),
            symbols: *guesses.iter().flat_map(|code| &code.0).max().unwrap() as usize + 1,
            secrets: secrets.clone(),
            guesses: guesses.clone(),
        };
        let space = build(listing, &Watcher::default()).unwrap();
        Listable { feedback, secrets, guesses, max_guesses: None, consistent: false, space }
    }

    fn of(feedback: Feedback, codes: Vec<Code>) -> Self {
        Listable::new(feedback, codes.clone(), codes)
    }

    /// The same game as a plugin would bring it: with a plain scorer only.
    fn with_plain_scorer(&self) -> Self {
        let feedback = self.feedback;
        let codes = Codes::new(self.secrets.clone(), self.guesses.clone())
            .and_then(|codes| codes.with_symmetry(symmetry(feedback), &Watcher::default()));
        let reply = move |secret: &Code, guess: &Code| Ok(feedback.reply(&secret.0, &guess.0));
        Listable { space: Arc::new(Listed::plain(codes.unwrap(), reply)), ..self.clone() }
    }

    fn clue(&self, secret: &Code, guess: &Code) -> Clue {
        Clue { guess: guess.clone(), reply: self.feedback.reply(&secret.0, &guess.0) }
    }

    fn solve(&self, method: Method) -> Solution {
        solve(self, &[], Plan { method, first: None }, &Watcher::default()).unwrap()
    }
}

impl Deduction for Listable {
    fn reply(&self, secret: &Code, guess: &Code) -> Result<Reply> {
        Ok(self.clue(secret, guess).reply)
    }

    fn space(&self, _: &Watcher) -> Result<Arc<dyn Space>> {
        Ok(self.space.clone())
    }

    fn random_secret(&self, chance: &mut Chance) -> Result<Code> {
        Ok(self.secrets.choose(chance).unwrap().clone())
    }

    fn max_guesses(&self) -> Option<u32> {
        self.max_guesses
    }

    fn consistent_guesses(&self) -> bool {
        self.consistent
    }

    fn code_text(&self, code: &Code) -> String {
        format!("{:?}", code.0)
    }

    fn reply_text(&self, reply: Reply) -> String {
        reply.0.to_string()
    }
}

fn code(symbols: &[Symbol]) -> Code {
    Code(symbols.into())
}

fn rows(length: u32, symbols: u32) -> Vec<Code> {
    let row = |number| (0..length).rev().map(move |power| number / symbols.pow(power) % symbols);
    (0..symbols.pow(length)).map(|number| Code(row(number).collect())).collect()
}

fn distinct(mut codes: Vec<Code>) -> Vec<Code> {
    codes.retain(|code| (0..code.0.len()).all(|at| !code.0[..at].contains(&code.0[at])));
    codes
}
