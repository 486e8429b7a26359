//! Expressions as they are written, before names and types are checked.

use std::ops::Range;

use super::arithmetic::{Comparison, Operator};

/// The effect that gives the mover another turn.
pub const AGAIN: &str = "again";

/// Something written, and the bytes of the text that it covers.
#[derive(Clone, Debug)]
pub struct Spanned<T> {
    pub form: T,
    pub bytes: Range<usize>,
}

pub type Syntax = Spanned<Form>;
pub type Name = Spanned<String>;

#[derive(Clone, Debug)]
pub enum Form {
    Number(i64),
    Truth(bool),
    Name(String),
    /// Text in quotes, for pictures, move texts and the drawings of shapes.
    Quoted(String),
    List(Vec<Syntax>),
    Range(Box<[Syntax; 2]>),
    /// `body for name in list if condition`
    Each(Box<Syntax>, Vec<Qualifier>),
    Index(Box<Syntax>, Vec<Syntax>),
    Call(Name, Vec<Syntax>),
    Binary(Operator, Box<[Syntax; 2]>),
    /// A chain such as `1 <= take <= 3`.
    Compare(Box<Syntax>, Vec<(Comparison, Syntax)>),
    In(Box<[Syntax; 2]>),
    Not(Box<Syntax>),
    And(Vec<Syntax>),
    Or(Vec<Syntax>),
    If(Box<[Syntax; 3]>),
}

#[derive(Clone, Debug)]
pub enum Qualifier {
    /// `name in list`, or `name in list while condition`.
    For(Name, Syntax, Option<Syntax>),
    If(Syntax),
}

#[derive(Clone, Debug)]
pub enum Statement {
    /// `target = value`, or with an operator, `target += value`.
    Assign(Syntax, Option<Operator>, Syntax),
    Let(Name, Syntax),
    /// `again`, with the bytes that it covers.
    Again(Range<usize>),
    If(Syntax, Vec<Statement>, Vec<Statement>),
    Each(Vec<Statement>, Vec<Qualifier>),
}
