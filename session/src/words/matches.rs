//! The results of a match, as tables and as CSV.

use super::layout::{indented, lines};
use super::{Say, Words};
use crate::catalogue::matches as text;
use crate::catalogue::style::{bold, faint, strip};
use crate::catalogue::{Count, List, general};
use crate::report::matches::*;

impl Results {
    fn cell(&self) -> String {
        format!("{}-{}-{}", self.wins, self.losses, self.draws)
    }
}

/// A share in percent, with as many places as it takes not to round to all or nothing.
fn percent(share: f64) -> String {
    let nearest_end = share.min(1.0 - share) * 100.0;
    let places = if nearest_end > 1e-10 { (-nearest_end.log10()).ceil().max(1.0) } else { 1.0 };
    format!("{:.*}", places as usize, share * 100.0)
}

impl MatchReport {
    fn standings(&self, words: &Words) -> String {
        if let [Standing { name, results, .. }] = self.players.as_slice() {
            return words.say(text::FoundAlone {
                name,
                found: Count(results.wins),
                games: Count(self.games),
            });
        }
        let mut rows = vec![words.heading([
            text::PlayerTitle.into(),
            text::WinsTitle.into(),
            text::LossesTitle.into(),
            text::DrawsTitle.into(),
            text::ScoreTitle.into(),
            text::IntervalTitle.into(),
            text::FirstTitle.into(),
            text::SecondTitle.into(),
        ])];
        for Standing { name, results, score, interval, first, second, .. } in &self.players {
            let ([low, high], mut row) = (interval.map(percent), vec![bold(name)]);
            row.extend(
                [results.wins, results.losses, results.draws].map(|count| Count(count).to_string()),
            );
            row.extend([
                format!("{}%", percent(*score)),
                format!("{low}–{high}%"),
                first.cell(),
                second.cell(),
            ]);
            rows.push(row);
        }
        words.table("<>", rows)
    }

    fn cross_table(&self, words: &Words) -> String {
        let mut rows = vec![words.heading([text::AgainstTitle.into()])];
        for (own, player) in self.players.iter().enumerate() {
            rows[0].push(faint(&player.name));
            let mut row = vec![bold(&player.name)];
            row.extend(player.against.iter().map(Results::cell));
            row[1 + own] = "·".into();
            rows.push(row);
        }
        words.table("<>", rows)
    }

    /// The results as CSV, with one row for each player.
    pub fn csv(&self) -> String {
        let mut out = csv::Writer::from_writer(Vec::new());
        for player in &self.players {
            let mut row = vec![inert(&self.game), self.seed.to_string(), inert(&player.name)];
            for Results { wins, losses, draws } in [player.results, player.first, player.second] {
                row.extend([wins, losses, draws].map(|count| count.to_string()));
            }
            row.push(player.forfeits.to_string());
            let shares =
                [player.score, player.interval[0], player.interval[1], self.length.average];
            row.extend(shares.map(|share| format!("{share:.4}")));
            row.push(player.average.map(|average| format!("{average:.4}")).unwrap_or_default());
            row.push(player.capped.to_string());
            // Rows of one length always go into memory.
            let _ = out.write_record(row);
        }
        format!("{CSV_TITLES}\n{}", String::from_utf8_lossy(&out.into_inner().unwrap_or_default()))
    }
}

const CSV_TITLES: &str = "game,seed,player,wins,losses,draws,first_wins,first_losses,first_draws,\
    second_wins,second_losses,second_draws,forfeits,score,score_low,score_high,average_length,\
    average_guesses,capped";

/// Text that a spreadsheet shows as one cell, and never takes for a formula.
fn inert(text: &str) -> String {
    // Where the separator is a semicolon, quotes in mid-line count for nothing. The full-width
    // form reads the same, and parts no cells.
    let text = strip(text).replace('\n', " ").replace(';', "；");
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

impl Say for MatchReport {
    fn say(&self, words: &Words) -> String {
        let mut heading = vec![
            text::Heading {
                games: Count(self.games),
                resumed: Count(self.resumed),
                seed: self.seed,
            }
            .into(),
        ];
        if !self.complete {
            heading.push(text::Stopped.into());
        }
        let mut parts = vec![words.sentences(heading), self.standings(words)];
        if self.players.len() > 2 {
            parts.push(self.cross_table(words));
        }
        for Standing { name, histogram, average, .. } in &self.players {
            if let (Some(histogram), Some(average)) = (histogram, average) {
                parts.push(
                    words.say(text::AverageGuesses { name, average: format!("{average:.3}") }),
                );
                let titles = [general::GuessesTitle.into(), general::SecretsTitle.into()];
                parts.push(words.bars(titles, (1..).zip(histogram.iter().copied())));
            }
        }
        let Lengths { shortest, average, longest } = self.length;
        parts.push(words.say(text::Lengths {
            shortest,
            longest,
            average: format!("{average:.1}"),
        }));
        for (reason, games) in self.endings.iter().filter(|(reason, _)| **reason != Reason::End) {
            parts.push(words.say(text::EndedBy { games: Count(games), reason }));
        }
        for ForfeitRow { game, player, forfeit: Forfeit { reason, said } } in &self.forfeits {
            parts.push(indented(&match said.as_str() {
                "" => words.say(text::Forfeit { game, player, reason }),
                said => words.say(text::ForfeitSaying { game, player, reason, said }),
            }));
        }
        lines(parts)
    }
}

impl Say for LoggedGame {
    fn say(&self, words: &Words) -> String {
        let LoggedGame { game, reason, moves, .. } = self;
        let mut parts = Vec::new();
        if !moves.is_empty() {
            parts.push(words.say(text::LoggedMoves { moves: List::plain(moves) }));
        }
        parts.push(match &self.winner {
            Some((name, seat)) => words.say(text::LoggedWin { game, reason, name, seat }),
            None => words.say(text::LoggedDraw { game, reason }),
        });
        indented(&words.paragraph(&lines(parts)))
    }
}
