//! Gives every light below a folder a range of 12. Without `--apply` it only says what would change.
//!
//! cargo run --example edit -- testdata/sample/Assets

use sceneskim::{Error, Loader, Query, Result};

fn main() -> Result<()> {
    let folder = std::env::args_os().nth(1).ok_or(Error::other("usage: edit FOLDER [--apply]"))?;
    let lights = Query::new().component("Light");
    let edit = Loader::new().set(&[folder], &lights, &["Light.m_Range=12"])?;
    for file in &edit.files {
        println!("{:?}: {} changes", file.file, file.changes.len());
    }
    if std::env::args_os().any(|arg| arg == "--apply") { edit.apply() } else { Ok(()) }
}
