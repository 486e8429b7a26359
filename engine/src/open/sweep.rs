//! The values of many positions of one graph, found in one pass over all that they lead to.
//!
//! Where every line of play ends in a win or a loss, that is the search for Grundy values. Any
//! other graph is solved backward from a new root, whose children are the positions.

use std::sync::Arc;

use super::backward::{self, Budget};
use super::graph::{Expansion, Graph, Key, Outlook, Shape};
use super::grundy::{GrundyValues, HASHED_MOVE, Reach, value_of};
use crate::{Error, Result, Value, Watcher};

/// What is known of each of several positions, in their order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    /// The values to the player to move.
    pub values: Vec<Value>,
    /// The Grundy values, if play always ends, and always in a loss for whoever has no move.
    pub grundy: Option<Vec<u32>>,
}

/// Solves all of `roots`.
///
/// # Errors
///
/// [`Error::TooLarge`] once it has done the work of `moves` on a dense index.
pub fn sweep<R: Graph>(graph: R, roots: &[R::Key], moves: u64, watcher: &Watcher) -> Result<Sweep> {
    let graph = Arc::new(graph);
    if !graph.shape().scored && !graph.extra_turns() {
        match GrundyValues::new(graph.clone(), roots, Reach { moves, misere: true }, watcher) {
            Err(Error::Unsuited(_)) => {}
            found => {
                let found = found?;
                let numbers = roots.iter().map(|root| found.get(root.clone()));
                let numbers: Vec<u32> = numbers.collect::<Result<_>>()?;
                let values = numbers.iter().copied().map(value_of).collect();
                return Ok(Sweep { values, grundy: found.is_normal.then_some(numbers) });
            }
        }
    }
    let rooted = Arc::new(Rooted { graph, roots: roots.into() });
    let budget =
        Budget { moves: moves / HASHED_MOVE, goes_on: &|_| Ok(false), ..Budget::UNLIMITED };
    let solver = backward::solve(&rooted, None, budget, watcher)?;
    let value = |root: &R::Key| Ok(solver.verdict(Some(root.clone()), watcher)?.value);
    Ok(Sweep { values: roots.iter().map(value).collect::<Result<_>>()?, grundy: None })
}

/// The root is `None`.
impl<K: Key> Key for Option<K> {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.as_ref().map_or(0, Key::owned_bytes)
    }
}

struct Rooted<R: Graph> {
    graph: Arc<R>,
    roots: Vec<R::Key>,
}

impl<R: Graph> Graph for Rooted<R> {
    type Key = Option<R::Key>;

    fn shape(&self) -> Shape {
        let shape = self.graph.shape();
        Shape { acyclic: shape.always_ends(), scored: shape.scored, ..Shape::default() }
    }

    fn extra_turns(&self) -> bool {
        self.graph.extra_turns()
    }

    fn expand(&self, positions: &[Self::Key], into: &mut Expansion<Self::Key>) -> Result<()> {
        // Nothing leads back to the root, so it comes alone.
        let Some(positions) = positions.iter().cloned().collect::<Option<Vec<_>>>() else {
            into.extend(self.roots.iter().cloned().map(Some));
            into.close(|| Value::Draw.into());
            return Ok(());
        };
        let mut inner = Expansion::watched(into.watcher(), Key::bytes);
        inner.refill(&*self.graph, &positions)?;
        let mut turns = inner.turns();
        for outlook in inner.outlooks() {
            match outlook {
                Outlook::Ended(ending) => into.close(|| *ending),
                Outlook::Children(children) => {
                    for (child, next) in children.iter().zip(&mut turns) {
                        into.push_then(Some(child.clone()), next);
                    }
                    into.close(|| Value::Draw.into());
                }
            }
        }
        Ok(())
    }
}
