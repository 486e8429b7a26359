//! Running totals, whose size does not depend on the number of games.

use crate::report::matches::*;
use crate::request::Player;
use crate::store::log::Played;

/// How many forfeits are reported one by one.
const LISTED_FORFEITS: usize = 5;

pub struct RunningTotals {
    report: MatchReport,
    moves: u64,
}

fn count(results: &mut Results, seat: usize, winner: Option<usize>) {
    match winner {
        None => results.draws += 1,
        Some(winner) if winner == seat => results.wins += 1,
        Some(_) => results.losses += 1,
    }
}

/// Wilson's 95% interval for a share of `games`. Counting draws as halves only makes it wider than need be.
fn wilson(share: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let spread = Z * (share * (1.0 - share) / games + (Z / (2.0 * games)).powi(2)).sqrt();
    let bound = |offset: f64| (share + Z * Z / (2.0 * games) + offset) / (1.0 + Z * Z / games);
    [-spread, spread].map(|offset| bound(offset).clamp(0.0, 1.0))
}

impl RunningTotals {
    pub fn new(game: &str, players: &[Player]) -> RunningTotals {
        let standing = |player: &Player| Standing {
            name: player.name.clone(),
            against: vec![Results::default(); players.len()],
            ..Standing::default()
        };
        let players = players.iter().map(standing).collect();
        let length = Lengths { shortest: u32::MAX, ..Lengths::default() };
        let report = MatchReport { game: game.into(), players, length, ..MatchReport::default() };
        RunningTotals { report, moves: 0 }
    }

    pub fn games(&self) -> u64 {
        self.report.games
    }

    pub fn add<T>(&mut self, played: &Played<T>) {
        let (report, &Played { winner, reason, length, .. }) = (&mut self.report, played);
        report.games += 1;
        self.moves += u64::from(length);
        report.length.shortest = report.length.shortest.min(length);
        report.length.longest = report.length.longest.max(length);
        *report.endings.entry(reason).or_default() += 1;
        let is_forfeit = !matches!(reason, Reason::End | Reason::Repetition | Reason::MoveCap);
        for seat in 0..report.players.len().min(2) {
            let standing = &mut report.players[played.seats[seat]];
            count(&mut standing.results, seat, winner);
            count(&mut standing.against[played.seats[1 - seat]], seat, winner);
            count(if seat == 0 { &mut standing.first } else { &mut standing.second }, seat, winner);
            standing.capped += u64::from(reason == Reason::MoveCap);
            if let Some(guesses @ 1..) = played.guesses[seat] {
                let histogram = standing.histogram.get_or_insert_default();
                histogram.resize(histogram.len().max(guesses as usize), 0);
                histogram[guesses as usize - 1] += 1;
            }
            if is_forfeit && winner == Some(1 - seat) {
                standing.forfeits += 1;
                if report.forfeits.len() < LISTED_FORFEITS {
                    let (player, said) = (standing.name.clone(), played.said.clone());
                    let forfeit = Forfeit { reason, said };
                    report.forfeits.push(ForfeitRow { game: played.game, player, forfeit });
                }
            }
        }
    }

    pub fn finish(mut self) -> MatchReport {
        for standing in &mut self.report.players {
            let Results { wins, losses, draws } = standing.results;
            let games = (wins + losses + draws).max(1) as f64;
            standing.score = (wins as f64 + draws as f64 / 2.0) / games;
            standing.interval = wilson(standing.score, games);
            if let Some(histogram) = &standing.histogram {
                let total: u64 = (1..).zip(histogram).map(|(guesses, count)| guesses * count).sum();
                standing.total = Some(total);
                standing.average = Some(total as f64 / histogram.iter().sum::<u64>() as f64);
            }
        }
        self.report.length.average = self.moves as f64 / self.report.games as f64;
        self.report
    }
}

#[test]
fn wilson_intervals() {
    let rounded = |share, games| wilson(share, games).map(|bound| (bound * 1e4).round() as u32);
    assert_eq!(rounded(81.0 / 263.0, 263.0), [2553, 3662]);
    assert_eq!(rounded(0.0, 20.0), [0, 1611]);
}
