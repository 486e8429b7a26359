//! Plays a game whose rules are text in memory, with no files, terminal or processes.
//!
//! The person's moves are the computer's own hints, so the first player wins.

use std::sync::Arc;

use hunsu_engine::{Chance, Watcher};
use hunsu_rulesets::MemoryFiles;
use hunsu_rulesets::load::Library;
use hunsu_session::catalogue::style;
use hunsu_session::failure::Result;
use hunsu_session::report::{Report, Who};
use hunsu_session::request::{Act, Options, Play, Request, Target};
use hunsu_session::words::{Say, Words};
use hunsu_session::{Context, Host, Session};
use rand::SeedableRng;

const RULES: &str = "
kind: heaps
piles: 22
take: 1-5
when: take != previous
";

struct Plain;

impl Host for Plain {
    fn watcher(&self) -> Watcher {
        Watcher::default()
    }

    fn chance(&self) -> Chance {
        Chance::seed_from_u64(1)
    }
}

/// Prints the reports on a request, and keeps the last.
fn ask(session: &mut Session, request: Request) -> Result<Option<Report>> {
    let mut last = None;
    session.carry_out(request, Options::default(), |report| {
        println!("{}", style::strip(&report.say(&Words::default())));
        last = Some(report);
    })?;
    Ok(last)
}

fn main() -> Result {
    let files = Arc::new(MemoryFiles::new([("never-twice.yaml", RULES)]));
    let library = Library { files, ..Library::default() };
    let mut session = Session::new(Context::new(Arc::new(Plain), library));
    let target = Target::from_words(&["never-twice.yaml"]);
    ask(&mut session, Request::Play(Play { target, ..Play::default() }))?;
    while let Some(Report::Hint(hint)) = ask(&mut session, Request::Act(Act::Hint))? {
        if let Some(Report::OpenScene(scene)) =
            ask(&mut session, Request::Act(Act::Move(hint.best)))?
            && let Some(finish) = scene.finish
        {
            assert_eq!(finish.winner, Some(Who::You));
            break;
        }
    }
    Ok(())
}

#[test]
fn the_hints_win() {
    main().unwrap();
}
