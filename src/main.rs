//! The `hunsu` program: the shell and the prompt around `hunsu-session`.
//!
//! A [`line`] becomes a command, the [`app`] has the session carry it out, and the [`console`]
//! prints its reports. The [`host`] is this machine.

mod app;
mod console;
mod host;
mod line;
mod prompt;
mod script;

use std::process::ExitCode;

use hunsu_session::failure::{Result, Status};
use hunsu_session::request::Request;

use app::App;
use console::Console;
use line::{Command, Line};

fn main() -> ExitCode {
    host::catch_ctrl_c();
    let mut app = App::new(host::context(), Console::new());
    let status = match run(&mut app) {
        Ok(()) => Status::Done,
        Err(failure) => app.console.complain(&failure),
    };
    // The system frees a large table faster than its destructors would.
    std::mem::forget(app);
    ExitCode::from(status as u8)
}

fn run(app: &mut App) -> Result {
    let Line { command, flags } = line::from_shell();
    if let Some(threads) = flags.threads {
        // Should the threads not start, the default ones do the same work.
        let _ = host::threads(threads).use_current_thread().build_global();
    }
    app.hold_for_all(flags);
    let command = command?;
    let stays = matches!(
        command,
        Command::Nothing
            | Command::Request(Request::Play(_) | Request::Resume(_) | Request::Replay(..))
    );
    app.carry_out(command, flags)?;
    if stays { prompt::run(app) } else { Ok(()) }
}
