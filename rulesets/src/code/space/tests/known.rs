//! Published results, limits, and what happens when a search is stopped.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use hunsu_engine::{Error, Progress};
use rand::{RngExt, SeedableRng};

use super::exhaustive::Exhaustive;
use super::*;

fn mastermind(length: u32, symbols: u32) -> Listable {
    Listable::of(Feedback::Counts, rows(length, symbols))
}

#[test]
fn mastermind_totals_are_the_published_ones() {
    let game = mastermind(4, 6);
    for (method, total) in [
        (Method::Knuth, 5801),
        (Method::MostParts, 5668),
        (Method::ExpectedSize, 5696),
        (Method::Entropy, 5722),
        (Method::FirstPossible, 7471),
        (Method::Optimal, 5625),
    ] {
        assert_eq!(game.solve(method).tally.total, total, "{method:?}");
    }
    assert_eq!(game.solve(Method::OptimalWorst).tally.worst, 5);
    let within = |most| Listable { max_guesses: Some(most), ..game.clone() }.solve(Method::Optimal);
    assert_eq!(within(5).tally.total, 5626);
    let none = within(4);
    assert_eq!((none.tree, none.proven, none.tally.unsolved), (None, true, 1296));
    assert_eq!(mastermind(4, 7).solve(Method::Optimal).tally.total, 11228);
}

#[test]
fn bulls_and_cows_is_proven() {
    let game = Listable::of(Feedback::Counts, distinct(rows(4, 10)));
    let solution = game.solve(Method::Optimal);
    assert_eq!((solution.tally.total, solution.proven), (26274, true));
    let verified = verify(&game, &[], &solution.tree.unwrap(), &Watcher::default());
    assert_eq!(verified, Ok(Ok(solution.tally)));
    assert_eq!(game.solve(Method::OptimalWorst).lower_bound, Some(7));
}

#[test]
fn an_interrupted_search_gives_its_best_tree_and_a_bound() {
    let game = mastermind(4, 8);
    let flag = Arc::new(AtomicBool::new(false));
    let watcher = Watcher::default().interrupted_by(flag.clone()).reporting_to(move |progress| {
        flag.store(matches!(progress, Progress::Bounds { .. }), Ordering::Relaxed);
    });
    let solution =
        solve(&game, &[], Plan { method: Method::Optimal, first: None }, &watcher).unwrap();
    assert_eq!((solution.proven, solution.stopped), (false, Some(Error::Interrupted)));
    assert!((solution.lower_bound.unwrap()..solution.tally.total).contains(&20471));
    let verified = verify(&game, &[], &solution.tree.unwrap(), &Watcher::default());
    assert_eq!(verified, Ok(Ok(solution.tally)));
}

#[test]
fn a_next_guess_without_time_is_a_candidate_and_says_so() {
    let game = mastermind(4, 6);
    let clues = [game.clue(&code(&[2, 3, 4, 5]), &code(&[0, 0, 1, 1]))];
    let watcher = Watcher::default().within(Duration::ZERO);
    for method in [Method::Minimax, Method::Optimal] {
        let choice = next_guess(&game, &clues, method, Among::All, &watcher).unwrap();
        assert!(!choice.exact && choice.guess.0.iter().all(|&symbol| symbol > 1));
    }
}

#[test]
fn more_replies_than_a_byte_holds_are_told_apart() {
    let chance = &mut Chance::seed_from_u64(1);
    let mut random = |_| Code((0..9).map(|_| chance.random_range(0..5)).collect());
    let mut words: Vec<Code> = (0..400).map(&mut random).collect();
    words.sort();
    words.dedup();
    let game = Listable::of(Feedback::Positions, words);
    let plain = Exhaustive::new(&game);
    let expected = plain.one_step(&plain.fitting(&[]), Method::MostParts, None);
    assert!(expected.replies.len() > 256);
    let greedy = game.solve(Method::MostParts);
    assert!(greedy.tree == Some(expected.clone()));
    // With every other secret found by the third guess, the most parts are the least total.
    assert_eq!(greedy.tally.total, 3 * 400 - 2 - expected.replies.len() as u64);
    assert_eq!(game.solve(Method::Optimal).tally.total, greedy.tally.total);
}

#[test]
fn long_lines_are_solved_or_refused_without_exhausting_the_stack() {
    let ordered = Listable::of(Feedback::HigherLower, rows(1, 20_000));
    assert_eq!(ordered.solve(Method::Minimax).tally.worst, 15);
    assert_eq!(ordered.solve(Method::Optimal).tally, ordered.solve(Method::Minimax).tally);
    assert_eq!(mastermind(1, 256).solve(Method::Optimal).tally.total, 256 * 257 / 2);
    let first_possible = |secrets| {
        let game = Listable::of(Feedback::HigherLower, rows(1, secrets));
        solve(&game, &[], Plan { method: Method::FirstPossible, first: None }, &Watcher::default())
    };
    assert_eq!(first_possible(DEPTH_LIMIT as u32).unwrap().tally.worst as usize, DEPTH_LIMIT);
    assert!(matches!(first_possible(DEPTH_LIMIT as u32 + 1), Err(Error::TooLarge { .. })));
}

#[test]
fn verify_names_the_fault_and_the_secret() {
    let game = mastermind(2, 3);
    let tree = game.solve(Method::FirstPossible).tree.unwrap();
    let fault = |game: &Listable, tree: &Tree| {
        let fault = verify(game, &[], tree, &Watcher::default()).unwrap().unwrap_err();
        (fault.flaw, fault.secret, fault.path.len())
    };
    // The first reply to 00 is no match, which leaves 11, 12, 21 and 22.
    let mut broken = tree.clone();
    broken.replies.remove(0);
    assert_eq!(fault(&game, &broken), (Flaw::MissingReply, code(&[1, 1]), 1));
    let mut broken = tree.clone();
    broken.replies[0].1.guess = code(&[1, 7]);
    assert_eq!(fault(&game, &broken), (Flaw::NotAllowed(code(&[1, 7])), code(&[1, 1]), 1));
    broken.replies[0].1.guess = code(&[0, 1]);
    let strict = Listable { consistent: true, ..game.clone() };
    assert_eq!(fault(&strict, &broken), (Flaw::Inconsistent(code(&[0, 1])), code(&[1, 1]), 1));
    let short = Listable { max_guesses: Some(2), ..game };
    assert_eq!(fault(&short, &tree), (Flaw::TooManyGuesses, code(&[2, 2]), 2));
}
