use super::{Basis, Census, Verdict};
use crate::{Next, Result, Value, Watcher};

/// A search's answers, in terms of keys. A move is its child and who moves there.
pub trait KeySolver<K>: Send + Sync {
    fn basis(&self) -> Basis;

    fn census(&self) -> Option<Census> {
        None
    }

    fn verdict(&self, position: K, watcher: &Watcher) -> Result<Verdict>;

    /// Whether a move wins, or `None` if the search could not tell.
    fn wins(&self, (child, next): (K, Next), watcher: &Watcher) -> Result<Option<bool>> {
        Ok(Some(self.verdict(child, watcher)?.before(next).value == Value::Win))
    }

    /// How good a move is for the player at `parent`.
    fn rank(&self, _parent: &K, (child, next): (K, Next), watcher: &Watcher) -> Result<Rank> {
        Ok(Rank::of(self.verdict(child, watcher)?.before(next)))
    }

    /// A move that keeps the margin of `parent`, if that spares a search of each of the others.
    fn proving_move(&self, _parent: K, _: &Watcher) -> Result<Option<(K, Next)>> {
        Ok(None)
    }

    /// The key that [`KeySolver::proving_move`] gives in place of this one.
    fn canonical(&self, position: K) -> Result<K> {
        Ok(position)
    }
}

/// The order among moves: the wider margin, then a sooner win or a later loss, then the higher total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub margin: i64,
    /// The moves to the end, negative for a win.
    pub length: i64,
    pub total: Option<i64>,
}

impl Rank {
    pub const LOWEST: Rank = Rank { margin: i64::MIN, length: 0, total: None };

    /// The rank of a move that is worth `verdict` to its maker.
    #[inline]
    pub fn of(verdict: Verdict) -> Rank {
        let margin = verdict.margin();
        let length = -margin.signum() * verdict.remoteness.unwrap_or(0) as i64;
        Rank { margin, length, total: verdict.score.map(|[own, _]| own) }
    }
}
