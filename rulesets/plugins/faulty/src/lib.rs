//! A countdown from 9 by ones and twos, which goes wrong at 5 in the way that `fault` names.

use std::ffi::CStr;

use hunsu_plugin::engine::open::{Expansion, Graph, Open, Shape};
use hunsu_plugin::engine::{Ending, Game, Result, RuleFault, Value};
use hunsu_plugin::{OpenPlugin, Parameter, Plugin};

hunsu_plugin::export!(graph: Faulty);

#[derive(Clone, Copy, PartialEq)]
pub enum Faulty {
    Sound,
    PanicInNew,
    PanicInMoves,
    PanicInDraw,
    Error,
    TooManyMoves,
    Unclosed,
}

impl Plugin for Faulty {
    const NAME: &CStr = c"faulty";
    const ABOUT: &CStr = c"Fails on request.";
    const PARAMETERS: &[Parameter] = &[Parameter::choice(
        c"fault",
        c"sound panic-in-new panic-in-moves panic-in-draw error too-many-moves unclosed",
    )];

    fn new(values: &[i64]) -> Result<Self, String> {
        use Faulty::*;
        let faults = [Sound, PanicInNew, PanicInMoves, PanicInDraw, Error, TooManyMoves, Unclosed];
        assert!(faults[values[0] as usize] != PanicInNew, "no game today");
        Ok(faults[values[0] as usize])
    }
}

impl OpenPlugin for Faulty {
    fn most_moves(&self) -> u32 {
        2
    }
}

impl Game for Faulty {
    type Position = u64;
    type Move = u64;
    type Feedback = ();

    fn start(&self) -> u64 {
        9
    }

    fn ending(&self, left: &u64) -> Result<Option<Ending>> {
        Ok((*left == 0).then(|| Value::Loss.into()))
    }

    fn play(&self, left: &u64, take: &u64, _: &()) -> Result<u64> {
        Ok(left - take)
    }

    fn move_text(&self, _: &u64, take: &u64) -> String {
        take.to_string()
    }
}

impl Open for Faulty {
    fn moves(&self, &left: &u64, into: &mut Vec<u64>) -> Result<()> {
        match (self, left) {
            (Faulty::PanicInMoves, 5) => panic!("five is unlucky"),
            (Faulty::TooManyMoves, 5) => into.extend(1..=5),
            (Faulty::Error, 5) => {
                return Err(RuleFault::new("five is refused", "").into());
            }
            _ => into.extend(1..=left.min(2)),
        }
        Ok(())
    }

    fn draw(&self, left: &u64) -> String {
        assert!(*self != Faulty::PanicInDraw, "out of ink");
        format!("{left} left")
    }
}

impl Graph for Faulty {
    type Key = u64;

    fn shape(&self) -> Shape {
        Shape::default()
    }

    fn expand(&self, positions: &[u64], into: &mut Expansion<u64>) -> Result<()> {
        let mut closed = positions.iter().filter(|&&left| (*self, left) != (Faulty::Unclosed, 5));
        closed.try_for_each(|left| into.follow(self, left, &mut Vec::new(), |child| child))
    }
}

/// Compiles the Rust in the guide. The kit cannot, since its package leaves the guide behind.
#[cfg(doctest)]
#[doc = include_str!("../../../../docs/plugins.md")]
struct Guide;
