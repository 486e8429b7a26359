//! Checks the functions of boards and places.

use std::sync::Arc;

use super::arithmetic::Operator;
use super::board::{Board, Drawing, Shapes};
use super::calls::name_in;
use super::check::{Checked, Local, SIZE_LIMIT};
use super::syntax::{Form, Name, Syntax};
use super::tree::{Array, Clause, Connection, Expr, Item, List, Places, Query, Store};
use super::{Checker, Kind, Site, Typed};
use crate::problem::ExpressionProblem;

/// Each function, as an example of its use.
const USAGES: [&str; 12] = [
    "places(board, value)",
    "place(board, row, column)",
    "row(place)",
    "column(place)",
    "neighbours(place)",
    "directions(board)",
    "ray(place, direction)",
    "side(board, direction)",
    "group(place)",
    "connected(places, from, to)",
    "reachable(from, definition)",
    "placements(board, 'XX/X.')",
];

/// The names of the functions.
pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    USAGES.into_iter().map(name_in)
}

impl Checker<'_> {
    /// A call, if it is of one of these functions.
    pub(super) fn place_call(
        &mut self,
        name: &Name,
        arguments: &[Syntax],
        site: &Site,
    ) -> Checked<Option<Typed>> {
        let Some(usage) =
            USAGES.iter().find(|usage| name_in(usage).eq_ignore_ascii_case(&name.form))
        else {
            return Ok(None);
        };
        let live = self.live;
        let typed = match (name_in(usage), arguments) {
            ("places", [array]) => {
                let board = self.board(array)?.0;
                let all = List::indices(board.size(), site.clone());
                Typed::Values(Kind::Place(board), all)
            }
            ("places", [array, values]) => {
                let (board, kind, array) = self.board(array)?;
                found(board, Query::Holding(array, self.some_of(&kind, values)?), site)
            }
            ("place", [array, indices @ ..]) => {
                let board = self.board(array)?.0;
                if indices.len() != board.shape.len() {
                    return Err(misused(name, usage, site));
                }
                self.place(board, indices, site)?
            }
            ("row", [place]) => self.coordinate(Operator::Divide, place, site)?,
            ("column", [place]) => self.coordinate(Operator::Remainder, place, site)?,
            ("neighbours", [places]) => {
                let (board, places) = self.places(places)?;
                found(board, Query::Neighbours(places, None), site)
            }
            ("neighbours", [written, directions]) => {
                let (board, places) = self.places(written)?;
                self.needs_directions(&board, written)?;
                let directions = self.some_of(&Kind::Direction, directions)?;
                found(board, Query::Neighbours(places, Some(directions)), site)
            }
            ("directions", [array]) => {
                let directions = self.grid(array)?.directions();
                let (store, shape) = (Store::Fixed(directions.into()), vec![directions.len()]);
                Typed::Values(Kind::Direction, List::Array(Array { store, shape }))
            }
            ("ray", [written, direction]) => {
                let (board, place) = self.one_place(written)?;
                self.needs_directions(&board, written)?;
                found(board, Query::Ray([place, self.value_of(&Kind::Direction, direction)?]), site)
            }
            ("side", [array, direction]) => {
                let board = self.grid(array)?;
                found(board, Query::Side(self.value_of(&Kind::Direction, direction)?), site)
            }
            ("group", [place]) => return self.like_group(place, site).map(Some),
            ("group", [from, within]) => {
                let (board, within) = self.places(within)?;
                let from = self.places_on(&board, from)?;
                found(board, Query::Group { from, within }, site)
            }
            ("connected", [within]) => self.connected(within, None, site)?,
            ("connected", [within, from, to]) => self.connected(within, Some([from, to]), site)?,
            ("reachable", [from, next]) => self.reachable(from, next, site)?,
            ("placements", [array, drawings @ ..]) if !drawings.is_empty() => {
                self.placements(array, drawings, site)?
            }
            _ => return Err(misused(name, usage, site)),
        };
        // The places are all found before the first is used, so the locals are free again by then.
        self.live = live;
        Ok(Some(typed))
    }

    /// An array's board, the kind of its cells, and the array.
    pub fn board(&mut self, syntax: &Syntax) -> Checked<(Arc<Board>, Kind, Array)> {
        let (kind, array) = self.array(syntax)?;
        let board = match array.first_slot().and_then(|slot| self.scope.board(slot)) {
            Some(board) => board.clone(),
            None => {
                self.grow(array.size(), 0, &syntax.bytes)?;
                Board::plain(&array.shape).into()
            }
        };
        Ok((board, kind, array))
    }

    /// A board that has directions.
    fn grid(&mut self, syntax: &Syntax) -> Checked<Arc<Board>> {
        let board = self.board(syntax)?.0;
        self.needs_directions(&board, syntax)?;
        Ok(board)
    }

    fn needs_directions(&self, board: &Board, syntax: &Syntax) -> Checked<()> {
        if board.has_directions() {
            return Ok(());
        }
        Err(self.blame(syntax, |text| ExpressionProblem::NoDirections { text }))
    }

    fn one_place(&mut self, syntax: &Syntax) -> Checked<(Arc<Board>, Expr)> {
        match self.value(syntax)? {
            (Kind::Place(board), place) => Ok((board, place)),
            _ => Err(self.blame(syntax, |text| ExpressionProblem::NotAPlace { text })),
        }
    }

    /// One value or a list of them, as a list.
    fn some(&mut self, syntax: &Syntax) -> Checked<(Kind, List)> {
        match self.typed(syntax)? {
            Typed::Value(kind, value) => Ok((kind, List::Items(vec![value]))),
            Typed::Values(kind, list) => Ok((kind, list)),
            _ => Err(self.blame(syntax, |text| ExpressionProblem::TruthForNumber { text })),
        }
    }

    fn places(&mut self, syntax: &Syntax) -> Checked<(Arc<Board>, List)> {
        match self.some(syntax)? {
            (Kind::Place(board), places) => Ok((board, places)),
            _ => Err(self.blame(syntax, |text| ExpressionProblem::NotAPlace { text })),
        }
    }

    fn some_of(&mut self, wanted: &Kind, syntax: &Syntax) -> Checked<List> {
        let (kind, list) = self.some(syntax)?;
        self.agree(wanted, &kind, syntax)?;
        Ok(list)
    }

    /// One place of this board or a list of them. Numbers will not do, since they may lie off it.
    fn places_on(&mut self, board: &Arc<Board>, syntax: &Syntax) -> Checked<List> {
        let (other, places) = self.places(syntax)?;
        match Kind::Place(board.clone()).shared_with(&Kind::Place(other)) {
            Ok(Kind::Place(_)) => Ok(places),
            _ => Err(self.blame(syntax, |text| ExpressionProblem::OtherBoard { text })),
        }
    }

    /// The place with these indices. Looking it up checks them.
    fn place(&mut self, board: Arc<Board>, indices: &[Syntax], site: &Site) -> Checked<Typed> {
        self.grow(board.size(), 0, &site.bytes)?;
        let store = Store::Fixed((0..board.size() as i64).collect());
        let array = Array { store, shape: board.shape.clone() };
        let item = Item { array, indices: self.each(indices, Self::number)?, site: site.clone() };
        Ok(Typed::Value(Kind::Place(board), Expr::Item(item.into())))
    }

    fn coordinate(&mut self, operator: Operator, place: &Syntax, site: &Site) -> Checked<Typed> {
        let (board, place) = self.one_place(place)?;
        let parts = [place, Expr::Constant(board.extent()[1] as i64)];
        Ok(Typed::number(Expr::Binary(operator, (parts, site.clone()).into())))
    }

    /// The group of a place among those that hold the same as it does.
    fn like_group(&mut self, written: &Syntax, site: &Site) -> Checked<Typed> {
        let (board, place) = self.one_place(written)?;
        let owner = self.scope.boards.iter().find(|(_, known)| Arc::ptr_eq(known, &board));
        let Some(&(first, _)) = owner else {
            return Err(self.blame(written, |text| ExpressionProblem::OtherBoard { text }));
        };
        let local = self.reserve(&site.bytes)?;
        let array = Array { store: Store::Slots(first), shape: vec![board.size()] };
        let cell =
            Item { array: array.clone(), indices: vec![Expr::Local(local)], site: site.clone() };
        let alike = Query::Holding(array, List::Items(vec![Expr::Item(cell.into())]));
        let within = listed(board.clone(), alike, site);
        let from = List::Items(vec![Expr::Local(local)]);
        let group = listed(board.clone(), Query::Group { from, within }, site);
        let once = Clause::For(local, List::Items(vec![place]), site.clone());
        Ok(Typed::Values(Kind::Place(board), List::Each(vec![once], group.into())))
    }

    fn connected(
        &mut self,
        within: &Syntax,
        ends: Option<[&Syntax; 2]>,
        site: &Site,
    ) -> Checked<Typed> {
        let (board, within) = self.places(within)?;
        let ends = match ends {
            Some([from, to]) => Some([self.places_on(&board, from)?, self.places_on(&board, to)?]),
            None => None,
        };
        let connection = Connection { board, within, ends, site: site.clone() };
        Ok(Typed::Truth(Expr::Connected(connection.into())))
    }

    fn reachable(&mut self, from: &Syntax, next: &Syntax, site: &Site) -> Checked<Typed> {
        let (board, from) = self.places(from)?;
        let wrong = self.blame(next, |text| ExpressionProblem::NotASteppingRule { text });
        let function = match &next.form {
            Form::Name(name) => self.function(name),
            _ => None,
        };
        let Some((at, definition)) = function.filter(|(_, found)| found.parameters.len() == 1)
        else {
            return Err(wrong);
        };
        let (local, kind) = (self.reserve(&site.bytes)?, Kind::Place(board.clone()));
        match self.body(at, definition, vec![Local::Value(kind.clone(), local)])? {
            Typed::Values(given, next)
                if matches!(kind.shared_with(&given), Ok(Kind::Place(_))) =>
            {
                Ok(found(board, Query::Reachable { from, local, next }, site))
            }
            _ => Err(wrong),
        }
    }

    fn placements(&mut self, array: &Syntax, written: &[Syntax], site: &Site) -> Checked<Typed> {
        let (board, mut drawings) = (self.grid(array)?, Vec::new());
        for syntax in written {
            let drawing = match &syntax.form {
                Form::Quoted(text) => Drawing::read(text),
                _ => None,
            };
            let wrong = || self.error(&syntax.bytes, ExpressionProblem::ExpectedDrawing);
            drawings.push(drawing.ok_or_else(wrong)?);
        }
        let shapes = Shapes::laid(board, &drawings, SIZE_LIMIT)
            .ok_or_else(|| site.place().error(ExpressionProblem::TooComplex))?;
        self.grow(shapes.places.iter().map(Vec::len).sum(), 0, &site.bytes)?;
        let all = List::indices(shapes.places.len(), site.clone());
        Ok(Typed::Values(Kind::Shape(shapes.into()), all))
    }
}

fn misused(name: &Name, usage: &str, site: &Site) -> crate::document::Diagnostic {
    site.place().error(ExpressionProblem::Arity { name: name.form.clone(), usage: usage.into() })
}

fn listed(board: Arc<Board>, query: Query, site: &Site) -> List {
    List::Places(Places { board, query, site: site.clone() }.into())
}

fn found(board: Arc<Board>, query: Query, site: &Site) -> Typed {
    Typed::Values(Kind::Place(board.clone()), listed(board, query, site))
}
