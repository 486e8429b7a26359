//! Many roots as the children of one.

use std::sync::Arc;

use crate::open::backward::{self, Budget};
use crate::open::{Expansion, Graph, Key, Outlook, Shape};
use crate::{Result, Value, Watcher};

/// A move of an explored graph costs about this many of a dense one, in time and in memory.
const EXPLORED_MOVE: u64 = 16;

/// The root is `None`.
impl<K: Key> Key for Option<K> {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.as_ref().map_or(0, |key| key.bytes() - size_of::<K>())
    }
}

struct Rooted<R: Graph> {
    graph: R,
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
        inner.refill(&self.graph, &positions)?;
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

pub fn values<R: Graph>(
    graph: R,
    roots: &[R::Key],
    moves: u64,
    watcher: &Watcher,
) -> Result<Vec<Value>> {
    let rooted = Arc::new(Rooted { graph, roots: roots.into() });
    let budget =
        Budget { moves: moves / EXPLORED_MOVE, goes_on: &|_| Ok(false), ..Budget::UNLIMITED };
    let solver = backward::solve(&rooted, None, budget, watcher)?;
    roots.iter().map(|root| Ok(solver.verdict(Some(root.clone()), watcher)?.value)).collect()
}
