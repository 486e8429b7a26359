//! The commands that need no game in progress.

pub mod check;
pub mod games;
pub mod new;
pub mod save;
pub mod score;
pub mod table;
pub mod verify;

use hunsu_rulesets::load::Loaded;
use hunsu_rulesets::{DeductionRules, Rules};

use crate::failure::Mistake;

fn deduction<'a>(
    loaded: &'a Loaded,
    command: &'static str,
) -> Result<&'a dyn DeductionRules, Mistake> {
    match &loaded.rules {
        Rules::Deduction(game) => Ok(&**game),
        _ => Err(Mistake::DeductionOnly(command)),
    }
}
