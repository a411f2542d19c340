//! Each fast path against the plain twin that defines its answer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sceneskim::internals::fuzz::assert_twins_agree(bytes));
