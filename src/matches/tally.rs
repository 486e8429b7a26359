//! Running totals, whose size does not depend on the number of games.

use std::collections::BTreeMap;

use hunsu_engine::Seat;

use super::Played;
use crate::player::Named;
use crate::report::matches::{Count, ForfeitRow, Lengths, MatchReport, Reason, Standing};

/// How many forfeits are reported one by one.
const LISTED_FORFEITS: usize = 5;

pub struct Tally {
    pub games: u64,
    players: Vec<Standing>,
    moves: u64,
    shortest: u32,
    longest: u32,
    endings: BTreeMap<Reason, u64>,
    forfeits: Vec<ForfeitRow>,
}

impl Count {
    fn add(&mut self, seat: Seat, winner: Option<Seat>) {
        *match winner {
            None => &mut self.draws,
            Some(winner) if winner == seat => &mut self.wins,
            Some(_) => &mut self.losses,
        } += 1;
    }
}

/// Wilson's 95% interval for a share of `games`. Counting draws as halves only makes it wider than need be.
fn wilson(share: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let spread = Z * (share * (1.0 - share) / games + (Z / (2.0 * games)).powi(2)).sqrt();
    [-spread, spread].map(|offset| {
        ((share + Z * Z / (2.0 * games) + offset) / (1.0 + Z * Z / games)).clamp(0.0, 1.0)
    })
}

impl Tally {
    pub fn new(players: &[Named]) -> Tally {
        let standing = |named: &Named| Standing {
            name: named.name.clone(),
            against: vec![Count::default(); players.len()],
            ..Standing::default()
        };
        let players = players.iter().map(standing).collect();
        Tally {
            games: 0,
            players,
            moves: 0,
            shortest: u32::MAX,
            longest: 0,
            endings: BTreeMap::new(),
            forfeits: Vec::new(),
        }
    }

    pub fn add(&mut self, players: [usize; 2], played: &Played) {
        self.games += 1;
        self.moves += u64::from(played.length);
        (self.shortest, self.longest) =
            (self.shortest.min(played.length), self.longest.max(played.length));
        *self.endings.entry(played.reason).or_default() += 1;
        for seat in [Seat::First, Seat::Second].into_iter().take(self.players.len()) {
            let standing = &mut self.players[players[seat.index()]];
            standing.count.add(seat, played.winner);
            standing.against[players[(!seat).index()]].add(seat, played.winner);
            [&mut standing.first, &mut standing.second][seat.index()].add(seat, played.winner);
            if let Some(guesses) = played.guesses[seat.index()].filter(|&guesses| guesses > 0) {
                let histogram = standing.histogram.get_or_insert_default();
                histogram.resize(histogram.len().max(guesses as usize), 0);
                histogram[guesses as usize - 1] += 1;
            }
            if played.reason.is_forfeit() && played.winner == Some(!seat) {
                standing.forfeits += 1;
                let row = || ForfeitRow {
                    game: self.games,
                    player: standing.name.clone(),
                    reason: played.reason,
                    said: played.said.clone(),
                };
                self.forfeits.extend((self.forfeits.len() < LISTED_FORFEITS).then(row));
            }
        }
    }

    pub fn report(mut self, game: &str, seed: u64, resumed: u64, planned: u64) -> MatchReport {
        for standing in &mut self.players {
            let Count { wins, losses, draws } = standing.count;
            let games = (wins + losses + draws).max(1) as f64;
            standing.score = (wins as f64 + draws as f64 / 2.0) / games;
            standing.interval = wilson(standing.score, games);
            if let Some(histogram) = &standing.histogram {
                let total: u64 = (1..).zip(histogram).map(|(guesses, count)| guesses * count).sum();
                standing.total = Some(total);
                standing.average = Some(total as f64 / histogram.iter().sum::<u64>() as f64);
            }
        }
        MatchReport {
            game: game.into(),
            games: self.games,
            seed,
            resumed,
            complete: self.games == planned,
            players: self.players,
            length: Lengths {
                shortest: self.shortest,
                average: self.moves as f64 / self.games as f64,
                longest: self.longest,
            },
            endings: self.endings,
            forfeits: self.forfeits,
        }
    }
}

#[test]
fn wilson_intervals() {
    let rounded = |share, games| wilson(share, games).map(|bound| (bound * 1e4).round() as u32);
    assert_eq!(rounded(81.0 / 263.0, 263.0), [2553, 3662]);
    assert_eq!(rounded(0.0, 20.0), [0, 1611]);
}
