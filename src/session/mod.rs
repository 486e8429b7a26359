//! A game in progress at the prompt, written once for each family over the engine's traits.

mod deduction;
mod history;
mod open;

use std::sync::Arc;

use hunsu_engine::{Chance, Seat};
use hunsu_rulesets::load::Loaded;
use hunsu_rulesets::{DeductionRules, OpenRules, Visitor};

use crate::desk::Desk;
use crate::failure::{Mistake, Outcome};
use crate::player::{Named, Player};
use crate::report::{RulesReport, Who};
use crate::request::{Act, Play, Solve};

pub use deduction::{check_guess, read_clues, strategy};

/// What a session waits to be told before anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    GiveUp,
    /// This player's secret, typed unseen.
    Secret(Who),
}

pub trait Session: Send {
    /// Seats the players and begins a round, saying the rules first if they are given.
    fn seat(&mut self, play: &Play, rules: Option<RulesReport>, desk: &mut Desk) -> Outcome;

    /// How the players were seated, if they were.
    fn seating(&self) -> Option<Play>;

    fn act(&mut self, act: Act, desk: &mut Desk) -> Outcome;

    fn solve(&mut self, request: &Solve, rules: String, desk: &mut Desk) -> Outcome;

    fn question(&self) -> Option<Question>;

    fn answer(&mut self, line: &str, desk: &mut Desk) -> Outcome;

    /// The prompt lines that bring a paused, freshly seated game to this point.
    fn script(&self, chance: &mut Chance) -> Vec<String>;

    /// Lists the moves, or the symbols of a guess, that are worth completing, when asked.
    fn completions(&self) -> Box<dyn Fn() -> Vec<String>>;
}

/// A session with nobody seated.
pub fn begin(loaded: &Loaded) -> Box<dyn Session> {
    struct Begin<'a>(&'a Loaded);

    impl Visitor for Begin<'_> {
        type Output = Box<dyn Session>;

        fn open<G: OpenRules>(self, game: Arc<G>) -> Box<dyn Session> {
            Box::new(open::OpenSession::new(game))
        }

        fn deduction(self, game: Arc<dyn DeductionRules>) -> Box<dyn Session> {
            Box::new(deduction::DeductionSession::new(game, self.0))
        }
    }

    loaded.rules.visit(Begin(loaded))
}

fn two_players(play: &Play) -> Result<&[Named; 2], Mistake> {
    play.players.0.as_slice().try_into().map_err(|_| Mistake::TwoPlayers)
}

/// What to call a seat: "you" and "I" where one person faces the computer, and otherwise its number.
fn who(seating: Option<&Play>, seat: Seat) -> Who {
    let is_person = |seat: Seat| {
        seating
            .is_none_or(|play| play.assist || play.players.0[seat.index()].player == Player::Person)
    };
    match (is_person(seat), is_person(!seat), seat) {
        (true, false, _) => Who::You,
        (false, true, _) => Who::Computer,
        (_, _, Seat::First) => Who::First,
        (_, _, Seat::Second) => Who::Second,
    }
}

fn is_yes(line: &str) -> bool {
    ["y", "yes", "예", "네"].contains(&hunsu_rulesets::plain(line).as_str())
}
