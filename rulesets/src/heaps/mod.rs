//! Take-away games: `kind: heaps`.

mod build;
mod condition;
mod keys;
pub mod lesson;
mod moves;
mod notation;
mod position;
mod random;
mod reading;
mod sieve;
mod solve;
mod span;
mod table;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::Arc;

use hunsu_engine::open::{Method, Open, Solver};
use hunsu_engine::{Chance, Ending, Game, Meter, Next, Result, Value, Watcher};

use self::condition::Condition;
pub use self::keys::HeapsKeys;
use self::moves::PlayerMoves;
pub use self::position::{Cut, Move, Position};
pub use self::table::Table;
use crate::outline::Manner;
pub use crate::outline::heaps::{Noun, Outline, Pile, Reads};
use crate::refusal::Refusal;
pub use crate::refusal::{MoveError, RefusedMove};
use crate::traits::OpenRules;

/// The most piles at the start.
pub const PILE_LIMIT: usize = 100_000;
/// The same where a move or its condition involves the other piles, so that the work on one
/// position grows with the square of their number.
pub const TIED_PILE_LIMIT: usize = 1000;
/// The most counters in a pile: the largest number that an expression can hold.
pub const SIZE_LIMIT: u64 = i64::MAX as u64;

/// A game of piles of counters.
pub struct Heaps {
    start: Position,
    /// The first player's and the second's.
    seats: [PlayerMoves; 2],
    partisan: bool,
    splits: bool,
    misere: bool,
    condition: Option<Condition>,
    across: usize,
    /// The last number, in a game of counting up.
    goal: Option<u64>,
    octal: Option<String>,
    noun: Option<Noun>,
}

impl Heaps {
    /// What `when` looks at besides the amount taken.
    #[inline]
    fn reads(&self) -> Reads {
        self.condition.as_ref().map_or(Reads::default(), |condition| condition.reads)
    }

    /// The most piles that a position may be given.
    fn pile_limit(&self) -> usize {
        if self.across > 1 || self.reads().total { TIED_PILE_LIMIT } else { PILE_LIMIT }
    }

    /// What it is worth to have no move.
    #[inline]
    fn stuck(&self) -> Value {
        if self.misere { Value::Win } else { Value::Loss }
    }
}

impl Game for Heaps {
    type Position = Position;
    type Move = Move;
    type Feedback = ();

    #[inline]
    fn start(&self) -> Position {
        self.start.clone()
    }

    #[inline]
    fn ending(&self, position: &Position) -> Result<Option<Ending>> {
        Ok((!self.can_move(position)?).then(|| self.stuck().into()))
    }

    #[inline]
    fn play(&self, position: &Position, chosen: &Move, _: &()) -> Result<Position> {
        Ok(self.after(position, &chosen.0))
    }

    #[inline]
    fn advance(&self, position: &mut Position, chosen: &Move, _: &()) -> Result<Next> {
        self.apply(position, &chosen.0);
        Ok(Next::Opponent)
    }

    fn move_text(&self, position: &Position, chosen: &Move) -> String {
        self.write_move(position, chosen)
    }
}

impl Open for Heaps {
    fn moves(&self, position: &Position, into: &mut Vec<Move>) -> Result<()> {
        self.list_moves(position, into, &mut Meter::new(&Watcher::default()))
    }

    #[inline]
    fn visit_moves(
        &self,
        position: &Position,
        meter: &mut Meter,
        mut visit: impl FnMut(Move, &mut Meter) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.each_move(position, meter, |cuts, meter| visit(cuts.into(), meter))
    }

    fn random_move(
        &self,
        position: &Position,
        chance: &mut Chance,
        watcher: &Watcher,
    ) -> Result<Option<Move>> {
        self.draw_move(position, chance, watcher)
    }

    fn draw(&self, position: &Position) -> String {
        self.picture(position)
    }

    fn is_small(&self, root: &Position) -> bool {
        solve::is_small(self, root)
    }

    fn by_theorem(
        self: &Arc<Self>,
        root: &Position,
        watcher: &Watcher,
    ) -> Result<Option<Box<dyn Solver<Self>>>> {
        solve::by_theorem(self, root, watcher)
    }

    fn by_parts(
        self: &Arc<Self>,
        root: &Position,
        watcher: &Watcher,
    ) -> Result<Option<Box<dyn Solver<Self>>>> {
        solve::by_parts(self, root, watcher).map(Some)
    }

    fn by_search(
        self: Arc<Self>,
        root: &Position,
        method: Method,
        watcher: &Watcher,
    ) -> Result<Box<dyn Solver<Self>>> {
        solve::by_search(self, root, method, watcher)
    }
}

impl OpenRules for Heaps {
    fn outline(&self) -> crate::outline::Outline {
        let [first, second] = self.seats.clone().map(|player_moves| player_moves.rule);
        crate::outline::Outline::Heaps(Box::new(Outline {
            piles: self.start.piles.to_vec(),
            counts_up: self.goal.is_some(),
            noun: self.noun.clone(),
            moves: (first, self.partisan.then_some(second)),
            octal: self.octal.clone(),
            when: self.condition.as_ref().map(|condition| condition.text.clone()),
            reads: self.reads(),
            across: self.across,
            misere: self.misere,
        }))
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, Refusal> {
        self.parse_move(position, text)
    }

    fn manner(&self, position: &Position) -> Manner {
        match self.goal {
            Some(_) => Manner::Saying,
            None if position.piles.len() == 1 && !self.splits => Manner::Taking,
            None => Manner::Playing,
        }
    }

    fn position_text(&self, position: &Position) -> String {
        self.write_position(position)
    }

    fn read_position(&self, text: &str) -> Result<Position, Refusal> {
        self.parse_position(text).ok_or_else(|| {
            let turn = if self.partisan { !self.start.turn } else { self.start.turn };
            let example = Position { previous: self.reads().previous.into(), turn, ..self.start() };
            Refusal::NotAPosition { example: Some(self.write_position(&example)) }
        })
    }

    fn lesson(
        &self,
        position: &Position,
        watcher: &Watcher,
    ) -> Result<Option<Box<lesson::Lesson>>> {
        Ok(self.explain(position, watcher)?.map(Box::new))
    }
}
