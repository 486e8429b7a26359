//! Heaps as the engine's searches see them.

use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::sync::Arc;

use hunsu_engine::open::{
    Axis, Basis, Expansion, Graph, Grid, Method, Shape, Solution, Solver, Verdict, search,
};
use hunsu_engine::{Meter, Result, Watcher};

use super::packing::{Packed, Packing};
use crate::heaps::{Heaps, Move, Position};

pub fn by_search(
    game: Arc<Heaps>,
    root: &Position,
    method: Method,
    watcher: &Watcher,
) -> Result<Box<dyn Solver<Heaps>>> {
    // Backward induction counts every position, so only the other methods may merge those that play alike.
    let merged = method != Method::Backward && !game.is_alone(root);
    if !merged && let Some(grid) = grid(&game, root) {
        let keys = grid.clone();
        let pack = move |position: &Position| keys.key(position.piles.iter().copied());
        return search(game, grid, pack, root, method, watcher);
    }
    let packing = Packing::new(&game, root, merged);
    let solver = match packing.words() {
        Some(1) => packed::<[u64; 1]>(game, packing, root, method, watcher),
        Some(2) => packed::<[u64; 2]>(game, packing, root, method, watcher),
        Some(3 | 4) => packed::<[u64; 4]>(game, packing, root, method, watcher),
        _ => packed::<Box<[u64]>>(game, packing, root, method, watcher),
    }?;
    Ok(if merged { Box::new(Uncounted(solver)) } else { solver })
}

fn grid(game: &Heaps, root: &Position) -> Option<Grid> {
    let amounts = game.plain_amounts().filter(|_| game.across == 1 || game.is_alone(root))?;
    let steps: Vec<_> = amounts.runs().iter().map(|&(low, high)| low..=high).collect();
    Grid::new(
        root.piles.iter().map(|&most| Axis { most, steps: steps.clone() }).collect(),
        game.stuck(),
    )
}

fn packed<K: Packed>(
    game: Arc<Heaps>,
    packing: Packing,
    root: &Position,
    method: Method,
    watcher: &Watcher,
) -> Result<Box<dyn Solver<Heaps>>> {
    let graph = Piles { game: game.clone(), packing: packing.clone(), key: PhantomData::<K> };
    search(game, graph, move |position| K::pack(&packing, position.clone()), root, method, watcher)
}

struct Piles<K> {
    game: Arc<Heaps>,
    packing: Packing,
    key: PhantomData<K>,
}

impl<K: Packed> Graph for Piles<K> {
    type Key = K;

    fn shape(&self) -> Shape {
        Shape { acyclic: true, dense: self.packing.is_dense(), ..Shape::default() }
    }

    fn expand(&self, positions: &[K], into: &mut Expansion<K>) -> Result<()> {
        let Piles { game, packing, .. } = self;
        let watcher = into.own_watcher();
        let (meter, mut children) = (&mut Meter::new(&watcher), Vec::new());
        for key in positions {
            let position = key.unpack(packing);
            let owned_bytes = key.owned_bytes();
            game.each_move(&position, meter, |cuts, meter| {
                if owned_bytes > 0 {
                    meter.hold(owned_bytes)?;
                }
                meter.push(&mut children, K::pack(packing, game.after(&position, cuts)))?;
                meter.spend(position.piles.len()).map(ControlFlow::Continue)
            })?;
            meter.release(children.len() * owned_bytes);
            if packing.merged {
                // Equal piles give equal children, and small keys are small games, soonest settled.
                children.sort_unstable();
                children.dedup();
            } else {
                children.reverse();
            }
            into.extend(children.drain(..));
            into.close(|| game.stuck().into());
        }
        Ok(())
    }
}

/// A solver without its census, which would count merged positions as one.
struct Uncounted(Box<dyn Solver<Heaps>>);

impl Solver<Heaps> for Uncounted {
    fn basis(&self) -> Basis {
        self.0.basis()
    }

    fn verdict(&self, position: &Position, watcher: &Watcher) -> Result<Verdict> {
        self.0.verdict(position, watcher)
    }

    fn solve(&self, position: &Position, watcher: &Watcher) -> Result<Solution<Move>> {
        self.0.solve(position, watcher)
    }

    fn solve_value(&self, position: &Position, watcher: &Watcher) -> Result<Solution<Move>> {
        self.0.solve_value(position, watcher)
    }

    fn best_moves(
        &self,
        position: &Position,
        into: &mut Vec<Move>,
        watcher: &Watcher,
    ) -> Result<()> {
        self.0.best_moves(position, into, watcher)
    }
}
