//! The one place where requests are carried out.

mod restore;

use hunsu_rulesets::Outline;
use hunsu_rulesets::load::Loaded;
use rand::SeedableRng;

use crate::catalogue::{mistake, notice};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::report::{Detail, Notice, Report, RulesReport, Who};
use crate::request::text::{override_key, quote};
use crate::request::{Act, Options, Play, Player, PlayerKind, Request, Target};
use crate::round::{self, Round, Seats};
use crate::store::{records, tree};
use crate::{commands, matches};

/// One user's dealings with hunsu: a current game, and the requests that are made of it or of others.
pub struct Session {
    context: Context,
    current: Option<Current>,
}

struct Current {
    loaded: Loaded,
    round: Box<dyn Round>,
}

/// What a person should agree to before a request is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confirmation {
    /// To end the round.
    GiveUp,
    /// To lose a round that is under way.
    Abandon,
}

/// Takes the reports that come ahead of long work.
type Give<'a> = dyn FnMut(Report) + 'a;

impl Current {
    fn new(loaded: Loaded, context: &Context) -> Result<Current> {
        Ok(Current { round: round::begin(&loaded, context)?, loaded })
    }

    /// The context of what is done within the round, which keeps the options that it began with.
    fn context(&self, context: &Context) -> Context {
        context.with(self.round.seats().options)
    }

    fn seat(&mut self, play: Play, context: &Context, give: &mut Give) -> Result {
        tree_warnings(&play.seating.players, &self.loaded, context).into_iter().for_each(give);
        let seats =
            Seats { paused: self.round.seats().paused, ..Seats::new(Some(play.seating), context) };
        self.round.seat(seats, play.start.as_deref(), context)
    }
}

/// The warnings about strategies that these players follow.
fn tree_warnings(players: &[Player], loaded: &Loaded, context: &Context) -> Vec<Report> {
    let warning = |player: &Player| match &player.kind {
        PlayerKind::Tree(path) => tree::warning(loaded, &context.path(path), context),
        _ => None,
    };
    players.iter().filter_map(warning).collect()
}

impl Session {
    /// A session with no game loaded.
    pub fn new(context: Context) -> Session {
        Session { context, current: None }
    }

    /// Its surroundings.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The current game.
    pub fn game(&self) -> Option<&Loaded> {
        self.current.as_ref().map(|current| &current.loaded)
    }

    /// Who must tell a secret, with [`Act::Secret`], before the round can go on.
    pub fn awaited_secret(&self) -> Option<Who> {
        let round = &self.current.as_ref()?.round;
        round.awaited_secret().filter(|_| !round.seats().paused)
    }

    /// Lists the moves, or the symbols of a guess, that are worth completing, when called.
    pub fn completions(&self) -> Box<dyn Fn() -> Vec<String>> {
        self.current
            .as_ref()
            .map_or(Box::new(Vec::new), |current| current.round.completions(self.context.clone()))
    }

    /// What to ask a person before making this request for them.
    pub fn confirmation(&self, request: &Request) -> Option<Confirmation> {
        let round = &self.current.as_ref()?.round;
        match request {
            Request::Act(Act::GiveUp) => round.check_give_up().ok().map(|()| Confirmation::GiveUp),
            // Moves typed with nobody seated are where such a round begins.
            Request::Play(play) if play.target.is_current() && round.seats().seating.is_none() => {
                None
            }
            Request::Play(_)
            | Request::Load(_)
            | Request::Reload
            | Request::Resume(_)
            | Request::Replay(..)
            | Request::Act(Act::Restart | Act::Position(_)) => {
                round.is_under_way().then_some(Confirmation::Abandon)
            }
            _ => None,
        }
    }

    /// Carries out a request under options of its own, and gives each report as it is ready.
    ///
    /// # Errors
    ///
    /// Work that is stopped, or that finds a fault, gives what it has and then fails.
    pub fn carry_out(
        &mut self,
        request: Request,
        options: Options,
        mut give: impl FnMut(Report),
    ) -> Result {
        let mut failure = None;
        for mut report in self.answer(request, &self.context.with(options), &mut give)? {
            failure = failure.or(report.take_failure());
            give(report);
        }
        failure.map_or(Ok(()), Err)
    }

    fn answer(
        &mut self,
        request: Request,
        context: &Context,
        give: &mut Give,
    ) -> Result<Vec<Report>> {
        let report = match request {
            Request::Act(act) => {
                let current = self.current()?;
                return current.round.act(act, &current.context(context));
            }
            Request::Play(play) => return self.play(play, context, give),
            Request::Load(target) => {
                return self.open(self.load(&target, context)?, None, context, give);
            }
            Request::Reload => {
                let current = self.current()?;
                let (seating, context) =
                    (current.round.seats().seating.clone(), current.context(context));
                let loaded = context.library.load(&current.loaded.reference)?;
                let play = seating.map(|seating| Play { seating, ..Play::default() });
                return self.open(loaded, play, &context, give);
            }
            Request::Continue => {
                let current = self.current()?;
                current.round.seats_mut().paused = false;
                return current.round.proceed(&current.context(context));
            }
            Request::Pause => {
                self.current()?.round.seats_mut().paused = true;
                Notice::in_round(notice::Paused)
            }
            Request::Seed(seed) => {
                self.context.options.seed = Some(seed);
                if let Some(Current { round, .. }) = &mut self.current {
                    round.seats_mut().options.seed = Some(seed);
                    round.seats_mut().chance = hunsu_engine::Chance::seed_from_u64(seed);
                }
                return Ok(Vec::new());
            }
            Request::Rules => RulesReport::new(&self.current()?.loaded, Detail::Full).into(),
            Request::Save(path) => {
                let Current { loaded, round } = self.current()?;
                let (seating, lines) = (round.seats().seating.clone(), round.save(context));
                round.mark_saved();
                commands::files::save(loaded, seating, lines, &path, context)?
            }
            Request::Resume(stored) => return self.resume(&stored, context, give),
            Request::Replay(stored, number) => return self.replay(&stored, number, context),
            Request::Games => commands::games(context).into(),
            Request::New(path, from) => commands::files::new(&path, from.as_deref(), context)?,
            Request::Solve(solve) => {
                let loaded = self.visit(&solve.target, context)?;
                give(RulesReport::new(&loaded, Detail::Brief).into());
                if solve.target.is_current() {
                    return self.current()?.round.solve(&solve, &loaded, context);
                }
                return round::begin(&loaded, context)?.solve(&solve, &loaded, context);
            }
            Request::Table(table) => {
                commands::table::table(&self.visit(&table.target, context)?, &table, context)?
            }
            Request::Score(target, codes) => {
                commands::score(&self.visit(&target, context)?, &codes)?.into()
            }
            Request::Verify(verify) => {
                let loaded = self.visit(&verify.target, context)?;
                if let Some(warning) = tree::warning(&loaded, &context.path(&verify.tree), context)
                {
                    give(warning);
                }
                commands::solve::verify(&loaded, &verify, context)?
            }
            Request::Check(target, games) => {
                commands::check::check(&self.load(&target, context)?, games, context)?.into()
            }
            Request::Match(request) => {
                let loaded = self.visit(&request.target, context)?;
                matches::check(&request, context)?;
                give(RulesReport::new(&loaded, Detail::Brief).into());
                tree_warnings(&request.players, &loaded, context).into_iter().for_each(give);
                return matches::run(&loaded, &request, context);
            }
            Request::Records(target) if target.is_current() && self.current.is_none() => {
                records::read(None, context)?.into()
            }
            Request::Records(target) => {
                records::read(Some(&self.visit(&target, context)?.identity), context)?.into()
            }
        };
        Ok(vec![report])
    }

    fn current(&mut self) -> Result<&mut Current> {
        self.current.as_mut().ok_or(Failure::NoGame)
    }

    /// The game that is named, or else the current one, with the overrides.
    fn load(&self, target: &Target, context: &Context) -> Result<Loaded> {
        match (&target.game, self.game()) {
            (Some(game), _) => context.load(game, &target.overrides),
            (None, Some(current)) => context.overridden(current, &target.overrides),
            (None, None) => Err(Failure::NoGame),
        }
    }

    /// The game that a request is about. It becomes the current game only if there is none.
    fn visit(&mut self, target: &Target, context: &Context) -> Result<Loaded> {
        if target.is_current() {
            return Ok(self.current()?.loaded.clone());
        }
        let loaded = self.load(target, context)?;
        if self.current.is_none() {
            self.current = Some(Current::new(loaded.clone(), &self.context)?);
        }
        Ok(loaded)
    }

    /// Makes this the current game, unless its players cannot be seated.
    fn open(
        &mut self,
        loaded: Loaded,
        play: Option<Play>,
        context: &Context,
        give: &mut Give,
    ) -> Result<Vec<Report>> {
        let mut next = Current::new(loaded, context)?;
        let detail = if play.is_some() { Detail::Opening } else { Detail::Brief };
        if let Some(play) = play {
            next.seat(play, context, give)?;
        }
        give(RulesReport::new(&next.loaded, detail).into());
        self.current.insert(next).round.proceed(context)
    }

    fn play(&mut self, play: Play, context: &Context, give: &mut Give) -> Result<Vec<Report>> {
        if !play.target.is_current() {
            self.check_bare_word(&play.target, context)?;
            return self.open(self.load(&play.target, context)?, Some(play), context, give);
        }
        let current = self.current()?;
        current.seat(play, context, give)?;
        current.round.proceed(context)
    }

    /// Answers `play nim easy` and `play number-baseball 4` with the line that was meant.
    fn check_bare_word(&self, target: &Target, context: &Context) -> Result {
        let bare = target.overrides.first().filter(|word| override_key(word).is_none());
        let (Some(game), Some(word)) = (&target.game, bare) else { return Ok(()) };
        let loaded = context.load(game, &[])?;
        let key = match loaded.outline() {
            Outline::Code(code) if code.replies.length == 1 => Some("symbols"),
            _ => loaded.keys.first().map(String::as_str),
        };
        let meant = match (Player::list(word), key) {
            (Ok(players), _) if players.len() == 1 => format!("--players you,{word}"),
            (Ok(_), _) => format!("--players {word}"),
            (_, Some(key)) if word.starts_with(char::is_numeric) => format!("{key}={word}"),
            _ => return Ok(()),
        };
        let meant = format!("play {} {meant}", quote(game));
        Err(Failure::from(mistake::BareWord { word }).suggesting(Some(&meant)))
    }
}
