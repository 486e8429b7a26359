//! The variables of a custom game, laid out as one row of numbers.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::boards;
use super::constants::Numbers;
use super::keys::{Declaration, VariableKeys};
use super::names::{self, OWNERS, PLAYERS, SIDES, TURN};
use super::template::printable;
use crate::document::{self, Content, Diagnostic, Entry, FromNode, List, Named, Node, Text};
use crate::expression::board::Board;
use crate::expression::syntax::{AGAIN, Form};
use crate::expression::tree::{Array, Store};
use crate::expression::{Binding, Checker, Definition, Scope, Walk, parse};
use crate::problem::{CustomProblem, DocumentProblem};

/// The most numbers in a position.
pub const CELL_LIMIT: usize = 4096;

/// How far from zero a number in a position may be.
pub const MAGNITUDE_LIMIT: i64 = 1_000_000_000_000_000_000;

/// A value's name, and how it is drawn.
#[derive(Clone, Debug)]
pub struct Look {
    pub name: String,
    pub symbol: String,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub slots: Range<usize>,
    /// Empty for one number.
    pub shape: Vec<usize>,
    pub bounds: [i64; 2],
    /// One for each value in the bounds, or none.
    pub looks: Vec<Look>,
}

impl Variable {
    pub fn look(&self, value: i64) -> Option<&Look> {
        self.looks.get(usize::try_from(value - self.bounds[0]).ok()?)
    }
}

/// What a position holds. It is always seen by the player to move: `my.x` is that player's.
#[derive(Debug, Default)]
pub struct State {
    pub variables: Vec<Variable>,
    pub start: Vec<i64>,
    /// The slots of each `my.x` and of its `their.x`.
    pub pairs: Vec<[usize; 2]>,
    /// The slot of `me`, if the rules tell the players apart.
    pub turn: Option<usize>,
    /// A slot for games with both extra turns and end conditions. It is 1 where a condition holds
    /// for the opponent but does not count, because the player to move made the last move too.
    pub again: Option<usize>,
    /// The slots of each row that is kept in order.
    pub sorted: Vec<Range<usize>>,
}

impl State {
    /// Lays out the variables. Their values are named in `constants`; the scope returned has them too.
    pub fn declare(
        declarations: &Named<Declaration>,
        constants: &mut Scope,
    ) -> Result<(State, Scope), Diagnostic> {
        let looks = (declarations.0.iter().map(|(_, Declaration(keys))| looks(keys, constants)))
            .collect::<Result<Vec<_>, _>>()?;
        let (mut state, mut scope) = (State::default(), constants.clone());
        for ((name, Declaration(keys)), looks) in declarations.0.iter().zip(looks) {
            names::claim(&scope, name)?;
            state.add(name, keys, looks, constants, &mut scope)?;
        }
        let rule = Text::detached(SIDES[1], "first + second - me");
        let opponent = Definition {
            parameters: Vec::new(),
            body: parse::expression(&rule)?,
            rule: rule.into(),
        };
        scope.add(SIDES[0], Binding::Slot(state.start.len()));
        scope.add(SIDES[1], Binding::Definition(opponent.into()));
        Ok((state, scope))
    }

    /// Adds one variable, or one for each player, and names it in `scope`.
    fn add(
        &mut self,
        name: &Text,
        keys: &VariableKeys,
        mut looks: Vec<Look>,
        constants: &Scope,
        scope: &mut Scope,
    ) -> Result<(), Diagnostic> {
        let lies_on = lies_on(keys, scope)?;
        let mut known = Cow::Borrowed(constants);
        for (place, at) in lies_on.iter().flat_map(|board| &board.names).zip(0..) {
            looks.push(Look { name: place.clone(), symbol: place.clone() });
            known.to_mut().add(place, Binding::Constant(at));
        }
        let written = keys.start.as_ref().map(|start| Numbers::evaluated(&start.value, &known));
        let written = written.transpose()?;
        let bounds = bounds(name, keys, written.as_ref(), looks.len(), constants)?;
        let Numbers { mut cells, mut shape } = start(keys, written, bounds, constants)?;
        let board = boards::read(keys, &shape, constants)?;
        if let Some(board) = &board {
            cells.resize(board.size(), cells[0]);
            shape.clone_from(&board.shape);
        }
        let sorted = keys.sorted.as_ref().filter(|sorted| sorted.value);
        if let Some(Entry { place, .. }) = sorted {
            if shape.len() != 1 {
                return Err(place.error(CustomProblem::SortsOnlyRows));
            }
            cells.sort_unstable();
        }
        let each = keys.each_player.as_ref().is_some_and(|each| each.value);
        let (first, size) = (self.start.len(), cells.len());
        for owner in if each { &OWNERS[..] } else { &[""] } {
            let slots = self.start.len()..self.start.len() + size;
            if slots.end > CELL_LIMIT {
                return Err(name.place.error(CustomProblem::TooManyCells { limit: CELL_LIMIT }));
            }
            let (name, shape) = (format!("{owner}{}", name.text), shape.clone());
            if let Some(board) = &board {
                let array = Array { store: Store::Slots(slots.start), shape: shape.clone() };
                scope.add(&name, Binding::Array(array));
                scope.boards.push((slots.start, board.clone().into()));
            } else {
                scope.add(&name, Binding::Slot(slots.start));
            }
            if let Some(board) = &lies_on {
                scope.places.push((slots.clone(), board.clone()));
            }
            if sorted.is_some() {
                self.sorted.push(slots.clone());
            }
            scope.bounds.resize(slots.end, Some(bounds));
            self.start.extend(&cells);
            self.variables.push(Variable { name, slots, shape, bounds, looks: looks.clone() });
        }
        if each {
            self.pairs.extend((first..first + size).map(|mine| [mine, mine + size]));
        }
        Ok(())
    }

    /// Makes whose turn it is a part of the position.
    pub fn add_turn(&mut self) {
        let looks = PLAYERS.map(|name| Look { name: name.into(), symbol: name.into() }).into();
        self.turn = Some(self.add_number(TURN, [1, 2], looks));
    }

    /// Adds [`State::again`].
    pub fn add_again(&mut self) {
        self.again = Some(self.add_number(AGAIN, [0, 1], Vec::new()));
    }

    /// Adds a variable that starts at its least value, and gives its slot.
    fn add_number(&mut self, name: &str, bounds: [i64; 2], looks: Vec<Look>) -> usize {
        let (name, slot) = (name.into(), self.start.len());
        let slots = slot..slot + 1;
        self.variables.push(Variable { name, slots, shape: Vec::new(), bounds, looks });
        self.start.push(bounds[0]);
        slot
    }

    /// The variables that a text of this position must show.
    pub fn shown(&self, cells: &[i64]) -> impl Iterator<Item = &Variable> {
        let idle = self.again.filter(|&slot| cells[slot] == 0);
        self.variables.iter().filter(move |variable| Some(variable.slots.start) != idle)
    }

    /// Puts the rows that are kept in order back in it.
    pub fn sort(&self, cells: &mut [i64]) {
        for slots in &self.sorted {
            cells[slots.clone()].sort_unstable();
        }
    }

    /// The least and greatest value of each slot.
    pub fn bounds(&self) -> Vec<[i64; 2]> {
        self.variables
            .iter()
            .flat_map(|variable| variable.slots.clone().map(|_| variable.bounds))
            .collect()
    }

    /// Turns a position into the same one as the other player sees it.
    pub fn flip(&self, cells: &mut [i64]) {
        for &[mine, theirs] in &self.pairs {
            cells.swap(mine, theirs);
        }
        if let Some(turn) = self.turn {
            cells[turn] = 3 - cells[turn];
        }
    }

    /// The variable that a slot belongs to.
    pub fn owner(&self, slot: usize) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.slots.contains(&slot))
    }
}

/// The board of which a variable holds places, if it does.
fn lies_on(keys: &VariableKeys, scope: &Scope) -> Result<Option<Arc<Board>>, Diagnostic> {
    let Some(Entry { value: name, place }) = &keys.place else { return Ok(None) };
    for (other, given) in [("range", keys.range.is_some()), ("values", keys.values.is_some())] {
        if given {
            return Err(place.error(DocumentProblem::Conflict { key: "place", other }));
        }
    }
    if let Some(at) = scope.find(&name.text, scope.names.len())
        && let Binding::Array(array) = &scope.names[at].1
        && let Some(board) = array.first_slot().and_then(|slot| scope.board(slot))
    {
        return Ok(Some(board.clone()));
    }
    Err(place.error(CustomProblem::NotABoard { name: name.text.clone() }))
}

fn looks(keys: &VariableKeys, constants: &mut Scope) -> Result<Vec<Look>, Diagnostic> {
    let Some(Entry { value: node, place }) = &keys.values else { return Ok(Vec::new()) };
    if keys.range.is_some() {
        return Err(place.error(DocumentProblem::Conflict { key: "values", other: "range" }));
    }
    let pairs = match node.content {
        Content::Map(_) => Named::<Text>::from_node(node)?.0,
        _ => {
            List::<Text>::from_node(node)?.0.into_iter().map(|name| (name.clone(), name)).collect()
        }
    };
    if pairs.is_empty() {
        return Err(place.error(CustomProblem::Empty));
    }
    let look = |(value, (name, symbol)): (i64, (Text, Text))| {
        names::name_value(constants, &name, value)?;
        printable(&symbol, false)?;
        Ok(Look { name: name.text, symbol: symbol.text })
    };
    (0..).zip(pairs).map(look).collect()
}

fn bounds(
    name: &Text,
    keys: &VariableKeys,
    start: Option<&Numbers>,
    values: usize,
    constants: &Scope,
) -> Result<[i64; 2], Diagnostic> {
    let ([least, most], place) = match (&keys.range, start) {
        (Some(Entry { value: text, place }), _) => {
            let mut checker = Checker::new(constants);
            let Form::Range(ends) = checker.read(text)?.form else {
                return Err(place.error(CustomProblem::ExpectedRange));
            };
            let mut end =
                |at: usize| Ok::<_, Diagnostic>(Walk::new([]).value(&checker.number(&ends[at])?)?);
            ([end(0)?, end(1)?], place)
        }
        _ if values > 0 => return Ok([0, values as i64 - 1]),
        (_, Some(Numbers { cells, .. })) => (
            cells.iter().fold([0, 0], |[least, most], &cell| [cell.min(least), cell.max(most)]),
            &name.place,
        ),
        (None, None) => {
            return Err(name.place.error(CustomProblem::NoRange { name: name.text.clone() }));
        }
    };
    if least > most {
        Err(place.error(CustomProblem::EmptyRange { least, most }))
    } else if least < -MAGNITUDE_LIMIT || most > MAGNITUDE_LIMIT {
        Err(place.error(CustomProblem::TooWide { limit: MAGNITUDE_LIMIT }))
    } else {
        Ok([least, most])
    }
}

/// The start of every cell.
fn start(
    keys: &VariableKeys,
    written: Option<Numbers>,
    [least, most]: [i64; 2],
    constants: &Scope,
) -> Result<Numbers, Diagnostic> {
    let size =
        keys.size.as_ref().map(|size| shape(&size.value.0, &size.place, constants)).transpose()?;
    let (Some(Numbers { cells, shape }), Some(Entry { place, .. })) = (written, &keys.start) else {
        let shape = size.unwrap_or_default();
        return Ok(Numbers { cells: vec![least; shape.iter().product()], shape });
    };
    if let Some(&value) = cells.iter().find(|cell| !(least..=most).contains(cell)) {
        return Err(place.error(CustomProblem::StartOutside { value, least, most }));
    }
    let size = size.unwrap_or(shape.clone());
    let count = size.iter().product();
    match shape[..] {
        [] => Ok(Numbers { cells: vec![cells[0]; count], shape: size }),
        _ if shape == size || shape == [count] => Ok(Numbers { cells, shape: size }),
        _ => Err(place.error(CustomProblem::StartSize { start: shape, size })),
    }
}

fn shape(
    sizes: &[Text],
    place: &document::Place,
    constants: &Scope,
) -> Result<Vec<usize>, Diagnostic> {
    let mut shape = Vec::new();
    for size in sizes {
        for length in Numbers::evaluated(&Node::from(size.clone()), constants)?.cells {
            if length < 1 {
                return Err(size.place.error(CustomProblem::SizeTooSmall { size: length }));
            }
            shape.push(length.min(CELL_LIMIT as i64 + 1) as usize);
        }
    }
    match shape.len() {
        1 | 2 if shape.iter().product::<usize>() <= CELL_LIMIT => Ok(shape),
        1 | 2 => Err(place.error(CustomProblem::TooManyCells { limit: CELL_LIMIT })),
        _ => Err(place.error(CustomProblem::Dimensions)),
    }
}
