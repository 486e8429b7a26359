//! A shape in all its turnings and positions.

use std::sync::Arc;

use super::{Board, Links};

/// The rows and columns of a shape's cells, in order and moved as far up and left as they go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing(Vec<[i64; 2]>);

impl Drawing {
    /// Reads rows parted by `/`, with `X` for a cell and `.` for a gap.
    pub fn read(text: &str) -> Option<Drawing> {
        let mut cells = Vec::new();
        for (line, row) in text.split('/').zip(0..) {
            for (mark, column) in line.trim().chars().zip(0..) {
                match mark {
                    'X' | 'x' => cells.push([row, column]),
                    '.' => {}
                    _ => return None,
                }
            }
        }
        if cells.is_empty() { None } else { Some(Drawing(cells).moved(|cell| cell)) }
    }

    fn moved(&self, motion: impl Fn([i64; 2]) -> [i64; 2]) -> Drawing {
        let mut cells: Vec<_> = self.0.iter().map(|&cell| motion(cell)).collect();
        let [top, left] = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        for [row, column] in &mut cells {
            (*row, *column) = (*row - top, *column - left);
        }
        cells.sort_unstable();
        Drawing(cells)
    }

    /// It and all that it becomes when turned or turned over.
    fn turnings(&self, links: &Links) -> Vec<Drawing> {
        let turn = |[row, column]: [i64; 2]| match links {
            Links::Hex => [row + column, -row],
            _ => [column, -row],
        };
        let (mut found, mut done) = (vec![self.clone()], 0);
        while let Some(drawing) = found.get(done) {
            for image in [drawing.moved(turn), drawing.moved(|[row, column]| [column, row])] {
                if !found.contains(&image) {
                    found.push(image);
                }
            }
            done += 1;
        }
        found
    }
}

/// Sets of places on one board. Rules hold one of them by its index.
#[derive(Debug)]
pub struct Shapes {
    /// Where they lie.
    pub board: Arc<Board>,
    /// The places of each. Both levels are in rising order.
    pub places: Vec<Vec<usize>>,
}

impl Shapes {
    /// Every way to lay one of the drawings on a board, unless they cover more than `limit` places
    /// in all.
    pub fn laid(board: Arc<Board>, drawings: &[Drawing], limit: usize) -> Option<Shapes> {
        let [rows, columns] = board.extent().map(|length| length as i64);
        let (mut places, mut covered) = (Vec::new(), 0);
        for Drawing(cells) in drawings.iter().flat_map(|drawing| drawing.turnings(&board.links)) {
            let [bottom, right] =
                [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).max().unwrap_or(0));
            for top in 0..rows - bottom {
                for left in 0..columns - right {
                    covered += cells.len();
                    if covered > limit {
                        return None;
                    }
                    let place = |[row, column]: &[i64; 2]| (top + row) * columns + left + column;
                    places.push(cells.iter().map(|cell| place(cell) as usize).collect());
                }
            }
        }
        places.sort_unstable();
        places.dedup();
        Some(Shapes { board, places })
    }
}
