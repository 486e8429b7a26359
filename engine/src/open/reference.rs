//! The plainest exact solver, against which the fast ones and their shortcuts are tested.
//!
//! It solves the game cut off after one move, then two, and so on, with a cut-off game a draw,
//! until one more move changes nothing. It shares no search code with the other solvers.

use std::collections::HashMap;

use super::{Census, Open, Verdict};
use crate::{Ending, Result, Value};

/// Every position reachable from a root, solved slowly. It is meant for small games.
pub struct Reference<G: Open> {
    positions: Vec<G::Position>,
    numbers: HashMap<G::Position, usize>,
    moves: Vec<Vec<(G::Move, usize)>>,
    verdicts: Vec<Verdict>,
    has_cycles: bool,
}

impl<G: Open> Reference<G> {
    pub fn new(game: &G, root: &G::Position) -> Result<Self> {
        let mut positions = vec![root.clone()];
        let mut numbers = HashMap::from([(root.clone(), 0)]);
        let (mut moves, mut verdicts) = (Vec::new(), Vec::new());
        while let Some(position) = positions.get(moves.len()).cloned() {
            let (mut legal, mut children) = (Vec::new(), Vec::new());
            game.moves(&position, &mut legal)?;
            for chosen in legal {
                let child = game.play(&position, &chosen, &())?;
                let number = *numbers.entry(child.clone()).or_insert(positions.len());
                if number == positions.len() {
                    positions.push(child);
                }
                children.push((chosen, number));
            }
            let ending = game.ending(&position)?;
            assert_eq!(ending.is_some(), children.is_empty(), "moves or an ending: {position:?}");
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

    pub fn census(&self) -> Census {
        let mut census = Census::default();
        self.verdicts.iter().for_each(|verdict| census.add(verdict.value, 1));
        census
    }

    /// What backward induction says of a reachable position.
    pub fn verdict(&self, position: &G::Position) -> Verdict {
        self.verdicts[self.numbers[position]]
    }

    /// Every move that wins, in the order of [`Open::moves`].
    pub fn winning_moves(&self, position: &G::Position) -> Vec<G::Move> {
        self.moves_to(position, |child| child.value == Value::Loss)
    }

    /// The moves that backward induction finds equally best, in the order of [`Open::moves`].
    pub fn best_moves(&self, position: &G::Position) -> Vec<G::Move> {
        let best = self.best_child(self.numbers[position]);
        self.moves_to(position, |child| Some(child) == best)
    }

    fn moves_to(&self, position: &G::Position, wanted: impl Fn(Verdict) -> bool) -> Vec<G::Move> {
        let moves = self.moves[self.numbers[position]].iter();
        moves.filter(|(_, to)| wanted(self.verdicts[*to])).map(|(by, _)| by.clone()).collect()
    }

    fn best_child(&self, at: usize) -> Option<Verdict> {
        self.moves[at].iter().map(|&(_, child)| self.verdicts[child]).max_by_key(|child| {
            let length = child.remoteness.unwrap_or(0) as i64;
            let margin = Ending { value: child.value, score: child.score }.margin();
            let pace = if child.value == Value::Loss { -length } else { length };
            (-margin, pace, child.score.map(|[_, mover]| mover))
        })
    }

    fn step(&self, at: usize) -> Verdict {
        match self.best_child(at) {
            None => self.verdicts[at],
            Some(child) if child.value == Value::Draw && self.has_cycles => Value::Draw.into(),
            Some(child) => Verdict {
                remoteness: child.remoteness.map(|moves| moves + 1),
                score: child.score.map(|[own, other]| [other, own]),
                ..(!child.value).into()
            },
        }
    }
}

/// Whether some positions are left once those whose every line ends have been taken away.
fn has_cycles<M>(moves: &[Vec<(M, usize)>]) -> bool {
    let mut ends = vec![false; moves.len()];
    loop {
        let before = ends.clone();
        for at in (0..moves.len()).rev() {
            ends[at] = moves[at].iter().all(|&(_, child)| ends[child]);
        }
        if ends == before {
            return ends.contains(&false);
        }
    }
}
