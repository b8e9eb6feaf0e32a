//! The settings of every property test.

use proptest::test_runner::{Config, RngSeed};

/// A fixed seed, and a fifth of `cases` unless `ALL_CASES` is set, as `.ci/full` has it.
pub fn seeded(cases: u32) -> Config {
    let cases = if std::env::var_os("ALL_CASES").is_some() { cases } else { cases / 5 };
    let rng_seed = RngSeed::Fixed(10189);
    Config { cases, rng_seed, failure_persistence: None, ..Config::default() }
}
