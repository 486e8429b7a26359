//! Many games between programs.
//!
//! A game's number fixes its players, seats and chance. So the games are the same on any number of
//! threads, and a match can go on from any number.

mod deduction;
mod external;
mod open;
mod runner;
mod totals;

use std::sync::Arc;

use hunsu_engine::{Chance, Watcher};
use hunsu_rulesets::load::Loaded;
use hunsu_rulesets::{DeductionRules, OpenRules, Visitor};
use itertools::Itertools;
use rand::Rng;

use crate::catalogue::{mistake, notice};
use crate::context::Context;
use crate::failure::Result;
use crate::report::matches::Reason;
use crate::report::{Notice, Report, Role};
use crate::request::{Match, PlayerKind};
use crate::store::log::{Header, Log, Played, Transcript};
use totals::RunningTotals;

const DEFAULT_GAMES: u64 = 100;
const PLAYER_LIMIT: usize = 64;

/// A game that has been played, with its moves if anyone needs them.
type Game = Played<Option<Box<Transcript>>>;

/// One game of the schedule.
#[derive(Clone, Copy)]
struct Fixture {
    /// From 0.
    number: u64,
    /// Which of the listed starts or secrets is next, before wrapping round.
    setup: u64,
    /// The players in the first and second seat. One player alone is in both.
    players: [usize; 2],
}

impl Fixture {
    /// The game before its first move.
    fn begin(self, transcribed: bool) -> Game {
        Played {
            game: self.number + 1,
            seats: self.players,
            winner: None,
            reason: Reason::End,
            length: 0,
            guesses: [None; 2],
            said: String::new(),
            transcript: transcribed.then(Box::default),
        }
    }
}

/// Plays one game after another on one thread.
type Referee<'a> = Box<dyn FnMut(Fixture, &mut Chance) -> Result<Game> + 'a>;

/// A game with its players prepared: whatever has to be solved is solved once, for all threads.
trait Arena: Sync {
    /// How many games try every listed secret once, for a player alone.
    fn natural_games(&self) -> Option<u64> {
        None
    }

    /// The starts or secrets that the user listed, as the game writes them.
    fn setups(&self) -> Vec<String>;

    fn referee(&self) -> Referee<'_>;
}

/// What all the games of a match share.
#[derive(Clone, Copy)]
struct Terms<'a> {
    name: &'a str,
    request: &'a Match,
    context: &'a Context,
    watcher: &'a Watcher,
}

impl<'a> Visitor for Terms<'a> {
    type Output = Result<Box<dyn Arena + 'a>>;

    fn open<G: OpenRules>(self, game: Arc<G>) -> Self::Output {
        Ok(Box::new(open::OpenArena::new(game, self)?))
    }

    fn deduction(self, game: Arc<dyn DeductionRules>) -> Self::Output {
        Ok(Box::new(deduction::DeductionArena::new(game, self)?))
    }
}

struct Schedule {
    pairs: Vec<[usize; 2]>,
    alternate: bool,
}

impl Schedule {
    fn new(request: &Match) -> Schedule {
        let count = request.players.len();
        let pairs =
            if count > 1 { (0..count).array_combinations().collect() } else { vec![[0, 0]] };
        Schedule { pairs, alternate: !request.fixed_seats && count > 1 }
    }

    /// The pairs take turns, and each plays a listed start from both seats before the next.
    fn fixture(&self, number: u64) -> Fixture {
        let (round, pair) = (number / self.pairs.len() as u64, number % self.pairs.len() as u64);
        let [one, other] = self.pairs[pair as usize];
        let players = if self.alternate && round % 2 == 1 { [other, one] } else { [one, other] };
        Fixture { number, setup: if self.alternate { round / 2 } else { round }, players }
    }
}

/// Refuses a match that may not or cannot be played at all.
pub fn check(request: &Match, context: &Context) -> Result {
    let players = &request.players;
    let has_programs = players.iter().any(|player| matches!(player.kind, PlayerKind::Program(_)));
    match players.len() {
        0 => Err(mistake::TwoPlayers.into()),
        count if count > PLAYER_LIMIT => {
            Err(mistake::TooManyPlayers { limit: PLAYER_LIMIT }.into())
        }
        _ if has_programs && context.origin.untrusted => Err(mistake::UntrustedProgram.into()),
        _ => Ok(()),
    }
}

pub fn run(loaded: &Loaded, request: &Match, context: &Context) -> Result<Vec<Report>> {
    let watcher = &context.watcher();
    let arena = loaded.rules.visit(Terms { name: &loaded.name, request, context, watcher })?;
    let schedule = Schedule::new(request);
    let each_pair = request.games.or(arena.natural_games()).unwrap_or(DEFAULT_GAMES);
    let games = each_pair.saturating_mul(schedule.pairs.len() as u64);
    let (mut totals, mut reports) =
        (RunningTotals::new(&loaded.name, &request.players), Vec::new());

    // A seed that is drawn is short enough to type again.
    let mut seed = context.options.seed.unwrap_or_else(|| context.chance().next_u32().into());
    let mut log = None;
    if let Some(path) = request.log.as_ref().map(|path| context.path(path)) {
        let header = Header::new(loaded, request, arena.setups(), seed, context);
        let opened = Log::open(&path, header, context, |played| {
            if played.game <= games {
                totals.add(played);
            }
        })?;
        if opened.stamp.is_some() && totals.games() < games {
            reports.push(Notice::report(Role::Warning, notice::LogOfOtherVersion { path }));
        }
        (seed, log) = (opened.seed, Some(opened));
    }

    let resumed = totals.games();
    let played = runner::play_all(&*arena, &schedule, games, seed, &mut totals, log, watcher);
    if totals.games() == 0 {
        return played.map(|()| reports);
    }
    let mut report = totals.finish();
    (report.seed, report.resumed, report.complete) = (seed, resumed, report.games == games);
    report.stopped = played.err();
    reports.push(report.into());
    Ok(reports)
}
