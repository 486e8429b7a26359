//! Defines a game and solves it: `cargo run -p hunsu-engine --example euclid`.
//!
//! In Euclid's game there are two numbers, and a move takes any multiple of the smaller from the
//! larger. Whoever makes one of them zero wins.

use std::sync::Arc;

use hunsu_engine::open::{Method, Open};
use hunsu_engine::{Ending, Game, Result, Value, Watcher};

struct Euclid;

// `Game` is what playing needs.
impl Game for Euclid {
    /// The smaller number, then the larger. Both players have the same moves, so a position need
    /// not say whose turn it is.
    type Position = (u64, u64);
    /// The amount taken.
    type Move = u64;
    /// Nothing is hidden, so a move gets no feedback.
    type Feedback = ();

    fn start(&self) -> (u64, u64) {
        (29, 100)
    }

    /// An ending is seen by the player whose turn it would be.
    fn ending(&self, &(smaller, _): &(u64, u64)) -> Result<Option<Ending>> {
        Ok((smaller == 0).then(|| Value::Loss.into()))
    }

    fn play(&self, &(smaller, larger): &(u64, u64), take: &u64, _: &()) -> Result<(u64, u64)> {
        let left = larger - take;
        Ok((smaller.min(left), smaller.max(left)))
    }

    fn move_text(&self, _: &(u64, u64), take: &u64) -> String {
        format!("take {take}")
    }
}

// `Open` lists the moves, which is all that the solvers need. For speed, see `open::Graph`.
impl Open for Euclid {
    fn moves(&self, &(smaller, larger): &(u64, u64), into: &mut Vec<u64>) -> Result<()> {
        let most = larger.checked_div(smaller).unwrap_or(0);
        into.extend((1..=most).map(|times| times * smaller));
        Ok(())
    }
}

fn main() -> Result<()> {
    let game = Arc::new(Euclid);
    // A watcher carries limits on time and memory. This one has none.
    let watcher = Watcher::default();
    let mut position = game.start();
    let solver = game.clone().solver(&position, Method::Auto, &watcher)?;

    // One solver answers for every position that its root leads to.
    loop {
        let solution = solver.solve(&position, &watcher)?;
        print!("{position:?} is a {:?}", solution.verdict.value);
        let Some(best) = solution.best else { break };
        println!(": {}", game.move_text(&position, &best));
        position = game.play(&position, &best, &())?;
    }
    println!(": the game is over");
    Ok(())
}
