//! `check` on any file of a project.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::Input;
use sceneskim_fuzz::bundle::{self, PROJECT};
use sceneskim_fuzz::{dice, invariants};

sceneskim_fuzz::target!(run, STRUCTURE);

fn run(bytes: &[u8]) {
    let (files, mut dice) = (bundle::files(bytes), dice(bytes));
    let (loader, at) = (bundle::install(&files).details(true), dice.usize(..files.len()));
    let input = || Input::from_bytes(PROJECT.path(at), files[at]);
    let is_damaged = match dice.bool() {
        true => invariants::dump(&input(), files[at]),
        false => loader.load(input()).is_ok_and(|scene| scene.is_damaged()),
    };
    invariants::check(loader, input(), is_damaged);
}
