//! The plainest exact solver, against which the fast ones and their shortcuts are tested.
//!
//! It solves the game cut off after one move, then two, and so on, with a cut-off game a draw,
//! until one more move changes nothing. It shares no search code with the other solvers.

use std::collections::HashMap;

use super::graph::fault;
use super::{Census, Open, Verdict};
use crate::{BrokenPromise, Ending, Next, Result, Value};

/// Every position reachable from a root, solved slowly. It is meant for small games.
pub struct Reference<G: Open> {
    positions: Vec<G::Position>,
    numbers: HashMap<G::Position, usize>,
    moves: Vec<Vec<Edge<G::Move>>>,
    verdicts: Vec<Verdict>,
    has_cycles: bool,
}

struct Edge<M> {
    chosen: M,
    child: usize,
    next: Next,
}

impl<G: Open> Reference<G> {
    /// Solves every position that `root` leads to, with no limit on time or memory.
    pub fn new(game: &G, root: &G::Position) -> Result<Self> {
        let mut positions = vec![root.clone()];
        let mut numbers = HashMap::from([(root.clone(), 0)]);
        let (mut moves, mut verdicts) = (Vec::new(), Vec::new());
        while let Some(position) = positions.get(moves.len()).cloned() {
            let (mut legal, mut children) = (Vec::new(), Vec::new());
            game.moves(&position, &mut legal)?;
            for chosen in legal {
                let mut child = position.clone();
                let next = game.advance(&mut child, &chosen, &())?;
                let number = *numbers.entry(child.clone()).or_insert(positions.len());
                if number == positions.len() {
                    positions.push(child);
                }
                children.push(Edge { chosen, child: number, next });
            }
            let ending = game.ending(&position)?;
            if ending.is_some() != children.is_empty() {
                return Err(fault(BrokenPromise::EitherMovesOrEnding, &position));
            }
            verdicts.push(ending.map_or(Value::Draw.into(), |Ending { value, score }| Verdict {
                remoteness: (value != Value::Draw).then_some(0),
                score,
                ..value.into()
            }));
            moves.push(children);
        }
        let has_cycles = has_cycles(&moves);
        let mut reference = Reference { positions, numbers, moves, verdicts, has_cycles };
        loop {
            let longer: Vec<_> = (0..reference.moves.len()).map(|at| reference.step(at)).collect();
            if longer == reference.verdicts {
                return Ok(reference);
            }
            reference.verdicts = longer;
        }
    }

    /// The reachable positions, the root first.
    pub fn positions(&self) -> &[G::Position] {
        &self.positions
    }

    /// Whether some reachable position can recur.
    pub fn has_cycles(&self) -> bool {
        self.has_cycles
    }

    /// The reachable positions by value.
    pub fn census(&self) -> Census {
        let mut census = Census::default();
        for verdict in &self.verdicts {
            census.add(verdict.value, 1);
        }
        census
    }

    /// What backward induction says of a reachable position.
    pub fn verdict(&self, position: &G::Position) -> Verdict {
        self.verdicts[self.numbers[position]]
    }

    /// Every move that wins, in the order of [`Open::moves`].
    pub fn winning_moves(&self, position: &G::Position) -> Vec<G::Move> {
        self.moves_worth(position, |worth| worth.value == Value::Win)
    }

    /// The moves that backward induction finds equally best, in the order of [`Open::moves`].
    pub fn best_moves(&self, position: &G::Position) -> Vec<G::Move> {
        let best = self.best_worth(self.numbers[position]);
        self.moves_worth(position, |worth| Some(worth) == best)
    }

    fn moves_worth(
        &self,
        position: &G::Position,
        wanted: impl Fn(Verdict) -> bool,
    ) -> Vec<G::Move> {
        let edges = self.moves[self.numbers[position]].iter();
        edges.filter(|edge| wanted(self.worth(edge))).map(|edge| edge.chosen.clone()).collect()
    }

    /// What a move is worth to its maker.
    fn worth(&self, edge: &Edge<G::Move>) -> Verdict {
        self.verdicts[edge.child].before(edge.next)
    }

    fn best_worth(&self, at: usize) -> Option<Verdict> {
        self.moves[at].iter().map(|edge| self.worth(edge)).max_by_key(|worth| {
            let length = worth.remoteness.unwrap_or(0) as i64;
            let length = if worth.value == Value::Win { -length } else { length };
            (worth.margin(), length, worth.score.map(|[own, _]| own))
        })
    }

    fn step(&self, at: usize) -> Verdict {
        match self.best_worth(at) {
            None => self.verdicts[at],
            Some(worth) if worth.value == Value::Draw && self.has_cycles => Value::Draw.into(),
            Some(worth) => worth,
        }
    }
}

/// Whether some positions are left once those whose every line ends have been taken away.
fn has_cycles<M>(moves: &[Vec<Edge<M>>]) -> bool {
    let mut ends = vec![false; moves.len()];
    loop {
        let before = ends.clone();
        for at in (0..moves.len()).rev() {
            ends[at] = moves[at].iter().all(|edge| ends[edge.child]);
        }
        if ends == before {
            return ends.contains(&false);
        }
    }
}
