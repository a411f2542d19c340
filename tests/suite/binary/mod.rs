//! Unity's binary files, and player builds.

mod damage;
mod players;
mod twins;
mod values;
mod verify;

use std::fs;
use std::path::Path;

use sceneskim::Loader;

use crate::generated::generator::binary::{Container, player, transcode};
use crate::support::Project;

const MAIN: &str = "Assets/Scenes/Main.unity";

/// The sample's scene in binary. Its class IDs need format 16.
fn binary_scene(project: &Project, format: u32) -> Container {
    transcode(&fs::read(project.path(MAIN)).unwrap(), format)
}

/// The files of a player of one scene, as the project has it now.
fn built(project: &Project, scene: &str, format: u32) -> Vec<(&'static str, Vec<u8>)> {
    let loaded = Loader::new().expand(true).details(true).open(project.path(scene)).unwrap();
    player(&loaded, scene, format)
}

/// Writes that player to `Build/Game_Data`.
fn build(project: &Project, scene: &str, format: u32) {
    for (name, bytes) in built(project, scene, format) {
        project.write(Path::new("Build/Game_Data").join(name), bytes);
    }
}
