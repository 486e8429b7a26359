use std::ops::ControlFlow;

use hunsu_engine::{Ending, Meter, Next, Seat, Value, Watcher};
use hunsu_rulesets::OpenRules;

use crate::failure::{Failure, Result};

/// An open game as it stands: the position, and whose turn it is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct OpenState<P> {
    pub position: P,
    /// Whoever is to move where play begins has the first seat.
    pub mover: Seat,
}

impl<P> OpenState<P> {
    pub fn new(position: P) -> Self {
        OpenState { position, mover: Seat::First }
    }

    /// Play that begins from a position as it is typed.
    pub fn read(game: &impl OpenRules<Position = P>, text: &str) -> Result<Self> {
        game.read_position(text).map(OpenState::new).map_err(Failure::refused(text))
    }

    /// The first legal moves, however many there are in all.
    pub fn first_moves<G: OpenRules<Position = P>>(
        &self,
        game: &G,
        most: usize,
        watcher: &Watcher,
    ) -> hunsu_engine::Result<Vec<G::Move>> {
        let mut moves = Vec::new();
        game.visit_moves(&self.position, &mut Meter::new(watcher), |legal, _| {
            moves.push(legal);
            Ok(if moves.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        Ok(moves)
    }

    /// The legal move that this text names.
    pub fn read_move<G: OpenRules<Position = P>>(&self, game: &G, text: &str) -> Result<G::Move> {
        if game.ending(&self.position)?.is_some() {
            return Err(Failure::GameOver);
        }
        game.read_move(&self.position, text).map_err(Failure::refused(text))
    }

    #[inline]
    pub fn play<G: OpenRules<Position = P>>(
        &mut self,
        game: &G,
        chosen: &G::Move,
    ) -> hunsu_engine::Result<Next> {
        let next = game.advance(&mut self.position, chosen, &())?;
        self.mover = self.mover.then(next);
        Ok(next)
    }

    /// Who has won a game that ends here in this way.
    pub fn winner(&self, ending: Ending) -> Option<Seat> {
        match ending.value {
            Value::Win => Some(self.mover),
            Value::Loss => Some(!self.mover),
            Value::Draw => None,
        }
    }
}
