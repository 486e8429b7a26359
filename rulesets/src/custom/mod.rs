//! `kind: custom`: any finite open game, from its state, its moves and its end conditions.
//!
//! A position is a row of numbers as the player to move sees it. Play walks the checked rules
//! (`play`); searches use a form that is compiled when it is first needed (`compile`).

mod boards;
mod build;
mod compile;
mod constants;
mod game;
mod keys;
mod names;
mod notation;
mod picture;
mod play;
mod state;
mod table;
mod template;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use hunsu_engine::Value;

use self::compile::Compiled;
pub use self::keys::CustomKeys;
use self::keys::NoMove;
pub use self::play::Move;
use self::state::State;
pub(crate) use self::table::{Give, Wider};
use self::template::Template;
use crate::expression::tree::{Clause, Effect, Expr};

/// A game written with `kind: custom`.
pub struct Custom {
    /// Each parameter's name and value, as text.
    parameters: Vec<(String, String)>,
    state: State,
    rules: Vec<MoveRule>,
    /// Conditions over the position as the last mover sees it, each with the value for the other
    /// player. The first that holds ends the game.
    endings: Vec<(Expr, Value)>,
    score: Option<Expr>,
    no_move: NoMove,
    /// Whether some effect is `again`.
    extra_turns: bool,
    picture: Option<Template>,
    compiled: OnceLock<Arc<Compiled>>,
}

/// One kind of move.
struct MoveRule {
    /// Its loops and conditions.
    clauses: Vec<Clause>,
    /// The locals that its loops set.
    choices: Vec<usize>,
    effects: Vec<Effect>,
    /// What must hold after the effects for the move to be legal.
    ensure: Option<Expr>,
    text: Template,
}
