//! Well-formed projects whose links, IDs and overrides are mutated.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use sceneskim::internals::fuzz::with_chunk_size;
use sceneskim::{Input, Loader};
use sceneskim_fuzz::bundle::Bundle;
use sceneskim_fuzz::mutate::mutate;
use sceneskim_fuzz::{Dice, invariants, on_three_threads, use_one_thread};

fuzz_target!(init: use_one_thread(), |bytes: &[u8]| -> Corpus {
    let Some(Bundle(files)) = Bundle::parse(bytes) else { return Corpus::Reject };
    let (mut dice, folder) = (Dice::new(bytes), tempfile::tempdir().unwrap());
    let paths: Vec<_> = files.iter().map(|file| file.write(folder.path())).collect();
    // A few prefabs that hold each other can describe more objects than a run has time for.
    let new_loader = || Loader::new().project(folder.path()).max_objects(2000);
    let (warm, details) = (new_loader(), dice.one_in(2));
    // Loading a prefab first fills the cache in another order, which must not show.
    let first = dice.below(files.len());
    for (at, expand) in [(first, true), (0, false), (0, true)] {
        if let Ok(scene) = warm.clone().expand(expand).details(details).open(&paths[at]) {
            invariants::scene(&scene, files[at].text().as_bytes());
        }
    }
    let answer = |loader: Loader| {
        invariants::answer(&loader.expand(true).details(details), Input::open(&paths[0]))
    };
    let cold = with_chunk_size(new_loader(), 64 + dice.below(1024));
    let cold = if dice.one_in(16) { on_three_threads(|| answer(cold)) } else { answer(cold) };
    assert_eq!(answer(warm.clone()), cold);
    invariants::check(warm, Input::open(&paths[0]).unwrap(), false);
    Corpus::Keep
});

fuzz_mutator!(|bytes: &mut [u8], len: usize, max_len: usize, seed: u32| {
    let Some(mut bundle) = Bundle::parse(&bytes[..len]) else { return len.min(max_len) };
    let mut dice = Dice::new(seed);
    let changes = 1 + dice.below(3);
    (0..64).filter_map(|_| mutate(&mut bundle, &mut dice)).take(changes).for_each(drop);
    let text = bundle.to_string();
    if text.len() > max_len {
        return len.min(max_len);
    }
    bytes[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
});
