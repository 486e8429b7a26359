//! The functions of numbers and lists, and which function a call means.

use super::arithmetic::{Function, Operator};
use super::check::Checked;
use super::syntax::{Name, Syntax};
use super::tree::{Expr, Fold, List};
use super::{Binding, Checker, Kind, Site, Typed, places};
use crate::document::nearest;
use crate::problem::ExpressionProblem;

#[derive(Clone, Copy)]
enum Builtin {
    Unary(Function),
    Binary(Operator),
    /// Takes one list, or several values.
    Fold(Fold),
    Count,
    Indices,
    /// The indices along one dimension of a grid.
    Axis(usize),
    InARow,
}

const SUM: Fold = Fold::With(Operator::Add, Some(0));

/// Each function, as an example of its use.
const BUILTINS: [(&str, Builtin); 27] = [
    ("abs(n)", Builtin::Unary(Function::Abs)),
    ("sqrt(n)", Builtin::Unary(Function::Sqrt)),
    ("digit_sum(n)", Builtin::Unary(Function::DigitSum)),
    ("is_square(n)", Builtin::Unary(Function::IsSquare)),
    ("is_prime(n)", Builtin::Unary(Function::IsPrime)),
    ("is_power(n, base)", Builtin::Binary(Operator::IsPower)),
    ("pow(base, exponent)", Builtin::Binary(Operator::Power)),
    ("min(a, b)", Builtin::Fold(Fold::With(Operator::Min, None))),
    ("max(a, b)", Builtin::Fold(Fold::With(Operator::Max, None))),
    ("gcd(a, b)", Builtin::Fold(Fold::With(Operator::Gcd, Some(0)))),
    ("lcm(a, b)", Builtin::Fold(Fold::With(Operator::Lcm, Some(1)))),
    ("xor(a, b)", Builtin::Fold(Fold::With(Operator::Xor, Some(0)))),
    ("sum(list)", Builtin::Fold(SUM)),
    ("product(list)", Builtin::Fold(Fold::With(Operator::Multiply, Some(1)))),
    ("number(digits)", Builtin::Fold(Fold::With(Operator::AppendDigit, Some(0)))),
    ("len(list)", Builtin::Fold(Fold::Length)),
    ("first(list)", Builtin::Fold(Fold::First)),
    ("last(list)", Builtin::Fold(Fold::Last)),
    ("distinct(list)", Builtin::Fold(Fold::Distinct)),
    ("count_distinct(list)", Builtin::Fold(Fold::CountDistinct)),
    ("any(x > 0 for x in list)", Builtin::Fold(Fold::Any)),
    ("all(x > 0 for x in list)", Builtin::Fold(Fold::All)),
    ("count(list, value)", Builtin::Count),
    ("indices(array)", Builtin::Indices),
    ("rows(grid)", Builtin::Axis(0)),
    ("columns(grid)", Builtin::Axis(1)),
    ("in_a_row(grid, value, length)", Builtin::InARow),
];

/// The name in an example of a function's use.
pub(super) fn name_in(usage: &str) -> &str {
    usage.split_once('(').map_or(usage, |(name, _)| name)
}

fn names<'a>() -> impl Iterator<Item = &'a str> {
    BUILTINS.iter().map(|(usage, _)| name_in(usage))
}

impl Checker<'_> {
    pub(super) fn call(&mut self, name: &Name, arguments: &[Syntax], site: Site) -> Checked<Typed> {
        let scope = self.scope;
        if let Some((at, definition)) = self.function(&name.form) {
            return self.expand(at, definition, arguments, site);
        }
        if let Some(typed) = self.place_call(name, arguments, &site)? {
            return Ok(typed);
        }
        let Some(at) = names().position(|known| known.eq_ignore_ascii_case(&name.form)) else {
            let defined = scope.names[..self.visible].iter().filter(|(_, binding)| {
                matches!(binding, Binding::Definition(definition) if !definition.parameters.is_empty())
            });
            let mut known: Vec<&str> = names().collect();
            if !scope.boards.is_empty() {
                known.extend(places::names());
            }
            known.extend(defined.map(|(name, _)| name.as_str()));
            let nearest = nearest(&name.form, known.iter().copied()).map(String::from);
            let problem = ExpressionProblem::UnknownFunction {
                name: name.form.clone(),
                nearest,
                known: known.into_iter().map(String::from).collect(),
            };
            return Err(self.error(&name.bytes, problem));
        };
        let (usage, builtin) = BUILTINS[at];
        let whole = site.clone();
        let wrong_arity = || {
            whole
                .place()
                .error(ExpressionProblem::Arity { name: name.form.clone(), usage: usage.into() })
        };
        Ok(match (builtin, arguments) {
            (Builtin::Unary(function), [number]) => {
                let call = Expr::Unary(function, (self.number(number)?, site).into());
                let asks = matches!(function, Function::IsSquare | Function::IsPrime);
                if asks { Typed::Truth(call) } else { Typed::number(call) }
            }
            (Builtin::Binary(operator), [left, right]) => {
                let call = Expr::Binary(
                    operator,
                    ([self.number(left)?, self.number(right)?], site).into(),
                );
                if operator == Operator::IsPower { Typed::Truth(call) } else { Typed::number(call) }
            }
            (Builtin::Fold(fold), [_, ..]) => self.fold(fold, arguments, site)?,
            (Builtin::Count, [first, second]) => {
                Typed::number(self.count_two(first, second, site)?)
            }
            (Builtin::Count, [first, _, _, ..]) => {
                let Typed::Truth(first) = self.typed(first)? else { return Err(wrong_arity()) };
                let others = self.each(&arguments[1..], Self::truth)?;
                let conditions = List::Items([first].into_iter().chain(others).collect());
                Typed::number(Expr::Fold(SUM, (conditions, site).into()))
            }
            (Builtin::Count, [list]) => Typed::number(match self.typed(list)? {
                Typed::Truths(list) => Expr::Fold(SUM, (list, site).into()),
                Typed::Values(_, list) => Expr::Fold(Fold::Length, (list, site).into()),
                _ => return Err(self.blame(list, |text| ExpressionProblem::ValueForList { text })),
            }),
            (Builtin::Indices, [array]) => {
                Typed::numbers(List::indices(self.array(array)?.1.shape[0], site))
            }
            (Builtin::Axis(axis), [grid]) => match self.array(grid)?.1.shape {
                shape if shape.len() == 2 => Typed::numbers(List::indices(shape[axis], site)),
                _ => return Err(self.blame(grid, |text| ExpressionProblem::NotAGrid { text })),
            },
            (Builtin::InARow, [array, value, length]) => {
                let parts = (self.array(array)?.1, [self.number(value)?, self.number(length)?]);
                Typed::Truth(Expr::InARow(parts.into()))
            }
            _ => return Err(wrong_arity()),
        })
    }

    /// `count(list, value)`, or how many of two conditions hold.
    fn count_two(&mut self, first: &Syntax, second: &Syntax, site: Site) -> Checked<Expr> {
        match self.typed(second)? {
            Typed::Value(kind, value) => self.matches((kind, value), first, SUM, site),
            Typed::Truth(other) => match self.typed(first)? {
                Typed::Truth(one) => {
                    Ok(Expr::Fold(SUM, (List::Items(vec![one, other]), site).into()))
                }
                _ => Err(self.blame(second, |text| ExpressionProblem::TruthForNumber { text })),
            },
            _ => Err(self.blame(second, |text| ExpressionProblem::ListForValue { text })),
        }
    }

    fn fold(&mut self, fold: Fold, arguments: &[Syntax], site: Site) -> Checked<Typed> {
        let list = match arguments {
            [list] => self.typed(list)?,
            values => self.literal(values)?,
        };
        let bytes = arguments[0].bytes.start..arguments[arguments.len() - 1].bytes.end;
        let of_truths = matches!(fold, Fold::Any | Fold::All);
        let (kind, list) = match list {
            Typed::Values(..) if of_truths => {
                return Err(self.error(&bytes, ExpressionProblem::NumbersForTruths));
            }
            Typed::Truths(_) if !of_truths => {
                return Err(self.error(&bytes, ExpressionProblem::TruthsForNumbers));
            }
            Typed::Values(kind, list) => (kind, list),
            Typed::Truths(list) => (Kind::Number, list),
            _ => {
                return Err(
                    self.blame(&arguments[0], |text| ExpressionProblem::ValueForList { text })
                );
            }
        };
        let folded = Expr::Fold(fold, (list, site).into());
        Ok(match fold {
            Fold::Any | Fold::All | Fold::Distinct => Typed::Truth(folded),
            Fold::Length | Fold::CountDistinct => Typed::number(folded),
            Fold::First | Fold::Last | Fold::With(Operator::Min | Operator::Max, _) => {
                Typed::one(kind, folded)
            }
            Fold::With(..) => {
                Typed::Value(self.agree(&Kind::Number, &kind, &arguments[0])?, folded)
            }
        })
    }
}
