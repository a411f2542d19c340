//! Merges three versions of a file, and takes our side of each conflict.
//!
//! cargo run --example merge -- Base.unity Ours.unity Theirs.unity Merged.unity

use sceneskim::{Choice, Error, Input, Merger, Result};

fn main() -> Result<()> {
    let usage = |_| Error::other("usage: merge BASE OURS THEIRS OUT");
    let [_, base, ours, theirs, out] =
        Vec::from_iter(std::env::args()).try_into().map_err(usage)?;
    let mut merge =
        Merger::new().open(Input::open(base)?, Input::open(ours)?, Input::open(theirs)?)?;
    merge.prefer(Choice::Ours);
    let merged = merge.result()?;
    println!("{} conflicts settled, {} faults", merged.conflicts.len(), merged.faults.len());
    merged.save(out)
}
