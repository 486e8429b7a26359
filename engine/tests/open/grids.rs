//! Grids against the same piles moved one at a time.

use std::sync::Arc;

use hunsu_engine::open::{Axis, Grid, Method, Open, Reference, search};
use hunsu_engine::{Ending, Game, Result, Value, Watcher};
use proptest::prelude::*;

use crate::agreement::assert_agrees;
use crate::seeded;

struct Piles {
    axes: Vec<Axis>,
    stuck: Value,
}

impl Piles {
    fn grid(&self) -> Grid {
        Grid::new(self.axes.clone(), self.stuck).unwrap()
    }

    fn takes(&self, piles: &[u64]) -> impl Iterator<Item = (usize, u64)> {
        self.axes.iter().zip(piles).enumerate().flat_map(|(at, (axis, &pile))| {
            let takes =
                axis.steps.iter().flat_map(move |steps| *steps.start()..=pile.min(*steps.end()));
            takes.map(move |take| (at, take))
        })
    }
}

impl Game for Piles {
    type Position = Vec<u64>;
    type Move = (usize, u64);
    type Feedback = ();

    fn start(&self) -> Vec<u64> {
        self.axes.iter().map(|axis| axis.most).collect()
    }

    fn ending(&self, piles: &Vec<u64>) -> Result<Option<Ending>> {
        Ok(self.takes(piles).next().is_none().then(|| self.stuck.into()))
    }

    fn play(&self, piles: &Vec<u64>, &(at, take): &(usize, u64), (): &()) -> Result<Vec<u64>> {
        let mut piles = piles.clone();
        piles[at] -= take;
        Ok(piles)
    }

    fn move_text(&self, _: &Vec<u64>, chosen: &(usize, u64)) -> String {
        format!("{chosen:?}")
    }
}

impl Open for Piles {
    fn moves(&self, piles: &Vec<u64>, into: &mut Vec<(usize, u64)>) -> Result<()> {
        into.extend(self.takes(piles));
        Ok(())
    }
}

fn axes() -> impl Strategy<Value = (Axis, u64)> {
    let steps = (1..4u64, 0..4u64).prop_map(|(least, more)| match more {
        3 => least..=u64::MAX,
        _ => least..=least + more,
    });
    (0..7u64, proptest::collection::vec(steps, 0..3), 0..2u64)
        .prop_map(|(most, steps, taken)| (Axis { most, steps }, most.saturating_sub(taken)))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn grids_agree(axes in proptest::collection::vec(axes(), 0..5), stuck in -1..2i64) {
        let (axes, root): (Vec<_>, Vec<_>) = axes.into_iter().unzip();
        let game = Arc::new(Piles { axes, stuck: Value::of_margin(stuck) });
        let reference = Reference::new(&*game, &root).unwrap();
        for method in [Method::Backward, Method::Minimax] {
            let grid = game.grid();
            let pack = move |piles: &Vec<u64>| grid.key(piles.iter().copied());
            let solver = search(game.clone(), game.grid(), pack, &root, method, &Watcher::default());
            assert_agrees(&*game, &*solver.unwrap(), &reference);
        }
    }
}
