//! Everything that a search asks about a position, as terms over its cells.

use std::mem::{replace, take};

use super::terms::{Built, FALSE, Id, TRUE, Term, Terms};
use super::unroll::Unroller;
use crate::custom::keys::NoMove;
use crate::custom::{Custom, MoveRule};
use crate::expression::STEP_LIMIT;
use crate::expression::tree::{Clause, List};

/// A loop that may have more turns than this is kept as a run, if it can be.
const SHORT_LOOP: i64 = 8;

/// One move with its choices fixed, or a run of moves whose children are evenly spaced.
pub struct Branch {
    pub legal: Id,
    /// The cells after the move (the first of a run), as the mover sees them and before any
    /// are sorted.
    pub after: Vec<Id>,
    /// Whether the mover moves again.
    pub again: Id,
    pub run: Option<Run>,
}

pub struct Run {
    pub length: Id,
    /// What each further move adds to each cell.
    pub strides: Vec<i64>,
    /// The cells after any move of the run, in terms of a counter.
    pub after_any: Vec<Id>,
}

/// The rules as they apply when it is one player's turn.
pub struct Circuit {
    pub before: Vec<Id>,
    /// Whether a rule may fail here. If so, nothing else can be trusted.
    pub fault: Id,
    /// Whether an end condition holds. The branches then do not count.
    pub over: Id,
    pub branches: Vec<Branch>,
    /// Whether the player has no branch, and passes.
    pub passes: Id,
    /// Where there is no move: the two totals, or the value's rank from loss to win and nothing.
    pub outcome: [Id; 2],
}

/// A term for each cell. Whose turn it is, if the position says, is the constant `player`.
pub fn cells(game: &Custom, terms: &mut Terms, player: i64) -> Built<Vec<Id>> {
    let cell = |(slot, bounds): (usize, [i64; 2])| match game.state.turn {
        Some(turn) if turn == slot => terms.constant(player),
        _ => terms.intern(Term::Cell(slot), bounds.map(i128::from)),
    };
    game.state.bounds().into_iter().enumerate().map(cell).collect()
}

/// The cells as the other player sees them.
pub fn flipped(game: &Custom, terms: &mut Terms, cells: &[Id]) -> Built<Vec<Id>> {
    let mut cells = cells.to_vec();
    game.state.pairs.iter().for_each(|&[mine, theirs]| cells.swap(mine, theirs));
    if let Some(turn) = game.state.turn {
        cells[turn] = terms.sum(&[(cells[turn], -1)], 3)?;
    }
    Ok(cells)
}

impl Unroller {
    pub fn circuit(&mut self, game: &Custom, before: Vec<Id>) -> Built<Circuit> {
        let other = flipped(game, &mut self.terms, &before)?;
        (self.cells, self.path, self.faults) = (other.clone(), Vec::new(), Vec::new());
        let counts = match game.state.again {
            Some(slot) => self.terms.within(before[slot], [0, 0])?,
            None => TRUE,
        };
        let endings = self.under(counts, |this| this.endings(game))?.unwrap_or_default();
        let ended = self.terms.any(&endings)?;
        let over = self.terms.all(&[counts, ended])?;
        let going = self.terms.not(over)?;
        self.cells = before.clone();
        let branches = self.under(going, |this| this.branches(game))?.unwrap_or_default();

        let mut stops = TRUE;
        if game.no_move == NoMove::Pass || game.score.is_some() {
            let moves =
                self.terms.any(&branches.iter().map(|branch| branch.legal).collect::<Vec<_>>())?;
            let moves = self.terms.all(&[going, moves])?;
            stops = self.terms.not(moves)?;
        }
        let mut passes = FALSE;
        if game.no_move == NoMove::Pass {
            self.cells = other.clone();
            let stuck = self.terms.all(&[going, stops])?;
            let replies = self.under(stuck, |this| this.offers(game))?.unwrap_or(FALSE);
            passes = self.terms.all(&[stuck, replies])?;
        }
        let mut outcome = [self.terms.constant(game.no_move.value() as i64)?, FALSE];
        for (&holds, (_, value)) in endings.iter().zip(&game.endings).rev() {
            let (holds, value) =
                (self.terms.all(&[counts, holds])?, self.terms.constant(*value as i64)?);
            outcome[0] = self.terms.choose(holds, value, outcome[0])?;
        }
        if let Some(score) = &game.score {
            for (total, cells) in outcome.iter_mut().zip([&before, &other]) {
                self.cells.clone_from(cells);
                *total = self.under(stops, |this| this.value(score))?.unwrap_or(FALSE);
            }
        }
        let fault = self.terms.any(&take(&mut self.faults))?;
        Ok(Circuit { before, fault, over, branches, passes, outcome })
    }

    /// Whether each end condition holds, for the player who sees the cells. Each is tried only
    /// where those before it fail.
    fn endings(&mut self, game: &Custom) -> Built<Vec<Id>> {
        let (given, mut endings) = (self.path.len(), Vec::new());
        for (condition, _) in &game.endings {
            let holds = if self.path.contains(&FALSE) { FALSE } else { self.value(condition)? };
            endings.push(holds);
            self.path.push(self.terms.not(holds)?);
        }
        self.path.truncate(given);
        Ok(endings)
    }

    /// After a move that asks for an extra turn: whether an end condition holds for the mover, and
    /// whether one holds for the opponent alone.
    fn ends_for_each(&mut self, game: &Custom) -> Built<[Id; 2]> {
        // End conditions use the same locals as the loops of moves.
        let (unsorted, locals) = (self.cells.clone(), self.locals);
        for slots in &game.state.sorted {
            self.terms.sort(&mut self.cells[slots.clone()])?;
        }
        let mut ends = [FALSE; 2];
        for end in &mut ends {
            let endings = self.endings(game)?;
            *end = self.terms.any(&endings)?;
            self.cells = flipped(game, &mut self.terms, &self.cells)?;
        }
        (self.cells, self.locals) = (unsorted, locals);
        let [mover, opponent] = ends;
        let going = self.terms.not(mover)?;
        Ok([mover, if mover == opponent { FALSE } else { self.terms.all(&[going, opponent])? }])
    }

    /// Whether the rules offer any move.
    fn offers(&mut self, game: &Custom) -> Built {
        let (given, mut legal) = (self.path.len(), Vec::new());
        for rule in &game.rules {
            self.turns(&rule.clauses, &mut |this, ()| {
                legal.push(match rule.ensure {
                    Some(_) => this.branch(game, rule, given)?.legal,
                    None => this.since(given)?,
                });
                Ok(())
            })?;
        }
        self.terms.any(&legal)
    }

    fn branches(&mut self, game: &Custom) -> Built<Vec<Branch>> {
        let (given, mut branches) = (self.path.len(), Vec::new());
        for rule in &game.rules {
            let last_loop =
                rule.clauses.iter().rposition(|clause| matches!(clause, Clause::For(..)));
            let (outer, inner) = rule.clauses.split_at(last_loop.unwrap_or(0));
            self.turns(outer, &mut |this, ()| {
                if let [Clause::For(local, List::Range(range), _), tests @ ..] = inner
                    && rule.ensure.is_none()
                {
                    let ends = [this.value(&range.0[0])?, this.value(&range.0[1])?];
                    let lap = Lap { game, rule, local: *local, tests, given };
                    if let Some(run) = this.run(&lap, ends)? {
                        branches.push(run);
                        return Ok(());
                    }
                }
                this.turns(inner, &mut |this, ()| {
                    this.branch(game, rule, given).map(|branch| branches.push(branch))
                })
            })?;
        }
        // Runs cost no work to write out, so the step limit is kept here.
        let mut lengths = Vec::new();
        for (branch, run) in
            branches.iter().filter_map(|branch| Some((branch, branch.run.as_ref()?)))
        {
            lengths.push((self.terms.choose(branch.legal, run.length, FALSE)?, 1));
        }
        let total = self.terms.sum(&lengths, 0)?;
        self.require(total, [i64::MIN, STEP_LIMIT])?;
        Ok(branches)
    }

    /// The move that the current path and locals lead to.
    fn branch(&mut self, game: &Custom, rule: &MoveRule, given: usize) -> Built<Branch> {
        self.terms.spend(self.cells.len())?;
        let (before, mut legal) = (self.cells.clone(), self.since(given)?);
        self.again = FALSE;
        self.apply(&rule.effects, self.path.len())?;
        if let Some(condition) = &rule.ensure {
            let holds = self.value(condition)?;
            legal = self.terms.all(&[legal, holds])?;
        }
        let mut again = self.again;
        if let Some(slot) = game.state.again {
            let [ends, excused] =
                self.under(again, |this| this.ends_for_each(game))?.unwrap_or([FALSE; 2]);
            self.cells[slot] = self.terms.all(&[again, excused])?;
            let going = self.terms.not(ends)?;
            again = self.terms.all(&[again, going])?;
        }
        Ok(Branch { legal, after: replace(&mut self.cells, before), again, run: None })
    }

    /// The move for one value of a rule's last loop, unless it is never legal.
    fn lap(&mut self, lap: &Lap, value: Id) -> Built<Option<Branch>> {
        let mut branch = None;
        self.locals[lap.local] = value;
        self.turns(lap.tests, &mut |this, ()| {
            this.branch(lap.game, lap.rule, lap.given).map(|only| branch = Some(only))
        })?;
        Ok(branch)
    }

    /// The whole of a long loop as one branch, if its value is only ever added into cells.
    /// Every value that it sets then lies between those at its two ends, so checking those is enough.
    fn run(&mut self, lap: &Lap, [low, high]: [Id; 2]) -> Built<Option<Branch>> {
        let length = self.terms.sum(&[(high, 1), (low, -1)], 1)?;
        if self.terms.bounds(length)[1] <= SHORT_LOOP {
            return Ok(None);
        }
        let bounds = [self.terms.bounds(low)[0], self.terms.bounds(high)[1]];
        let counter = self.terms.intern(Term::Counter(bounds), bounds.map(i128::from))?;
        let (cells, locals) = (self.cells.clone(), self.locals);
        let (path, faults) = (self.path.len(), self.faults.len());
        self.terms.linear_in = Some(counter);
        let trial = self.lap(lap, counter);
        (self.terms.linear_in, self.cells, self.locals) = (None, cells, locals);
        self.path.truncate(path);
        self.faults.truncate(faults);
        let Ok(Some(Branch { after: after_any, .. })) = trial else { return Ok(None) };

        let strides = after_any.iter().map(|&cell| self.terms.factor(cell, counter)).collect();
        let some = self.terms.within(length, [1, i64::MAX])?;
        let first = self.under(some, |this| {
            this.lap(lap, high)?;
            this.lap(lap, low)
        })?;
        Ok(first
            .flatten()
            .map(|first| Branch { run: Some(Run { length, strides, after_any }), ..first }))
    }
}

/// A rule's last loop, and the conditions after it.
struct Lap<'a> {
    game: &'a Custom,
    rule: &'a MoveRule,
    local: usize,
    tests: &'a [Clause],
    /// How much of the path is not part of a move's legality.
    given: usize,
}
