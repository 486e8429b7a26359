//! Games whose moves and endings are drawn at random.

use std::sync::Arc;

use hunsu_engine::open::{
    Estimate, Expansion, Graph, Method, Open, Reference, Shape, Solver, lookahead, search,
};
use hunsu_engine::{Chance, Ending, Game, Next, Result, Value, Watcher};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};

use crate::agreement::assert_agrees;
use crate::{fault, seeded};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Cyclic,
    Descending,
    Layered { width: u64 },
}

/// Positions come in pairs, `2n` and `2n + 1`, that are images of each other. Every third pair has
/// only its even half, which is its own image.
#[derive(Clone)]
pub struct Drawn {
    pub children: Vec<Vec<u64>>,
    /// For each pair, a bit for each move that gives an extra turn. It repeats for a move's image.
    again: Vec<u64>,
    pub endings: Vec<Ending>,
    pub shape: Shape,
    pub estimates: Vec<Estimate>,
    /// Positions whose rules fail.
    pub faulty: Vec<u64>,
}

fn image(position: u64) -> u64 {
    if (position / 2).is_multiple_of(3) { position & !1 } else { position ^ 1 }
}

impl Drawn {
    pub fn new(seed: u64, pairs: u64, form: Form, scored: bool) -> Drawn {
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
        let (again, estimates, faulty) = (Vec::new(), Vec::new(), Vec::new());
        Drawn { children, again, endings, shape, estimates, faulty }
    }

    /// Has about `tenths` in ten of the moves give an extra turn.
    pub fn with_extra_turns(mut self, seed: u64, tenths: u32) -> Drawn {
        let chance = &mut Chance::seed_from_u64(!seed);
        for pair in (0..self.children.len()).step_by(2).filter(|_| tenths > 0) {
            let halves = if image(pair as u64) == pair as u64 { 2 } else { 1 };
            let count = self.children[pair].len() / halves;
            let bits = (0..count).map(|bit| u64::from(chance.random_ratio(tenths, 10)) << bit);
            let bits: u64 = bits.sum();
            self.again.push(bits | bits << count);
        }
        self
    }

    pub fn searched(self: &Arc<Self>, method: Method) -> Result<Box<dyn Solver<Drawn>>> {
        let (graph, root) = (Drawn::clone(self), self.start());
        search(self.clone(), graph, |&key| key, &root, method, &Watcher::default())
    }

    fn next(&self, position: u64, chosen: usize) -> Next {
        let bits = self.again.get(position as usize / 2).copied().unwrap_or(0);
        if bits >> chosen & 1 == 1 { Next::Again } else { Next::Opponent }
    }

    /// True bounds of random tightness, and a random order.
    pub fn estimated(mut self, seed: u64, reference: &Reference<Drawn>) -> Drawn {
        let chance = &mut Chance::seed_from_u64(seed);
        self.estimates = vec![Estimate::UNKNOWN; self.children.len()];
        for position in reference.positions() {
            let margin = reference.verdict(position).margin();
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

    fn advance(&self, position: &mut u64, &chosen: &usize, (): &()) -> Result<Next> {
        let next = self.next(*position, chosen);
        *position = self.play(position, &chosen, &())?;
        Ok(next)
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

    fn extra_turns(&self) -> bool {
        !self.again.is_empty()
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

    fn extra_turns(&self) -> bool {
        !self.again.is_empty()
    }

    fn expand(&self, positions: &[u64], into: &mut Expansion<u64>) -> Result<()> {
        for &position in positions {
            if self.faulty.contains(&position) {
                return Err(fault());
            }
            for (chosen, &child) in self.children[position as usize].iter().enumerate() {
                into.push_then(child, self.next(position, chosen));
            }
            into.close(|| self.endings[position as usize]);
        }
        Ok(())
    }

    fn canonize(&self, positions: &mut [u64]) -> Result<()> {
        for position in positions {
            *position &= !1;
        }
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

/// The tenths of moves that give an extra turn.
pub fn extra_turns() -> impl Strategy<Value = u32> {
    prop_oneof![Just(0), 1..=10u32]
}

pub fn forms() -> impl Strategy<Value = Form> {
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
    #![proptest_config(seeded(2500))]

    #[test]
    fn every_capability_agrees(
        seed: u64, pairs in 1..30u64, form in forms(), scored: bool, claims: [bool; 5],
        tenths in extra_turns(),
    ) {
        let methods = [Method::Backward, Method::Minimax];
        let game = Drawn::new(seed, pairs, form, scored).with_extra_turns(seed, tenths);
        assert_searches_agree(game, form, claims, &methods);
    }

    #[test]
    fn a_game_needs_no_graph(
        seed: u64, pairs in 1..20u64, form in forms(), scored: bool, tenths in extra_turns(),
    ) {
        let game = Arc::new(Drawn::new(seed, pairs, form, scored).with_extra_turns(seed, tenths));
        let reference = Reference::new(&*game, &game.start()).unwrap();
        for method in [Method::Auto, Method::Minimax] {
            let solver = game.clone().solver(&game.start(), method, &Watcher::default()).unwrap();
            assert_agrees(&*game, &*solver, &reference);
        }
    }

    #[test]
    fn minimax_answers_alike_whatever_it_was_asked_before(
        seed: u64, pairs in 1..14u64, form in forms(), scored: bool, tenths in extra_turns(),
    ) {
        let mut game = Drawn::new(seed, pairs, form, scored).with_extra_turns(seed, tenths);
        game.shape.acyclic = form == Form::Descending;
        let (game, watcher) = (Arc::new(game), &Watcher::default());
        let new = || game.searched(Method::Minimax).unwrap();
        let ask = |solver: &dyn Solver<Drawn>, position| {
            let mut best = Vec::new();
            let best = solver.best_moves(position, &mut best, watcher).map(|()| best);
            (best, solver.solve(position, watcher))
        };
        let used = new();
        let reference = Reference::new(&*game, &game.start()).unwrap();
        for position in reference.positions().iter().rev() {
            prop_assert_eq!(ask(&*used, position), ask(&*new(), position));
        }
    }

    #[test]
    fn lookahead_sees_just_what_is_within_its_depth(
        seed: u64, pairs in 1..20u64, form in forms(), depth in proptest::option::of(0..6u32),
        tenths in extra_turns(),
    ) {
        let game = Drawn::new(seed, pairs, form, false).with_extra_turns(seed, tenths);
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
        for (scored, claimed, tenths) in
            [(false, true, 0), (true, false, 0), (seed == 1, seed != 2, 3)]
        {
            let claims = [claimed, claimed, false, claimed, false];
            let game = Drawn::new(seed, pairs, form, scored).with_extra_turns(seed, tenths);
            assert_searches_agree(game, form, claims, &[Method::Backward]);
        }
    }
}

/// The reference against a sum that knows nothing of verdicts: minimax over the first player's lead.
#[test]
fn extra_turns_change_the_answers_as_exhaustive_search_says() {
    fn lead(game: &Drawn, position: u64, sign: i64) -> i64 {
        let leads = game.children[position as usize].iter().enumerate().map(|(chosen, &child)| {
            lead(game, child, if game.next(position, chosen) == Next::Again { sign } else { -sign })
        });
        let ended = sign * game.endings[position as usize].margin();
        leads.max_by_key(|lead| sign * lead).unwrap_or(ended)
    }
    let mut changed = 0;
    for seed in 0..300 {
        let alternating = Drawn::new(seed, 12, Form::Descending, seed % 2 == 0);
        let (game, root) = (alternating.clone().with_extra_turns(seed, 4), alternating.start());
        let margin = Reference::new(&game, &root).unwrap().verdict(&root).margin();
        assert_eq!(margin, lead(&game, root, 1));
        changed += u32::from(margin != lead(&alternating, root, 1));
    }
    assert!(changed > 75, "{changed}");
}
