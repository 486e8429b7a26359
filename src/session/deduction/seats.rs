//! Who guesses and who answers on each board.

use std::sync::Arc;

use hunsu_engine::deduction::{Code, Method};
use hunsu_engine::players::{Guesser, Keeper, Strategy};
use hunsu_rulesets::DeductionRules;

use super::DeductionSession;
use super::memo::Notes;
use crate::desk::Desk;
use crate::failure::{Failure, Mistake, Outcome};
use crate::player::{Named, Player};
use crate::report::deduction::Mode;
use crate::request::Play;
use crate::session::two_players;
use crate::tree;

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
}

/// How a named program guesses.
pub fn strategy(game: &dyn DeductionRules, named: &Named, desk: &Desk) -> Outcome<Strategy> {
    let usual = Strategy { method: Method::Minimax, tree: None, varied: true, error: 0.0 };
    Ok(match &named.player {
        Player::Adversary => usual,
        Player::Computer { error } => Strategy { error: *error, ..usual },
        Player::Random => Strategy { error: 1.0, varied: false, ..usual },
        Player::Perfect => {
            Strategy { method: crate::player::MethodName::Optimal.deduction()?, ..usual }
        }
        Player::Method(method) => Strategy { method: method.deduction()?, ..usual },
        Player::Tree(path) => Strategy {
            tree: Some(Arc::new(tree::read(game, &desk.path(path))?)),
            varied: false,
            ..usual
        },
        _ => return Err(Mistake::UnsuitedPlayer(named.name.clone()).into()),
    })
}

/// The boards of a new round.
pub fn boards(
    game: &dyn DeductionRules,
    seating: Option<&Play>,
    desk: &mut Desk,
) -> Outcome<Vec<Board>> {
    let Some(play) = seating.filter(|play| !play.assist) else { return Ok(vec![Board::default()]) };
    let [first, second] = two_players(play)?;
    let mut chosen = play
        .secret
        .as_deref()
        .map(|text| game.read_secret(text).map_err(Failure::refused(text)))
        .transpose()?;
    let mut board = |guesser: &Named, keeper: &Named| -> Outcome<Board> {
        let is_person = guesser.player == Player::Person;
        let keeper = match keeper.player {
            Player::Adversary => {
                game.space(&desk.watcher()).map(|_| Keeping::Program(Keeper::Adversary))?
            }
            Player::Person if !is_person && (play.duel || chosen.is_none()) => Keeping::Person,
            Player::Person if chosen.is_none() => Keeping::Untold,
            _ => Keeping::Program(Keeper::Secret(
                chosen.take().map_or_else(|| game.random_secret(&mut desk.chance), Ok)?,
            )),
        };
        let guesser =
            if is_person { None } else { Some(Guesser::new(strategy(game, guesser, desk)?)) };
        Ok(Board { guesser, keeper, notes: Notes::default() })
    };
    [(first, second), (second, first)]
        .iter()
        .take(1 + usize::from(play.duel))
        .map(|(guesser, keeper)| board(guesser, keeper))
        .collect()
}

impl DeductionSession {
    pub(super) fn mode(&self) -> Mode {
        let Board { guesser, keeper, .. } = &self.boards[0];
        match (&self.seating, guesser, keeper) {
            (None, ..) => Mode::Unseated,
            (Some(play), ..) if play.assist => Mode::Assist,
            (Some(play), ..) if play.duel => Mode::Duel {
                person_answers: self.boards.iter().any(|board| board.keeper == Keeping::Person),
            },
            (_, None, Keeping::Program(Keeper::Adversary)) => Mode::Adversary,
            (Some(play), None, _) if play.players.0[1].player == Player::Person => Mode::TwoPeople,
            (_, None, _) => Mode::YouGuess,
            (_, Some(_), Keeping::Person) => Mode::ComputerGuesses,
            (_, Some(_), _) => Mode::Watching,
        }
    }
}
