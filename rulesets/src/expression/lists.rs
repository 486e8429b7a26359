//! Checks what builds lists or looks into them.

use super::arithmetic::Comparison;
use super::check::Checked;
use super::syntax::Syntax;
use super::tree::{Array, Clause, Expr, Fold, Item, List, Store};
use super::{Checker, Kind, Site, Typed};
use crate::problem::ExpressionProblem;

impl Checker<'_> {
    /// A list of conditions or of values. Fixed values make an array, which can be indexed. Lists
    /// of places may stand among places, and give all theirs.
    pub(super) fn literal(&mut self, items: &[Syntax]) -> Checked<Typed> {
        let (mut kind, mut parts) = (Kind::Number, Vec::new());
        for (at, item) in items.iter().enumerate() {
            let (found, part) = match self.typed(item)? {
                Typed::Truth(first) if at == 0 => {
                    let mut truths = self.each(&items[1..], Self::truth)?;
                    truths.insert(0, first);
                    return Ok(Typed::Truths(List::Items(truths)));
                }
                Typed::Truth(_) => {
                    return Err(self.blame(item, |text| ExpressionProblem::TruthForNumber { text }));
                }
                Typed::Value(kind, value) => (kind, List::Items(vec![value])),
                Typed::Values(kind @ Kind::Place(_), list) => (kind, list),
                _ => return Err(self.blame(item, |text| ExpressionProblem::ListForValue { text })),
            };
            kind = if at == 0 { found } else { self.agree(&kind, &found, item)? };
            match (parts.last_mut(), part) {
                (Some(List::Items(values)), List::Items(more)) => values.extend(more),
                (_, part) => parts.push(part),
            }
        }
        let [List::Items(values)] = &mut parts[..] else {
            return Ok(Typed::Values(kind, List::Joined(parts)));
        };
        let fixed =
            |item: &Expr| if let Expr::Constant(number) = item { Some(*number) } else { None };
        let list = match values.iter().map(fixed).collect() {
            Some(fixed) => {
                List::Array(Array { store: Store::Fixed(fixed), shape: vec![values.len()] })
            }
            None => List::Items(std::mem::take(values)),
        };
        Ok(Typed::Values(kind, list))
    }

    /// One cell, or many where an index is a list or is left out.
    pub(super) fn index(
        &mut self,
        base: &Syntax,
        written: &[Syntax],
        site: Site,
    ) -> Checked<Typed> {
        let (kind, mut array) = self.array(base)?;
        let first = self.typed(&written[0])?;
        let mut wanted = Kind::Number;
        // A place picks a cell of its board, and of any array of the same size.
        if let Typed::Value(Kind::Place(board), _) | Typed::Values(Kind::Place(board), _) = &first {
            if board.shape == array.shape {
                (wanted, array.shape) = (Kind::Place(board.clone()), vec![board.size()]);
            } else if board.shape.len() == 1 && array.shape[0] == board.size() {
                wanted = Kind::Place(board.clone());
            } else if !board.is_numbered() {
                return Err(self.blame(&written[0], |text| ExpressionProblem::OtherBoard { text }));
            }
        }
        if let Some(extra) = written.get(array.shape.len()) {
            let (name, grid) = (self.site(&base.bytes).text(), array.shape.len() == 2);
            return Err(self.error(&extra.bytes, ExpressionProblem::TooManyIndices { name, grid }));
        }
        let mut first = Some(first);
        let (mut clauses, mut indices) = (Vec::new(), Vec::new());
        for (at, &length) in array.shape.iter().enumerate() {
            let index = match written.get(at) {
                Some(index) => {
                    let typed = first.take().map_or_else(|| self.typed(index), Ok)?;
                    if let Typed::Value(found, _) | Typed::Values(found, _) = &typed
                        && !found.is_number()
                    {
                        self.agree(&wanted, found, index)?;
                    }
                    typed
                }
                None => Typed::numbers(List::indices(length, site.clone())),
            };
            let index = match index {
                Typed::Value(_, index) => index,
                Typed::Values(_, list) => {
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
            [] => Typed::Value(kind, item),
            _ => Typed::Values(kind, List::Each(clauses, List::Items(vec![item]).into())),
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
        (kind, value): (Kind, Expr),
        list: &Syntax,
        fold: Fold,
        site: Site,
    ) -> Checked<Expr> {
        let wanted = self.reserve(&site.bytes)?;
        let (found, items) = self.list(list)?;
        self.agree(&kind, &found, list)?;
        let body = match items {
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
