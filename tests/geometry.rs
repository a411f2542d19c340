//! Geometry records, saves and the `geometry` command.

#[path = "geometry/builder.rs"]
mod builder;
#[path = "geometry/command.rs"]
mod command;
#[path = "geometry/json.rs"]
mod json;
#[path = "geometry/records.rs"]
mod records;
#[path = "geometry/saves.rs"]
mod saves;

use proptest::test_runner::{Config, RngSeed};

const SYNTHETIC: [&str; 3] = ["synthetic-64", "synthetic-72", "synthetic-72-hash"];

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("testdata/geometry/{name}")).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(72), failure_persistence: None, ..Config::default() }
}

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
