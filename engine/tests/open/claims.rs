//! Graphs that lie, and graphs that do not.

use hunsu_engine::open::{
    Axis, Claim, Estimate, Expansion, FalseClaim, Graph, Grid, Reference, Shape, false_claim,
};
use hunsu_engine::{Chance, Game, Result, Value, Watcher};
use proptest::prelude::*;
use rand::SeedableRng;

use crate::drawn::{Drawn, Form, extra_turns, forms};
use crate::seeded;

fn found(game: &Drawn, graph: &impl Graph<Key = u64>) -> Option<FalseClaim<u64>> {
    let chance = &mut Chance::seed_from_u64(1);
    false_claim(game, graph, |&key| key, &game.start(), chance, &Watcher::default()).unwrap()
}

/// A game with every claim that is true of it.
fn honest(mut game: Drawn, form: Form) -> Drawn {
    let (acyclic, layered) = (form != Form::Cyclic, matches!(form, Form::Layered { .. }));
    game.shape = Shape { acyclic, layered, dense: acyclic, symmetric: true, ..game.shape };
    let reference = Reference::new(&game, &game.start()).unwrap();
    game.estimated(3, &reference)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn true_claims_pass(
        seed: u64, pairs in 1..30u64, form in forms(), scored: bool, tenths in extra_turns(),
    ) {
        let game = honest(Drawn::new(seed, pairs, form, scored).with_extra_turns(seed, tenths), form);
        prop_assert_eq!(found(&game, &game), None);
    }
}

/// A graph that tells one lie on top of its game's claims.
struct Liar(Drawn, Claim, Grid);

impl Graph for Liar {
    type Key = u64;

    fn shape(&self) -> Shape {
        let mut shape = self.0.shape;
        match self.1 {
            Claim::Scored => shape.scored = !shape.scored,
            Claim::Acyclic => shape.acyclic = true,
            Claim::Layered => shape.layered = true,
            Claim::Dense => shape.dense = true,
            _ => {}
        }
        shape
    }

    fn extra_turns(&self) -> bool {
        self.1 != Claim::Alternating
    }

    fn expand(&self, positions: &[u64], into: &mut Expansion<u64>) -> Result<()> {
        if self.1 == Claim::Moves {
            into.push(0);
        }
        self.0.expand(positions, into)
    }

    fn canonize(&self, positions: &mut [u64]) -> Result<()> {
        for position in positions {
            *position &= if self.1 == Claim::Symmetric { !3 } else { !1 };
        }
        Ok(())
    }

    fn count_images(&self, positions: &[u64], counts: &mut [u64]) -> Result<()> {
        if self.1 == Claim::Images { Ok(()) } else { self.0.count_images(positions, counts) }
    }

    fn estimate(&self, _: &[u64], estimates: &mut [Estimate]) -> Result<()> {
        if self.1 == Claim::Bounds {
            estimates.fill(Estimate { least: 0, ..Estimate::UNKNOWN });
        }
        Ok(())
    }

    fn grid(&self) -> Option<&Grid> {
        Some(&self.2).filter(|_| self.1 == Claim::Grid)
    }
}

#[test]
fn each_lie_is_found_in_small_games_and_large() {
    use Claim::*;
    let grid =
        self::Grid::new(vec![Axis { most: 1 << 20, steps: vec![1..=1] }], Value::Loss).unwrap();
    for pairs in [40, 4000] {
        let [cyclic, descending] = [Form::Cyclic, Form::Descending]
            .map(|form| honest(Drawn::new(5, pairs, form, false).with_extra_turns(5, 2), form));
        assert_eq!((found(&cyclic, &cyclic), found(&descending, &descending)), (None, None));
        for claim in
            [Moves, Alternating, Scored, Acyclic, Layered, Dense, Grid, Symmetric, Images, Bounds]
        {
            let game = if matches!(claim, Acyclic | Dense) { &cyclic } else { &descending };
            let lie = found(game, &Liar(game.clone(), claim, grid.clone()));
            assert_eq!(lie.as_ref().map(|lie| lie.claim), Some(claim), "{pairs}");
            if let Some(FalseClaim { claim: Bounds, position }) = lie {
                let reference = Reference::new(game, &position).unwrap();
                assert_eq!(reference.verdict(&position).value, Value::Loss);
            }
        }
    }
}
