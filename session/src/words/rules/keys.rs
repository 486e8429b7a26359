//! What is wrong with the keys of each kind of rules, and with their expressions.

use hunsu_rulesets::problem::{CodeProblem, CustomProblem, ExpressionProblem, HeapsProblem};
use itertools::Itertools;

use super::suggesting;
use crate::catalogue::{List, code_keys, custom_keys, expressions, heaps_keys};
use crate::words::complaint::Complaint;

pub(super) fn code(problem: &CodeProblem) -> Complaint {
    worded! { problem: CodeProblem => code_keys;
        Length { limit },
        EmptyRange,
        MixedRange,
        TooManySymbols { limit },
        OneSymbol { text },
        CountOrDigits { text },
        SymbolName,
        RepeatedSymbol { name },
        TooFewSymbols { length, symbols },
        OnlyZero,
        NoSecrets,
        RareSecrets { draws },
        NoGuesses,
        NeedlessNotation,
        GuessWordsAlone,
        NoWords,
        WordLength { found, expected },
    }
}

pub(super) fn heaps(problem: &HeapsProblem) -> Complaint {
    worded! { problem: HeapsProblem => heaps_keys;
        NoPiles,
        TooManyPiles { count, limit },
        PileTooLarge { limit },
        BareAmount { amount },
        NotAnAmount { text },
        TakesNothing,
        Backward { low, high },
        NoAmounts,
        TakeMap,
        Octal { code },
        EmptyOctal,
        ReplacesOctal { key, code },
        OnlySplits,
        SplitSaidTwice,
        PartsWithoutSplit,
        AcrossNothing,
        AcrossSplits,
        CountsOnePile,
        Noun,
    }
}

pub(super) fn custom(problem: &CustomProblem) -> Complaint {
    worded! { problem: CustomProblem => custom_keys;
        NotAName { name },
        Reserved { name },
        ValueMoved { name, here, before },
        TooManyEntries { limit },
        TooManyCells { limit },
        Empty,
        SizeTooSmall { size },
        Dimensions,
        Ragged,
        SortsOnlyRows,
        ExpectedNeighbours,
        ExpectedEdge,
        NeighboursWithoutSize,
        NoSuchPlace { name, first, last },
        OwnNeighbour { name },
        PlaceCount { places, size },
        NotABoard { name },
        StartOutside { value, least, most },
        ExpectedRange,
        EmptyRange { least, most },
        TooWide { limit },
        NoRange { name },
        ExpectedHeading,
        UsesItself { name },
        DefinedLater { name },
        NoText,
        BesideScore { key },
        EndWithoutScore,
        LoneBrace,
        TextTooLong { limit },
        Control,
        ;
        CustomProblem::Unmet { parameters } => {
            let mut words = parameters.iter().map(|(name, value)| format!("{name}={value}"));
            custom_keys::Unmet { overrides: words.join(" ") }.into()
        },
        CustomProblem::StartSize { start, size } => {
            custom_keys::StartSize { start: List::plain(start), size: List::plain(size) }.into()
        },
    }
}

pub(super) fn expression(problem: &ExpressionProblem) -> Complaint {
    worded! { problem: ExpressionProblem => expressions;
        Expected { token },
        ExpectedName,
        ExpectedQuote,
        ExpectedValue,
        ExpectedOperator,
        ExpectedAssignment,
        ExpectedLoop,
        Foreign { written, instead },
        ForeignEquals { written },
        ForeignDivision,
        ForeignCaret,
        BitwiseAnd,
        BitwiseOr,
        Shift { written },
        Fraction,
        NumberTooLarge { limit },
        TooLong { limit },
        TooComplex,
        TooManyLocals { limit },
        NameTaken { name },
        Arity { name, usage },
        NumberForTruth { text },
        TruthForNumber { text },
        ListForValue { text },
        ValueForList { text },
        NumbersForTruths,
        TruthsForNumbers,
        NotAnArray { text },
        NotAGrid { text },
        TooManyIndices { name, grid },
        Quoted,
        ExpectedDrawing,
        PlaceForNumber { text },
        DirectionForNumber { text },
        NotAPlace { text },
        NotADirection { text },
        OtherBoard { text },
        OtherShapes { text },
        NoDirections { text },
        NotASteppingRule { text },
        NotAssignable { text },
        WholeArray { text },
        ;
        ExpressionProblem::UnknownName { name, nearest, known } => {
            let (count, known) = (known.len(), List::plain(known));
            suggesting(expressions::UnknownName { name, count, known }, nearest)
        },
        ExpressionProblem::UnknownFunction { name, nearest, known } => {
            suggesting(expressions::UnknownFunction { name, known: List::plain(known) }, nearest)
        },
    }
}
