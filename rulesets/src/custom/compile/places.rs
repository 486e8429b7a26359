//! Writes out the places that a rule asks for. Each is a known place, with the condition under which
//! the list has it, so a cell is never looked up by a computed index.

use std::collections::BTreeMap;

use super::terms::{Built, FALSE, Flood, Id, TRUE};
use super::unroll::Unroller;
use crate::expression::arithmetic::Comparison;
use crate::expression::board::Board;
use crate::expression::tree::{Connection, List, Places, Query};

/// Places in order, each with its condition.
type Listed = Vec<(usize, Id)>;

impl Unroller {
    pub fn places(&mut self, Places { board, query, .. }: &Places) -> Built<Listed> {
        let mut listed = Listed::new();
        match query {
            Query::Holding(array, values) => {
                let values = self.items(values)?;
                self.terms.spend(board.size() * values.len())?;
                for (place, cell) in self.array(array)?.into_iter().enumerate() {
                    let mut ways = Vec::new();
                    for &(present, value) in &values {
                        let equal = self.terms.compare(Comparison::Equal, cell, value)?;
                        ways.push(self.terms.all(&[present, equal])?);
                    }
                    listed.push((place, self.terms.any(&ways)?));
                }
            }
            Query::Neighbours(places, directions) => {
                listed = self.neighbours(board, places, directions.as_ref())?;
            }
            Query::Ray([place, direction]) => {
                let (place, direction) = (self.value(place)?, self.value(direction)?);
                let directions = self.cases(direction, board.possible_directions())?;
                for (place, here) in self.indices(place, board.size())? {
                    for &(direction, that_way) in &directions {
                        let both = self.terms.all(&[here, that_way])?;
                        let before = listed.len();
                        listed.extend(board.ray(place, direction).map(|at| (at, both)));
                        self.terms.spend(1 + listed.len() - before)?;
                    }
                }
            }
            Query::Side(direction) => {
                let direction = self.value(direction)?;
                // A place is on the side unless the direction is one that stays on the board.
                let mut stays = vec![Vec::new(); board.size()];
                for (direction, that_way) in self.cases(direction, board.possible_directions())? {
                    self.terms.spend(board.size())?;
                    let mut side = board.side(direction).peekable();
                    for place in (0..board.size()).filter(|at| side.next_if_eq(at).is_none()) {
                        stays[place].push(that_way);
                    }
                }
                for (place, ways) in stays.iter().enumerate() {
                    let stays = self.terms.any(ways)?;
                    listed.push((place, self.terms.not(stays)?));
                }
            }
            Query::Group { from, within } => {
                let (from, within) = (self.marks(board, from)?, self.marks(board, within)?);
                listed.extend(self.group(board, from, within)?.into_iter().enumerate());
            }
            Query::Reachable { from, local, next } => {
                let (sources, mut steps) = (self.marks(board, from)?, Vec::new());
                for from in 0..board.size() {
                    self.locals[*local] = self.terms.constant(from as i64)?;
                    steps.extend(
                        self.set(board, next)?.into_iter().map(|(to, leads)| (from, to, leads)),
                    );
                }
                let flood = Flood { sources, open: vec![TRUE; board.size()], steps };
                listed.extend(self.terms.flood(flood, board.extent())?.into_iter().enumerate());
            }
        }
        self.terms.spend(1 + listed.len())?;
        listed.retain(|&(_, present)| present != FALSE);
        Ok(listed)
    }

    pub fn connected(&mut self, Connection { board, within, ends, .. }: &Connection) -> Built {
        let within = self.marks(board, within)?;
        let Some([from, to]) = ends else { return self.is_one_group(board, within) };
        let (from, to) = (self.marks(board, from)?, self.marks(board, to)?);
        let forward = self.joins(board, &within, [&from, &to])?;
        if !board.is_two_way() {
            return Ok(forward);
        }
        // Either gives the answer. Always taking the older lets a symmetry exchange the two ends.
        Ok(forward.min(self.joins(board, &within, [&to, &from])?))
    }

    fn joins(&mut self, board: &Board, within: &[Id], [from, to]: [&[Id]; 2]) -> Built {
        let mut meetings = Vec::new();
        for (reached, &wanted) in self.group(board, from.into(), within.into())?.into_iter().zip(to)
        {
            meetings.push(self.terms.all(&[reached, wanted])?);
        }
        self.terms.any(&meetings)
    }

    fn is_one_group(&mut self, board: &Board, within: Vec<Id>) -> Built {
        let (mut first, mut none_yet) = (Vec::new(), TRUE);
        for &inside in &within {
            first.push(self.terms.all(&[none_yet, inside])?);
            let outside = self.terms.not(inside)?;
            none_yet = self.terms.all(&[none_yet, outside])?;
        }
        let mut covered = Vec::new();
        for (reached, inside) in self.group(board, first, within.clone())?.into_iter().zip(within) {
            covered.push(self.terms.choose(inside, reached, TRUE)?);
        }
        self.terms.all(&covered)
    }

    fn group(&mut self, board: &Board, sources: Vec<Id>, open: Vec<Id>) -> Built<Vec<Id>> {
        let leaving = |from| board.neighbours(from).into_iter().map(move |to| (from, to, TRUE));
        let steps = (0..board.size()).flat_map(leaving).collect();
        self.terms.flood(Flood { sources, open, steps }, board.extent())
    }

    fn neighbours(
        &mut self,
        board: &Board,
        places: &List,
        directions: Option<&List>,
    ) -> Built<Listed> {
        let places = self.set(board, places)?;
        let mut ways = Vec::new();
        if let Some(directions) = directions {
            for (present, direction) in self.items(directions)? {
                for (direction, that_way) in self.cases(direction, board.possible_directions())? {
                    ways.push((direction, self.terms.all(&[present, that_way])?));
                }
            }
        }
        let mut found = Listed::new();
        for &(place, present) in &places {
            if directions.is_none() {
                let neighbours = board.neighbours(place);
                self.terms.spend(neighbours.len())?;
                found.extend(neighbours.into_iter().map(|next| (next, present)));
            }
            self.terms.spend(ways.len())?;
            for &(direction, that_way) in &ways {
                if let Some(next) = board.step(place, direction) {
                    found.push((next, self.terms.all(&[present, that_way])?));
                }
            }
        }
        let mut found = self.merged(found)?;
        for (place, present) in &mut found {
            if let Ok(at) = places.binary_search_by_key(place, |&(place, _)| place) {
                let outside = self.terms.not(places[at].1)?;
                *present = self.terms.all(&[*present, outside])?;
            }
        }
        Ok(found)
    }

    /// Those of some values that a term may have, each with the condition under which it does.
    fn cases(&mut self, id: Id, values: impl Iterator<Item = i64>) -> Built<Vec<(i64, Id)>> {
        if let Some(value) = self.terms.known(id) {
            return Ok(vec![(value, TRUE)]);
        }
        let mut cases = Vec::new();
        for value in values {
            self.terms.spend(1)?;
            match self.terms.within(id, [value; 2])? {
                FALSE => {}
                equal => cases.push((value, equal)),
            }
        }
        Ok(cases)
    }

    /// The same for a term that is below `count` wherever no rule has failed.
    pub fn indices(&mut self, id: Id, count: usize) -> Built<Listed> {
        let cases = self.cases(id, 0..count as i64)?.into_iter();
        Ok(cases
            .map(|(index, when)| (index as usize, when))
            .filter(|case| case.0 < count)
            .collect())
    }

    /// The places of a list, once each and in rising order.
    fn set(&mut self, board: &Board, list: &List) -> Built<Listed> {
        let mut listed = Listed::new();
        for (present, item) in self.items(list)? {
            for (place, here) in self.indices(item, board.size())? {
                listed.push((place, self.terms.all(&[present, here])?));
            }
        }
        self.merged(listed)
    }

    fn merged(&mut self, listed: Listed) -> Built<Listed> {
        let mut ways = BTreeMap::<usize, Vec<Id>>::new();
        for (place, present) in listed {
            ways.entry(place).or_default().push(present);
        }
        ways.into_iter().map(|(place, ways)| Ok((place, self.terms.any(&ways)?))).collect()
    }

    /// For each place of a board, whether a list has it.
    fn marks(&mut self, board: &Board, list: &List) -> Built<Vec<Id>> {
        let mut marks = vec![FALSE; board.size()];
        for (place, present) in self.set(board, list)? {
            marks[place] = present;
        }
        Ok(marks)
    }
}
