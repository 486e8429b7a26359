//! Playing a strategy in disguise.

use rand::Rng;

use super::canonical::sorted_within;
use super::group::{Classes, Mapping, Permutation, Tested, identity};
use super::{Code, Deduction, Places, Symbol};
use crate::{Chance, Result, Watcher};

/// A symmetry of a whole game: it keeps the secrets, the guesses and every reply.
///
/// A strategy whose guesses all pass through [`Relabelling::apply`] is exactly as strong.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Relabelling(Option<Mapping>);

/// A relabelling drawn at random. It changes nothing in a game without symmetry.
pub fn relabelling(
    game: &dyn Deduction,
    chance: &mut Chance,
    watcher: &Watcher,
) -> Result<Relabelling> {
    let space = game.space(watcher)?;
    let codes = space.codes();
    let Some(group) = codes.group() else { return Ok(Relabelling(None)) };
    let (places, symbols) = match group.whole_game.get() {
        Some(classes) => classes,
        None => {
            let profile = group.profile(codes.secrets());
            let secrets = &mut Tested::new(codes.secrets(), watcher);
            let places = match group.symmetry.places {
                Places::KeepReplies => group.swappable_places(secrets, &profile)?,
                Places::KeepSplits | Places::Matter => identity(group.places.len()),
            };
            let symbols = group.swappable_symbols(secrets, &profile)?;
            group.whole_game.get_or_init(|| (places, symbols))
        }
    };
    let (places, symbols) = (shuffled(places, chance), shuffled(symbols, chance));
    Ok(Relabelling(Some(Mapping { places, symbols })))
}

fn shuffled(classes: &Classes, chance: &mut Chance) -> Permutation {
    let keys: Vec<u64> = classes.iter().map(|_| chance.next_u64()).collect();
    sorted_within(classes, &keys)
}

impl Relabelling {
    /// The code in disguise.
    pub fn apply(&self, code: &Code) -> Code {
        self.map(code, |permutation, from| permutation.get(from).map(|&to| to.into()))
    }

    /// The code that [`Relabelling::apply`] takes to this one.
    pub fn undo(&self, code: &Code) -> Code {
        self.map(code, |permutation, to| permutation.iter().position(|&it| usize::from(it) == to))
    }

    fn map(&self, code: &Code, follow: impl Fn(&Permutation, usize) -> Option<usize>) -> Code {
        let mut image = code.clone();
        if let Some(Mapping { places, symbols }) = &self.0
            && places.len() == code.0.len()
        {
            for (place, &symbol) in code.0.iter().enumerate() {
                image.0[follow(places, place).unwrap_or(place)] =
                    follow(symbols, symbol as usize).map_or(symbol, |symbol| symbol as Symbol);
            }
        }
        image
    }
}
