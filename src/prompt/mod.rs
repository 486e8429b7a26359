//! The prompt: lines from a terminal or a pipe, carried out one by one.

mod complete;
mod input;

use hunsu_session::catalogue::shell;
use hunsu_session::failure::{Failure, Result};

use crate::app::App;
use crate::host;
use crate::script::Blocks;
use input::{Input, Typed};

pub fn run(app: &mut App) -> Result {
    let mut input = Input::open(app);
    let mut blocks = Blocks::default();
    app.at_terminal = matches!(input, Input::Terminal { .. });
    if app.at_terminal && app.session.game().is_none() {
        let version = env!("CARGO_PKG_VERSION");
        app.console.aside(&app.console.words().say(shell::Greeting { version }))?;
    }
    while !app.finished {
        let question = app.question();
        let label = match (&question, app.session.game()) {
            (Some(question), _) => format!("{question} "),
            _ if blocks.is_open() => "… ".into(),
            (None, Some(game)) => format!("{}> ", game.name),
            (None, None) => "hunsu> ".into(),
        };
        host::forget_ctrl_c();
        let typed = input.read(&label, app);
        host::forget_ctrl_c();
        let done = match typed {
            Ok(Typed::End) => break,
            Ok(Typed::Interrupt) => {
                blocks = Blocks::default();
                app.decline()
            }
            Ok(Typed::Line(line)) if question.is_some() => app.line(&line),
            Ok(Typed::Line(line)) => feed(app, &mut blocks, &line),
            Err(failure @ Failure::File(..)) => return Err(failure),
            Err(failure) => Err(failure),
        };
        match done {
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => app.complain(&failure),
            Ok(()) => host::clear_progress(),
        }
    }
    Ok(())
}

/// Carries out a line, or the whole of a loop once the line has closed it.
fn feed(app: &mut App, blocks: &mut Blocks, line: &str) -> Result {
    let (in_loop, at_terminal) = (blocks.is_open(), app.at_terminal);
    let Some(block) = blocks.feed(0, line)? else { return Ok(()) };
    // Nobody could answer a question in the middle of a loop.
    app.at_terminal &= !in_loop;
    let done =
        block.each_line(&app.session.context().host.watcher(), &mut |_, line| app.line(&line?));
    app.at_terminal = at_terminal;
    done
}
