//! A round in progress, written once for each family of games.

mod deduction;
mod history;
mod open;

use std::sync::Arc;

use hunsu_engine::{Chance, Seat};
use hunsu_rulesets::load::Loaded;
use hunsu_rulesets::{DeductionRules, OpenRules, Visitor};

use crate::context::Context;
use crate::failure::Result;
use crate::report::{Report, Who};
use crate::request::{Act, Options, PlayerKind, Seating, Solve};
use crate::store::saved::Lines;

/// Who plays a round, and under what terms. These last through `restart`.
pub struct Seats {
    /// With none, the moves of both sides are typed.
    pub seating: Option<Seating>,
    /// Those of the request that began the round.
    pub options: Options,
    /// For the computer's moves and secrets alone, so that asking for advice changes neither.
    pub chance: Chance,
    /// The computer makes no moves, and nothing is recorded.
    pub paused: bool,
}

impl Seats {
    pub fn new(seating: Option<Seating>, context: &Context) -> Seats {
        Seats { seating, options: context.options, chance: context.chance(), paused: false }
    }

    fn assist(&self) -> bool {
        self.seating.as_ref().is_some_and(|seating| seating.assist)
    }

    fn is_person(&self, seat: Seat) -> bool {
        let is_typed = |seating: &Seating| seating.players[seat.index()].kind == PlayerKind::Person;
        self.assist() || self.seating.as_ref().is_none_or(is_typed)
    }

    /// "You" and "I" where one person faces the computer, and otherwise the seat's number.
    fn who(&self, seat: Seat) -> Who {
        match (self.is_person(seat), self.is_person(!seat), seat) {
            (true, false, _) => Who::You,
            (false, true, _) => Who::Computer,
            (_, _, Seat::First) => Who::First,
            (_, _, Seat::Second) => Who::Second,
        }
    }
}

/// A round of either family.
pub trait Round: Send {
    fn seats(&self) -> &Seats;

    fn seats_mut(&mut self) -> &mut Seats;

    /// Seats other players for a new round. If they cannot be seated, nothing changes.
    fn seat(&mut self, seats: Seats, start: Option<&str>, context: &Context) -> Result;

    /// Lets the computer move while it is its turn, and says how things stand.
    fn proceed(&mut self, context: &Context) -> Result<Vec<Report>>;

    fn act(&mut self, act: Act, context: &Context) -> Result<Vec<Report>>;

    /// Solves from where the round stands.
    fn solve(&mut self, request: &Solve, loaded: &Loaded, context: &Context)
    -> Result<Vec<Report>>;

    /// Whether seated players have moved and the round has not ended.
    fn is_under_way(&self) -> bool;

    /// Who has won, once the round has ended.
    fn result(&self) -> Option<Option<Seat>>;

    /// Fails unless there is something to give up.
    fn check_give_up(&self) -> Result;

    /// Who must tell a secret before the round can go on.
    fn awaited_secret(&self) -> Option<Who> {
        None
    }

    /// The lines that bring the round back.
    fn save(&self, context: &Context) -> Lines;

    /// Notes that a file holds the round as it stands.
    fn mark_saved(&mut self) {}

    /// Lists the moves, or the symbols of a guess, that are worth completing, when called.
    fn completions(&self, context: Context) -> Box<dyn Fn() -> Vec<String>>;
}

/// A round with nobody seated.
pub fn begin(loaded: &Loaded, context: &Context) -> Result<Box<dyn Round>> {
    struct Begin<'a>(&'a Loaded, Seats);

    impl Visitor for Begin<'_> {
        type Output = Result<Box<dyn Round>>;

        fn open<G: OpenRules>(self, game: Arc<G>) -> Self::Output {
            Ok(Box::new(open::OpenRound::new(game, self.1)?))
        }

        fn deduction(self, game: Arc<dyn DeductionRules>) -> Self::Output {
            Ok(Box::new(deduction::DeductionRound::new(game, self.0, self.1)))
        }
    }

    loaded.rules.visit(Begin(loaded, Seats::new(None, context)))
}
