//! Which moves are legal, and what they do.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use hunsu_engine::grundy::{Amounts, TakeBreak};
use hunsu_engine::open::MOVE_LIMIT;
use hunsu_engine::{Error, Meter, Result, Unit, Watcher};
use smallvec::SmallVec;

use super::sieve::Sieve;
use super::{Cut, Heaps, Move, Pile, Position};

/// What one player may do to a pile, before `when` has its say.
#[derive(Clone, Debug)]
pub(super) struct PlayerMoves {
    pub rule: TakeBreak,
    /// The amounts that may be taken short of the whole pile.
    pub partial: Amounts,
}

impl PlayerMoves {
    pub fn new(rule: TakeBreak) -> PlayerMoves {
        PlayerMoves { partial: rule.end.union(&rule.middle), rule }
    }

    /// The amounts worth trying on a pile of `size`, ascending.
    #[inline]
    pub fn amounts(&self, size: u64) -> impl Iterator<Item = u64> {
        let partial = self.partial.up_to(size.saturating_sub(1));
        partial.chain(self.rule.whole.contains(size).then_some(size))
    }
}

/// Whether a walk over moves goes on.
type Flow = Result<ControlFlow<()>>;

fn too_many_moves() -> Error {
    Error::TooLarge { unit: Unit::Moves, size: None, limit: MOVE_LIMIT }
}

impl Heaps {
    #[inline]
    pub(super) fn player_moves(&self, position: &Position) -> &PlayerMoves {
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
        let (rule, size) = (&self.player_moves(position).rule, position.size(pile));
        if part == 0 { rule.shrinks(size, take) } else { rule.splits(size, take).contains(&part) }
    }

    /// Shows `visit` each legal cut of `pile` in order, until it breaks.
    #[inline]
    fn each_cut(
        &self,
        position: &Position,
        pile: Pile,
        meter: &mut Meter,
        mut visit: impl FnMut(Cut, &mut Meter) -> Flow,
    ) -> Flow {
        let (PlayerMoves { rule, partial }, size) =
            (self.player_moves(position), position.size(pile));
        let mut sieve = Sieve::new(self, position, pile);
        let whole = rule.whole.contains(size).then_some((size, size));
        for (mut take, last) in partial.runs_to(size.saturating_sub(1)).chain(whole) {
            while take <= last {
                let mut ways = rule.ways(size, take).peekable();
                if ways.peek().is_none() {
                    meter.spend(1)?;
                } else if let (false, next) = sieve.judge(take, meter)? {
                    take = next;
                    continue;
                }
                for part in ways {
                    if visit(Cut { pile, take, part }, meter)?.is_break() {
                        return Ok(Break(()));
                    }
                }
                take += 1;
            }
        }
        Ok(Continue(()))
    }

    /// The legal cut of `pile` that takes least.
    #[inline]
    pub(super) fn first_cut(&self, position: &Position, pile: Pile) -> Result<Option<Cut>> {
        let PlayerMoves { rule, partial } = self.player_moves(position);
        // The least amount nearly always serves, and play asks this after every move.
        if let Some(take) = partial.nth(0)
            && self.is_legal(position, Cut { pile, take, part: 0 })?
        {
            return Ok(Some(Cut { pile, take, part: 0 }));
        }
        let size = position.size(pile);
        if !rule.whole.contains(size) && partial.count_to(size) == 0 {
            return Ok(None);
        }
        // `Game::ending` has no watcher. The sieve's limit on amounts bounds this work instead.
        Ok(self.first_cuts(position, pile, 1, &Watcher::default())?.pop())
    }

    /// The first legal cuts of `pile`, up to `most` of them.
    pub(super) fn first_cuts(
        &self,
        position: &Position,
        pile: Pile,
        most: usize,
        watcher: &Watcher,
    ) -> Result<SmallVec<[Cut; 2]>> {
        let mut cuts = SmallVec::new();
        let _ = self.each_cut(position, pile, &mut Meter::new(watcher), |cut, _| {
            cuts.push(cut);
            Ok(if cuts.len() < most { Continue(()) } else { Break(()) })
        })?;
        Ok(cuts)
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

    /// Shows `visit` each legal move in order, until it breaks. More than [`MOVE_LIMIT`] is an error.
    #[inline]
    pub(super) fn each_move(
        &self,
        position: &Position,
        meter: &mut Meter,
        mut visit: impl FnMut(&[Cut], &mut Meter) -> Flow,
    ) -> Result<()> {
        if self.has_too_many_moves(position) {
            return Err(too_many_moves());
        }
        let mut count = 0;
        let mut counted = |cuts: &[Cut], meter: &mut Meter| {
            count += 1;
            if count > MOVE_LIMIT { Err(too_many_moves()) } else { visit(cuts, meter) }
        };
        if self.across > 1 {
            return self.each_combination(position, meter, counted);
        }
        for (pile, _) in position.filled() {
            if self.each_cut(position, pile, meter, |cut, meter| counted(&[cut], meter))?.is_break()
            {
                break;
            }
        }
        Ok(())
    }

    fn each_combination(
        &self,
        position: &Position,
        meter: &mut Meter,
        mut visit: impl FnMut(&[Cut], &mut Meter) -> Flow,
    ) -> Result<()> {
        let mut cuts = Vec::new();
        for (pile, _) in position.filled() {
            let _ = self.each_cut(position, pile, meter, |cut, meter| {
                if cuts.len() as u64 == MOVE_LIMIT {
                    return Err(too_many_moves());
                }
                meter.push(&mut cuts, cut)?;
                meter.spend(1).map(Continue)
            })?;
        }
        let _ = combine(&cuts, self.across, &mut SmallVec::new(), &mut |cuts| visit(cuts, meter))?;
        meter.release(cuts.capacity() * size_of::<Cut>());
        Ok(())
    }

    /// Whether it shows at once, so that huge piles are refused before any move is listed.
    #[inline]
    fn has_too_many_moves(&self, position: &Position) -> bool {
        // A pile has fewer cuts than the square of its size.
        if self.across == 1 && position.total() <= MOVE_LIMIT.isqrt() {
            return false;
        }
        let rule = &self.player_moves(position).rule;
        let counts = position.filled().map(|(pile, size)| {
            let allowed = self.surely_allowed(position, pile);
            let mut count = rule.end.count_to(allowed.end.saturating_sub(1).min(size - 1));
            if let Some(take) = rule.middle.nth(0).filter(|take| allowed.contains(take)) {
                let splits = rule.splits(size, take);
                count += splits.end.saturating_sub(splits.start);
            }
            count
        });
        let together = counts
            .clone()
            .take(self.across)
            .fold(1u64, |ways, count| ways.saturating_mul(count + 1));
        counts.fold(0, u64::saturating_add).max(together - 1) > MOVE_LIMIT
    }

    /// Amounts from the least on that `when` is seen to allow in `pile` without trying each.
    fn surely_allowed(&self, position: &Position, pile: Pile) -> Range<u64> {
        let Some(condition) = &self.condition else { return 0..u64::MAX };
        let inputs = condition.inputs(position, pile, 0).map(|input| input..=input);
        1..condition.last_amount_with(true, inputs, position.size(pile), 1) + 1
    }

    #[inline]
    pub(super) fn after(&self, position: &Position, cuts: &[Cut]) -> Position {
        let mut next = position.clone();
        self.apply(&mut next, cuts);
        next
    }

    #[inline]
    pub(super) fn apply(&self, position: &mut Position, cuts: &[Cut]) {
        for &Cut { pile, take, part } in cuts {
            position.piles[pile.0] -= take + part;
            if part > 0 {
                position.piles.push(part);
            }
        }
        if self.reads().previous {
            position.previous = cuts.iter().fold(0, |taken, cut| cut.take.saturating_add(taken));
        }
        if self.partisan {
            position.turn = !position.turn;
        }
    }
}

/// Extends `chosen` by up to `more` of `cuts`, each from a later pile.
fn combine(
    cuts: &[Cut],
    more: usize,
    chosen: &mut SmallVec<[Cut; 4]>,
    visit: &mut impl FnMut(&[Cut]) -> Flow,
) -> Flow {
    for &cut in cuts {
        chosen.push(cut);
        let mut flow = visit(chosen)?;
        if flow.is_continue() && more > 1 {
            let later = &cuts[cuts.partition_point(|other| other.pile <= cut.pile)..];
            flow = combine(later, more - 1, chosen, visit)?;
        }
        chosen.pop();
        if flow.is_break() {
            return Ok(flow);
        }
    }
    Ok(Continue(()))
}

impl From<&[Cut]> for Move {
    fn from(cuts: &[Cut]) -> Move {
        Move(SmallVec::from_slice(cuts))
    }
}
