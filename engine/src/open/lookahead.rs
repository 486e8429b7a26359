//! Search to a limited depth, for beatable opponents and for games too large to solve.
//!
//! It knows nothing of a game but its rules, so all that it can see is a forced win or loss. It
//! looks one move further at a time, takes the first wins that appear, and drops the moves that
//! turn out to lose. If the last ones all go at once, they were the ones that held out longest.

use hashbrown::HashMap;

use super::Open;
use crate::{Error, Result, Value, Watcher};

/// The furthest that [`lookahead`] looks.
pub const LOOKAHEAD_LIMIT: u32 = 256;
/// The most positions that it remembers.
const MEMORY_LIMIT: u64 = 1 << 20;
/// A generous guess at what one of them takes.
const ENTRY_BYTES: u64 = 512;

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
/// what it has; an interrupt is still an error. It plays for the value, not for the margin.
pub fn lookahead<G: Open>(
    game: &G,
    position: &G::Position,
    depth: Option<u32>,
    watcher: &Watcher,
) -> Result<Foresight<G::Move>> {
    let value = game.ending(position)?.map(|ending| ending.value);
    let mut sight = Foresight { moves: Vec::new(), value, depth: 0 };
    game.moves(position, &mut sight.moves)?;
    let room = MEMORY_LIMIT.min(watcher.memory_limit() / ENTRY_BYTES) as usize;
    let mut looker = Looker { game, seen: HashMap::new(), room, steps: 0, watcher };
    while sight.value.is_none() && sight.depth < depth.unwrap_or(u32::MAX).min(LOOKAHEAD_LIMIT) {
        match looker.deepen(position, &sight) {
            Err(Error::OutOfTime) => break,
            deeper => sight = deeper?,
        }
    }
    Ok(sight)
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
    room: usize,
    steps: u64,
    watcher: &'a Watcher,
}

impl<G: Open> Looker<'_, G> {
    fn deepen(
        &mut self,
        position: &G::Position,
        sight: &Foresight<G::Move>,
    ) -> Result<Foresight<G::Move>> {
        let (mut wins, mut open, mut safe) = (Vec::new(), Vec::new(), Vec::new());
        let mut may_win = false;
        for chosen in &sight.moves {
            let child = self.game.play(position, chosen, &())?;
            match self.forces(child.clone(), false, sight.depth)? {
                Forced::Within(_) => wins.push(chosen.clone()),
                _ if !wins.is_empty() => {}
                win => {
                    let loss = self.forces(child, true, sight.depth)?;
                    if !matches!(loss, Forced::Within(_)) {
                        open.push(chosen.clone());
                        may_win |= win != Forced::Never;
                    }
                    if loss == Forced::Never {
                        safe.push(chosen.clone());
                    }
                }
            }
        }
        let (moves, value) = if !wins.is_empty() {
            (wins, Some(Value::Win))
        } else if open.is_empty() {
            (sight.moves.clone(), Some(Value::Loss))
        } else if !may_win && !safe.is_empty() {
            (safe, Some(Value::Draw))
        } else {
            (open, None)
        };
        Ok(Foresight { moves, value, depth: sight.depth + 1 })
    }

    /// Whether the player to move (or else the other) can force a win within `depth` moves.
    fn forces(&mut self, position: G::Position, to_move: bool, depth: u32) -> Result<Forced> {
        self.steps += 1;
        if self.steps.is_multiple_of(256) {
            self.watcher.check()?;
        }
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
        let mut moves = Vec::new();
        self.game.moves(&key.0, &mut moves)?;
        let mut forced = if to_move { Forced::Never } else { Forced::Within(0) };
        for chosen in moves {
            let child = self.forces(self.game.play(&key.0, &chosen, &())?, !to_move, depth - 1)?;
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
            if matches!(forced, Forced::Within(_)) == to_move {
                break;
            }
        }
        if self.seen.len() >= self.room {
            self.seen.clear();
        }
        self.seen.insert(key, forced);
        Ok(forced)
    }
}
