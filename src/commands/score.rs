use hunsu_engine::Result;
use hunsu_engine::deduction::{Code, Reply};
use hunsu_rulesets::code::CodeOutline;
use hunsu_rulesets::code::feedback::{Feedback, Mark};
use hunsu_rulesets::load::Loaded;
use hunsu_rulesets::{DeductionRules, Outline};

use crate::desk::Desk;
use crate::failure::{Failure, Outcome};
use crate::report::deduction::{Peg, Score};

pub fn score(loaded: &Loaded, secret: &str, guess: &str, desk: &mut Desk) -> Outcome {
    let game = super::deduction(loaded, "score")?;
    let secret = game.read_secret(secret).map_err(Failure::refused(secret))?;
    let guess = game.read_guess(guess).map_err(Failure::refused(guess))?;
    desk.console.show(&pegs(game, &secret, &guess)?)
}

/// The reply to a guess, with what each peg earned where the reply is made of pegs.
pub fn pegs(game: &dyn DeductionRules, secret: &Code, guess: &Code) -> Result<Score> {
    let pegs = match game.outline() {
        Outline::Code(CodeOutline { alphabet, replies, .. })
            if replies.feedback != Feedback::HigherLower =>
        {
            let peg = |(place, &mark): (usize, &Mark)| Peg {
                secret: alphabet.name(secret.0[place]),
                guess: alphabet.name(guess.0[place]),
                occurs: secret.0.contains(&guess.0[place]),
                mark,
            };
            Some((
                replies,
                replies
                    .feedback
                    .marks(&secret.0, &guess.0)
                    .iter()
                    .enumerate()
                    .map(peg)
                    .collect::<Vec<_>>(),
            ))
        }
        _ => None,
    };
    let is_ordered = pegs.is_none() && matches!(game.outline(), Outline::Code(_));
    let count =
        |mark| pegs.as_ref().map(|(_, pegs)| pegs.iter().filter(|peg| peg.mark == mark).count());
    let reply = game.reply(secret, guess)?;
    Ok(Score {
        secret: game.code_text(secret),
        guess: game.code_text(guess),
        feedback: game.reply_text(reply),
        found: reply == Reply::FOUND,
        exact: count(Mark::Exact),
        misplaced: count(Mark::Misplaced),
        secret_is_higher: (is_ordered && secret != guess).then_some(secret > guess),
        pegs,
    })
}
