//! Playing a deduction game: one board, or in a duel two that take turns.

mod advice;
mod memo;
mod round;
mod seal;
mod seats;
mod solve;

use std::sync::Arc;

use hunsu_engine::deduction::{Clue, Code, Reply};
use hunsu_engine::{Chance, Seat};
use hunsu_rulesets::DeductionRules;
use hunsu_rulesets::code::Alphabet;
use hunsu_rulesets::load::Loaded;
use rand::Rng;

use super::history::History;
use super::{Question, Session, is_yes, who};
use crate::desk::Desk;
use crate::failure::{Failure, Mistake, Outcome};
use crate::prompt::quote;
use crate::records::Subject;
use crate::report::deduction::{Event, Round};
use crate::report::{Notice, RulesReport, Who};
use crate::request::{Act, Play, Solve, Switch};
use crate::view::Say;
use seats::{Board, Keeping};

pub use round::check_guess;
pub use seats::strategy;
pub use solve::read_clues;

/// Half of a turn. Guesses and replies alternate, and in a duel so do the boards.
#[derive(Clone)]
enum Step {
    Guess(Code),
    Reply(Reply),
}

pub struct DeductionSession {
    game: Arc<dyn DeductionRules>,
    subject: Subject,
    seating: Option<Play>,
    /// The first player guesses on the first board.
    boards: Vec<Board>,
    history: History<Step>,
    /// Whether the count of secrets still possible is shown beside a person's guesses.
    counting: bool,
    asking: bool,
    gave_up: bool,
    /// The round is already in the records, or has lost its right to be.
    unrecorded: bool,
    /// The round's number in the records.
    round: u64,
    hints: u32,
    /// How long the history was when a gentle hint was last given.
    hinted_at: Option<usize>,
}

impl DeductionSession {
    pub fn new(game: Arc<dyn DeductionRules>, loaded: &Loaded) -> Self {
        DeductionSession {
            game,
            subject: Subject::of(loaded),
            seating: None,
            boards: vec![Board::default()],
            history: History::default(),
            counting: false,
            asking: false,
            gave_up: false,
            unrecorded: false,
            round: 0,
            hints: 0,
            hinted_at: None,
        }
    }

    /// The board whose turn it is.
    fn turn(&self) -> usize {
        self.history.len() / 2 % self.boards.len()
    }

    /// The board that questions are about: in a duel, that of the person at the screen.
    fn focus(&self) -> usize {
        let mine = |board: &usize| self.boards[*board].guesser.is_none();
        Some(self.turn()).filter(mine).or((0..self.boards.len()).find(mine)).unwrap_or(self.turn())
    }

    /// The guess that waits for its reply.
    fn pending(&self) -> Option<&Code> {
        match self.history.steps().next_back() {
            Some(Step::Guess(guess)) => Some(guess),
            _ => None,
        }
    }

    fn clues(&self, board: usize) -> Vec<Clue> {
        let turns =
            self.history.steps().zip(self.history.steps().skip(1)).filter_map(|pair| match pair {
                (Step::Guess(guess), Step::Reply(reply)) => {
                    Some(Clue { guess: guess.clone(), reply: *reply })
                }
                _ => None,
            });
        turns.skip(board).step_by(self.boards.len()).collect()
    }

    /// Who guesses on this board.
    fn guesser(&self, board: usize) -> Who {
        match self.boards.as_slice() {
            [Board { guesser: None, keeper: Keeping::Person, .. }] => Who::You,
            _ => who(self.seating.as_ref(), Seat::after(board)),
        }
    }

    /// Whether the round has ended with a secret that was not found, and so was told.
    fn has_shown_a_secret(&self) -> bool {
        let is_lost =
            |board: usize| self.clues(board).last().is_none_or(|clue| clue.reply != Reply::FOUND);
        self.is_over()
            && (0..self.boards.len())
                .any(|board| self.boards[board].keeper != Keeping::Person && is_lost(board))
    }

    fn begin_round(&mut self, desk: &mut Desk) -> Outcome {
        self.boards = seats::boards(&*self.game, self.seating.as_ref(), desk)?;
        self.history = History::default();
        (self.gave_up, self.hints, self.hinted_at) = (false, 0, None);
        // Not from the session's chance, which a seed repeats.
        self.round = rand::make_rng::<Chance>().next_u64() >> 11;
        self.unrecorded = self.seating.as_ref().is_some_and(|play| play.secret.is_some());
        Ok(())
    }

    fn opening(&mut self, desk: &mut Desk) -> Outcome {
        self.proceed(Round { introduction: Some(self.mode()), ..Round::default() }, desk)
    }
}

impl Session for DeductionSession {
    fn seat(&mut self, play: &Play, rules: Option<RulesReport>, desk: &mut Desk) -> Outcome {
        let earlier = self.seating.replace(play.clone());
        self.begin_round(desk).inspect_err(|_| self.seating = earlier)?;
        desk.console.aside(&rules.map(|rules| rules.say()).unwrap_or_default())?;
        self.opening(desk)
    }

    fn seating(&self) -> Option<Play> {
        self.seating.clone()
    }

    fn act(&mut self, act: Act, desk: &mut Desk) -> Outcome {
        match act {
            Act::Move(text) => self.enter(&text, desk),
            Act::Wake if self.history.len() == 0 => self.opening(desk),
            Act::Wake => self.proceed(Round::default(), desk),
            Act::Board | Act::History => desk.console.show(&self.table(desk)?),
            Act::Restart => {
                // The secret that was given for one round would make the next no game at all.
                self.seating.iter_mut().for_each(|play| play.secret = None);
                self.begin_round(desk)?;
                self.opening(desk)
            }
            Act::Undo | Act::Redo if self.gave_up || self.has_shown_a_secret() => {
                Err(Mistake::GameOver.into())
            }
            Act::Undo => {
                self.history.undo()?;
                // Guessing again with a reply already seen is no fair result.
                self.unrecorded |=
                    self.boards[self.turn()].guesser.is_none() && self.pending().is_none();
                self.show(Round { events: vec![Event::TookBack], ..Round::default() }, desk)
            }
            Act::Redo => {
                let from = self.history.len() / 2;
                self.history.redo()?;
                let events = (from..self.history.len() / 2)
                    .map(|turn| self.answered(turn, desk))
                    .collect::<Outcome<_>>()?;
                self.proceed(Round { events, ..Round::default() }, desk)
            }
            Act::GiveUp if self.is_over() => Err(Mistake::GameOver.into()),
            Act::GiveUp if self.boards.iter().all(|board| board.keeper == Keeping::Person) => {
                Err(Mistake::KeptByPerson.into())
            }
            Act::GiveUp => {
                self.asking = true;
                Ok(())
            }
            Act::Remaining(Some(switch)) => {
                self.counting = switch == Switch::On;
                desk.console.show(&self.table(desk)?)
            }
            Act::Remaining(None) => {
                desk.console.show(&self.remaining(&self.clues(self.focus()), 0, desk)?)
            }
            Act::Candidates => desk.console.show(&self.remaining(
                &self.clues(self.focus()),
                advice::LISTED_CANDIDATES,
                desk,
            )?),
            Act::Memo(change) => self.memo(change, desk),
            Act::Moves => self.rate_guesses(desk),
            Act::Hint { full } => self.hint(full, desk),
            Act::Why(about) => self.why(about.as_deref(), desk),
            Act::Review => self.review(desk),
            Act::Secret(text) if self.question().is_some() => self.answer(&text, desk),
            Act::Secret(text) => self.audit(&text, desk),
            Act::Correct(number, text) => self.correct(number, &text, desk),
            Act::Sealed(seal) => self.unseal(&seal),
            Act::Position(_) => Err(Mistake::OpenOnly("position").into()),
        }
    }

    fn solve(&mut self, request: &Solve, rules: String, desk: &mut Desk) -> Outcome {
        self.hints += 1;
        // Once the secret is found, the game from its start is all that is left to solve.
        let clues = if self.is_over() { Vec::new() } else { self.clues(self.focus()) };
        solve::solve(&*self.game, clues, request, rules, desk)
    }

    fn question(&self) -> Option<Question> {
        let untold = self.boards.iter().rposition(|board| board.keeper == Keeping::Untold);
        let keeper =
            |board: usize| Question::Secret(who(self.seating.as_ref(), !Seat::after(board)));
        untold.map(keeper).or(self.asking.then_some(Question::GiveUp))
    }

    fn answer(&mut self, line: &str, desk: &mut Desk) -> Outcome {
        if let Some(board) = self.boards.iter_mut().rfind(|board| board.keeper == Keeping::Untold) {
            let secret = self.game.read_secret(line).map_err(Failure::refused(""))?;
            board.keeper = Keeping::Program(hunsu_engine::players::Keeper::Secret(secret));
            return self.proceed(Round::default(), desk);
        }
        (self.asking, self.gave_up) = (false, is_yes(line));
        if self.gave_up {
            self.show(Round::default(), desk)
        } else {
            desk.console.tell(&Notice::PlayOn)
        }
    }

    fn script(&self, chance: &mut Chance) -> Vec<String> {
        let mut lines =
            Vec::from_iter(self.seating.is_some().then(|| format!("sealed {}", self.seal(chance))));
        for (index, step) in self.history.steps().enumerate() {
            let board = &self.boards[index / 2 % self.boards.len()];
            match step {
                Step::Guess(guess) => {
                    lines.push(format!("guess {}", quote(&self.game.code_text(guess))))
                }
                Step::Reply(_) if board.secret().is_some() => {}
                Step::Reply(reply) => {
                    lines.push(format!("answer {}", quote(&self.game.reply_text(*reply))))
                }
            }
        }
        lines.extend(self.counting.then(|| "remaining on".into()));
        lines.extend(["giveup", "yes"].map(String::from).into_iter().filter(|_| self.gave_up));
        lines
    }

    fn completions(&self) -> Box<dyn Fn() -> Vec<String>> {
        let names = match self.pegs() {
            Some((Alphabet::Names(names), _)) => names,
            _ => Vec::new(),
        };
        Box::new(move || names.iter().filter(|name| name.chars().count() > 1).cloned().collect())
    }
}
