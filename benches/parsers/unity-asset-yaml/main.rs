//! Parses one file with unity-asset-yaml, and prints the seconds and the number of blocks.

use std::time::Instant;

use unity_asset_yaml::SerdeUnityLoader;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::fs::read_to_string(std::env::args_os().nth(1).ok_or("name a file")?)?;
    let start = Instant::now();
    let blocks = SerdeUnityLoader::new().load_from_str(&text)?;
    println!("{} {}", start.elapsed().as_secs_f64(), blocks.len());
    Ok(())
}
