//! The starts of a custom game for many settings of its parameters, solved together.
//!
//! Parameters that only say where play begins leave the rules the same, so every setting is a
//! position of one wider game (`wider`). One sweep then values them all.

mod wider;

use std::sync::Arc;

use hunsu_engine::open::{Open, Sweep, sweep};
use hunsu_engine::{Meter, Result, Watcher};

use super::Custom;
use super::compile::{Packed, Words};
pub use wider::Wider;

/// Takes one start.
pub type Give<'a> = dyn FnMut(&[i64]) -> Result<()> + 'a;
/// Gives each start in turn, until that fails.
pub type Starts<'a> = dyn FnMut(&mut Give) -> Result<()> + 'a;

impl Custom {
    /// Solves these starts together, within a budget of moves.
    pub(crate) fn sweep(
        self: Arc<Self>,
        starts: &mut Starts,
        moves: u64,
        watcher: &Watcher,
    ) -> Result<Sweep> {
        match self.compiled().layout.words {
            1 => self.sweep_by::<u64>(starts, moves, watcher),
            _ => self.sweep_by::<Box<[u64]>>(starts, moves, watcher),
        }
    }

    fn sweep_by<K: Words>(
        self: Arc<Self>,
        starts: &mut Starts,
        moves: u64,
        watcher: &Watcher,
    ) -> Result<Sweep> {
        let graph = Packed::<K>::new(self.clone(), self.compiled().clone());
        let (mut roots, mut meter) = (Vec::new(), Meter::new(watcher));
        starts(&mut |start| {
            let mut root = graph.pack(start);
            self.compiled().layout.sort(root.words_mut());
            meter.push(&mut roots, root)?;
            meter.spend(1)
        })?;
        let watcher = watcher.clone().holding(size_of_val(&roots[..]) as u64);
        let mut sweep = sweep(graph, &roots, moves, &watcher)?;
        sweep.grundy.take_if(|_| !self.is_impartial());
        Ok(sweep)
    }
}
