//! Checked rules: names are resolved, and every part has the type that its place needs.

use std::sync::Arc;

use super::Site;
use super::arithmetic::{Comparison, Function, Operator};
use super::board::{Board, Shapes};

/// How many loop names and arguments may be live at once.
pub const LOCAL_LIMIT: usize = 24;

/// A number, or a condition as 1 or 0.
#[derive(Clone, Debug)]
pub enum Expr {
    Constant(i64),
    /// One of the numbers that the rule is evaluated over.
    Slot(usize),
    Local(usize),
    Item(Box<Item>),
    Unary(Function, Box<(Expr, Site)>),
    Binary(Operator, Box<([Expr; 2], Site)>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    Not(Box<Expr>),
    /// Stops at the first part that is false.
    And(Vec<Expr>),
    /// Stops at the first part that is true.
    Or(Vec<Expr>),
    If(Box<[Expr; 3]>),
    /// The second, with the first as this local.
    Let(usize, Box<[Expr; 2]>),
    Fold(Fold, Box<(List, Site)>),
    /// Whether an array holds a value some number of times in an unbroken line.
    InARow(Box<(Array, [Expr; 2])>),
    Connected(Box<Connection>),
}

/// Whether steps from neighbour to neighbour within some places join two lists of places.
#[derive(Clone, Debug)]
pub struct Connection {
    pub board: Arc<Board>,
    pub within: List,
    /// Without them, whether the first of the places is joined to all the others.
    pub ends: Option<[List; 2]>,
    pub site: Site,
}

/// Places of one board. All are found before the first is used, and but for a ray's they come
/// once each and in the board's order.
#[derive(Clone, Debug)]
pub struct Places {
    pub board: Arc<Board>,
    pub query: Query,
    pub site: Site,
}

/// Which places are meant.
#[derive(Clone, Debug)]
pub enum Query {
    /// Where the array holds one of these values.
    Holding(Array, List),
    /// Those one step from any of these, in any direction or in one of those listed, less these.
    Neighbours(List, Option<List>),
    /// From a place, in a direction.
    Ray([Expr; 2]),
    /// From which a step in this direction leaves the board.
    Side(Expr),
    /// Those of `within` that are joined to one of `from` that is among them.
    Group { from: List, within: List },
    /// These, and all that they lead to. With a place as `local`, `next` is where it leads.
    Reachable { from: List, local: usize, next: List },
}

/// A way to make one value of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    /// Combines the items in order. An empty list has the value given, if there is one.
    With(Operator, Option<i64>),
    Any,
    All,
    Length,
    First,
    Last,
    Distinct,
    CountDistinct,
}

/// Values that are produced one at a time.
#[derive(Clone, Debug)]
pub enum List {
    Items(Vec<Expr>),
    Array(Array),
    /// Both ends are included.
    Range(Box<([Expr; 2], Site)>),
    Each(Vec<Clause>, Box<List>),
    If(Box<(Expr, [List; 2])>),
    /// One list after another.
    Joined(Vec<List>),
    /// The items before the first for which, as this local, the condition fails.
    While(usize, Box<(List, Expr)>),
    /// A list that is worked out in full before its first item is used, and that leaves the locals
    /// as they were. It may thus stand anywhere, and effects on one item cannot change the next.
    Held(Arc<(List, Site)>),
    Places(Box<Places>),
    /// The places of the shape with this index.
    Shape(Arc<Shapes>, Box<Expr>),
}

impl List {
    /// The first `length` numbers from 0.
    pub fn indices(length: usize, site: Site) -> List {
        List::Range(([0, length as i64 - 1].map(Expr::Constant), site).into())
    }

    /// The slot that the items are read from, if they are cells of one variable.
    pub fn source(&self) -> Option<usize> {
        match self {
            List::Array(array) => array.first_slot(),
            List::Each(_, body) => body.source(),
            List::Items(items) => match &items[..] {
                [Expr::Slot(slot)] => Some(*slot),
                [Expr::Item(item)] => item.array.first_slot(),
                _ => None,
            },
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Clause {
    /// Gives this local each value in turn.
    For(usize, List, Site),
    Only(Expr),
}

/// A row or a grid of numbers, stored row by row.
#[derive(Clone, Debug)]
pub struct Array {
    pub store: Store,
    /// The length, or the numbers of rows and columns.
    pub shape: Vec<usize>,
}

#[derive(Clone, Debug)]
pub enum Store {
    /// The slots from this one on.
    Slots(usize),
    Fixed(Arc<[i64]>),
}

impl Array {
    /// Where its cells begin, unless they are fixed numbers.
    pub fn first_slot(&self) -> Option<usize> {
        match self.store {
            Store::Slots(first) => Some(first),
            Store::Fixed(_) => None,
        }
    }

    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    /// Every straight line of `length` cells, as offsets: along rows, columns and both diagonals.
    pub fn lines(&self, length: usize) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let columns = self.shape[self.shape.len() - 1];
        let rows = self.size() / columns;
        let reach = length.saturating_sub(1);
        let (low, narrow) = (rows.saturating_sub(reach), columns.saturating_sub(reach));
        let directions = [
            (rows, 0..narrow, 1),
            (low, 0..columns, columns),
            (low, 0..narrow, columns + 1),
            (low, reach..columns, columns - 1),
        ];
        directions.into_iter().flat_map(move |(rows, starts, step)| {
            let cells =
                (0..rows).flat_map(move |row| starts.clone().map(move |at| row * columns + at));
            cells.map(move |start| (0..length).map(move |at| start + at * step))
        })
    }
}

/// One cell of an array, with an index for each dimension.
#[derive(Clone, Debug)]
pub struct Item {
    pub array: Array,
    pub indices: Vec<Expr>,
    pub site: Site,
}

/// A change to the slots. Each sees the changes before it.
#[derive(Clone, Debug)]
pub enum Effect {
    /// Sets the slot `first`, or with an item, the slot that far after it.
    Assign {
        first: usize,
        item: Option<Box<Item>>,
        value: Expr,
        bounds: [i64; 2],
        site: Site,
    },
    Let(usize, Expr),
    /// Gives the mover another turn.
    Again,
    If(Expr, Vec<Effect>, Vec<Effect>),
    Each(Vec<Clause>, Vec<Effect>),
}
