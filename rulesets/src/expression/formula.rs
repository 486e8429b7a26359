use super::tree::{Array, Expr, Store};
use super::{Binding, Checker, Failure, Scope, Walk};
use crate::document::{Diagnostic, Text};

/// A name that a formula may use.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// Takes one slot.
    Number(&'a str),
    /// Takes this many slots.
    Array(&'a str, usize),
    /// Takes no slot.
    Constant(&'a str, i64),
}

/// A checked condition over named numbers.
#[derive(Clone, Debug)]
pub struct Formula {
    condition: Expr,
    used: Vec<String>,
}

impl Formula {
    pub fn compile(text: &Text, inputs: &[Input]) -> Result<Formula, Diagnostic> {
        let mut scope = Scope::default();
        let mut slots = 0;
        for input in inputs {
            match *input {
                Input::Number(name) => {
                    scope.add(name, Binding::Slot(slots));
                    slots += 1;
                }
                Input::Array(name, length) => {
                    scope.add(
                        name,
                        Binding::Array(Array { store: Store::Slots(slots), shape: vec![length] }),
                    );
                    slots += length;
                }
                Input::Constant(name, value) => scope.add(name, Binding::Constant(value)),
            }
        }
        let mut checker = Checker::new(&scope);
        let condition = checker.condition(text)?;
        Ok(Formula { condition, used: checker.used().map(String::from).collect() })
    }

    /// Whether the condition holds of `slots`: the inputs' values, flattened in order.
    pub fn holds(&self, slots: &[i64]) -> Result<bool, Failure> {
        Walk::new(slots).holds(&self.condition)
    }

    /// The condition as it was checked, over those slots.
    pub(crate) fn tree(&self) -> &Expr {
        &self.condition
    }

    /// Whether the condition mentions this input.
    pub fn uses(&self, name: &str) -> bool {
        self.used.iter().any(|used| used == name)
    }
}
