//! An array as a board: its cells are places, which have names and neighbours.
//!
//! A place is the offset of its cell. A direction is one number that holds a step down the rows
//! and a step across the columns, so that directions add and multiply as numbers do.

mod shapes;

use smallvec::SmallVec;

pub use self::shapes::{Drawing, Shapes};

/// One row down. It is far more than any step across that stays on a board.
const DOWN: i64 = 1 << 32;

/// The directions that have names. Every other is a sum of them.
pub const DIRECTIONS: [(&str, i64); 4] =
    [("up", -DOWN), ("left", -1), ("right", 1), ("down", DOWN)];

/// Which places are neighbours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Links {
    /// Squares that share a side.
    Four,
    /// Squares that share a side or a corner.
    Eight,
    /// Hexagons, with each row half a cell to the right of the one above.
    Hex,
    /// For each place, those that it leads to, in rising order.
    Graph(Vec<Vec<usize>>),
}

/// The places of an array.
#[derive(Clone, Debug)]
pub struct Board {
    /// The length, or the numbers of rows and columns.
    pub shape: Vec<usize>,
    /// Which places are neighbours.
    pub links: Links,
    /// How each place is written.
    pub names: Vec<String>,
}

impl Board {
    /// A grid whose places are `a1`, `b1`, …, or a row whose places are its indices.
    pub fn plain(shape: &[usize]) -> Board {
        let name = |place: usize| match *shape {
            [_, columns] => format!("{}{}", letter((place % columns) as i64), place / columns + 1),
            _ => place.to_string(),
        };
        let names = (0..shape.iter().product()).map(name).collect();
        Board { shape: shape.into(), links: Links::Four, names }
    }

    /// How many places it has.
    pub fn size(&self) -> usize {
        self.names.len()
    }

    /// The numbers of rows and columns.
    pub fn extent(&self) -> [usize; 2] {
        match self.shape[..] {
            [rows, columns] => [rows, columns],
            _ => [1, self.size()],
        }
    }

    /// Whether its places are written as numbers, and so may be used as numbers.
    pub fn is_numbered(&self) -> bool {
        self.names[0] == "0"
    }

    /// Whether its places lie in rows and columns, as those of a bare graph do not.
    pub fn has_directions(&self) -> bool {
        self.shape.len() == 2 || !matches!(self.links, Links::Graph(_))
    }

    /// The place of this name. Letter case matters only where names differ in it.
    pub fn find(&self, name: &str) -> Option<usize> {
        (self.names.iter().position(|known| known == name))
            .or_else(|| self.names.iter().position(|known| known.eq_ignore_ascii_case(name)))
    }

    /// The directions in which neighbours lie, in the order of the places that they lead to.
    pub fn directions(&self) -> &'static [i64] {
        match self.links {
            _ if self.shape.len() == 1 => &[-1, 1],
            Links::Four => &[-DOWN, -1, 1, DOWN],
            Links::Hex => &[-DOWN, 1 - DOWN, -1, 1, DOWN - 1, DOWN],
            _ => &[-1 - DOWN, -DOWN, 1 - DOWN, -1, 1, DOWN - 1, DOWN, DOWN + 1],
        }
    }

    /// Every direction that leads from some place to another.
    pub fn possible_directions(&self) -> impl Iterator<Item = i64> + use<> {
        let [rows, columns] = self.extent().map(|length| length as i64);
        (1 - rows..rows)
            .flat_map(move |down| (1 - columns..columns).map(move |at| down * DOWN + at))
    }

    /// The place one step away, if there is one. In a graph the step must follow an edge.
    pub fn step(&self, place: usize, direction: i64) -> Option<usize> {
        let next = self.shifted(place, direction).filter(|&next| next != place)?;
        match &self.links {
            Links::Graph(links) if !links[place].contains(&next) => None,
            _ => Some(next),
        }
    }

    fn shifted(&self, place: usize, direction: i64) -> Option<usize> {
        let ([rows, columns], [down, across]) = (self.extent(), steps(direction));
        let row = usize::try_from((place / columns) as i64 + down).ok()?;
        let column = usize::try_from((place % columns) as i64 + across).ok()?;
        if row < rows && column < columns { Some(row * columns + column) } else { None }
    }

    /// The places that steps in one direction lead to, the nearest first.
    pub fn ray(&self, place: usize, direction: i64) -> impl Iterator<Item = usize> {
        std::iter::successors(self.step(place, direction), move |&at| self.step(at, direction))
    }

    /// The places from which a step in this direction leaves the board.
    pub fn side(&self, direction: i64) -> impl Iterator<Item = usize> {
        (0..self.size()).filter(move |&place| self.shifted(place, direction).is_none())
    }

    /// The places that one leads to, in rising order.
    pub fn neighbours(&self, place: usize) -> SmallVec<[usize; 8]> {
        match &self.links {
            Links::Graph(links) => links[place][..].into(),
            _ => self.directions().iter().filter_map(|&way| self.shifted(place, way)).collect(),
        }
    }

    /// Whether every place leads back to those that lead to it.
    pub fn is_two_way(&self) -> bool {
        let Links::Graph(links) = &self.links else { return true };
        let leads = |from: usize, to| links[from].binary_search(&to).is_ok();
        (0..links.len()).all(|from| links[from].iter().all(|&to| leads(to, from)))
    }
}

/// How many rows down and columns across a direction goes.
fn steps(direction: i64) -> [i64; 2] {
    let across = i64::from(direction as i32);
    [direction.wrapping_sub(across) / DOWN, across]
}

/// A direction as people write it: `up`, `down-left`, or for a knight, `up2-right`.
pub fn direction_text(direction: i64) -> String {
    let mut words = Vec::new();
    for (step, [back, forth]) in
        steps(direction).into_iter().zip([["up", "down"], ["left", "right"]])
    {
        let word = if step < 0 { back } else { forth };
        match step.abs() {
            0 => {}
            1 => words.push(word.into()),
            far => words.push(format!("{word}{far}")),
        }
    }
    if words.is_empty() { "0".into() } else { words.join("-") }
}

/// `a` for 0, `b` for 1, and after `z`, `aa`.
pub fn letter(index: i64) -> String {
    match index {
        ..0 => index.to_string(),
        0..26 => char::from(b'a' + index as u8).into(),
        _ => letter(index / 26 - 1) + &letter(index % 26),
    }
}
