//! What is asked of the search, and how either goal turns into questions about costs.

use super::bounds::{Allowance, Cost, Goal, IMPOSSIBLE, add, less};
use super::search::BranchAndBound;
use crate::deduction::rules::space::open_parts;
use crate::deduction::rules::{Id, Space};
use crate::deduction::strategy::part_sizes::most_open;
use crate::deduction::strategy::tree::{Opening, grow};
use crate::deduction::strategy::{Tally, Tree};
use crate::{Result, Watcher};

/// A question for the search.
pub struct Task<'a> {
    pub space: &'a dyn Space,
    pub secrets: Vec<Id>,
    /// The first guess, if it is fixed.
    pub opening: Option<Opening>,
    pub left: Option<u32>,
    pub only_candidates: bool,
    pub goal: Goal,
}

/// A strategy's measure is its total or its worst case, as the goal says.
impl Task<'_> {
    /// The guesses for a strategy whose measure is at most `measure`.
    pub(super) fn allowance(&self, measure: u64) -> Allowance {
        let left = match self.goal {
            Goal::Total => self.left,
            Goal::Worst => Some(measure.min(self.left.unwrap_or(u32::MAX).into()) as u32),
        };
        Allowance { goal: self.goal, left, made: 0 }
    }

    /// A measure that no strategy within the limit has.
    pub(super) fn beyond_limit(&self) -> u64 {
        self.left.filter(|_| self.goal == Goal::Worst).map_or(IMPOSSIBLE, |it| u64::from(it) + 1)
    }

    /// A measure that no strategy beats, from the number of secrets alone.
    pub(super) fn floor(&self) -> u64 {
        let size = self.secrets.len();
        let floor = |measure| self.allowance(measure).floor(size, most_open(self.space, size));
        match self.goal {
            Goal::Total => floor(IMPOSSIBLE),
            Goal::Worst => {
                let limit = self.beyond_limit();
                (1..limit).find(|&worst| floor(worst) < IMPOSSIBLE).unwrap_or(limit)
            }
        }
    }

    /// Whether `search` has a strategy whose measure is at most `target`.
    pub(super) fn reach(&self, search: &BranchAndBound, target: u64) -> Result<Reach> {
        let allowance = self.allowance(target);
        let budget = if self.goal == Goal::Total { add(target, 1) } else { 1 };
        let cost: Cost = match &self.opening {
            None => search.cost(&[&self.secrets], allowance, budget)?,
            Some(_) if !allowance.permits(1) => IMPOSSIBLE,
            Some(opening) => {
                let own = allowance.price(self.secrets.len());
                let parts: Vec<&[Id]> = opening.parts.iter().map(|(_, part)| &part[..]).collect();
                add(own, search.cost(&parts, allowance.after_guess(), less(budget, own))?)
            }
        };
        Ok(match (self.goal, cost < budget) {
            (Goal::Total, true) => Reach::Reached(cost),
            (Goal::Total, false) => Reach::AtLeast(cost),
            (Goal::Worst, true) => Reach::Reached(target),
            (Goal::Worst, false) => Reach::AtLeast(target + 1),
        })
    }

    /// The tree of following `choose`, which may give up with an error.
    pub(super) fn tree(
        &self,
        choose: impl Fn(&[Id], u32) -> Result<Id> + Sync,
        watcher: &Watcher,
    ) -> Result<(Tree, Tally)> {
        let chosen;
        let opening = match &self.opening {
            Some(opening) => opening,
            None => {
                let guess = choose(&self.secrets, 0)?;
                chosen = Opening {
                    guess: self.space.codes().code(guess).clone(),
                    finds: self.secrets.binary_search(&guess).is_ok(),
                    parts: open_parts(self.space, &self.secrets, guess)?,
                };
                &chosen
            }
        };
        let quiet = watcher.clone().reporting_to(|_| ());
        let (tree, histogram) = grow(self.space, opening, choose, &quiet)?;
        Ok((tree, Tally::new(histogram, self.left)))
    }
}

pub enum Reach {
    Reached(u64),
    AtLeast(u64),
}
