//! An open game behind the C interface.
//!
//! Every `extern` function here is called only by the host, with the state that [`create`] made
//! and with arrays of the sizes that `hunsu.h` states. That is what each `unsafe` block relies on.

use std::any::Any;
use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::slice::{from_raw_parts, from_raw_parts_mut};

use hunsu_engine::open::{Estimate, Expansion, Graph, Open};
use hunsu_engine::{Ending, Game, Next, Result, Value};

use crate::Plugin;
use crate::abi::{self, State, Status, Text};
use crate::boundary::{Failure, answer, destroy, guard, new_game};

/// A game that hides nothing, with positions that are [`Words`].
pub trait OpenPlugin: Plugin + Open<Position: Words> {
    /// Reads a position that a person typed, or says why it is none. It should read what
    /// [`Open::draw`] writes, with ` / ` between the lines.
    const READ_POSITION: Option<PositionReader<Self>> = None;

    /// No position has more moves than this.
    fn most_moves(&self) -> u32;
}

/// The type of [`OpenPlugin::READ_POSITION`].
pub type PositionReader<G> = fn(&G, &str) -> Result<<G as Game>::Position, String>;

/// `u64` or `[u64; N]`: a position that crosses the interface as it is.
pub trait Words: Copy + sealed::Sealed + 'static {}

impl Words for u64 {}
impl<const N: usize> Words for [u64; N] {}

mod sealed {
    pub trait Sealed {}

    impl Sealed for u64 {}
    impl<const N: usize> Sealed for [u64; N] {}
}

pub(crate) unsafe extern "C" fn create<G: OpenPlugin>(
    values: *const i64,
    table: *mut abi::Open,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe { guard(text, || new_game::<G>(values).map(|game| table.write(table_of(game)))) }
}

pub(crate) unsafe extern "C" fn create_graph<G: OpenPlugin + Graph<Key = G::Position>>(
    values: *const i64,
    table: *mut abi::Open,
    text: *const Text,
) -> Status {
    let searchable = |game: G| {
        let shape = game.shape();
        if shape.scored != game.scored() {
            return Err(Failure("`Graph::shape` and `Open::scored` disagree".into()));
        }
        let extra_turns = Open::extra_turns(&game);
        if extra_turns != Graph::extra_turns(&game) {
            return Err(Failure("`Graph::extra_turns` and `Open::extra_turns` disagree".into()));
        }
        let mut table = table_of(game);
        table.shape |= flag(shape.acyclic, abi::ACYCLIC)
            | flag(shape.layered, abi::LAYERED)
            | flag(shape.dense, abi::DENSE);
        if extra_turns {
            table.expand_turns_for_search = Some(expand_turns::<G, ByGraph>);
        } else {
            table.expand_for_search = Some(expand::<G, ByGraph>);
        }
        table.estimate = Some(estimate::<G>);
        if shape.symmetric {
            table.canonize = Some(canonize::<G>);
            table.count_images = Some(count_images::<G>);
        }
        Ok(table)
    };
    // SAFETY: see the top of this file.
    unsafe { guard(text, || searchable(new_game(values)?).map(|made| table.write(made))) }
}

fn flag(holds: bool, flag: u32) -> u32 {
    if holds { flag } else { 0 }
}

/// The game with the bound that the host was given, which must not change once it sizes arrays.
struct Hosted<G> {
    game: G,
    most_moves: u32,
}

fn table_of<G: OpenPlugin>(game: G) -> abi::Open {
    let most_moves = game.most_moves();
    let extra_turns = game.extra_turns();
    let mut table = abi::Open {
        words: (size_of::<G::Position>() / size_of::<u64>()) as u32,
        most_moves,
        shape: flag(game.scored(), abi::SCORED),
        state: Box::into_raw(Box::new(Hosted { game, most_moves })).cast(),
        destroy: Some(destroy::<Hosted<G>>),
        start: Some(start::<G>),
        move_text: Some(move_text::<G>),
        draw: Some(draw::<G>),
        ..abi::Open::default()
    };
    if extra_turns {
        table.expand_turns = Some(expand_turns::<G, ByMoves>);
    } else {
        table.expand = Some(expand::<G, ByMoves>);
    }
    if G::READ_POSITION.is_some() {
        table.read_position = Some(read_position::<G>);
    }
    table
}

/// The game and the positions of a call.
#[inline]
unsafe fn inputs<'a, G: OpenPlugin>(
    state: State,
    positions: *const u64,
    count: usize,
) -> (&'a Hosted<G>, &'a [G::Position]) {
    // SAFETY: see the top of this file; `Words` are laid out as plain words.
    unsafe { (&*state.cast(), from_raw_parts(positions.cast(), count)) }
}

unsafe extern "C" fn start<G: OpenPlugin>(
    state: State,
    into: *mut u64,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        guard(text, || {
            into.cast::<G::Position>().write((*state.cast::<Hosted<G>>()).game.start());
            Ok(())
        })
    }
}

unsafe extern "C" fn move_text<G: OpenPlugin>(
    state: State,
    position: *const u64,
    number: u32,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        let (Hosted { game, .. }, positions) = inputs::<G>(state, position, 1);
        answer(text, || {
            let mut moves = Vec::new();
            game.moves(&positions[0], &mut moves)?;
            Ok(game.move_text(&positions[0], &moves[number as usize]))
        })
    }
}

unsafe extern "C" fn draw<G: OpenPlugin>(
    state: State,
    position: *const u64,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        let (Hosted { game, .. }, positions) = inputs::<G>(state, position, 1);
        answer(text, || Ok(game.draw(&positions[0])))
    }
}

unsafe extern "C" fn read_position<G: OpenPlugin>(
    state: State,
    typed: *const c_char,
    into: *mut u64,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        let Hosted::<G> { game, .. } = &*state.cast();
        guard(text, || {
            let read = G::READ_POSITION.expect("the table has this only if the game has a reader");
            let position = read(game, &CStr::from_ptr(typed).to_string_lossy()).map_err(Failure)?;
            into.cast::<G::Position>().write(position);
            Ok(())
        })
    }
}

/// Buffers that one thread reuses from call to call.
struct Scratch<G: Open> {
    expansion: Expansion<G::Position>,
    moves: Vec<G::Move>,
}

// A static cannot be generic, so the type is checked when it is taken.
thread_local!(static SCRATCH: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) });

/// A way to find children.
trait Source<G: Open> {
    fn fill(game: &G, positions: &[G::Position], scratch: &mut Scratch<G>) -> Result<()>;
}

/// In the order of the game's moves.
struct ByMoves;

impl<G: Open> Source<G> for ByMoves {
    #[inline]
    fn fill(game: &G, positions: &[G::Position], scratch: &mut Scratch<G>) -> Result<()> {
        let Scratch { expansion, moves } = scratch;
        positions.iter().try_for_each(|at| expansion.follow(game, at, moves, |child| child))
    }
}

/// In the order of its graph.
struct ByGraph;

impl<G: Open + Graph<Key = G::Position>> Source<G> for ByGraph {
    #[inline]
    fn fill(game: &G, positions: &[G::Position], scratch: &mut Scratch<G>) -> Result<()> {
        game.expand(positions, &mut scratch.expansion)
    }
}

/// Expands the positions, and copies the result into the host's arrays.
#[inline]
unsafe fn deliver<G: OpenPlugin, S: Source<G>>(
    (hosted, positions): (&Hosted<G>, &[G::Position]),
    outlooks: *mut abi::Outlook,
    children: *mut u64,
    again: Option<*mut u8>,
) -> Result<(), Failure> {
    let kept = SCRATCH.take().and_then(|kept| kept.downcast().ok());
    let mut scratch: Box<Scratch<G>> = kept.unwrap_or_else(|| {
        Box::new(Scratch { expansion: Expansion::default(), moves: Vec::new() })
    });
    scratch.expansion.clear();
    S::fill(&hosted.game, positions, &mut scratch)?;

    let (counts, endings) = (scratch.expansion.counts(), scratch.expansion.endings());
    if counts.len() != positions.len() {
        return Err(Failure("`Graph::expand` must close each position once".into()));
    }
    // SAFETY: see the top of this file.
    let outlooks = unsafe { from_raw_parts_mut(outlooks, positions.len()) };
    let (mut total, mut most) = (0, 0);
    for (outlook, moves) in outlooks.iter_mut().zip(counts) {
        outlook.moves = moves;
        (total, most) = (total + moves as usize, most.max(moves));
    }
    if most > hosted.most_moves {
        let limit = hosted.most_moves;
        return Err(Failure(format!("there are {most} moves, but `most_moves` is {limit}")));
    }
    for &(at, Ending { value, score }) in endings {
        outlooks[at].value = value as i32 - Value::Draw as i32;
        outlooks[at].score = score.unwrap_or_default();
    }
    let made = &scratch.expansion.children()[..total];
    // SAFETY: no position has more than `most_moves`, and the host has room for that many each.
    unsafe { children.cast::<G::Position>().copy_from_nonoverlapping(made.as_ptr(), total) };
    if let Some(again) = again {
        for (place, next) in scratch.expansion.turns().take(total).enumerate() {
            // SAFETY: the host has a byte for each child that it has room for.
            unsafe { again.add(place).write(u8::from(next == Next::Again)) };
        }
    } else if scratch.expansion.has_extra_turns() {
        return Err(Failure("a move gives an extra turn, but `extra_turns` is false".into()));
    }
    // `LocalKey::set` is not inlined, which minimax would feel at every position.
    SCRATCH.with(|kept| kept.set(Some(scratch)));
    Ok(())
}

unsafe extern "C" fn expand<G: OpenPlugin, S: Source<G>>(
    state: State,
    positions: *const u64,
    count: usize,
    outlooks: *mut abi::Outlook,
    children: *mut u64,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        guard(text, || deliver::<G, S>(inputs(state, positions, count), outlooks, children, None))
    }
}

unsafe extern "C" fn expand_turns<G: OpenPlugin, S: Source<G>>(
    state: State,
    positions: *const u64,
    count: usize,
    outlooks: *mut abi::Outlook,
    children: *mut u64,
    again: *mut u8,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        guard(text, || {
            deliver::<G, S>(inputs(state, positions, count), outlooks, children, Some(again))
        })
    }
}

unsafe extern "C" fn canonize<G: OpenPlugin + Graph<Key = G::Position>>(
    state: State,
    positions: *mut u64,
    count: usize,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        let Hosted::<G> { game, .. } = &*state.cast();
        guard(text, || Ok(game.canonize(from_raw_parts_mut(positions.cast(), count))?))
    }
}

unsafe extern "C" fn count_images<G: OpenPlugin + Graph<Key = G::Position>>(
    state: State,
    positions: *const u64,
    count: usize,
    images: *mut u64,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        let (Hosted { game, .. }, positions) = inputs::<G>(state, positions, count);
        guard(text, || Ok(game.count_images(positions, from_raw_parts_mut(images, count))?))
    }
}

unsafe extern "C" fn estimate<G: OpenPlugin + Graph<Key = G::Position>>(
    state: State,
    positions: *const u64,
    count: usize,
    estimates: *mut Estimate,
    text: *const Text,
) -> Status {
    // SAFETY: see the top of this file.
    unsafe {
        let (Hosted { game, .. }, positions) = inputs::<G>(state, positions, count);
        guard(text, || Ok(game.estimate(positions, from_raw_parts_mut(estimates, count))?))
    }
}
