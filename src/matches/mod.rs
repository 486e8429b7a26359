//! Many games between programs.
//!
//! A game's number fixes its players, seats and chance. So the games are the same on any number of
//! threads, and a match can go on from any number.

mod deduction;
mod log;
mod open;
mod outsider;
mod program;
mod runner;
mod tally;

use std::sync::Arc;

use hunsu_engine::{Chance, Seat, Watcher};
use hunsu_rulesets::load::Loaded;
use hunsu_rulesets::{DeductionRules, OpenRules, Visitor};

use crate::desk::Desk;
use crate::failure::{Mistake, Outcome};
use crate::player::Player;
use crate::report::RulesReport;
use crate::report::matches::Reason;
use crate::request::Match;
use crate::view::{self, Say};
use log::{Header, Log};
use tally::Tally;

pub use log::replay_script;

const DEFAULT_GAMES: u64 = 100;
const PLAYER_LIMIT: usize = 64;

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

/// How a game went.
struct Played {
    winner: Option<Seat>,
    reason: Reason,
    length: u32,
    /// In a deduction game, the guesses with which each seat found its secret.
    guesses: [Option<u32>; 2],
    /// What a player who forfeited said.
    said: String,
    transcript: Option<Box<Transcript>>,
}

/// What a log needs to show a game again.
#[derive(Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
struct Transcript {
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    /// Moves made at random before the players took over.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    opening: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moves: Vec<String>,
    /// In a deduction game, the secret that each seat sought, and its guesses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    boards: Vec<(String, Vec<String>)>,
}

/// A game with its players prepared: whatever has to be solved is solved once, here.
trait Arena: Sync {
    /// How many games try every listed secret once, for a player alone.
    fn natural_games(&self) -> Option<u64> {
        None
    }

    /// The starts or secrets that the user listed, as the game writes them.
    fn setups(&self) -> Vec<String>;

    /// The state that one thread needs to play games.
    fn referee(&self) -> Box<dyn Referee + '_>;
}

trait Referee {
    fn play(&mut self, fixture: Fixture, chance: &mut Chance, watcher: &Watcher)
    -> Outcome<Played>;
}

struct Prepare<'a> {
    name: &'a str,
    request: &'a Match,
    desk: &'a Desk,
    watcher: &'a Watcher,
}

impl Visitor for Prepare<'_> {
    type Output = Outcome<Box<dyn Arena>>;

    fn open<G: OpenRules>(self, game: Arc<G>) -> Self::Output {
        Ok(Box::new(open::OpenArena::new(game, &self)?))
    }

    fn deduction(self, game: Arc<dyn DeductionRules>) -> Self::Output {
        Ok(Box::new(deduction::DeductionArena::new(game, &self)?))
    }
}

struct Schedule {
    pairs: Vec<[usize; 2]>,
    alternate: bool,
}

impl Schedule {
    fn new(request: &Match) -> Schedule {
        let count = request.players.0.len();
        let mut pairs: Vec<_> =
            (0..count).flat_map(|one| (one + 1..count).map(move |other| [one, other])).collect();
        pairs.extend((count == 1).then_some([0, 0]));
        Schedule { pairs, alternate: !request.fixed_seats && count > 1 }
    }

    /// The pairs take turns, and each plays a listed start from both seats before the next.
    fn fixture(&self, number: u64) -> Fixture {
        let (round, pair) = (number / self.pairs.len() as u64, number % self.pairs.len() as u64);
        let [one, other] = self.pairs[pair as usize];
        let swapped = self.alternate && round % 2 == 1;
        Fixture {
            number,
            setup: round >> u32::from(self.alternate),
            players: if swapped { [other, one] } else { [one, other] },
        }
    }
}

pub fn run(loaded: &Loaded, request: &Match, desk: &mut Desk) -> Outcome {
    let players = &request.players.0;
    if players.len() > PLAYER_LIMIT {
        return Err(Mistake::TooManyPlayers(PLAYER_LIMIT).into());
    }
    let has_programs = players.iter().any(|named| matches!(named.player, Player::Program(_)));
    if has_programs && desk.origin.untrusted {
        return Err(Mistake::Untrusted.into());
    }
    if !request.csv {
        desk.console.aside(&RulesReport::brief(loaded).say())?;
    }
    let watcher = desk.watcher();
    let arena =
        loaded.rules.visit(Prepare { name: &loaded.name, request, desk, watcher: &watcher })?;
    let schedule = Schedule::new(request);
    let games = request.games.or(arena.natural_games()).unwrap_or(DEFAULT_GAMES)
        * schedule.pairs.len() as u64;

    let mut tally = Tally::new(players);
    let mut seed = desk.batch_seed();
    let mut log = None;
    if let Some(path) = request.log.as_ref().map(|path| desk.path(path)) {
        let header = Header::new(loaded, request, arena.setups(), seed, &path);
        let opened = Log::open(&path, header, desk.seed.is_some(), games, &mut tally)?;
        seed = opened.seed;
        log = Some(opened);
    }
    let resumed = tally.games;
    let outcome = runner::play_all(
        &*arena,
        &schedule,
        resumed..games,
        seed,
        &mut tally,
        log.as_mut(),
        &watcher,
    );
    if tally.games > 0 {
        let report = tally.report(&loaded.name, seed, resumed, games);
        let quiet = desk.console.quiet;
        desk.console.quiet |= request.csv;
        let shown = desk.console.show(&report);
        desk.console.quiet = quiet;
        shown?;
        if request.csv && !quiet {
            desk.console.print(&view::matches::csv(&report))?;
        }
    }
    outcome
}
