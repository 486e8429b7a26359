//! The C interface in Rust's spelling. `include/hunsu.h` documents it, and a test compares the two.

#![allow(missing_docs, reason = "the header documents each item under the same name")]

use std::ffi::{c_char, c_void};

pub use hunsu_engine::open::Estimate;

pub const INTERFACE: u32 = 2;
/// The one symbol that a plugin exports, an [`Entry`].
pub const ENTRY: &str = "hunsu_entry";
pub type Entry = unsafe extern "C" fn() -> *const Plugin;

pub type Status = i32;
pub const OK: Status = 0;
pub const FAILED: Status = 1;

pub const ACYCLIC: u32 = 1;
pub const SCORED: u32 = 2;
pub const LAYERED: u32 = 4;
pub const DENSE: u32 = 8;

pub type State = *const c_void;
pub type Destroy = unsafe extern "C" fn(*mut c_void);

#[repr(C)]
pub struct Text {
    pub context: *mut c_void,
    pub write: unsafe extern "C" fn(*mut c_void, *const c_char, usize),
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    pub moves: u32,
    pub value: i32,
    pub score: [i64; 2],
}

pub type Start = unsafe extern "C" fn(State, *mut u64, *const Text) -> Status;
pub type MoveText = unsafe extern "C" fn(State, *const u64, u32, *const Text) -> Status;
pub type Draw = unsafe extern "C" fn(State, *const u64, *const Text) -> Status;
pub type Canonize = unsafe extern "C" fn(State, *mut u64, usize, *const Text) -> Status;
pub type CountImages =
    unsafe extern "C" fn(State, *const u64, usize, *mut u64, *const Text) -> Status;
pub type Estimates =
    unsafe extern "C" fn(State, *const u64, usize, *mut Estimate, *const Text) -> Status;
pub type Expand =
    unsafe extern "C" fn(State, *const u64, usize, *mut Outlook, *mut u64, *const Text) -> Status;
pub type ExpandTurns = unsafe extern "C" fn(
    State,
    *const u64,
    usize,
    *mut Outlook,
    *mut u64,
    *mut u8,
    *const Text,
) -> Status;
pub type ReadPosition = unsafe extern "C" fn(State, *const c_char, *mut u64, *const Text) -> Status;

#[repr(C)]
#[derive(Default)]
pub struct Open {
    pub state: *mut c_void,
    pub destroy: Option<Destroy>,
    pub words: u32,
    pub most_moves: u32,
    pub shape: u32,
    pub start: Option<Start>,
    pub expand: Option<Expand>,
    pub move_text: Option<MoveText>,
    pub draw: Option<Draw>,
    pub expand_for_search: Option<Expand>,
    pub canonize: Option<Canonize>,
    pub count_images: Option<CountImages>,
    pub estimate: Option<Estimates>,
    pub expand_turns: Option<ExpandTurns>,
    pub expand_turns_for_search: Option<ExpandTurns>,
    pub read_position: Option<ReadPosition>,
}

pub type List = unsafe extern "C" fn(State, *mut u32, *const Text) -> Status;
pub type CodeText = unsafe extern "C" fn(State, *const u32, *const Text) -> Status;
pub type ReplyText = unsafe extern "C" fn(State, u32, *const Text) -> Status;
pub type Reply =
    unsafe extern "C" fn(State, *const u32, usize, *const u32, *mut u32, *const Text) -> Status;

#[repr(C)]
#[derive(Default)]
pub struct Deduction {
    pub state: *mut c_void,
    pub destroy: Option<Destroy>,
    pub length: u32,
    pub secrets: u32,
    pub other_guesses: u32,
    pub replies: u32,
    pub max_guesses: u32,
    pub consistent_guesses: u32,
    pub list: Option<List>,
    pub reply: Option<Reply>,
    pub code_text: Option<CodeText>,
    pub reply_text: Option<ReplyText>,
}

#[repr(C)]
pub struct Parameter {
    pub name: *const c_char,
    pub initial: i64,
    pub least: i64,
    pub most: i64,
    pub choices: *const c_char,
}

pub type Create<Game> = unsafe extern "C" fn(*const i64, *mut Game, *const Text) -> Status;

#[repr(C)]
pub struct Plugin {
    pub version: u32,
    pub name: *const c_char,
    pub about: *const c_char,
    pub parameters: *const Parameter,
    pub parameter_count: usize,
    pub create_open: Option<Create<Open>>,
    pub create_deduction: Option<Create<Deduction>>,
}
