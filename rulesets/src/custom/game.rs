//! A custom game behind the engine's traits.

use std::ops::ControlFlow;
use std::sync::Arc;

use hunsu_engine::open::{Method, Open, Solver, search};
use hunsu_engine::{Ending, Error, Game, Meter, Next, Result, Watcher};

use super::compile::{Compiled, Packed, Words};
use super::{Custom, Move, notation, picture};
use crate::expression::{Failure, Walk};
use crate::outline::Outline;
use crate::refusal::Refusal;
use crate::traits::OpenRules;

type Position = Box<[i64]>;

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
        self.each_move(position, &mut |tried| tried.is_none())
            .map_err(|failure| self.fault(failure, position))
    }

    fn play(&self, position: &Position, chosen: &Move, _: &()) -> Result<Position> {
        let mut child = position.clone();
        self.make(&mut child, chosen).map_err(|failure| self.fault(failure, position))?;
        Ok(child)
    }

    fn advance(&self, position: &mut Position, chosen: &Move, _: &()) -> Result<Next> {
        // A failure names the position as it was.
        let mut before = smallvec::SmallVec::<[i64; 128]>::new();
        before.extend_from_slice(position);
        self.make(position, chosen).map_err(|failure| self.fault(failure, &before))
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
        let walked = self.each_move(position, &mut |tried| {
            if let Some(chosen) = tried {
                into.push(chosen);
            }
            true
        });
        walked.map(drop).map_err(|failure| self.fault(failure, position))
    }

    fn visit_moves(
        &self,
        position: &Position,
        meter: &mut Meter,
        mut visit: impl FnMut(Move, &mut Meter) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut flow = Ok(ControlFlow::Continue(()));
        let walked = self.each_move(position, &mut |tried| {
            flow = match tried {
                Some(chosen) => visit(chosen, meter),
                None => meter.spend(1).map(ControlFlow::Continue),
            };
            matches!(flow, Ok(ControlFlow::Continue(())))
        });
        walked.map_err(|failure| self.fault(failure, position))?;
        flow.map(drop)
    }

    fn extra_turns(&self) -> bool {
        self.extra_turns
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

    fn is_impartial(&self) -> bool {
        self.state.turn.is_none() && self.state.pairs.is_empty() && !self.extra_turns
    }

    fn has_cheap_batches(&self) -> bool {
        true
    }

    fn by_search(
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
