//! The text of any file, through the splitter, the cursor and the traversal.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::Input;
use sceneskim_fuzz::invariants;

sceneskim_fuzz::target!(run, TEXT);

fn run(bytes: &[u8]) {
    invariants::dump(&Input::from_bytes("Fuzzed.unity", bytes), bytes);
}
