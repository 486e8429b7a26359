use std::cmp::Ordering;

use hunsu_engine::deduction::{Clue, Code, Reply, conflict};
use hunsu_engine::{Game, Seat, Watcher};
use hunsu_rulesets::DeductionRules;

use crate::catalogue::mistake;
use crate::failure::Result;
use crate::report::deduction::{ClueRow, Conflict};

/// A game with a secret as it stands: the clues of one guesser, or in a duel those of two.
///
/// The boards of a duel do not affect each other, so they may be played in turns or one by one.
pub struct DeductionState {
    /// The first seat guesses on the first board.
    boards: Vec<Vec<Clue>>,
}

impl DeductionState {
    pub fn new(boards: usize) -> Self {
        DeductionState { boards: vec![Vec::new(); boards] }
    }

    pub fn restart(&mut self) {
        self.boards.iter_mut().for_each(Vec::clear);
    }

    pub fn clues(&self, board: usize) -> &[Clue] {
        &self.boards[board]
    }

    /// The board that is next when they are played in turns.
    pub fn turn(&self) -> usize {
        (0..self.boards.len()).min_by_key(|&board| self.boards[board].len()).unwrap_or(0)
    }

    pub fn play(
        &mut self,
        game: &dyn DeductionRules,
        board: usize,
        guess: &Code,
        reply: Reply,
    ) -> hunsu_engine::Result<()> {
        game.advance(&mut self.boards[board], guess, &reply).map(drop)
    }

    /// Whether this board's secret is found, or its guesses are used up.
    pub fn has_ended(&self, game: &dyn DeductionRules, board: usize) -> bool {
        matches!(game.ending(&self.boards[board]), Ok(Some(_)))
    }

    /// Played in turns, a duel is over only when both have had as many.
    pub fn is_over(&self, game: &dyn DeductionRules) -> bool {
        self.turn() == 0 && (0..self.boards.len()).any(|board| self.has_ended(game, board))
    }

    /// Fewer guesses win a duel, and equal counts draw. A lone guesser wins by finding the secret.
    pub fn winner(&self) -> Option<Seat> {
        let guesses = |clues| found_in(clues).unwrap_or(u32::MAX);
        let first = guesses(&self.boards[0]);
        match first.cmp(&self.boards.get(1).map_or(u32::MAX - 1, |clues| guesses(clues))) {
            Ordering::Less => Some(Seat::First),
            Ordering::Equal => None,
            Ordering::Greater => Some(Seat::Second),
        }
    }
}

/// How many guesses found the secret, if these did.
pub fn found_in(clues: &[Clue]) -> Option<u32> {
    (clues.last()?.reply == Reply::FOUND).then_some(clues.len() as u32)
}

/// Refuses a guess that these clues rule out: one already made, or one that must be possible and is not.
pub fn check_guess(game: &dyn DeductionRules, clues: &[Clue], code: &Code) -> Result {
    if let Some(made) = clues.iter().find(|clue| clue.guess == *code) {
        let (guess, reply) = (game.code_text(code), game.reply_text(made.reply));
        return Err(mistake::AlreadyGuessed { guess, reply }.into());
    }
    if game.consistent_guesses() {
        for clue in clues {
            if game.reply(code, &clue.guess)? != clue.reply {
                return Err(mistake::InconsistentGuess { guess: game.code_text(code) }.into());
            }
        }
    }
    Ok(())
}

/// A smallest set of these clues that no secret fits.
pub fn conflict_among(
    game: &dyn DeductionRules,
    clues: &[Clue],
    watcher: &Watcher,
) -> hunsu_engine::Result<Option<Conflict>> {
    let row = |at: usize| ClueRow::new(game, at + 1, &clues[at]);
    let places = conflict(game, clues, watcher)?;
    Ok(places.map(|places| Conflict { conflict: places.into_iter().map(row).collect() }))
}
