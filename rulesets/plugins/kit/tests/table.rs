//! The optional entries of an open game's table, called as a host calls them.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};

use hunsu_plugin::engine::open::{Expansion, Graph, Open, Shape};
use hunsu_plugin::engine::{Ending, Game, Next, Result, Value};
use hunsu_plugin::{OpenPlugin, Parameter, Plugin, PositionReader, abi, tables};

/// Take one, or take two and move again.
struct Greedy {
    declares: bool,
}

impl Plugin for Greedy {
    const NAME: &CStr = c"greedy";
    const ABOUT: &CStr = c"";
    const PARAMETERS: &[Parameter] = &[Parameter::choice(c"declares", c"no yes")];

    fn new(values: &[i64]) -> Result<Self, String> {
        Ok(Greedy { declares: values[0] == 1 })
    }
}

impl OpenPlugin for Greedy {
    const READ_POSITION: Option<PositionReader<Self>> =
        Some(|_, typed| typed.parse().map_err(|_| "not a number".into()));

    fn most_moves(&self) -> u32 {
        2
    }
}

impl Game for Greedy {
    type Position = u64;
    type Move = u64;
    type Feedback = ();

    fn start(&self) -> u64 {
        5
    }

    fn ending(&self, left: &u64) -> Result<Option<Ending>> {
        Ok((*left == 0).then(|| Value::Loss.into()))
    }

    fn play(&self, left: &u64, take: &u64, (): &()) -> Result<u64> {
        Ok(left - take)
    }

    fn advance(&self, left: &mut u64, take: &u64, (): &()) -> Result<Next> {
        *left -= take;
        Ok(if *take == 2 { Next::Again } else { Next::Opponent })
    }

    fn move_text(&self, _: &u64, take: &u64) -> String {
        take.to_string()
    }
}

impl Open for Greedy {
    fn moves(&self, left: &u64, into: &mut Vec<u64>) -> Result<()> {
        into.extend(1..=2.min(*left));
        Ok(())
    }

    fn extra_turns(&self) -> bool {
        self.declares
    }
}

impl Graph for Greedy {
    type Key = u64;

    fn shape(&self) -> Shape {
        Shape::default()
    }

    fn extra_turns(&self) -> bool {
        self.declares
    }

    fn expand(&self, positions: &[u64], into: &mut Expansion<u64>) -> Result<()> {
        for &left in positions {
            if left >= 2 {
                into.push_then(left - 2, Next::Again);
            }
            into.extend(left.checked_sub(1));
            into.close(|| Value::Loss.into());
        }
        Ok(())
    }
}

/// Makes a call, and gives what it wrote if it failed.
fn call(function: impl FnOnce(*const abi::Text) -> abi::Status) -> Result<(), String> {
    unsafe extern "C" fn write(context: *mut c_void, bytes: *const c_char, length: usize) {
        // SAFETY: `context` is the vector below, and the kit passes `length` readable bytes.
        unsafe {
            (*context.cast::<Vec<u8>>())
                .extend(std::slice::from_raw_parts(bytes.cast::<u8>(), length))
        }
    }
    let mut written = Vec::<u8>::new();
    match function(&abi::Text { context: (&raw mut written).cast(), write }) {
        abi::OK => Ok(()),
        _ => Err(String::from_utf8(written).unwrap()),
    }
}

fn table(declares: i64) -> abi::Open {
    let (create, mut table) =
        (tables::graph::<Greedy>().create_open.unwrap(), abi::Open::default());
    // SAFETY: the game has one parameter.
    call(|text| unsafe { create(&declares, &mut table, text) }).unwrap();
    // The kit silences panics, and with them a failed assertion.
    drop(std::panic::take_hook());
    table
}

#[test]
fn extra_turns_cross_the_interface_in_each_order() {
    let table = table(1);
    assert!(table.expand.is_none() && table.expand_for_search.is_none());
    for (expand, expected) in [
        (table.expand_turns, ([4, 3, 0], [0, 1, 0])),
        (table.expand_turns_for_search, ([3, 4, 0], [1, 0, 0])),
    ] {
        let (mut outlooks, mut children, mut again) =
            ([abi::Outlook::default(); 3], [9; 6], [9; 6]);
        // SAFETY: the arrays have room for three positions with two moves each.
        call(|text| unsafe {
            let (outlooks, children) = (outlooks.as_mut_ptr(), children.as_mut_ptr());
            expand.unwrap()(
                table.state,
                [5, 0, 1].as_ptr(),
                3,
                outlooks,
                children,
                again.as_mut_ptr(),
                text,
            )
        })
        .unwrap();
        assert_eq!(outlooks.map(|outlook| outlook.moves), [2, 0, 1]);
        assert_eq!((&children[..3], &again[..3]), (&expected.0[..], &expected.1[..]));
    }
}

#[test]
fn an_undeclared_extra_turn_is_a_failure() {
    let table = table(0);
    assert!(table.expand_turns.is_none());
    let (mut outlook, mut children) = (abi::Outlook::default(), [0; 2]);
    // SAFETY: the arrays have room for one position with two moves.
    let called = call(|text| unsafe {
        table.expand.unwrap()(table.state, &5, 1, &mut outlook, children.as_mut_ptr(), text)
    });
    assert!(called.is_err_and(|reason| reason.contains("extra turn")));
}

#[test]
fn a_position_is_read_or_refused_with_a_reason() {
    let table = table(1);
    let read = |typed: &CStr| {
        let mut position = 0;
        // SAFETY: a position is one word.
        call(|text| unsafe {
            table.read_position.unwrap()(table.state, typed.as_ptr(), &mut position, text)
        })
        .map(|()| position)
    };
    assert_eq!((read(c"12"), read(c"twelve")), (Ok(12), Err("not a number".into())));
}
