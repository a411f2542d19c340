//! Geometry records, saves and the `geometry` command.

mod attach;
mod builder;
mod command;
mod derive;
mod json;
mod records;
mod saves;

use serde_json::Value;

const SYNTHETIC: [&str; 3] = ["synthetic-64", "synthetic-72", "synthetic-72-hash"];

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("testdata/geometry/{name}")).unwrap()
}

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The corners of a box in JSON, to the nearest thousandth.
#[track_caller]
fn corners(bounds: &Value) -> [[f64; 3]; 2] {
    let rounded = |number: &Value| (number.as_f64().unwrap() * 1000.0).round() / 1000.0;
    ["min", "max"].map(|end| [0, 1, 2].map(|axis| rounded(&bounds[end][axis])))
}
