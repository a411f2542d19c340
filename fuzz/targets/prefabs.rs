//! A scene over prefabs that hold each other.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::Input;
use sceneskim_fuzz::bundle::{self, PROJECT};
use sceneskim_fuzz::{dice, invariants};

sceneskim_fuzz::target!(run, STRUCTURE);

fn run(bytes: &[u8]) {
    let (files, mut dice) = (bundle::files(bytes), dice(bytes));
    let (expand, details) = (dice.u8(..4) > 0, dice.bool());
    let loader = bundle::install(&files).expand(expand).details(details);
    let at = if dice.u8(..4) == 0 { dice.usize(..files.len()) } else { 0 };
    let Ok(scene) = loader.open(PROJECT.path(at)) else { return };
    invariants::scene(&scene, files[at], &mut dice);
    // Loading a prefab first has filled the cache in another order, which must not show.
    if at > 0 && dice.u8(..4) == 0 {
        let input = || Ok(Input::from_bytes(PROJECT.path(0), files[0]));
        let warm = invariants::answer(&loader, input());
        assert_eq!(
            warm,
            invariants::answer(&bundle::loader().expand(expand).details(details), input())
        );
    }
}
