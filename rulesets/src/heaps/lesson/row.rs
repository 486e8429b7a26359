//! One pile, reasoned backward from its end.

use std::collections::BTreeSet;

use hunsu_engine::grundy::Period;
use hunsu_engine::open::Basis;
use hunsu_engine::{Result, Seat};
use itertools::Itertools;

use super::{MOVES_SHOWN, SIZES_SHOWN, Teacher};
use crate::heaps::{Move, Position};
use crate::lesson::{Answer, LostSizes, Notation, Partners, Pattern, Row, Slip};

/// How far lost sizes are sought. Further would find rarer ones, and keep the reader waiting.
const SIZES_TRIED: u64 = 1 << 16;
/// The longest pile whose aims are worked out, to be drawn counter by counter.
const DRAWN: u64 = 40;
/// The most takes whose partners are spelt out.
const PAIRS_SHOWN: u64 = 5;

impl Teacher<'_> {
    pub(super) fn row(&self, winning: Option<&Move>) -> Result<Row> {
        let Teacher { game, position, .. } = *self;
        let size = position.largest();
        let winning_take = winning.map(Move::taken);
        let pattern = self.pattern(size - winning_take.unwrap_or(0))?;
        let mut at_start = position.filled().filter_map(|(pile, _)| game.start.piles.get(pile.0));
        let last_number = at_start.next().copied().filter(|&last| last >= size);
        let aims = match (last_number, &pattern) {
            (Some(last), Pattern::Partners(_) | Pattern::Sizes { .. }) if size <= DRAWN => {
                Some(self.stops()?.iter().map(|left| last - left).collect())
            }
            _ => None,
        };
        let mut losing = Vec::new();
        if winning.is_none() {
            losing = self.first_moves(position, MOVES_SHOWN + 1)?;
        }
        let shown = losing.iter().take(MOVES_SHOWN);
        let turn = if pattern == Pattern::Previous { game.start.turn } else { position.turn };
        Ok(Row {
            size,
            notation: match (game.goal, position.piles.len()) {
                (Some(_), _) => Notation::LastNumber,
                (None, 1) => Notation::Amount,
                (None, _) => Notation::PileAndAmount,
            },
            last_number,
            winning_take,
            aims,
            lost: self.lost_sizes(turn)?,
            pattern,
            answers: shown.map(|tried| self.answer(tried)).try_collect()?,
            more_answers: losing.len() > MOVES_SHOWN,
            slip: self.slip(&losing)?,
        })
    }

    /// `faced` is the size from which the loser moves next.
    fn pattern(&self, faced: u64) -> Result<Pattern> {
        let Teacher { game, position, .. } = *self;
        let size = position.largest();
        if game.reads().previous {
            return Ok(Pattern::Previous);
        }
        if game.partisan {
            let lost_for_other = self.lost_sizes(!position.turn)?;
            return Ok(Pattern::Sides { mover: position.turn, lost_for_other });
        }
        if let Some(&[(least, most)]) = game.plain_amounts().map(|amounts| amounts.runs())
            && let Some(sum) = least.checked_add(most).filter(|&sum| sum <= faced)
        {
            let mut pairs = Vec::new();
            if most - least < PAIRS_SHOWN {
                pairs.extend((least..=most).map(|take| (take, sum - take)));
            }
            let ending = if game.misere { (least, 2 * least - 1) } else { (0, least - 1) };
            return Ok(Pattern::Partners(Partners { sum, remainder: size % sum, ending, pairs }));
        }
        let period = match self.theory.basis() {
            Basis::Period { preperiod, period } if preperiod + period < size => {
                Some(Period { preperiod, period })
            }
            _ => None,
        };
        Ok(Pattern::Sizes { period })
    }

    fn lost_sizes(&self, turn: Seat) -> Result<LostSizes> {
        let mut lost = LostSizes { sizes: Vec::new(), up_to: 0 };
        for size in 0..=self.position.largest().min(SIZES_TRIED) {
            if lost.sizes.len() == SIZES_SHOWN {
                break;
            }
            if self.is_lost(&Position { turn, ..Position::new(&[size]) })? {
                lost.sizes.push(size);
            }
            lost.up_to = size;
        }
        Ok(lost)
    }

    /// The sizes that the winner may leave from here on, from the largest down. A lost size is
    /// not among them if no play leads there on the winner's turn.
    fn stops(&self) -> Result<Vec<u64>> {
        let start = self.position.largest();
        let (mut reached, mut stops) = (BTreeSet::from([start]), Vec::new());
        while let Some(size) = reached.pop_last() {
            let position = Position::new(&[size]);
            let moves = if self.is_lost(&position)? {
                stops.push(size);
                self.first_moves(&position, usize::MAX)?
            } else {
                self.winning_moves(&position, usize::MAX)?
            };
            reached.extend(moves.iter().map(|chosen| size - chosen.taken()));
        }
        stops.retain(|&size| size < start);
        Ok(stops)
    }

    fn first_moves(&self, position: &Position, limit: usize) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for (pile, _) in position.filled() {
            let cuts = self.game.first_cuts(position, pile, limit, self.watcher)?;
            moves.extend(cuts.into_iter().map(Move::from));
        }
        Ok(moves)
    }

    fn first_winning_move(&self, position: &Position) -> Result<Option<String>> {
        let moves = self.winning_moves(position, 1)?;
        Ok(moves.first().map(|chosen| self.game.write_move(position, chosen)))
    }

    fn answer(&self, tried: &Move) -> Result<Answer> {
        Ok(Answer {
            tried: self.game.write_move(self.position, tried),
            reply: self.first_winning_move(&self.game.after(self.position, &tried.0))?,
        })
    }

    fn slip(&self, losing: &[Move]) -> Result<Option<Slip>> {
        let Teacher { game, position, .. } = *self;
        for tried in losing {
            let next = game.after(position, &tried.0);
            for reply in self.first_moves(&next, MOVES_SHOWN)? {
                if let Some(punishment) = self.first_winning_move(&game.after(&next, &reply.0))? {
                    let tried = game.write_move(position, tried);
                    let reply = game.write_move(&next, &reply);
                    return Ok(Some(Slip { tried, reply, punishment }));
                }
            }
        }
        Ok(None)
    }
}
