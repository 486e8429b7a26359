//! A game of any kind, and the one place where a kind's own types are erased.

use std::sync::Arc;

use crate::custom::Custom;
use crate::heaps::Heaps;
use crate::outline::Outline;
use crate::plugin::{OpenGame, PluginGame};
use crate::traits::{DeductionRules, OpenRules};

/// A game of either family, with its kind's own types.
#[derive(Clone)]
pub enum Rules {
    /// A game with a secret, from a rule file or a plugin.
    Deduction(Arc<dyn DeductionRules>),
    /// `kind: heaps`
    Heaps(Arc<Heaps>),
    /// `kind: custom`
    Custom(Arc<Custom>),
    /// An open game from a plugin.
    Plugin(Arc<OpenGame>),
}

/// Work that is written once for each family of games.
pub trait Visitor {
    /// What the work gives.
    type Output;

    /// The work, for a game that hides nothing.
    fn open<G: OpenRules>(self, game: Arc<G>) -> Self::Output;

    /// The work, for a game with a secret.
    fn deduction(self, game: Arc<dyn DeductionRules>) -> Self::Output;
}

impl Rules {
    /// Has `visitor` work on the game.
    pub fn visit<V: Visitor>(&self, visitor: V) -> V::Output {
        match self {
            Rules::Deduction(game) => visitor.deduction(game.clone()),
            Rules::Heaps(game) => visitor.open(game.clone()),
            Rules::Custom(game) => visitor.open(game.clone()),
            Rules::Plugin(game) => visitor.open(game.clone()),
        }
    }

    /// What the rules are.
    pub fn outline(&self) -> Outline {
        match self {
            Rules::Deduction(game) => game.outline(),
            Rules::Heaps(game) => game.outline(),
            Rules::Custom(game) => game.outline(),
            Rules::Plugin(game) => game.outline(),
        }
    }
}

impl From<PluginGame> for Rules {
    fn from(game: PluginGame) -> Rules {
        match game {
            PluginGame::Open(game) => Rules::Plugin(game),
            PluginGame::Deduction(game) => Rules::Deduction(game),
        }
    }
}
