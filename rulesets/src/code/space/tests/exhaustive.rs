//! The definitions of the methods, with no shortcut.

use std::collections::{BTreeMap, HashMap};

use super::*;

pub struct Exhaustive<'a> {
    game: &'a Listable,
    /// By guess, then by secret; both are places in the list of guesses.
    replies: Vec<Vec<Reply>>,
    totals: HashMap<(Vec<usize>, u32), Option<u64>>,
}

impl<'a> Exhaustive<'a> {
    pub fn new(game: &'a Listable) -> Self {
        let row =
            |guess| game.guesses.iter().map(|secret| game.clue(secret, guess).reply).collect();
        Exhaustive { game, replies: game.guesses.iter().map(row).collect(), totals: HashMap::new() }
    }

    pub fn id(&self, code: &Code) -> usize {
        self.game.guesses.binary_search(code).unwrap()
    }

    pub fn fitting(&self, clues: &[Clue]) -> Vec<usize> {
        let fits = |secret: &&Code| clues.iter().all(|it| self.game.clue(secret, &it.guess) == *it);
        self.game.secrets.iter().filter(fits).map(|secret| self.id(secret)).collect()
    }

    fn parts(&self, set: &[usize], guess: usize) -> BTreeMap<Reply, Vec<usize>> {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        set.iter().for_each(|&it| parts.entry(self.replies[guess][it]).or_default().push(it));
        parts
    }

    /// Candidates first, as ties go to them.
    fn allowed(&self, set: &[usize]) -> Vec<usize> {
        let others =
            (0..self.replies.len()).filter(|it| !self.game.consistent && !set.contains(it));
        set.iter().copied().chain(others).collect()
    }

    pub fn one_step(&self, set: &[usize], method: Method, first: Option<usize>) -> Tree {
        let all = set.len() as f64;
        let cost = |guess| {
            let sizes: Vec<f64> =
                self.parts(set, guess).values().map(|it| it.len() as f64).collect();
            let largest = sizes.iter().copied().fold(0.0, f64::max);
            let squares: f64 = sizes.iter().map(|size| size * size).sum();
            match method {
                Method::Minimax => largest * (all * all + 1.0) + squares,
                Method::Knuth => largest,
                Method::MostParts => -(sizes.len() as f64),
                Method::ExpectedSize => squares,
                Method::Entropy => sizes.iter().map(|size| size / all * (size / all).log2()).sum(),
                _ => 0.0,
            }
        };
        let guess = first.unwrap_or_else(|| {
            let allowed = self.allowed(set);
            let least = allowed.iter().map(|&guess| cost(guess)).fold(f64::INFINITY, f64::min);
            allowed.into_iter().find(|&guess| cost(guess) <= least + 1e-9).unwrap()
        });
        let open = self.parts(set, guess).into_iter().filter(|(reply, _)| *reply != Reply::FOUND);
        Tree {
            guess: self.game.guesses[guess].clone(),
            replies: open
                .map(|(reply, part)| (reply, self.one_step(&part, method, None)))
                .collect(),
        }
    }

    /// The least total with `left` guesses, if they are enough.
    pub fn total(&mut self, set: &[usize], left: u32, first: Option<usize>) -> Option<u64> {
        if left == 0 {
            return None;
        }
        if let Some(guess) = first {
            let mut parts = self.parts(set, guess);
            parts.remove(&Reply::FOUND);
            let rest = parts.values().map(|part| self.total(part, left - 1, None));
            return Some(set.len() as u64 + rest.sum::<Option<u64>>()?);
        }
        let key = (set.to_vec(), left.min(set.len() as u32));
        if !self.totals.contains_key(&key) {
            let mut guesses = self.allowed(set);
            guesses.retain(|guess| set.contains(guess) || self.parts(set, *guess).len() > 1);
            let least = guesses.into_iter().filter_map(|it| self.total(set, left, Some(it))).min();
            self.totals.insert(key.clone(), least);
        }
        self.totals[&key]
    }
}
