//! Reads which cells of a variable are neighbours.

use super::constants::Numbers;
use super::keys::VariableKeys;
use super::state::CELL_LIMIT;
use crate::document::{Content, Diagnostic, Entry, FromNode, List, Node, Place, Text};
use crate::expression::board::{Board, Links};
use crate::expression::{Scope, parse};
use crate::problem::{CustomProblem, DocumentProblem};

/// A graph as it is written.
#[derive(Default)]
struct Graph {
    /// Every mention of a place, in the order that gives named places theirs.
    mentions: Vec<Text>,
    /// From one mention to another.
    arrows: Vec<[usize; 2]>,
}

/// The board of a variable of this shape. A graph gives a shape to one that has none.
pub fn read(
    keys: &VariableKeys,
    shape: &[usize],
    constants: &Scope,
) -> Result<Option<Board>, Diagnostic> {
    let (graph, place) = match (&keys.neighbours, &keys.edges) {
        (None, None) if shape.is_empty() => return Ok(None),
        (None, None) => return Ok(Some(Board::plain(shape))),
        (Some(_), Some(Entry { place, .. })) => {
            return Err(
                place.error(DocumentProblem::Conflict { key: "edges", other: "neighbours" })
            );
        }
        (None, Some(Entry { value, place })) => (Graph::of_edges(value, constants)?, place),
        (Some(Entry { value, place }), None) => match &value.content {
            Content::Text(word) => return tiling(word, shape, place).map(Some),
            Content::Map(entries) => (Graph::of_lists(entries)?, place),
            Content::List(lists) => {
                let plain = Board::plain(if shape.len() == 2 { shape } else { &[] });
                let entry = |(at, list): (usize, &Node)| {
                    let text = plain.names.get(at).cloned().unwrap_or_else(|| at.to_string());
                    (Text { text, place: list.place.clone() }, list.clone())
                };
                let entries: Vec<_> = lists.iter().enumerate().map(entry).collect();
                (Graph::of_lists(&entries)?, place)
            }
        },
    };
    graph.board(shape, place).map(Some)
}

fn tiling(word: &str, shape: &[usize], place: &Place) -> Result<Board, Diagnostic> {
    let links = match word.to_lowercase().as_str() {
        "4" => Links::Four,
        "8" => Links::Eight,
        "hex" => Links::Hex,
        _ => return Err(place.error(CustomProblem::ExpectedNeighbours)),
    };
    if shape.len() != 2 {
        return Err(place.error(CustomProblem::NeighboursWithoutSize));
    }
    Ok(Board { links, ..Board::plain(shape) })
}

impl Graph {
    fn of_lists(entries: &[(Text, Node)]) -> Result<Graph, Diagnostic> {
        let mentions = entries.iter().map(|(name, _)| name.clone()).collect();
        let mut graph = Graph { mentions, arrows: Vec::new() };
        for (from, (_, list)) in
            entries.iter().enumerate().filter(|(_, (_, list))| !list.is_unset())
        {
            for name in List::<Text>::from_node(list)?.0 {
                graph.arrows.push([from, graph.mentions.len()]);
                graph.mentions.push(name);
            }
        }
        Ok(graph)
    }

    /// Lines such as `a-b-c` or `[0, 1]`, or the name of a parameter whose rows are lines.
    fn of_edges(node: &Node, constants: &Scope) -> Result<Graph, Diagnostic> {
        let mut graph = Graph::default();
        if matches!(&node.content, Content::Text(text) if parse::is_name(text)) {
            let Numbers { cells, shape } = Numbers::evaluated(node, constants)?;
            let name = |number: &i64| Text { text: number.to_string(), place: node.place.clone() };
            for line in cells.chunks(shape.last().copied().unwrap_or(1)) {
                graph.add_line(line.iter().map(name).collect(), &node.place)?;
            }
            return Ok(graph);
        }
        for line in List::<Node>::from_node(node)?.0 {
            let names = match &line.content {
                Content::Text(_) => {
                    let whole = Text::from_node(&line)?;
                    let name = |part: &str| Text { text: part.trim().into(), ..whole.clone() };
                    whole.text.split('-').map(name).collect()
                }
                _ => List::<Text>::from_node(&line)?.0,
            };
            graph.add_line(names, &line.place)?;
        }
        Ok(graph)
    }

    fn add_line(&mut self, names: Vec<Text>, place: &Place) -> Result<(), Diagnostic> {
        if names.len() < 2 {
            return Err(place.error(CustomProblem::ExpectedEdge));
        }
        let first = self.mentions.len();
        self.mentions.extend(names);
        for at in first + 1..self.mentions.len() {
            self.arrows.extend([[at - 1, at], [at, at - 1]]);
        }
        Ok(())
    }

    fn board(&self, shape: &[usize], place: &Place) -> Result<Board, Diagnostic> {
        let board = self.places(shape, place)?;
        let find = |name: &Text| {
            board.find(&name.text).ok_or_else(|| {
                let (first, last) = (board.names[0].clone(), board.names[board.size() - 1].clone());
                name.place.error(CustomProblem::NoSuchPlace {
                    name: name.text.clone(),
                    first,
                    last,
                })
            })
        };
        let places = self.mentions.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let mut links = vec![Vec::new(); board.size()];
        for &[from, to] in &self.arrows {
            if places[from] == places[to] {
                let Text { text, place } = &self.mentions[to];
                return Err(place.error(CustomProblem::OwnNeighbour { name: text.clone() }));
            }
            links[places[from]].push(places[to]);
        }
        for neighbours in &mut links {
            neighbours.sort_unstable();
            neighbours.dedup();
        }
        Ok(Board { links: Links::Graph(links), ..board })
    }

    /// The places without their edges: those of a grid, numbers from 0, or the names that are used.
    fn places(&self, shape: &[usize], place: &Place) -> Result<Board, Diagnostic> {
        let too_many = || place.error(CustomProblem::TooManyCells { limit: CELL_LIMIT });
        let numbers: Option<Vec<usize>> =
            self.mentions.iter().map(|name| name.text.parse().ok()).collect();
        match (shape, numbers) {
            ([_, _], _) | ([_], Some(_)) => Ok(Board::plain(shape)),
            (_, Some(numbers)) => match numbers.into_iter().max() {
                None => Err(place.error(CustomProblem::Empty)),
                Some(last) if last < CELL_LIMIT => Ok(Board::plain(&[last + 1])),
                Some(_) => Err(too_many()),
            },
            (_, None) => {
                let mut names: Vec<String> = Vec::new();
                for Text { text, place } in &self.mentions {
                    if !parse::is_name(text) {
                        return Err(place.error(CustomProblem::NotAName { name: text.clone() }));
                    } else if names.len() > CELL_LIMIT {
                        return Err(too_many());
                    } else if !names.contains(text) {
                        names.push(text.clone());
                    }
                }
                match *shape {
                    [size] if size != names.len() => {
                        Err(place.error(CustomProblem::PlaceCount { places: names.len(), size }))
                    }
                    _ => Ok(Board { shape: vec![names.len()], links: Links::Four, names }),
                }
            }
        }
    }
}
