//! Compiles a custom game for searching.
//!
//! The rules are run once on symbols in place of numbers (`unroll`), which gives each move's
//! condition and result as simplified `terms`: a `circuit`. From it come proofs for the solvers
//! (`progress`, `symmetry`) and a program over packed positions (`lower`) that runs on many of them
//! at once (`machine`). Rules too large for that, and positions in which a rule may fail, are walked.

mod circuit;
mod flood;
mod folds;
mod functions;
mod graph;
mod influence;
mod layout;
mod logic;
mod lower;
mod machine;
mod places;
mod progress;
mod symmetry;
mod terms;
mod unroll;
mod words;

use hunsu_engine::open::Shape;

pub use self::graph::Packed;
pub use self::influence::ignores;
use self::layout::Layout;
use self::lower::Program;
use self::symmetry::Shift;
use self::terms::{Built, Terms};
use self::unroll::Unroller;
pub use self::words::Words;
use super::Custom;

/// Symmetries are looked for only in rules that took less work than this to write out.
const SYMMETRY_WORK: usize = 200_000;

pub struct Compiled {
    pub layout: Layout,
    /// One for each player if the position says whose turn it is; none if the rules must be walked.
    pub programs: Vec<Program>,
    pub symmetries: Vec<Vec<Shift>>,
    pub shape: Shape,
}

impl Compiled {
    pub fn new(game: &Custom) -> Compiled {
        let shape = Shape { scored: game.score.is_some(), ..Shape::default() };
        let plain = || Compiled {
            layout: Layout::new(&game.state),
            programs: Vec::new(),
            symmetries: Vec::new(),
            shape,
        };
        plain().unrolled(game).unwrap_or_else(|_| plain())
    }

    fn unrolled(mut self, game: &Custom) -> Built<Compiled> {
        let mut unroller = Unroller::new(Terms::new());
        let mut circuits = Vec::new();
        for player in 1..=1 + i64::from(game.state.turn.is_some()) {
            unroller.terms.renew();
            let cells = circuit::cells(game, &mut unroller.terms, player)?;
            let circuit = unroller.circuit(game, cells)?;
            self.programs.push(lower::lower(game, &self.layout, &mut unroller.terms, &circuit)?);
            circuits.push(circuit);
        }
        let small = unroller.terms.work() < SYMMETRY_WORK;
        let progress = progress::prove(&game.state, &self.layout, &mut unroller.terms, &circuits);
        if small {
            self.symmetries = symmetry::find(game, &self.layout, &mut unroller, &circuits);
        }
        let progress::Progress { acyclic, layered, dense } = progress;
        self.shape =
            Shape { acyclic, layered, dense, symmetric: !self.symmetries.is_empty(), ..self.shape };
        Ok(self)
    }
}
