//! The course of a round: guesses, replies and corrections.

use hunsu_engine::Error;
use hunsu_engine::deduction::{Code, Reply, split};
use hunsu_engine::players::Keeper;

use super::boards::Keeping;
use super::{DeductionRound, Step};
use crate::catalogue::{mistake, notice};
use crate::context::Context;
use crate::failure::{Failure, Result, within_limits};
use crate::play::{check_guess, conflict_among, found_in};
use crate::report::deduction::*;
use crate::report::{Notice, Report, Role};

/// The most guesses and replies that programs make alone before the prompt comes back.
const UNATTENDED_STEPS: usize = 200;

impl DeductionRound {
    fn push(&mut self, step: Step, by_person: bool) -> hunsu_engine::Result<()> {
        self.history.push(step, by_person);
        self.replay()
    }

    /// A person's replies that fit no secret.
    fn conflict(&self, context: &Context) -> hunsu_engine::Result<Option<Conflict>> {
        for (index, board) in self.boards.iter().enumerate() {
            let clues = self.state.clues(index);
            if board.keeper == Keeping::Person && !clues.is_empty() {
                let conflict =
                    within_limits(conflict_among(&*self.game, clues, &context.watcher()))?;
                if let Some(Some(conflict)) = conflict {
                    return Ok(Some(conflict));
                }
            }
        }
        Ok(None)
    }

    /// Refuses a reply that no secret at all gives to this guess.
    fn check_reply(&self, guess: &Code, reply: Reply, context: &Context) -> Result {
        let parts = within_limits(split(&*self.game, &[], guess, &context.watcher()))?;
        if parts.is_some_and(|parts| parts.iter().all(|&(possible, _)| possible != reply)) {
            let (guess, reply) = (self.game.code_text(guess), self.game.reply_text(reply));
            return Err(mistake::ImpossibleReply { guess, reply }.into());
        }
        Ok(())
    }

    /// Takes what a person typed: a guess, a reply, or both where both are theirs to give.
    pub(super) fn enter(&mut self, text: &str, context: &Context) -> Result<Vec<Report>> {
        if self.is_over() {
            return Err(Failure::GameOver);
        }
        let turn = self.state.turn();
        let person_guesses = self.boards[turn].guesser.is_none();
        let person_answers = self.boards[turn].keeper == Keeping::Person;
        if let Some(guess) = self.pending() {
            if !person_answers && !self.seats.paused {
                return Err(mistake::ComputersTurn.into());
            }
            let reply = self.game.read_reply(text).map_err(Failure::refused(text))?;
            self.check_reply(guess, reply, context)?;
            self.push(Step::Reply(reply), person_answers)?;
        } else if !person_guesses && !self.seats.paused {
            return Err(match self.conflict(context)? {
                Some(_) => Error::Contradiction.into(),
                None => mistake::ComputersTurn.into(),
            });
        } else {
            let (guess, reply) = match self.game.read_guess(text) {
                Err(_) if person_answers => {
                    let clue = self.game.read_clue(text).map_err(Failure::refused(text))?;
                    (clue.guess, Some(clue.reply))
                }
                guess => (guess.map_err(Failure::refused(text))?, None),
            };
            check_guess(&*self.game, self.state.clues(turn), &guess)?;
            if let Some(reply) = reply {
                self.check_reply(&guess, reply, context)?;
            }
            self.entry.go_past_save(context);
            self.push(Step::Guess(guess), person_guesses || self.mode() == Mode::Watching)?;
            if let Some(reply) = reply {
                self.push(Step::Reply(reply), false)?;
            }
        }
        let mut scene = DeductionScene::default();
        if self.pending().is_none() {
            scene.events.push(self.answered(self.history.len() / 2 - 1, context)?);
        }
        self.go_on(scene, context)
    }

    pub(super) fn tell_secret(&mut self, text: &str, context: &Context) -> Result<Vec<Report>> {
        // The refusal must not show what was typed unseen.
        let secret = self.game.read_secret(text).map_err(Failure::refused(""))?;
        if let Some(board) = self.untold() {
            self.boards[board].keeper = Keeping::Program(Keeper::Secret(secret));
        }
        self.go_on(DeductionScene::default(), context)
    }

    /// Makes the programs' guesses and replies, until a person has to act.
    fn run_programs(
        &mut self,
        events: &mut Vec<Event>,
        context: &Context,
    ) -> hunsu_engine::Result<()> {
        let (paused, watching) = (self.seats.paused, self.mode() == Mode::Watching);
        for _ in 0..UNATTENDED_STEPS {
            if !paused && let Some(conflict) = self.conflict(context)? {
                events.push(Event::Conflict(conflict));
                break;
            }
            if self.is_over() || self.untold().is_some() {
                break;
            }
            let (turn, pending) = (self.state.turn(), self.pending().cloned());
            let (board, clues) = (&mut self.boards[turn], self.state.clues(turn));
            match (pending, &mut board.guesser, &board.keeper) {
                (Some(guess), _, Keeping::Program(keeper))
                    if !paused || *keeper != Keeper::Adversary =>
                {
                    let reply = keeper.reply(&*self.game, clues, &guess, &context.watcher())?;
                    self.push(Step::Reply(reply), false)?;
                    events.push(self.answered(self.history.len() / 2 - 1, context)?);
                }
                (None, Some(guesser), _) if !paused => {
                    let chance = &mut self.seats.chance;
                    let pick = guesser.choose(&*self.game, clues, chance, &context.hurried())?;
                    if pick.unproven {
                        events.push(Event::Unproven);
                    }
                    self.push(Step::Guess(pick.chosen), watching)?;
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// Lets the programs act, and says what happened and how things stand, even if they were stopped.
    pub(super) fn go_on(
        &mut self,
        mut scene: DeductionScene,
        context: &Context,
    ) -> Result<Vec<Report>> {
        scene.stopped = self.run_programs(&mut scene.events, context).err();
        if matches!(scene.events.last(), Some(Event::Conflict(_))) {
            return Ok(vec![scene.into()]);
        }
        if self.seats.assist() && self.pending().is_none() && !self.is_over() && !self.seats.paused
        {
            scene.advice = within_limits(self.advise(context))?;
        }
        let mut reports = vec![self.scene(scene, context)?.into()];
        if let Err(Failure::File(path, cause)) = self.keep_record(context) {
            let cause = cause.to_string();
            reports.push(Notice::report(Role::Warning, notice::NotRecorded { path, cause }));
        }
        Ok(reports)
    }

    /// Keeps the result of a person who has looked for the computer's secret.
    fn keep_record(&mut self, context: &Context) -> Result {
        if self.mode() != Mode::YouGuess || !self.is_over() {
            return Ok(());
        }
        self.entry.unrecorded |= self.gave_up || self.seats.paused;
        let clues = self.state.clues(0);
        self.entry.close(&self.subject, clues.len() as u32, found_in(clues).is_some(), context)
    }

    /// The board on which a person gives the replies.
    fn answered_board(&self) -> Result<usize> {
        let board = self.boards.iter().position(|board| board.keeper == Keeping::Person);
        Ok(board.ok_or(mistake::KeptByComputer)?)
    }

    /// Compares a person's replies with those that their secret calls for. The secret is not kept.
    pub(super) fn audit(&self, text: &str) -> Result<Audit> {
        let (game, clues) = (&*self.game, self.state.clues(self.answered_board()?));
        let secret = game.read_secret(text).map_err(Failure::refused(text))?;
        let mut wrong = Vec::new();
        for (given, clue) in ClueRow::all(game, clues).into_iter().zip(clues) {
            if game.reply(&secret, &clue.guess)? != clue.reply {
                wrong.push(WrongAnswer { given, right: Score::new(game, &secret, &clue.guess)? });
            }
        }
        Ok(Audit { wrong })
    }

    pub(super) fn correct(
        &mut self,
        number: usize,
        text: &str,
        context: &Context,
    ) -> Result<Vec<Report>> {
        let board = self.answered_board()?;
        let clues = self.state.clues(board);
        let clue = clues.get(number.wrapping_sub(1));
        let clue = clue.ok_or(mistake::NoSuchClue { number, count: clues.len() })?;
        let reply = self.game.read_reply(text).map_err(Failure::refused(text))?;
        self.check_reply(&clue.guess, reply, context)?;
        let turn = (number - 1) * self.boards.len() + board;
        self.history.replace(2 * turn + 1, Step::Reply(reply));
        let computer_waits = self.pending().is_some() && self.boards[board].guesser.is_some();
        if reply == Reply::FOUND {
            self.history.truncate(2 * number * self.boards.len());
        } else if computer_waits && self.state.turn() == board {
            // It chose its waiting guess from the wrong clue.
            self.history.truncate(self.history.len() - 1);
        }
        self.replay()?;
        let events = vec![self.answered(turn, context)?];
        self.go_on(DeductionScene { events, ..DeductionScene::default() }, context)
    }
}
