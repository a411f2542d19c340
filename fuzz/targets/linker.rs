//! One scene, from its text to its tree. No source of an instance can be read.

#![no_main]

use sceneskim::Input;
use sceneskim_fuzz::bundle::{self, PROJECT};
use sceneskim_fuzz::{dice, invariants};

sceneskim_fuzz::mutate_with!(STRUCTURE);

libfuzzer_sys::fuzz_target!(init: sceneskim_fuzz::use_one_thread(), |bytes: &[u8]| {
    let mut dice = dice(bytes);
    let loader = bundle::loader().expand(dice.bool()).details(dice.bool());
    if let Ok(scene) = loader.load(Input::from_bytes(PROJECT.path(0), bytes)) {
        invariants::scene(&scene, bytes, &mut dice);
    }
});
