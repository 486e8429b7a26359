//! The requests that need no round in progress.

pub mod check;
pub mod files;
pub mod solve;
pub mod table;

use hunsu_rulesets::load::{Kind, Loaded};
use hunsu_rulesets::{DeductionRules, Rules};

use crate::catalogue::mistake;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::report::deduction::Score;
use crate::report::{GameList, GameRow};

fn deduction<'a>(loaded: &'a Loaded, what: &str) -> Result<&'a dyn DeductionRules> {
    match &loaded.rules {
        Rules::Deduction(game) => Ok(&**game),
        _ => Err(mistake::DeductionOnly { what }.into()),
    }
}

pub fn score(loaded: &Loaded, [secret, guess]: &[String; 2]) -> Result<Score> {
    let game = deduction(loaded, "score")?;
    let secret = game.read_secret(secret).map_err(Failure::refused(secret))?;
    let guess = game.read_guess(guess).map_err(Failure::refused(guess))?;
    Ok(Score::new(game, &secret, &guess)?)
}

pub fn games(context: &Context) -> GameList {
    let mut listed = context.library.list();
    listed.sort_by(|one, other| one.name.cmp(&other.name));
    listed.dedup_by(|later, first| later.name == first.name);
    let mut games = Vec::new();
    for game in listed {
        let (kind, about, error) = match context.load(&game.name, &[]) {
            Ok(loaded) => (Some(loaded.kind.map_or("plugin", Kind::word)), loaded.about, None),
            Err(failure) => (None, None, Some(failure)),
        };
        let path = game.location.path().map(|path| path.display().to_string());
        games.push(GameRow { name: game.name, kind, about, path, error });
    }
    games.sort_by_key(GameRow::rank);
    GameList { games }
}
