//! The course of a round: guesses, replies, corrections and the end.

use hunsu_engine::deduction::{Clue, Code, Reply, candidates, split};
use hunsu_engine::players::Keeper;
use hunsu_engine::{Error, Game};
use hunsu_rulesets::DeductionRules;

use super::seats::Keeping;
use super::solve::conflict_among;
use super::{DeductionSession, Step};
use crate::commands::score::pegs;
use crate::desk::Desk;
use crate::failure::{Failure, Mistake, Outcome};
use crate::records;
use crate::report::deduction::{
    Audit, Awaited, BoardEnd, BoardHistory, ClueRow, Event, FEW, Finish, HistoryTable, Mode, Round,
    WrongAnswer,
};
use crate::report::within_limits;

/// The most guesses and replies that programs make alone before the prompt comes back.
const UNATTENDED_STEPS: usize = 200;

fn is_found(clues: &[Clue]) -> bool {
    clues.last().is_some_and(|clue| clue.reply == Reply::FOUND)
}

/// Refuses a guess that these clues rule out: one already made, or one that must be possible and is not.
pub fn check_guess(game: &dyn DeductionRules, clues: &[Clue], guess: &Code) -> Outcome {
    if let Some(made) = clues.iter().find(|clue| clue.guess == *guess) {
        return Err(Mistake::AlreadyGuessed {
            guess: game.code_text(guess),
            reply: game.reply_text(made.reply),
        }
        .into());
    }
    for clue in clues.iter().filter(|_| game.consistent_guesses()) {
        if game.reply(guess, &clue.guess)? != clue.reply {
            return Err(Mistake::InconsistentGuess(game.code_text(guess)).into());
        }
    }
    Ok(())
}

impl DeductionSession {
    /// A duel ends only when both have had the same number of turns.
    pub(super) fn is_over(&self) -> bool {
        let ended =
            |board| self.game.ending(&self.clues(board)).is_ok_and(|ending| ending.is_some());
        self.gave_up
            || (self.pending().is_none() && self.turn() == 0 && (0..self.boards.len()).any(ended))
    }

    /// A board on which a person's replies fit no secret.
    fn contradicted(&self, desk: &Desk) -> Outcome<Option<(usize, Event)>> {
        for board in (0..self.boards.len())
            .filter(|&board| self.boards[board].keeper == Keeping::Person && self.history.len() > 1)
        {
            if let Some(conflict) =
                within_limits(conflict_among(&*self.game, &self.clues(board), &desk.watcher()))?
                    .flatten()
            {
                return Ok(Some((board, Event::Conflict(conflict))));
            }
        }
        Ok(None)
    }

    fn check_reply(&self, guess: &Code, reply: Reply, desk: &Desk) -> Outcome {
        match within_limits(split(&*self.game, &[], guess, &desk.watcher()))? {
            Some(parts) if parts.iter().all(|&(possible, _)| possible != reply) => {
                Err(Mistake::ImpossibleReply {
                    guess: self.game.code_text(guess),
                    reply: self.game.reply_text(reply),
                }
                .into())
            }
            _ => Ok(()),
        }
    }

    /// Takes what a person typed: a guess, a reply, or both where both are theirs to give.
    pub(super) fn enter(&mut self, text: &str, desk: &mut Desk) -> Outcome {
        if self.is_over() {
            return Err(Mistake::GameOver.into());
        }
        let board = &self.boards[self.turn()];
        let (person_guesses, person_answers) =
            (board.guesser.is_none(), board.keeper == Keeping::Person);
        let mut round = Round::default();
        if let Some(guess) = self.pending() {
            if !person_answers && !desk.paused {
                return Err(Mistake::ComputersTurn.into());
            }
            let reply = self.game.read_reply(text).map_err(Failure::refused(text))?;
            self.check_reply(guess, reply, desk)?;
            self.history.push(Step::Reply(reply), person_answers);
        } else if !person_guesses && !desk.paused {
            return Err(self
                .contradicted(desk)?
                .map_or(Mistake::ComputersTurn.into(), |_| Error::Contradiction.into()));
        } else {
            let (guess, reply) = match self.game.read_guess(text) {
                Err(_) if person_answers => {
                    self.game.read_clue(text).map(|clue| (clue.guess, Some(clue.reply)))
                }
                guess => guess.map(|guess| (guess, None)),
            }
            .map_err(Failure::refused(text))?;
            check_guess(&*self.game, &self.clues(self.turn()), &guess)?;
            reply.map(|reply| self.check_reply(&guess, reply, desk)).transpose()?;
            let programs_alone = self.mode() == Mode::Watching;
            self.history.push(Step::Guess(guess), person_guesses || programs_alone);
            reply.into_iter().for_each(|reply| self.history.push(Step::Reply(reply), false));
        }
        if self.pending().is_none() {
            round.events.push(self.answered(self.history.len() / 2 - 1, desk)?);
        }
        self.proceed(round, desk)
    }

    /// A clue as a row of the history, with the count of secrets after it where that is shown.
    fn row(&self, board: usize, clues: &[Clue], desk: &Desk) -> Outcome<ClueRow> {
        let is_puzzle =
            self.boards[board].guesser.is_none() && self.boards[board].keeper != Keeping::Person;
        let counted = if self.counting || !is_puzzle {
            within_limits(candidates(&*self.game, clues, &desk.watcher()))?
        } else {
            None
        };
        Ok(ClueRow {
            remaining: counted.map(|left| left.len() as u64),
            ..ClueRow::new(&*self.game, clues.len(), &clues[clues.len() - 1])
        })
    }

    /// The event of this turn, counted over all boards from 0.
    pub(super) fn answered(&self, turn: usize, desk: &Desk) -> Outcome<Event> {
        let (board, index) = (turn % self.boards.len(), turn / self.boards.len());
        let by = (self.boards.len() > 1).then(|| self.guesser(board));
        Ok(Event::Answered { by, row: self.row(board, &self.clues(board)[..=index], desk)? })
    }

    pub(super) fn table(&self, desk: &Desk) -> Outcome<HistoryTable> {
        let board = |board| {
            let clues = self.clues(board);
            let rows = (1..=clues.len())
                .map(|count| self.row(board, &clues[..count], desk))
                .collect::<Outcome<_>>()?;
            Ok(BoardHistory { by: self.guesser(board), clues: rows })
        };
        Ok(HistoryTable {
            boards: (0..self.boards.len()).map(board).collect::<Outcome<_>>()?,
            memo: self.memo_sheet(),
        })
    }

    /// Makes the programs' guesses and replies, until a person has to act.
    fn run_programs(&mut self, events: &mut Vec<Event>, desk: &mut Desk) -> Outcome {
        for _ in 0..UNATTENDED_STEPS {
            if !desk.paused
                && let Some((_, conflict)) = self.contradicted(desk)?
            {
                events.push(conflict);
                break;
            }
            if self.is_over() || self.boards.iter().any(|board| board.keeper == Keeping::Untold) {
                break;
            }
            let (turn, watching) = (self.turn(), self.mode() == Mode::Watching);
            let (clues, pending) = (self.clues(turn), self.pending().cloned());
            let board = &mut self.boards[turn];
            match (pending, &mut board.guesser, &board.keeper) {
                (Some(guess), _, Keeping::Program(keeper))
                    if !desk.paused || *keeper != Keeper::Adversary =>
                {
                    let reply = keeper.reply(&*self.game, &clues, &guess, &desk.watcher())?;
                    self.history.push(Step::Reply(reply), false);
                    events.push(self.answered(self.history.len() / 2 - 1, desk)?);
                }
                (None, Some(guesser), _) if !desk.paused => {
                    let watcher = desk.hurried();
                    let pick = guesser.choose(&*self.game, &clues, &mut desk.chance, &watcher)?;
                    events.extend(pick.unproven.then_some(Event::Unproven));
                    self.history.push(Step::Guess(pick.chosen), watching);
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// Lets the programs act, and shows what happened and how things stand, even if they were stopped.
    pub(super) fn proceed(&mut self, mut round: Round, desk: &mut Desk) -> Outcome {
        let ran = self.run_programs(&mut round.events, desk);
        let is_stuck = matches!(round.events.last(), Some(Event::Conflict(_)));
        if self.mode() == Mode::Assist
            && self.pending().is_none()
            && !self.is_over()
            && !is_stuck
            && !desk.paused
        {
            round.advice = within_limits(self.advise(desk))?;
        }
        let recorded = self.record(desk);
        if is_stuck { desk.console.show(&round) } else { self.show(round, desk) }
            .and(ran)
            .and(recorded)
    }

    /// Keeps the result of a person who has found the computer's secret.
    fn record(&mut self, desk: &mut Desk) -> Outcome {
        if self.mode() != Mode::YouGuess
            || !self.is_over()
            || self.gave_up
            || std::mem::replace(&mut self.unrecorded, true)
            || desk.paused
            || desk.origin.scripts > 0
        {
            return Ok(());
        }
        let clues = self.clues(0);
        records::append(&self.subject, self.round, clues.len() as u32, is_found(&clues), self.hints)
    }

    pub(super) fn show(&self, mut round: Round, desk: &mut Desk) -> Outcome {
        let turn = self.turn();
        if self.is_over() {
            round.finish = Some(self.finish(desk)?);
        } else if self.boards.iter().all(|board| board.keeper != Keeping::Untold) {
            let clues = self.clues(turn);
            let by = self.guesser(turn);
            round.awaited = Some(match self.pending() {
                Some(guess) => Awaited::Reply {
                    by,
                    guess: self.game.code_text(guess),
                    remaining: if self.boards[turn].guesser.is_some() {
                        within_limits(self.remaining(&clues, FEW, desk))?
                    } else {
                        None
                    },
                    example: if clues.is_empty() { self.example_reply(guess, desk) } else { None },
                },
                None => Awaited::Guess {
                    by: (self.boards.len() > 1 || self.boards[turn].guesser.is_some())
                        .then_some(by),
                    by_program: self.boards[turn].guesser.is_some(),
                    left: self
                        .game
                        .max_guesses()
                        .map(|most| most.saturating_sub(clues.len() as u32)),
                    to_draw: turn == 1 && is_found(&self.clues(0)),
                },
            });
        }
        round.over = round.finish.is_some();
        desk.console.show(&round)
    }

    /// A likely reply, to show how replies are written. It owes nothing to any secret.
    fn example_reply(&self, guess: &Code, desk: &Desk) -> Option<String> {
        let parts = split(&*self.game, &[], guess, &desk.watcher()).ok()?;
        parts
            .get(parts.len().saturating_sub(1) * 2 / 3)
            .map(|&(reply, _)| self.game.reply_text(reply))
    }

    fn finish(&self, desk: &Desk) -> Outcome<Finish> {
        let end = |index: usize| -> Outcome<BoardEnd> {
            let (board, clues) = (&self.boards[index], self.clues(index));
            let secret = match &board.keeper {
                Keeping::Program(Keeper::Adversary) => {
                    candidates(&*self.game, &clues, &desk.watcher())?.into_iter().next()
                }
                _ => board.secret().cloned(),
            };
            let secret = secret.map(|secret| self.game.code_text(&secret));
            Ok(BoardEnd {
                by: self.guesser(index),
                guesses: clues.len(),
                found: is_found(&clues),
                secret,
            })
        };
        let boards: Vec<BoardEnd> = (0..self.boards.len()).map(end).collect::<Outcome<_>>()?;
        let winner = match boards.as_slice() {
            [_, _] if self.gave_up => {
                let quitter = if self.boards[self.turn()].guesser.is_none() {
                    self.turn()
                } else {
                    1 - self.turn()
                };
                Some(boards[1 - quitter].by)
            }
            [one, other] if one.found != other.found => {
                Some(if one.found { one.by } else { other.by })
            }
            _ => None,
        };
        Ok(Finish { boards, winner, gave_up: self.gave_up })
    }

    /// The board on which a person gives the replies.
    fn answered_board(&self) -> Result<usize, Mistake> {
        self.boards
            .iter()
            .position(|board| board.keeper == Keeping::Person)
            .ok_or(Mistake::KeptByComputer)
    }

    /// Compares a person's replies with those that their secret calls for. The secret is not kept.
    pub(super) fn audit(&self, text: &str, desk: &mut Desk) -> Outcome {
        let clues = self.clues(self.answered_board()?);
        let secret = self.game.read_secret(text).map_err(Failure::refused(text))?;
        let mut wrong = Vec::new();
        for (number, clue) in (1..).zip(&clues) {
            if self.game.reply(&secret, &clue.guess)? != clue.reply {
                wrong.push(WrongAnswer {
                    given: ClueRow::new(&*self.game, number, clue),
                    right: pegs(&*self.game, &secret, &clue.guess)?,
                });
            }
        }
        desk.console.show(&Audit { wrong })
    }

    pub(super) fn correct(&mut self, number: usize, text: &str, desk: &mut Desk) -> Outcome {
        let board = self.answered_board()?;
        let clues = self.clues(board);
        let clue = clues
            .get(number.wrapping_sub(1))
            .ok_or(Mistake::NoSuchClue { number, count: clues.len() })?;
        let reply = self.game.read_reply(text).map_err(Failure::refused(text))?;
        self.check_reply(&clue.guess, reply, desk)?;
        let turn = (number - 1) * self.boards.len() + board;
        self.history.replace(2 * turn + 1, Step::Reply(reply));
        if reply == Reply::FOUND {
            self.history.truncate(2 * number * self.boards.len());
        } else if self.pending().is_some()
            && self.turn() == board
            && self.boards[board].guesser.is_some()
        {
            // The computer chose its waiting guess from the wrong clue.
            self.history.truncate(self.history.len() - 1);
        }
        self.proceed(Round { events: vec![self.answered(turn, desk)?], ..Round::default() }, desk)
    }
}
