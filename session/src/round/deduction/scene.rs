//! How a round stands, as reports.

use hunsu_engine::deduction::{Clue, Code, candidates, split};
use hunsu_engine::players::Keeper;
use hunsu_engine::{Result, Watcher};

use super::DeductionRound;
use super::boards::Keeping;
use crate::context::Context;
use crate::failure::within_limits;
use crate::play::found_in;
use crate::report::deduction::*;

impl DeductionRound {
    /// How many secrets fit these clues, and which if they are at most `listed`.
    pub(super) fn remaining(
        &self,
        clues: &[Clue],
        listed: usize,
        watcher: &Watcher,
    ) -> Result<Remaining> {
        Ok(Remaining::new(&*self.game, &candidates(&*self.game, clues, watcher)?, listed))
    }

    /// A board's clue with this number, and the count of secrets after it where that is shown.
    fn row(&self, board: usize, number: usize, watcher: &Watcher) -> Result<ClueRow> {
        let clues = &self.state.clues(board)[..number];
        let mut row = ClueRow::new(&*self.game, number, &clues[number - 1]);
        if self.counting || !self.boards[board].is_puzzle() {
            row.remaining =
                within_limits(self.remaining(clues, 0, watcher))?.map(|left| left.secrets);
        }
        Ok(row)
    }

    /// The event of this turn, counted over all boards from 0.
    pub(super) fn answered(&self, turn: usize, context: &Context) -> Result<Event> {
        let (board, number) = (turn % self.boards.len(), turn / self.boards.len() + 1);
        let by = (self.boards.len() > 1).then(|| self.guesser(board));
        Ok(Event::Answered { by, row: self.row(board, number, &context.watcher())? })
    }

    pub(super) fn clue_history(&self, context: &Context) -> Result<ClueHistory> {
        let (mut boards, watcher) = (Vec::new(), context.watcher());
        for board in 0..self.boards.len() {
            let rows =
                (1..=self.state.clues(board).len()).map(|number| self.row(board, number, &watcher));
            boards.push(BoardHistory {
                by: self.guesser(board),
                clues: rows.collect::<Result<_>>()?,
            });
        }
        Ok(ClueHistory { boards, memo: self.memo_sheet() })
    }

    /// Adds to a scene what the round waits for, or how it ended.
    pub(super) fn scene(
        &self,
        mut scene: DeductionScene,
        context: &Context,
    ) -> Result<DeductionScene> {
        scene.over = self.is_over();
        if scene.over {
            scene.finish = Some(self.finish(&context.watcher())?);
        } else if self.untold().is_none() {
            scene.awaited = Some(self.awaited(&context.watcher())?);
        }
        Ok(scene)
    }

    fn awaited(&self, watcher: &Watcher) -> Result<Awaited> {
        let turn = self.state.turn();
        let (clues, by) = (self.state.clues(turn), self.guesser(turn));
        let by_program = self.boards[turn].guesser.is_some();
        let Some(guess) = self.pending() else {
            return Ok(Awaited::Guess {
                by: (self.boards.len() > 1 || by_program).then_some(by),
                by_program,
                left: self.game.max_guesses().map(|most| most.saturating_sub(clues.len() as u32)),
                to_draw: turn == 1 && found_in(self.state.clues(0)).is_some(),
            });
        };
        Ok(Awaited::Reply {
            by,
            guess: self.game.code_text(guess),
            remaining: if by_program {
                within_limits(self.remaining(clues, FEW, watcher))?
            } else {
                None
            },
            example: if clues.is_empty() { self.example_reply(guess, watcher) } else { None },
        })
    }

    /// A reply from the middle of their order, to show how they are written. It owes nothing to any secret.
    fn example_reply(&self, guess: &Code, watcher: &Watcher) -> Option<String> {
        let parts = split(&*self.game, &[], guess, watcher).ok()?;
        Some(self.game.reply_text(parts.get(parts.len().saturating_sub(1) * 2 / 3)?.0))
    }

    /// Whether the round has ended with a secret that was not found, and so was told.
    pub(super) fn has_shown_a_secret(&self) -> bool {
        let is_shown = |board: usize| {
            self.boards[board].keeper != Keeping::Person
                && found_in(self.state.clues(board)).is_none()
        };
        self.gave_up || (self.is_over() && (0..self.boards.len()).any(is_shown))
    }

    fn finish(&self, watcher: &Watcher) -> Result<DeductionFinish> {
        let mut boards = Vec::new();
        for (index, board) in self.boards.iter().enumerate() {
            let clues = self.state.clues(index);
            let secret = match board.keeper {
                Keeping::Program(Keeper::Adversary) => {
                    candidates(&*self.game, clues, watcher)?.into_iter().next()
                }
                _ => board.secret().cloned(),
            };
            boards.push(BoardEnd {
                by: self.guesser(index),
                guesses: clues.len(),
                found: found_in(clues).is_some(),
                secret: secret.map(|secret| self.game.code_text(&secret)),
            });
        }
        let winner = match boards.len() {
            1 => None,
            _ if self.gave_up => Some(boards[1 - self.focus()].by),
            _ => self.state.winner().map(|seat| boards[seat.index()].by),
        };
        Ok(DeductionFinish { boards, winner, gave_up: self.gave_up })
    }
}
