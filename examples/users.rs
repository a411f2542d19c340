//! Lists what uses an asset, directly or through other assets.
//!
//! cargo run --example users -- testdata/sample Iron.mat

use sceneskim::{Error, Loader, RefOptions, Result};

fn main() -> Result<()> {
    let usage = |_| Error::other("usage: users PROJECT ASSET");
    let [_, project, asset] = Vec::from_iter(std::env::args()).try_into().map_err(usage)?;
    let loader = Loader::new().project(project);
    loader.uses_of(asset, &RefOptions::new().transitive(true), |found| {
        match found {
            Ok(place) => println!("{:?}, line {}: {:?}", place.file, place.line, place.path),
            Err(error) => eprintln!("not searched in full: {error}"),
        }
        Ok(())
    })
}
