//! Counts the blocks on standard input by class, one block at a time.
//!
//! git show HEAD:Assets/Scenes/Main.unity | cargo run --example count_blocks

use std::collections::BTreeMap;

use sceneskim::{Input, Result};

fn main() -> Result<()> {
    let mut blocks = Input::from_reader("<stdin>", std::io::stdin()).blocks()?;
    let mut counts = BTreeMap::new();
    while let Some(block) = blocks.next_block()? {
        counts.entry(block.class_id()).or_insert_with(|| (block.class_name().to_owned(), 0)).1 += 1;
    }
    for (class, count) in counts.values() {
        println!("{count:8} {}", class.escape_debug());
    }
    Ok(())
}
