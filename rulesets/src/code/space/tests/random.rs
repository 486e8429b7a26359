//! Seeded random games.

use std::collections::BTreeSet;

use fearless_simd::Level;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::exhaustive::Exhaustive;
use super::*;
use crate::code::space::labeller::PegLabeller;
use crate::code::space::marks;

const ONE_STEP: [Method; 6] = [
    Method::Minimax,
    Method::Knuth,
    Method::MostParts,
    Method::ExpectedSize,
    Method::Entropy,
    Method::FirstPossible,
];

/// A game, clues that leave at most `most` secrets, and perhaps a fixed next guess.
fn situation(seed: u64, shapes: &[(u32, u32)], most: usize) -> (Listable, Vec<Clue>, Option<Code>) {
    let chance = &mut Chance::seed_from_u64(seed);
    let &(length, symbols) = shapes.choose(chance).unwrap();
    // Each cut keeps some symmetries and breaks others.
    let cut = |mut codes: Vec<Code>, chance: &mut Chance| {
        let kept = codes.choose(chance).unwrap().clone();
        match chance.random_range(0..8) {
            0 if symbols >= length => codes = distinct(codes),
            1 => codes.retain(|code| code.0[0] != 0),
            2 => codes.retain(|code| code.0.iter().sum::<u32>() % 2 == 0),
            3 => codes.retain(|code| code.0.iter().all(|&symbol| symbol < 3)),
            4 => codes.retain(|_| chance.random_bool(0.6)),
            _ => (),
        }
        if codes.is_empty() { vec![kept] } else { codes }
    };
    let guesses = cut(rows(length, symbols), chance);
    let secrets = cut(guesses.clone(), chance);
    let mut game = Listable::new(RULES[seed as usize % RULES.len()], secrets, guesses);
    game.consistent = chance.random_bool(0.25);
    let secret = game.random_secret(chance).unwrap();
    let mut clues = Vec::new();
    let left = |clues: &[Clue]| candidates(&game, clues, &Watcher::default()).unwrap();
    while left(&clues).len() > most {
        let guess = game.guesses.iter().filter(|&guess| *guess != secret).choose(chance).unwrap();
        clues.push(game.clue(&secret, guess));
    }
    let allowed = if game.consistent { left(&clues) } else { game.guesses.clone() };
    let first = allowed.choose(chance).cloned().filter(|_| chance.random_bool(0.25));
    if chance.random_bool(0.5) {
        game.max_guesses = Some(clues.len() as u32 + chance.random_range(0..7));
    }
    (game, clues, first)
}

#[test]
fn one_step_methods_follow_their_definitions() {
    let watcher = Watcher::default();
    for seed in 0..150 {
        let shapes = [(1, 9), (2, 6), (3, 4), (3, 6), (4, 3), (4, 4), (5, 3), (6, 2), (8, 2)];
        let (game, clues, first) = situation(seed, &shapes, if seed % 5 == 0 { 40 } else { 300 });
        let plain = Exhaustive::new(&game);
        let set = plain.fitting(&clues);
        let method = ONE_STEP[seed as usize / RULES.len() % ONE_STEP.len()];
        let expected = plain.one_step(&set, method, first.as_ref().map(|it| plain.id(it)));
        for game in [&game, &game.with_plain_scorer()] {
            let plan = Plan { method, first: first.clone() };
            let solution = solve(game, &clues, plan, &watcher).unwrap();
            assert!(solution.tree.as_ref() == Some(&expected), "seed {seed}");
            match verify(game, &clues, &expected, &watcher).unwrap() {
                Ok(tally) => assert_eq!(tally, solution.tally),
                Err(fault) => {
                    assert!(fault.flaw == Flaw::TooManyGuesses && solution.tally.unsolved > 0)
                }
            }
            if first.is_none() {
                let choice = next_guess(game, &clues, method, Among::All, &watcher).unwrap();
                assert_eq!(choice, Choice { guess: expected.guess.clone(), exact: true });
            }
        }
    }
}

#[test]
fn optimal_methods_agree_with_exhaustive_search() {
    let watcher = Watcher::default();
    for seed in 0..400 {
        let shapes = [(1, 7), (2, 4), (2, 6), (3, 3), (3, 4), (3, 5), (4, 3), (5, 2), (6, 2)];
        let (game, clues, first) = situation(seed, &shapes, if seed % 8 == 0 { 36 } else { 22 });
        let mut plain = Exhaustive::new(&game);
        let (set, fixed) = (plain.fitting(&clues), first.as_ref().map(|it| plain.id(it)));
        let left = game.max_guesses.map_or(100, |most| most - clues.len() as u32);
        let total = plain.total(&set, left, fixed);
        let worst = (1..=left).find(|&left| plain.total(&set, left, fixed).is_some());
        for (method, least) in
            [(Method::Optimal, total), (Method::OptimalWorst, worst.map(u64::from))]
        {
            let plan = Plan { method, first: first.clone() };
            let solution = solve(&game, &clues, plan.clone(), &watcher).unwrap();
            let tally = &solution.tally;
            let measure = if method == Method::Optimal { tally.total } else { tally.worst.into() };
            assert_eq!(solution.tree.as_ref().map(|_| measure), least, "seed {seed}, {method:?}");
            assert!(solution.proven && solution.lower_bound == least, "seed {seed}, {method:?}");
            let Some(tree) = &solution.tree else { continue };
            assert_eq!(verify(&game, &clues, tree, &watcher).unwrap().as_ref(), Ok(tally));
            let plainly = solve(&game.with_plain_scorer(), &clues, plan, &watcher).unwrap();
            assert_eq!(plainly.lower_bound, least, "seed {seed}, {method:?}");
            if first.is_none() {
                let choice = next_guess(&game, &clues, method, Among::All, &watcher).unwrap();
                assert_eq!(choice, Choice { guess: tree.guess.clone(), exact: true });
            }
        }
        let by_candidate = set.iter().filter_map(|&it| plain.total(&set, left, Some(it))).min();
        let choice =
            next_guess(&game, &clues, Method::Optimal, Among::Candidates, &watcher).unwrap();
        assert_eq!(plain.total(&set, left, Some(plain.id(&choice.guess))), by_candidate);
    }
}

/// These sets are too large for exhaustive search, and large enough for sheets, threads and cache.
#[test]
fn optimal_trees_depend_on_neither_symmetry_threads_nor_memory() {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let (one, three) = (pool(1), pool(3));
    for seed in
        (0..90).filter(|seed| ![Feedback::Exact, Feedback::Shared].contains(&RULES[seed % 6]))
    {
        let (game, clues, first) = situation(seed as u64, &[(3, 6), (4, 4), (4, 5), (5, 3)], 250);
        let plan = Plan { method: Method::Optimal, first };
        let run = |game: &Listable, watcher| solve(game, &clues, plan.clone(), &watcher).unwrap();
        let solution = one.install(|| run(&game, Watcher::default()));
        let cramped = three.install(|| run(&game, Watcher::default().limited_to(5 << 20)));
        assert!(cramped == solution, "seed {seed}");
        if game.feedback != Feedback::HigherLower {
            let feedback = game.feedback;
            let codes = Codes::new(game.secrets.clone(), game.guesses.clone());
            let reply = move |secret: &Code, guess: &Code| Ok(feedback.reply(&secret.0, &guess.0));
            let bare = Listable { space: Arc::new(Listed::plain(codes.unwrap(), reply)), ..game };
            assert_eq!(
                run(&bare, Watcher::default()).lower_bound,
                solution.lower_bound,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn vector_scorers_match_the_plain_scorer_at_every_instruction_level() {
    let best = Level::new();
    let mut levels = vec![Some(Level::baseline()), Some(best)];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend([best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]);
    let chance = &mut Chance::seed_from_u64(1);
    let shapes = [(1, 256), (2, 9), (3, 5), (4, 3), (5, 3), (5, 26), (6, 3), (15, 2), (32, 3)];
    for (feedback, (length, symbols)) in
        RULES.into_iter().flat_map(|it| shapes.map(|shape| (it, shape)))
    {
        let mut random = |_| Code((0..length).map(|_| chance.random_range(0..symbols)).collect());
        let list: Vec<Code> = (0..150).map(&mut random).collect();
        let codes = Codes::new(list.clone(), list).unwrap();
        let secrets = codes.secrets();
        for &level in levels.iter().flatten().filter(|_| feedback == Feedback::Positions) {
            let mut replies = Vec::new();
            marks::replies(level, &codes, secrets, 7, &mut replies);
            let plain = |&secret| feedback.reply(&codes.code(secret).0, &codes.code(7).0);
            assert_eq!(replies, secrets.iter().map(plain).collect::<Vec<_>>(), "{level:?}");
        }
        let Some(mut labeller) =
            PegLabeller::new(feedback, length, symbols as usize, &codes, &Watcher::default())
                .unwrap()
        else {
            continue;
        };
        let backwards: Vec<Id> = secrets.iter().rev().copied().collect();
        for &level in levels.iter().flatten() {
            labeller.level = level;
            for guesses in secrets.chunks(LANES).chain(backwards.chunks(LANES)) {
                let mut rows = vec![Lanes::ZERO; secrets.len()];
                labeller.label(secrets, guesses, &mut rows);
                for (lane, &guess) in guesses.iter().enumerate() {
                    let reply =
                        |&secret| feedback.reply(&codes.code(secret).0, &codes.code(guess).0);
                    let labels = rows.iter().map(|row| usize::from(row.0[lane]));
                    let pairs: BTreeSet<_> = labels.zip(secrets.iter().map(reply)).collect();
                    let (labels, replies): (BTreeSet<_>, BTreeSet<_>) =
                        pairs.iter().copied().unzip();
                    assert_eq!(
                        [labels.len(), replies.len()],
                        [pairs.len(); 2],
                        "{feedback:?} {level:?}"
                    );
                    assert!(labels.last() < Some(&labeller.labels()));
                }
            }
        }
    }
}

#[test]
fn a_relabelling_keeps_the_lists_and_every_reply() {
    let mut moved = 0;
    for seed in 0..120 {
        let (game, ..) = situation(seed, &[(2, 5), (3, 4), (4, 3)], usize::MAX);
        let disguise = relabelling(&game, &mut Chance::seed_from_u64(seed), &Watcher::default());
        let disguise = disguise.unwrap();
        for guess in &game.guesses {
            let image = disguise.apply(guess);
            moved += usize::from(image != *guess);
            assert!(game.guesses.contains(&image) && disguise.undo(&image) == *guess);
            assert_eq!(game.secrets.contains(&image), game.secrets.contains(guess));
            for secret in &game.secrets {
                assert_eq!(game.reply(&disguise.apply(secret), &image), game.reply(secret, guess));
            }
        }
    }
    assert!(moved > 1000);
}

#[test]
fn a_conflict_is_a_smallest_one() {
    let watcher = Watcher::default();
    for seed in 0..120 {
        let (game, ..) = situation(seed, &[(2, 5), (3, 4)], usize::MAX);
        let chance = &mut Chance::seed_from_u64(seed);
        let secrets = [(); 2].map(|()| game.random_secret(chance).unwrap());
        let mut clue =
            |at: usize| game.clue(&secrets[at / 5], game.guesses.choose(chance).unwrap());
        let clues: Vec<Clue> = (0..6).map(&mut clue).collect();
        let clash = |chosen: &[usize]| {
            let chosen: Vec<Clue> = chosen.iter().map(|&at| clues[at].clone()).collect();
            candidates(&game, &chosen, &watcher).unwrap().is_empty()
        };
        let subsets =
            (0..64).map(|bits| (0..6).filter(|at| bits >> at & 1 == 1).collect::<Vec<_>>());
        let smallest = subsets.filter(|chosen| clash(chosen)).map(|chosen| chosen.len()).min();
        let found = conflict(&game, &clues, &watcher).unwrap();
        assert_eq!(found.as_ref().map(Vec::len), smallest);
        assert!(found.is_none_or(|chosen| clash(&chosen)));
    }
}
