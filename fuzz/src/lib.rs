//! What the fuzz targets share. docs/fuzzing.md says how to run them.

pub mod bundle;
pub mod invariants;
pub mod mutate;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};
use sceneskim::Loader;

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

/// Choices that follow from a seed. Seeded with the input, they leave it a plain file.
pub struct Dice(DefaultHasher);

impl Dice {
    pub fn new(seed: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        seed.hash(&mut hasher);
        Self(hasher)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.write_u8(0);
        self.0.finish() as usize % bound.max(1)
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, all: &[T]) -> Option<T> {
        all.get(self.below(all.len())).cloned()
    }
}
