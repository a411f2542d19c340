//! Geometry records, saves and the `geometry` command.

mod builder;
mod command;
mod json;
mod records;
mod saves;

const SYNTHETIC: [&str; 3] = ["synthetic-64", "synthetic-72", "synthetic-72-hash"];

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("testdata/geometry/{name}")).unwrap()
}

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
