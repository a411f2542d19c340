//! Sums a field over a file of any size, or over a pipe, on all cores.
//!
//! cargo run --release --example sum_field -- Assets/Scenes/Main.unity Light m_Intensity

use sceneskim::{Error, Input, Result};

fn main() -> Result<()> {
    let usage = |_| Error::other("usage: sum_field FILE CLASS FIELD");
    let [_, file, class, field] = Vec::from_iter(std::env::args()).try_into().map_err(usage)?;
    let mut sum = 0.0;
    let damage = Input::open(file)?.scan(
        |block| Some((block.class_name() == class).then(|| block.field(&field))??.as_f64()),
        |value| value.map(|value| sum += value),
    )?;
    damage.iter().for_each(|found| eprintln!("line {}: {found}", found.line));
    println!("{sum}");
    Ok(())
}
