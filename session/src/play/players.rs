//! What each named player does in each family of games.

use std::sync::Arc;

use hunsu_engine::deduction::Method as GuessMethod;
use hunsu_engine::open::{Method, Open};
use hunsu_engine::players::{Adviser, Mover, Pick, Strategy, Style};
use hunsu_engine::{Chance, Watcher};
use hunsu_rulesets::DeductionRules;

use crate::catalogue::{Message, mistake, shell_help};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::request::{Player, PlayerKind};
use crate::store::tree;

/// How the computer guesses when it advises.
pub const USUAL_GUESSER: Strategy =
    Strategy { method: GuessMethod::Minimax, tree: None, varied: false, error: 0.0 };

/// Why this player cannot take the seat that it was given.
pub fn unsuited(player: &Player) -> Failure {
    mistake::UnsuitedPlayer { name: &player.name, players: Message::from(shell_help::Players) }
        .into()
}

/// How a player guesses, or `None` if its guesses are not the engine's to choose.
pub fn guesser(
    game: &dyn DeductionRules,
    player: &Player,
    context: &Context,
) -> Result<Option<Strategy>> {
    let varied = Strategy { varied: true, ..USUAL_GUESSER };
    Ok(Some(match &player.kind {
        PlayerKind::Person | PlayerKind::Moves(_) | PlayerKind::Program(_) => return Ok(None),
        PlayerKind::Adversary => varied,
        &PlayerKind::Computer(error) => Strategy { error, ..varied },
        PlayerKind::Random => Strategy { error: 1.0, ..USUAL_GUESSER },
        PlayerKind::Perfect => Strategy { method: GuessMethod::Optimal, ..varied },
        PlayerKind::Method(method) => Strategy { method: method.deduction()?, ..varied },
        PlayerKind::Tree(path) => {
            let tree = tree::read(game, &context.path(path), context)?;
            Strategy { tree: Some(Arc::new(tree)), ..USUAL_GUESSER }
        }
        PlayerKind::Depth(_) => return Err(unsuited(player)),
    }))
}

/// Whether a person is waiting for the move, so that an unproven one is better than none.
#[derive(Clone, Copy)]
pub enum Waiting {
    Person,
    Nobody,
}

fn mover(player: &Player, waiting: Waiting) -> Result<Option<(Style, Method)>> {
    let best = |error| match waiting {
        Waiting::Person => Style::Timely { error },
        Waiting::Nobody => Style::Exact { error },
    };
    Ok(Some(match player.kind {
        PlayerKind::Person | PlayerKind::Moves(_) | PlayerKind::Program(_) => return Ok(None),
        PlayerKind::Computer(error) => (best(error), Method::Auto),
        PlayerKind::Random => (best(1.0), Method::Auto),
        PlayerKind::Perfect => (best(0.0), Method::Auto),
        PlayerKind::Method(method) => (best(0.0), method.open()?),
        PlayerKind::Depth(depth) => (Style::Depth(depth), Method::Auto),
        PlayerKind::Adversary | PlayerKind::Tree(_) => return Err(unsuited(player)),
    }))
}

/// The engine's players in an open game. Those with the same method share a solver.
pub struct Movers<G: Open> {
    /// For each player that is the engine's: its style, itself, and which adviser it asks.
    movers: Vec<Option<(Style, Mover<G>, usize)>>,
    advisers: Vec<Adviser<G>>,
}

impl<G: Open> Clone for Movers<G> {
    fn clone(&self) -> Self {
        Movers { movers: self.movers.clone(), advisers: self.advisers.clone() }
    }
}

impl<G: Open> Movers<G> {
    pub fn new(game: &Arc<G>, players: &[Player], waiting: Waiting) -> Result<Self> {
        let (mut methods, mut movers) = (vec![Method::Auto], Vec::new());
        for player in players {
            movers.push(mover(player, waiting)?.map(|(style, method)| {
                if !methods.contains(&method) {
                    methods.push(method);
                }
                let adviser = methods.iter().position(|&other| other == method).unwrap_or(0);
                (style, Mover::new(style), adviser)
            }));
        }
        let advisers = methods.into_iter().map(|method| Adviser::new(game.clone(), method));
        Ok(Movers { movers, advisers: advisers.collect() })
    }

    /// Whether the engine chooses this player's moves.
    pub fn has(&self, player: usize) -> bool {
        self.movers.get(player).is_some_and(Option::is_some)
    }

    /// Whether this player makes proven best moves alone.
    pub fn never_errs(&self, player: usize) -> bool {
        matches!(self.movers[player], Some((Style::Exact { error: 0.0 }, ..)))
    }

    /// Builds every solver that will be needed from this start, so that clones share it.
    pub fn prepare(&mut self, start: &G::Position, watcher: &Watcher) -> Result {
        for (style, _, adviser) in self.movers.iter().flatten() {
            if matches!(style, Style::Exact { error } if *error < 1.0) {
                self.advisers[*adviser].solver(start, watcher)?;
            }
        }
        Ok(())
    }

    /// Drops each solver that was not built for one of these positions.
    pub fn follow<'a>(&mut self, line: impl Iterator<Item = &'a G::Position> + Clone) {
        for adviser in &mut self.advisers {
            adviser.follow(line.clone());
        }
    }

    /// The adviser of the players that use the default method.
    pub fn default_adviser(&self) -> &Adviser<G> {
        &self.advisers[0]
    }

    /// This player's move, or `None` if it has none or is not the engine's.
    #[inline]
    pub fn choose(
        &mut self,
        player: usize,
        position: &G::Position,
        chance: &mut Chance,
        watcher: &Watcher,
    ) -> hunsu_engine::Result<Option<Pick<G::Move>>> {
        let Some((_, mover, adviser)) = &mut self.movers[player] else { return Ok(None) };
        mover.choose(&mut self.advisers[*adviser], position, chance, watcher)
    }
}
