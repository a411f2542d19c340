//! The text of any file, through the splitter, the cursor and the traversal.

#![no_main]

use sceneskim::Input;
use sceneskim_fuzz::invariants;

sceneskim_fuzz::mutate_with!(TEXT);

libfuzzer_sys::fuzz_target!(init: sceneskim_fuzz::use_one_thread(), |bytes: &[u8]| {
    invariants::dump(&Input::from_bytes("Fuzzed.unity", bytes), bytes);
});
