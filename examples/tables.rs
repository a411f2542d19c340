//! Exports a project as Parquet tables, with its lights' fields, its assets and its meshes.
//!
//! cargo run --example tables -- testdata/sample tables

use sceneskim::export::Export;
use sceneskim::{Error, Loader, Result};

fn main() -> Result<()> {
    let usage = |_| Error::other("usage: tables PROJECT OUT");
    let [_, project, out] = Vec::from_iter(std::env::args()).try_into().map_err(usage)?;
    let export = Export::new(Loader::new().details(true)).assets(true).meshes(true);
    let summary = export.fields("Light.*")?.run([project], out)?;
    println!("{} files, of which {} have faults", summary.files, summary.faults.len());
    Ok(())
}
