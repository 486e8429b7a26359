//! An open game from a plugin, as it is played.

use std::cell::Cell;
use std::ffi::CString;
use std::sync::Arc;

use hunsu_engine::open::{FalseClaim, MOVE_LIMIT, Method, Open, Shape, Solver};
use hunsu_engine::{Chance, Ending, Error, Game, Next, Result, Value, Watcher};
use hunsu_plugin::abi;
use smallvec::{SmallVec, smallvec};

use super::call::{Instance, call, line, lines, stand_in};
use super::graph;
use crate::outline::Outline;
use crate::problem::{Fault, Flaw};
use crate::refusal::Refusal;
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
    expand: Expand,
    move_text: abi::MoveText,
    draw: Option<abi::Draw>,
    read_position: Option<abi::ReadPosition>,
    pub(super) expand_for_search: Expand,
    pub(super) symmetry: Option<(abi::Canonize, abi::CountImages)>,
    pub(super) estimate: Option<abi::Estimates>,
}

/// A plugin's function that lists children.
#[derive(Clone, Copy)]
pub(super) enum Expand {
    Alternating(abi::Expand),
    WithTurns(abi::ExpandTurns),
}

impl Expand {
    /// The function for play, and the one for searches.
    fn pair(table: &abi::Open) -> Result<[Expand; 2], Flaw> {
        if let Some(expand) = table.expand_turns {
            let for_search = table.expand_turns_for_search.unwrap_or(expand);
            return Ok([expand, for_search].map(Expand::WithTurns));
        }
        if table.expand_turns_for_search.is_some() {
            return Err(Flaw::Missing { field: "expand_turns" });
        }
        let expand = table.expand.ok_or(Flaw::Missing { field: "expand" })?;
        Ok([expand, table.expand_for_search.unwrap_or(expand)].map(Expand::Alternating))
    }
}

/// What a plugin said of some positions, once it is checked.
pub(super) struct Expanded<'a> {
    pub outlooks: &'a [abi::Outlook],
    /// The words of the children, and then room that was not used.
    pub children: &'a [u64],
    /// 1 for each child in which the same player moves again. Empty if turns alternate.
    pub again: &'a [u8],
}

/// The arrays that a plugin expands into. Each thread keeps its own from call to call.
#[derive(Default)]
struct Scratch {
    outlooks: Vec<abi::Outlook>,
    children: Vec<u64>,
    again: Vec<u8>,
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
        let [expand, expand_for_search] = Expand::pair(table)?;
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
            read_position: table.read_position,
            expand_for_search,
            symmetry,
            estimate: table.estimate,
        })
    }

    /// Expands whole positions, and shows the result to `read`.
    #[inline]
    pub(super) fn expanded<T>(
        &self,
        expand: Expand,
        positions: &[u64],
        count: usize,
        read: impl FnOnce(Expanded) -> T,
    ) -> Result<T, Flaw> {
        assert_eq!(positions.len(), count * self.words);
        let mut scratch = SCRATCH.take().unwrap_or_default();
        let Scratch { outlooks, children, again } = &mut *scratch;
        if outlooks.len() < count || children.len() < positions.len() * self.most_moves {
            *outlooks = vec![abi::Outlook::default(); count.max(outlooks.len())];
            *children = vec![0; (positions.len() * self.most_moves).max(children.len())];
        }
        let outlooks = &mut outlooks[..count];
        // SAFETY: the state is the plugin's own, and the arrays have the sizes that `hunsu.h` states.
        unsafe {
            let (state, positions) = (self.instance.state, positions.as_ptr());
            let (outlooks, children) = (outlooks.as_mut_ptr(), children.as_mut_ptr());
            again.clear();
            match expand {
                Expand::Alternating(expand) => {
                    call("expand", |text| expand(state, positions, count, outlooks, children, text))
                }
                Expand::WithTurns(expand) => call("expand_turns", |text| {
                    again.resize(count * self.most_moves, 0);
                    expand(state, positions, count, outlooks, children, again.as_mut_ptr(), text)
                }),
            }
        }?;
        let unsound = |outlook: &abi::Outlook| {
            (outlook.moves as usize > self.most_moves)
                | (outlook.moves == 0) & !self.shape.scored & (outlook.value.unsigned_abs() > 1)
        };
        if let Some(outlook) = outlooks.iter().find(|outlook| unsound(outlook)) {
            Flaw::check("moves", outlook.moves, 0..=self.most_moves as u32)?;
            Flaw::check("value", outlook.value, -1..=1)?;
        }
        if !again.is_empty() {
            again.truncate(outlooks.iter().map(|outlook| outlook.moves as usize).sum());
            Flaw::check("again", again.iter().copied().max().unwrap_or(0), 0..=1)?;
        }
        let answer = read(Expanded { outlooks, children, again });
        SCRATCH.with(|kept| kept.set(Some(scratch)));
        Ok(answer)
    }

    #[inline]
    pub(super) fn ending_of(&self, outlook: &abi::Outlook) -> Ending {
        if self.shape.scored {
            Ending::scored(outlook.score)
        } else {
            Value::of_margin(outlook.value.into()).into()
        }
    }

    fn outlook(&self, position: &[u64]) -> Result<abi::Outlook> {
        self.expanded(self.expand, position, 1, |read| read.outlooks[0])
            .map_err(|flaw| self.fault(flaw, position))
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
        let outlook = self.outlook(position)?;
        Ok((outlook.moves == 0).then(|| self.ending_of(&outlook)))
    }

    fn play(&self, position: &Self::Position, chosen: &u32, (): &()) -> Result<Self::Position> {
        Ok(self.child(position, chosen)?.0)
    }

    fn advance(&self, position: &mut Self::Position, chosen: &u32, (): &()) -> Result<Next> {
        let (child, next) = self.child(position, chosen)?;
        *position = child;
        Ok(next)
    }

    fn move_text(&self, position: &Self::Position, &chosen: &u32) -> String {
        // The plugin is asked only about a move that it listed.
        let moves = self.expanded(self.expand, position, 1, |read| read.outlooks[0].moves);
        let listed = moves.and_then(|moves| check_move(chosen, moves));
        listed.and_then(|()| self.written(position, chosen)).unwrap_or_else(stand_in)
    }
}

impl Open for OpenGame {
    fn moves(&self, position: &Self::Position, into: &mut Vec<u32>) -> Result<()> {
        into.extend(0..self.outlook(position)?.moves);
        Ok(())
    }

    fn child(&self, position: &Self::Position, &chosen: &u32) -> Result<(Self::Position, Next)> {
        let child = self.expanded(self.expand, position, 1, |read| {
            check_move(chosen, read.outlooks[0].moves)?;
            let words = &read.children[chosen as usize * self.words..][..self.words];
            let again = read.again.get(chosen as usize) == Some(&1);
            Ok((SmallVec::from_slice(words), if again { Next::Again } else { Next::Opponent }))
        });
        child.flatten().map_err(|flaw| self.fault(flaw, position))
    }

    fn extra_turns(&self) -> bool {
        matches!(self.expand, Expand::WithTurns(_))
    }

    fn draw(&self, position: &Self::Position) -> String {
        self.drawn(position).unwrap_or_else(stand_in)
    }

    fn scored(&self) -> bool {
        self.shape.scored
    }

    fn by_search(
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

    fn false_claim(
        self: Arc<Self>,
        root: &Self::Position,
        chance: &mut Chance,
        watcher: &Watcher,
    ) -> Result<Option<FalseClaim<Self::Position>>> {
        // Only a key of one word can be a dense index. Speed matters little for the others.
        match self.words {
            1 => graph::check::<[u64; 1]>(self, root, chance, watcher),
            _ => graph::check::<Box<[u64]>>(self, root, chance, watcher),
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

    fn read_position(&self, text: &str) -> Result<Self::Position, Refusal> {
        let read = self.read_position.ok_or(Refusal::NotAPosition { example: None })?;
        let example = || self.position_text(&self.start);
        let unreadable = || Refusal::NotAPosition { example: Some(example()) };
        let typed = CString::new(text.trim()).map_err(|_| unreadable())?;
        let mut position: Self::Position = smallvec![0; self.words];
        // SAFETY: the state is the plugin's own, and there is room for one position.
        let outcome = call("read_position", |text| unsafe {
            read(self.instance.state, typed.as_ptr(), position.as_mut_ptr(), text)
        });
        match outcome {
            Ok(_) => Ok(position),
            Err(Flaw::Failed { reason, .. }) if !reason.is_empty() => {
                Err(Refusal::PluginPosition { reason, example: example() })
            }
            Err(_) => Err(unreadable()),
        }
    }
}
