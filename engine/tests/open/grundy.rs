use std::sync::Arc;

use hunsu_engine::open::{Method, Open};
use hunsu_engine::{Chance, Ending, Error, Game, Obstacle, Result, Value, Watcher};
use rand::{RngExt, SeedableRng};

/// A game that lists the children of each position, and starts from the last.
struct Listed {
    children: Vec<Vec<usize>>,
    stuck: Value,
}

impl Game for Listed {
    type Position = usize;
    type Move = usize;
    type Feedback = ();

    fn start(&self) -> usize {
        self.children.len() - 1
    }

    fn ending(&self, &at: &usize) -> Result<Option<Ending>> {
        Ok(self.children[at].is_empty().then(|| self.stuck.into()))
    }

    fn play(&self, _: &usize, &child: &usize, (): &()) -> Result<usize> {
        Ok(child)
    }

    fn move_text(&self, _: &usize, child: &usize) -> String {
        child.to_string()
    }
}

impl Open for Listed {
    fn moves(&self, &at: &usize, into: &mut Vec<usize>) -> Result<()> {
        into.extend(&self.children[at]);
        Ok(())
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

#[test]
fn grundy_values_are_the_least_that_no_child_has() {
    let (chance, watcher) = (&mut Chance::seed_from_u64(3), &Watcher::default());
    let mut greatest = 0;
    for _ in 0..100 {
        let density = chance.random_range(0.05..0.9);
        let children = (0..40).map(|at| (0..at).filter(|_| chance.random_bool(density)).collect());
        let game = Arc::new(Listed { children: children.collect(), stuck: Value::Loss });
        let mut values: Vec<u64> = Vec::new();
        for (at, children) in game.children.iter().enumerate() {
            let is_free = |value: &u64| children.iter().all(|&child| values[child] != *value);
            let expected = (0..).find(is_free).unwrap();
            values.push(expected);
            greatest = greatest.max(expected);

            let solver = game.clone().solver(&at, Method::Grundy, watcher).unwrap();
            let solution = solver.solve(&at, watcher).unwrap();
            let winning = children.iter().copied().filter(|&child| values[child] == 0);
            assert_eq!(solution.verdict.grundy, Some(expected));
            assert_eq!(solution.winning_moves, Vec::from_iter(winning));
            assert!(expected == 0 || values[solution.best.unwrap()] == 0);
        }
    }
    assert!(greatest > 15);
}

#[test]
fn grundy_values_need_normal_play_that_ends_and_room_to_be_kept() {
    let refusal = |children, stuck| {
        let (game, watcher) = (Arc::new(Listed { children, stuck }), Watcher::default());
        game.clone().solver(&game.start(), Method::Grundy, &watcher.limited_to(1 << 20)).err()
    };
    let unsuited = |obstacle| Some(Error::Unsuited(obstacle));
    assert_eq!(refusal(vec![vec![], vec![0]], Value::Win), unsuited(Obstacle::NotNormalPlay));
    assert_eq!(refusal(vec![vec![1], vec![0]], Value::Loss), unsuited(Obstacle::Endless));
    let long = (0..100_000usize).map(|at| Vec::from_iter(at.checked_sub(1))).collect();
    assert!(matches!(refusal(long, Value::Loss), Some(Error::OutOfMemory { .. })));
}
