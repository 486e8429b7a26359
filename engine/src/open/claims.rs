//! Holds what a graph declares against the plain rules, on parts of the game small enough to see.
//!
//! The parts are the opening, and the ends of some random games, which the reference solves.

use std::collections::{HashMap, HashSet};

use super::graph::{Estimate, Expansion, Graph, Key};
use super::{Open, Reference};
use crate::{Chance, Ending, Meter, Next, Result, Watcher};

/// How many random games are played. More finds rarer lies, and takes longer.
const GAMES: usize = 12;
/// A random game is given up after this many moves.
const LONGEST_GAME: usize = 1000;
/// The most moves in the opening, which is where counts of images can be checked exactly.
const OPENING_MOVES: usize = 1 << 13;
/// The most moves in the end of a game. The reference may take the square of this.
const ENDGAME_MOVES: usize = 1 << 10;

/// Something that a [`Graph`] says of its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Claim {
    /// [`Graph::expand`] gives the game's children, turns and endings.
    Moves,
    /// Turns alternate unless [`Graph::extra_turns`] and [`Open::extra_turns`] are true.
    Alternating,
    /// Endings have scores just when [`super::Shape::scored`] is set.
    Scored,
    /// [`super::Shape::acyclic`].
    Acyclic,
    /// [`super::Shape::layered`].
    Layered,
    /// [`super::Shape::dense`].
    Dense,
    /// [`Graph::grid`] has the same moves and endings.
    Grid,
    /// A position plays like the one that [`Graph::canonize`] gives for it.
    Symmetric,
    /// [`Graph::count_images`] counts the positions that share that one.
    Images,
    /// The margin lies within the bounds of [`Graph::estimate`].
    Bounds,
}

/// A claim, and a position at which it does not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FalseClaim<Position> {
    /// What the graph says.
    pub claim: Claim,
    /// Where the rules say otherwise.
    pub position: Position,
}

/// The first claim of `graph` that is found false among some positions that `root` leads to.
/// `None` is evidence and not proof, unless the game is tiny. `pack` is as for [`super::search`].
pub fn false_claim<G: Open, R: Graph>(
    game: &G,
    graph: &R,
    pack: impl Fn(&G::Position) -> R::Key,
    root: &G::Position,
    chance: &mut Chance,
    watcher: &Watcher,
) -> Result<Option<FalseClaim<G::Position>>> {
    let checker = Checker { game, graph, pack, watcher };
    let opening = Part::new(game, root, OPENING_MOVES, watcher)?;
    let found = checker.check(&opening)?;
    if found.is_some() || opening.is_closed() {
        return Ok(found);
    }
    for _ in 0..GAMES {
        let line = random_game(game, root, chance, watcher)?;
        let mut met = HashSet::new();
        if graph.shape().always_ends()
            && let Some(again) = line.iter().find(|&position| !met.insert(position))
        {
            return Ok(Some(FalseClaim { claim: Claim::Acyclic, position: again.clone() }));
        }
        // Ever further from the end, as far as the reference can follow.
        let mut back = 1;
        while back < line.len() {
            let part = Part::new(game, &line[line.len() - 1 - back], ENDGAME_MOVES, watcher)?;
            if let Some(found) = checker.check(&part)? {
                return Ok(Some(found));
            } else if !part.is_closed() {
                break;
            }
            back += back.div_ceil(2);
        }
    }
    Ok(None)
}

fn random_game<G: Open>(
    game: &G,
    root: &G::Position,
    chance: &mut Chance,
    watcher: &Watcher,
) -> Result<Vec<G::Position>> {
    let mut line = vec![root.clone()];
    while line.len() <= LONGEST_GAME
        && let Some(position) = line.last()
        && let Some(chosen) = game.random_move(position, chance, watcher)?
    {
        watcher.check()?;
        line.push(game.play(position, &chosen, &())?);
    }
    Ok(line)
}

/// Positions found breadth first by the plain rules. The first so many have their moves listed.
struct Part<G: Open> {
    positions: Vec<G::Position>,
    /// The fewest moves from the first position to each.
    depths: Vec<usize>,
    moves: Vec<Vec<(usize, Next)>>,
}

impl<G: Open> Part<G> {
    fn new(game: &G, root: &G::Position, most_moves: usize, watcher: &Watcher) -> Result<Self> {
        let mut part = Part { positions: vec![root.clone()], depths: vec![0], moves: Vec::new() };
        let mut numbers = HashMap::from([(root.clone(), 0)]);
        let (meter, mut legal, mut total) = (&mut Meter::new(watcher), Vec::new(), 0);
        while let Some(position) = part.positions.get(part.moves.len()).cloned() {
            legal.clear();
            game.list_moves(&position, &mut legal, meter)?;
            total += legal.len();
            if total > most_moves {
                break;
            }
            let mut moves = Vec::new();
            for chosen in &legal {
                meter.spend_played(legal.len())?;
                let (child, next) = game.child(&position, chosen)?;
                let number = *numbers.entry(child.clone()).or_insert(part.positions.len());
                if number == part.positions.len() {
                    part.positions.push(child);
                    part.depths.push(part.depths[part.moves.len()] + 1);
                }
                moves.push((number, next));
            }
            part.moves.push(moves);
        }
        Ok(part)
    }

    fn is_closed(&self) -> bool {
        self.moves.len() == self.positions.len()
    }

    /// Whether every position as near to the first as this one has been found.
    fn has_whole_layer(&self, number: usize) -> bool {
        self.depths.get(self.moves.len()).is_none_or(|&unlisted| self.depths[number] <= unlisted)
    }

    /// A position that can recur.
    fn on_a_cycle(&self) -> Option<usize> {
        let mut is_on_path = vec![false; self.positions.len()];
        let mut is_seen = is_on_path.clone();
        let mut path = vec![(0, 0)];
        while let Some((number, tried)) = path.pop() {
            let child = self.moves.get(number).and_then(|moves| moves.get(tried));
            (is_seen[number], is_on_path[number]) = (true, child.is_some());
            let Some(&(child, _)) = child else { continue };
            if is_on_path[child] {
                return Some(child);
            }
            path.push((number, tried + 1));
            if !is_seen[child] {
                path.push((child, 0));
            }
        }
        None
    }
}

/// What follows a key. Neither the order of moves nor their repeats matter to a search.
#[derive(PartialEq)]
struct Followers<K: Key> {
    moves: HashSet<(K, Next)>,
    ending: Option<Ending>,
}

impl<K: Key> Followers<K> {
    fn of(graph: &impl Graph<Key = K>, key: &K) -> Result<Self> {
        let mut expansion = Expansion::default();
        graph.expand(std::slice::from_ref(key), &mut expansion)?;
        Ok(Followers {
            moves: expansion.children().iter().cloned().zip(expansion.turns()).collect(),
            ending: expansion.endings().first().map(|&(_, ending)| ending),
        })
    }

    fn map<To: Key>(&self, map: impl Fn(&K) -> Result<To>) -> Result<Followers<To>> {
        let moves = self.moves.iter().map(|(child, next)| Ok((map(child)?, *next)));
        Ok(Followers { moves: moves.collect::<Result<_>>()?, ending: self.ending })
    }
}

struct Checker<'a, G, R, Pack> {
    game: &'a G,
    graph: &'a R,
    pack: Pack,
    watcher: &'a Watcher,
}

impl<G: Open, R: Graph, Pack: Fn(&G::Position) -> R::Key> Checker<'_, G, R, Pack> {
    fn check(&self, part: &Part<G>) -> Result<Option<FalseClaim<G::Position>>> {
        let shape = self.graph.shape();
        let keys: Vec<R::Key> = part.positions.iter().map(&self.pack).collect();
        let at = |claim, number: usize| {
            Ok(Some(FalseClaim { claim, position: part.positions[number].clone() }))
        };
        for number in 0..part.moves.len() {
            self.watcher.check()?;
            if let Some(claim) = self.false_of_position(part, &keys, number)? {
                return at(claim, number);
            }
        }
        if shape.acyclic
            && let Some(number) = part.on_a_cycle()
        {
            return at(Claim::Acyclic, number);
        }
        if shape.symmetric
            && let Some(number) = self.miscounted(part, &keys)?
        {
            return at(Claim::Images, number);
        }
        if part.is_closed()
            && let Some(number) = self.misjudged(part, &keys)?
        {
            return at(Claim::Bounds, number);
        }
        Ok(None)
    }

    /// The claims that one position and its children can show to be false.
    fn false_of_position(
        &self,
        part: &Part<G>,
        keys: &[R::Key],
        number: usize,
    ) -> Result<Option<Claim>> {
        let (shape, key, moves) = (self.graph.shape(), &keys[number], &part.moves[number]);
        let ruled = Followers {
            moves: moves.iter().map(|&(child, next)| (keys[child].clone(), next)).collect(),
            ending: self.game.ending(&part.positions[number])?,
        };
        let gives_extra_turn = moves.iter().any(|&(_, next)| next == Next::Again);
        let is_a_layer_on =
            |&(child, _): &(usize, Next)| part.depths[child] == part.depths[number] + 1;
        let is_lower = |&(child, _): &(usize, Next)| keys[child].number() < key.number();
        Ok(if gives_extra_turn && !(self.graph.extra_turns() && self.game.extra_turns()) {
            Some(Claim::Alternating)
        } else if ruled.ending.is_some_and(|ending| ending.score.is_some() != shape.scored) {
            Some(Claim::Scored)
        } else if Followers::of(self.graph, key)? != ruled {
            Some(Claim::Moves)
        } else if shape.layered && !moves.iter().all(is_a_layer_on) {
            Some(Claim::Layered)
        } else if shape.dense && !moves.iter().all(is_lower) {
            Some(Claim::Dense)
        } else if !self.grid_agrees(key, &ruled)? {
            Some(Claim::Grid)
        } else if shape.symmetric && !self.plays_like_its_image(key, &ruled)? {
            Some(Claim::Symmetric)
        } else {
            None
        })
    }

    fn grid_agrees(&self, key: &R::Key, ruled: &Followers<R::Key>) -> Result<bool> {
        let (Some(grid), Some(point)) = (self.graph.grid(), key.number()) else { return Ok(true) };
        Ok(Followers::of(grid, &point)?
            == ruled.map(|child| Ok(child.number().unwrap_or(u64::MAX)))?)
    }

    fn canonical(&self, key: &R::Key) -> Result<R::Key> {
        let mut key = key.clone();
        if self.graph.shape().symmetric {
            self.graph.canonize(std::slice::from_mut(&mut key))?;
        }
        Ok(key)
    }

    fn plays_like_its_image(&self, key: &R::Key, ruled: &Followers<R::Key>) -> Result<bool> {
        let (image, canonical) = (self.canonical(key)?, |child: &R::Key| self.canonical(child));
        Ok(self.canonical(&image)? == image
            && Followers::of(self.graph, &image)?.map(canonical)? == ruled.map(canonical)?)
    }

    /// A position with the wrong count of images. From a position that is its own only image, all
    /// the images of another are equally far; from any other, some may be out of reach.
    fn miscounted(&self, part: &Part<G>, keys: &[R::Key]) -> Result<Option<usize>> {
        let mut counts = vec![1; keys.len()];
        self.graph.count_images(keys, &mut counts)?;
        let canonical: Vec<R::Key> =
            keys.iter().map(|key| self.canonical(key)).collect::<Result<_>>()?;
        let mut images: HashMap<&R::Key, HashSet<&R::Key>> = HashMap::new();
        for (key, canonical) in keys.iter().zip(&canonical) {
            images.entry(canonical).or_default().extend([key, canonical]);
        }
        Ok((0..keys.len()).find(|&number| {
            let seen = images[&canonical[number]].len() as u64;
            let has_seen_all = counts[0] == 1 && part.has_whole_layer(number);
            counts[number] < seen || (has_seen_all && counts[number] != seen)
        }))
    }

    /// A position of a closed part whose margin is outside its bounds.
    fn misjudged(&self, part: &Part<G>, keys: &[R::Key]) -> Result<Option<usize>> {
        // Minimax asks about canonical keys only.
        let keys: Vec<R::Key> =
            keys.iter().map(|key| self.canonical(key)).collect::<Result<_>>()?;
        let mut estimates = vec![Estimate::UNKNOWN; keys.len()];
        self.graph.estimate(&keys, &mut estimates)?;
        let bounds = |estimate: &Estimate| estimate.least..=estimate.most;
        if estimates.iter().all(|estimate| bounds(estimate) == bounds(&Estimate::UNKNOWN)) {
            return Ok(None);
        }
        let reference = Reference::new(self.game, &part.positions[0])?;
        Ok(part.positions.iter().zip(&estimates).position(|(position, estimate)| {
            !bounds(estimate).contains(&reference.verdict(position).margin())
        }))
    }
}
