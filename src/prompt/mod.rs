//! The prompt: lines from a terminal or a pipe, carried out one by one.

mod complete;
pub mod grammar;
mod input;

use std::sync::atomic::Ordering;

pub use grammar::{parse, quote, words};
pub use input::is_waiting_on_pipe;
pub(crate) use input::{STANDARD_INPUT, read_all_piped};

use crate::app::App;
use crate::desk::INTERRUPT;
use crate::failure::{Failure, Outcome};
use crate::request::{Request, Target};
use crate::script::Blocks;
use crate::session::Question;
use crate::view::{self, Say};
use input::{Input, Typed};

pub(crate) fn run(app: &mut App) -> Outcome {
    let mut input = Input::open();
    let mut blocks = Blocks::default();
    if app.current.is_none() && input.is_terminal() {
        app.desk.console.aside(&view::help::greeting())?;
    }
    while !app.finished {
        let question = app.question();
        let label = match (&question, &app.current) {
            (Some(question), _) => question.say(),
            _ if blocks.is_open() => "… ".into(),
            (None, Some(current)) => format!("{}> ", current.loaded.name),
            (None, None) => "hunsu> ".into(),
        };
        let hidden = matches!(question, Some(Question::Secret(_)));
        let typed = if hidden { input.read_unseen(&label, app) } else { input.read(&label, app) };
        INTERRUPT.store(false, Ordering::Relaxed);
        let outcome = match typed {
            Ok(Typed::End) => break,
            Ok(Typed::Interrupt) => {
                blocks = Blocks::default();
                match question {
                    Some(Question::GiveUp) => app.line(""),
                    Some(Question::Secret(_)) => app.carry_out(Request::Load(Target::default())),
                    None => Ok(()),
                }
            }
            Ok(Typed::Line(line)) if question.is_some() => app.line(&line),
            Ok(Typed::Line(line)) => match blocks.feed(0, &line) {
                Ok(Some(block)) => block.each_line(&mut |_, line| app.line(&line?)),
                fed => fed.map(drop).map_err(Failure::from),
            },
            Err(failure @ Failure::File { .. }) => return Err(failure),
            Err(failure) => Err(failure),
        };
        match outcome {
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => {
                app.desk.console.complain(&failure);
                crate::script::keep_failure(&failure, &mut app.desk.console);
            }
            Ok(()) => app.desk.console.clear_progress(),
        }
    }
    Ok(())
}
