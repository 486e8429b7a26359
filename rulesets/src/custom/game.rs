//! A custom game behind the engine's traits.

use std::sync::Arc;

use hunsu_engine::open::{Graph, Method, Open, Solver, search};
use hunsu_engine::{Ending, Error, Game, Result, Watcher};

use super::compile::{Compiled, Packed, Words};
use super::{Custom, Move, notation, picture};
use crate::expression::{Failure, Walk};
use crate::outline::Outline;
use crate::refusal::Refusal;
use crate::traits::OpenRules;

type Position = Box<[i64]>;

/// `auto` sweeps a dense index up to this length, however many moves it holds. Minimax would visit
/// much of it too, and pays several times as much for each move.
const SHORT_INDEX: u64 = 1 << 22;
/// The memory that must be free for each entry of that index before `auto` chooses the sweep.
const BYTES_PER_INDEX: u64 = 8;

impl Custom {
    pub(super) fn fault(&self, failure: Failure, cells: &[i64]) -> Error {
        failure.at(notation::write(&self.state, cells))
    }

    pub(super) fn compiled(&self) -> &Arc<Compiled> {
        self.compiled.get_or_init(|| Compiled::new(self).into())
    }

    fn search<K: Words>(
        self: Arc<Self>,
        root: &Position,
        method: Method,
        watcher: &Watcher,
    ) -> Result<Box<dyn Solver<Self>>> {
        let graph = Packed::<K>::new(self.clone(), self.compiled().clone());
        let size = graph.pack(root).number().filter(|_| graph.shape().dense);
        let short = size.is_some_and(|size| {
            size <= SHORT_INDEX && watcher.fits(BYTES_PER_INDEX * size).is_ok()
        });
        let method = if method == Method::Auto && short { Method::Backward } else { method };
        search(
            self,
            graph.clone(),
            move |position: &Position| graph.pack(position),
            root,
            method,
            watcher,
        )
    }
}

impl Game for Custom {
    type Position = Position;
    type Move = Move;
    type Feedback = ();

    fn start(&self) -> Position {
        self.state.start.as_slice().into()
    }

    fn ending(&self, position: &Position) -> Result<Option<Ending>> {
        self.each_move(position, &mut |_| false).map_err(|failure| self.fault(failure, position))
    }

    fn play(&self, position: &Position, chosen: &Move, _: &()) -> Result<Position> {
        let mut child = position.clone();
        self.advance(&mut child, chosen).map_err(|failure| self.fault(failure, position))?;
        Ok(child)
    }

    fn move_text(&self, position: &Position, chosen: &Move) -> String {
        match chosen {
            Move::Chosen { rule, values } => self.rules[*rule]
                .text
                .fill(&self.state, &mut self.choosing(&position[..], *rule, values)),
            Move::Pass => "pass".into(),
        }
    }
}

impl Open for Custom {
    fn moves(&self, position: &Position, into: &mut Vec<Move>) -> Result<()> {
        let mut keep = |chosen| {
            into.push(chosen);
            true
        };
        self.each_move(position, &mut keep)
            .map(drop)
            .map_err(|failure| self.fault(failure, position))
    }

    fn draw(&self, position: &Position) -> String {
        match &self.picture {
            Some(picture) => picture.fill(&self.state, &mut Walk::new(position)),
            None => picture::listing(&self.state, position),
        }
    }

    fn scored(&self) -> bool {
        self.score.is_some()
    }

    fn solver(
        self: Arc<Self>,
        root: &Position,
        method: Method,
        watcher: &Watcher,
    ) -> Result<Box<dyn Solver<Self>>> {
        match self.compiled().layout.words {
            1 => self.search::<u64>(root, method, watcher),
            2 => self.search::<[u64; 2]>(root, method, watcher),
            4 => self.search::<[u64; 4]>(root, method, watcher),
            _ => self.search::<Box<[u64]>>(root, method, watcher),
        }
    }
}

impl OpenRules for Custom {
    fn outline(&self) -> Outline {
        Outline::Authored { parameters: self.parameters.clone() }
    }

    fn try_texts(&self, position: &Position, chosen: Option<&Move>) -> Result<()> {
        let failure = match (chosen, &self.picture) {
            (Some(Move::Chosen { rule, values }), _) => self.rules[*rule]
                .text
                .failure(&self.state, &mut self.choosing(&position[..], *rule, values)),
            (None, Some(picture)) => picture.failure(&self.state, &mut Walk::new(position)),
            _ => None,
        };
        failure.map_or(Ok(()), |failure| Err(self.fault(failure, position)))
    }

    fn position_text(&self, position: &Position) -> String {
        notation::write(&self.state, position)
    }

    fn read_position(&self, text: &str) -> Result<Position, Refusal> {
        let refusal = || Refusal::NotAPosition {
            example: Some(notation::write(&self.state, &self.state.start)),
        };
        notation::read(&self.state, text).map(Position::from).ok_or_else(refusal)
    }
}
