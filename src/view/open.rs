//! Sentences about open games.

use hunsu_engine::Value;
use hunsu_engine::open::Basis;

use super::Say;
use super::layout::{counted, folded, heading, indented, lines, number, paragraph, table};
use super::style::{bad, bold, faint, good};
use crate::report::open::*;

/// The most winning moves that are spelled out for a person.
const SHOWN_MOVES: usize = 40;

impl Say for Value {
    fn say(&self) -> String {
        match self {
            Value::Win => good("win"),
            Value::Draw => bold("draw"),
            Value::Loss => bad("loss"),
        }
    }
}

impl Worth {
    /// Such as " in 5 moves, by 64 to 43".
    fn detail(&self) -> String {
        let length = self
            .remoteness
            .filter(|&moves| moves > 0)
            .map(|moves| format!(" in {}", counted(moves, "move")));
        let score = self.score.map(|[own, other]| format!(", {own} to {other}"));
        length.unwrap_or_default() + &score.unwrap_or_default()
    }

    fn for_you(&self) -> String {
        match self.value {
            Some(Value::Win) => format!("You {}{} with best play.", good("win"), self.detail()),
            Some(Value::Draw) => format!("Best play leads to a {}{}.", bold("draw"), self.detail()),
            Some(Value::Loss) => format!("You {}{} against best play.", bad("lose"), self.detail()),
            None => String::new(),
        }
    }
}

fn basis(basis: Basis) -> String {
    match basis {
        Basis::Backward => "backward induction".into(),
        Basis::Minimax => "minimax search".into(),
        Basis::Grundy => "Grundy values".into(),
        Basis::Period { preperiod, period } => {
            format!("a proved period of {} from size {}", number(period), number(preperiod))
        }
        Basis::Bouton => "Bouton's theorem".into(),
        Basis::MisereBouton => "Bouton's theorem for misère play".into(),
        Basis::Moore => "Moore's theorem".into(),
    }
}

impl Say for OpenSolution {
    fn say(&self) -> String {
        let value = self.worth.value.map(|value| value.say()).unwrap_or_default();
        let over = if self.best.is_none() { "The game is over. " } else { "" };
        let mut winning: Vec<String> =
            self.winning_moves.iter().take(SHOWN_MOVES).map(bold).collect();
        winning.extend(self.winning_moves.get(SHOWN_MOVES..).filter(|more| !more.is_empty()).map(
            |more| {
                let over = if self.more_winning_moves { "over " } else { "" };
                format!("and {over}{} more", number(more.len() as u64))
            },
        ));
        let mut rows = vec![
            vec![
                "Value".into(),
                format!("{over}a {value} for the player to move{}", self.worth.detail())
                    .replace(". a", ": a"),
            ],
            vec![
                (if winning.len() == 1 { "Winning move" } else { "Winning moves" }).into(),
                if winning.is_empty() { "none".into() } else { winning.join(", ") },
            ],
        ];
        rows.extend(
            self.best
                .as_ref()
                .filter(|_| winning.len() != 1)
                .map(|best| vec!["Best move".into(), best.clone()]),
        );
        rows.extend(self.grundy.map(|grundy| vec!["Grundy value".into(), grundy.to_string()]));
        rows.push(vec!["Solved by".into(), basis(self.method.1)]);
        rows.extend(self.positions.zip(self.census).map(|(all, census)| {
            vec![
                "Positions".into(),
                format!(
                    "{}: {} won, {} lost, {} drawn",
                    number(all),
                    number(census.win),
                    number(census.loss),
                    number(census.draw)
                ),
            ]
        }));
        lines([indented(&self.picture), table("<", rows)])
    }
}

impl Say for Moved {
    fn say(&self) -> String {
        let verb = match self.manner {
            Manner::Taking if self.text.parse::<u64>().is_ok() => "take",
            Manner::Saying => "say",
            _ => "play",
        };
        let doubt = if self.unproven {
            " (not proven best: the game is too large to solve in time)"
        } else {
            ""
        };
        let said = format!("{} {}.{}", self.by.does(verb), bold(&self.text), faint(doubt));
        lines([self.picture.clone().unwrap_or_default().trim_end().into(), said])
    }
}

impl Say for Finish {
    fn say(&self) -> String {
        let score = self.score.map(|[(one, own), (other, theirs)]| {
            format!(" Score: {} {own}, {} {theirs}.", one.label(), other.label())
        });
        let result = self.winner.map_or(bold("It is a draw."), |winner| winner.wins());
        format!(
            "{result}{} {}",
            score.unwrap_or_default(),
            faint("(`review`, `undo` or `restart`)")
        )
    }
}

impl Say for Scene {
    fn say(&self) -> String {
        use crate::report::Who;

        let mut parts = Vec::from_iter(
            (self.taken_back > 0)
                .then(|| format!("Took back {}.", counted(self.taken_back as u64, "move"))),
        );
        parts.extend(self.moves.iter().map(Say::say));
        parts.push(self.picture.trim_end().into());
        parts.extend(self.written.then(|| faint(format!("position {}", self.position))));
        parts.extend(self.finish.as_ref().map(Say::say));
        parts.extend(self.to_move.and_then(|mover| match mover {
            _ if self.computer_waits => {
                Some(format!("{} next; type `continue`.", mover.does("move")))
            }
            Who::You if self.opening => {
                Some(format!("Your move. {}", faint("(`moves`, `hint`, `why` or `help`)")))
            }
            Who::You => None,
            mover => Some(format!("{} next.", mover.does("move"))),
        }));
        indented(&lines(parts))
    }
}

impl Say for MoveList {
    fn say(&self) -> String {
        let rows = self.moves.iter().map(|moved| {
            vec![format!("{}.", moved.number), moved.by.label().into(), moved.text.clone()]
        });
        if self.moves.is_empty() { "  No moves yet.".into() } else { table("><", rows) }
    }
}

impl Say for RatedMoves {
    fn say(&self) -> String {
        let worth = |worth: &Worth| {
            worth.value.map_or("not proven in time".into(), |value| value.say() + &worth.detail())
        };
        // Moves of equal worth share a line, from the best to the worst.
        let mut moves: Vec<&RatedMove> = self.moves.iter().collect();
        moves.sort_by_key(|rated| {
            let Worth { value, remoteness, score } = rated.worth;
            let haste = i128::from(remoteness.unwrap_or(0))
                * if value == Some(Value::Win) { 1 } else { -1 };
            (
                std::cmp::Reverse((
                    value,
                    score.map(|[own, other]| i128::from(own) - i128::from(other)),
                )),
                haste,
            )
        });
        let group = |group: &[&RatedMove]| {
            let texts = group.iter().map(|rated| format!("{},", rated.text));
            folded(std::iter::once(format!("{}:", worth(&group[0].worth))).chain(texts), " ")
                .trim_end_matches(',')
                .replace('\n', "\n  ")
        };
        let groups =
            moves.chunk_by(|one, other| worth(&one.worth) == worth(&other.worth)).map(group);
        let more = match self.total {
            Some(total) if total > moves.len() => {
                format!("That is {} of {}.", moves.len(), counted(total as u64, "move"))
            }
            Some(_) => String::new(),
            None => "The moves are too many to list in full.".into(),
        };
        indented(&lines(groups.chain([more])))
    }
}

impl Say for Hint {
    fn say(&self) -> String {
        let best = bold(&self.best);
        indented(&match self.worth.value {
            _ if !self.proven => format!(
                "Try {best}. It is not proven best: the game is too large to solve in time."
            ),
            Some(Value::Loss) => {
                format!("{} Try {best}, and hope for a slip.", self.worth.for_you())
            }
            _ => format!("Play {best}. {}", self.worth.for_you()),
        })
    }
}

impl Say for BestLine {
    fn say(&self) -> String {
        let turns = self
            .line
            .iter()
            .zip(["you", "they"].iter().cycle())
            .map(|(text, mover)| format!("{} {text}", faint(format!("{mover}:"))));
        let lead = if self.line.is_empty() { "" } else { " A line of best play:" };
        let close = match (self.ends, self.repeats) {
            (true, _) => "It ends here:",
            (_, true) => "This position has come round again, and endless play is a draw:",
            _ => "It goes on from here:",
        };
        lines([
            paragraph(&format!("{}{lead}", self.worth.for_you())),
            indented(&folded(turns, "  ")),
            close.into(),
            self.picture.clone(),
        ])
    }
}

impl Say for Review {
    fn say(&self) -> String {
        if self.moves.is_empty() {
            return "  No moves yet.".into();
        }
        let value = |value: Option<Value>| value.map_or("?".into(), |value| value.say());
        let row = |reviewed: &ReviewedMove| {
            let Moved { number, by, text, .. } = &reviewed.moved;
            let note = reviewed.better.as_ref().map(|better| {
                format!("slip: {} keeps the {}", bold(better), value(reviewed.before))
            });
            vec![
                format!("{number}."),
                by.label().into(),
                text.clone(),
                value(reviewed.before),
                value(reviewed.after),
                note.unwrap_or_default(),
            ]
        };
        // The last slip is the one that was never made good.
        let verdict = match self.moves.iter().rfind(|reviewed| reviewed.better.is_some()) {
            Some(slip) => format!(
                "The {} slipped away from {} at move {}.",
                value(slip.before),
                slip.moved.by.label(),
                slip.moved.number
            ),
            None if self.moves.iter().any(|reviewed| reviewed.before.is_none()) => {
                "No slip among the moves that could be solved in time.".into()
            }
            None => "No move changed the result.".into(),
        };
        let rows = std::iter::once(heading(["", "by", "move", "before", "after"]))
            .chain(self.moves.iter().map(row));
        lines([table("><", rows), indented(&verdict)])
    }
}

impl Say for PileTable {
    fn say(&self) -> String {
        super::heaps::table(&self.0)
    }
}

impl Say for Map {
    fn say(&self) -> String {
        let mark = |cell: [u64; 2]| match [&self.losing, &self.drawn, &self.unplayable]
            .iter()
            .position(|cells| cells.binary_search(&cell).is_ok())
        {
            Some(0) => bad("L"),
            Some(1) => bold("="),
            Some(_) => " ".into(),
            None => faint("·"),
        };
        let [across, down] = &self.axes;
        let ruler: String = (0..=self.to).step_by(5).map(|size| format!("{size:<10}")).collect();
        let row = |y| {
            vec![format!("{y}"), (0..=self.to).map(|x| mark([x, y])).collect::<Vec<_>>().join(" ")]
        };
        let legend = format!(
            "{across} runs across and {down} down. For the player to move, L is lost, · is won and = is drawn."
        );
        lines([
            paragraph(&legend),
            table("><", std::iter::once(vec![String::new(), ruler]).chain((0..=self.to).map(row))),
        ])
    }
}
