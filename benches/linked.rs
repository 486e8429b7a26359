//! Connect Four linked into the solver, as the measure of what the plugin interface costs.

use std::sync::Arc;

use hunsu_connect_four::ConnectFour;
use hunsu_engine::open::{Method, search};
use hunsu_engine::{Game, Watcher};
use hunsu_plugin::Plugin;

/// Solves on one thread. The arguments are a method, a width and a height.
pub fn solve(arguments: &[String]) {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let method = if arguments[0] == "minimax" { Method::Minimax } else { Method::Backward };
    let size: Vec<i64> = arguments[1..].iter().map(|side| side.parse().unwrap()).collect();
    let board = || ConnectFour::new(&size).unwrap();
    let (start, watcher) = (board().start(), Watcher::default());
    let solver = search(Arc::new(board()), board(), |&key| key, &start, method, &watcher).unwrap();
    println!("{:?} {:?}", solver.solve(&start, &watcher).unwrap(), solver.census());
    // The program does not free its tables either.
    std::mem::forget(solver);
}
