//! Time and memory in very wide games, by a clock that counts moves and an allocator that counts bytes.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use hunsu_engine::deduction::{self, Code, Codes, Deduction, Listed, Reply, Space, candidates};
use hunsu_engine::open::{Method, Open, lookahead};
use hunsu_engine::players::{Adviser, Guesser, Mover, Strategy, Style};
use hunsu_engine::{Chance, Ending, Error, Game, Meter, Result, Value, Watcher};
use rand::{RngExt, SeedableRng};

struct Counting;

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static BYTES: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

fn count(change: isize) {
    let (held, peak) = BYTES.get();
    BYTES.set((held + change, peak.max(held + change)));
}

// SAFETY: every call is passed on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Asserts that `work` runs out of memory before it holds more than it may.
fn assert_refused<T>(limit: u64, work: impl FnOnce(&Watcher) -> Result<T>) {
    BYTES.set((0, 0));
    let error = work(&Watcher::default().limited_to(limit)).err();
    assert!(matches!(error, Some(Error::OutOfMemory { .. })), "{error:?}");
    assert!(BYTES.get().1 <= limit as isize, "{:?} of {limit}", BYTES.get());
}

/// A pile from which a move takes up to `width`. It counts the moves that it generates.
struct Wide {
    width: u64,
    /// How many more it tries and rejects in each position, without telling the meter.
    rejected: u64,
    generated: Arc<AtomicU64>,
}

impl Wide {
    fn new(width: u64) -> Arc<Wide> {
        Arc::new(Wide { width, rejected: 0, generated: Arc::default() })
    }

    /// A watcher whose time is up once this many moves have been generated.
    fn within(&self, moves: u64) -> Watcher {
        let generated = self.generated.clone();
        let clock = move || Duration::from_micros(generated.load(Ordering::Relaxed));
        Watcher::default().timed_by(clock).within(Duration::from_micros(moves))
    }
}

impl Game for Wide {
    type Position = u64;
    type Move = u64;
    type Feedback = ();

    fn start(&self) -> u64 {
        1 << 40
    }

    fn ending(&self, &left: &u64) -> Result<Option<Ending>> {
        Ok((left == 0).then(|| Value::Loss.into()))
    }

    fn play(&self, left: &u64, take: &u64, (): &()) -> Result<u64> {
        Ok(left - take)
    }

    fn move_text(&self, _: &u64, take: &u64) -> String {
        take.to_string()
    }
}

impl Open for Wide {
    fn moves(&self, &left: &u64, into: &mut Vec<u64>) -> Result<()> {
        self.generated.fetch_add(self.width, Ordering::Relaxed);
        into.extend(1..=self.width.min(left));
        Ok(())
    }

    fn visit_moves(
        &self,
        &left: &u64,
        meter: &mut Meter,
        mut visit: impl FnMut(u64, &mut Meter) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.generated.fetch_add(self.rejected, Ordering::Relaxed);
        for take in 1..=self.width.min(left) {
            self.generated.fetch_add(1, Ordering::Relaxed);
            if visit(take, meter)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

fn solve(game: &Arc<Wide>, method: Method, watcher: &Watcher) -> Result<Option<u64>> {
    let solver = game.clone().solver(&game.start(), method, watcher)?;
    Ok(solver.solve(&game.start(), watcher)?.best)
}

fn choose(game: &Arc<Wide>, style: Style, watcher: &Watcher) -> Result<Option<u64>> {
    let (adviser, chance) =
        (&mut Adviser::new(game.clone(), Method::Auto), &mut Chance::seed_from_u64(1));
    Ok(Mover::new(style).choose(adviser, &game.start(), chance, watcher)?.map(|pick| pick.chosen))
}

#[test]
fn time_is_kept_however_wide_a_position_is() {
    const ALLOWED: u64 = 100_000;
    for width in [20_000, 5_000_000] {
        let assert_on_time = |work: &dyn Fn(&Arc<Wide>, &Watcher)| {
            let game = Wide::new(width);
            work(&game, &game.within(ALLOWED));
            let generated = game.generated.load(Ordering::Relaxed);
            assert!((ALLOWED..ALLOWED + 10_000).contains(&generated), "{generated} of {width}");
        };
        for method in [Method::Auto, Method::Minimax] {
            assert_on_time(&|game, watcher| {
                assert_eq!(solve(game, method, watcher), Err(Error::OutOfTime))
            });
        }
        for style in [Style::Timely { error: 0.0 }, Style::Depth(20)] {
            assert_on_time(&|game, watcher| {
                assert!(choose(game, style, watcher).unwrap().is_some())
            });
        }
    }
}

#[test]
fn time_is_roughly_kept_where_few_moves_take_long_to_find() {
    const ALLOWED: u64 = 20_000_000;
    for style in [Style::Timely { error: 0.0 }, Style::Depth(200)] {
        let game = &Arc::new(Wide { width: 2, rejected: 1_000_000, generated: Arc::default() });
        assert!(choose(game, style, &game.within(ALLOWED)).unwrap().is_some());
        let generated = game.generated.load(Ordering::Relaxed);
        assert!((ALLOWED..3 * ALLOWED).contains(&generated), "{generated}");
    }
}

#[test]
fn memory_is_kept_however_wide_a_position_is() {
    const LIMIT: u64 = 4 << 20;
    for width in [10_000, 5_000_000] {
        assert_refused(LIMIT, |watcher| solve(&Wide::new(width), Method::Minimax, watcher));
    }
    let game = &Wide::new(5_000_000);
    assert_refused(LIMIT, |watcher| solve(game, Method::Backward, watcher));
    assert_refused(LIMIT, |watcher| choose(game, Style::Depth(2), watcher));
    assert_refused(LIMIT, |watcher| choose(game, Style::Timely { error: 0.0 }, watcher));

    BYTES.set((0, 0));
    let drawn = choose(game, Style::Exact { error: 1.0 }, &Watcher::default());
    assert!(drawn.unwrap().is_some_and(|take| take > 1 << 12) && BYTES.get().1 < 1 << 20);
}

#[test]
fn lookahead_fails_rather_than_remember_less() {
    let game = Wide::new(20_000);
    let look = |watcher: &Watcher| lookahead(&*game, &game.start(), Some(2), watcher);
    assert_eq!(look(&Watcher::default()).map(|sight| sight.depth), Ok(2));
    assert_refused(1 << 19, look);
}

/// A guess at a number learns only whether it is right.
struct Lottery(Arc<Listed>);

const TICKETS: u32 = 50_000;

fn ticket(number: u32) -> Code {
    Code([number][..].into())
}

fn draw(secret: &Code, guess: &Code) -> Result<Reply> {
    Ok(if secret == guess { Reply::FOUND } else { Reply(0) })
}

impl Deduction for Lottery {
    fn reply(&self, secret: &Code, guess: &Code) -> Result<Reply> {
        draw(secret, guess)
    }

    fn space(&self, _: &Watcher) -> Result<Arc<dyn Space>> {
        Ok(self.0.clone())
    }

    fn random_secret(&self, chance: &mut Chance) -> Result<Code> {
        Ok(ticket(chance.random_range(0..TICKETS)))
    }

    fn max_guesses(&self) -> Option<u32> {
        None
    }

    fn consistent_guesses(&self) -> bool {
        false
    }

    fn code_text(&self, code: &Code) -> String {
        code.0[0].to_string()
    }

    fn reply_text(&self, reply: Reply) -> String {
        reply.0.to_string()
    }
}

#[test]
fn candidates_and_guessers_fail_for_lack_of_memory() {
    let codes = Codes::new((0..TICKETS).map(ticket).collect(), Vec::new()).unwrap();
    let game = &Lottery(Arc::new(Listed::plain(codes, draw)));
    assert_eq!(candidates(game, &[], &Watcher::default()).map(|all| all.len() as u32), Ok(TICKETS));
    assert_refused(1 << 20, |watcher| candidates(game, &[], watcher));
    for error in [0.0, 1.0] {
        let method = deduction::Method::FirstPossible;
        let mut guesser = Guesser::new(Strategy { method, tree: None, varied: false, error });
        let chance = &mut Chance::seed_from_u64(1);
        assert_refused(1 << 16, |watcher| guesser.choose(game, &[], chance, watcher));
    }
}
