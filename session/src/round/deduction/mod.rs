//! A round of a game with a secret: one board, or in a duel two that take turns.

mod advice;
mod boards;
mod course;
mod memo;
mod scene;
mod seal;

use std::sync::Arc;

use hunsu_engine::Seat;
use hunsu_engine::deduction::{Clue, Code, Reply};
use hunsu_rulesets::DeductionRules;
use hunsu_rulesets::code::Alphabet;
use hunsu_rulesets::load::Loaded;

use super::history::History;
use super::{Round, Seats};
use crate::catalogue::mistake;
use crate::commands::solve;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::play::DeductionState;
use crate::report::deduction::{DeductionScene, Event};
use crate::report::{Report, Who};
use crate::request::text::quote;
use crate::request::{Act, Solve};
use crate::store::Subject;
use crate::store::records::Entry;
use crate::store::saved::Lines;
use boards::{Board, Keeping};

/// The most candidates that are listed on request: a few screens.
const LISTED_CANDIDATES: usize = 300;

/// Half of a turn. Guesses and replies alternate, and in a duel so do the boards.
#[derive(Clone)]
enum Step {
    Guess(Code),
    Reply(Reply),
}

pub struct DeductionRound {
    game: Arc<dyn DeductionRules>,
    subject: Subject,
    seats: Seats,
    boards: Vec<Board>,
    history: History<Step>,
    /// Where the history has led.
    state: DeductionState,
    /// Whether the count of secrets still possible is shown beside a person's guesses.
    counting: bool,
    gave_up: bool,
    entry: Entry,
    /// How long the history was when a gentle hint was last given.
    hinted_at: Option<usize>,
}

impl DeductionRound {
    pub fn new(game: Arc<dyn DeductionRules>, loaded: &Loaded, seats: Seats) -> Self {
        DeductionRound {
            game,
            subject: Subject::of(loaded),
            seats,
            boards: vec![Board::default()],
            history: History::default(),
            state: DeductionState::new(1),
            counting: false,
            gave_up: false,
            entry: Entry::default(),
            hinted_at: None,
        }
    }

    fn begin(&mut self, context: &Context) -> Result {
        self.boards = boards::deal(&*self.game, &mut self.seats, context)?;
        // Whoever chose the secret or the seed could know the secret.
        let is_given = self.seats.seating.as_ref().is_some_and(|seating| seating.secret.is_some());
        self.entry = Entry::new(is_given || self.seats.options.seed.is_some(), context);
        (self.history, self.gave_up, self.hinted_at) = (History::default(), false, None);
        Ok(self.replay()?)
    }

    /// Brings the state up to date, after any change to the history.
    fn replay(&mut self) -> hunsu_engine::Result<()> {
        self.state = DeductionState::new(self.boards.len());
        for pair in self.history.steps().zip(self.history.steps().skip(1)) {
            if let (Step::Guess(guess), &Step::Reply(reply)) = pair {
                self.state.play(&*self.game, self.state.turn(), guess, reply)?;
            }
        }
        Ok(())
    }

    /// The guess that waits for its reply.
    fn pending(&self) -> Option<&Code> {
        match self.history.steps().next_back() {
            Some(Step::Guess(guess)) => Some(guess),
            _ => None,
        }
    }

    fn is_over(&self) -> bool {
        self.gave_up || (self.pending().is_none() && self.state.is_over(&*self.game))
    }

    /// The board that questions are about: in a duel, that of the person at the screen.
    fn focus(&self) -> usize {
        let turn = self.state.turn();
        let mut boards = std::iter::once(turn).chain(0..self.boards.len());
        boards.find(|&board| self.boards[board].guesser.is_none()).unwrap_or(turn)
    }

    /// The clues of that board.
    fn clues(&self) -> &[Clue] {
        self.state.clues(self.focus())
    }

    /// Who guesses on this board.
    fn guesser(&self, board: usize) -> Who {
        match self.boards.as_slice() {
            [Board { guesser: None, keeper: Keeping::Person, .. }] => Who::You,
            _ => self.seats.who(Seat::after(board)),
        }
    }

    /// The board whose secret has yet to be typed, the second before the first.
    fn untold(&self) -> Option<usize> {
        self.boards.iter().rposition(|board| board.keeper == Keeping::Untold)
    }
}

impl Round for DeductionRound {
    fn seats(&self) -> &Seats {
        &self.seats
    }

    fn seats_mut(&mut self) -> &mut Seats {
        &mut self.seats
    }

    fn seat(&mut self, seats: Seats, start: Option<&str>, context: &Context) -> Result {
        if start.is_some() {
            return Err(mistake::OpenOnly { what: "--start" }.into());
        }
        let earlier = std::mem::replace(&mut self.seats, seats);
        self.begin(context).inspect_err(|_| self.seats = earlier)
    }

    fn proceed(&mut self, context: &Context) -> Result<Vec<Report>> {
        let introduction = (self.history.len() == 0).then(|| self.mode());
        self.go_on(DeductionScene { introduction, ..DeductionScene::default() }, context)
    }

    fn act(&mut self, act: Act, context: &Context) -> Result<Vec<Report>> {
        let after = |events| DeductionScene { events, ..DeductionScene::default() };
        let report = match act {
            Act::Move(text) => return self.enter(&text, context),
            Act::Secret(text) if self.untold().is_some() => {
                return self.tell_secret(&text, context);
            }
            Act::Correct(number, text) => return self.correct(number, &text, context),
            Act::Sealed(seal) => return self.unseal(&seal).map(|()| Vec::new()),
            Act::Position(_) => return Err(mistake::OpenOnly { what: "position" }.into()),
            Act::Restart => {
                // The secret that was given for one round would make the next no game at all.
                if let Some(seating) = &mut self.seats.seating {
                    seating.secret = None;
                }
                self.begin(context)?;
                return self.proceed(context);
            }
            Act::Undo | Act::Redo if self.has_shown_a_secret() => return Err(Failure::GameOver),
            Act::Undo => {
                self.history.undo()?;
                self.replay()?;
                // Guessing again with a reply already seen is no fair result.
                let is_own_guess = self.boards[self.state.turn()].guesser.is_none();
                self.entry.unrecorded |= is_own_guess && self.pending().is_none();
                self.scene(after(vec![Event::TookBack]), context)?.into()
            }
            Act::Redo => {
                let from = self.history.len() / 2;
                self.history.redo()?;
                self.replay()?;
                let events =
                    (from..self.history.len() / 2).map(|turn| self.answered(turn, context));
                return self.go_on(after(events.collect::<hunsu_engine::Result<_>>()?), context);
            }
            Act::GiveUp => {
                self.check_give_up()?;
                self.gave_up = true;
                self.entry.go_past_save(context);
                return self.go_on(after(Vec::new()), context);
            }
            Act::Board | Act::History => self.clue_history(context)?.into(),
            Act::Remaining(Some(counting)) => {
                self.counting = counting;
                self.clue_history(context)?.into()
            }
            Act::Remaining(None) => self.remaining(self.clues(), 0, &context.watcher())?.into(),
            Act::Candidates => {
                self.entry.hints += 1;
                self.remaining(self.clues(), LISTED_CANDIDATES, &context.watcher())?.into()
            }
            Act::Memo(change) => self.memo(change)?.into(),
            Act::Moves => self.rate_guesses(context)?.into(),
            Act::Hint => self.hint(false, context)?,
            Act::FullHint => self.hint(true, context)?,
            Act::Why(about) => self.why(about.as_deref(), context)?,
            Act::Review => self.review(context)?.into(),
            Act::Secret(text) => self.audit(&text)?.into(),
        };
        Ok(vec![report])
    }

    fn solve(
        &mut self,
        request: &Solve,
        loaded: &Loaded,
        context: &Context,
    ) -> Result<Vec<Report>> {
        self.entry.hints += 1;
        // Once the secret is found, the game from its start is all that is left to solve.
        let clues = if self.is_over() { Vec::new() } else { self.clues().into() };
        solve::deduction(&*self.game, clues, request, loaded, context)
    }

    fn is_under_way(&self) -> bool {
        self.history.has_persons_step() && !self.is_over()
    }

    fn result(&self) -> Option<Option<Seat>> {
        self.is_over().then(|| self.state.winner())
    }

    fn check_give_up(&self) -> Result {
        if self.is_over() {
            return Err(Failure::GameOver);
        } else if self.boards.iter().all(|board| board.keeper == Keeping::Person) {
            return Err(mistake::KeptByPerson.into());
        }
        Ok(())
    }

    fn awaited_secret(&self) -> Option<Who> {
        Some(self.seats.who(!Seat::after(self.untold()?)))
    }

    fn mark_saved(&mut self) {
        self.entry.mark_saved();
    }

    fn save(&self, context: &Context) -> Lines {
        let mut lines = Vec::new();
        if self.seats.seating.is_some() {
            lines.push(format!("sealed {}", self.seal(context)));
        }
        for (index, step) in self.history.steps().enumerate() {
            match step {
                Step::Guess(code) => {
                    lines.push(format!("guess {}", quote(&self.game.code_text(code))))
                }
                Step::Reply(_) if self.boards[index / 2 % self.boards.len()].secret().is_some() => {
                }
                &Step::Reply(reply) => {
                    lines.push(format!("answer {}", quote(&self.game.reply_text(reply))))
                }
            }
        }
        if self.counting {
            lines.push("remaining on".into());
        }
        if self.gave_up {
            lines.extend(["giveup".into(), "yes".into()]);
        }
        Lines { setup: Vec::new(), play: lines }
    }

    fn completions(&self, _: Context) -> Box<dyn Fn() -> Vec<String>> {
        let names = match self.pegs() {
            Some((Alphabet::Names(names), _)) => names,
            _ => Vec::new(),
        };
        Box::new(move || names.iter().filter(|name| name.chars().count() > 1).cloned().collect())
    }
}
