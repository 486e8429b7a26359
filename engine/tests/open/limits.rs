//! Games too deep for the machine's stack or too large to finish, and rules that fail.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use hunsu_engine::open::{
    Axis, Basis, Coverage, Expansion, Graph, Grid, Method, Open, Shape, Solution, Solver,
    lookahead, search,
};
use hunsu_engine::{Chance, Ending, Error, Game, Obstacle, Result, RuleFault, Value, Watcher};
use rand::{RngExt, SeedableRng};

/// A game on numbers that is given by a function. Who cannot move loses.
#[derive(Clone, Copy)]
struct Numbers {
    start: u64,
    children: fn(u64) -> Result<Vec<u64>>,
    shape: Shape,
}

const ACYCLIC: Shape =
    Shape { acyclic: true, scored: false, layered: false, dense: false, symmetric: false };
const DENSE: Shape = Shape { dense: true, ..ACYCLIC };

fn countdown(start: u64, shape: Shape) -> Numbers {
    Numbers { start, shape, children: |left| Ok((left.saturating_sub(2)..left).collect()) }
}

/// Sixty switches, of which a move turns one off. The second player wins, but no search can show it.
fn switches() -> Numbers {
    let children =
        |on: u64| Ok((0..60).map(|bit| on & !(1 << bit)).filter(|&to| to != on).collect());
    Numbers { start: (1 << 60) - 1, children, shape: Shape { layered: true, ..ACYCLIC } }
}

impl Numbers {
    fn searched(self, method: Method, watcher: &Watcher) -> Result<Box<dyn Solver<Self>>> {
        search(Arc::new(self), self, |&number| number, &self.start, method, watcher)
    }

    fn solve(self, method: Method, watcher: &Watcher) -> Result<Solution<u64>> {
        self.searched(method, watcher)?.solve(&self.start, watcher)
    }
}

impl Game for Numbers {
    type Position = u64;
    type Move = u64;
    type Feedback = ();

    fn start(&self) -> u64 {
        self.start
    }

    fn ending(&self, &number: &u64) -> Result<Option<Ending>> {
        Ok((self.children)(number)?.is_empty().then(|| Value::Loss.into()))
    }

    fn play(&self, _: &u64, &to: &u64, (): &()) -> Result<u64> {
        Ok(to)
    }

    fn move_text(&self, _: &u64, to: &u64) -> String {
        to.to_string()
    }
}

impl Open for Numbers {
    fn moves(&self, &number: &u64, into: &mut Vec<u64>) -> Result<()> {
        (self.children)(number).map(|children| into.extend(children))
    }
}

impl Graph for Numbers {
    type Key = u64;

    fn shape(&self) -> Shape {
        self.shape
    }

    fn expand(&self, positions: &[u64], into: &mut Expansion<u64>) -> Result<()> {
        for &number in positions {
            into.extend((self.children)(number)?);
            into.close(|| Value::Loss.into());
        }
        Ok(())
    }
}

#[test]
fn deep_games_need_no_stack_and_keep_their_remoteness() {
    let watcher = &Watcher::default();
    // The sizes straddle those at which a remoteness outgrows one byte and two.
    for start in [124, 125, 126, 127, 187, 190, 32765, 32766, 49147, 49150, 49153, 300_001] {
        let expected = Some(start / 3 * 2 + u64::from(start % 3 != 0));
        for shape in [Shape::default(), DENSE] {
            let solution = countdown(start, shape).solve(Method::Backward, watcher).unwrap();
            assert_eq!(solution.verdict.remoteness, expected);
        }
        for (most_step, expected) in [(2, expected), (1, Some(start))] {
            let grid =
                Grid::new(vec![Axis { most: start, steps: vec![1..=most_step] }], Value::Loss);
            let game = Arc::new(countdown(start, DENSE));
            let solver = search(game, grid.unwrap(), |&left| left, &start, Method::Auto, watcher);
            assert_eq!(solver.unwrap().verdict(&start, watcher).unwrap().remoteness, expected);
        }
    }
    let solution = countdown(300_001, Shape::default()).solve(Method::Minimax, watcher).unwrap();
    assert_eq!(solution.winning_moves, [300_000]);

    let children = |left: u64| Ok(left.checked_sub(1).into_iter().collect());
    for start in [4094, 4095, 4096, 40_000] {
        let chain = Numbers { start, children, shape: Shape { layered: true, ..ACYCLIC } };
        assert_eq!(chain.solve(Method::Backward, watcher).unwrap().verdict.remoteness, Some(start));
    }
}

#[test]
fn a_sparse_index_is_not_given_a_table() {
    let children = |number: u64| Ok((number > 0).then_some(number / 2).into_iter().collect());
    let halving = Numbers { start: 1 << 24, children, shape: DENSE };
    let solver = halving.searched(Method::Backward, &Watcher::default()).unwrap();
    assert_eq!(solver.census().map(|census| census.win + census.loss), Some(26));
    assert!(matches!(solver.verdict(&3, &Watcher::default()), Err(Error::Rule(_))));
}

#[test]
fn methods_that_do_not_apply_say_why() {
    let watcher = &Watcher::default();
    let ring = Numbers { start: 0, children: |at| Ok(vec![(at + 1) % 5]), shape: Shape::default() };
    assert_eq!(ring.solve(Method::Minimax, watcher), Err(Error::Unsuited(Obstacle::Cycles)));
    assert_eq!(ring.solve(Method::Grundy, watcher), Err(Error::Unsuited(Obstacle::NotImpartial)));
    assert_eq!(ring.solve(Method::Auto, watcher).unwrap().verdict, Value::Draw.into());
}

#[test]
fn the_memory_limit_never_changes_the_choice_of_auto() {
    let basis = |game: Numbers, bytes| {
        let watcher = &Watcher::default().limited_to(bytes);
        game.searched(Method::Auto, watcher).map(|solver| solver.basis())
    };
    for shape in [ACYCLIC, DENSE] {
        assert_eq!(basis(countdown(300_000, shape), u64::MAX), Ok(Basis::Backward));
        let cramped = basis(countdown(300_000, shape), 1 << 18);
        assert!(matches!(cramped, Err(Error::OutOfMemory { .. })), "{cramped:?}");
    }
    assert_eq!(basis(switches(), u64::MAX), Ok(Basis::Minimax));
}

/// Epstein's game: take or put the largest square. Its numbers grow until they overflow.
fn put_or_take(start: u64) -> Numbers {
    let children = |number: u64| {
        let square = number.isqrt().pow(2);
        let put = number.checked_add(square).ok_or_else(crate::fault)?;
        Ok(if number == 0 { Vec::new() } else { vec![number - square, put] })
    };
    Numbers { start, children, shape: Shape::default() }
}

#[test]
fn auto_does_without_far_positions_that_are_faulty() {
    let watcher = &Watcher::default();
    assert_eq!(put_or_take(4).solve(Method::Backward, watcher), Err(crate::fault()));
    let won = put_or_take(4).solve(Method::Auto, watcher).unwrap();
    assert_eq!((won.verdict.value, won.verdict.remoteness), (Value::Win, Some(1)));
    assert_eq!((won.best, won.winning_moves, won.coverage), (Some(0), vec![0], Coverage::All));
    let value = |start| put_or_take(start).solve(Method::Auto, watcher).map(|it| it.verdict.value);
    assert_eq!(
        (value(5), value(20), value(2)),
        (Ok(Value::Loss), Ok(Value::Loss), Ok(Value::Draw))
    );
}

#[test]
fn auto_does_without_far_positions_that_never_end() {
    // From 1 the mover may end the game, or enter an endless one with many moves at each turn.
    let children = |number: u64| {
        Ok(match number {
            0 => vec![],
            1 => vec![2, 0],
            _ => vec![number + 1; 500],
        })
    };
    let endless = Numbers { start: 1, children, shape: Shape::default() };
    let solution = endless.solve(Method::Auto, &Watcher::default().limited_to(1 << 28)).unwrap();
    assert_eq!((solution.verdict.value, solution.best), (Value::Win, Some(0)));
    assert_eq!(solution.coverage, Coverage::Proved);
}

/// A watcher that is interrupted at the first report of progress, and the flag that does it.
fn impatient() -> (Watcher, Arc<AtomicBool>) {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = flag.clone();
    let watcher = Watcher::default().interrupted_by(flag.clone());
    (watcher.reporting_to(move |_| raised.store(true, Ordering::Relaxed)), flag)
}

#[test]
fn every_search_obeys_its_watcher() {
    for game in [switches(), countdown(1 << 30, DENSE), countdown(1 << 40, ACYCLIC)] {
        for method in [Method::Backward, Method::Minimax] {
            assert_eq!(game.solve(method, &impatient().0), Err(Error::Interrupted));
            // Minimax would forget and go on, in a game whose lines are short.
            if method == Method::Backward || !game.shape.layered {
                let cramped = game.solve(method, &Watcher::default().limited_to(1 << 20));
                assert!(matches!(cramped, Err(Error::OutOfMemory { .. })));
            }
        }
    }
}

#[test]
fn minimax_gives_the_same_answers_whatever_its_table_can_hold() {
    // Each move turns off one of the switches that a scrambling of the position picks.
    let children = |on: u64| {
        let picked = on.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        Ok((0..16).filter(|bit| on & picked & 1 << bit != 0).map(|bit| on ^ 1 << bit).collect())
    };
    let solve = |game: Numbers, method, memory| {
        let looks = Arc::new(AtomicU64::new(0));
        let counted = looks.clone();
        let watcher = Watcher::default().limited_to(memory).reporting_to(move |_| {
            counted.fetch_add(1, Ordering::Relaxed);
        });
        (game.solve(method, &watcher).unwrap(), looks.load(Ordering::Relaxed))
    };
    let (chance, mut forgetful) = (&mut Chance::seed_from_u64(2), 0);
    for shape in [ACYCLIC, Shape::default()].repeat(10) {
        let start = (1 << 16) - 1 - (chance.random_range(0..4u64) << chance.random_range(0..14));
        let game = Numbers { start, children, shape };
        let (plain, _) = solve(game, Method::Backward, u64::MAX);
        let (roomy, least_work) = solve(game, Method::Minimax, u64::MAX);
        let (cramped, work) = solve(game, Method::Minimax, 60_000);
        assert_eq!(cramped, roomy);
        assert_eq!(cramped.verdict.value, plain.verdict.value);
        assert_eq!(cramped.winning_moves, plain.winning_moves);
        forgetful += usize::from(work > least_work);
    }
    assert!(forgetful >= 5, "only {forgetful} searches had to prove anything again");
}

/// A game whose keys, all but the first, take a kilobyte. It counts the positions expanded.
struct Swollen(Numbers, Arc<AtomicU64>);

impl Graph for Swollen {
    type Key = Box<[u64]>;

    fn shape(&self) -> Shape {
        self.0.shape
    }

    fn expand(&self, positions: &[Self::Key], into: &mut Expansion<Self::Key>) -> Result<()> {
        self.1.fetch_add(positions.len() as u64, Ordering::Relaxed);
        for position in positions {
            into.extend((self.0.children)(position[0])?.into_iter().map(|to| [to; 128].into()));
            into.close(|| Value::Loss.into());
        }
        Ok(())
    }
}

#[test]
fn the_memory_limit_counts_keys_that_outgrow_the_first() {
    const KILOBYTES: u64 = 40_000;
    let watcher = &Watcher::default().limited_to(KILOBYTES << 10);
    let game = countdown(1 << 40, ACYCLIC);
    for method in [Method::Backward, Method::Minimax] {
        let expanded = Arc::new(AtomicU64::new(0));
        let graph = Swollen(game, expanded.clone());
        let verdict =
            search(Arc::new(game), graph, |&at| [at].into(), &game.start, method, watcher)
                .and_then(|solver| solver.verdict(&game.start, watcher));
        assert!(matches!(verdict, Err(Error::OutOfMemory { .. })));
        assert!(expanded.load(Ordering::Relaxed) < KILOBYTES * 11 / 10, "{method:?}");
    }
}

#[test]
fn a_stopped_query_can_be_made_again() {
    let (watcher, _) = impatient();
    let solver = countdown(90_000, Shape::default()).searched(Method::Minimax, &watcher).unwrap();
    assert_eq!(solver.verdict(&90_000, &watcher), Err(Error::Interrupted));
    assert_eq!(solver.verdict(&90_000, &Watcher::default()), Ok(Value::Loss.into()));
}

#[test]
fn lookahead_returns_what_it_has_at_the_deadline_but_not_when_interrupted() {
    let game = switches();
    let sight = lookahead(&game, &game.start, None, &Watcher::default().within(Duration::ZERO));
    assert_eq!(sight.map(|sight| (sight.moves.len(), sight.value)), Ok((60, None)));
    let (watcher, flag) = impatient();
    flag.store(true, Ordering::Relaxed);
    assert_eq!(lookahead(&game, &game.start, None, &watcher), Err(Error::Interrupted));
}

#[test]
fn the_same_fault_is_met_on_any_number_of_threads() {
    let children = |on: u64| match on.count_ones() {
        57 => Err(RuleFault::new("57", on.to_string()).into()),
        _ => (switches().children)(on),
    };
    let faults = [1, 2, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            Numbers { children, ..switches() }.solve(Method::Backward, &Watcher::default())
        })
    });
    assert!(matches!(faults[0], Err(Error::Rule(_))));
    assert!(faults.iter().all(|fault| *fault == faults[0]));
}
