//! Carries out lines: asks what has to be asked, makes the request, and prints its reports.

mod last;
mod scripts;

use hunsu_rulesets::document::{nearest, same_name};
use hunsu_rulesets::plain;
use hunsu_session::catalogue::{shell, style};
use hunsu_session::failure::{Failure, Result, Status};
use hunsu_session::report::Notice;
use hunsu_session::request::{Act, Options, Request, Target};
use hunsu_session::{Confirmation, Context, Session};
use serde_json::json;

use crate::console::{self, Console};
use crate::host;
use crate::line::{self, Command, Flags, Line, help};
use last::Last;

pub struct App {
    pub session: Session,
    pub console: Console,
    /// A person is typing, who may be asked before a round is lost.
    pub at_terminal: bool,
    /// The user has asked to leave.
    pub finished: bool,
    /// A request that waits for a yes.
    unconfirmed: Option<(Confirmation, Request, Flags)>,
    last: Last,
    /// How many scripts are running, one within another.
    scripts: usize,
}

impl App {
    pub fn new(context: Context, console: Console) -> App {
        let (session, last) = (Session::new(context), Last::None);
        App {
            session,
            console,
            at_terminal: false,
            finished: false,
            unconfirmed: None,
            last,
            scripts: 0,
        }
    }

    /// Makes the shell's flags those of every command.
    pub fn hold_for_all(&mut self, flags: Flags) {
        self.session = Session::new(self.session.context().with(flags.options));
        self.console.form = flags.form.unwrap_or_default();
    }

    /// What the next line answers, if it is not free.
    pub fn question(&self) -> Option<String> {
        let words = self.console.words();
        match (&self.unconfirmed, self.session.awaited_secret()) {
            (Some((Confirmation::GiveUp, ..)), _) => Some(words.say(shell::GiveUp)),
            (Some((Confirmation::Abandon, ..)), _) => Some(words.say(shell::Abandon)),
            (None, seat) => Some(words.say(shell::AskSecret { seat: seat? })),
        }
    }

    /// Takes Ctrl-C as a no, or as a refusal to tell a secret.
    pub fn decline(&mut self) -> Result {
        match self.session.awaited_secret() {
            Some(_) if self.unconfirmed.is_none() => {
                self.request(Request::Load(Target::default()), Options::default())
            }
            _ => self.line(""),
        }
    }

    /// Carries out one line of the prompt or of a script.
    pub fn line(&mut self, text: &str) -> Result {
        self.parsed_line(text, line::parse(text))
    }

    fn parsed_line(&mut self, text: &str, Line { command, flags }: Line) -> Result {
        let is_command = !matches!(command, Err(_) | Ok(Command::Nothing | Command::Other(_)));
        if let Some((_, request, flags)) = self.unconfirmed.take() {
            if ["y", "yes", "예", "네"].contains(&plain(text).as_str()) {
                return self.under(flags, |app| app.request(request, flags.options));
            }
            self.last.show(Notice::in_round(shell::PlayOn), &self.console, &Default::default())?;
            if !is_command && plain(text) != "q" {
                return Ok(());
            }
        } else if self.session.awaited_secret().is_some() {
            match self.act(Act::Secret(text.into())) {
                Err(Failure::Refused(..)) if is_command => {}
                told => return told,
            }
        }
        match command {
            Ok(command) => self.carry_out(command, flags),
            // A word game's clue may begin with a command's name.
            Err(failure) => self.act(Act::Move(text.into())).map_err(|_| failure),
        }
    }

    pub fn carry_out(&mut self, command: Command, flags: Flags) -> Result {
        let confirmation = match &command {
            Command::Request(request) => self.session.confirmation(request),
            _ => None,
        };
        match (command, confirmation) {
            (Command::Request(request), Some(asked))
                if self.at_terminal || asked == Confirmation::GiveUp =>
            {
                self.unconfirmed = Some((asked, request, flags));
                Ok(())
            }
            (command, _) => self.under(flags, |app| app.command(command, flags.options)),
        }
    }

    /// Does some work under one command's own form and threads.
    fn under(&mut self, flags: Flags, work: impl FnOnce(&mut App) -> Result + Send) -> Result {
        let outer = self.console.form;
        self.console.form = flags.form.unwrap_or(outer);
        let threads =
            flags.threads.filter(|&count| usize::from(count) != rayon::current_num_threads());
        let done = match threads.and_then(|count| host::threads(count).build().ok()) {
            Some(pool) => pool.install(|| work(self)),
            None => work(self),
        };
        self.console.form = outer;
        done
    }

    fn command(&mut self, command: Command, options: Options) -> Result {
        match command {
            Command::Nothing => {}
            Command::Request(request) => self.request(request, options)?,
            Command::Check(targets, games) => self.check(targets, games, options)?,
            Command::Run(run) => self.run(&run, options)?,
            Command::Expect(expectation) => self.expect(&expectation, None).map(drop)?,
            Command::Help(topic) => {
                let text = help::help(topic.as_deref(), &self.console.words())?;
                let json = json!({ "text": style::strip(&text) });
                self.console.show(&text, &json)?;
                self.last = Last::Fields(json);
            }
            Command::Print(text) => console::print(&text)?,
            Command::Quit => self.finished = true,
            Command::Other(text) => self.try_as_move(&text)?,
        }
        Ok(())
    }

    fn request(&mut self, request: Request, options: Options) -> Result {
        // A table's output is as long as its work. Other output is short, or shows what time allowed.
        let watcher = match request {
            Request::Table(_) => self.session.context().with(options).watcher(),
            _ => self.session.context().host.watcher(),
        };
        let mut shown = Ok(());
        let done = self.session.carry_out(request, options, |report| {
            if shown.is_ok() {
                shown = self.last.show(report, &self.console, &watcher);
            }
        });
        shown.and(done)
    }

    fn act(&mut self, act: Act) -> Result {
        self.request(Request::Act(act), Options::default())
    }

    /// Checks each game, whatever is wrong with the others.
    fn check(&mut self, mut targets: Vec<Target>, games: u32, options: Options) -> Result {
        if targets.len() <= 1 {
            return self.request(Request::Check(targets.pop().unwrap_or_default(), games), options);
        }
        let mut status = Status::Done;
        for target in targets {
            match self.request(Request::Check(target, games), options) {
                Err(failure) if ends_everything(&failure) => return Err(failure),
                Err(failure) => status = status.max(self.console.complain(&failure)),
                Ok(()) => {}
            }
        }
        reported(status)
    }

    /// Plays the text if it is a move, and otherwise looks for what was meant.
    fn try_as_move(&mut self, text: &str) -> Result {
        let failure = match self.act(Act::Move(text.into())) {
            Err(failure @ (Failure::NoGame | Failure::GameOver | Failure::Refused(..))) => failure,
            played => return played,
        };
        match plain(text).as_str() {
            "q" => return self.line("quit"),
            "again" | "play again" => return self.line("restart"),
            _ => {}
        }
        let word = text.split_whitespace().next().unwrap_or_default();
        let game = self
            .session
            .context()
            .library
            .list()
            .into_iter()
            .find(|game| same_name(&game.name, text));
        let command = || nearest(word, help::names()).map(String::from);
        Err(match (failure, game.map(|game| format!("play {}", game.name)).or_else(command)) {
            (Failure::NoGame, meant) => help::unknown(word, meant.as_deref()),
            (failure, Some(meant)) => Failure::NearCommand(Box::new(failure), meant),
            (failure, None) => failure,
        })
    }

    /// Says what went wrong with a line, and keeps it for `expect`.
    pub fn complain(&mut self, failure: &Failure) {
        self.console.complain(failure);
        self.last.fail(failure);
    }
}

/// Whether there is no point in going on to another game or script.
fn ends_everything(failure: &Failure) -> bool {
    matches!(failure, Failure::Output(_)) || failure.status() == Status::Interrupted
}

/// The end of a command that has said all that went wrong.
fn reported(status: Status) -> Result {
    if status == Status::Done { Ok(()) } else { Err(Failure::Reported(status)) }
}
