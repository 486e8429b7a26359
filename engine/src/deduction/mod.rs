//! Games in which one side keeps a secret and answers guesses, and their solvers.

mod optimal;
mod rules;
mod solve;
mod strategy;

pub use rules::{
    Clue, Code, Codes, Deduction, Id, LANES, Labeller, Lanes, Listed, Places, Relabelling, Reply,
    Space, Symbol, Symmetry, relabelling,
};
pub use solve::{Choice, Method, Plan, next_guess, solve};
pub use strategy::{
    Among, DEPTH_LIMIT, Fault, Flaw, Solution, Tally, Tree, candidates, conflict, split, verify,
};
