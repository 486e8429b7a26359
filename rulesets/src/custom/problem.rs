use super::state::{CELL_LIMIT, MAGNITUDE_LIMIT};

/// What can be wrong with a custom game, outside its expressions.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(
        "`{0}` cannot be a name\nuse letters, digits and `_`, start with a letter, and avoid words such as `in` and `not`"
    )]
    NotAName(String),
    #[error("`{0}` already has a meaning in every custom game\nchoose another name")]
    Reserved(String),
    #[error(
        "`{name}` is value {here} here, but it already means {before}\nvalues count from 0, so move it to that place in the list, or rename it"
    )]
    ValueMoved { name: String, here: i64, before: i64 },
    #[error("there are more than {0} entries here, the limit")]
    TooManyEntries(usize),
    #[error(
        "this has more than {CELL_LIMIT} numbers, the limit for a list and for the whole state\nmake it smaller"
    )]
    TooManyCells,
    #[error("this is empty\nit needs at least one entry")]
    Empty,
    #[error("the game cannot be played with {0}\nchoose values that meet this condition")]
    Unmet(String),
    #[error("a size must be at least 1, and this is {0}")]
    SizeTooSmall(i64),
    #[error("an array has one or two dimensions\nwrite `size: 9` or `size: [3, 3]`")]
    Dimensions,
    #[error("this row is not like the first\ngive every row the same number of items")]
    Ragged,
    #[error(
        "this does not fit the size {size:?}: it has the size {start:?}\ngive one value for every cell, or leave `size` out"
    )]
    StartSize { start: Vec<usize>, size: Vec<usize> },
    #[error(
        "the start {value} is outside the range {least}..{most}\nwiden `range`, or change `start`"
    )]
    StartOutside { value: i64, least: i64, most: i64 },
    #[error("expected the least and the greatest value here\nwrite it like `0..31`")]
    ExpectedRange,
    #[error("the range {0}..{1} is empty\nwrite the least value first")]
    EmptyRange(i64, i64),
    #[error("the state's numbers must stay within {MAGNITUDE_LIMIT} of zero")]
    TooWide,
    #[error("`{0}` has no range\nwrite it like `{0}: {{start: 0, range: 0..31}}`")]
    NoRange(String),
    #[error(
        "expected a name here, or a name with its arguments\nwrite it like `total` or `free(row, column)`"
    )]
    ExpectedHeading,
    #[error("this move has no text\nadd a line such as `say: pass` or `say: take {{n}}`")]
    NoText,
    #[error(
        "`{0}` cannot be used with `score`, where the higher total wins\nwrite `end` for a condition that stops the game; `no_move` may only be `pass`"
    )]
    BesideScore(&'static str),
    #[error("`end` does not say who wins\nadd a `score`, or write `win`, `lose` or `draw` instead")]
    EndWithoutScore,
    #[error(
        "this brace has no partner\nwrite an expression as `{{pile}}`, and a brace itself twice"
    )]
    LoneBrace,
    #[error("this text is longer than {0} bytes, the limit\ndraw arrays whole, as in `{{board}}`")]
    TextTooLong(usize),
    #[error(
        "this text holds a control character, or a line break where one line is needed\nremove it"
    )]
    Control,
}
