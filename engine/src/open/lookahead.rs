//! Search to a limited depth, for beatable opponents and for games too large to solve.
//!
//! It knows nothing of a game but its rules, so all that it can see is a forced win or loss. It
//! looks one move further at a time, takes the first wins that appear, and drops the moves that
//! turn out to lose. If the last ones all go at once, they were the ones that held out longest.

use std::ops::ControlFlow;

use hashbrown::HashMap;

use super::Open;
use crate::meter::owned_bytes;
use crate::{Error, Meter, Next, Result, Value, Watcher};

/// The furthest that [`lookahead`] looks.
pub const LOOKAHEAD_LIMIT: u32 = 256;
/// A narrow game is looked at this far even after the deadline, since a win or a loss in one move
/// is worth a moment's delay.
const URGENT_DEPTH: u32 = 2;
/// The positions that it remembers are forgotten when they take this much. More would spare it
/// some repeats, and make it fail under a higher memory limit.
const TABLE_BYTES: usize = 24 << 20;

/// What a look ahead found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foresight<M> {
    /// The moves that look equally best, in the order of [`Open::moves`]; none once the game has ended.
    pub moves: Vec<M>,
    /// The position's value, if it was proved.
    pub value: Option<Value>,
    /// How many moves ahead, counting both players', every line was considered.
    pub depth: u32,
}

/// Looks `depth` moves ahead, or as far as it can. When the watcher's deadline comes it returns
/// what it has, which at a depth of 0 may be only some of the moves. An interrupt or a lack of
/// memory is an error. It plays for the value, not for the margin.
pub fn lookahead<G: Open>(
    game: &G,
    position: &G::Position,
    depth: Option<u32>,
    watcher: &Watcher,
) -> Result<Foresight<G::Move>> {
    look_until(game, position, depth, watcher, |error| *error == Error::OutOfTime)
}

/// [`lookahead`], which returns what it has at any error that `settles` accepts.
pub(crate) fn look_until<G: Open>(
    game: &G,
    position: &G::Position,
    depth: Option<u32>,
    watcher: &Watcher,
    settles: impl Fn(&Error) -> bool,
) -> Result<Foresight<G::Move>> {
    let value = game.ending(position)?.map(|ending| ending.value);
    let mut sight = Foresight { moves: Vec::new(), value, depth: 0 };
    let depth = depth.unwrap_or(u32::MAX).min(LOOKAHEAD_LIMIT);
    match look(game, position, depth, &mut sight, &mut Meter::new(watcher)) {
        Ok(()) => Ok(sight),
        Err(error) if settles(&error) && !sight.moves.is_empty() => Ok(sight),
        Err(error) => Err(error),
    }
}

/// Improves `sight` a move at a time.
fn look<G: Open>(
    game: &G,
    position: &G::Position,
    depth: u32,
    sight: &mut Foresight<G::Move>,
    meter: &mut Meter,
) -> Result<()> {
    game.list_moves(position, &mut sight.moves, meter)?;
    let width = sight.moves.len();
    meter.hold(width * size_of::<Prospect>())?;
    let mut looker = Looker { game, seen: HashMap::new(), seen_bytes: 0, width };
    while sight.value.is_none() && sight.depth < depth {
        if sight.depth == URGENT_DEPTH {
            meter.be_cautious();
        }
        looker.deepen(position, sight, meter)?;
    }
    Ok(())
}

/// What is seen of one move, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    Loses,
    MayLose,
    NeverLoses,
    Wins,
}

/// Whether one player can force a win.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Forced {
    /// Within this many moves.
    Within(u32),
    /// Not within this many moves.
    Beyond(u32),
    Never,
}

struct Looker<'a, G: Open> {
    game: &'a G,
    /// By position, and by whether the player in question is to move.
    seen: HashMap<(G::Position, bool), Forced>,
    seen_bytes: usize,
    /// The moves of the root, as a guess at those of any position.
    width: usize,
}

impl<G: Open> Looker<'_, G> {
    /// Looks one move further. `sight` changes only if that is done in full.
    fn deepen(
        &mut self,
        position: &G::Position,
        sight: &mut Foresight<G::Move>,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut prospects = Vec::with_capacity(sight.moves.len());
        let (mut best, mut may_win) = (Prospect::Loses, false);
        for chosen in &sight.moves {
            let (child, next) = self.game.child(position, chosen)?;
            let again = next == Next::Again;
            let win = self.forces(child.clone(), again, sight.depth, meter)?;
            let prospect = match win {
                Forced::Within(_) => Prospect::Wins,
                // Beside a win, the other moves need not be told apart.
                _ if best == Prospect::Wins => Prospect::MayLose,
                _ => match self.forces(child, !again, sight.depth, meter)? {
                    Forced::Within(_) => Prospect::Loses,
                    Forced::Beyond(_) => Prospect::MayLose,
                    Forced::Never => Prospect::NeverLoses,
                },
            };
            may_win |= prospect != Prospect::Loses && win != Forced::Never;
            best = best.max(prospect);
            prospects.push(prospect);
        }
        let (least_kept, value) = match best {
            Prospect::Wins => (best, Some(Value::Win)),
            Prospect::Loses => (best, Some(Value::Loss)),
            Prospect::NeverLoses if !may_win => (best, Some(Value::Draw)),
            _ => (Prospect::MayLose, None),
        };
        let mut prospects = prospects.into_iter();
        sight.moves.retain(|_| prospects.next() >= Some(least_kept));
        (sight.value, sight.depth) = (value, sight.depth + 1);
        Ok(())
    }

    /// Whether the player to move (or else the other) can force a win within `depth` moves.
    fn forces(
        &mut self,
        position: G::Position,
        to_move: bool,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Forced> {
        meter.spend_played(self.width)?;
        if let Some(ending) = self.game.ending(&position)? {
            let won = ending.value == if to_move { Value::Win } else { Value::Loss };
            return Ok(if won { Forced::Within(0) } else { Forced::Never });
        }
        if depth == 0 {
            return Ok(Forced::Beyond(0));
        }
        let key = (position, to_move);
        match self.seen.get(&key) {
            Some(&known @ Forced::Within(moves)) if moves <= depth => return Ok(known),
            Some(&known @ Forced::Beyond(moves)) if moves >= depth => return Ok(known),
            Some(Forced::Never) => return Ok(Forced::Never),
            _ => {}
        }
        let game = self.game;
        let mut forced = if to_move { Forced::Never } else { Forced::Within(0) };
        game.visit_moves(&key.0, meter, |chosen, meter| {
            let (child, next) = game.child(&key.0, &chosen)?;
            let child = self.forces(child, to_move == (next == Next::Again), depth - 1, meter)?;
            forced = match (forced, child) {
                (Forced::Within(longest), Forced::Within(moves)) => {
                    Forced::Within(longest.max(moves + 1))
                }
                (_, Forced::Within(moves)) => Forced::Within(moves + 1),
                (_, Forced::Beyond(_)) => Forced::Beyond(depth),
                (_, Forced::Never) if to_move => forced,
                (_, Forced::Never) => Forced::Never,
            };
            // One winning move is enough for the attacker, and one escape for the defender.
            let is_settled = matches!(forced, Forced::Within(_)) == to_move;
            Ok(if is_settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.remember(key, forced, meter)?;
        Ok(forced)
    }

    fn remember(
        &mut self,
        key: (G::Position, bool),
        forced: Forced,
        meter: &mut Meter,
    ) -> Result<()> {
        // A table has up to twice the room that it uses, and keeps the old one while it grows.
        let bytes = 3 * (size_of_val(&key) + size_of::<Forced>()) + owned_bytes(&key.0);
        if self.seen_bytes + bytes > TABLE_BYTES {
            self.seen = HashMap::new();
            meter.release(std::mem::take(&mut self.seen_bytes));
        }
        if self.seen.insert(key, forced).is_none() {
            self.seen_bytes += bytes;
            meter.hold(bytes)?;
        }
        Ok(())
    }
}
