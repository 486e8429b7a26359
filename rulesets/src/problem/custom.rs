/// What can be wrong with a custom game, outside its expressions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CustomProblem {
    NotAName {
        name: String,
    },
    Reserved {
        name: String,
    },
    ValueMoved {
        name: String,
        here: i64,
        before: i64,
    },
    TooManyEntries {
        limit: usize,
    },
    TooManyCells {
        limit: usize,
    },
    Empty,
    /// These names and values do not meet `require`.
    Unmet {
        parameters: Vec<(String, String)>,
    },
    SizeTooSmall {
        size: i64,
    },
    Dimensions,
    Ragged,
    SortsOnlyRows,
    ExpectedNeighbours,
    ExpectedEdge,
    NeighboursWithoutSize,
    /// With the board's first and last places.
    NoSuchPlace {
        name: String,
        first: String,
        last: String,
    },
    OwnNeighbour {
        name: String,
    },
    /// A graph has one number of places, and its variable another.
    PlaceCount {
        places: usize,
        size: usize,
    },
    NotABoard {
        name: String,
    },
    StartSize {
        start: Vec<usize>,
        size: Vec<usize>,
    },
    StartOutside {
        value: i64,
        least: i64,
        most: i64,
    },
    ExpectedRange,
    EmptyRange {
        least: i64,
        most: i64,
    },
    TooWide {
        limit: i64,
    },
    NoRange {
        name: String,
    },
    ExpectedHeading,
    UsesItself {
        name: String,
    },
    DefinedLater {
        name: String,
    },
    NoText,
    BesideScore {
        key: &'static str,
    },
    EndWithoutScore,
    LoneBrace,
    TextTooLong {
        limit: usize,
    },
    Control,
}
