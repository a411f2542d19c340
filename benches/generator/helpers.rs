//! Drawing numbers, and writing text and files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use fastrand::Rng;

pub(super) fn create(path: &Path) -> io::Result<impl Write + use<>> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create(path)
}

pub(super) fn chance(rng: &mut Rng, probability: f32) -> bool {
    rng.f32() < probability
}

/// A number between `low` and `high` whose logarithm is uniform: many small, a few large.
pub(super) fn skewed(rng: &mut Rng, low: u32, high: u32) -> u32 {
    (f64::from(low) * (f64::from(high) / f64::from(low)).powf(rng.f64())) as u32
}

/// `write!` to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        _ = write!($out, $($format)*);
    }};
}
pub(super) use put;
