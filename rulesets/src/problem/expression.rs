/// What can be wrong with an expression when it is loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExpressionProblem {
    Expected {
        token: &'static str,
    },
    ExpectedName,
    ExpectedQuote,
    ExpectedValue,
    ExpectedOperator,
    ExpectedAssignment,
    ExpectedLoop,
    /// A sign of another language, and the code that does the same here.
    Foreign {
        written: &'static str,
        instead: &'static str,
    },
    ForeignEquals {
        written: &'static str,
    },
    ForeignDivision,
    ForeignCaret,
    BitwiseAnd,
    BitwiseOr,
    Shift {
        written: &'static str,
    },
    Fraction,
    NumberTooLarge {
        limit: i64,
    },
    TooLong {
        limit: usize,
    },
    TooComplex,
    TooManyLocals {
        limit: usize,
    },
    UnknownName {
        name: String,
        nearest: Option<String>,
        known: Vec<String>,
    },
    UnknownFunction {
        name: String,
        nearest: Option<String>,
        known: Vec<String>,
    },
    NameTaken {
        name: String,
    },
    Arity {
        name: String,
        usage: String,
    },
    NumberForTruth {
        text: String,
    },
    TruthForNumber {
        text: String,
    },
    ListForValue {
        text: String,
    },
    ValueForList {
        text: String,
    },
    NumbersForTruths,
    TruthsForNumbers,
    NotAnArray {
        text: String,
    },
    NotAGrid {
        text: String,
    },
    TooManyIndices {
        name: String,
        grid: bool,
    },
    Quoted,
    ExpectedDrawing,
    PlaceForNumber {
        text: String,
    },
    DirectionForNumber {
        text: String,
    },
    NotAPlace {
        text: String,
    },
    NotADirection {
        text: String,
    },
    OtherBoard {
        text: String,
    },
    OtherShapes {
        text: String,
    },
    NoDirections {
        text: String,
    },
    NotASteppingRule {
        text: String,
    },
    NotAssignable {
        text: String,
    },
    WholeArray {
        text: String,
    },
}
