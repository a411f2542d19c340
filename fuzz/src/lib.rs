//! What the fuzz targets share. docs/fuzzing.md says how to run them.

pub mod bundle;
pub mod invariants;
pub mod mutate;
pub mod soak;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fastrand::Rng;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sceneskim::Loader;

/// Makes a program of a function and the name of a [`mutate::Mix`]: libFuzzer's in a build with
/// `--cfg fuzzing`, and otherwise [`soak`]'s.
#[macro_export]
macro_rules! target {
    ($run:ident, $mix:ident) => {
        #[cfg(not(fuzzing))]
        fn main() {
            $crate::use_one_thread();
            $crate::soak::main($run, $crate::mutate::$mix);
        }

        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(init: $crate::use_one_thread(), |bytes: &[u8]| self::$run(bytes));

        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], len: usize, max_len: usize, seed: u32| {
            let changed = $crate::mutate::$mix.mutate(&bytes[..len], seed.into());
            match changed.filter(|changed| changed.len() <= max_len) {
                Some(changed) => {
                    bytes[..changed.len()].copy_from_slice(&changed);
                    changed.len()
                }
                None => libfuzzer_sys::fuzzer_mutate(bytes, len, max_len),
            }
        });
    };
}

/// The fixtures, whose prefabs, scripts and models any input may name.
pub fn testdata() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("testdata")
}

/// A loader that has read the fixtures once and for all.
pub fn loader() -> Loader {
    static LOADER: LazyLock<Loader> = LazyLock::new(|| Loader::new().project(testdata()));
    LOADER.clone()
}

/// Keeps rayon's work on the fuzzer's own thread, where coverage repeats and nothing waits.
pub fn use_one_thread() {
    ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
}

pub fn on_three_threads<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<ThreadPool> =
        LazyLock::new(|| ThreadPoolBuilder::new().num_threads(3).build().unwrap());
    POOL.install(job)
}

/// Choices that follow from the input, and so leave it a plain file.
pub fn dice(bytes: &[u8]) -> Rng {
    Rng::with_seed(xxhash_rust::xxh3::xxh3_64(bytes))
}
