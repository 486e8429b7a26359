//! Connect Four on bitboards: an example of all that an open game can offer the searches.
//!
//! A position is one word, with a byte for each column. From the bottom up, a column has a 1 for
//! each stone of the player to move, a 0 for each of the opponent's, and then a 1 that marks the
//! first free cell.

use std::ffi::CStr;

use hunsu_plugin::engine::open::{Estimate, Expansion, Graph, Open, Shape};
use hunsu_plugin::engine::{Ending, Game, Result, Value};
use hunsu_plugin::{OpenPlugin, Parameter, Plugin, PositionReader};

hunsu_plugin::export!(graph: ConnectFour);

/// The lowest cell of every column.
const FLOOR: u64 = 0x0101_0101_0101_0101;
/// The distance to the next cell: up, across, and along each diagonal.
const DIRECTIONS: [u32; 4] = [1, 8, 7, 9];

pub struct ConnectFour {
    width: u32,
    height: u32,
    cells: u64,
    /// The cells of each column, from the centre outward.
    columns: Vec<u64>,
}

impl Plugin for ConnectFour {
    const NAME: &CStr = c"connect-four";
    const ABOUT: &CStr = c"Drop a stone into a column; four in a line wins.";
    const PARAMETERS: &[Parameter] =
        &[Parameter::number(c"width", 5, 1..=8), Parameter::number(c"height", 4, 1..=7)];

    fn new(values: &[i64]) -> Result<Self, String> {
        let (width, height) = (values[0] as u32, values[1] as u32);
        let mut order: Vec<u32> = (0..width).collect();
        order.sort_by_key(|column| (2 * column + 1).abs_diff(width));
        let columns: Vec<u64> = order.iter().map(|at| ((1 << height) - 1) << (8 * at)).collect();
        Ok(ConnectFour { width, height, cells: columns.iter().sum(), columns })
    }
}

impl OpenPlugin for ConnectFour {
    const READ_POSITION: Option<PositionReader<Self>> = Some(ConnectFour::read);

    fn most_moves(&self) -> u32 {
        self.width
    }
}

/// A position taken apart.
#[derive(Clone, Copy)]
struct Board {
    own: u64,
    other: u64,
    /// The cell above each column's stones, which may be off the board.
    marks: u64,
}

impl Board {
    fn of(position: u64) -> Board {
        let mut stones = (position >> 1) & (0x7f * FLOOR);
        stones |= (stones >> 1) & (0x7f * FLOOR);
        stones |= (stones >> 2) & (0x3f * FLOOR);
        stones |= (stones >> 4) & (0x0f * FLOOR);
        Board { own: position & stones, other: !position & stones, marks: position & !stones }
    }

    /// The position once the player to move has taken this marked cell.
    fn after(self, cell: u64) -> u64 {
        self.other + self.marks + cell
    }

    /// Whether the last move made a line.
    fn is_lost(self) -> bool {
        let ends = DIRECTIONS.map(|step| {
            let pairs = self.other & (self.other >> step);
            pairs & (pairs >> (2 * step))
        });
        ends[0] | ends[1] | ends[2] | ends[3] != 0
    }

    /// The value for a player who has no move.
    fn final_value(self) -> Value {
        if self.is_lost() { Value::Loss } else { Value::Draw }
    }
}

/// The cells that would complete a line of these stones.
fn threats(stones: u64) -> u64 {
    DIRECTIONS.iter().fold(0, |cells, &step| {
        let before = (stones << step) & (stones << (2 * step));
        let after = (stones >> step) & (stones >> (2 * step));
        cells
            | before & (stones << (3 * step) | stones >> step)
            | after & (stones >> (3 * step) | stones << step)
    })
}

impl ConnectFour {
    fn playable(&self, board: Board) -> u64 {
        if board.is_lost() { 0 } else { board.marks & self.cells }
    }

    fn mirrored(&self, position: u64) -> u64 {
        position.swap_bytes() >> (64 - 8 * self.width)
    }

    /// Reads the rows from the top, parted by `/`. Spaces and the line of numbers may be left out.
    fn read(&self, text: &str) -> Result<u64, String> {
        let text = text.replace(char::is_whitespace, "").to_uppercase();
        let numbers: String = (1..=self.width).map(|column| column.to_string()).collect();
        let mut rows: Vec<&str> = text.split('/').collect();
        rows.pop_if(|last| *last == numbers);
        if rows.len() != self.height as usize || rows.iter().any(|row| row.len() != numbers.len()) {
            return Err(format!("the board has {} rows of {}", self.height, self.width));
        }
        let (mut first, mut second) = (0u64, 0u64);
        for (row, signs) in rows.iter().rev().enumerate() {
            for (column, sign) in signs.chars().enumerate() {
                match sign {
                    'X' => first |= 1 << (8 * column + row),
                    'O' => second |= 1 << (8 * column + row),
                    '.' => {}
                    _ => return Err("a cell is X, O or a dot".into()),
                }
            }
        }
        let (own, other) = match first.count_ones().checked_sub(second.count_ones()) {
            Some(0) => (first, second),
            Some(1) => (second, first),
            _ => return Err("X has as many stones as O, or one more".into()),
        };
        // Adding 1 to a column with no gaps carries past all of its stones.
        let marks = (own | other) + self.start();
        if marks & (own | other) != 0 {
            return Err("a stone has an empty cell below it".into());
        }
        if (Board { own: other, other: own, marks }).is_lost() {
            return Err("the player to move already has a line".into());
        }
        Ok(own | marks)
    }
}

impl Game for ConnectFour {
    type Position = u64;
    /// A column, from 0.
    type Move = u32;
    type Feedback = ();

    fn start(&self) -> u64 {
        self.cells & FLOOR
    }

    fn ending(&self, position: &u64) -> Result<Option<Ending>> {
        let board = Board::of(*position);
        Ok((self.playable(board) == 0).then(|| board.final_value().into()))
    }

    fn play(&self, position: &u64, column: &u32, _: &()) -> Result<u64> {
        let board = Board::of(*position);
        Ok(board.after(board.marks & (0xff << (8 * column))))
    }

    fn move_text(&self, _: &u64, column: &u32) -> String {
        (column + 1).to_string()
    }
}

impl Open for ConnectFour {
    fn moves(&self, position: &u64, into: &mut Vec<u32>) -> Result<()> {
        let playable = self.playable(Board::of(*position));
        into.extend((0..self.width).filter(|column| playable & (0xff << (8 * column)) != 0));
        Ok(())
    }

    fn draw(&self, position: &u64) -> String {
        let Board { own, other, .. } = Board::of(*position);
        let first_moves = own.count_ones() == other.count_ones();
        let (first, second) = if first_moves { (own, other) } else { (other, own) };
        let sign =
            |bit: u32| [".", "X", "O"][((first >> bit & 1) + 2 * (second >> bit & 1)) as usize];
        let line =
            |text: &dyn Fn(u32) -> String| (0..self.width).map(text).collect::<Vec<_>>().join(" ");
        let rows = (0..self.height).rev().map(|row| line(&|column| sign(8 * column + row).into()));
        rows.chain([line(&|column| (column + 1).to_string())]).collect::<Vec<_>>().join("\n")
    }
}

impl Graph for ConnectFour {
    type Key = u64;

    fn shape(&self) -> Shape {
        Shape { layered: true, symmetric: true, ..Shape::default() }
    }

    fn expand(&self, positions: &[u64], into: &mut Expansion<u64>) -> Result<()> {
        for &position in positions {
            let board = Board::of(position);
            let playable = self.playable(board);
            let cells = self.columns.iter().map(|column| playable & column);
            into.extend_if(cells.map(|cell| (cell != 0, board.after(cell))));
            into.close(|| board.final_value().into());
        }
        Ok(())
    }

    fn canonize(&self, positions: &mut [u64]) -> Result<()> {
        for position in positions {
            *position = self.mirrored(*position).min(*position);
        }
        Ok(())
    }

    fn count_images(&self, positions: &[u64], counts: &mut [u64]) -> Result<()> {
        for (&position, count) in positions.iter().zip(counts) {
            *count = 1 + u64::from(self.mirrored(position) != position);
        }
        Ok(())
    }

    fn estimate(&self, positions: &[u64], estimates: &mut [Estimate]) -> Result<()> {
        for (&position, estimate) in positions.iter().zip(estimates) {
            let board = Board::of(position);
            let playable = self.playable(board);
            let dangers = threats(board.other) & self.cells & !(board.own | board.other);
            let forced = dangers & playable;
            // A move must block what can be played next, and must not open the cell above it.
            let safe = if forced == 0 { playable } else { forced } & !(dangers >> 1);
            let two_forced = forced & forced.wrapping_sub(1) != 0;
            if threats(board.own) & playable != 0 {
                estimate.least = 1;
            } else if board.is_lost() || two_forced || (playable != 0 && safe == 0) {
                estimate.most = -1;
            }
            estimate.promise = -i64::from(dangers.count_ones());
        }
        Ok(())
    }
}
