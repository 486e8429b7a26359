//! Which moves are legal, and what they do.

use hunsu_engine::grundy::{Amounts, TakeBreak};
use hunsu_engine::open::MOVE_LIMIT;
use hunsu_engine::{Error, Result, Unit};
use smallvec::SmallVec;

use super::{Cut, Heaps, Move, Pile, Position};

/// What one player may do to a pile, before `when` has its say.
#[derive(Clone, Debug)]
pub(super) struct Repertoire {
    pub rule: TakeBreak,
    /// The amounts that may be taken short of the whole pile.
    pub partial: Amounts,
}

impl Repertoire {
    pub fn new(rule: TakeBreak) -> Repertoire {
        Repertoire { partial: rule.end.union(&rule.middle), rule }
    }

    /// The amounts worth trying on a pile of `size`, ascending.
    #[inline]
    pub fn amounts(&self, size: u64) -> impl Iterator<Item = u64> {
        let partial = self.partial.up_to(size.saturating_sub(1));
        partial.chain(self.rule.whole.contains(size).then_some(size))
    }
}

pub(super) fn too_many_moves() -> Error {
    Error::TooLarge { unit: Unit::Moves, size: None, limit: MOVE_LIMIT }
}

impl Heaps {
    #[inline]
    pub(super) fn repertoire(&self, position: &Position) -> &Repertoire {
        &self.seats[position.turn.index()]
    }

    /// Whether `when` lets `take` go from `pile`.
    #[inline]
    pub(super) fn allows(&self, position: &Position, pile: Pile, take: u64) -> Result<bool> {
        let Some(condition) = &self.condition else { return Ok(true) };
        condition.holds(position, pile, take, || self.write_position(position))
    }

    #[inline]
    pub(super) fn is_legal(&self, position: &Position, cut: Cut) -> Result<bool> {
        Ok(self.fits(position, cut) && self.allows(position, cut.pile, cut.take)?)
    }

    /// Whether the cut is legal but for `when`.
    #[inline]
    pub(super) fn fits(&self, position: &Position, Cut { pile, take, part }: Cut) -> bool {
        let (rule, size) = (&self.repertoire(position).rule, position.size(pile));
        if part == 0 { rule.shrinks(size, take) } else { rule.splits(size, take).contains(&part) }
    }

    /// Shows `visit` each legal cut of `pile` in order, until it returns `false`.
    #[inline]
    pub(super) fn each_cut(
        &self,
        position: &Position,
        pile: Pile,
        mut visit: impl FnMut(Cut) -> bool,
    ) -> Result<()> {
        let (repertoire, size) = (self.repertoire(position), position.size(pile));
        for (take, tried) in repertoire.amounts(size).zip(0..) {
            if tried == MOVE_LIMIT {
                return Err(too_many_moves());
            }
            let mut ways = repertoire.rule.ways(size, take).peekable();
            if ways.peek().is_some()
                && self.allows(position, pile, take)?
                && !ways.all(|part| visit(Cut { pile, take, part }))
            {
                break;
            }
        }
        Ok(())
    }

    /// The legal cut of `pile` that takes least.
    #[inline]
    pub(super) fn first_cut(&self, position: &Position, pile: Pile) -> Result<Option<Cut>> {
        let Repertoire { rule, partial } = self.repertoire(position);
        // The least amount nearly always serves, and play asks this after every move.
        if let Some(take) = partial.nth(0)
            && self.is_legal(position, Cut { pile, take, part: 0 })?
        {
            return Ok(Some(Cut { pile, take, part: 0 }));
        }
        let mut first = None;
        if rule.whole.contains(position.size(pile)) || partial.count_to(position.size(pile)) > 0 {
            self.each_cut(position, pile, |cut| first.replace(cut).is_some())?;
        }
        Ok(first)
    }

    #[inline]
    pub(super) fn can_move(&self, position: &Position) -> Result<bool> {
        for (pile, _) in position.filled() {
            if self.first_cut(position, pile)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Shows `visit` each legal move in order. More than [`MOVE_LIMIT`] is an error.
    #[inline]
    pub(super) fn each_move(
        &self,
        position: &Position,
        mut visit: impl FnMut(&[Cut]),
    ) -> Result<()> {
        let to_try = match self.condition {
            Some(_) => self.repertoire(position).partial.count_to(position.largest()),
            None => self.least_move_count(position),
        };
        if to_try > MOVE_LIMIT {
            return Err(too_many_moves());
        }
        let mut count = 0;
        let mut counted = |cuts: &[Cut]| {
            visit(cuts);
            count += 1;
            count <= MOVE_LIMIT
        };
        if self.across == 1 {
            for (pile, _) in position.filled() {
                self.each_cut(position, pile, |cut| counted(&[cut]))?;
            }
        } else {
            let mut cuts = Vec::new();
            for (pile, _) in position.filled() {
                self.each_cut(position, pile, |cut| {
                    cuts.push(cut);
                    cuts.len() as u64 <= MOVE_LIMIT
                })?;
            }
            combine(&cuts, self.across, &mut SmallVec::new(), &mut counted);
        }
        if count > MOVE_LIMIT { Err(too_many_moves()) } else { Ok(()) }
    }

    /// A quick lower bound on the moves, so that huge piles are refused before any is listed.
    fn least_move_count(&self, position: &Position) -> u64 {
        let rule = &self.repertoire(position).rule;
        let in_pile = |size: u64| {
            let splits = rule.middle.nth(0).map_or(1..1, |take| rule.splits(size, take));
            rule.end.count_to(size - 1) + splits.end.saturating_sub(splits.start)
        };
        let counts = position.filled().map(|(_, size)| in_pile(size));
        let together = counts
            .clone()
            .take(self.across)
            .fold(1u64, |ways, count| ways.saturating_mul(count + 1));
        counts.fold(0, u64::saturating_add).max(together - 1)
    }

    #[inline]
    pub(super) fn after(&self, position: &Position, cuts: &[Cut]) -> Position {
        let mut next = position.clone();
        for &Cut { pile, take, part } in cuts {
            next.piles[pile.0] -= take + part;
            if part > 0 {
                next.piles.push(part);
            }
        }
        if self.reads().previous {
            next.previous = cuts.iter().fold(0, |taken, cut| cut.take.saturating_add(taken));
        }
        if self.partisan {
            next.turn = !next.turn;
        }
        next
    }
}

/// Extends `chosen` by up to `more` of `cuts`, each from a later pile. `false` stops it.
fn combine(
    cuts: &[Cut],
    more: usize,
    chosen: &mut SmallVec<[Cut; 4]>,
    visit: &mut impl FnMut(&[Cut]) -> bool,
) -> bool {
    cuts.iter().all(|&cut| {
        chosen.push(cut);
        let later = || &cuts[cuts.partition_point(|other| other.pile <= cut.pile)..];
        let go_on = visit(chosen) && (more == 1 || combine(later(), more - 1, chosen, visit));
        chosen.pop();
        go_on
    })
}

impl From<&[Cut]> for Move {
    fn from(cuts: &[Cut]) -> Move {
        Move(SmallVec::from_slice(cuts))
    }
}
