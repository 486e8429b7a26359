//! Guessers in deduction games.

use std::sync::Arc;

use rand::RngExt;

use super::Pick;
use crate::deduction::{
    Among, Clue, Code, Deduction, Method, Relabelling, Tree, next_guess, relabelling,
};
use crate::{Chance, Error, Meter, Result, Watcher};

/// How many secrets are drawn in search of a candidate, where they cannot be listed. More finds
/// one that fits more clues, and takes longer where none is found.
const DRAW_LIMIT: u32 = 4_000_000;

/// Where a [`Guesser`] gets its guesses.
#[derive(Clone, Debug)]
pub struct Strategy {
    /// What to use where there is no tree, or the game has left it.
    pub method: Method,
    /// A strategy worked out beforehand.
    pub tree: Option<Arc<Tree>>,
    /// Whether each round is played under a random symmetry, so that its opening differs.
    pub varied: bool,
    /// The chance of guessing a random candidate instead.
    pub error: f64,
}

/// A player that looks for a secret.
#[derive(Clone)]
pub struct Guesser {
    strategy: Strategy,
    relabelling: Option<Relabelling>,
}

impl Guesser {
    /// A guesser that follows this strategy.
    pub fn new(strategy: Strategy) -> Guesser {
        Guesser { strategy, relabelling: None }
    }

    /// Its next guess. A call with no clues begins a new round.
    pub fn choose(
        &mut self,
        game: &dyn Deduction,
        clues: &[Clue],
        chance: &mut Chance,
        watcher: &Watcher,
    ) -> Result<Pick<Code>> {
        match self.choose_listed(game, clues, chance, watcher) {
            Err(Error::TooLarge { .. }) => {
                let chosen = closest_draw(game, clues, chance, watcher)?;
                Ok(Pick { chosen, unproven: true })
            }
            pick => pick,
        }
    }

    fn choose_listed(
        &mut self,
        game: &dyn Deduction,
        clues: &[Clue],
        chance: &mut Chance,
        watcher: &Watcher,
    ) -> Result<Pick<Code>> {
        let Strategy { method, ref tree, varied, error } = self.strategy;
        if varied && clues.is_empty() {
            self.relabelling =
                Some(relabelling(game, chance, &watcher.clone().without_deadline())?);
        }
        if error > 0.0 && chance.random_bool(error) {
            return Ok(Pick {
                chosen: random_candidate(game, clues, chance, watcher)?,
                unproven: false,
            });
        }
        let undo = |code: &Code| {
            self.relabelling.as_ref().map_or_else(|| code.clone(), |labels| labels.undo(code))
        };
        let follow = |tree| {
            clues.iter().try_fold(tree, |tree: &Tree, clue| {
                tree.after(clue.reply).filter(|_| tree.guess == undo(&clue.guess))
            })
        };
        let (guess, unproven) = match tree.as_deref().and_then(follow) {
            Some(tree) => (tree.guess.clone(), false),
            None => {
                let clues: Vec<Clue> = clues
                    .iter()
                    .map(|clue| Clue { guess: undo(&clue.guess), reply: clue.reply })
                    .collect();
                let choice = next_guess(game, &clues, method, Among::All, watcher)?;
                (choice.guess, !choice.exact)
            }
        };
        Ok(Pick {
            chosen: self.relabelling.as_ref().map(|labels| labels.apply(&guess)).unwrap_or(guess),
            unproven,
        })
    }
}

/// The first secret, in a random order, that fits the clues.
fn random_candidate(
    game: &dyn Deduction,
    clues: &[Clue],
    chance: &mut Chance,
    watcher: &Watcher,
) -> Result<Code> {
    let watcher = watcher.clone().without_deadline();
    let space = game.space(&watcher)?;
    let mut meter = Meter::new(&watcher);
    meter.hold(size_of_val(space.codes().secrets()))?;
    let mut untried = space.codes().secrets().to_vec();
    'drawing: while !untried.is_empty() {
        meter.spend(clues.len())?;
        let code = space
            .codes()
            .code(untried.swap_remove(chance.random_range(0..untried.len() as u32) as usize));
        for clue in clues {
            if game.reply(code, &clue.guess)? != clue.reply {
                continue 'drawing;
            }
        }
        return Ok(code.clone());
    }
    Err(Error::Contradiction)
}

/// Of some random secrets, the first that breaks the fewest clues.
fn closest_draw(
    game: &dyn Deduction,
    clues: &[Clue],
    chance: &mut Chance,
    watcher: &Watcher,
) -> Result<Code> {
    let mut closest = (game.random_secret(chance)?, usize::MAX);
    let mut meter = Meter::new(watcher);
    for _ in 0..DRAW_LIMIT {
        let code = game.random_secret(chance)?;
        let mut broken = 0;
        for clue in clues {
            // A guess already made tells nothing, however well it fits the other clues.
            broken += if clue.guess == code {
                clues.len()
            } else {
                usize::from(game.reply(&code, &clue.guess)? != clue.reply)
            };
            if broken >= closest.1 {
                break;
            }
        }
        if broken < closest.1 {
            closest = (code, broken);
        }
        match meter.spend_played(clues.len()) {
            Ok(()) if closest.1 > 0 => {}
            Ok(()) | Err(Error::OutOfTime) => break,
            Err(error) => return Err(error),
        }
    }
    Ok(closest.0)
}
