//! The one place where requests are carried out.

use hunsu_rulesets::document::{nearest, same_name};
use hunsu_rulesets::load::Loaded;

use crate::desk::{self, Desk};
use crate::failure::{Failure, Mistake, Outcome};
use crate::report::{Notice, RulesReport};
use crate::request::{Act, Command, Options, Play, Request, Target};
use crate::session::{self, Question, Session};
use crate::view::{self, Say};
use crate::{commands, matches, prompt, records, script};

pub struct App {
    pub(crate) desk: Desk,
    pub(crate) current: Option<Current>,
    /// The user has asked to leave.
    pub(crate) finished: bool,
}

/// The game at the prompt.
pub(crate) struct Current {
    pub loaded: Loaded,
    pub session: Box<dyn Session>,
}

impl Current {
    fn new(loaded: Loaded) -> Current {
        Current { session: session::begin(&loaded), loaded }
    }
}

impl App {
    pub(crate) fn new(desk: Desk) -> App {
        App { desk, current: None, finished: false }
    }

    pub(crate) fn question(&self) -> Option<Question> {
        self.current
            .as_ref()
            .and_then(|current| current.session.question())
            .filter(|&question| question == Question::GiveUp || !self.desk.paused)
    }

    /// Carries out one line of the prompt or of a script.
    pub(crate) fn line(&mut self, line: &str) -> Outcome {
        let request = prompt::parse(line);
        if let (Some(question), Some(current)) = (self.question(), &mut self.current) {
            let is_command =
                matches!(request, Ok(Some(ref request)) if !matches!(request, Request::Other(_)));
            match current.session.answer(line, &mut self.desk) {
                Err(_) if is_command => {}
                Ok(()) if is_command && question == Question::GiveUp => {}
                answered => return answered,
            }
        }
        match request {
            Ok(request) => request.map_or(Ok(()), |request| self.carry_out(request)),
            // A word game's clue may begin with a command's name.
            Err(failure) => {
                self.carry_out(Request::Act(Act::Move(line.into()))).map_err(|_| failure)
            }
        }
    }

    pub(crate) fn carry_out(&mut self, request: Request) -> Outcome {
        match request {
            Request::Command(command, options) => {
                self.with_options(options, |app| app.command(*command))
            }
            Request::Load(target) => {
                let loaded = self.target(&target)?;
                self.desk.paused = false;
                self.open(loaded)
            }
            Request::Reload => {
                let reference = self.current()?.0.loaded.reference.clone();
                let loaded = self.desk.library.load(&reference)?;
                let seating = self.current()?.0.session.seating();
                match seating {
                    Some(play) => self.seat(Current::new(loaded), &play),
                    None => self.open(loaded),
                }
            }
            Request::Save(path) => {
                let (current, desk) = self.current()?;
                commands::save::save(current, &desk.path(&path), desk)
            }
            Request::Seed(seed) => {
                self.desk.reseed(seed);
                Ok(())
            }
            Request::Rules => {
                let (current, desk) = self.current()?;
                desk.console.tell(&RulesReport::full(&current.loaded))
            }
            Request::Pause => {
                self.desk.paused = true;
                self.desk.console.tell(&Notice::Paused)
            }
            Request::Continue => {
                self.desk.paused = false;
                self.carry_out(Request::Act(Act::Wake))
            }
            Request::Expect(expectation) => {
                script::expect_at_prompt(&expectation, &mut self.desk.console)
            }
            Request::Help(topic) => self.desk.console.tell(&view::help::help(topic.as_deref())?),
            Request::Quit => {
                self.finished = true;
                Ok(())
            }
            Request::Act(act) => {
                let (current, desk) = self.current()?;
                current.session.act(act, desk)
            }
            Request::Other(text) => self.try_as_move(text),
        }
    }

    fn try_as_move(&mut self, text: String) -> Outcome {
        let word = text.split_whitespace().next().unwrap_or_default();
        let command = nearest(word, view::help::command_names()).map(String::from);
        let games = self.desk.library.list();
        let game = games
            .iter()
            .find(|listed| same_name(&listed.name, &text))
            .map(|listed| format!("play {}", listed.name));
        match (self.carry_out(Request::Act(Act::Move(text.clone()))), game.or(command)) {
            (Err(Failure::Mistake(Mistake::NoGame)), nearest) => {
                Err(Mistake::UnknownCommand { typed: word.into(), nearest }.into())
            }
            (
                Err(failure @ (Failure::Refused { .. } | Failure::Mistake(Mistake::GameOver))),
                Some(command),
            ) => Err(Failure::NearCommand { failure: Box::new(failure), command }),
            (outcome, _) => outcome,
        }
    }

    /// Does some work under one command's own options.
    fn with_options(
        &mut self,
        options: Options,
        work: impl FnOnce(&mut App) -> Outcome + Send,
    ) -> Outcome {
        let inner = options.within(&self.desk.options);
        if let Some(seed) = inner.seed {
            self.desk.reseed(seed);
        }
        let other_count =
            inner.threads.filter(|&threads| usize::from(threads) != rayon::current_num_threads());
        let pool = other_count.and_then(|threads| desk::threads(threads).build().ok());
        self.desk.console.json = inner.json;
        let outer = std::mem::replace(&mut self.desk.options, inner);
        let outcome = match pool {
            Some(pool) => pool.install(|| work(self)),
            None => work(self),
        };
        self.desk.console.json = outer.json;
        self.desk.options = outer;
        outcome
    }

    fn command(&mut self, command: Command) -> Outcome {
        match command {
            Command::Play(play) if play.target.words.is_empty() => {
                let (current, desk) = self.current()?;
                current.session.seat(&play, None, desk)
            }
            Command::Play(play) => self.seat(Current::new(self.target(&play.target)?), &play),
            Command::Games => commands::games::list(&mut self.desk),
            Command::Solve(solve) => self.with_game(&solve.target, |current, desk| {
                if let Some(path) = solve
                    .tree
                    .as_ref()
                    .map(|path| desk.path(path))
                    .filter(|path| current.loaded.reads(path))
                {
                    return Err(Mistake::OwnInput(path).into());
                }
                let rules = RulesReport::brief(&current.loaded).say();
                desk.console.aside(&rules)?;
                current.session.solve(&solve, view::style::strip(&rules).replace('\n', " "), desk)
            }),
            Command::Table(table) => self.with_game(&table.target, |current, desk| {
                commands::table::table(&current.loaded, &table, desk)
            }),
            Command::Score(Target { mut words }) => {
                let (Some(guess), Some(secret)) = (words.pop(), words.pop()) else {
                    return Err(Mistake::Arguments("score").into());
                };
                self.with_game(&Target { words }, |current, desk| {
                    commands::score::score(&current.loaded, &secret, &guess, desk)
                })
            }
            Command::Verify(verify) => self.with_game(&verify.target, |current, desk| {
                commands::verify::verify(&current.loaded, &verify, desk)
            }),
            Command::Match(request) => self.with_game(&request.target, |current, desk| {
                matches::run(&current.loaded, &request, desk)
            }),
            Command::Records(target) if target.words.is_empty() && self.current.is_none() => {
                records::show(None, &mut self.desk)
            }
            Command::Records(target) => {
                self.with_game(&target, |current, desk| records::show(Some(&current.loaded), desk))
            }
            Command::New(new) => commands::new::new(&new, &mut self.desk),
            Command::Check(check) => commands::check::check(self, &check),
            Command::Run(run) => script::run(&run, &mut self.desk),
            Command::Resume(resume) => commands::save::resume(self, &resume),
            Command::Replay(replay) => commands::save::replay(self, &replay),
            Command::Schema => {
                self.desk.console.print(&format!("{:#}", hunsu_rulesets::load::schema()))
            }
        }
    }

    fn current(&mut self) -> Outcome<(&mut Current, &mut Desk)> {
        Ok((self.current.as_mut().ok_or(Mistake::NoGame)?, &mut self.desk))
    }

    /// The game that is named, or else the current one, with the overrides.
    pub(crate) fn target(&self, target: &Target) -> Outcome<Loaded> {
        match (target.parts(), &self.current) {
            ((Some(game), overrides), _) => self.desk.load(game, overrides),
            ((None, overrides), Some(current)) => self.desk.vary(&current.loaded, overrides),
            ((None, _), None) => Err(Mistake::NoGame.into()),
        }
    }

    /// Works on the current game, or on the one named without disturbing the current one.
    fn with_game(
        &mut self,
        target: &Target,
        work: impl FnOnce(&mut Current, &mut Desk) -> Outcome,
    ) -> Outcome {
        if target.words.is_empty() {
            let (current, desk) = self.current()?;
            return work(current, desk);
        }
        let mut named = Current::new(self.target(target)?);
        let outcome = work(&mut named, &mut self.desk);
        self.current.get_or_insert(named);
        outcome
    }

    fn open(&mut self, loaded: Loaded) -> Outcome {
        self.desk.console.aside(&RulesReport::brief(&loaded).say())?;
        self.current.insert(Current::new(loaded)).session.act(Act::Wake, &mut self.desk)
    }

    /// Makes this the current game, unless its players cannot be seated.
    fn seat(&mut self, mut next: Current, play: &Play) -> Outcome {
        let outcome =
            next.session.seat(play, Some(RulesReport::brief(&next.loaded)), &mut self.desk);
        if next.session.seating().is_some() {
            self.current = Some(next);
        }
        outcome
    }
}
