use std::ops::ControlFlow;
use std::sync::Arc;

use rand::RngExt;

use super::plain::{Plain, Unpacked};
use super::{FalseClaim, Method, Solver, planner, search};
use crate::{Chance, Game, Meter, Next, Result, Watcher};

/// How many moves a random draw keeps while it counts them. A later one is generated again.
const KEPT_FOR_A_DRAW: usize = 1 << 12;

/// A game that hides nothing.
pub trait Open: Game<Feedback = ()> + Sized {
    /// Appends the legal moves, in a fixed order; none once the game has ended.
    /// More than [`super::MOVE_LIMIT`] is [`crate::Error::TooLarge`].
    fn moves(&self, position: &Self::Position, into: &mut Vec<Self::Move>) -> Result<()>;

    /// Shows `visit` the moves of [`Open::moves`] in their order, until it breaks or fails.
    ///
    /// The default lists them all first. A game whose positions can have many thousands overrides
    /// it to make them one at a time, and calls [`Meter::spend`] for those that it tries and rejects.
    fn visit_moves(
        &self,
        position: &Self::Position,
        meter: &mut Meter,
        mut visit: impl FnMut(Self::Move, &mut Meter) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut moves = Vec::new();
        self.moves(position, &mut moves)?;
        let bytes = size_of_val(&moves[..]);
        meter.owe(moves.len());
        meter.hold(bytes)?;
        for chosen in moves {
            if visit(chosen, meter)?.is_break() {
                break;
            }
        }
        meter.release(bytes);
        Ok(())
    }

    /// [`Open::moves`] within the limits of `meter`, which holds what the list grows by. After an
    /// error `into` has the moves so far.
    fn list_moves(
        &self,
        position: &Self::Position,
        into: &mut Vec<Self::Move>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.visit_moves(position, meter, |chosen, meter| {
            meter.push(into, chosen)?;
            meter.spend(1).map(ControlFlow::Continue)
        })
    }

    /// A legal move drawn uniformly. Games with too many moves to list draw one directly.
    fn random_move(
        &self,
        position: &Self::Position,
        chance: &mut Chance,
        watcher: &Watcher,
    ) -> Result<Option<Self::Move>> {
        draw_by_counting(self, position, chance, watcher)
    }

    /// The position after a legal move, and who moves in it.
    #[inline]
    fn child(
        &self,
        position: &Self::Position,
        chosen: &Self::Move,
    ) -> Result<(Self::Position, Next)> {
        let mut child = position.clone();
        let next = self.advance(&mut child, chosen, &())?;
        Ok((child, next))
    }

    /// Whether [`Game::advance`] may give [`Next::Again`].
    fn extra_turns(&self) -> bool {
        false
    }

    /// A picture of the position in plain text.
    fn draw(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }

    /// Whether endings carry scores.
    fn scored(&self) -> bool {
        false
    }

    /// Whether both players have the same moves in every position, as Grundy values require.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Whether backward induction from `root` is sure to take only a moment. A theory's answers
    /// then get their remoteness from it.
    fn is_small(&self, _root: &Self::Position) -> bool {
        false
    }

    /// Whether its graph expands a position several times as fast in a batch as alone.
    fn has_cheap_batches(&self) -> bool {
        false
    }

    /// A solver for `root` and every position that can be reached from it, by one of the three
    /// ways below. A game overrides those, and leaves the choice to this.
    fn solver(
        self: Arc<Self>,
        root: &Self::Position,
        method: Method,
        watcher: &Watcher,
    ) -> Result<Box<dyn Solver<Self>>> {
        planner::solver(self, root, method, watcher)
    }

    /// A solver that rests on a theorem or a recurrence of the game's own, if one covers `root`.
    fn by_theorem(
        self: &Arc<Self>,
        _root: &Self::Position,
        _watcher: &Watcher,
    ) -> Result<Option<Box<dyn Solver<Self>>>> {
        Ok(None)
    }

    /// A solver that adds the Grundy values of independent parts, if the game has parts.
    /// Where a rule ties them together it is [`crate::Error::Unsuited`].
    fn by_parts(
        self: &Arc<Self>,
        _root: &Self::Position,
        _watcher: &Watcher,
    ) -> Result<Option<Box<dyn Solver<Self>>>> {
        Ok(None)
    }

    /// A solver that searches. By default it searches the game's own positions; a game that has
    /// a [`super::Graph`] passes it to [`super::search`].
    fn by_search(
        self: Arc<Self>,
        root: &Self::Position,
        method: Method,
        watcher: &Watcher,
    ) -> Result<Box<dyn Solver<Self>>> {
        let pack = |position: &Self::Position| Unpacked(position.clone());
        search(self.clone(), Plain(self), pack, root, method, watcher)
    }

    /// The first claim about the game that its own moves contradict. A game whose [`super::Graph`]
    /// declares what nothing has proved calls [`super::false_claim`]; the default claims nothing.
    fn false_claim(
        self: Arc<Self>,
        _root: &Self::Position,
        _chance: &mut Chance,
        _watcher: &Watcher,
    ) -> Result<Option<FalseClaim<Self::Position>>> {
        Ok(None)
    }
}

/// A legal move drawn uniformly, by going through them all but keeping few.
pub fn draw_by_counting<G: Open>(
    game: &G,
    position: &G::Position,
    chance: &mut Chance,
    watcher: &Watcher,
) -> Result<Option<G::Move>> {
    let meter = &mut Meter::new(watcher);
    let (mut kept, mut count) = (Vec::new(), 0usize);
    game.visit_moves(position, meter, |chosen, meter| {
        if count < KEPT_FOR_A_DRAW {
            kept.push(chosen);
        }
        count += 1;
        meter.spend(1).map(ControlFlow::Continue)
    })?;
    if count == 0 {
        return Ok(None);
    }
    let mut place = chance.random_range(..count);
    if place < kept.len() {
        return Ok(Some(kept.swap_remove(place)));
    }
    let mut drawn = None;
    game.visit_moves(position, meter, |chosen, meter| {
        if place == 0 {
            drawn = Some(chosen);
            return Ok(ControlFlow::Break(()));
        }
        place -= 1;
        meter.spend(1).map(ControlFlow::Continue)
    })?;
    Ok(drawn)
}
