//! One scene, from its text to its tree. No source of an instance can be read.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::Input;
use sceneskim_fuzz::bundle::{self, PROJECT};
use sceneskim_fuzz::{dice, invariants};

sceneskim_fuzz::target!(run, STRUCTURE);

fn run(bytes: &[u8]) {
    let mut dice = dice(bytes);
    let loader = bundle::loader().expand(dice.bool()).details(dice.bool());
    if let Ok(scene) = loader.load(Input::from_bytes(PROJECT.path(0), bytes)) {
        invariants::scene(&scene, bytes, &mut dice);
    }
}
