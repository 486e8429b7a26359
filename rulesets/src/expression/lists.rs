//! Checks what builds lists or looks into them.

use super::arithmetic::Comparison;
use super::check::Checked;
use super::syntax::Syntax;
use super::tree::{Array, Clause, Expr, Fold, Item, List, Store};
use super::{Checker, Site, Typed};
use crate::problem::ExpressionProblem;

impl Checker<'_> {
    /// A list of conditions or of numbers. Plain numbers make an array, which can be indexed.
    pub(super) fn literal(&mut self, items: &[Syntax]) -> Checked<Typed> {
        let (truths, first) = match self.typed(&items[0])? {
            Typed::Truth(first) => (true, first),
            Typed::Number(first) => (false, first),
            _ => return Err(self.blame(&items[0], |text| ExpressionProblem::ListForValue { text })),
        };
        let mut items = self.each(&items[1..], if truths { Self::truth } else { Self::number })?;
        items.insert(0, first);
        let fixed =
            |item: &Expr| if let Expr::Constant(number) = item { Some(*number) } else { None };
        Ok(match items.iter().map(fixed).collect() {
            _ if truths => Typed::Truths(List::Items(items)),
            Some(fixed) => Typed::Numbers(List::Array(Array {
                store: Store::Fixed(fixed),
                shape: vec![items.len()],
            })),
            None => Typed::Numbers(List::Items(items)),
        })
    }

    /// One cell, or many where an index is a list or is left out.
    pub(super) fn index(
        &mut self,
        base: &Syntax,
        written: &[Syntax],
        site: Site,
    ) -> Checked<Typed> {
        let array = self.array(base)?;
        if let Some(extra) = written.get(array.shape.len()) {
            let (name, grid) = (self.site(&base.bytes).text(), array.shape.len() == 2);
            return Err(self.error(&extra.bytes, ExpressionProblem::TooManyIndices { name, grid }));
        }
        let (mut clauses, mut indices) = (Vec::new(), Vec::new());
        for (at, &length) in array.shape.iter().enumerate() {
            let index = match written.get(at) {
                Some(index) => self.typed(index)?,
                None => Typed::Numbers(List::indices(length, site.clone())),
            };
            let index = match index {
                Typed::Number(index) => index,
                Typed::Numbers(list) => {
                    // The index before runs inside this loop, so it goes first, into a local.
                    if let Some(before) = indices.pop() {
                        indices.push(self.looped(
                            List::Items(vec![before]),
                            &mut clauses,
                            &site,
                        )?);
                    }
                    self.looped(list, &mut clauses, &site)?
                }
                _ => {
                    return Err(
                        self.blame(&written[at], |text| ExpressionProblem::TruthForNumber { text })
                    );
                }
            };
            indices.push(index);
        }
        let item = Expr::Item(Item { array, indices, site }.into());
        Ok(match clauses[..] {
            [] => Typed::Number(item),
            _ => Typed::Numbers(List::Each(clauses, List::Items(vec![item]).into())),
        })
    }

    /// Adds a loop over `list`, and gives its current item.
    fn looped(&mut self, list: List, clauses: &mut Vec<Clause>, site: &Site) -> Checked<Expr> {
        let local = self.reserve(&site.bytes)?;
        clauses.push(Clause::For(local, list, site.clone()));
        Ok(Expr::Local(local))
    }

    /// Folds, over a list, whether each item equals a value.
    pub(super) fn matches(
        &mut self,
        value: Expr,
        list: &Syntax,
        fold: Fold,
        site: Site,
    ) -> Checked<Expr> {
        let wanted = self.reserve(&site.bytes)?;
        let body = match self.numbers(list)? {
            List::Range(range) if fold == Fold::Any => {
                let [low, high] = range.0;
                let links =
                    vec![(Comparison::AtMost, Expr::Local(wanted)), (Comparison::AtMost, high)];
                Expr::Compare(low.into(), links)
            }
            list => {
                let item = self.reserve(&site.bytes)?;
                let equal = Expr::Compare(
                    Expr::Local(item).into(),
                    vec![(Comparison::Equal, Expr::Local(wanted))],
                );
                let each = List::Each(
                    vec![Clause::For(item, list, site.clone())],
                    List::Items(vec![equal]).into(),
                );
                Expr::Fold(fold, (each, site).into())
            }
        };
        Ok(Expr::Let(wanted, [value, body].into()))
    }
}
