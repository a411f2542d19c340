//! Each fast path against the plain twin that defines its answer.

#![cfg_attr(fuzzing, no_main)]

sceneskim_fuzz::target!(run, TEXT);

fn run(bytes: &[u8]) {
    sceneskim::internals::fuzz::assert_twins_agree(bytes);
}
