//! The way from a game and its graph to a [`Solver`].

use std::sync::Arc;

use super::minimax::Minimax;
use super::{Basis, Census, Graph, Method, Obstacle, Open, Solution, Solver, Verdict, backward};
use crate::{Ending, Error, Result, Value, Watcher};

/// How many moves `auto` lets backward induction follow before it turns to minimax. Up to here it
/// takes a moment, and its remoteness makes for better play.
const AUTO_BUDGET: u64 = 1 << 24;

/// A solver that searches `graph` from `root`. `pack` gives the key of any position that can be
/// reached from there, and `graph` must have the moves and endings that `game` has.
///
/// [`Method::Auto`] is backward induction, unless the graph is large and declares that it has no
/// cycles. [`Method::Grundy`] is refused: a game that is a sum handles it before it comes here.
pub fn search<G: Open, R: Graph>(
    game: Arc<G>,
    graph: R,
    pack: impl Fn(&G::Position) -> R::Key + Send + Sync + 'static,
    root: &G::Position,
    method: Method,
    watcher: &Watcher,
) -> Result<Box<dyn Solver<G>>> {
    let graph = Arc::new(graph);
    let backward = |budget, watcher| backward::solve(&graph, pack(root), budget, watcher);
    // The allocator may keep what a failed try has freed, so a try gets only a share of the memory.
    let trying = watcher.clone().limited_to(watcher.memory_limit() / 4);
    let minimax = || Box::new(Minimax::new(graph.clone()));
    let oracle = match method {
        Method::Grundy => return Err(Error::Unsuited(Obstacle::NotASum)),
        Method::Minimax => minimax(),
        Method::Auto if graph.shape().always_ends() => match backward(AUTO_BUDGET, &trying) {
            Err(Error::TooLarge { .. } | Error::OutOfMemory { .. }) => minimax(),
            solved => solved?,
        },
        Method::Auto | Method::Backward => backward(u64::MAX, watcher)?,
    };
    Ok(Box::new(Searched { game, pack, oracle }))
}

/// A search's answers, in terms of keys.
pub(super) trait Oracle<K>: Send + Sync {
    fn basis(&self) -> Basis;

    fn census(&self) -> Option<Census> {
        None
    }

    fn verdict(&self, position: K, watcher: &Watcher) -> Result<Verdict>;

    /// Whether the player to move loses.
    fn is_lost(&self, position: K, watcher: &Watcher) -> Result<bool> {
        Ok(self.verdict(position, watcher)?.value == Value::Loss)
    }

    /// How much the player at `parent` likes the move to `child`.
    fn appeal(&self, _parent: &K, child: K, watcher: &Watcher) -> Result<Appeal> {
        self.verdict(child, watcher).map(Appeal::of_move_to)
    }

    /// Which of `children` proved `parent` a draw, if that spares a search of each of the others.
    fn drawing_child(&self, _parent: K, _children: Vec<K>, _: &Watcher) -> Result<Option<usize>> {
        Ok(None)
    }
}

/// The order among moves: the wider margin, then a sooner win or a later loss, then the higher total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Appeal {
    pub margin: i64,
    pub pace: i64,
    pub total: Option<i64>,
}

impl Appeal {
    pub const NONE: Appeal = Appeal { margin: i64::MIN, pace: 0, total: None };

    #[inline]
    pub fn of_move_to(Verdict { value, remoteness, score, .. }: Verdict) -> Appeal {
        let margin = -Ending { value, score }.margin();
        let pace = -margin.signum() * remoteness.unwrap_or(0) as i64;
        Appeal { margin, pace, total: score.map(|[_, mover]| mover) }
    }
}

struct Searched<G, Pack, K> {
    game: Arc<G>,
    pack: Pack,
    oracle: Box<dyn Oracle<K>>,
}

impl<G: Open, Pack: Fn(&G::Position) -> K, K> Searched<G, Pack, K> {
    fn child(&self, position: &G::Position, chosen: &G::Move) -> Result<K> {
        Ok((self.pack)(&self.game.play(position, chosen, &())?))
    }
}

impl<G: Open, Pack: Fn(&G::Position) -> K + Send + Sync, K> Solver<G> for Searched<G, Pack, K> {
    fn basis(&self) -> Basis {
        self.oracle.basis()
    }

    fn census(&self) -> Option<Census> {
        self.oracle.census()
    }

    fn verdict(&self, position: &G::Position, watcher: &Watcher) -> Result<Verdict> {
        self.oracle.verdict((self.pack)(position), watcher)
    }

    fn solve(&self, position: &G::Position, watcher: &Watcher) -> Result<Solution<G::Move>> {
        let verdict = self.verdict(position, watcher)?;
        let (mut moves, mut winning_moves) = (Vec::new(), Vec::new());
        let mut proved = None;
        if verdict.value == Value::Draw {
            self.game.moves(position, &mut moves)?;
            let children = moves.iter().map(|chosen| self.child(position, chosen));
            let children = children.collect::<Result<_>>()?;
            proved = self.oracle.drawing_child((self.pack)(position), children, watcher)?;
        }
        if proved.is_none() {
            moves.clear();
            self.best_moves(position, &mut moves, watcher)?;
        }
        let best = moves.drain(..).nth(proved.unwrap_or(0));
        if verdict.value == Value::Win {
            self.game.moves(position, &mut moves)?;
            for chosen in moves {
                watcher.check()?;
                if self.oracle.is_lost(self.child(position, &chosen)?, watcher)? {
                    winning_moves.push(chosen);
                }
            }
        }
        Ok(Solution { verdict, best, winning_moves, more_winning_moves: false })
    }

    fn best_moves(
        &self,
        position: &G::Position,
        into: &mut Vec<G::Move>,
        watcher: &Watcher,
    ) -> Result<()> {
        let parent = (self.pack)(position);
        let first = into.len();
        self.game.moves(position, into)?;
        let (mut best, mut kept) = (Appeal::NONE, first);
        for at in first..into.len() {
            if at % 4096 == 4095 {
                watcher.check()?;
            }
            let appeal = self.oracle.appeal(&parent, self.child(position, &into[at])?, watcher)?;
            if appeal > best {
                (best, kept) = (appeal, first);
            }
            if appeal == best {
                into.swap(kept, at);
                kept += 1;
            }
        }
        into.truncate(kept);
        Ok(())
    }
}
