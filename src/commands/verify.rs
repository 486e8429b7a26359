use hunsu_engine::deduction::{self, Fault, Flaw};
use hunsu_rulesets::load::Loaded;

use crate::desk::Desk;
use crate::failure::{Failure, Outcome, Status};
use crate::report::deduction::{ClueRow, Totals, TreeFault, TreeFlaw, Verified};
use crate::request::Verify;
use crate::session::read_clues;
use crate::tree;

pub fn verify(loaded: &Loaded, request: &Verify, desk: &mut Desk) -> Outcome {
    let game = super::deduction(loaded, "verify")?;
    let tree = tree::read(game, &desk.path(&request.tree))?;
    let clues = read_clues(game, Vec::new(), &request.after, desk)?;
    match deduction::verify(game, &clues, &tree, &desk.watcher())? {
        Ok(tally) => {
            let secrets = Some(tally.histogram.iter().sum());
            desk.console.show(&Verified {
                valid: true,
                totals: Some(Totals::new(tally)),
                secrets,
                fault: None,
            })
        }
        Err(Fault { secret, path, flaw }) => {
            let fault = TreeFault {
                flaw: match flaw {
                    Flaw::MissingReply => TreeFlaw::MissingReply,
                    Flaw::NotAllowed(guess) => TreeFlaw::NotAllowed(game.code_text(&guess)),
                    Flaw::Inconsistent(guess) => TreeFlaw::Inconsistent(game.code_text(&guess)),
                    Flaw::TooManyGuesses => TreeFlaw::TooManyGuesses,
                },
                secret: game.code_text(&secret),
                path: (1..)
                    .zip(&path)
                    .map(|(number, clue)| ClueRow::new(game, number, clue))
                    .collect(),
            };
            desk.console.show(&Verified {
                valid: false,
                totals: None,
                secrets: None,
                fault: Some(fault),
            })?;
            Err(Failure::Shown(Status::Failed))
        }
    }
}
