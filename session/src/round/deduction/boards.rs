//! Who guesses and who answers on each board.

use hunsu_engine::Seat;
use hunsu_engine::deduction::Code;
use hunsu_engine::players::{Guesser, Keeper};
use hunsu_rulesets::DeductionRules;

use super::DeductionRound;
use super::memo::Notes;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::play::players;
use crate::report::deduction::Mode;
use crate::request::PlayerKind;
use crate::round::Seats;

#[derive(Default)]
pub struct Board {
    /// `None` is a person.
    pub guesser: Option<Guesser>,
    pub keeper: Keeping,
    pub notes: Notes,
}

#[derive(Default, PartialEq, Eq)]
pub enum Keeping {
    /// A person types each reply.
    #[default]
    Person,
    /// A person has yet to type their secret, for the program to answer from.
    Untold,
    Program(Keeper),
}

impl Board {
    pub fn secret(&self) -> Option<&Code> {
        match &self.keeper {
            Keeping::Program(Keeper::Secret(secret)) => Some(secret),
            _ => None,
        }
    }

    /// Whether a person looks for a secret that the program answers for.
    pub fn is_puzzle(&self) -> bool {
        self.guesser.is_none() && self.keeper != Keeping::Person
    }
}

/// The boards of a new round.
pub fn deal(game: &dyn DeductionRules, seats: &mut Seats, context: &Context) -> Result<Vec<Board>> {
    let Some(seating) = seats.seating.clone().filter(|seating| !seating.assist) else {
        return Ok(vec![Board::default()]);
    };
    let read = |text| game.read_secret(text).map_err(Failure::refused(text));
    let mut given = seating.secret.as_deref().map(read).transpose()?;
    let mut boards = Vec::new();
    for seat in [Seat::First, Seat::Second].into_iter().take(1 + usize::from(seating.duel)) {
        let player = &seating.players[seat.index()];
        let guesser = players::guesser(game, player, context)?.map(Guesser::new);
        if guesser.is_none() && !seats.is_person(seat) {
            return Err(players::unsuited(player));
        }
        let keeper = match seating.players[(!seat).index()].kind {
            PlayerKind::Adversary => {
                game.space(&context.watcher())?;
                Keeping::Program(Keeper::Adversary)
            }
            PlayerKind::Person if guesser.is_some() && (seating.duel || given.is_none()) => {
                Keeping::Person
            }
            PlayerKind::Person if given.is_none() => Keeping::Untold,
            _ => Keeping::Program(Keeper::Secret(match given.take() {
                Some(secret) => secret,
                None => game.random_secret(&mut seats.chance)?,
            })),
        };
        boards.push(Board { guesser, keeper, notes: Notes::default() });
    }
    Ok(boards)
}

impl DeductionRound {
    pub(super) fn mode(&self) -> Mode {
        let Some(seating) = &self.seats.seating else { return Mode::Unseated };
        let person_answers = self.boards.iter().any(|board| board.keeper == Keeping::Person);
        match (&self.boards[0].guesser, &self.boards[0].keeper) {
            _ if seating.assist => Mode::Assist,
            _ if seating.duel && person_answers => Mode::AnsweredDuel,
            _ if seating.duel => Mode::RefereedDuel,
            (None, Keeping::Program(Keeper::Adversary)) => Mode::Adversary,
            (None, _) if self.seats.is_person(Seat::Second) => Mode::TwoPeople,
            (None, _) => Mode::YouGuess,
            (Some(_), Keeping::Person) => Mode::ComputerGuesses,
            (Some(_), _) => Mode::Watching,
        }
    }
}
