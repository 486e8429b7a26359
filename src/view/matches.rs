//! The results of a match, as tables and as CSV.

use super::Say;
use super::layout::{bars, counted, heading, lines, number, table};
use super::style::{self, bold, faint};
use crate::report::matches::{Count, MatchReport, Reason, Standing};

impl Say for Count {
    fn say(&self) -> String {
        format!("{}-{}-{}", self.wins, self.losses, self.draws)
    }
}

impl Say for Reason {
    fn say(&self) -> String {
        match self {
            Reason::End => "the rules",
            Reason::Repetition => "repetition",
            Reason::MoveCap => "the move cap",
            Reason::Timeout => "a timeout",
            Reason::Crash => "a crash",
            Reason::IllegalMove => "an illegal move",
            Reason::Flood => "a flood of output",
            Reason::OutOfMoves => "running out of listed moves",
        }
        .into()
    }
}

/// A share in percent, with as many places as it takes not to round to all or nothing.
fn percent(share: f64) -> String {
    let nearest_end = share.min(1.0 - share) * 100.0;
    let places =
        if nearest_end > 1e-10 { (-nearest_end.log10()).ceil().max(1.0) as usize } else { 1 };
    format!("{:.places$}", share * 100.0)
}

impl MatchReport {
    fn standings(&self) -> String {
        if let [Standing { name, count, .. }] = self.players.as_slice() {
            return format!(
                "{} found {} of {}.",
                bold(name),
                number(count.wins),
                counted(self.games, "secret")
            );
        }
        let row = |player: &Standing| {
            let [low, high] = player.interval.map(percent);
            let Count { wins, losses, draws } = player.count;
            let score = [format!("{}%", percent(player.score)), format!("{low}–{high}%")];
            [
                [bold(&player.name), number(wins), number(losses), number(draws)].as_slice(),
                &score,
                &[player.first.say(), player.second.say()],
            ]
            .concat()
        };
        let titles = heading([
            "player",
            "wins",
            "losses",
            "draws",
            "score",
            "95% interval",
            "as first",
            "as second",
        ]);
        table("<>", std::iter::once(titles).chain(self.players.iter().map(row)))
    }

    fn cross_table(&self) -> String {
        let titles = std::iter::once(faint("against"))
            .chain(self.players.iter().map(|player| faint(&player.name)))
            .collect();
        let row = |(own, player): (usize, &Standing)| {
            let cell = |(other, count): (usize, &Count)| {
                if other == own { "·".into() } else { count.say() }
            };
            std::iter::once(bold(&player.name))
                .chain(player.against.iter().enumerate().map(cell))
                .collect()
        };
        table("<>", std::iter::once(titles).chain(self.players.iter().enumerate().map(row)))
    }
}

impl Say for MatchReport {
    fn say(&self) -> String {
        let resumed = if self.resumed > 0 {
            format!(", {} of them from the log", number(self.resumed))
        } else {
            String::new()
        };
        let cut = if self.complete { "" } else { " The match was stopped early." };
        let mut parts = vec![
            format!("{}{resumed}, with --seed {}.{cut}", counted(self.games, "game"), self.seed),
            self.standings(),
        ];
        parts.extend((self.players.len() > 2).then(|| self.cross_table()));
        for player in &self.players {
            if let (Some(histogram), Some(average)) = (&player.histogram, player.average) {
                parts.push(format!("{} took {average:.3} guesses on average:", bold(&player.name)));
                parts.push(bars(["guesses", "secrets"], (1..).zip(histogram.iter().copied())));
            }
        }
        let length = &self.length;
        parts.push(format!(
            "Games lasted {} to {} turns, {:.1} on average.",
            length.shortest, length.longest, length.average
        ));
        let unusual = self.endings.iter().filter(|(reason, _)| **reason != Reason::End);
        parts.extend(unusual.map(|(reason, &count)| {
            format!("{} ended by {}.", counted(count, "game"), reason.say())
        }));
        parts.extend(self.forfeits.iter().map(|forfeit| {
            let said =
                if forfeit.said.is_empty() { String::new() } else { format!(": {}", forfeit.said) };
            format!(
                "  Game {}: {} forfeited by {}{said}",
                forfeit.game,
                forfeit.player,
                forfeit.reason.say()
            )
        }));
        lines(parts)
    }
}

/// Text that a spreadsheet shows as it is, and never takes for a formula.
fn inert(text: &str) -> String {
    let text = style::strip(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

pub fn csv(report: &MatchReport) -> String {
    let titles = "game,seed,player,wins,losses,draws,first_wins,first_losses,first_draws,second_wins,second_losses,second_draws,\
                  forfeits,score,score_low,score_high,average_length,average_guesses";
    let row = |player: &Standing| {
        let counts = [player.count, player.first, player.second]
            .into_iter()
            .flat_map(|count| [count.wins, count.losses, count.draws]);
        let fractions =
            [player.score, player.interval[0], player.interval[1], report.length.average]
                .map(Some)
                .into_iter()
                .chain([player.average]);
        ([inert(&report.game), report.seed.to_string(), inert(&player.name)].into_iter())
            .chain(counts.chain([player.forfeits]).map(|count| count.to_string()))
            .chain(fractions.map(|fraction| {
                fraction.map(|fraction| format!("{fraction:.4}")).unwrap_or_default()
            }))
            .collect::<Vec<_>>()
    };
    let mut out = csv::Writer::from_writer(Vec::new());
    // Rows of one length always go into memory.
    let _ = report.players.iter().try_for_each(|player| out.write_record(row(player)));
    format!("{titles}\n{}", String::from_utf8_lossy(&out.into_inner().unwrap_or_default()))
}
