//! Every search, with every capability, against the reference solver.

mod agreement;
mod claims;
mod drawn;
mod faults;
mod grids;
mod grundy;
mod limits;

use hunsu_engine::{Error, RuleFault};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn fault() -> Error {
    RuleFault { cause: "a faulty position".into(), position: String::new(), origin: None }.into()
}
