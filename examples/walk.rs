//! Prints each object of a scene as Unity would load it.
//!
//! cargo run --example walk -- testdata/sample/Assets/Scenes/Main.unity

use sceneskim::{Error, Loader, Result};

fn main() -> Result<()> {
    let file = std::env::args_os().nth(1).ok_or(Error::other("usage: walk FILE"))?;
    let scene = Loader::new().expand(true).details(true).open(file)?;
    for node in scene.walk().map(|visit| visit.node) {
        let components: Vec<_> = node.components().map(|component| component.name()).collect();
        println!("{:?} at {:?} has {components:?}", node.path(), node.world_position());
    }
    scene.diagnostics().iter().for_each(|found| eprintln!("line {}: {found}", found.line));
    Ok(())
}
