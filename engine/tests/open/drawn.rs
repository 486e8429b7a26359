//! Games whose moves and endings are drawn at random.

use std::sync::Arc;

use hunsu_engine::open::{
    Estimate, Expansion, Graph, Method, Open, Reference, Shape, lookahead, search,
};
use hunsu_engine::{Chance, Ending, Game, Result, Value, Watcher};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};

use crate::agreement::assert_agrees;
use crate::seeded;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Cyclic,
    Descending,
    Layered { width: u64 },
}

/// Positions come in pairs, `2n` and `2n + 1`, that are images of each other. Every third pair has
/// only its even half, which is its own image.
#[derive(Clone)]
struct Drawn {
    children: Vec<Vec<u64>>,
    endings: Vec<Ending>,
    shape: Shape,
    estimates: Vec<Estimate>,
}

fn image(position: u64) -> u64 {
    if (position / 2).is_multiple_of(3) { position & !1 } else { position ^ 1 }
}

impl Drawn {
    fn new(seed: u64, pairs: u64, form: Form, scored: bool) -> Drawn {
        let chance = &mut Chance::seed_from_u64(seed);
        let (mut children, mut endings) = (Vec::new(), Vec::new());
        for pair in 0..pairs {
            let targets = match form {
                Form::Cyclic => 0..pairs,
                Form::Descending => 0..pair,
                Form::Layered { width } => {
                    (pair / width).saturating_sub(1) * width..pair / width * width
                }
            };
            let ends = targets.is_empty() || (pair + 1 < pairs && chance.random_ratio(1, 5));
            let count = if ends { 0 } else { chance.random_range(1..=2 + pairs.ilog2() / 2) };
            let mut own: Vec<u64> = (0..count)
                .map(|_| {
                    image(2 * chance.random_range(targets.clone()) + chance.random_range(0..2))
                })
                .collect();
            if image(2 * pair) == 2 * pair {
                own.extend(own.clone().into_iter().map(image));
            }
            children.extend([own.clone(), own.into_iter().map(image).collect()]);
            let ending = Ending::scored([chance.random_range(-3..4), chance.random_range(-3..4)]);
            endings.extend([if scored { ending } else { ending.value.into() }; 2]);
        }
        let shape = Shape { scored, ..Shape::default() };
        Drawn { children, endings, shape, estimates: Vec::new() }
    }

    /// True bounds of random tightness, and a random order.
    fn estimated(mut self, seed: u64, reference: &Reference<Drawn>) -> Drawn {
        let chance = &mut Chance::seed_from_u64(seed);
        self.estimates = vec![Estimate::UNKNOWN; self.children.len()];
        for position in reference.positions() {
            let verdict = reference.verdict(position);
            let margin = Ending { value: verdict.value, score: verdict.score }.margin();
            let [below, above, promise] = [(); 3].map(|()| chance.random_range(0..4));
            self.estimates[*position as usize] =
                Estimate { least: margin - below, most: margin + above, promise };
        }
        self
    }
}

impl Game for Drawn {
    type Position = u64;
    type Move = usize;
    type Feedback = ();

    fn start(&self) -> u64 {
        self.children.len() as u64 - 2
    }

    fn ending(&self, &position: &u64) -> Result<Option<Ending>> {
        Ok(self.children[position as usize].is_empty().then(|| self.endings[position as usize]))
    }

    fn play(&self, &position: &u64, &chosen: &usize, (): &()) -> Result<u64> {
        Ok(self.children[position as usize][chosen])
    }

    fn move_text(&self, _: &u64, chosen: &usize) -> String {
        chosen.to_string()
    }
}

impl Open for Drawn {
    fn moves(&self, &position: &u64, into: &mut Vec<usize>) -> Result<()> {
        into.extend(0..self.children[position as usize].len());
        Ok(())
    }

    fn scored(&self) -> bool {
        self.shape.scored
    }
}

impl Graph for Drawn {
    type Key = u64;

    fn shape(&self) -> Shape {
        self.shape
    }

    fn expand(&self, positions: &[u64], into: &mut Expansion<u64>) -> Result<()> {
        for &position in positions {
            into.extend(self.children[position as usize].iter().copied());
            into.close(|| self.endings[position as usize]);
        }
        Ok(())
    }

    fn canonize(&self, positions: &mut [u64]) -> Result<()> {
        positions.iter_mut().for_each(|position| *position &= !1);
        Ok(())
    }

    fn count_images(&self, positions: &[u64], counts: &mut [u64]) -> Result<()> {
        for (&position, count) in positions.iter().zip(counts) {
            *count = 1 + u64::from(image(position) != position);
        }
        Ok(())
    }

    fn estimate(&self, positions: &[u64], estimates: &mut [Estimate]) -> Result<()> {
        for (&position, estimate) in positions.iter().zip(estimates) {
            *estimate = self.estimates.get(position as usize).copied().unwrap_or(*estimate);
        }
        Ok(())
    }
}

fn forms() -> impl Strategy<Value = Form> {
    let layered = (1..6u64).prop_map(|width| Form::Layered { width });
    prop_oneof![Just(Form::Cyclic), Just(Form::Descending), layered]
}

/// Solves with those of the true claims that `claims` picks.
fn assert_searches_agree(mut game: Drawn, form: Form, claims: [bool; 5], methods: &[Method]) {
    let root = game.start();
    let reference = Reference::new(&game, &root).unwrap();
    let [acyclic, layered, dense, symmetric, estimated] = claims;
    game.shape = Shape {
        acyclic: acyclic && form != Form::Cyclic,
        layered: layered && matches!(form, Form::Layered { .. }),
        dense: dense && form != Form::Cyclic,
        symmetric,
        ..game.shape
    };
    let game = Arc::new(if estimated { game.estimated(7, &reference) } else { game });
    for &method in methods {
        let (graph, watcher) = (Drawn::clone(&game), Watcher::default());
        let solver = search(game.clone(), graph, |&key| key, &root, method, &watcher);
        assert_agrees(&*game, &*solver.unwrap(), &reference);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_capability_agrees(
        seed: u64, pairs in 1..30u64, form in forms(), scored: bool, claims: [bool; 5],
    ) {
        let methods = [Method::Backward, Method::Minimax];
        assert_searches_agree(Drawn::new(seed, pairs, form, scored), form, claims, &methods);
    }

    #[test]
    fn a_game_needs_no_graph(seed: u64, pairs in 1..20u64, form in forms(), scored: bool) {
        let game = Arc::new(Drawn::new(seed, pairs, form, scored));
        let reference = Reference::new(&*game, &game.start()).unwrap();
        for method in [Method::Auto, Method::Minimax] {
            let solver = game.clone().solver(&game.start(), method, &Watcher::default()).unwrap();
            assert_agrees(&*game, &*solver, &reference);
        }
    }

    #[test]
    fn lookahead_sees_just_what_is_within_its_depth(
        seed: u64, pairs in 1..20u64, form in forms(), depth in proptest::option::of(0..6u32),
    ) {
        let game = Drawn::new(seed, pairs, form, false);
        let root = game.start();
        let reference = Reference::new(&game, &root).unwrap();
        let verdict = reference.verdict(&root);
        let sight = lookahead(&game, &root, depth, &Watcher::default()).unwrap();
        let best = reference.best_moves(&root);
        if verdict.remoteness.is_some_and(|moves| depth.is_none_or(|depth| moves <= depth.into())) {
            prop_assert_eq!((sight.value, sight.moves), (Some(verdict.value), best));
        } else if sight.value.is_some() {
            prop_assert_eq!((sight.value, verdict.value), (Some(Value::Draw), Value::Draw));
            prop_assert!(sight.moves.iter().all(|chosen| best.contains(chosen)));
        } else {
            prop_assert!(depth.is_some() || reference.has_cycles());
            prop_assert!(best.iter().all(|chosen| sight.moves.contains(chosen)));
        }
    }
}

#[test]
fn wide_layers_agree() {
    let wide = Form::Layered { width: 2000 };
    for (seed, form, pairs) in
        [(1, Form::Cyclic, 6001), (2, Form::Descending, 60001), (3, wide, 18001)]
    {
        for (scored, claimed) in [(false, true), (true, false)] {
            let claims = [claimed, claimed, false, claimed, false];
            let game = Drawn::new(seed, pairs, form, scored);
            assert_searches_agree(game, form, claims, &[Method::Backward]);
        }
    }
}
