//! Each fast path against the plain twin that defines its answer.

#![no_main]

sceneskim_fuzz::mutate_with!(TEXT);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sceneskim::internals::fuzz::assert_twins_agree(bytes));
