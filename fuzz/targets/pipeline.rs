//! Raw bytes through the whole pipeline, as a scene of the project in `testdata`.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sceneskim::Input;
use sceneskim::internals::fuzz::with_chunk_size;
use sceneskim_fuzz::{Dice, invariants, loader, on_three_threads, use_one_thread};

fuzz_target!(init: use_one_thread(), |bytes: &[u8]| {
    let (mut dice, input) = (Dice::new(bytes), || Input::from_bytes("Fuzzed.unity", bytes));
    let mut is_damaged = invariants::dump(&input(), bytes);
    for expand in [false, true] {
        let loader = loader().expand(expand).details(dice.one_in(2));
        let Ok(scene) = loader.load(input()) else { continue };
        invariants::scene(&scene, bytes);
        is_damaged |= scene.is_damaged();
        // Waking threads costs more than all the rest.
        if dice.one_in(16) {
            let loader = with_chunk_size(loader, 1 + bytes.len() / 8);
            let answer = || invariants::answer(&loader, Ok(input()));
            assert_eq!(answer(), on_three_threads(answer));
        }
    }
    invariants::check(loader(), input(), is_damaged);
    if dice.one_in(16) {
        let loader = with_chunk_size(loader(), 1 + bytes.len() / 8);
        let findings = || invariants::check(loader.clone(), input(), is_damaged);
        assert_eq!(findings(), on_three_threads(findings));
    }
});
