//! Finds the places that a rule asks for.

use smallvec::{SmallVec, smallvec};

use super::{Walk, Walked};
use crate::expression::Site;
use crate::expression::board::Board;
use crate::expression::tree::{Connection, List, Places, Query};

type Found = SmallVec<[usize; 16]>;

/// For each place of a board, whether it is in some set.
type Marks = SmallVec<[bool; 128]>;

fn marked(marks: &[bool]) -> Found {
    (0..marks.len()).filter(|&place| marks[place]).collect()
}

impl<Slots: AsRef<[i64]>> Walk<Slots> {
    #[inline(never)]
    pub(super) fn places(&mut self, Places { board, query, site }: &Places) -> Walked<Found> {
        let found = match query {
            Query::Holding(array, values) => {
                let values = self.items(values)?;
                self.spend(board.size() * values.len(), site)?;
                let cells = self.cells(array);
                (0..board.size()).filter(|&place| values.contains(&cells[place])).collect()
            }
            Query::Neighbours(places, directions) => {
                self.neighbours(board, places, directions.as_ref(), site)?
            }
            Query::Ray([place, direction]) => {
                board.ray(self.value(place)? as usize, self.value(direction)?).collect()
            }
            Query::Side(direction) => {
                self.spend(board.size(), site)?;
                board.side(self.value(direction)?).collect()
            }
            Query::Group { from, within } => {
                let (from, within) = (self.set(from)?, self.set(within)?);
                marked(&self.group(board, &from, &within, site)?)
            }
            Query::Reachable { from, local, next } => {
                let from = self.set(from)?;
                marked(&self.spread(board, from, site, |walk, place| {
                    walk.locals[*local] = place as i64;
                    walk.set(next)
                })?)
            }
        };
        self.spend(1 + found.len(), site)?;
        Ok(found)
    }

    #[inline(never)]
    pub(super) fn connected(&mut self, connection: &Connection) -> Walked<bool> {
        let Connection { board, within, ends, site } = connection;
        let within = self.set(within)?;
        let Some([from, to]) = ends else {
            let group = self.group(board, &within[..within.len().min(1)], &within, site)?;
            return Ok(within.iter().all(|&place| group[place]));
        };
        let (from, to) = (self.set(from)?, self.set(to)?);
        let group = self.group(board, &from, &within, site)?;
        Ok(to.iter().any(|&place| group[place]))
    }

    /// The places of a list, once each and in rising order.
    fn set(&mut self, list: &List) -> Walked<Found> {
        let mut places: Found = self.items(list)?.iter().map(|&place| place as usize).collect();
        places.sort_unstable();
        places.dedup();
        Ok(places)
    }

    fn neighbours(
        &mut self,
        board: &Board,
        places: &List,
        directions: Option<&List>,
        site: &Site,
    ) -> Walked<Found> {
        let (places, mut found) = (self.set(places)?, Found::new());
        let directions = directions.map(|directions| self.items(directions)).transpose()?;
        for &place in &places {
            let before = found.len();
            match &directions {
                Some(all) => found.extend(all.iter().filter_map(|&way| board.step(place, way))),
                None => found.extend(board.neighbours(place)),
            }
            self.spend(directions.as_ref().map_or(found.len() - before, |all| all.len()), site)?;
        }
        found.sort_unstable();
        found.dedup();
        found.retain(|place| places.binary_search(place).is_err());
        Ok(found)
    }

    fn group(
        &mut self,
        board: &Board,
        from: &[usize],
        within: &[usize],
        site: &Site,
    ) -> Walked<Marks> {
        let inside = |place: &usize| within.binary_search(place).is_ok();
        self.spread(board, from.iter().copied().filter(inside).collect(), site, |walk, place| {
            let neighbours = board.neighbours(place);
            walk.spend(neighbours.len(), site)?;
            Ok(neighbours.into_iter().filter(inside).collect())
        })
    }

    /// Marks some places, and all that `next` leads to from any that is marked.
    fn spread(
        &mut self,
        board: &Board,
        mut pending: Found,
        site: &Site,
        mut next: impl FnMut(&mut Self, usize) -> Walked<Found>,
    ) -> Walked<Marks> {
        self.spend(board.size(), site)?;
        let mut marks: Marks = smallvec![false; board.size()];
        while let Some(place) = pending.pop() {
            if !std::mem::replace(&mut marks[place], true) {
                pending.extend(next(self, place)?);
            }
        }
        Ok(marks)
    }
}
