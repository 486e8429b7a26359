//! The facts that explain a position, where a theory decides it.

use hunsu_engine::grundy::Period;
use hunsu_engine::open::Basis;
use hunsu_engine::{Result, Seat, Value, Watcher};
use itertools::Itertools;

use super::solve::{Approach, Moore, OnePile, Sums, Theory};
use super::{Heaps, Move, Noun, Pile, Position};

/// The most moves that a lesson names.
const MOVES_SHOWN: usize = 8;
/// The most winning moves among which one that pairs off the piles is sought.
const MOVES_TRIED: usize = 1000;
/// The most sizes that a lesson lists, and how far it looks for lost ones.
const SIZES_SHOWN: usize = 41;
const SIZES_TRIED: u64 = 1 << 16;

#[derive(Clone, Debug)]
pub struct Lesson {
    pub noun: Option<Noun>,
    pub misere: bool,
    /// The first few winning moves; none if the player to move is lost.
    pub winning: Vec<Choice>,
    pub more_winning: bool,
    pub reason: Reason,
}

/// A move, and what becomes of the piles that it touches.
#[derive(Clone, Debug)]
pub struct Choice {
    pub text: String,
    pub take: u64,
    pub leaves: Vec<Line>,
}

/// A pile. Its value is its Grundy value, which in Nim is its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub pile: Pile,
    pub size: u64,
    pub value: u64,
}

#[derive(Clone, Debug)]
pub enum Reason {
    Row(Row),
    Columns(Columns),
}

/// One pile, reasoned backward from its end.
#[derive(Clone, Debug)]
pub struct Row {
    pub size: u64,
    /// The last number said, in a game of counting up.
    pub said: Option<u64>,
    /// The smallest sizes that are lost for this player to move, when no move came before.
    pub lost: Vec<u64>,
    /// Whether those are all, up to `size`.
    pub complete: bool,
    pub pattern: Pattern,
    /// In a lost position, the first few moves, each with a winning answer unless it ends the game.
    pub answers: Vec<(String, Option<String>)>,
    pub more_answers: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Any amount from `least` to `most` may be taken, so each has a partner that makes their sum.
    Partners { least: u64, most: u64 },
    /// The size alone decides, and may be proved to repeat.
    Sizes(Option<Period>),
    /// The players' moves differ: it is the turn of `mover`, and these are lost for the other.
    Sides { mover: Seat, lost_for_other: Vec<u64> },
    /// The previous move matters as well as the size.
    Previous,
}

/// Several piles, written in binary. A position is balanced when each column's count of ones is a
/// multiple of `modulus`.
#[derive(Clone, Debug)]
pub struct Columns {
    pub modulus: usize,
    /// Present unless each pile is worth its size.
    pub worth: Option<Worth>,
    pub now: Tally,
    /// After the first winning move.
    pub after: Option<Tally>,
    /// A move from the lost position, which is `after` or else `now`, and its result.
    pub spoiler: Option<(String, Tally)>,
}

/// How piles are valued in a game other than Nim.
#[derive(Clone, Debug)]
pub struct Worth {
    /// The Grundy values of the first sizes, from 0.
    pub values: Vec<u64>,
    /// Set if each pile is worth its remainder on division by this.
    pub divisor: Option<u64>,
    pub splits: bool,
    pub mirror: Option<Mirror>,
}

/// Piles that pair off by size, so that the second player wins by copying.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mirror {
    Already,
    After(String),
}

#[derive(Clone, Debug)]
pub struct Tally {
    /// The piles that are not empty.
    pub lines: Vec<Line>,
    /// The ones in each column of the values, from the units up.
    pub counts: Vec<usize>,
}

impl Heaps {
    pub(super) fn explain(&self, position: &Position, watcher: &Watcher) -> Result<Option<Lesson>> {
        if !self.can_move(position)? {
            return Ok(None);
        }
        let largest = position.largest();
        let teach =
            |theory: &dyn Theory| Teacher { game: self, theory, position, watcher }.lesson();
        Ok(Some(match self.approach(position) {
            Approach::Sums => teach(&Sums::new(self, largest, watcher)?)?,
            Approach::OnePile => teach(&OnePile::new(self, largest, watcher)?)?,
            Approach::Moore => teach(&Moore)?,
            Approach::Search => return Ok(None),
        }))
    }
}

struct Teacher<'a> {
    game: &'a Heaps,
    theory: &'a dyn Theory,
    position: &'a Position,
    watcher: &'a Watcher,
}

impl Teacher<'_> {
    fn lesson(&self) -> Result<Lesson> {
        let Teacher { game, position, .. } = *self;
        let winning = self.winning(position, MOVES_TRIED)?;
        Ok(Lesson {
            noun: game.noun.clone(),
            misere: game.misere,
            winning: winning.iter().take(MOVES_SHOWN).map(|chosen| self.choice(chosen)).collect(),
            more_winning: winning.len() > MOVES_SHOWN,
            reason: if game.is_alone(position) {
                Reason::Row(self.row(winning.is_empty())?)
            } else {
                Reason::Columns(self.columns(&winning)?)
            },
        })
    }

    fn winning(&self, position: &Position, limit: usize) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        self.theory.winning_moves(self.game, position, &mut moves, limit, self.watcher)?;
        Ok(moves)
    }

    fn line(&self, (pile, size): (Pile, u64)) -> Line {
        Line { pile, size, value: self.theory.worth(size) }
    }

    fn choice(&self, chosen: &Move) -> Choice {
        let after = self.game.after(self.position, &chosen.0);
        let new_piles = (self.position.piles.len()..after.piles.len()).map(Pile);
        let touched = chosen.0.iter().map(|cut| cut.pile).chain(new_piles);
        Choice {
            text: self.game.write_move(self.position, chosen),
            take: chosen.taken(),
            leaves: touched.map(|pile| self.line((pile, after.size(pile)))).collect(),
        }
    }

    /// The smallest sizes that are lost for `turn`, and whether they are all up to the pile's.
    fn lost_sizes(&self, turn: Seat) -> Result<(Vec<u64>, bool)> {
        let mut lost = Vec::new();
        for size in 0..=self.position.largest() {
            if size > SIZES_TRIED || lost.len() == SIZES_SHOWN {
                return Ok((lost, false));
            }
            let verdict =
                self.theory.verdict(self.game, &Position { turn, ..Position::new(&[size]) })?;
            lost.extend((verdict.value == Value::Loss).then_some(size));
        }
        Ok((lost, true))
    }

    fn row(&self, is_lost: bool) -> Result<Row> {
        let Teacher { game, position, .. } = *self;
        let size = position.largest();
        let (lost, mut complete) = self.lost_sizes(position.turn)?;
        let pattern =
            match (game.plain_amounts().map(|amounts| amounts.runs()), self.theory.basis()) {
                _ if game.reads().previous => Pattern::Previous,
                _ if game.partisan => {
                    let (lost_for_other, all) = self.lost_sizes(!position.turn)?;
                    complete &= all;
                    Pattern::Sides { mover: position.turn, lost_for_other }
                }
                (Some(&[(least, most)]), _) if most < size => Pattern::Partners { least, most },
                (_, Basis::Period { preperiod, period }) if preperiod + period < size => {
                    Pattern::Sizes(Some(Period { preperiod, period }))
                }
                _ => Pattern::Sizes(None),
            };
        let mut moves: Vec<Move> = Vec::new();
        for (pile, _) in position.filled().filter(|_| is_lost) {
            game.each_cut(position, pile, |cut| {
                moves.push(cut.into());
                moves.len() <= MOVES_SHOWN
            })?;
        }
        let answer = |chosen: &Move| -> Result<_> {
            let after = game.after(position, &chosen.0);
            let answer =
                self.winning(&after, 1)?.first().map(|answer| game.write_move(&after, answer));
            Ok((game.write_move(position, chosen), answer))
        };
        Ok(Row {
            size,
            said: game.goal.map(|goal| goal - size),
            lost,
            complete,
            pattern,
            answers: moves.iter().take(MOVES_SHOWN).map(answer).try_collect()?,
            more_answers: moves.len() > MOVES_SHOWN,
        })
    }

    fn tally(&self, position: &Position) -> Tally {
        let lines: Vec<Line> = position.filled().map(|pile| self.line(pile)).collect();
        let columns = lines.iter().fold(1, |any, line| any | line.value).ilog2() + 1;
        let ones = |column: u32| lines.iter().filter(|line| line.value >> column & 1 == 1).count();
        Tally { counts: (0..columns).map(ones).collect(), lines }
    }

    fn columns(&self, winning: &[Move]) -> Result<Columns> {
        let Teacher { game, position, .. } = *self;
        let after = winning.first().map(|chosen| game.after(position, &chosen.0));
        let lost = after.as_ref().unwrap_or(position);
        let mut tries = Vec::new();
        self.theory.stalling_moves(game, lost, &mut tries)?;
        Ok(Columns {
            modulus: game.across + 1,
            worth: (!game.takes_any()).then(|| self.worth(winning)),
            now: self.tally(position),
            after: after.as_ref().map(|after| self.tally(after)),
            spoiler: tries.first().map(|tried| {
                (game.write_move(lost, tried), self.tally(&game.after(lost, &tried.0)))
            }),
        })
    }

    fn worth(&self, winning: &[Move]) -> Worth {
        let Teacher { game, position, .. } = *self;
        let paired = |position: &Position| {
            let sizes = position.filled().map(|(_, size)| size).sorted().collect_vec();
            !game.misere
                && !sizes.is_empty()
                && sizes.chunks(2).all(|pair| pair.len() == 2 && pair[0] == pair[1])
        };
        let pairing = winning.iter().find(|chosen| paired(&game.after(position, &chosen.0)));
        let mirror = pairing.map(|chosen| Mirror::After(game.write_move(position, chosen)));
        Worth {
            values: (0..=position.largest())
                .take(SIZES_SHOWN)
                .map(|size| self.theory.worth(size))
                .collect(),
            divisor: match game.plain_amounts().map(|amounts| amounts.runs()) {
                Some(&[(1, most)]) => Some(most + 1),
                _ => None,
            },
            splits: game.splits,
            mirror: mirror.or(paired(position).then_some(Mirror::Already)),
        }
    }
}
