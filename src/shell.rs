//! The command line.

use std::process::ExitCode;
use std::sync::atomic::Ordering;

use clap::{CommandFactory, Parser, Subcommand};

use crate::app::App;
use crate::desk::{self, Desk, INTERRUPT, Origin};
use crate::failure::{Failure, Outcome, Status};
use crate::prompt;
use crate::request::{Command, Options, Request};

/// Write a two-player game in a few lines, play it, and get its exact solution with the reason.
///
/// With no command, hunsu opens its prompt.
#[derive(Parser)]
#[command(name = "hunsu", version, after_help = crate::view::help::SHELL_EXAMPLES)]
struct Shell {
    #[command(subcommand)]
    command: Option<ShellCommand>,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum ShellCommand {
    #[command(flatten)]
    Shared(Box<Command>),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let Shell { command, options } = Shell::parse();
    // Without a handler Ctrl-C still ends the program, so failing to set one is no reason to stop.
    let _ = ctrlc::set_handler(|| {
        INTERRUPT.store(true, Ordering::Relaxed);
        if prompt::is_waiting_on_pipe() {
            std::process::exit(Status::Interrupted as i32);
        }
    });
    if let Some(threads) = options.threads {
        // Should the threads not start, the default ones do the same work.
        let _ = desk::threads(threads).use_current_thread().build_global();
    }
    let mut app = App::new(Desk::new(options, Origin::default()));
    let status = run(&mut app, command).map_or_else(
        |failure| {
            app.desk.console.complain(&failure);
            failure.status()
        },
        |()| Status::Done,
    );
    // The system frees a large table faster than its destructors would.
    std::mem::forget(app);
    ExitCode::from(status as u8)
}

fn run(app: &mut App, command: Option<ShellCommand>) -> Outcome {
    match command {
        None => prompt::run(app),
        Some(ShellCommand::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Shell::command(), "hunsu", &mut script);
            std::io::Write::write_all(&mut std::io::stdout(), &script).map_err(Failure::Output)
        }
        Some(ShellCommand::Shared(command)) => {
            let stays =
                matches!(*command, Command::Play(_) | Command::Resume(_) | Command::Replay(_));
            app.desk.console.forgetful = !stays;
            app.carry_out(Request::Command(command, Options::default()))?;
            if stays { prompt::run(app) } else { Ok(()) }
        }
    }
}
