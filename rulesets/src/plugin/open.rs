//! An open game from a plugin, as it is played.

use std::cell::Cell;
use std::sync::Arc;

use hunsu_engine::open::{MOVE_LIMIT, Method, Open, Shape, Solver};
use hunsu_engine::{Ending, Error, Game, Result, Value, Watcher};
use hunsu_plugin::abi;
use smallvec::{SmallVec, smallvec};

use super::call::{Instance, call, line, lines, stand_in};
use super::graph;
use crate::outline::Outline;
use crate::problem::{Fault, Flaw};
use crate::traits::OpenRules;

/// The most words in a position.
const WORD_LIMIT: u32 = 1024;

/// A game whose positions are words and whose moves are places in a plugin's list of children.
pub struct OpenGame {
    pub(super) instance: Instance,
    pub(super) words: usize,
    pub(super) most_moves: usize,
    pub(super) shape: Shape,
    start: SmallVec<[u64; 2]>,
    expand: abi::Expand,
    move_text: abi::MoveText,
    draw: Option<abi::Draw>,
    pub(super) expand_for_search: abi::Expand,
    pub(super) symmetry: Option<(abi::Canonize, abi::CountImages)>,
    pub(super) estimate: Option<abi::Estimates>,
}

/// The arrays that a plugin expands into. Each thread keeps its own from call to call.
#[derive(Default)]
struct Scratch {
    outlooks: Vec<abi::Outlook>,
    children: Vec<u64>,
}

thread_local!(static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) });

impl OpenGame {
    pub(super) fn new(instance: Instance, table: &abi::Open) -> Result<OpenGame, Flaw> {
        let has = |flag| table.shape & flag != 0;
        Flaw::check(
            "shape",
            table.shape,
            0..=abi::ACYCLIC | abi::SCORED | abi::LAYERED | abi::DENSE,
        )?;
        let most_words = if has(abi::DENSE) { 1 } else { WORD_LIMIT };
        let words = Flaw::check("words", table.words, 1..=most_words)?;
        let most_moves =
            Flaw::check("most_moves", table.most_moves, 1..=MOVE_LIMIT as u32 / words)?;
        let expand = table.expand.ok_or(Flaw::Missing { field: "expand" })?;
        let symmetry = match (table.canonize, table.count_images) {
            (Some(_), None) => return Err(Flaw::Missing { field: "count_images" }),
            (None, Some(_)) => return Err(Flaw::Missing { field: "canonize" }),
            (canonize, count_images) => canonize.zip(count_images),
        };
        let mut start: SmallVec<_> = smallvec![0; words as usize];
        let write_start = table.start.ok_or(Flaw::Missing { field: "start" })?;
        // SAFETY: the state is the plugin's own, and there is room for one position.
        call("start", |text| unsafe { write_start(instance.state, start.as_mut_ptr(), text) })?;
        Ok(OpenGame {
            instance,
            words: words as usize,
            most_moves: most_moves as usize,
            shape: Shape {
                acyclic: has(abi::ACYCLIC),
                scored: has(abi::SCORED),
                layered: has(abi::LAYERED),
                dense: has(abi::DENSE),
                symmetric: symmetry.is_some(),
            },
            start,
            expand,
            move_text: table.move_text.ok_or(Flaw::Missing { field: "move_text" })?,
            draw: table.draw,
            expand_for_search: table.expand_for_search.unwrap_or(expand),
            symmetry,
            estimate: table.estimate,
        })
    }

    /// Expands whole positions, and shows their checked outlooks and their children to `read`.
    #[inline]
    pub(super) fn expanded<T>(
        &self,
        expand: abi::Expand,
        positions: &[u64],
        count: usize,
        read: impl FnOnce(&[abi::Outlook], &[u64]) -> T,
    ) -> Result<T, Flaw> {
        assert_eq!(positions.len(), count * self.words);
        let mut scratch = SCRATCH.take().unwrap_or_default();
        let Scratch { outlooks, children } = &mut *scratch;
        if outlooks.len() < count || children.len() < positions.len() * self.most_moves {
            *outlooks = vec![abi::Outlook::default(); count.max(outlooks.len())];
            *children = vec![0; (positions.len() * self.most_moves).max(children.len())];
        }
        let outlooks = &mut outlooks[..count];
        // SAFETY: the state is the plugin's own, and the arrays have the sizes that `hunsu.h` states.
        call("expand", |text| unsafe {
            let (outlooks, children) = (outlooks.as_mut_ptr(), children.as_mut_ptr());
            expand(self.instance.state, positions.as_ptr(), count, outlooks, children, text)
        })?;
        let unsound = |outlook: &abi::Outlook| {
            (outlook.moves as usize > self.most_moves)
                | (outlook.moves == 0) & !self.shape.scored & (outlook.value.unsigned_abs() > 1)
        };
        if let Some(outlook) = outlooks.iter().find(|outlook| unsound(outlook)) {
            Flaw::check("moves", outlook.moves, 0..=self.most_moves as u32)?;
            Flaw::check("value", outlook.value, -1..=1)?;
        }
        let answer = read(outlooks, children);
        SCRATCH.with(|kept| kept.set(Some(scratch)));
        Ok(answer)
    }

    #[inline]
    pub(super) fn ending_of(&self, outlook: &abi::Outlook) -> Ending {
        match self.shape.scored {
            true => Ending::scored(outlook.score),
            false => Value::of_margin(outlook.value.into()).into(),
        }
    }

    /// Shows one position's outlook and children, in the order of its moves, to `read`.
    fn listed<T>(
        &self,
        position: &[u64],
        read: impl FnOnce(&abi::Outlook, &[u64]) -> T,
    ) -> Result<T> {
        let read = |outlooks: &[abi::Outlook], children: &[u64]| {
            read(&outlooks[0], &children[..outlooks[0].moves as usize * self.words])
        };
        self.expanded(self.expand, position, 1, read).map_err(|flaw| self.fault(flaw, position))
    }

    fn drawn(&self, position: &[u64]) -> Result<String, Flaw> {
        assert_eq!(position.len(), self.words);
        let Some(draw) = self.draw else {
            return Ok(position.iter().map(u64::to_string).collect::<Vec<_>>().join(" "));
        };
        // SAFETY: the state is the plugin's own, and the position is whole.
        call("draw", |text| unsafe { draw(self.instance.state, position.as_ptr(), text) })
            .map(|written| lines(&written))
    }

    /// The text of a move that the plugin lists in this position.
    fn written(&self, position: &[u64], chosen: u32) -> Result<String, Flaw> {
        // SAFETY: the state is the plugin's own, and the caller has checked the position and the move.
        call("move_text", |text| unsafe {
            (self.move_text)(self.instance.state, position.as_ptr(), chosen, text)
        })
        .map(|written| line(&written))
    }

    #[cold]
    pub(super) fn fault(&self, flaw: Flaw, position: &[u64]) -> Error {
        let name = self.instance.name.clone();
        Fault::Plugin { name, flaw }.at(self.position_text(&position.into()), None)
    }
}

fn check_move(chosen: u32, moves: u32) -> Result<(), Flaw> {
    Flaw::check("move", i64::from(chosen), 0..=i64::from(moves) - 1).map(drop)
}

impl Game for OpenGame {
    type Position = SmallVec<[u64; 2]>;
    type Move = u32;
    type Feedback = ();

    fn start(&self) -> Self::Position {
        self.start.clone()
    }

    fn ending(&self, position: &Self::Position) -> Result<Option<Ending>> {
        self.listed(position, |outlook, _| (outlook.moves == 0).then(|| self.ending_of(outlook)))
    }

    fn play(&self, position: &Self::Position, &chosen: &u32, (): &()) -> Result<Self::Position> {
        let child = self.listed(position, |outlook, children| {
            check_move(chosen, outlook.moves)?;
            Ok(SmallVec::from_slice(&children[chosen as usize * self.words..][..self.words]))
        })?;
        child.map_err(|flaw| self.fault(flaw, position))
    }

    fn move_text(&self, position: &Self::Position, &chosen: &u32) -> String {
        // The plugin is asked only about a move that it listed.
        let moves = self.expanded(self.expand, position, 1, |outlooks, _| outlooks[0].moves);
        let listed = moves.and_then(|moves| check_move(chosen, moves));
        listed.and_then(|()| self.written(position, chosen)).unwrap_or_else(stand_in)
    }
}

impl Open for OpenGame {
    fn moves(&self, position: &Self::Position, into: &mut Vec<u32>) -> Result<()> {
        self.listed(position, |outlook, _| into.extend(0..outlook.moves))
    }

    fn draw(&self, position: &Self::Position) -> String {
        self.drawn(position).unwrap_or_else(stand_in)
    }

    fn scored(&self) -> bool {
        self.shape.scored
    }

    fn solver(
        self: Arc<Self>,
        root: &Self::Position,
        method: Method,
        watcher: &Watcher,
    ) -> Result<Box<dyn Solver<Self>>> {
        match self.words {
            1 => graph::solver::<[u64; 1]>(self, root, method, watcher),
            2 => graph::solver::<[u64; 2]>(self, root, method, watcher),
            3 => graph::solver::<[u64; 3]>(self, root, method, watcher),
            4 => graph::solver::<[u64; 4]>(self, root, method, watcher),
            _ => graph::solver::<Box<[u64]>>(self, root, method, watcher),
        }
    }
}

impl OpenRules for OpenGame {
    fn outline(&self) -> Outline {
        Outline::Authored { parameters: self.instance.parameters.clone() }
    }

    fn try_texts(&self, position: &Self::Position, chosen: Option<&u32>) -> Result<()> {
        let text = match chosen {
            Some(chosen) => {
                self.play(position, chosen, &()).map(|_| self.written(position, *chosen))?
            }
            None => self.drawn(position),
        };
        text.map(drop).map_err(|flaw| self.fault(flaw, position))
    }

    fn position_text(&self, position: &Self::Position) -> String {
        self.draw(position).lines().map(str::trim).collect::<Vec<_>>().join(" / ")
    }
}
